"""The save format: a header, then checksummed records that are only ever appended.

Every turn's record holds the whole state, so a save opens without replaying any rule.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from zlib import crc32

import msgspec

from bc_server.loading.game_config import GameConfig
from bc_server.rooms.billing import billed
from bc_server.rooms.match import Match, TurnRecord
from bc_shared.billing import Billing
from bc_shared.errors import Mistake
from bc_shared.view import Ending

MAGIC = b"BCSAVE"
FORMAT = 1
FILE_HEADER = MAGIC + FORMAT.to_bytes(2, "big")

# The length has a checksum of its own, or a damaged one would pass for a torn ending.
_FRAME = struct.Struct(">III")


class SaveError(Mistake):
    pass


class StartRecord(msgspec.Struct, tag="opening"):
    game: str
    config: GameConfig = msgspec.field(name="recipe")
    seed: int
    signature: str  # of the map and rules that the server was started with
    turn_timer: float | None = None  # if the lobby chose one
    billing: Billing | None = None


class SavedPlayer(msgspec.Struct, array_like=True):
    name: str
    token_hash: str
    never_met: tuple[int, ...] = ()  # the seats that they cannot vouch for


class PlayersRecord(msgspec.Struct, tag="holders"):
    seats: list[SavedPlayer]
    paused_by: str = ""
    owed: dict[str, list[str]] = {}  # by a finished game's id, the tokens of those who have not had its ending


class OrderCancelled(msgspec.Struct, tag="halt"):
    """The standing order that the latest moment holds for this seat was taken back."""

    seat: int


Record = StartRecord | TurnRecord | PlayersRecord | OrderCancelled

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Record).decode


@dataclass(frozen=True)
class SavedGame:
    """What a save holds."""

    start: StartRecord
    players: list[SavedPlayer]
    match: Match
    paused_by: str = ""
    owed: dict[str, list[str]] = field(default_factory=dict)

    def ending(self) -> Ending:
        ending = self.match.ending([player.name for player in self.players])
        return billed(ending, self.start.billing, self.match.game)


def frame(body: bytes) -> bytes:
    return _FRAME.pack(len(body), crc32(len(body).to_bytes(4, "big")), crc32(body)) + body


def framed(record: Record) -> bytes:
    return frame(_encode(record))


def bodies(data: bytes, magic: bytes, newest: int, kind: str) -> Iterator[tuple[bytes, int, int]]:
    """Each sound record's body, and the offsets at which the record begins and ends."""
    header = magic + newest.to_bytes(2, "big")
    if header.startswith(data.rstrip(b"\0")):
        return
    if not data.startswith(magic):
        raise SaveError(f"it is not a Blood Chalice {kind}")
    version = int.from_bytes(data[len(magic) : len(header)], "big")
    if version > newest:
        raise SaveError(f"it is in format {version}, from a newer Blood Chalice")
    offset = len(header)
    while offset + _FRAME.size <= len(data):
        length, length_sum, body_sum = _FRAME.unpack_from(data, offset)
        start = offset + _FRAME.size
        end = start + length if crc32(data[offset : offset + 4]) == length_sum else start
        if end == start or end > len(data) or crc32(data[start:end]) != body_sum:
            # A power cut can leave the end of a file as zeros.
            if data[end:].strip(b"\0"):
                raise SaveError(f"it is damaged at byte {offset}")
            return
        yield data[start:end], offset, end
        offset = end


def records(data: bytes) -> Iterator[tuple[Record, int]]:
    """Each sound record, and the offset at which it ends."""
    for body, offset, end in bodies(data, MAGIC, FORMAT, "save"):
        try:
            record = _decode(body)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise SaveError(f"it is damaged at byte {offset}") from None
        yield record, end


def first_record(data: bytes) -> Record | None:
    return next((record for record, _ in records(data)), None)


def read_save(data: bytes) -> tuple[SavedGame | None, int]:
    """The game, unless it was cut off before its first turn, and where the sound records end."""
    start, turn_record, players, length = None, None, PlayersRecord([]), 0
    censuses: dict[int, dict[str, int]] = {}
    for record, end in records(data):
        length = end
        match record:
            case StartRecord():
                start = record
            case PlayersRecord():
                players = record
            case OrderCancelled() if turn_record:
                turn_record.standing.pop(record.seat, None)
            case TurnRecord():
                turn_record = record
                censuses[record.number] = record.census
    if turn_record is None:
        return None, 0
    if start is None or len(players.seats) < len(turn_record.world.seats):
        raise SaveError("it is damaged: its first records are missing")
    chart = {label: [census.get(label, 0) for census in censuses.values()] for label in turn_record.census}
    try:
        restored = Match.restored(start.config, start.seed, turn_record, chart)
        for seat in range(len(turn_record.world.seats) + 1):
            restored.game.view(seat)
    except Exception as error:  # sound checksums round contents that make no sense can fail anywhere
        raise SaveError(f"it holds a game that this version cannot play ({type(error).__name__})") from error
    seats = players.seats[: len(turn_record.world.seats)]
    return SavedGame(start, seats, restored, players.paused_by, players.owed), length
