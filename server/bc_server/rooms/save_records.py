"""The save format's records.

Every turn's record holds the whole state, so a save opens without replaying any rule. In a long game it is compressed
against the turn before.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from bc_server.loading.game_config import GameConfig
from bc_server.rooms.billing import billed
from bc_server.rooms.compression import pack, unpack
from bc_server.rooms.framing import Contents, SaveError, bodies, damaged_at, frame, header, version_of
from bc_server.rooms.match import Match, TurnRecord
from bc_shared.billing import Billing
from bc_shared.long_work import give_way, report_progress
from bc_shared.view import Ending, Outcome

MAGIC = b"BCSAVE"
FORMAT = 2
FILE_HEADER = header(MAGIC, FORMAT)

PLAIN_BYTES = 4 * 2**20  # about so much of a save is not compressed, which spares a game of usual length the time
WHOLE_EVERY = 64  # turns; resuming unpacks no more than these
_LARGEST_STATE = 2**28  # bytes, which no map can hold the creatures for

T = TypeVar("T")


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
    """The standing order that the latest turn holds for this seat was taken back."""

    seat: int


class PackedTurn(msgspec.Struct, tag="packed"):
    """A TurnRecord, compressed. What the chart needs of it is repeated outside."""

    number: int
    census: dict[str, int]
    follows: bool  # it was compressed against the turn record before it
    data: bytes


class _Clock(msgspec.Struct):
    turn: int
    outcome: Outcome | None


class _PlainTurn(msgspec.Struct, tag="moment"):
    """A TurnRecord, of which only what the chart needs is read."""

    world: _Clock
    census: dict[str, int]

    @property
    def number(self) -> int:
        return self.world.turn + 1 if self.world.outcome else self.world.turn


Record = StartRecord | TurnRecord | PlayersRecord | OrderCancelled
_Stored = StartRecord | _PlainTurn | PackedTurn | PlayersRecord | OrderCancelled

_encode = msgspec.msgpack.Encoder().encode
_STORED: msgspec.msgpack.Decoder[_Stored] = msgspec.msgpack.Decoder(_Stored)
_TURN = msgspec.msgpack.Decoder(TurnRecord)


@dataclass(frozen=True)
class SavedGame:
    """What a save holds."""

    start: StartRecord
    players: list[SavedPlayer]
    match: Match
    paused_by: str = ""
    owed: dict[str, list[str]] = field(default_factory=dict)
    version: int = FORMAT  # of its file, which never changes

    def ending(self) -> Ending:
        ending = self.match.ending([player.name for player in self.players])
        return billed(ending, self.start.billing, self.match.game)


def framed(record: Record) -> bytes:
    return frame(_encode(record))


class TurnWriter:
    """Frames a game's turns. Each that it returns must be appended, in order, to a save of this version."""

    def __init__(self, version: int = FORMAT) -> None:
        self._may_pack = version > 1
        self._last = b""

    def framed(self, record: TurnRecord) -> bytes:
        state, number = _encode(record), record.number
        if len(state) * number <= PLAIN_BYTES or not self._may_pack:
            self._last = b""
            return frame(state)
        like, self._last = self._last if number % WHOLE_EVERY else b"", state
        return frame(_encode(PackedTurn(number, record.census, bool(like), pack(state, like))))


class _TurnReader:
    """Is shown a save's turns in order, and unpacks no more of them than it takes to give the latest."""

    def __init__(self) -> None:
        self._state: Contents = b""
        self._packed: list[tuple[PackedTurn, int]] = []  # since that state
        self._offset = 0

    def see(self, turn: _PlainTurn | PackedTurn, body: Contents, offset: int) -> None:
        self._offset = offset
        if isinstance(turn, _PlainTurn):
            self._state, self._packed = body, []
        elif turn.follows:
            self._packed.append((turn, offset))
        else:
            self._state, self._packed = b"", [(turn, offset)]

    def latest(self) -> TurnRecord:
        packed, self._packed = self._packed, []
        for turn, offset in packed:
            give_way()
            try:
                self._state = unpack(turn.data, bytes(self._state), _LARGEST_STATE)
            except ValueError:
                raise damaged_at(offset) from None
        return _decoded(_TURN, self._state, self._offset)


def _decoded(decoder: msgspec.msgpack.Decoder[T], body: Contents, offset: int) -> T:
    try:
        return decoder.decode(body)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise damaged_at(offset) from None


def records(data: Contents) -> Iterator[tuple[Record, int]]:
    """Each sound record, and the offset at which it ends. Raises SaveError."""
    turns = _TurnReader()
    for body, offset, end in bodies(data, MAGIC, FORMAT, "save"):
        record = _decoded(_STORED, body, offset)
        if isinstance(record, _PlainTurn | PackedTurn):
            turns.see(record, body, offset)
            yield turns.latest(), end
        else:
            yield record, end


def first_record(data: Contents) -> Record | None:
    return next((record for record, _ in records(data)), None)


def read_save(data: Contents) -> tuple[SavedGame | None, int]:
    """The game, unless it was cut off before its first turn, and where the sound records end. Raises SaveError."""
    start, turns, players, length = None, _TurnReader(), PlayersRecord([]), 0
    censuses: dict[int, dict[str, int]] = {}
    cancelled: list[int] = []
    for body, offset, length in bodies(data, MAGIC, FORMAT, "save"):
        report_progress("Opening the save", length, len(data))
        match record := _decoded(_STORED, body, offset):
            case StartRecord():
                start = record
            case PlayersRecord():
                players = record
            case OrderCancelled():
                cancelled.append(record.seat)
            case _:
                turns.see(record, body, offset)
                censuses[record.number], cancelled = record.census, []
    if not censuses:
        return None, 0
    turn_record = turns.latest()
    for seat in cancelled:
        turn_record.standing.pop(seat, None)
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
    return SavedGame(start, seats, restored, players.paused_by, players.owed, version_of(data, MAGIC)), length
