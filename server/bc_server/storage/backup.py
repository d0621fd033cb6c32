"""Keeping a second database up with the first. It is done in a thread, with a connection of its own."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from bc_server.storage import schema
from bc_server.storage.schema import DELETIONS, TABLES, StoredRow


def backup_of(path: Path) -> Path:
    return path.with_suffix(".backup.db")


class Backup:
    """It stays open, since opening both databases costs several times what copying a turn does."""

    def __init__(self, original: Path) -> None:
        self._original = original
        self._copy: sqlite3.Connection | None = None

    def bring_up_to_date(self, flush_original: Callable[[], None]) -> int:
        """Returns the serial that it has reached. Raises sqlite3.Error and OSError."""
        try:
            with schema.transaction(copy := self._opened()):
                since = schema.latest_serial(copy)
                for deletion in copy.execute(f"SELECT * FROM live.{DELETIONS} WHERE serial > ?", (since,)).fetchall():
                    schema.delete(copy, StoredRow(*deletion))
                for table in TABLES:
                    copy.execute(
                        f"INSERT OR REPLACE INTO main.{table} SELECT * FROM live.{table} WHERE serial > ?", (since,)
                    )
                copy.execute(f"DELETE FROM main.{DELETIONS} WHERE serial < ?", (since,))
                reached = schema.latest_serial(copy)
                flush_original()  # first, or after a power cut the original would seem to have lost something
        except BaseException:
            self.close()
            raise
        return reached

    def close(self) -> None:
        if self._copy:
            self._copy.close()
        self._copy = None

    def _opened(self) -> sqlite3.Connection:
        path = backup_of(self._original)
        if not (self._copy and path.exists()):
            self.close()
            self._copy = copy = schema.connect(path, create=True)
            copy.execute("ATTACH ? AS live", (schema.uri(self._original),))
            schema.migrate(copy, schema.lineage_of(copy, "live"))
        return self._copy
