"""Save files on disk: for each room its game and the one before, in a folder that one server at a time may use."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bc_server.files.append_only import AppendOnlyFile
from bc_server.files.chronicle_file import NIGHT_SUFFIX, SUFFIX, ChronicleFile, holds_a_night
from bc_server.files.flushing import Flusher
from bc_server.files.old_files import keep_as_old
from bc_server.files.reading import read_file, start_of
from bc_server.files.saved_rooms import MAX_SAVED_ROOMS, SavedRooms, stem_of
from bc_server.files.shortage import is_shortage
from bc_server.logs import ONCE
from bc_server.rooms.framing import Contents, SaveError
from bc_server.rooms.save_records import SavedGame, StartRecord, first_record, read_save
from bc_shared.errors import Mistake

log = logging.getLogger(__name__)

_KEPT = (".save", ".previous", ".old", SUFFIX, NIGHT_SUFFIX)


def _progress(game: SavedGame) -> str:
    world = game.match.world
    return f"the ending on turn {world.turn}" if world.outcome else f"turn {world.turn}"


class SaveFile:
    """One room's save. What the disk will not take is kept in memory and offered again by the next append."""

    def __init__(self, path: Path, flusher: Flusher) -> None:
        self.path = path
        self.previous_path = path.with_suffix(".previous")
        self.chronicle = ChronicleFile(path, flusher)
        self.trouble = ""  # why the latest record is not on disk, if it is not
        self._flusher = flusher
        self._file = AppendOnlyFile(path, flusher)
        self._outgoing: list[AppendOnlyFile] = []  # earlier games, until each is whole and at `previous_path`
        self._keep_old = False

    def load(self, wanted: Callable[[SavedGame], bool]) -> SavedGame | None:
        """The saved game, if it is wanted. An unfinished one that is not gets set aside when another begins.

        Raises Mistake, or OSError for a shortage that will pass.
        """
        try:
            saved, length = self._read()
        except SaveError as error:
            advice = "It is untouched; --new sets it aside and starts afresh."
            raise Mistake(f"cannot resume {self.path}: {error}. {advice}") from None
        except OSError as error:
            if is_shortage(error):
                raise
            raise Mistake(f"cannot read {self.path}: {error.strerror}. Put that right, and try again.") from None
        if saved is None:
            return None
        resumes = wanted(saved)
        if resumes or saved.match.world.outcome:
            self._file.written = length
        else:
            self._keep_old = True
        return saved if resumes else None

    def load_previous(self) -> SavedGame | None:
        """The game that the latest one followed. Raises OSError for a shortage that will pass."""
        try:
            return read_save(self._previous_contents())[0]
        except (SaveError, OSError) as error:
            if is_shortage(error):
                raise
            log.warning("cannot open the game before, %s: %s", self.previous_path, error, extra=ONCE)
            return None

    def contents_of(self, game: str) -> Contents:
        """The save of this game or of the one before; empty for any other. Raises OSError and SaveError."""
        for read in (self._file.contents, self._previous_contents):
            data = read()
            first = first_record(data)
            if isinstance(first, StartRecord) and first.game == game:
                return data
        return b""

    def set_aside(self) -> None:
        self._undo_partial_copy()
        if holds_a_night(self.path):
            self._flusher.rename(self.path, self.path.with_suffix(NIGHT_SUFFIX))
        else:
            keep_as_old(self.path, self._flusher)

    def begin(self) -> None:
        """What is appended from now on is a new game. The one so far becomes the previous game."""
        if self._file.written or self._file.backlog:
            # On a full disk several can wait. The first is partly in the file, and must not be written over.
            self._outgoing[1:] = [self._file]
            self._file = AppendOnlyFile(self.path, self._flusher)

    def append(self, data: bytes) -> None:
        """Once this returns without `trouble`, killing the process loses nothing."""
        self._file.backlog += data
        self.chronicle.append(b"")
        try:
            if self._file.backlog:
                self._make_way()
                self._file.write_backlog()
            self.trouble = self.chronicle.trouble
        except OSError as error:
            self.trouble = error.strerror or str(error)

    def notice_deletion(self) -> None:
        """If the file has been deleted, the next append writes all of it again."""
        with suppress(OSError):
            self._file.take_back_if_deleted()

    def unsaved(self) -> str:
        """What stopping now would lose, given that there is `trouble`."""
        if self.chronicle.trouble and not self._file.backlog:
            return "every turn is kept, but not the latest change to the chronicle"
        try:
            played, _ = read_save(self._file.contents())
            kept, _ = read_save(read_file(self.path) if self.path.exists() else b"")
        except (SaveError, OSError):
            played = kept = None
        if played is None:
            return "its latest turns are lost"
        reached = _progress(played)
        if kept and kept.start.game == played.start.game:
            if _progress(kept) == reached:
                return "every turn is kept, but not the latest change of seats or orders"
            return f"play reached {reached}, but it will resume at {_progress(kept)}"
        lost = f"play reached {reached}, and all of it is lost"
        if self._outgoing and self._outgoing[-1].backlog:
            lost += f"; the game before is kept up to {_progress(kept)}" if kept else "; so is the game before"
        return lost

    def close(self) -> None:
        self.chronicle.close()
        self._file.close()
        for earlier in self._outgoing:
            earlier.close()

    def has_unfinished_previous(self) -> bool:
        """A power cut can undo a game's ending, and keep the renaming that followed it. Raises OSError."""
        previous = self.load_previous()
        return previous is not None and not previous.match.world.outcome

    def _read(self) -> tuple[SavedGame | None, int]:
        self._undo_partial_copy()
        with suppress(FileNotFoundError):
            saved, length = read_save(read_file(self.path))
            if saved:
                return saved, length
        if not self.has_unfinished_previous():
            return None, 0
        self._flusher.rename(self.previous_path, self.path)
        return read_save(read_file(self.path))

    def _undo_partial_copy(self) -> None:
        """A night that is taken up again is copied into the save. Part of that copy would pass for an earlier turn."""
        night = self.path.with_suffix(NIGHT_SUFFIX)
        with suppress(FileNotFoundError, SaveError):
            original, copy = start_of(night), start_of(self.path)
            is_a_copy = original and copy and original.game == copy.game
            if is_a_copy and read_save(read_file(self.path))[1] < read_save(read_file(night))[1]:
                self._flusher.rename(night, self.path)

    def _make_way(self) -> None:
        """Move an earlier game out of the file that the present one is about to use."""
        if self._keep_old:
            with suppress(FileNotFoundError):
                self.set_aside()
            self._keep_old = False
        while self._outgoing:
            self._outgoing[0].write_backlog()
            with suppress(FileNotFoundError):
                self._outgoing[0].move_to(self.previous_path)
            del self._outgoing[0]

    def _previous_contents(self) -> Contents:
        try:
            return self._outgoing[-1].contents() if self._outgoing else read_file(self.previous_path)
        except FileNotFoundError:
            return b""


