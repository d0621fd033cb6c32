"""Footwork that every scenario's bots share: where danger lies, and the best way past it.

Options are scored in steps of progress, so a cost of 5 is worth a five-step detour.
"""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from math import inf
from typing import Any, ClassVar, TypeVar

from bc_server.bots.memory import Memory, note_visits
from bc_server.engine.world import Stage
from bc_shared.board import FAR
from bc_shared.grid import Pos, beside, letters_between, manhattan, step
from bc_shared.legend import Look
from bc_shared.long_work import unhurried
from bc_shared.orders import NO_PLANS, Order, Plans, Step
from bc_shared.sight import Vision
from bc_shared.view import Thing, View

Cost = Callable[[Pos], float]  # of ending the turn on a tile
Option = tuple[float, str]  # a cost, and the steps that incur it
T = TypeVar("T")
End = TypeVar("End", bound=Hashable)

LOOKAHEAD = 16  # how many of the best tiles are checked for being traps
ELBOW_ROOM = 20  # safe tiles to run to; with fewer, a pack is closing in
DEATH = 1000.0
WOUND = 0.3  # of full HP; to lose less, or to risk losing less, is not worth a player's decision
SHOVE = 3.0  # walking through a teammate moves them, which nobody enjoys


def tiles_of(plan: Sequence[Step]) -> list[Pos]:
    """Those that it walks or leaps onto."""
    return [step.pos for step in plan if step.touch == "pass" or step.leaps]


def safest(ranked: Iterable[tuple[float, End, T]], peril: Callable[[End], float], lookahead: int) -> T:
    """Of costs, ends and ways there: the cheapest way, once the few best ends have been checked for being corners."""
    perils, least = dict[End, float](), inf
    for cost, end, way in ranked:
        if cost >= least or len(perils) == lookahead:
            break
        if end not in perils:
            perils[end] = peril(end)
        if cost + perils[end] < least:
            least, best = cost + perils[end], way
    return best


