"""Votes at a table that waits for the absent. Each person is asked when they next look in, and one no ends it."""

from bc_server.rooms.kept.records import Kept, Member, Motion
from bc_server.rooms.play.running_game import RunningGame
from bc_server.rooms.table.roster import Client
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.names import listed


def propose_a_stand_in(parts: RoomParts, client: Client, seat: int) -> None:
    """Raises Mistake, and then nothing has changed."""
    players, kept = parts.roster.players, parts.at
    if not parts.waits:
        raise Mistake("This table does not wait for the absent. A bot plays for anyone who leaves.")
    player = players[seat - 1] if 0 < seat <= len(players) else None
    if not (kept and player and player.member and player in parts.state.holdouts()) or seat == client.seat:
        raise Mistake("A bot can stand in only for someone else whom the game is waiting for.")
    if not client.member or client.member not in parts.archive.people(kept):
        raise Mistake("That is for the people of this game to decide.")
    text = f"{client.name} wants a bot to stand in for {player.name}, until {player.name} is back."
    parts.propose(Motion(m.STAND_IN, text, [client.member.id], player.member.id))
    parts.state.announce()


def advance(parts: RoomParts) -> None:
    """Put the next motion to whoever is here and has not been asked, or carry one that lacks nobody's yes."""
    if (kept := parts.at) is None or not (kept.motions and parts.roster.present()):
        return
    for motion in kept.motions.copy():
        subject = parts.members.get(motion.about)
        if motion.about and not any(player.member is subject for player in parts.state.holdouts()):
            _close(parts, kept, motion)
        elif parts.question is None:
            lacking = _lacking(parts, kept, motion, subject)
            seated = (client for client in parts.roster.seated() if motion not in client.asked)
            if unasked := [client for client in seated if client.member in (*lacking, subject)]:
                _ask(parts, kept, motion, unasked)
            elif motion.agreed and not lacking:
                _carry(parts, kept, motion, subject)
            else:
                _say_who_is_lacking(parts, motion, lacking)


def _lacking(parts: RoomParts, kept: Kept, motion: Motion, subject: Member | None) -> list[Member]:
    archive, agreed = parts.archive, parts.members.all_of(motion.agreed)
    whole = archive.find_waiting(kept.id) or kept

    def is_excused(member: Member) -> bool:
        if subject is None:
            return parts.has_abandoned(whole, member)
        is_gone = parts.settings.has_stopped_coming(member.visit) and member not in parts.roster.present()
        return member is subject or is_gone or archive.is_stood_in_for(whole, member)

    voters = (player.member for player in parts.roster.players if player.member)
    return [member for member in voters if member not in agreed and not is_excused(member)]


def _ask(parts: RoomParts, kept: Kept, motion: Motion, clients: list[Client]) -> None:
    """Silence changes nothing: they are asked again when they next come."""
    poll = parts.ask(motion.topic, motion.text, [client.member for client in clients if client.member])

    def decided(_: bool) -> None:
        motion.agreed += [member.id for member in poll.agreed if member.id != motion.about]
        parts.archive.ledger.save(kept)
        if poll.refused:
            _close(parts, kept, motion)
            parts.tell_the_absent_too(m.Notice(f"The answer was no: {motion.text}"))

    for client in clients:
        client.asked.append(motion)
    poll.backers, poll.needed, poll.then = [], set(), decided
    poll.still_matters = lambda: parts.at is kept and motion in kept.motions
    poll.put()
    parts.state.announce()


def _say_who_is_lacking(parts: RoomParts, motion: Motion, lacking: list[Member]) -> None:
    for client in parts.roster.seated():
        if lacking and motion not in client.asked:
            client.asked.append(motion)
            parts.out.send(
                client, m.Notice(f"{motion.text} That waits for a yes from {listed([each.name for each in lacking])}.")
            )


def _carry(parts: RoomParts, kept: Kept, motion: Motion, subject: Member | None) -> None:
    state = parts.state
    _close(parts, kept, motion)
    if subject:
        whole = parts.archive.find_waiting(kept.id) or kept
        whole.stood_in.append(subject.id)
        parts.archive.ledger.save(whole)
        parts.tell_the_absent_too(m.Notice(f"The table voted: a bot stands in for {subject.name} until they are back."))
        if isinstance(state, RunningGame):
            state.let_bots_stand_in()
            state.schedule_status(parts.now)
        state.announce()
    elif isinstance(state, RunningGame):
        state.give_up()


def _close(parts: RoomParts, kept: Kept, motion: Motion) -> None:
    if motion in kept.motions:
        kept.motions.remove(motion)
        parts.archive.ledger.save(kept)
