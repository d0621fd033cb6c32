"""The database after damage, a kill, a full disk and an upgrade."""

import errno
import fcntl
import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from bc_server.files import built_in_maps
from bc_server.rooms.kept.store import Drop, Put, Shelf
from bc_server.storage import repair, schema
from bc_server.storage.backup import backup_of
from bc_server.storage.data_folder import DataFolder
from bc_server.storage.database import Database
from bc_server.storage.flushing import flush_file
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.replay import read_replay
from tests.server.chronicle.tables import CampTable, choice
from tests.support.old_files import FIXTURES
from tests.support.processes import eventually
from tests.support.tables import Table, secret_of

ROWS = [Put(Shelf.TURNS, "game", Random(part).randbytes(300 * (part % 7)), part) for part in range(1, 80)]


def contents(database):
    return [(row.part, row.body) for row in database.rows("", Shelf.TURNS, "game")]


def written(rows):
    return [(put.part, put.body) for put in rows]


@pytest.fixture
def path(tmp_path):
    """Of a database that holds ROWS."""
    with closing(Database(tmp_path / "tables.db")) as database:
        database.write("", [*ROWS, Put(Shelf.GAMES, "discarded", b"gone")])
        database.flush()
        database.write("", [Drop(Shelf.GAMES, "discarded")])
    return database.path


def flip(path, place):
    data = bytearray(path.read_bytes())
    data[place] ^= 0x10
    path.write_bytes(data)


def copied(path, folder):
    shutil.copytree(path.parent, folder, ignore=lambda *_: [folder.name])
    return folder / path.name


def test_a_changed_byte_anywhere_costs_nothing(path, tmp_path_factory):
    noticed, size = 0, path.stat().st_size
    for place in [*range(60), *range(64, 100), *Random(1).sample(range(100, size), 120)]:
        copy = copied(path, tmp_path_factory.mktemp("flipped") / "folder")
        flip(copy, place)
        with closing(Database(copy)) as database:
            database.write("", [Put(Shelf.GAMES, "next", b"more")])
            assert (contents(database), database.trouble) == (written(ROWS), ""), place
            assert [row.id for row in database.rows("", Shelf.GAMES)] == ["next"]
            noticed += bool(database.damage)
    assert noticed > 80


@pytest.mark.parametrize("harm", [b"", b"not a database" * 100, None], ids=["emptied", "overwritten", "deleted"])
def test_a_database_that_is_destroyed_is_restored_and_that_is_reported(path, harm):
    path.unlink() if harm is None else path.write_bytes(harm)
    with closing(Database(path)) as database:
        assert (contents(database), database.damage) == (written(ROWS), repair.MENDED)
    assert [kept.read_bytes() for kept in path.parent.glob("*.damaged")] == ([] if harm is None else [harm])


def test_a_damaged_backup_is_made_again_and_can_then_be_fallen_back_on(path):
    flip(backup_of(path), backup_of(path).read_bytes().index(ROWS[5].body[:50]))
    with closing(Database(path)) as database:
        assert not database.damage
    path.unlink()
    with closing(Database(path)) as database:
        assert contents(database) == written(ROWS)


@pytest.mark.parametrize(("in_backup", "lost"), [(8, []), (1, [ROWS[1]])])
def test_with_both_damaged_only_what_is_damaged_in_both_is_lost(path, in_backup, lost):
    for file, row in ((path, ROWS[1]), (backup_of(path), ROWS[in_backup])):
        flip(file, file.read_bytes().index(row.body[:50]))
    with closing(Database(path)) as database:
        assert (contents(database), database.damage) == (written(r for r in ROWS if r not in lost), repair.SALVAGED)


def test_what_the_backup_had_not_reached_is_rescued_from_a_damaged_database(path, tmp_path):
    later = Put(Shelf.TURNS, "game", b"the very last turn", 80)
    with closing(Database(path)) as database:
        database.write("", [later])
        killed = copied(path, tmp_path / "killed")
    flip(killed, killed.read_bytes().index(ROWS[1].body[:50]))
    with closing(Database(killed)) as database:
        assert contents(database) == written([*ROWS, later]) and database.damage


