"""What each guest is told of a game: their view, as a whole or a difference, and who is doing what."""

from collections.abc import Sequence
from math import ceil

from bc_server.rooms.match import Match
from bc_server.rooms.roster import Guest, Roster
from bc_shared.diff import diff
from bc_shared.grid import letters_between
from bc_shared.messages import BOT, GHOST, READY, THINKING, Change, Pace, Status, Whole
from bc_shared.orders import Step


class Briefing:
    """Made afresh whenever there is something to tell, and used for every guest."""

    def __init__(self, match: Match, roster: Roster) -> None:
        self._match = match
        self._public: dict[int, Status] = {}  # seats that are thinking, with no plan, are left out
        self._plans: dict[int, Status] = {}
        for seat, chair in zip(match.world.seats, roster.chairs, strict=False):
            number, body = seat.number, match.world.body(seat)
            steps: Sequence[Step] = ()
            if body is None:
                doing = GHOST
            elif number in match.orders:
                doing = match.standing[number].command if number in match.standing else READY
                steps = match.orders[number]
            else:
                doing, steps = (BOT, ()) if chair.bot_plays else (THINKING, chair.draft)
            if doing != THINKING:
                self._public[number] = Status(number, doing)
            if body and steps:
                path = [body.pos, *(step.pos for step in steps if step.touch == "pass")]
                self._plans[number] = Status(number, doing, "".join(map(letters_between, path, path[1:])))

    def view(self, guest: Guest) -> Whole | Change:
        before, view = guest.view, self._match.game.view(guest.seat)
        guest.view, guest.deadline = view, None
        guest.statuses = self._statuses(guest)
        statuses, stopped = tuple(guest.statuses.values()), self._match.stopped.get(guest.seat, "")
        return Change(diff(before, view), statuses, stopped) if before else Whole(view, statuses, stopped)

    def pace(self, guest: Guest, deadline: float | None, now: float) -> Pace | None:
        """None if the guest already knows it all."""
        known, current = guest.statuses, self._statuses(guest)
        changed = [status for seat, status in current.items() if known.get(seat) != status]
        changed += [Status(seat) for seat in known if seat not in current]
        if not changed and deadline == guest.deadline:
            return None
        guest.statuses, guest.deadline = current, deadline
        return Pace(tuple(changed), None if deadline is None else max(0, ceil(deadline - now)))

    def _statuses(self, guest: Guest) -> dict[int, Status]:
        statuses = dict(self._public)
        if self._plans and guest.view:
            scenario, world = self._match.game.scenario, self._match.world
            for thing in guest.view.things:
                if thing.seat in self._plans and scenario.allied(world, guest.seat, thing.seat):
                    statuses[thing.seat] = self._plans[thing.seat]
        return statuses
