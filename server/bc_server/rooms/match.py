"""One game with its orders: who has said what this turn, and who is following a standing order."""

from collections.abc import Container, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from bc_server.bots import TACTICS
from bc_server.bots.memory import Memory, Ping
from bc_server.bots.tactics import Tactics
from bc_server.engine.game import Game, Snapshot
from bc_server.engine.world import Loadout
from bc_server.loading.game_config import GameConfig
from bc_shared.board import FAR, Distances
from bc_shared.errors import suggestion
from bc_shared.grid import Pos
from bc_shared.long_work import give_way
from bc_shared.orders import NO_PLANS, Order, OrderError, Plans, Step
from bc_shared.view import Ending, Remark

GIVEN_UP, AGREED = "Given up", "The table agreed to end this game."


class Standing(msgspec.Struct, array_like=True):
    command: str
    at: Pos | None
    threats: list[int]  # those already in reach, which are no news
    overruled: str = ""  # a reason to stop that held when the order was given, and so is no news either


class TurnRecord(msgspec.Struct, tag="moment"):
    """All there is to a match at the start of a turn."""

    world: Snapshot
    memories: list[Memory]
    standing: dict[int, Standing]
    stopped: dict[int, str]
    census: dict[str, int]
    given_up: bool = False
    helped: bool = False

    @property
    def number(self) -> int:
        """Its place in the game. The clock stops on the last turn, so the ending counts one more."""
        return self.world.turn + 1 if self.world.outcome else self.world.turn


