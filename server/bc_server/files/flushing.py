"""Making what has been written safe from a power cut. That is slow, so it is done apart from the writing."""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bc_server.files.shortage import is_shortage
from bc_server.logs import ONCE

log = logging.getLogger(__name__)

SYSTEM_FLUSHES_WITHIN = 300  # seconds, unasked; Linux takes about 30


def flush_to_drive(descriptor: int) -> None:
    if sys.platform != "win32":
        import fcntl

        # On macOS, fsync leaves the data in the drive's own cache.
        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            with suppress(OSError):  # not every file system has it
                fcntl.fcntl(descriptor, full_sync)
                return
    os.fsync(descriptor)


class Flusher:
    """Remembers which files have changed. `flush` may run in another thread, and opens one file at a time."""

    def __init__(self) -> None:
        self._changed: set[Path] = set()
        self._noting = threading.Lock()
        self._holding_open = threading.Lock()

    @property
    def has_work(self) -> bool:
        return bool(self._changed)

    def note(self, path: Path) -> None:
        with self._noting:
            self._changed.add(path)

    def note_new_name(self, path: Path) -> None:
        self.note(path)
        if sys.platform != "win32":  # which cannot flush a folder, and need not
            self.note(path.parent)

    def note_leftovers(self, paths: Iterable[Path]) -> None:
        """A server that was killed may have changed these and not flushed them."""
        for path in paths:
            with suppress(OSError):
                if max((status := path.stat()).st_mtime, status.st_ctime) > time.time() - SYSTEM_FLUSHES_WITHIN:
                    self.note_new_name(path)

    def rename(self, path: Path, target: Path) -> None:
        if sys.platform == "win32":  # where an open file cannot be renamed
            with self._holding_open:
                path.replace(target)
        else:
            path.replace(target)
        self.note_new_name(target)

    def flush(self) -> None:
        with self._noting:
            paths, self._changed = self._changed, set()
        for path in paths:
            try:
                self._flush(path)
            except FileNotFoundError:
                pass  # renamed since, and noted under its new name
            except OSError as error:
                if is_shortage(error):
                    self.note(path)
                else:
                    log.warning("%s may not survive a power cut: %s", path, error.strerror, extra=ONCE)

    def _flush(self, path: Path) -> None:
        with self._holding_open:
            descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
            try:
                flush_to_drive(descriptor)
            finally:
                os.close(descriptor)
