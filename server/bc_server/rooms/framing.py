"""What saves and chronicles share: a header, then checksummed records that are only ever appended."""

import re
import struct
from collections.abc import Iterator
from zlib import crc32

from bc_shared.errors import Mistake
from bc_shared.long_work import give_way

Contents = bytes | bytearray  # of a file

# The length has a checksum of its own, or a damaged one would pass for a torn ending.
_FRAME = struct.Struct(">III")
_NOT_ZERO = re.compile(rb"[^\0]")


class SaveError(Mistake):
    pass


def damaged_at(offset: int) -> SaveError:
    return SaveError(f"it is damaged at byte {offset}")


def header(magic: bytes, version: int) -> bytes:
    return magic + version.to_bytes(2, "big")


def version_of(data: Contents, magic: bytes) -> int:
    return int.from_bytes(data[len(magic) : len(magic) + 2], "big")


def frame(body: bytes) -> bytes:
    return _FRAME.pack(len(body), crc32(len(body).to_bytes(4, "big")), crc32(body)) + body


def bodies(data: Contents, magic: bytes, newest: int, kind: str) -> Iterator[tuple[Contents, int, int]]:
    """Each sound record's body, and the offsets at which the record begins and ends. Raises SaveError."""
    offset = len(header(magic, newest))
    if magic.startswith(data[:offset].rstrip(b"\0")) and _is_blank(data, offset):
        return
    if not data.startswith(magic):
        raise SaveError(f"it is not a Blood Chalice {kind}")
    if (version := version_of(data, magic)) > newest:
        raise SaveError(f"it is in format {version}, from a newer Blood Chalice")
    while offset + _FRAME.size <= len(data):
        give_way()
        length, length_sum, body_sum = _FRAME.unpack_from(data, offset)
        start = offset + _FRAME.size
        end = start + length if crc32(data[offset : offset + 4]) == length_sum else start
        if end == start or end > len(data) or crc32(body := data[start:end]) != body_sum:
            if not _is_blank(data, end):
                raise damaged_at(offset)
            return
        yield body, offset, end
        offset = end


def _is_blank(data: Contents, start: int) -> bool:
    """A power cut can leave the end of a file as zeros."""
    return _NOT_ZERO.search(data, start) is None