class Match:
    def __init__(self, game: Game, tactics: type[Tactics] | None = None) -> None:
        self.game = game
        self.world = game.world
        self.orders: dict[int, Sequence[Step]] = {}
        self.standing: dict[int, Standing] = {}
        self.stopped: dict[int, str] = {}  # why a seat's standing order ended this turn
        self.given_up = False
        self.helped = False  # a standing order has done more than travel
        self._memories = [Memory() for _ in game.world.seats]
        self._tactics = tactics or TACTICS.get(game.scenario.name, Tactics)
        self._chart: dict[str, list[int]] = {}
        self._far_goals: dict[int, Distances] = {}  # by seat; on a big map one would not outlast a turn in the cache

    @classmethod
    def new(
        cls, config: GameConfig, seed: int, party: int | Sequence[Loadout], tactics: type[Tactics] | None = None
    ) -> "Match":
        match = cls(Game.new(*config.staged(), seed, party), tactics)
        match._open_turn()
        return match

    @classmethod
    def restored(cls, config: GameConfig, seed: int, turn_record: TurnRecord, chart: dict[str, list[int]]) -> "Match":
        match = cls(Game.restored(*config.staged(), seed, turn_record.world))
        match._memories, match.standing, match.stopped = turn_record.memories, turn_record.standing, turn_record.stopped
        match._chart, match.given_up, match.helped = chart, turn_record.given_up, turn_record.helped
        for seat in match.standing:
            match._follow_standing(seat)
        return match

    def turn_record(self) -> TurnRecord:
        census = {label: line[-1] for label, line in self._chart.items()}
        return TurnRecord(
            self.game.snapshot(), self._memories, self.standing, self.stopped, census, self.given_up, self.helped
        )

    def living(self) -> list[int]:
        return [seat.number for seat in self.world.seats if seat.creature]

    def add_seat(self, loadout: Loadout) -> None:
        self.game.add_seat(loadout)
        self._memories.append(Memory())

    def outfit(self, seat: int, loadout: Loadout) -> None:
        self.game.outfit(seat, loadout)

    def give(self, seat: int, order: Order) -> None:
        """Raises OrderError, and then nothing has changed."""
        self.give_planned(seat, self.game.plan(seat, order))

    def give_planned(self, seat: int, steps: Sequence[Step]) -> None:
        self.orders[seat] = steps
        self.standing.pop(seat, None)
        self.stopped.pop(seat, None)

    def stand(self, seat: int, name: str, at: Pos | None) -> None:
        """A standing order plays at least this turn, so whoever gives one always gets a next view."""
        commands = {command.name: command for command in self.world.board.legend.commands}
        if name not in commands:
            hint = suggestion(name, commands) if commands else "This game has none."
            raise OrderError(f"{name[:30]!a} is not a standing order. {hint}")
        you = self.game.view(seat).you
        if you is None:
            raise OrderError("You have no vampire to give orders to just now.")
        if not commands[name].aimed:
            at = None
        elif at is None or not self.world.board.glyph(at):
            raise OrderError(f"'{name}' needs a tile on the map.")
        elif self._way_to(seat, at)[you.pos] == FAR:
            raise OrderError("There is no way to that tile.")
        tactics = self._think(seat)
        overruled = tactics.finished(name, at) if name in tactics.open_ended else ""
        self.standing[seat] = Standing(name, at, [enemy.id for enemy in tactics.threats_in_reach()], overruled)
        self.stopped.pop(seat, None)
        self._follow_standing(seat)

    def take_back(self, seat: int) -> None:
        self.orders.pop(seat, None)
        self.standing.pop(seat, None)

    def ping(self, seat: int, at: Pos) -> None:
        """Bots remember where a friend has pointed."""
        for other, memory in enumerate(self._memories, 1):
            if self.game.scenario.allied(self.world, other, seat):
                memory.ping = Ping(seat, at, self.world.turn)

    def forecast(
        self, seat: int, steps: Sequence[Step], names: Sequence[str], drafts: Plans = NO_PLANS
    ) -> tuple[Remark, ...] | None:
        in_sight = {thing.seat for thing in self.game.view(seat).things}
        plans = self._plans_of_allies(seat, {**drafts, **self.orders})
        remarks = self.game.forecast(seat, steps, {other: plans[other] for other in plans if other in in_sight})
        if remarks is None:
            return None
        return tuple(replace(remark, text=remark.text.format("", *names)) for remark in remarks)

    def bot_order(self, seat: int, people: Container[int] = ()) -> Order:
        tactics = self._think(seat)
        tactics.stands_in, tactics.people = seat in people, people
        return tactics.play()

    def resolve(self, people: Container[int] = ()) -> None:
        """Play the turn. A bot plays for each living seat that has no order, and with care for those of `people`."""
        # Stand-ins plan last, so that they leave alone the peasants whom others are about to bite.
        for seat in sorted(self.living(), key=people.__contains__):
            if seat not in self.orders:
                self.give(seat, self.bot_order(seat, people))
        done = (step for seat in self.standing for step in self.orders.get(seat, ()))
        self.helped |= any(step.touch != "pass" and step.verb != "pour" for step in done)
        self.game.resolve(self.orders)
        self.orders, self.stopped = {}, {}
        self._open_turn()

    def give_up(self) -> None:
        """End the game where it stands, as a defeat for everyone."""
        self.given_up, self.world.outcome, self.world.news = True, "defeat", []
        for creature in self.world.creatures:
            creature.trail = ""
        self.game = Game(self.game.scenario, self.world)
        self.orders, self.stopped = {}, {}
        self._open_turn()

    def ending(self, names: Sequence[str]) -> Ending:
        scenario = self.game.scenario
        if self.given_up:
            agreed = AGREED if len(names) > 1 else "You ended this game."
            epilogue = GIVEN_UP, f"{agreed} {self.world.board.legend.forfeit}".strip()
        else:
            epilogue = scenario.epilogue(self.world)
        headline, text = (part.format("", *names) for part in epilogue)
        deeds = {deed: tuple(seat.deeds.get(deed, 0) for seat in self.world.seats) for deed in scenario.deeds}
        chart = {label.format("", *names): tuple(line) for label, line in self._chart.items()}
        paragraphs = (*scenario.consequences(self.world), *(() if self.given_up else scenario.advice(self.world)))
        advice = tuple(paragraph.format("", *names) for paragraph in paragraphs)
        score = None if self.given_up else scenario.score(self.world)
        return Ending(headline, text, self.world.seed, tuple(names), deeds, chart, score=score, advice=advice)

    def _way_to(self, seat: int, goal: Pos) -> Distances:
        way = self._far_goals[seat] = self.world.board.hold_distances_to(goal)
        return way

    def _plans_of_allies(self, seat: int, plans: Plans) -> Plans:
        allied = partial(self.game.scenario.allied, self.world, seat)
        return {other: steps for other, steps in plans.items() if other != seat and allied(other)}

    def _think(self, seat: int) -> Tactics:
        give_way()
        plans = self._plans_of_allies(seat, self.orders)
        return self._tactics(self.world.stage, self.game.view(seat), self._memories[seat - 1], plans)

    def _open_turn(self) -> None:
        for label, count in self.game.scenario.census(self.world).items():
            self._chart.setdefault(label, []).append(count)
        living = [] if self.world.outcome else self.living()
        for seat in living:
            self._tactics.notice(self._memories[seat - 1], self.game.view(seat))
        for seat in list(self.standing):
            if seat not in living:
                del self.standing[seat]
            elif reason := self._reason_to_stop(seat) or self._carry_on(seat):
                self.take_back(seat)
                self.stopped[seat] = reason

    def _reason_to_stop(self, seat: int) -> str:
        standing, tactics = self.standing[seat], self._think(seat)
        finished = tactics.finished(standing.command, standing.at)
        if finished and finished != standing.overruled:
            return finished
        alarm = tactics.alarm(standing.threats)
        standing.threats, standing.overruled = [enemy.id for enemy in tactics.threats_in_reach()], finished
        return alarm

    def _carry_on(self, seat: int) -> str:
        """Plan the standing order's next turn. Returns why it is stuck, if it is."""
        self._follow_standing(seat)
        standing = self.standing[seat]
        return "" if self.orders[seat] else self._think(seat).stuck(standing.command, standing.at)

    def _follow_standing(self, seat: int) -> None:
        standing = self.standing[seat]
        if standing.at:
            self._way_to(seat, standing.at)
        order = self._think(seat).follow(standing.command, standing.at)
        self.orders[seat] = self.game.plan(seat, order)
