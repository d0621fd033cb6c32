"""Turning a finished game's save into a replay."""

from collections.abc import Generator, Iterator
from itertools import groupby

from bc_server.engine.game import Game
from bc_server.rooms.framing import Contents
from bc_server.rooms.match import TurnRecord
from bc_server.rooms.save_records import SavedGame, records
from bc_shared.diff import Diff, diff
from bc_shared.replay import Replay, Witness, write_replay
from bc_shared.view import View


def make_replay(save: Contents, finished: SavedGame) -> Generator[None, None, bytes]:
    """Yields after each frame, so that the caller can let other rooms play meanwhile."""
    scenario, stage = finished.start.config.staged()
    first: View | None = None
    latest: View | None = None
    changes: list[Diff] = []
    witnesses: list[tuple[Witness, ...]] = []
    for record in _last_of_each_turn(save):
        game = Game.restored(scenario, stage, finished.start.seed, record.world)
        frame = game.views.everything()
        if latest:
            changes.append(diff(latest, frame))
        first, latest = first or frame, frame
        seats = range(1, len(game.world.seats) + 1)
        witnesses.append(tuple(Witness.of(frame, game.view(seat), game.views.heard(seat)) for seat in seats))
        yield
    if first is None:
        return b""
    legend = stage.board.legend
    return write_replay(Replay(legend, first, changes, witnesses, finished.ending()))


def _last_of_each_turn(save: Contents) -> Iterator[TurnRecord]:
    """A latecomer's arrival saves its turn a second time."""
    turns = (record for record, _ in records(save) if isinstance(record, TurnRecord))
    for _, same_turn in groupby(turns, key=lambda record: record.number):
        yield list(same_turn)[-1]
