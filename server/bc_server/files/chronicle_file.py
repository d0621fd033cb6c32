"""A room's chronicle on disk. It lies beside the room's save, and no other game touches it."""

import logging
from contextlib import suppress
from pathlib import Path

from bc_server.files.flushing import Flusher
from bc_server.files.journal import Journal, keep_as_old
from bc_server.files.shortage import is_shortage
from bc_server.logs import ONCE
from bc_server.rooms.chronicle.records import FILE_HEADER, Shelf, read_chronicle
from bc_server.rooms.save_records import SaveError, StartRecord, first_record, read_save
from bc_shared.billing import CHRONICLE

log = logging.getLogger(__name__)

SUFFIX = ".chronicle"
NIGHT_SUFFIX = ".night"  # the save of one of its nights, while the room's save is another game's


def holds_a_night(save: Path) -> bool:
    with suppress(SaveError):
        start = first_record(save.read_bytes())
        return isinstance(start, StartRecord) and start.billing is not None and start.billing.map == CHRONICLE
    return False


class ChronicleFile:
    """What the disk will not take is kept in memory and offered again by the next append."""

    def __init__(self, save: Path, flusher: Flusher) -> None:
        self.path = save.with_suffix(SUFFIX)
        self.trouble = ""
        self._saves = save, save.with_suffix(NIGHT_SUFFIX), save.with_suffix(".previous")
        self._flusher = flusher
        self._journal = Journal(self.path, flusher)
        self._keep_old = False

    def load(self, open_game: str) -> Shelf:
        """`open_game` is the id of the save that the room has. Raises OSError for a shortage that will pass."""
        try:
            chronicle, self._journal.written = read_chronicle(self.path.read_bytes())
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
        self._journal.close()
        self._journal, self._keep_old = Journal(self.path, self._flusher), True

    def append(self, record: bytes) -> None:
        journal = self._journal
        if record and not (journal.written or journal.backlog):
            journal.backlog += FILE_HEADER
        journal.backlog += record
        try:
            journal.take_back_if_deleted()
            if self._keep_old:
                with suppress(FileNotFoundError):
                    keep_as_old(self.path, self._flusher)
                self._keep_old = False
            journal.write_backlog()
            self.trouble = ""
        except OSError as error:
            self.trouble = error.strerror or str(error)

    def close(self) -> None:
        self._journal.close()


def _save_of(game: str, path: Path) -> bytes:
    """Empty if the file is not a sound save of that game."""
    try:
        data = path.read_bytes()
        start = first_record(data)
        return data[: read_save(data)[1]] if isinstance(start, StartRecord) and start.game == game else b""
    except (SaveError, OSError) as error:
        if is_shortage(error):
            raise
        return b""
