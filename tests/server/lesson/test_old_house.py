"""A lesson that an earlier release saved, in the house that it had then, goes on in today's."""

import msgspec
import pytest

from bc_server.files.library import find_map
from bc_server.rooms.match import Match, TurnRecord
from bc_server.scenarios.lesson.tasks import TASKS
from bc_server.storage.old_files.formats import read_save
from bc_shared.replay import read_replay
from tests.support.old_files import FIXTURES, record_ends
from tests.support.tables import Table, secret_of

SAVE = FIXTURES / "saves" / "v1-lesson.save"
OLD_TASKS = 10


def saved_at(task):
    data = SAVE.read_bytes()
    ends = record_ends(data, 8)
    bodies = (msgspec.msgpack.decode(data[start + 12 : end]) for start, end in zip([8, *ends], ends, strict=False))
    turn = [body for body in bodies if body["type"] == "moment"][-1]
    turn["world"]["state"]["pupils"][0]["task"] = task
    return read_save(data).start, msgspec.msgpack.encode(turn)


@pytest.mark.parametrize("task", range(OLD_TASKS + 1))
def test_it_is_played_to_its_end_from_any_task_though_it_is_opened_again_every_turn(task):
    start, turn = saved_at(task)

    def opened(turn):
        return Match.restored(start.config, start.seed, msgspec.msgpack.decode(turn, type=TurnRecord), {})

    match = opened(turn)
    assert match.world.state.pupils[0].task == task
    while not match.world.outcome:
        match.resolve()
        match = opened(msgspec.msgpack.encode(match.turn_record()))
    assert match.ending(["Ana"]).headline == "Lesson learnt"


def test_its_player_and_its_replay_are_shown_todays_house():
    table = Table(find_map("lesson")(0), {"base": "classic"})
    table.bring_in(SAVE)
    ana = table.join("Ana", secret_of("Ana"))
    rows = ana.session.board.legend.rows
    assert rows[4][19] == "C" and ana.view.you.pos == TASKS[5].starts[0]
    while not ana.session.ending:
        ana.session.play(table.bot_order(ana))
    assert read_replay(table.replay()).legend.rows == rows
