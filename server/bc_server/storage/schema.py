"""The database's layout.

Every table has the same columns. A row's `serial` is higher than that of any written before it, which is how the backup
is kept up, and its checksum notices what SQLite does not: a changed byte inside a value.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from bc_server.rooms.kept.store import Shelf

DELETIONS = "deletions"  # until the backup has them too. Its ids are a table's name, a space and an id there.
TABLES = (DELETIONS, *Shelf)
PAGE_BYTES = 1024  # a turn changes a few pages, and each is written whole

_COLUMNS = """(
    serial INTEGER PRIMARY KEY, room TEXT NOT NULL, id TEXT NOT NULL, part INTEGER NOT NULL,
    body BLOB NOT NULL, checksum INTEGER NOT NULL, UNIQUE (room, id, part)
)"""
_FIRST_TABLES = "deletions tables members results games openings turns endings replays chronicles damage imports"

# Each leads from one version to the next, and is never changed once it has been released.
MIGRATIONS: tuple[tuple[str, ...], ...] = (tuple(f"CREATE TABLE {name} {_COLUMNS}" for name in _FIRST_TABLES.split()),)


class StoredRow(NamedTuple):
    serial: int
    room: str
    id: str
    part: int
    body: bytes
    checksum: int


def checksum(table: str, serial: int, room: str, id: str, part: int, body: bytes) -> int:
    return crc32(body, crc32(f"{table} {serial} {room} {id} {part}".encode()))


def is_sound(table: str, row: StoredRow) -> bool:
    return isinstance(row.body, bytes) and checksum(table, *row[:5]) == row.checksum


def is_damage(error: sqlite3.Error) -> bool:
    """Rather than trouble with the disk, which may pass and says nothing of what is on it."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    return code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG)


def uri(path: Path) -> str:
    return f"{path.absolute().as_uri()}?mode=rw"


def connect(path: Path, *pragmas: str, create: bool = False) -> sqlite3.Connection:
    """Raises sqlite3.Error and OSError."""
    if create and not path.exists():
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))  # SQLite would let other users read it
    # The backup's is used by the flushing thread, and closed by the loop's once that is idle.
    connection = sqlite3.connect(uri(path), uri=True, isolation_level=None, check_same_thread=False)
    try:
        for pragma in (*pragmas, f"page_size = {PAGE_BYTES}", "fullfsync = ON", "secure_delete = OFF"):
            connection.execute(f"PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    return connection


def connect_alone(path: Path) -> sqlite3.Connection:
    """It shuts out every other connection, and in return needs no room on the disk in order to read."""
    return connect(path, "locking_mode = EXCLUSIVE")


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN")
    with connection:
        yield


def number(connection: sqlite3.Connection, query: str) -> int:
    return int(connection.execute(query).fetchone()[0] or 0)


def version_of(connection: sqlite3.Connection) -> int:
    return number(connection, "PRAGMA user_version")


def lineage_of(connection: sqlite3.Connection, schema: str = "main") -> int:
    """It is the same for a database and its backup, and for no other."""
    return number(connection, f"PRAGMA {schema}.application_id")


def latest_serial(connection: sqlite3.Connection) -> int:
    names = [name for (name,) in connection.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'")]
    return max(
        (number(connection, f"SELECT max(serial) FROM main.{name}") for name in names if name in TABLES), default=0
    )


def migrate(connection: sqlite3.Connection, lineage: int = 0) -> None:
    """An empty database gets its tables. It is all done, or none of it."""
    if (version := version_of(connection)) < len(MIGRATIONS):
        with transaction(connection):
            for statement in (statement for migration in MIGRATIONS[version:] for statement in migration):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
            if not version:
                connection.execute(f"PRAGMA application_id = {lineage or 1 + int.from_bytes(secrets.token_bytes(3))}")


def delete(connection: sqlite3.Connection, deletion: StoredRow) -> None:
    table, _, id_ = deletion.id.partition(" ")
    if table in TABLES:
        where = "room = ? AND id = ? AND part >= ? AND serial < ?"
        connection.execute(
            f"DELETE FROM main.{table} WHERE {where}", (deletion.room, id_, deletion.part, deletion.serial)
        )


def insert(connection: sqlite3.Connection, table: str, row: StoredRow) -> None:
    connection.execute(f"INSERT OR REPLACE INTO main.{table} VALUES (?, ?, ?, ?, ?, ?)", row)
    if table == DELETIONS:
        delete(connection, row)
