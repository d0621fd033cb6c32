"""A room's chronicle on disk. It lies beside the room's save, and no other game touches it."""

import logging
from contextlib import suppress
from pathlib import Path

from bc_server.files.append_only import AppendOnlyFile
from bc_server.files.flushing import Flusher
from bc_server.files.old_files import keep_as_old
from bc_server.files.reading import read_file, start_of
from bc_server.files.shortage import is_shortage
from bc_server.logs import ONCE
from bc_server.rooms.chronicle.records import FILE_HEADER, Shelf, read_chronicle
from bc_server.rooms.framing import SaveError
from bc_server.rooms.save_records import read_save
from bc_shared.billing import CHRONICLE

log = logging.getLogger(__name__)

SUFFIX = ".chronicle"
NIGHT_SUFFIX = ".night"  # the save of one of its nights, while the room's save is another game's


def holds_a_night(save: Path) -> bool:
    with suppress(SaveError):
        start = start_of(save)
        return start is not None and start.billing is not None and start.billing.map == CHRONICLE
    return False


class ChronicleFile:
    """What the disk will not take is kept in memory and offered again by the next append."""

    def __init__(self, save: Path, flusher: Flusher) -> None:
        self.path = save.with_suffix(SUFFIX)
        self.trouble = ""
        self._saves = save, save.with_suffix(NIGHT_SUFFIX), save.with_suffix(".previous")
        self._flusher = flusher
        self._file = AppendOnlyFile(self.path, flusher)
        self._keep_old = False

    def load(self, open_game: str) -> Shelf:
        """`open_game` is the id of the save that the room has. Raises OSError for a shortage that will pass."""
        try:
            chronicle, self._file.written = read_chronicle(read_file(self.path))
        except FileNotFoundError:
            return Shelf()
        except (SaveError, OSError) as error:
            if is_shortage(error):
                raise
            fault = getattr(error, "strerror", None) or str(error)
            log.warning("cannot open %s: %s", self.path, fault, extra=ONCE)
            return Shelf(fault=fault)
        if chronicle is None or chronicle.playing in ("", open_game):
            return Shelf(chronicle)
        return Shelf(chronicle, max((_save_of(chronicle.playing, path) for path in self._saves), key=len))

    def begin(self) -> None:
        """What is appended from now on goes to a new file, and the old one is kept."""
        self._file.close()
        self._file, self._keep_old = AppendOnlyFile(self.path, self._flusher), True

    def append(self, record: bytes) -> None:
        file = self._file
        if record and not (file.written or file.backlog):
            file.backlog += FILE_HEADER
        file.backlog += record
        try:
            file.take_back_if_deleted()
            if self._keep_old:
                with suppress(FileNotFoundError):
                    keep_as_old(self.path, self._flusher)
                self._keep_old = False
            file.write_backlog()
            self.trouble = ""
        except OSError as error:
            self.trouble = error.strerror or str(error)

    def close(self) -> None:
        self._file.close()


def _save_of(game: str, path: Path) -> bytes:
    """Empty if the file is not a sound save of that game."""
    try:
        start = start_of(path)
        if start is None or start.game != game:
            return b""
        data = read_file(path)
        return bytes(data[: read_save(data)[1]])
    except (SaveError, OSError) as error:
        if is_shortage(error):
            raise
        return b""
