"""Reading saves, which may be large, a piece at a time."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from bc_server.rooms.save_records import StartRecord, first_record
from bc_shared.long_work import give_way

PIECE_BYTES = 2**20


def piece_of(path: Path, offset: int, size: int) -> bytes:
    """The file is not left open, since Windows could not then rename it. Raises OSError."""
    with path.open("rb") as file:
        file.seek(offset)
        return file.read(size)


def in_pieces(piece: Callable[[int, int], bytes]) -> bytearray:
    data = bytearray()
    while more := piece(len(data), PIECE_BYTES):
        data += more
        give_way()
    return data


def read_file(path: Path) -> bytearray:
    """Raises OSError."""
    return in_pieces(partial(piece_of, path))


def start_of(path: Path) -> StartRecord | None:
    """A save's first record, without reading the rest. Raises OSError and SaveError."""
    size = PIECE_BYTES
    while (first := first_record(head := piece_of(path, 0, size))) is None and len(head) == size:
        size *= 2
    return first if isinstance(first, StartRecord) else None
