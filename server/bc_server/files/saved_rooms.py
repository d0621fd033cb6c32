"""The bound on how many rooms have files in the data folder. Only finished games are ever deleted to keep to it."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bc_server.files.reading import read_file
from bc_server.files.shortage import is_shortage
from bc_server.rooms.framing import SaveError
from bc_server.rooms.save_records import read_save
from bc_shared.long_work import give_way

log = logging.getLogger(__name__)

MAX_SAVED_ROOMS = 1000
_PREFIX, _FIRST_ROOM = "room-", "table"  # the prefix keeps a room called "con" from meaning a device on Windows
_GAMES = (".save", ".previous")  # any other file is a chronicle's, or a game that was set aside unfinished

_Stamp = list[tuple[int, int]]  # when each of a room's files was last written, and its size


def stem_of(room: str) -> str:
    """What the names of its files begin with."""
    return _PREFIX + room if room else _FIRST_ROOM


def _stamp(files: list[Path]) -> _Stamp:
    return [(status.st_mtime_ns, status.st_size) for status in map(Path.stat, files)]


@contextmanager
def _passing_over_trouble() -> Iterator[None]:
    """A room whose files cannot be read or deleted is left alone."""
    try:
        yield
    except OSError as error:
        if is_shortage(error):
            raise


def _is_finished(path: Path) -> bool:
    try:
        saved, _ = read_save(read_file(path))
    except SaveError:
        return False  # it may be a newer release's, or one that the host can mend
    return saved is None or saved.match.world.outcome is not None


class SavedRooms:
    def __init__(self, folder: Path, most: int) -> None:
        self.most = most
        self._folder = folder
        self._unfinished: dict[str, _Stamp] = {}  # so that a full server does not read every save for every visitor

    def make_space_for(self, room: str, open_rooms: Callable[[], set[str]]) -> bool:
        """False if there is none. It gives way, so the open rooms may change. Raises OSError."""
        rooms = self._files_by_room()
        if room in rooms:
            return True

        def is_full() -> bool:
            return len(rooms.keys() | open_rooms() | {room}) > self.most

        for name, stamp in self._longest_unplayed_first(rooms) if is_full() else ():
            if self._delete_if_finished(name, rooms[name], stamp, open_rooms):
                del rooms[name]
            if not is_full():
                break
        return not is_full()

    def _files_by_room(self) -> dict[str, list[Path]]:
        rooms = defaultdict(list)
        for path in self._folder.iterdir():
            give_way()
            stem = path.name.partition(".")[0]
            if stem == _FIRST_ROOM or stem.startswith(_PREFIX):
                rooms["" if stem == _FIRST_ROOM else stem.removeprefix(_PREFIX)].append(path)
        return dict(rooms)

    def _longest_unplayed_first(self, rooms: dict[str, list[Path]]) -> list[tuple[str, _Stamp]]:
        """Those that have nothing but games."""
        stamps = {}
        for name, files in rooms.items():
            give_way()
            if all(path.suffix in _GAMES for path in files):
                with _passing_over_trouble():
                    stamps[name] = _stamp(files)
        return sorted(stamps.items(), key=lambda stamped: max(stamped[1]))

    def _delete_if_finished(self, name: str, files: list[Path], stamp: _Stamp, busy: Callable[[], set[str]]) -> bool:
        if self._unfinished.get(name) == stamp:
            return False
        with _passing_over_trouble():
            if not all(map(_is_finished, files)):
                self._unfinished[name] = stamp
            elif name not in busy() and _stamp(files) == stamp:  # someone may have played there while it was read
                for path in files:
                    path.unlink()
                log.info("deleted the finished games of %s, to keep to --max-saved-rooms", stem_of(name))
                return True
        return False
