"""The database, in SQLite. A change is written at once; `flush`, in a thread, makes it safe from a power cut."""

import heapq
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from bc_server.logs import ONCE
from bc_server.rooms.kept.store import Change, Drop, Put, Row, Shelf
from bc_server.storage import schema
from bc_server.storage.backup import Backup, backup_of
from bc_server.storage.flushing import flush_file
from bc_server.storage.repair import repair
from bc_server.storage.schema import DELETIONS, StoredRow
from bc_shared.long_work import give_way

log = logging.getLogger(__name__)

EVERY_ROOM = "*"  # no room's name
ROWS_AT_A_TIME = 32
# SQLite starts its log afresh only if nothing was written while it was being copied in. So that is tried several times,
# and only if the log still grows is the writer made to wait.
LONG_LOG, TOO_LONG_LOG, TRIES = 2 * 2**20, 32 * 2**20, 5

# The writer leaves all waiting for the drive to `flush`.
_WRITERS_PRAGMAS = ("journal_mode = WAL", "synchronous = NORMAL", "wal_autocheckpoint = 0", "journal_size_limit = 0")
_Failure = (sqlite3.Error, OSError)


def reason_for(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


class Database:
    """What the disk will not take waits in memory, can be read like the rest, and is offered again by `retry`."""

    def __init__(self, path: Path) -> None:
        """Raises Mistake, sqlite3.Error and OSError."""
        self.path = path
        self.damage = repair(path)  # what players should be told of it
        self.trouble = ""  # why there is a backlog, if there is
        self.backlog: dict[tuple[str, Shelf, str, int, type], Change] = {}
        self._log = Path(f"{path}-wal")
        self._backup = Backup(path)
        self._connection: sqlite3.Connection | None = None
        self._can_write = False
        self._serial = self._flushed = self._backed_up = 0
        self._open()
        self.flush()

    @property
    def has_work(self) -> bool:
        return self._can_write and (self._backed_up < self._serial or bool(self.trouble))

    def room(self, name: str) -> "RoomStore":
        return RoomStore(self, name)

    def write(self, room: str, changes: Iterable[Change]) -> None:
        """All or none. Once this returns without `trouble`, killing the process loses nothing."""
        self.write_together({room: changes})

    def write_together(self, changes_by_room: Mapping[str, Iterable[Change]]) -> None:
        for room, changes in changes_by_room.items():
            for change in changes:
                key = room, change.shelf, change.id, change.part, type(change)
                self.backlog.pop(key, None)
                self.backlog[key] = change
        if not self.trouble:
            self._write_backlog()

    def retry(self) -> None:
        """Not while `flush` is running."""
        if self._can_write and not self.path.exists():
            self._take_back()
        if not self._can_write:
            self._open()
        if self._can_write:
            self._write_backlog()

    def flush(self) -> None:
        """It may run in another thread."""
        if not self._can_write:
            return
        serial = self._serial
        try:
            try:
                self._backed_up = self._backup.bring_up_to_date(self._flush_log)
                self._flushed = serial
            finally:
                if self._flushed < serial:
                    self._flush_log()
                    self._flushed = serial
                self._shorten_log()
        except _Failure as error:
            log.warning("cannot flush %s, or keep up its backup: %s", self.path, reason_for(error), extra=ONCE)

    def close(self) -> None:
        self.retry()
        if self.has_work:
            self.flush()
        self._disconnect()

    def rows(self, room: str, shelf: Shelf, id: str | None = None) -> Iterator[Row]:
        changes = self._unwritten(room, shelf, id)
        puts = {(each.id, each.part): Row(each.id, each.part, each.body) for each in changes if isinstance(each, Put)}
        drops = [change for change in changes if isinstance(change, Drop)]

        def stands(row: Row) -> bool:
            return row[:2] not in puts and not any(row.id == drop.id and row.part >= drop.part for drop in drops)

        stored = self._stored(room, shelf, id)
        return heapq.merge(filter(stands, stored), sorted(puts.values())) if changes else stored

    def last_part(self, room: str, shelf: Shelf, id: str) -> int | None:
        if self._unwritten(room, shelf, id):
            return max((row.part for row in self.rows(room, shelf, id)), default=None)
        parts = self._ask(f"SELECT max(part) FROM {shelf} WHERE room = ? AND id = ?", room, id)
        return parts[0][0] if parts else None

    def rooms(self) -> list[str]:
        stored = (room for (room,) in self._ask(f"SELECT room FROM {Shelf.TABLES}"))
        unwritten = (key[0] for key in self.backlog if key[1] == Shelf.TABLES)
        return sorted({*stored, *unwritten})

    def ids(self, room: str, shelf: Shelf) -> set[str]:
        stored = (id_ for (id_,) in self._ask(f"SELECT DISTINCT id FROM {shelf} WHERE room = ?", room))
        return {*stored, *(change.id for change in self._unwritten(room, shelf, None))}

    def _open(self) -> None:
        self._disconnect()
        try:
            self._connection = connection = schema.connect(self.path, create=True)
            for pragma in _WRITERS_PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            schema.migrate(connection)
            self._serial, self._can_write = schema.latest_serial(connection), True
        except _Failure as error:
            self.trouble = reason_for(error)
            self._disconnect()
            with suppress(*_Failure):
                self._connection = schema.connect_alone(self.path)
                if schema.version_of(self._connection) != len(schema.MIGRATIONS):
                    self._disconnect()

    def _disconnect(self) -> None:
        self._backup.close()
        if self._connection:
            self._connection.close()
        self._connection, self._can_write = None, False

    def _take_back(self) -> None:
        """Writing to a deleted file succeeds, and all of it is lost when the file is closed."""
        assert self._connection
        partial = self.path.with_suffix(".part")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(schema.connect(partial, create=True)) as copy:
                self._connection.backup(copy)
            self._disconnect()
            for suffix in ("-wal", "-shm"):
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)
            partial.replace(self.path)
            self._backed_up = 0
            log.warning("%s was deleted, and is written again", self.path)
        except _Failure as error:
            log.warning("%s was deleted, and cannot be written again: %s", self.path, reason_for(error), extra=ONCE)

    def _write_backlog(self) -> None:
        try:
            if self.backlog:
                self._commit()
                self.backlog.clear()
            self.trouble = ""
        except sqlite3.Error as error:
            self.trouble = reason_for(error)

    def _commit(self) -> None:
        assert self._connection
        serial = self._serial
        with schema.transaction(self._connection):
            for (room, shelf, id_, part, _), change in self.backlog.items():
                serial += 1
                if isinstance(change, Put):
                    table, values = str(shelf), (serial, room, id_, part, change.body)
                else:
                    table, values = DELETIONS, (serial, room, f"{shelf} {id_}", part, b"")
                    self._connection.execute(f"DELETE FROM {DELETIONS} WHERE serial < ?", (self._backed_up,))
                schema.insert(self._connection, table, StoredRow(*values, schema.checksum(table, *values)))
        self._serial = serial

    def _flush_log(self) -> None:
        flush_file(self._log)

    def _shorten_log(self) -> None:
        if (size := self._log.stat().st_size) > LONG_LOG or self.trouble:
            with closing(schema.connect(self.path)) as connection:
                for mode in ("PASSIVE",) * TRIES + (("RESTART",) if size > TOO_LONG_LOG else ()):
                    serial = self._serial
                    connection.execute(f"PRAGMA wal_checkpoint({mode})")
                    if serial == self._serial:
                        break

    def _unwritten(self, room: str, shelf: Shelf, id: str | None) -> list[Change]:
        """Without any that a later one undoes."""
        changes: list[Change] = []
        for key, change in self.backlog.items():
            if key[:2] == (room, shelf) and id in (None, change.id):
                if isinstance(change, Drop):
                    changes = [each for each in changes if each.id != change.id or each.part < change.part]
                changes.append(change)
        return changes

    def _stored(self, room: str, shelf: Shelf, id: str | None) -> Iterator[Row]:
        where = "id = ? AND part > ?" if id is not None else "(id, part) > (?, ?)"
        query = f"SELECT * FROM {shelf} WHERE room = ? AND {where} ORDER BY id, part LIMIT {ROWS_AT_A_TIME}"
        after = id or "", -1
        while rows := [StoredRow(*row) for row in self._ask(query, room, *after)]:
            for row in rows:
                if sound := row if schema.is_sound(shelf, row) else self._from_backup(shelf, row.serial):
                    yield Row(sound.id, sound.part, sound.body)
            if len(rows) < ROWS_AT_A_TIME:
                break
            after = rows[-1].id, rows[-1].part
            give_way()

    def _ask(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        """Raises sqlite3.Error if neither the database nor its backup can answer."""
        try:
            return self._connection.execute(query, values).fetchall() if self._connection else []
        except sqlite3.Error as error:
            if not schema.is_damage(error):
                raise
            return self._ask_backup(query, *values)

    def _from_backup(self, shelf: Shelf, serial: int) -> StoredRow | None:
        rows = map(StoredRow._make, self._ask_backup(f"SELECT * FROM {shelf} WHERE serial = ?", serial))
        return next((row for row in rows if schema.is_sound(shelf, row)), None)

    def _ask_backup(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        log.warning("%s is damaged, so its backup is read. Restart the server to mend it", self.path, extra=ONCE)
        with closing(schema.connect(backup_of(self.path))) as backup:
            return backup.execute(query, values).fetchall()


class RoomStore:
    def __init__(self, database: Database, room: str) -> None:
        self._database = database
        self._room = room

    def rows(self, shelf: Shelf, id: str | None = None) -> Iterator[Row]:
        if shelf == Shelf.DAMAGE:
            yield from self._database.rows(EVERY_ROOM, shelf, id)
        yield from self._database.rows(self._room, shelf, id)

    def last_part(self, shelf: Shelf, id: str) -> int | None:
        return self._database.last_part(self._room, shelf, id)

    def write(self, changes: Iterable[Change]) -> None:
        self._database.write(self._room, changes)
