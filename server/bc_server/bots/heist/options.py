"""The orders that are worth trying: each deed in reach, and a spread of tiles to end on, with a guess for each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bc_server.bots.heist.judge import Prospect
from bc_server.bots.heist.worth import ERRAND
from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.curfew.content import GUARDS, WARY
from bc_server.scenarios.curfew.contents import kinds, sip_of
from bc_server.scenarios.curfew.furnishings.knock import KNOCK, hearers
from bc_server.scenarios.curfew.street import Street
from bc_server.scenarios.curfew.townsfolk import Answering, is_in_place
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import Lazy
from bc_shared.grid import Pos, beside, chebyshev, letters_between, manhattan, tiles_between
from bc_shared.orders import Act, Order
from bc_shared.view import ActionOffer, Thing, View

WALK, BITE, BLOW, POUR, JOIN, POWER = "walk", "bite", "blow", "pour", "join", "power"
# Guesses, in blood.
SEEN, STRUCK, A_KILL, A_WOUND, AN_ANSWER, A_DEAD_SLEEPER = 0.9, 0.5, 1.5, 0.3, 1.0, 1.5
NEAR = 12  # tiles, beyond which nobody matters this turn


class Option(NamedTuple):
    guess: float
    kind: str
    order: Order
    end: Pos
    like: object  # of those that are alike, only the best is tried
    target: Thing | None = None
    before: int = 0  # steps, ahead of the deed


class Start(NamedTuple):
    """A tile that can be reached this turn, and how."""

    steps: str
    used: int
    acts: tuple[Act, ...] = ()
    gain: float = 0.0


class Options:
    def __init__(self, prospect: Prospect, view: View, feasts: dict[Pos, int], avoided: frozenset[Pos]) -> None:
        """`feasts` has the blood of each that a friend will begin, and `avoided` the tiles that friends will end on."""
        self._night, self._view, self._feasts, self._avoided = prospect.night, view, feasts, avoided
        self._board, self._you = prospect.night.board, prospect.night.you
        near = [npc for npc in view.things if not npc.seat and chebyshev(npc.pos, self._you.pos) <= NEAR]
        self._npcs = {npc.pos: npc for npc in near}
        self._errand = prospect.errand and prospect.errand.at
        # Nothing here refers back to self: left to the collector, a bot's many options would stall every room.
        self._standing = standing = Lazy(prospect.of_standing)
        street = Street.of(self._night, view.seat, near)
        self._worth = Lazy[tuple[Pos, int], float](lambda key: standing[key[0]] - _danger(street, *key))
        routes = self._board.routes(self._you.pos, view.steps, self._npcs)
        self._walks = {pos: Start(route, len(route)) for pos, route in routes.items()}

    def on_foot(self) -> list[Option]:
        return [*self._from(self._walks), *self._knocks()]

    def with_power(self, on_foot: list[Option]) -> Iterator[Option]:
        for action in self._view.hud.actions:
            if action.aimed and action.blood <= self._you.blood:
                found = self._from(self._leaps(action)) if action.leap else self._casts(action, on_foot)
                yield from (each._replace(kind=POWER, like=(POWER, each.like)) for each in found)
            elif action.final and not action.aimed:  # a gift that takes it somewhere: only trying shows where
                here = self._you.pos
                yield Option(self._standing[here] + A_KILL, POWER, Order("", (Act(action.name),)), here, action.name)

    def _from(self, starts: dict[Pos, Start]) -> Iterator[Option]:
        home, tried, here = survey(self._board).chalice, set[tuple[int, int]](), self._you.pos
        for pos, start in starts.items():
            if pos in self._avoided:
                continue
            order, guess = Order(start.steps, start.acts), start.gain + self._worth[pos, 0] - 0.002 * start.used
            if feast := next((at for at in self._feasts if chebyshev(at, pos) == 1), None):
                yield Option(guess + self._feasts[feast] + SEEN, JOIN, order, pos, (feast, start.used % 2))
            yield Option(guess, WALK, order, pos, (_sector(pos, here), pos == here))
            for to in beside(pos) if start.used < self._view.steps else ():
                if to == home and self._you.blood:
                    yield self._and_on(POUR, start, pos, to, 1, self._you.blood)
                elif npc := self._npcs.get(to):
                    touch = self._board.look(npc).touch
                    if touch == "blow":
                        yield self._blow(start, pos, npc)
                    elif (npc.id, start.used) not in tried:
                        tried.add((npc.id, start.used))
                        yield from self._bites(start, pos, npc) if touch == "drink" else self._door(start, pos, npc)

    def _blow(self, start: Start, pos: Pos, npc: Thing) -> Option:
        kills = start.acts or self._night.state.watching.get(npc.id) != self._you.id or npc.hp <= 3
        guess = start.gain + self._worth[pos, npc.id] + (A_KILL if kills else A_WOUND)
        order = Order(start.steps + letters_between(pos, npc.pos), start.acts)
        return Option(guess, BLOW, order, pos, npc.id, npc, len(start.steps))

    def _bites(self, start: Start, pos: Pos, npc: Thing) -> Iterator[Option]:
        most, sip = self._view.steps - start.used, sip_of(self._night.stage, npc.kind)
        spare = min(most, npc.blood - 1)
        for sips in {spare, npc.blood if npc.blood <= most else 0, spare - 1 if spare == most else 0} - {0, -1}:
            gain = sips * sip + (ERRAND if npc.pos == self._errand else -A_DEAD_SLEEPER) * (sips == npc.blood)
            yield self._and_on(BITE, start, pos, npc.pos, sips, gain)._replace(like=(npc.id, sips))

    def _door(self, start: Start, pos: Pos, door: Thing) -> Iterator[Option]:
        order = Order(start.steps + letters_between(pos, door.pos), start.acts)
        if door.pos == self._errand:
            yield self._and_on(BITE, start, pos, door.pos, 1, ERRAND)
            return
        yield Option(start.gain + self._worth[pos, 0] + AN_ANSWER, KNOCK, order, pos, door.pos)
        if self._worth[pos, 0] < self._standing[pos]:
            yield self._and_on(KNOCK, start, pos, door.pos, 1, AN_ANSWER)

    def _and_on(self, kind: str, start: Start, pos: Pos, to: Pos, times: int, gain: float) -> Option:
        """So many steps into a tile, and then the best way on."""
        npc = self._npcs.get(to)
        ways = self._board.routes(pos, self._view.steps - start.used - times, self._npcs)
        gone = npc.id if npc else 0
        end = max(ways, key=lambda end: self._worth[end, gone] - 0.002 * len(ways[end]) - (end in self._avoided))
        order = Order(start.steps + letters_between(pos, to) * times + ways[end], start.acts)
        return Option(start.gain + gain + self._worth[end, gone], kind, order, end, (kind, to), npc, len(start.steps))

    def _knocks(self) -> Iterator[Option]:
        """To draw a guard from his post: from here, or from a few steps to either side, and then away."""
        night, here, steps = self._night, self._you.pos, self._view.steps
        posted = [npc for npc in night.creatures.of_kind(*kinds(night, WARY)) if is_in_place(night, npc)]
        guard = min(posted, key=lambda npc: manhattan(npc.pos, here), default=None)
        if guard is None or manhattan(guard.pos, here) > NEAR or KNOCK not in (a.name for a in self._view.hud.actions):
            return
        to_guard = self._board.distances_to(guard.pos)
        spots = {_sector(pos, guard.pos): pos for pos, way in self._walks.items() if way.used == 2}
        for spot in (here, *spots.values()):
            if to_guard[spot] >= 3 and guard in (drawn := hearers(night, spot)):
                street, way = _after_a_knock(night, drawn, spot, self._npcs.values()), self._walks[spot].steps
                for end, on in self._board.routes(spot, steps - len(way) - 1, self._npcs).items():
                    order, guess = Order(way + on, (Act(KNOCK, None, len(way)),)), self._standing[end]
                    like = KNOCK, _sector(end, guard.pos), _sector(spot, guard.pos)
                    yield Option(guess - _danger(street, end, 0) + AN_ANSWER / 2, KNOCK, order, end, like)

    def _leaps(self, action: ActionOffer) -> dict[Pos, Start]:
        """It walks on from a charge. Of the many landings of a flight, every other one will do."""
        here, aims, starts = self._you.pos, action.targets or (), dict[Pos, Start]()
        foes = {npc.pos for npc in self._npcs.values() if npc.kind in kinds(self._night, GUARDS)}
        is_a_line = all(x == here[0] or y == here[1] for x, y in aims)
        at_hand = {near for pos in (*self._npcs, survey(self._board).chalice) for near in beside(pos)}
        for aim in aims:
            used = max(0, self._view.steps - action.leap + manhattan(here, aim))
            acts = (Act(action.name, aim, 0),)
            if not is_a_line:
                if aim in at_hand or (aim not in self._walks and sum(aim) % 2 != sum(here) % 2):
                    starts[aim] = Start("", used, acts, -action.blood)
                continue
            gain = A_KILL * len(foes.intersection((*tiles_between(here, aim), aim))) - action.blood
            for pos, way in self._board.routes(aim, self._view.steps - used, self._npcs).items():
                start = Start(way, used + len(way), acts, gain)
                if (gain > -action.blood or pos in at_hand or pos not in self._walks) and (
                    pos not in starts or (gain, -start.used) > (starts[pos].gain, -starts[pos].used)
                ):
                    starts[pos] = start
        return starts

    def _spare_at(self, pos: Pos) -> int:
        """The blood in one sip from whoever is there, unless it would kill him."""
        npc = self._npcs.get(pos)
        return self._board.look(npc).sip if npc and npc.blood > 1 else 0

    def _casts(self, action: ActionOffer, on_foot: list[Option]) -> Iterator[Option]:
        """The best plain orders again, with a cast at whom they touch, at a knight who would see, or at their end."""
        here, reach = self._you.pos, action.range or NEAR
        knights = [npc for npc in self._npcs.values() if npc.kind in kinds(self._night, GUARDS)]
        knight = min(knights, key=lambda npc: manhattan(npc.pos, here), default=None)
        for plain in best_of(on_foot, {WALK: 2, BITE: 3, BLOW: 2, JOIN: 1, POUR: 1}):
            aims = [(plain.target.pos, plain.before, plain.kind == BLOW)] if plain.target else []
            for after, at in ((0, here), (len(plain.order.steps), plain.end)) if plain.kind != BLOW else ():
                if knight and chebyshev(knight.pos, at) <= reach:
                    aims.append((knight.pos, after, True))
                    break
            if knight and plain.kind != BLOW:
                aims.append((plain.end, len(plain.order.steps), self._worth[plain.end, 0] < self._standing[plain.end]))
            if not action.blood and action.targets:  # it is free, so any target that is near will do
                nearest = min(action.targets, key=lambda at: (chebyshev(at, here) > reach, -self._spare_at(at)))
                aims.append((nearest, 0, self._spare_at(nearest) > 0))
            for aim, after, helps in aims:
                if action.targets is None or aim in action.targets:
                    order = Order(plain.order.steps, (Act(action.name, aim, after),))
                    yield plain._replace(guess=plain.guess + helps * SEEN, order=order, like=(plain.like, aim))


def _after_a_knock(night: DryRun, drawn: list[Creature], spot: Pos, near: Iterable[Thing]) -> Street:
    before = [knight.activity for knight in drawn]
    for knight in drawn:
        knight.activity = Answering(spot)
    street = Street.of(night, night.view.seat, near)
    for knight, activity in zip(drawn, before, strict=True):
        knight.activity = activity
    return street


def _danger(street: Street, pos: Pos, gone: int) -> float:
    """`gone` is the id of one who is dead or swooning by then."""
    danger = 0.0
    for eye, tiles in street.exposed.items():
        if pos in tiles and eye.id != gone:
            danger = max(danger, SEEN) + STRUCK * 3 * (pos in street.reach.get(eye, ()))
    return danger


def _sector(pos: Pos, centre: Pos) -> Pos:
    dx, dy = pos[0] - centre[0], pos[1] - centre[1]
    return (dx > 2) - (dx < -2), (dy > 1) - (dy < -1)


def best_of(options: Iterable[Option], quotas: dict[str, int]) -> list[Option]:
    """So many of each kind, no two alike."""
    left, alike, picked = dict(quotas), set(), []
    for option in sorted(options, key=lambda option: -option.guess):
        if left.get(option.kind) and (option.kind, option.like) not in alike:
            left[option.kind] -= 1
            alike.add((option.kind, option.like))
            picked.append(option)
    return picked
