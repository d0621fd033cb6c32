"""A file that is only ever appended to."""

import logging
import os
from pathlib import Path

from bc_server.files.flushing import Flusher
from bc_server.files.reading import in_pieces, piece_of

log = logging.getLogger(__name__)

_APPEND = os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)


class AppendOnlyFile:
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

    def contents(self) -> bytearray:
        """Gives way, and meanwhile the file may grow, be closed or be moved. Raises OSError."""
        return in_pieces(self._piece)

    def move_to(self, path: Path) -> None:
        """Raises OSError."""
        self.close()
        self._flusher.rename(self._path, path)
        self._path = path

    def take_back_if_deleted(self) -> None:
        """Writing to a deleted file succeeds, and all of it is lost when the file is closed. Raises OSError."""
        if self._descriptor is not None and not os.fstat(self._descriptor).st_nlink and not self._path.exists():
            self.backlog[:0], self.written = self._piece(0, self.written), 0
            self.close()

    def close(self) -> None:
        if self._descriptor is not None:
            descriptor, self._descriptor = self._descriptor, None
            try:
                os.close(descriptor)
            except OSError as error:  # a network drive may report a failed write this late
                log.warning("the end of %s may be lost: %s", self._path, error.strerror)

    def _piece(self, offset: int, size: int) -> bytes:
        if offset >= self.written:
            return bytes(self.backlog[offset - self.written : offset - self.written + size])
        size = min(size, self.written - offset)
        if self._descriptor is None:
            return piece_of(self._path, offset, size)
        with open(self._descriptor, "rb", closefd=False) as file:
            file.seek(offset)
            return file.read(size)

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
