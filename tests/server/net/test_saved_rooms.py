"""The bound on abandoned rooms' saves."""

import logging
import os
from functools import cache

import pytest

from bc_server.files import saved_rooms
from bc_server.files.saved_rooms import SavedRooms
from tests.support.boards import NO_EVENTS
from tests.support.processes import eventually
from tests.support.tables import Table


@cache
def save(*, finished):
    table = Table(rules=NO_EVENTS | {"dawn": 1 if finished else 2})
    table.start("Ana")[0].play()
    return table.save


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder"


def fill(folder, files):
    """The earliest first."""
    for when, (name, data) in enumerate(files.items(), 1):
        (folder / name).write_bytes(data)
        os.utime(folder / name, (when, when))


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_only_the_finished_room_that_is_longest_unplayed_goes_and_the_log_names_it(folder, caplog):
    done = save(finished=True)
    kept = {"web_key": b"", "room-a.save": save(finished=False), "room-b.previous": done}
    fill(folder, kept | {"room-z.previous": done, "room-z.save": done, "room-b.save": done})
    assert SavedRooms(folder, 4).make_space_for("new", set) and len(names(folder)) == 6
    with caplog.at_level(logging.INFO):
        assert SavedRooms(folder, 3).make_space_for("new", set)
    assert names(folder) == {*kept, "room-b.save"} and "deleted the finished games of room-z" in caplog.text


@pytest.mark.parametrize("other", ["chronicle", "night", "20300101-120000-1.old", "previous"])
def test_a_room_that_holds_anything_but_finished_games_is_kept(folder, other):
    fill(folder, {"room-a.save": save(finished=True), f"room-a.{other}": b"unreadable, at least as a save"})
    rooms = SavedRooms(folder, 1)
    assert not rooms.make_space_for("new", set) and rooms.make_space_for("a", set)
    assert len(names(folder)) == 2


def test_open_rooms_count_and_are_kept(folder):
    fill(folder, {"table.save": save(finished=True)})
    assert not SavedRooms(folder, 2).make_space_for("new", lambda: {"", "lobby"})
    assert SavedRooms(folder, 2).make_space_for("new", lambda: {"lobby"}) and not names(folder)


def test_a_game_that_is_finished_later_can_go_then(folder):
    rooms = SavedRooms(folder, 1)
    for finished in (False, True):
        fill(folder, {"room-a.save": save(finished=finished)})
        assert rooms.make_space_for("new", set) == finished


def test_a_game_that_begins_while_the_last_is_being_read_is_kept(folder, monkeypatch):
    def read_and_give_way(path):
        data = path.read_bytes()
        path.write_bytes(save(finished=False))
        return data

    fill(folder, {"room-a.save": save(finished=True)})
    monkeypatch.setattr(saved_rooms, "read_file", read_and_give_way)
    assert not SavedRooms(folder, 1).make_space_for("new", set) and names(folder)


def test_a_full_server_says_so_to_visitor_and_host_and_still_resumes_its_games(serve, raw):
    server = serve("--rooms", 2, "--max-saved-rooms", 2, "--players", 1)
    for room in ("red", "blue"):
        ana = raw(server.url + room).hello(token="a token of some length")
        ana.next("whole"), ana.send("play", turn=1).next("change"), ana.kill()
    eventually(lambda: server.log.count("Raw left") == 2)
    assert "no space for a new room" in raw(server.url + "green").hello().next("refused")[1]
    eventually(lambda: "raise --max-saved-rooms" in server.log)
    assert raw(server.url + "red").hello(token="a token of some length").next("whole")[0]["turn"] == 2
