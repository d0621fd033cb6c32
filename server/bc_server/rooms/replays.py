"""Turning a finished game's save into a replay."""

from collections.abc import Iterator

from bc_server.engine.game import Game
from bc_server.rooms.framing import Contents
from bc_server.rooms.match import TurnRecord
from bc_server.rooms.replay_writer import ReplayWriter
from bc_server.rooms.save_records import SavedGame, records
from bc_shared.long_work import give_way, report_progress
from bc_shared.messages import MAKING_THE_REPLAY
from bc_shared.replay import Witness


def make_replay(save: Contents, finished: SavedGame) -> bytes:
    """Empty if the save holds no turn. Raises SaveError."""
    scenario, stage = finished.start.config.staged()
    writer, first, last = ReplayWriter(), 0, finished.match.world.turn + 1
    for record in _last_of_each_turn(save):
        first = first or record.number
        report_progress(MAKING_THE_REPLAY, record.number - first, last + 1 - first)
        game = Game.restored(scenario, stage, finished.start.seed, record.world)
        frame, witnesses = game.views.everything(), []
        for seat in range(1, len(game.world.seats) + 1):
            give_way()
            witnesses.append(Witness.of(frame, game.view(seat), game.views.heard(seat)))
        give_way()
        writer.add(frame, tuple(witnesses))
    return writer.finish(stage.board.legend, finished.ending())


def _last_of_each_turn(save: Contents) -> Iterator[TurnRecord]:
    """A latecomer's arrival saves its turn a second time."""
    held: TurnRecord | None = None
    for record, _ in records(save):
        if isinstance(record, TurnRecord):
            if held and held.number != record.number:
                yield held
            held = record
    if held:
        yield held
