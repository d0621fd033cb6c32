"""A scenario being played: orders go in, views come out."""

from collections.abc import Mapping, Sequence
from functools import partial, reduce
from operator import or_
from typing import Any

import msgspec

from bc_server.engine.creatures import Creature
from bc_server.engine.maps import Map
from bc_server.engine.rng import Rng
from bc_server.engine.scenario import Scenario
from bc_server.engine.views import Views
from bc_server.engine.world import Loadout, Seat, Stage, WitnessedEvent, World
from bc_shared.board import Board, Lazy
from bc_shared.keys import RESERVED
from bc_shared.orders import NO_PLANS, WAIT, Order, OrderError, Plans, Step
from bc_shared.view import Outcome, Remark, View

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
    board = Board(scenario.describe(drawn, rules).illustrated(scenario.pictures))
    keys = [command.key for command in board.legend.commands]
    keys += [action.terms.key for action in scenario.actions]
    if clashes := RESERVED.intersection(keys):
        raise ValueError(f"{scenario.name} binds keys that every game needs: {', '.join(sorted(clashes))}")
    actions = {action.terms.name: action for action in scenario.actions}
    sight, kinds = (scenario.vision(rules), scenario.shares_sight(rules)), Lazy(partial(scenario.numbers, rules))
    return Stage(drawn, rules, board, *sight, actions, scenario.minds, kinds, scenario.contents(drawn, rules))


class Game:
    def __init__(self, scenario: AnyScenario, world: World[Any, Any]) -> None:
        self.scenario = scenario
        self.world = world
        self._look_again()

    @classmethod
    def new(cls, scenario: AnyScenario, stage: Stage[Any], seed: int, party: int | Sequence[Loadout]) -> "Game":
        """`party` is what each seat brings, or just how many there are."""
        loadouts = [Loadout() for _ in range(party)] if isinstance(party, int) else party
        world = World(stage, scenario.state_type(), seed)
        world.seats = [Seat(number, loadout=loadout) for number, loadout in enumerate(loadouts, 1)]
        scenario.begin(world)
        for seat in world.seats:
            scenario.admit(world, seat)
        return cls(scenario, world)

    @classmethod
    def restored(cls, scenario: AnyScenario, stage: Stage[Any], seed: int, saved: Snapshot) -> "Game":
        world = World(stage, msgspec.msgpack.decode(saved.state, type=scenario.state_type), seed)
        world.turn, world.next_id, world.outcome = saved.turn, saved.next_id, saved.outcome
        world.seats, world.news = saved.seats, saved.news
        known: Any = reduce(or_, scenario.activities, type(None))
        activities = msgspec.convert([creature.activity for creature in saved.creatures], list[known])
        for creature, activity in zip(saved.creatures, activities, strict=True):
            creature.activity = activity
            world.creatures.add(creature)
        scenario.resume(world)
        return cls(scenario, world)

    def snapshot(self) -> Snapshot:
        world = self.world
        state = msgspec.Raw(msgspec.msgpack.encode(world.state))
        return Snapshot(world.turn, world.next_id, list(world.creatures), world.seats, world.news, world.outcome, state)

    def view(self, seat: int) -> View:
        return self._made[seat]

    def plan(self, seat: int, order: Order) -> Sequence[Step]:
        """Raises OrderError."""
        steps = self.scenario.plan(self.world.stage, self.view(seat), order)
        for step in steps:
            if step.touch != "pass" and step.verb != WAIT and step.verb not in self.world.stage.actions:
                raise OrderError(f"There is no way to {step.verb or 'touch that'} in this game.")
        return steps

    def forecast(self, seat: int, steps: Sequence[Step], plans: Plans = NO_PLANS) -> tuple[Remark, ...] | None:
        view = self.view(seat)
        return self.scenario.forecast(self.world.stage, view, steps, plans) if view.you else None

    def resolve(self, plans: Mapping[int, Sequence[Step]]) -> None:
        self.world.orders = plans
        self.scenario.phases.run_turn(self.world)
        self._look_again()

    def add_seat(self, loadout: Loadout) -> None:
        seat = Seat(len(self.world.seats) + 1, loadout=loadout)
        self.world.seats.append(seat)
        self.world.rng = Rng(self.world.seed, self.world.turn, "admit")
        self.scenario.admit(self.world, seat)
        self._look_again()

    def outfit(self, number: int, loadout: Loadout) -> None:
        """For a player who takes over a seat, and brings what is their own."""
        seat = self.world.seats[number - 1]
        if body := self.world.body(seat):
            body.blood += max(0, loadout.blood - seat.loadout.blood)
        seat.loadout = loadout
        self._look_again()

    def _look_again(self) -> None:
        self.views = Views(self.scenario, self.world)
        self._made = Lazy(self.views.view)
