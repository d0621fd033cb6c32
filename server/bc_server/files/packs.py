"""A pack's folder. It may come from a stranger, so nothing is read through a link, and every size is limited."""

import os
import stat
from collections.abc import Callable, Iterator
from importlib import resources
from itertools import islice
from pathlib import Path

from bc_server.loading.packs.reading import MANIFEST, PIECES
from bc_shared.errors import Mistake
from bc_shared.text import clean

MOST_FILES = 200
LARGEST_FILE, LARGEST_PACK = 100_000, 500_000  # bytes


def files_of(folder: Path) -> dict[str, bytes]:
    """pack.toml, and the .txt files beside it and in pieces. Raises Mistake."""
    files: dict[str, bytes] = {}
    try:
        for name, path in _listed(folder):
            _require_plain(path, stat.S_ISREG)
            with path.open("rb") as stream:
                files[name] = stream.read(LARGEST_FILE + 1)
            if len(files[name]) > LARGEST_FILE:
                raise Mistake(f"'{_shown(path)}' is over {LARGEST_FILE // 1000} KB, the most for a pack's file.")
            if sum(map(len, files.values())) > LARGEST_PACK:
                raise Mistake(f"'{_shown(folder)}' is over {LARGEST_PACK // 1000} KB, the most for a pack.")
    except OSError as error:
        raise Mistake(f"cannot read '{_shown(error.filename or folder)}': {error.strerror}.") from None
    if MANIFEST not in files:
        raise Mistake(
            f"'{_shown(folder)}' is a folder with no {MANIFEST}; name a map's file, or make a pack with bc-map new."
        )
    return files


def write_starter(folder: Path) -> None:
    """Raises Mistake."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise Mistake(f"'{_shown(folder)}' is not empty; name a new folder.")
        for name, saved in files_of(shipped("starter")).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(saved)
    except (OSError, ValueError) as error:
        raise Mistake(f"cannot write in '{_shown(folder)}': {getattr(error, 'strerror', error)}.") from None


def shipped(name: str) -> Path:
    """The folder of a pack that comes with the game."""
    return Path(str(resources.files("bc_maps") / name))


def is_a_link(path: Path) -> bool:
    """Or a junction, on Windows."""
    return path.is_symlink() or path.resolve().parent != path.parent.resolve()


def _listed(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in _entries(folder):
        name = path.name.lower()
        if name in (MANIFEST, f"{MANIFEST}.txt"):  # Notepad adds that, and Windows hides it
            yield MANIFEST, path
        elif name.endswith(".txt"):
            yield path.name, path
        elif f"{name}/" == PIECES:
            _require_plain(path, stat.S_ISDIR)
            yield from ((PIECES + each.name, each) for each in _entries(path) if each.name.lower().endswith(".txt"))


def _entries(folder: Path) -> list[Path]:
    """Not the hidden ones that an editor or an archiver leaves."""
    with os.scandir(folder) as listing:
        names = [entry.name for entry in islice(listing, MOST_FILES + 1)]
    if len(names) > MOST_FILES:
        raise Mistake(f"'{_shown(folder)}' holds over {MOST_FILES} files, the most for a pack.")
    return [folder / name for name in sorted(names) if not name.startswith((".", "~"))]


def _require_plain(path: Path, is_right_kind: Callable[[int], bool]) -> None:
    if not is_right_kind(path.lstat().st_mode) or is_a_link(path):
        raise Mistake(f"'{_shown(path)}' is a link, or the wrong kind of thing; a pack holds only its own files.")


def _shown(path: object) -> str:
    return clean(str(path))
