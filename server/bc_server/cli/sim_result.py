"""What bc-sim counts of one game, or of one run of a campaign."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from bc_server.cli.sim_chronicle import Run
from bc_server.engine.game import Game
from bc_server.engine.world import World


@dataclass(frozen=True)
class Result:
    outcome: str
    turn: int
    deeds: Counter[str]  # of all the seats together
    winners: list[int]
    run: Run | None = None  # of a chronicle, whose last night the outcome is

    @classmethod
    def of_game(cls, game: Game) -> "Result":
        world = game.world
        assert world.outcome
        deeds = sum((Counter(seat.deeds) for seat in world.seats), Counter[str]())
        return cls(world.outcome, world.turn, deeds, game.scenario.winners(world))

    @classmethod
    def of_run(cls, run: Run, last: World[Any, Any]) -> "Result":
        assert last.outcome
        winners = [seat.number for seat in last.seats] if run.entries[-1].won else []
        return cls(last.outcome, last.turn, run.deeds, winners, run)
