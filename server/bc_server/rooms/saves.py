"""The save format: a header, then checksummed records that are only ever appended.

Every turn's record holds the whole state, so a save opens without replaying any rule.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from zlib import crc32

import msgspec

from bc_server.recipes.recipe import Recipe
from bc_server.rooms.match import Match, Moment
from bc_shared.errors import Mistake
from bc_shared.view import Ending

MAGIC = b"BCSAVE"
FORMAT = 1
FILE_HEADER = MAGIC + FORMAT.to_bytes(2, "big")

# The length has a checksum of its own, or a damaged one would pass for a torn ending.
_FRAME = struct.Struct(">III")


class SaveError(Mistake):
    pass


class Opening(msgspec.Struct, tag="opening"):
    game: str
    recipe: Recipe
    seed: int
    signature: str  # of the map and rules that the server was started with


class Holder(msgspec.Struct, array_like=True):
    name: str
    token_hash: str


class Holders(msgspec.Struct, tag="holders"):
    seats: list[Holder]
    paused_by: str = ""


class Halt(msgspec.Struct, tag="halt"):
    """The standing order that the latest moment holds for this seat was taken back."""

    seat: int


Record = Opening | Moment | Holders | Halt

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Record).decode


@dataclass(frozen=True)
class Saved:
    """What a save holds."""

    opening: Opening
    holders: list[Holder]
    match: Match
    paused_by: str = ""

    def ending(self) -> Ending:
        return self.match.ending([holder.name for holder in self.holders])


def framed(record: Record) -> bytes:
    body = _encode(record)
    return _FRAME.pack(len(body), crc32(len(body).to_bytes(4, "big")), crc32(body)) + body


def records(data: bytes) -> Iterator[tuple[Record, int]]:
    """Each sound record, and the offset at which it ends."""
    if FILE_HEADER.startswith(data.rstrip(b"\0")):
        return
    if not data.startswith(MAGIC):
        raise SaveError("it is not a Blood Chalice save")
    version = int.from_bytes(data[len(MAGIC) : len(FILE_HEADER)], "big")
    if version > FORMAT:
        raise SaveError(f"it is in format {version}, from a newer Blood Chalice")
    offset = len(FILE_HEADER)
    while offset + _FRAME.size <= len(data):
        length, length_sum, body_sum = _FRAME.unpack_from(data, offset)
        start = offset + _FRAME.size
        end = start + length if crc32(data[offset : offset + 4]) == length_sum else start
        if end == start or end > len(data) or crc32(data[start:end]) != body_sum:
            # A power cut can leave the end of a file as zeros.
            if data[end:].strip(b"\0"):
                raise SaveError(f"it is damaged at byte {offset}")
            return
        try:
            record = _decode(data[start:end])
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise SaveError(f"it is damaged at byte {offset}") from None
        yield record, end
        offset = end


def read_save(data: bytes) -> tuple[Saved | None, int]:
    """The game, unless it was cut off before its first turn, and where the sound records end."""
    opening, moment, holders, length = None, None, Holders([]), 0
    censuses: dict[int, dict[str, int]] = {}
    for record, end in records(data):
        length = end
        match record:
            case Opening():
                opening = record
            case Holders():
                holders = record
            case Halt() if moment:
                moment.standing.pop(record.seat, None)
            case Moment():
                moment = record
                censuses[record.number] = record.census
    if moment is None:
        return None, 0
    if opening is None or len(holders.seats) < len(moment.world.seats):
        raise SaveError("it is damaged: its first records are missing")
    chart = {label: [census.get(label, 0) for census in censuses.values()] for label in moment.census}
    try:
        restored = Match.restored(opening.recipe, opening.seed, moment, chart)
        for seat in range(len(moment.world.seats) + 1):
            restored.game.view(seat)
    except Exception as error:  # sound checksums round contents that make no sense can fail anywhere
        raise SaveError(f"it holds a game that this version cannot play ({type(error).__name__})") from error
    return Saved(opening, holders.seats[: len(moment.world.seats)], restored, holders.paused_by), length