def test_damage_to_the_log_which_sqlite_would_take_for_its_end_is_noticed(path, tmp_path):
    later = [Put(Shelf.TURNS, "game", b"a later turn", part) for part in range(80, 90)]
    with closing(Database(path)) as database:
        for put in later:
            database.write("", [put])
        database.flush()
        killed = copied(path, tmp_path / "killed")
    flip(killed.with_name("tables.db-wal"), 200)
    with closing(Database(killed)) as database:
        assert (contents(database), database.damage) == (written([*ROWS, *later]), repair.MENDED)


@pytest.mark.parametrize("renames", range(6))
def test_a_kill_during_the_repair_costs_nothing(path, monkeypatch, renames):
    left, move = iter(range(renames)), repair._move

    def move_or_die(*paths):
        if next(left, None) is None:
            raise KeyboardInterrupt
        move(*paths)

    for file, row in ((path, ROWS[1]), (backup_of(path), ROWS[8])):
        flip(file, file.read_bytes().index(row.body[:50]))
    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(repair, "_move", move_or_die)
        Database(path).close()
    with closing(Database(path)) as database:
        assert contents(database) == written(ROWS)


def test_a_row_that_is_damaged_while_the_server_runs_is_read_from_the_backup(path):
    with closing(Database(path)) as database, closing(sqlite3.connect(path)) as meddler:
        meddler.execute("UPDATE turns SET body = x'00' WHERE part = 3"), meddler.commit()
        assert contents(database) == written(ROWS)


@pytest.mark.parametrize("harm", [os.unlink, lambda backup: backup.write_bytes(b"")], ids=["deleted", "emptied"])
def test_a_backup_that_is_lost_while_the_server_runs_is_made_again(path, harm):
    later = Put(Shelf.TURNS, "game", b"later", 80)
    with closing(Database(path)) as database:
        harm(backup_of(path))
        database.write("", [later]), database.flush()
    path.unlink()
    with closing(Database(path)) as database:
        assert contents(database) == written([*ROWS, later])


def test_what_a_full_disk_refuses_can_be_read_meanwhile_and_is_written_together_later(path):
    big, replaced = Put(Shelf.TURNS, "game", bytes(10**6), 71), Put(Shelf.TURNS, "game", b"again", 2)
    wanted = written([ROWS[0], replaced, *ROWS[2:69], big])
    with closing(Database(path)) as database:
        database._connection.execute("PRAGMA max_page_count = 1")
        database.write("", [Put(Shelf.TURNS, "game", bytes(10**6), 75)])
        database.write("", [Drop(Shelf.TURNS, "game", 70), big, replaced]), database.retry()
        assert "full" in database.trouble and contents(database) == wanted
        assert database.last_part("", Shelf.TURNS, "game") == 71
        database._connection.execute("PRAGMA max_page_count = 1000000"), database.retry()
        assert (database.trouble, database.backlog, contents(database)) == ("", {}, wanted)


def test_the_log_does_not_grow_for_ever(path):
    with closing(Database(path)) as database:
        for part in range(40):
            database.write("", [Put(Shelf.TURNS, "large", bytes(500_000), part % 2)]), database.flush()
            assert path.with_name("tables.db-wal").stat().st_size < 4 * 2**20


def test_a_newer_database_is_refused_and_left_as_it_is(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(Mistake, match="format 99, from a newer"):
        Database(path)
    assert path.read_bytes() == before


def test_a_migration_is_all_or_nothing_and_reaches_the_backup(path, monkeypatch):
    def upgrade_to(*statements):
        for module in (schema, repair):
            monkeypatch.setattr(module, "MIGRATIONS", (schema.MIGRATIONS[0], statements))
        Database(path).close()

    def versions():
        with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(backup_of(path))) as copy:
            return [schema.version_of(connection) for connection in (live, copy)]

    upgrade_to("CREATE INDEX by_part ON turns (part)", "UPDATE turns SET body = NULL")
    assert versions() == [1, 1]
    upgrade_to("CREATE INDEX by_part ON turns (part)")
    with closing(Database(path)) as database:
        assert (versions(), contents(database), database.damage) == ([2, 2], written(ROWS), "")


def test_only_its_owner_can_read_it(path):
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}