class Tactics:
    """One living player's thinking about one turn."""

    open_ended: ClassVar[Container[str]] = ()  # standing orders that go on if given again after they have finished

    def __init__(self, stage: Stage[Any], view: View, memory: Memory, plans: Plans = NO_PLANS) -> None:
        you = view.you
        assert you is not None, "a ghost has nothing to decide"
        self.stage = stage
        self.board = stage.board
        self.view = view
        self.memory = memory
        self.plans = plans  # of the allies who have given this turn's order
        self.you = you
        self.stands_in = False  # for a person, who would have to live with what it does
        self.people: Container[int] = ()  # the seats that people hold
        self.others = [thing for thing in view.things if thing is not you]

    @classmethod
    def notice(cls, memory: Memory, view: View) -> None:
        """Called once with each of a seat's views, whoever is playing it."""
        note_visits(memory, view)

    def play(self) -> Order:
        """A bot's whole turn."""
        return self.best(self.walks(lambda pos: 0))

    def follow(self, command: str, at: Pos | None) -> Order:
        """This turn's part of a standing order."""
        return self.travel(at or self.you.pos)

    def finished(self, command: str, at: Pos | None) -> str:
        """Why a standing order has nothing left to do, if so."""
        if at is None:
            return ""
        taken = at in self.obstacles or at in self.teammates or not self.board.walkable(at)
        return "you have arrived" if manhattan(self.you.pos, at) <= (1 if taken else 0) else ""

    def stuck(self, command: str, at: Pos | None) -> str:
        """Why a standing order that is about to stand still should stop instead, if so."""
        return ""

    def alarm(self, known_threats: Container[int]) -> str:
        """Why a standing order should stop for its player's safety, if so."""
        full, legend = self.board.look(self.you).hp, self.board.legend
        lost, wound = full - self.you.hp, WOUND * full
        mine = (event for event in self.view.events if event.target == str(self.view.seat))
        damage = sum(event.amount for event in mine if legend.hurts(event.kind))
        if damage and lost > 0 and max(lost, damage) >= wound:
            return "you are hurt"
        in_reach = self.threats_in_reach()
        newcomer = next((enemy for enemy in in_reach if enemy.id not in known_threats), None)
        if newcomer and lost + sum(self.reach[enemy.id][self.you.pos] for enemy in in_reach) > wound:
            return f"a {self.board.look(newcomer).name} can reach you"
        return ""

    def travel(self, goal: Pos) -> Order:
        return self.best(self.advances(self.board.distances_to(goal).__getitem__))

    def best(self, *groups: Iterable[Option]) -> Order:
        ranked = sorted(unhurried(chain(*groups), 256), key=lambda option: (option[0], len(option[1])))
        if len(self.threats) < 2:
            return Order(ranked[0][1])
        ends = ((cost, self._end_of(steps), steps) for cost, steps in ranked)
        return Order(safest(ends, lambda end: self.peril(end, self.closed_in(end, self.threats)), LOOKAHEAD))

    def _end_of(self, steps: str) -> Pos:
        at = self.you.pos
        for letter in steps:
            if (pos := step(at, letter)) not in self.obstacles and self.board.walkable(pos):
                at = pos
        return at

    def closed_in(self, end: Pos, enemies: Iterable[Thing]) -> dict[Pos, Look]:
        """Where they will stand, if each who would see `end` makes for it."""
        distances = self.board.distances_to(end)
        pack: dict[Pos, Look] = {}
        for enemy in enemies:
            look, at = self.board.look(enemy), enemy.pos
            if self.would_see(enemy, end) and distances.up_to(2 * look.vision, at) < FAR:
                for _ in range(look.move):
                    nearer = (to for to in self.board.exits[at] if 0 < distances.get(to, FAR) < distances[at])
                    at = next((to for to in nearer if to not in pack), at)
            pack[at] = look
        return pack

    def would_see(self, enemy: Thing, pos: Pos) -> bool:
        return Vision(self.board.look(enemy).vision).sees(self.board, enemy.pos, pos)

    def peril(self, end: Pos, pack: dict[Pos, Look]) -> float:
        """The least that we would take, running from there, and how little room there is to run."""
        damage, bite = Counter[Pos](), 0
        for at, look in pack.items():
            damage.update(blows := self.damage_around(at, look))
            bite += blows[at] if manhattan(at, end) <= self.view.steps else 0
        ways_out = [damage[pos] for pos in self.board.routes(end, self.view.steps, pack)]
        hemmed_in = max(0.0, 1 - ways_out.count(0) / ELBOW_ROOM)
        return (4 * min(ways_out) + 2 * hemmed_in * bite) * self.board.look(self.you).hp / self.you.hp

    def advances(self, cost: Cost) -> Iterator[Option]:
        return chain(self.walks(cost), self.blows(cost))

    def walks(self, cost: Cost) -> Iterator[Option]:
        for pos, (fuss, route) in self.routes.items():
            yield cost(pos) + fuss + self.risk(pos), route

    def blows(self, cost: Cost) -> Iterator[Option]:
        for enemy in self.threats:
            if self.board.look(enemy).touch == "blow":
                kills = enemy.hp <= self.board.look(self.you).attack
                worth = self.bounty(enemy, kills)
                for pos, fuss, route in self.approaches(enemy.pos):
                    yield cost(pos) + fuss + self.risk(pos, without=enemy if kills else None) - worth, route

    def bounty(self, enemy: Thing, kills: bool) -> float:
        """What a blow is worth. Enemies left alive gather into packs, and it is packs that kill."""
        prize = enemy.blood * (1 + self.board.look(enemy).strikes) / 2
        prize *= min(1, 1.5 * self.you.hp / self.board.look(self.you).hp) ** 2
        return 3 + min(5, len(self.threats)) + 12 * prize if kills else 8 * prize

    def approaches(self, target: Pos) -> Iterator[tuple[Pos, float, str]]:
        """Each tile from which `target` can be touched this turn, and the steps there, touch included."""
        for pos in beside(target):
            if pos in self.routes and (pos, target) not in self.board.barriers:
                fuss, route = self.routes[pos]
                if len(route) < self.view.steps:
                    yield pos, fuss, route + letters_between(pos, target)

    def risk(self, pos: Pos, without: Thing | None = None) -> float:
        damage, crowding = self._exposure[0][pos], self._exposure[1][pos]
        if without:
            damage -= self.reach[without.id].get(pos, 0)
        if damage >= self.you.hp:
            return DEATH + damage
        frailty = 1 - (self.you.hp - damage) / max(self.board.look(self.you).hp, self.you.hp)
        return damage * 10 * frailty + crowding * (0.3 + 1.5 * frailty)

    def damage_from(self, enemy: Thing) -> dict[Pos, int]:
        """The most it could do next turn to someone on each tile."""
        return self.damage_around(enemy.pos, self.board.look(enemy))

    def damage_around(self, at: Pos, look: Look) -> dict[Pos, int]:
        rings = islice(self.board.rings(at), look.move + 1)
        return {
            pos: look.attack * min(look.strikes, look.move - distance + 1)
            for distance, ring in enumerate(rings)
            for pos in ring
        }

    def threats_in_reach(self) -> list[Thing]:
        return [enemy for enemy in self.threats if self.reach[enemy.id].get(self.you.pos)]

    @cached_property
    def threats(self) -> list[Thing]:
        """Those near enough to matter this turn or the next."""
        near = self.view.steps + 2
        return [
            thing
            for thing in self.others
            if not thing.seat
            and (look := self.board.look(thing)).attack
            and manhattan(thing.pos, self.you.pos) <= near + 2 * look.move
        ]

    @cached_property
    def reach(self) -> dict[int, dict[Pos, int]]:
        return {enemy.id: self.damage_from(enemy) for enemy in self.threats}

    @cached_property
    def _exposure(self) -> tuple[Counter[Pos], Counter[Pos]]:
        """For each tile: the damage it could take, and the enemies who could soon close in on it."""
        damage: Counter[Pos] = Counter()
        crowding: Counter[Pos] = Counter()
        for enemy in self.threats:
            damage.update(self.reach[enemy.id])
            soon = self.board.look(enemy).move + 3
            crowding.update(pos for pos in self.routes if manhattan(pos, enemy.pos) <= soon)
        return damage, crowding

    @cached_property
    def obstacles(self) -> set[Pos]:
        return {thing.pos for thing in self.others if self.board.look(thing).touch != "pass"}

    @cached_property
    def teammates(self) -> set[Pos]:
        return {thing.pos for thing in self.others if thing.seat}

    @cached_property
    def claimed(self) -> frozenset[int]:
        """The ids of what allies are going for."""
        return frozenset(step.target for plan in self.plans.values() for step in plan if step.target)

    @cached_property
    def routes(self) -> dict[Pos, tuple[float, str]]:
        """Each tile within this turn's steps: what going there costs in itself, and the way."""
        start, steps = self.you.pos, self.view.steps
        polite = self.board.routes(start, steps, self.obstacles | self.teammates)
        routes = {pos: (0.0, route) for pos, route in polite.items()}
        if any(manhattan(start, mate) <= steps for mate in self.teammates):
            for pos, route in self.board.routes(start, steps, self.obstacles).items():
                if pos not in routes:
                    # A shove must still beat standing still, or a friend in a doorway would bar it.
                    routes[pos] = (min(SHOVE, len(route) - 0.5), route)
        return routes
