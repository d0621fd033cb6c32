"""A search over the next few turns, and a partner's manners."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, NamedTuple

from msgspec import structs

from bc_server.bots.curfew.tactics import CurfewTactics
from bc_server.bots.heist import worth
from bc_server.bots.heist.judge import Prospect
from bc_server.bots.heist.lures import PING_REACH, Larder
from bc_server.bots.heist.options import BITE, BLOW, JOIN, POUR, POWER, WALK, Option, Options, best_of
from bc_server.bots.tactics import tiles_of
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.curfew.forecast import as_shown
from bc_server.scenarios.curfew.furnishings.knock import KNOCK
from bc_server.scenarios.curfew.furnishings.marks import Marks, could_come, feasts_of
from bc_server.scenarios.curfew.rules import Feast
from bc_server.scenarios.curfew.scenario import CURFEW
from bc_server.scenarios.curfew.street import things_of
from bc_shared.grid import Pos, chebyshev
from bc_shared.orders import Order, OrderError, Plans, trace
from bc_shared.view import Hud, View

VAMPIRES = CURFEW.phases.only("move_vampires", "raise_friends")
TOWN = CURFEW.phases.only("spot", "move_npcs", "town_has_moved", "regenerate", "keep_watch")

# For each turn ahead: how many orders of each kind are tried, and how many of the best lines go on.
TRIED = (
    {WALK: 4, BITE: 4, BLOW: 2, KNOCK: 4, POWER: 5, POUR: 1, JOIN: 2},
    {WALK: 2, BITE: 2, BLOW: 1, KNOCK: 1, POWER: 2, POUR: 1},
    {WALK: 1, BITE: 2, BLOW: 1, POUR: 1},
)
KEPT = (3, 2, 1)
HOPELESS = 5.0  # blood, behind the best line


class Line(NamedTuple):
    score: float
    past: float  # what the turns before its last have added
    prospect: Prospect
    first: Order | None
    prepares: str  # the kind of a deed in it that may pay only later


class HeistTactics(CurfewTactics):
    """In a bare town it plays as Curfew's bot does."""

    prospect_type: ClassVar[type[Prospect]] = Prospect

    def play(self) -> Order:
        if not self.contents.folk and not any(action.name == KNOCK for action in self.view.hud.actions):
            return super().play()
        shown = as_shown(self.stage, self.view)
        larder = Larder(shown, self.memory)
        friends = {seat: pos for seat, pos in self._places.items() if seat != self.view.seat}
        theirs = sum(info.blood for info in self.view.party if info.seat != self.view.seat)
        start = self.prospect_type(shown, larder, friends, 0, theirs, self._may_go).as_the_start()
        lines = [Line(0, 0, start, None, "")]
        for quotas, kept in zip(TRIED[: self.turns_left], KEPT, strict=False):
            lines = _thinned([longer for line in lines for longer in self._longer(line, quotas)], kept) or lines
        return lines[0].first or Order()

    def _longer(self, line: Line, quotas: dict[str, int]) -> Iterator[Line]:
        before = line.prospect
        past = line.past + (0 if line.first is None else worth.SOONER * before.value)
        if before.night.outcome or not before.is_alive:
            yield line._replace(score=past + before.value, past=past)
            return
        view, plans = (
            (self.view, self._plans_in_sight) if line.first is None else (_view_of(before.night, POWER in quotas), {})
        )
        ends = frozenset(self._end_of_plan(seat) for seat in plans)
        options = Options(before, view, self._friends_feasts if plans else {}, ends)
        for option in best_of(self.worth_trying(options), quotas):
            with suppress(OrderError):
                if after := self._after(before, {**plans, view.seat: trace(self.board, view, option.order).steps}):
                    prepares = option.kind if option.kind in (KNOCK, POWER) else ""
                    own = past - worth.FUSS * bool(prepares)
                    yield Line(own + after.value, own, after, line.first or option.order, prepares)

    def worth_trying(self, options: Options) -> list[Option]:
        on_foot = options.on_foot()
        return [*on_foot, *options.with_power(on_foot)]

    def _after(self, before: Prospect, orders: Plans) -> Prospect | None:
        """None if a partner would not do that."""
        night, is_first = before.night.copy(), before.night.turn == self.view.turn
        night.orders = orders
        carried = sum(vampire.blood for vampire in night.vampires() if vampire is not night.you)
        elsewhere = sum(info.blood for info in night.view.party)
        VAMPIRES.run(night)
        elsewhere -= sum(info.blood for info in night.view.party)  # a gift may have poured it
        theirs = before.theirs - carried - elsewhere + sum(v.blood for v in night.vampires() if v is not night.you)
        friends = before.friends | {seat: self._end_of_plan(seat) for seat in self.plans if seat in before.friends}
        after = replace(
            before, night=night, friends=friends, lead=before.lead + night.rules.vampire.move, theirs=theirs
        )
        for feast in feasts_of(night).values():
            if night.you.seat in feast.shares and not self._share(after, feast, is_first):
                return None
        if self.stands_in and night.has_done(night.you, "drain"):
            return None
        night.forget_friends(but=orders)
        if not night.outcome:
            TOWN.run(night)
            night.turn += 1
        night.forget_friends()
        return after

    def _share(self, after: Prospect, feast: Feast, is_first: bool) -> bool:
        """Count in the friends who could come to it. False if it is a person's mark, and they cannot."""
        night, blood = after.night, feast.sips * Marks.sip
        for seat, pos in after.friends.items():
            if seat in feast.shares:
                continue
            steps = after.lead - night.rules.vampire.move * (seat in self.plans)
            is_coming = seat not in self.people or self._is_theirs(seat, feast.at)
            is_near = steps and is_coming and self.board.distances_to(feast.at)[pos] <= steps + 2
            if is_near and could_come(night, pos, steps, feast.at):
                after.theirs += blood
            elif seat in self.people and is_coming and not self._is_begun(feast.at, is_first):
                return False
            elif self._may_go(seat, feast.at):
                after.unshared += blood
        return True

    def _is_begun(self, mark: Pos, is_first: bool) -> bool:
        """A friend sips him this turn anyway."""
        return is_first and mark in self._friends_feasts

    def _may_go(self, seat: int, to: Pos) -> bool:
        """All but a person who is far from it, and walking away."""
        if seat not in self.people:
            return True
        distances = self.board.distances_to(to)
        return distances[self._end_of_plan(seat)] <= max(worth.ON_THE_WAY, distances[self._places[seat]])

    def _is_theirs(self, person: int, mark: Pos) -> bool:
        """They have pointed to him, or are at his door, or on their way; and there is time to wait for them."""
        start = self._places[person]
        distances, ping = self.board.distances_to(mark), self.memory.ping
        steps = distances[self._end_of_plan(person)]
        if self.turns_left <= (steps + distances[self.you.pos] + self.steps_home) / self.view.steps + worth.HOME_MARGIN:
            return False
        if ping and ping.seat == person and self.view.turn - ping.turn < worth.PING_TURNS:
            return chebyshev(ping.at, mark) <= PING_REACH
        return steps <= worth.AT_THE_DOOR or steps < min(distances[start], worth.ON_THE_WAY + 1)

    def _end_of_plan(self, seat: int) -> Pos:
        moves = tiles_of(self.plans.get(seat, ()))
        return moves[-1] if moves else self._places[seat]

    @cached_property
    def _places(self) -> dict[int, Pos]:
        told = {info.seat: info.at for info in self.view.party if info.at}
        return told | {thing.seat: thing.pos for thing in self.view.things if thing.seat}

    @cached_property
    def _plans_in_sight(self) -> Plans:
        return {thing.seat: self.plans[thing.seat] for thing in self.others if thing.seat in self.plans}

    @cached_property
    def _friends_feasts(self) -> dict[Pos, int]:
        """The blood of each that their plans begin."""
        night = as_shown(self.stage, self.view)
        night.orders = self._plans_in_sight
        VAMPIRES.run(night)
        return {feast.at: feast.sips * Marks.sip for feast in feasts_of(night).values()}


def _view_of(night: DryRun, with_powers: bool) -> View:
    """Enough of one to trace an order against."""
    actions = (
        action
        for action in night.stage.actions.values()
        if action.terms.key and (with_powers or action.terms.name == KNOCK)
    )
    offers = tuple(offer for action in actions if (offer := action.offer(night, night.you, action.terms)))
    return structs.replace(night.view, things=tuple(things_of(night)), hud=Hud(actions=offers))


def _thinned(lines: list[Line], kept: int) -> list[Line]:
    """The best, and also the best that ends with each kind of preparation."""
    lines = sorted(lines, key=lambda line: -line.score)
    best = lines[:kept]
    for kind in (KNOCK, POWER) if kept > 1 else ():
        line = next((line for line in lines if line.prepares == kind), None)
        if line and all(line is not other for other in best) and line.score > lines[0].score - HOPELESS:
            best.append(line)
    return best
