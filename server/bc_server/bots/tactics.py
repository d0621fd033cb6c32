"""Footwork that every scenario's bots share: where danger lies, and the best way past it.

Options are scored in steps of progress, so a cost of 5 is worth a five-step detour.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice

from bc_server.bots.memory import Memory, note_visits
from bc_shared.board import Board
from bc_shared.grid import Pos, beside, letters_between, manhattan
from bc_shared.orders import Order
from bc_shared.view import Thing, View

Cost = Callable[[Pos], float]  # of ending the turn on a tile
Option = tuple[float, str]  # a cost, and the steps that incur it

DEATH = 1000.0
SHOVE = 3.0  # walking through a teammate moves them, which nobody enjoys


class Tactics:
    """One living player's thinking about one turn."""

    def __init__(self, board: Board, view: View, memory: Memory) -> None:
        you = view.you
        assert you is not None, "a ghost has nothing to decide"
        self.board = board
        self.view = view
        self.memory = memory
        self.you = you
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
        return "you have arrived" if manhattan(self.you.pos, at) <= taken else ""

    def travel(self, goal: Pos) -> Order:
        return self.best(self.advances(self.board.distances_to(goal).__getitem__))

    def best(self, *groups: Iterable[Option]) -> Order:
        _, steps = min((o for group in groups for o in group), key=lambda o: (o[0], len(o[1])))
        return Order(steps)

    def advances(self, cost: Cost) -> Iterator[Option]:
        yield from self.walks(cost)
        yield from self.blows(cost)

    def walks(self, cost: Cost) -> Iterator[Option]:
        for pos, (fuss, route) in self.routes.items():
            yield cost(pos) + fuss + self.risk(pos), route

    def blows(self, cost: Cost) -> Iterator[Option]:
        for enemy in self.threats:
            if self.board.look(enemy).touch == "blow":
                kills = enemy.hp <= self.board.look(self.you).attack
                worth = 2 + 5 * enemy.blood if kills else 2.5 * enemy.blood
                for pos, fuss, route in self.approaches(enemy.pos):
                    yield cost(pos) + fuss + self.risk(pos, without=enemy if kills else None) - worth, route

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
        return damage * (3 + 14 * frailty) + crowding * 1.5 * frailty

    def damage_from(self, enemy: Thing) -> dict[Pos, int]:
        """The most it could do next turn to someone on each tile."""
        look = self.board.look(enemy)
        rings = islice(self.board.rings(enemy.pos), look.move + 1)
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