class DataFolder:
    def __init__(self, path: Path, max_saved_rooms: int = MAX_SAVED_ROOMS) -> None:
        self.path = path
        self.saved_rooms = SavedRooms(path, max_saved_rooms)
        self.flusher = Flusher()
        try:
            path.mkdir(parents=True, exist_ok=True)
            self._lock = FileLock(path / "server.lock")
            self._lock.acquire(blocking=False)
            self.flusher.note_leftovers(file for file in path.iterdir() if file.suffix in _KEPT)
        except Timeout:
            raise Mistake(f"another server is using {path}. Stop it, or give this one its own --data-dir.") from None
        except OSError as error:
            raise Mistake(f"cannot use {path}: {error.strerror}. Choose another with --data-dir.") from None

    def save_file(self, room: str) -> SaveFile:
        return SaveFile(self.path / f"{stem_of(room)}.save", self.flusher)

    def saves(self) -> list[Path]:
        return sorted(self.path.glob("*.save"))

    def set_all_aside(self, *, chronicles_too: bool = False) -> None:
        chronicles = [*self.path.glob(f"*{SUFFIX}"), *self.path.glob(f"*{NIGHT_SUFFIX}")] if chronicles_too else []
        # Chronicles go last, so that stopping half way leaves no night to resume without its chronicle.
        for path in (*self.saves(), *self.path.glob("*.previous"), *chronicles):
            try:
                if path.suffix == ".previous":
                    if SaveFile(path.with_suffix(".save"), self.flusher).has_unfinished_previous():
                        keep_as_old(path, self.flusher)  # or it would be resumed
                elif chronicles_too:
                    keep_as_old(path, self.flusher)
                else:
                    SaveFile(path, self.flusher).set_aside()
            except OSError as error:
                raise Mistake(f"cannot set {path} aside: {error.strerror}. Use another --data-dir.") from None

    def release(self) -> None:
        self.flusher.flush()
        self._lock.release()
