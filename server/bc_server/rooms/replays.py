"""Turning a finished game's save into a replay."""

from collections.abc import Generator

from bc_server.engine.game import Game
from bc_server.rooms.match import TurnRecord
from bc_server.rooms.save_records import SavedGame, records
from bc_shared.diff import Diff, diff
from bc_shared.replay import Replay, Witness, write_replay
from bc_shared.view import View


def make_replay(save: bytes, finished: SavedGame) -> Generator[None, None, bytes]:
    """Yields after each frame, so that the caller can let other rooms play meanwhile."""
    scenario, stage = finished.start.config.staged()
    first: View | None = None
    latest: View | None = None
    changes: list[Diff] = []
    witnesses: list[tuple[Witness, ...]] = []
    number = 0
    for record, _ in records(save):
        # A latecomer's arrival saves its turn a second time.
        if isinstance(record, TurnRecord) and record.number > number:
            number = record.number
            game = Game.restored(scenario, stage, finished.start.seed, record.world)
            frame = game.sight.everything()
            if latest:
                changes.append(diff(latest, frame))
            first, latest = first or frame, frame
            witnesses.append(_witnesses(game))
            yield
    if first is None:
        return b""
    legend = stage.board.legend
    return write_replay(Replay(legend, first, changes, witnesses, finished.ending()))


def _witnesses(game: Game) -> tuple[Witness, ...]:
    seats = range(1, len(game.world.seats) + 1)
    return tuple(Witness(game.sight.boxes(seat), tuple(game.sight.heard(seat))) for seat in seats)
