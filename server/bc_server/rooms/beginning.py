"""From the lobby into a game: a new one, a campaign's next, or one that has been waiting.

Neither tells the table, since there may be more people to seat first.
"""

import dataclasses

from msgspec.structs import replace

from bc_server.rooms.campaign.finding import campaign_of, next_campaign
from bc_server.rooms.kept.ledger import encode
from bc_server.rooms.kept.records import Holder, KeptGame, holders_of
from bc_server.rooms.kept.store import SaveError, Shelf
from bc_server.rooms.kept.turns import SavedGame, read_game
from bc_server.rooms.match import Match
from bc_server.rooms.play.running_game import RunningGame
from bc_server.rooms.table.effects import Played
from bc_server.rooms.table.roster import Player
from bc_server.rooms.table.state import RoomParts


def begin_game(parts: RoomParts) -> None:
    settings, choices, roster, archive = parts.settings, parts.choices, parts.roster, parts.archive
    leader, time, campaign = roster.leader(), settings.clock(), next_campaign(parts)
    assert leader and leader.member
    seed = settings.entropy() if settings.seed is None else settings.seed
    game, starter = f"{settings.entropy():016x}", leader.member
    roster.reseat([each for each in roster.players if (each.client or each.is_held) and not campaign.is_spare(each)])
    for _ in range(len(roster.players), choices.party_size(len(roster.players))):
        roster.add_bot()
    opening, party, origin, parts.continues = campaign.set_out(game, seed, starter, time)
    saved = SavedGame(opening, Match.new(opening.config, opening.seed, party))
    title = saved.match.world.board.legend.title
    kept = KeptGame(game, origin, parts.picks, time, "", starter.id, title, [], chronicle=parts.continues)
    running = _enter(parts, kept, saved)
    archive.ledger.put(Shelf.OPENINGS, game, encode(opening))
    running.saver.seats()
    running.saver.turn()
    running.saver.played_now()
    archive.add(kept)
    if not kept.is_daily:
        archive.stop_gathering(archive.people(kept))
    parts.members.introduce(roster.present())
    for member in roster.present():
        running.count_try(member)
    parts.out.log(f"{opening.config.map.name} began, for {len(roster.players)}")
    parts.choices = dataclasses.replace(choices)  # a copy without the lobby's previews, which are most of its size


def take_up(parts: RoomParts, kept: KeptGame) -> bool:
    """Nobody is seated yet. If it cannot be opened, that is reported, and the room stays as it was."""
    archive = parts.archive
    try:
        saved = read_game(archive.ledger.store, kept.id)
    except SaveError as error:
        instead = campaign_of(parts, archive.whole(kept)).cut_loose(kept)
        _report(parts, f"{kept.title} cannot be opened: {error}.{instead}")
        return False
    if (turn := saved.match.world.turn) < kept.turn:
        _report(parts, f"{kept.title} was damaged after turn {turn} of {kept.turn}, and goes on from there.")
        archive.ledger.drop(Shelf.TURNS, kept.id, turn + 1)
        kept.turn = turn
    holders = holders_of(kept.seats, len(saved.match.world.seats))
    parts.roster.reseat([_player(parts, holder, holders) for holder in holders])
    parts.restore(replace(kept.picks, continues=kept.chronicle))
    _enter(parts, kept, saved)
    parts.out.log(f"resuming {saved.opening.config.map.name} at turn {turn}")
    return True


def _enter(parts: RoomParts, kept: KeptGame, saved: SavedGame) -> RunningGame:
    parts.question = parts.roster.lead_taken_by = None
    parts.settled = True
    parts.out.append(Played(kept.picks.map))
    parts.state = running = RunningGame(parts, kept, saved)
    return running


def _player(parts: RoomParts, holder: Holder, holders: list[Holder]) -> Player:
    """Two members who turn out to be one person may both have seats here. The second goes to a bot."""
    member, ids = parts.members.get(holder.member), [other.member for other in holders]
    if member and holder.member != next(id_ for id_ in member.ids if id_ in ids):
        member = None
    visit = member.visit if member else None
    was_cut_off = visit is not None and visit.cut_off and parts.settings.is_recent(visit)
    can_vote = not (member and member.program)
    return Player(holder.name, member, bot_plays=member is None, can_vote=can_vote, dropped=was_cut_off)


def _report(parts: RoomParts, text: str) -> None:
    parts.archive.report_damage(text, parts.settings.clock())
    parts.out.log(text)
    for client in parts.roster.clients:
        parts.tell_of_damage(client)