def test_version_1_opens_whole(tmp_path):
    shutil.copy(FIXTURES / "databases" / "v1.db", tmp_path / "tables.db")
    table = CampTable(tmp_path)
    bo = table.join("Bo", "the token on Bo's phone", features=(m.VOTES, m.PAST))
    assert [result.title for result in bo.session.past.book.results] == ["Night 1: Ashby"]
    assert (bo.session.ending.headline, choice(bo, "road").value) == ("Night 1 is won", "high-road")
    assert read_replay(table.replay()).ending == bo.session.ending and not table.database.damage
    ana = table.join("Ana", secret_of("Ana"))
    bo.send(m.Choose(m.CONTINUE, ana.lobby.waiting[1].id)), table.go_on(bo, ana)
    assert (ana.session.board.legend.title, ana.view.turn, ana.session.drawn.steps) == ("The City", 3, "S")


def test_a_table_of_version_1_that_waits_for_the_absent_opens_whole(tmp_path, monkeypatch):
    shutil.copy(FIXTURES / "databases" / "v1-over-days.db", tmp_path / "tables.db")
    monkeypatch.setattr(built_in_maps, "today", lambda: "2026-12-21")
    table = CampTable(tmp_path)
    bo = table.join("Bo")
    bo.send(m.Active(m.IN_LOBBY)), bo.send(m.AskForBoard())
    assert [(each.name, each.score, each.streak) for each in bo.session.daily.standings] == [("Ana", 0, 1)]
    assert [chat.text for chat in bo.got(m.Chat)] == ["Cy has gone to sea"] and bo.lobby.ready == (1,)
    bo.session.answer(True), bo.send(m.Start())
    assert (table.run.night, bo.session.doing_of(3)) == (2, m.BOT)


def test_players_are_told_of_damage_once_each(tmp_path):
    table = Table(folder=tmp_path)
    table.start("Ana", "Bo")[0].leave()
    table.restart(meanwhile=(tmp_path / "tables.db").unlink)
    assert repair.MENDED in table.join("Ana").told
    table.restart()
    assert repair.MENDED not in table.join("Ana").told and repair.MENDED in table.join("Bo").told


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
    flush_file(tmp_path)
    assert calls == ([51] if supported else [51, "fsync"])


def rooms_like(folder, **finished):
    """The earliest first."""
    for delay, (name, is_finished) in enumerate(finished.items()):
        table = Table(rules={"dawn": 1 if is_finished else 2})
        table.now += 100 * delay
        table.start("Ana")[0].play()
        puts = [Put(shelf, row.id, row.body, row.part) for shelf in Shelf for row in table.store.rows(shelf)]
        folder.database.write(name, puts)


def test_at_the_bound_only_the_finished_room_that_is_longest_unplayed_goes(tmp_path, caplog):
    folder = DataFolder(tmp_path, 3)
    rooms_like(folder, a=False, z=True, b=True)
    with caplog.at_level(logging.INFO):
        assert folder.make_space_for("new", set) and "deleted the room 'z'" in caplog.text
    assert folder.database.rooms() == ["a", "b"] and not any(folder.database.ids("z", shelf) for shelf in Shelf)
    assert not folder.make_space_for("newer", lambda: {"b", "new"}) and folder.make_space_for("a", lambda: {"b", "new"})
    folder.release()


def test_a_full_server_says_so_to_visitor_and_host_and_still_resumes_its_games(serve, raw):
    server = serve("--rooms", 2, "--max-saved-rooms", 2, "--players", 1)
    for room in ("red", "blue"):
        ana = raw(server.url + room).hello(token="a token of some length")
        ana.next("whole"), ana.send("play", turn=1).next("change"), ana.kill()
    eventually(lambda: server.log.count("Raw left") == 2)
    assert "no space for a new room" in raw(server.url + "green").hello().next("refused")[1]
    eventually(lambda: "raise --max-saved-rooms" in server.log)
    for room in ("red", "blue"):
        ana = raw(server.url + room).hello(token="a token of some length")
        assert ana.next("whole")[0]["turn"] == 2
        ana.send("vote", topic="give-up", yes=True).next("over")
    server.kill(), server.start("--new")
    assert raw(server.url + "green").hello().next("whole")
