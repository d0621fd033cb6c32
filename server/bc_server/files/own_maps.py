"""The data folder's maps and packs: those put in `maps`, and the copies in `played` of those given to --map."""

import os
import stat
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from bc_server.files.library import Saved, folder_of, public_name, read_saved
from bc_server.files.packs import LARGEST_FILE, LARGEST_PACK, MOST_FILES, files_of, is_a_link
from bc_server.loading.packs.reading import PIECES
from bc_shared.atomic import replacing
from bc_shared.errors import Mistake

MAPS, PLAYED, COPY = "maps", "played", ".copy"
MOST_MAPS, MOST_PLAYED = 50, 20
MOST_ENTRIES = 1000  # that are looked at in either folder, whatever they are

Stamp = tuple[object, ...]  # it changes when anything in a file or a pack does


class Copy(msgspec.Struct, frozen=True):
    """A map's or a pack's bytes. `played` stores it, so add fields only with a default."""

    format: Literal[1]
    name: str  # of its file or folder
    saved: Saved

    @classmethod
    def of(cls, path: str) -> "Copy":
        """Raises Mistake."""
        return cls(1, public_name(path), read_saved(path)[0])


class Listing(NamedTuple):
    stamps: dict[Path, Stamp]
    trouble: str = ""


def list_maps(data: Path) -> Listing:
    """By name. Raises OSError."""
    folder = data / MAPS
    if is_a_link(folder):
        return Listing({}, f"'{folder}' is a link, so it is not read. Make it a folder.")
    entries = _entries(folder, MOST_ENTRIES)
    paths = sorted(path for path in entries if path.suffix.lower() in (".txt", ".zip") or os.path.isdir(path))  # noqa: PTH112 (it never raises)
    is_crowded = len(paths) > MOST_MAPS or len(entries) == MOST_ENTRIES
    trouble = f"'{folder}' holds too much: the lobby offers at most {MOST_MAPS} of its maps. Take some out."
    return Listing({path: _stamp(path) for path in paths[:MOST_MAPS]}, trouble if is_crowded else "")


def list_played(data: Path) -> Listing:
    """The latest first. Raises OSError."""
    return Listing({path: _stamp(path) for path in _copies(data)[:MOST_PLAYED]})


def read(path: Path) -> Copy:
    """Something that was listed. Raises Mistake and OSError."""
    if is_a_link(path):
        raise Mistake("it is a link. Put the map or the pack itself there.")
    if path.parent.name == PLAYED:
        try:
            return msgspec.msgpack.decode(_bytes_of(path, 2 * LARGEST_PACK), type=Copy)
        except (ValueError, RecursionError):
            raise Mistake("it is damaged, or from a newer release. Delete it, or upgrade.") from None
    if path.is_dir():
        return Copy(1, public_name(str(path)), files_of(path))
    if path.suffix.lower() == ".zip":
        raise Mistake("it is a zip archive. Unpack it there.")
    return Copy(1, public_name(str(path)), _bytes_of(path, LARGEST_FILE))


def is_among_maps(data: Path, path: str) -> bool:
    return folder_of(path).resolve().parent == data.resolve() / MAPS


def was_played(data: Path, copy: Copy) -> bool:
    return os.path.lexists(_place_of(data, copy))


def keep(data: Path, copy: Copy) -> None:
    """In place of any of its name. The oldest copies make way. Raises Mistake and OSError."""
    if isinstance(copy.saved, bytes) and len(copy.saved) > LARGEST_FILE:
        raise _too_big(LARGEST_FILE)
    if is_a_link(data / PLAYED):
        raise Mistake(f"'{data / PLAYED}' is a link. Make it a folder.")
    with replacing(_place_of(data, copy)) as file:
        file.write(msgspec.msgpack.encode(copy))
    for path in _copies(data)[MOST_PLAYED:]:
        path.unlink()


def _place_of(data: Path, copy: Copy) -> Path:
    return data / PLAYED / f"{copy.name.lstrip('.~')}{COPY}"


def _copies(data: Path) -> list[Path]:
    entries = [] if is_a_link(data / PLAYED) else _entries(data / PLAYED, MOST_ENTRIES)
    return sorted((path for path in entries if path.suffix == COPY), key=lambda path: -path.lstat().st_mtime_ns)


def _entries(folder: Path, most: int) -> list[Path]:
    """Not the hidden ones that an editor or an archiver leaves."""
    try:
        with os.scandir(folder) as listing:
            shown = (entry for entry in islice(listing, most) if not entry.name.startswith((".", "~", "__MACOSX")))
            return [folder / entry.name for entry in shown]
    except FileNotFoundError:
        return []


def _stamp(path: Path, depth: int = 0) -> Stamp:
    try:
        status = path.lstat()
        is_read = stat.S_ISDIR(status.st_mode) and (depth == 0 or (depth == 1 and f"{path.name.lower()}/" == PIECES))
        within = _entries(path, MOST_FILES + 1) if is_read and not is_a_link(path) else []
    except OSError as error:  # reading it will say what is wrong
        return (error.errno,)
    own = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return *own, *(_stamp(each, depth + 1) for each in within)


def _bytes_of(path: Path, most: int) -> bytes:
    if not stat.S_ISREG(path.lstat().st_mode):  # opening a pipe can wait for ever
        raise Mistake("it is not a plain file.")
    with path.open("rb") as stream:
        saved = stream.read(most + 1)
    if len(saved) > most:
        raise _too_big(most)
    return saved


def _too_big(most: int) -> Mistake:
    return Mistake(f"it is over {most // 1000} KB. Give it to --map to play it.")
