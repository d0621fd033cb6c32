"""Nothing of a member's changes hands or is lost, except as docs/table.md says.

Who knows whom, and who said what, is worked out here from what was seen, and not from what the server believes.
"""

from collections import defaultdict

from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_shared import messages as m

VOTE_SECONDS = 20
ENDINGS_KEPT = 10


class Belongings:
    def __init__(self, sim):
        self._sim = sim
        self._ground = sim.tally.ground
        self._met = set()  # pairs of secrets that have sat at one game together
        self._yeses = defaultdict(dict)  # by room and topic, when each secret last said yes
        self._needed = {}  # by room, those whose yes the open proposal needs
        self._from_the_host = {}  # by a code's id, the secrets of the member that it was shown for

    def host_was_shown(self, id, member):
        self._from_the_host.setdefault(id, set()).update(member.ids)

    # What changes at the table.

    def stepped(self, room, before, after, given):
        actor = set(given.client.member.ids) if given.client and given.client.member else set()
        if isinstance(given.message, m.Vote) and given.message.yes and given.client.seat:
            self._yeses[room, given.message.topic] |= dict.fromkeys(actor, self._sim.scheduler.steady_time)
            if before.game and not before.question:
                self._needed[room] = [seat.id for seat in before.seats if seat.is_attending]
        elif after.question is not before.question and after.question and after.question.topic == m.GIVE_UP:
            self._needed[room] = [seat.id for seat in after.seats if seat.is_attending]  # the table's own offer
        if before.kept != after.kept:
            step = _Step(room, before, after, given, actor)
            for check in (self._check_members, self._check_games, self._check_chronicles):
                for complaint in check(step):
                    self._fail(f"{complaint}, at {given.kind} {given.message or ''}")
        if after.game:
            present = [seat.id for seat in after.seats if seat.present]
            self._met.update((one, other) for one in present for other in present if one != other)
            if after.game != before.game or after.kept.games[after.game].seats != before.kept.games[after.game].seats:
                self._check_loadouts(room, after)

    def _check_members(self, step):
        before, after = step.before.kept, step.after.kept
        for id, old in before.members.items():
            new = after.member(id)
            if new is None:
                if old.results or old.unread or any(id in step.people(each) for each in step.unfinished):
                    yield f"{old.name} was forgotten"
                continue
            if set(old.ids) - set(new.ids) or new.results < old.results:
                yield f"{old.name} lost a secret or a record"
            if id in after.members and (gained := set(new.ids) - set(old.ids)):
                yield from self._check_secrets(step, old, gained)
            if id not in after.members or step.actor.intersection(new.ids):
                continue
            if new.choices != old.choices or new.name != old.name:
                yield f"someone else changed the name or the choices of {old.name}"
            missed = set(old.unread) - set(new.unread)
            if missed and len(old.unread) < ENDINGS_KEPT and new.ids == old.ids:
                yield f"{old.name} lost the ending of {missed}"

    def _check_secrets(self, step, member, gained):
        friends = {other for one, other in self._met if one in member.ids}
        if all(self._from_the_host.get(id, set()).intersection(member.ids) for id in gained):
            self._ground["a member known again by the host's code"] += 1
        elif friends & self._said_yes(step.room, m.SEAT_CLAIM) and not any(map(step.was_present, member.ids)):
            self._ground["a member vouched for"] += 1
        elif not step.before.freed.intersection(member.ids):
            yield f"a new secret opens all that is {member.name}'s"

    def _check_games(self, step):
        for id, old in step.before.kept.games.items():
            new = step.after.kept.games.get(id)
            if old.is_over or new == old:
                continue
            whole = old.chronicle or id
            if new is None:
                yield from self._check_discard(step, whole)
            elif not step.is_attended(whole):
                yield f"{id} went from {old} to {new} with none of its people there"
            else:
                yield from self._check_seats(step, id, old, new)
            if new and new.is_over:
                yield from self._check_ending(step, id, new)

    def _check_seats(self, step, id, old, new):
        for seat, (was, now) in enumerate(zip(old.seats, new.seats, strict=False), 1):
            owner = step.after.kept.member(was)
            if was == now or not was or was in step.before.freed or (owner and now in owner.ids):
                continue
            leader = next((each.id for each in step.before.seats if each.present), None)
            if step.given.message == m.Remove(seat) and leader in step.actor:
                self._ground["a removal"] += 1
            elif owner is None or not set(owner.ids).intersection(new.seats):  # or they had two, and keep one
                yield f"seat {seat} of {id} passed from {was} to {now or 'a bot'}"

    def _check_ending(self, step, id, game):
        match = self._sim.tables.match_of(id)
        if match.given_up:
            agreed = self._said_yes(step.room, m.GIVE_UP)
            if silent := [each for each in self._needed.get(step.room, ()) if each not in agreed]:
                yield f"{id} was given up with no yes from {silent}"
        if game.chronicle and step.after.kept.chronicles[game.chronicle].playing:
            yield f"the night {id} is over, and its chronicle does not know"

    def _check_discard(self, step, whole):
        people = step.people(whole)
        if people and not people & self._said_yes(step.room, m.CONFIRM):
            yield f"{whole} is gone, and none of its people said yes"
        self._ground["a game discarded"] += 1

    def _check_chronicles(self, step):
        for id, old in step.before.kept.chronicles.items():
            new = step.after.kept.chronicles.get(id)
            if new == old or id not in step.unfinished:
                continue
            if new is None:
                yield from self._check_discard(step, id)
                continue
            if not step.is_attended(id):
                yield f"{id} changed with none of its people there"
            if len(new.companions) < len(old.companions):
                yield f"someone was pushed out of {id}"
            for was, now in zip(old.companions, new.companions, strict=False):
                yield from self._check_companion(step, was, now, has_moved_on=new.nights > old.nights)
                if was.wish in GIFTS and new.playing and not old.playing and now.gifts[-1:] != (was.wish,):
                    yield f"{was.member} picked {was.wish}, and set out with {now.gifts}"

    def _check_companion(self, step, was, now, *, has_moved_on):
        bought = now.gifts[len(was.gifts) :]
        if now.member != was.member or now.gifts[: len(was.gifts)] != was.gifts:
            yield f"what was {was} is now {now}"
        if now.purse < was.purse - sum(GIFTS[gift].price for gift in bought):
            yield f"{was.member} lost blood"
        if was.member and was.member not in step.actor and not has_moved_on:
            changed_picks = (was.vote, was.bloodline) != (now.vote, now.bloodline) or was.wish not in ("", now.wish)
            if changed_picks:
                yield f"someone else turned {was} into {now}"

    def _check_loadouts(self, room, table):
        game = table.kept.games[table.game]
        if chronicle := table.kept.chronicles.get(game.chronicle):
            for id, seat in zip(game.seats, self._sim.tables.rooms[room].running.match.world.seats, strict=True):
                ids = member.ids if (member := table.kept.member(id)) else ()
                own = [each.gifts for each in chronicle.companions if each.member in ids]
                if ids and seat.loadout.gifts not in own:
                    self._fail(f"{member.name} plays with the gifts {seat.loadout.gifts}, and owns {own}")

    def _said_yes(self, room, topic):
        since = self._sim.scheduler.steady_time - VOTE_SECONDS - 1
        return {id for id, when in self._yeses[room, topic].items() if when > since}

    # What each person is shown.

    def own_seats(self, computer, game=None):
        """Those that its secrets hold, in that game or in the one that is being played."""
        table = self._sim.tables.now.get(computer.person.room)
        kept = table.kept.games.get(game or table.game) if table else None
        holders = enumerate(map(table.kept.member, kept.seats), 1) if kept else ()
        return {seat for seat, member in holders if member and computer.secrets.intersection(member.ids)}

    def shown(self, tap):
        table, who, seat = self._sim.tables.now[tap.person.room], tap.person.label, tap.view.seat
        own = self.own_seats(tap.computer, tap.game)
        if seat and seat not in own and tap.game in table.kept.games:
            self._fail(f"{who} was shown seat {seat} of {tap.game}, and has no secret of it")
        if own and not seat and not tap.person.watches:
            # One input may show a watcher the game and then seat them, so it is the input's last view that counts.
            complaint = f"{who} holds a seat in {tap.game}, and was left to watch"
            self._sim.scheduler.after(0, lambda: tap.view and not tap.view.seat and self._fail(complaint))
        if len(own) > 1:
            self._fail(f"{who} has been given the seats {own} of {tap.game}")

    def welcomed(self, tap, plan):
        """`plan` is what they had drawn, as they came."""
        if isinstance(plan, m.Draft) and plan.steps and tap.drawn != m.Drawn(plan.turn, plan.steps, plan.acts):
            self._fail(f"{tap.person.label} had drawn {plan}, and was shown {tap.drawn}")
        self._ground["a plan shown again"] += tap.drawn is not None

    def given_their_past(self, tap, past):
        kept = self._sim.tables.now[tap.person.room].kept
        counts = [member.results for member in kept.members.values() if tap.computer.secrets.intersection(member.ids)]
        if len(past.results) not in counts:
            self._fail(f"{tap.person.label} has {counts} records, and was sent {len(past.results)}")
        self._ground["a guest's records"] += bool(past.results)

    def refused(self, tap, refusal):
        if refusal.code == "full" and self.own_seats(tap.computer):
            self._fail(f"{tap.person.label} holds a seat, and was told: {refusal.message}")

    def gave_up(self, person, refusal):
        """Two people who were taken for one by a friend or by the host unseat each other."""
        members = self._sim.tables.now[person.room].kept.members.values()
        is_shared = any(len(each.ids) > 1 for each in members if person.computer.secrets.intersection(each.ids))
        if refusal.code not in ("removed", "full") and not (refusal.code == "replaced" and is_shared):
            self._fail(f"{person.label} was turned away for good: {refusal}")

    def _fail(self, text):
        self._sim.scheduler.fail("belongings", text)


class _Step:
    """One input to a room."""

    def __init__(self, room, before, after, given, actor):
        self.room, self.before, self.after, self.given, self.actor = room, before, after, given, actor
        kept = before.kept
        self.unfinished = [id for id, game in kept.games.items() if not game.is_over]
        self.unfinished += [id for id, chronicle in kept.chronicles.items() if chronicle.nights < 5]

    def people(self, whole):
        """Every secret of those whose game or chronicle it was."""
        kept = self.before.kept
        chronicle = kept.chronicles.get(whole)
        game = kept.games.get(chronicle.playing if chronicle else whole)
        named = [each.member for each in chronicle.companions if not each.removed] if chronicle else []
        named += game.seats if game else ()
        return {id for each in named if (member := kept.member(each)) for id in member.ids}

    def was_present(self, id):
        return any(seat.present and seat.id == id for seat in self.before.seats)

    def is_attended(self, whole):
        people = self.people(whole)
        here = {seat.id for table in (self.before, self.after) for seat in table.seats if seat.present} | self.actor
        return not people or bool(people & (here | self.before.freed))
