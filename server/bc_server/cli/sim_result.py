"""What bc-sim counts of one game, or of one run of a campaign."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bc_server.engine.game import Game
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.scenarios.chronicle.rules import Entry


@dataclass(frozen=True)
class Result:
    """A run's outcome, turn and winners are its last night's."""

    outcome: str
    turn: int
    winners: list[int]
    deeds: Counter[str]  # of all its seats and nights together
    entries: list[Entry]  # a run's nights
    gifts: list[str]  # that its party had by the end

    @classmethod
    def of(cls, games: Sequence[Game], run: Chronicle | None = None) -> "Result":
        last, world = games[-1], games[-1].world
        assert world.outcome
        deeds = sum((Counter(seat.deeds) for game in games for seat in game.world.seats), Counter[str]())
        gifts = [gift for companion in run.companions for gift in companion.gifts] if run else []
        return cls(world.outcome, world.turn, last.scenario.winners(world), deeds, run.entries if run else [], gifts)
