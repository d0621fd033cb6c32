"""A scenario being played: orders go in, views come out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from bc_server.engine.creatures import Creature
from bc_server.engine.maps import Map
from bc_server.engine.rng import Rng
from bc_server.engine.scenario import Scenario
from bc_server.engine.views import Views
from bc_server.engine.world import Seat, Stage, WitnessedEvent, World
from bc_shared.board import Board
from bc_shared.orders import Order, Step
from bc_shared.view import Outcome, View

AnyScenario = Scenario[Any, Any]


class Snapshot(msgspec.Struct):
    """A world between turns. It shares the world's objects, so encode it before the next turn."""

    turn: int
    next_id: int
    creatures: list[Creature]
    seats: list[Seat]
    news: list[WitnessedEvent]
    outcome: Outcome | None
    state: msgspec.Raw


def set_stage(scenario: AnyScenario, drawn: Map, rules: Any) -> Stage[Any]:
    board = Board(scenario.describe(drawn, rules))
    return Stage(drawn, rules, board, scenario.vision(rules), scenario.shares_sight(rules))


def run_turn(world: World[Any, Any], phases: Iterable[Callable[[World[Any, Any]], None]]) -> None:
    """Run the phases until one of them ends the game; if none does, the clock moves on."""
    world.news = []
    world.scene = world.beat = 0
    for creature in world.creatures:
        creature.trail = ""
    for phase in phases:
        world.rng = Rng(world.seed, world.turn, phase.__name__)
        phase(world)
        if world.outcome:
            return
    world.turn += 1


class Game:
    def __init__(self, scenario: AnyScenario, world: World[Any, Any]) -> None:
        self.scenario = scenario
        self.world = world
        self._look_again()

    @classmethod
    def new(cls, scenario: AnyScenario, stage: Stage[Any], seed: int, players: int) -> "Game":
        world = World(stage, scenario.state_type(), seed)
        world.seats = [Seat(number) for number in range(1, players + 1)]
        scenario.begin(world)
        for seat in world.seats:
            scenario.admit(world, seat)
        return cls(scenario, world)

    @classmethod
    def restored(cls, scenario: AnyScenario, stage: Stage[Any], seed: int, saved: Snapshot) -> "Game":
        world = World(stage, msgspec.msgpack.decode(saved.state, type=scenario.state_type), seed)
        world.turn, world.next_id, world.outcome = saved.turn, saved.next_id, saved.outcome
        world.seats, world.news = saved.seats, saved.news
        for creature in saved.creatures:
            world.creatures.add(creature)
        return cls(scenario, world)

    def snapshot(self) -> Snapshot:
        world = self.world
        state = msgspec.Raw(msgspec.msgpack.encode(world.state))
        return Snapshot(world.turn, world.next_id, list(world.creatures), world.seats, world.news, world.outcome, state)

    def view(self, seat: int) -> View:
        if seat not in self._views:
            self._views[seat] = self.sight.view(seat)
        return self._views[seat]

    def plan(self, seat: int, order: Order) -> Sequence[Step]:
        """Raises OrderError."""
        return self.scenario.plan(self.world.stage, self.view(seat), order)

    def resolve(self, plans: Mapping[int, Sequence[Step]]) -> None:
        self.world.orders = plans
        run_turn(self.world, self.scenario.phases)
        self._look_again()

    def add_seat(self) -> None:
        seat = Seat(len(self.world.seats) + 1)
        self.world.seats.append(seat)
        self.world.rng = Rng(self.world.seed, self.world.turn, "admit")
        self.scenario.admit(self.world, seat)
        self._look_again()

    def _look_again(self) -> None:
        self.sight = Views(self.scenario, self.world)
        self._views: dict[int, View] = {}
