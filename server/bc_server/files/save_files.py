"""Save files on disk: one for each room, in a folder that one server at a time may use."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from bc_server.rooms.save_records import SavedGame, SaveError, read_save
from bc_shared.errors import Mistake

log = logging.getLogger(__name__)

_APPEND = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)


class SaveFile:
    """One room's save. What the disk will not take is kept in memory and offered again by the next append."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""  # why the latest record is not on disk, if it is not
        self._descriptor: int | None = None
        self._backlog = b""
        self._written = 0  # bytes of this game that the file holds
        self._unsynced = self._new_name = False
        self._keep_old = False

    def load(self, wanted: Callable[[SavedGame], bool]) -> SavedGame | None:
        """The saved game, if it is wanted. An unfinished one that is not gets set aside when another begins."""
        try:
            saved, length = read_save(self.path.read_bytes())
        except FileNotFoundError:
            return None
        except (SaveError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise Mistake(
                f"cannot resume {self.path}: {reason}. It is untouched; --new sets it aside and starts afresh."
            ) from None
        if saved and wanted(saved):
            self._written = length
            return saved
        self._keep_old = bool(saved and not saved.match.world.outcome)
        return None

    def set_aside(self) -> None:
        stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
        names = (self.path.with_suffix(f".{stamp}-{n}.old") for n in count(1))
        kept = next(name for name in names if not name.exists())
        self.path.rename(kept)
        log.info("kept the earlier save as %s", kept)

    def begin(self) -> None:
        self.close()
        self._backlog, self._written = b"", 0

    def append(self, data: bytes) -> None:
        """Once this returns without `trouble`, killing the process loses nothing."""
        self._backlog += data
        try:
            descriptor = self._descriptor if self._descriptor is not None else self._open()
            while self._backlog:
                written = os.write(descriptor, self._backlog)
                self._backlog = self._backlog[written:]
                self._written += written
                self._unsynced = True
            self.trouble = ""
        except OSError as error:
            self.trouble = error.strerror or str(error)

    def contents(self) -> bytes:
        return (self.path.read_bytes()[: self._written] if self._written else b"") + self._backlog

    def take_unsynced(self) -> list[int]:
        """Descriptors for `sync`. They are copies, so the journal may be closed meanwhile."""
        descriptors = []
        with suppress(OSError):
            if self._unsynced and self._descriptor is not None:
                descriptors.append(os.dup(self._descriptor))
                self._unsynced = False
            if self._new_name:
                self._new_name = False
                descriptors.append(os.open(self.path.parent, os.O_RDONLY))  # Windows cannot, and need not
        return descriptors

    def close(self) -> None:
        if self._descriptor is not None:
            sync(self.take_unsynced())
            os.close(self._descriptor)
            self._descriptor = None

    def _open(self) -> int:
        if self._keep_old:
            self.set_aside()
            self._keep_old = False
        descriptor = os.open(self.path, _APPEND, 0o600)
        try:
            os.ftruncate(descriptor, self._written)  # drops a torn record, or a finished game
        except OSError:
            os.close(descriptor)
            raise
        self._descriptor, self._new_name = descriptor, not self._written
        return descriptor


def sync(descriptors: list[int]) -> None:
    """Make these files safe from a power cut, and close the descriptors. It may take a while."""
    for descriptor in descriptors:
        try:
            os.fsync(descriptor)
        except OSError as error:
            log.warning("a save may not survive a power cut: %s", error.strerror)
        finally:
            os.close(descriptor)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.mkdir(parents=True, exist_ok=True)
            self._lock = FileLock(path / "server.lock")
            self._lock.acquire(blocking=False)
        except Timeout:
            raise Mistake(f"another server is using {path}. Stop it, or give this one its own --data-dir.") from None
        except OSError as error:
            raise Mistake(f"cannot use {path}: {error.strerror}. Choose another with --data-dir.") from None

    def save_file(self, room: str) -> SaveFile:
        # The prefix keeps a room called "con" or "nul" from meaning a device on Windows.
        return SaveFile(self.path / (f"room-{room}.save" if room else "table.save"))

    def saves(self) -> list[Path]:
        return sorted(self.path.glob("*.save"))

    def set_all_aside(self) -> None:
        for path in self.saves():
            try:
                SaveFile(path).set_aside()
            except OSError as error:
                raise Mistake(f"cannot set {path} aside: {error.strerror}. Use another --data-dir.") from None

    def release(self) -> None:
        self._lock.release()
