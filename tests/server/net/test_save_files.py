"""What a room's files hold after rematches, restarts and a disk that refuses."""

import errno
import fcntl
import os
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from bc_server.files.flushing import Flusher
from bc_server.files.save_files import DataFolder, SaveFile
from bc_server.rooms.save_records import FILE_HEADER, framed, read_save, records

SAVES = Path(__file__).parents[2] / "fixtures" / "saves"


def stored_game(scenario):
    """A stored save, with its scenario's name as the id of its game."""
    data = (SAVES / f"v1-{scenario}.save").read_bytes()
    start, end = next(records(data))
    return FILE_HEADER + framed(replace(start, game=scenario)) + data[end:]


RITUAL, QUEEN, MINE = map(stored_game, ("ritual", "queen", "minecart"))


def game_id(data):
    return read_save(data)[0].start.game


def play(save_file, data):
    save_file.begin()
    save_file.append(data)


@pytest.fixture
def restart(tmp_path):
    opened = []

    def restart():
        opened.append(SaveFile(tmp_path / "table.save", Flusher()))
        opened[-1].load(lambda saved: True)
        return opened[-1]

    yield restart
    for save_file in opened:
        save_file.close()


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    @contextmanager
    def full_disk():
        with monkeypatch.context() as patch:
            patch.setattr(os, "write", refuse)
            yield

    return full_disk


def test_the_game_before_outlives_a_rematch_and_a_restart_and_only_one_is_kept(restart, tmp_path):
    first = restart()
    assert first.load_previous() is None
    play(first, RITUAL), play(first, QUEEN)
    second = restart()
    assert second.load_previous().start.game == game_id(RITUAL)
    assert [second.contents_of(game_id(game)) for game in (RITUAL, QUEEN, MINE)] == [RITUAL, QUEEN, b""]
    play(second, MINE)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "table.save": MINE,
        "table.previous": QUEEN,
    }


@pytest.mark.parametrize("games", [(RITUAL, QUEEN), (RITUAL, QUEEN, MINE)], ids=["one rematch", "two"])
def test_rematches_on_a_full_disk_are_written_once_there_is_room(restart, full_disk, games):
    save_file, half = restart(), len(RITUAL) // 2
    play(save_file, RITUAL[:half])
    with full_disk():
        save_file.append(RITUAL[half:])
        for game in games[1:]:
            play(save_file, game)
        assert save_file.contents_of(game_id(games[-2])) == games[-2]
        assert re.search("all of it is lost; .*the game before", save_file.unsaved())
    save_file.append(b"")
    assert not save_file.trouble
    assert (save_file.previous_path.read_bytes(), save_file.path.read_bytes()) == games[-2:]


def test_rematches_on_a_full_disk_do_not_write_over_what_was_saved(restart, full_disk):
    save_file = restart()
    play(save_file, RITUAL[:-1])
    with full_disk():
        save_file.append(RITUAL[-1:])
        play(save_file, QUEEN), play(save_file, MINE), play(save_file, QUEEN)
    assert save_file.path.read_bytes() == RITUAL[:-1]


@pytest.mark.parametrize("rematch", [None, b"", QUEEN[:100]], ids=["missing", "empty", "torn"])
def test_a_game_resumes_if_a_power_cut_undid_its_ending_but_not_its_renaming(tmp_path, rematch):
    save_file = SaveFile(tmp_path / "table.save", Flusher())
    save_file.previous_path.write_bytes(RITUAL)
    if rematch is not None:
        save_file.path.write_bytes(rematch)
    assert save_file.load(lambda saved: True).start.game == game_id(RITUAL)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"table.save": RITUAL}


def test_such_a_game_is_set_aside_with_the_rest(tmp_path):
    (tmp_path / "table.previous").write_bytes(RITUAL)
    folder = DataFolder(tmp_path)
    folder.set_all_aside()
    assert folder.save_file("").load(lambda saved: True) is None
    assert [path.read_bytes() for path in tmp_path.glob("*.old")] == [RITUAL]
    folder.release()


def test_a_server_flushes_what_a_killed_one_had_only_written(tmp_path, monkeypatch):
    written = [tmp_path / name for name in ("table.save", "table.previous", "room-a.chronicle", "room-a.night")]
    for path in written:
        path.touch()
    flushed = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino))
    DataFolder(tmp_path).release()
    assert flushed == {path.stat().st_ino for path in (tmp_path, *written)}


def test_a_damaged_previous_game_does_not_stop_the_room(restart):
    save_file = restart()
    save_file.previous_path.write_bytes(b"not a save")
    assert save_file.load_previous() is None


@pytest.mark.parametrize("supported", [True, False])
def test_where_there_is_a_full_sync_as_on_macos_it_is_used(tmp_path, monkeypatch, supported):
    calls = []

    def control(descriptor, request):
        calls.append(request)
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
    flusher = Flusher()
    flusher.note(tmp_path)
    flusher.flush()
    assert calls == ([51] if supported else [51, "fsync"])
