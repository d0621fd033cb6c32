"""A file that is only ever appended to, and putting one out of the way."""

import logging
import os
from datetime import datetime
from itertools import count
from pathlib import Path

from bc_server.files.flushing import Flusher

log = logging.getLogger(__name__)

_APPEND = os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)


class Journal:
    """One file's records: the first `written` bytes are in the file, and the rest wait in memory."""

    def __init__(self, path: Path, flusher: Flusher, written: int = 0) -> None:
        self.written = written
        self.backlog = bytearray()
        self._path = path
        self._flusher = flusher
        self._descriptor: int | None = None

    def write_backlog(self) -> None:
        """Raises OSError."""
        while self.backlog:
            descriptor = self._descriptor if self._descriptor is not None else self._open()
            written = os.write(descriptor, self.backlog)
            del self.backlog[:written]
            self.written += written
            self._flusher.note(self._path)

    def contents(self) -> bytes:
        """Raises OSError."""
        if not self.written:
            return bytes(self.backlog)
        if self._descriptor is None:
            return self._path.read_bytes()[: self.written] + self.backlog
        with open(self._descriptor, "rb", closefd=False) as file:
            file.seek(0)
            return file.read(self.written) + self.backlog

    def take_back_if_deleted(self) -> None:
        """Writing to a deleted file succeeds, and all of it is lost when the file is closed. Raises OSError."""
        if self._descriptor is not None and not os.fstat(self._descriptor).st_nlink and not self._path.exists():
            self.backlog, self.written = bytearray(self.contents()), 0
            self.close()

    def close(self) -> None:
        if self._descriptor is not None:
            descriptor, self._descriptor = self._descriptor, None
            try:
                os.close(descriptor)
            except OSError as error:  # a network drive may report a failed write this late
                log.warning("the end of %s may be lost: %s", self._path, error.strerror)

    def _open(self) -> int:
        descriptor = os.open(self._path, _APPEND, 0o600)
        try:
            os.ftruncate(descriptor, self.written)  # drops a torn record
        except OSError:
            os.close(descriptor)
            raise
        self._descriptor = descriptor
        self._flusher.note_new_name(self._path)
        return descriptor


def keep_as_old(path: Path, flusher: Flusher) -> None:
    """Raises OSError."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    kind = "" if path.suffix == ".save" else path.suffix
    names = (path.with_suffix(f"{kind}.{stamp}-{n}.old") for n in count(1))
    kept = next(name for name in names if not name.exists())
    flusher.rename(path, kept)
    log.info("kept the earlier %s as %s", path.suffix.removeprefix("."), kept)
