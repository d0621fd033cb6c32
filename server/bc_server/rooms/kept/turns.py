"""A game's opening and its turns.

Every turn's row holds the whole state, so a game opens without replaying any rule. Most are compressed against the turn
before.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import msgspec

from bc_server.loading.game_config import GameConfig
from bc_server.rooms.kept.compression import pack, unpack
from bc_server.rooms.kept.ledger import encode
from bc_server.rooms.kept.store import SaveError, Shelf, Store, body_of
from bc_server.rooms.match import Match, TurnRecord
from bc_shared.billing import Billing
from bc_shared.long_work import give_way, report_progress

WHOLE_EVERY = 32  # turns; resuming unpacks no more than these

T = TypeVar("T")


class Opening(msgspec.Struct):
    config: GameConfig
    seed: int
    billing: Billing | None = None


class _StoredTurn(msgspec.Struct, array_like=True):
    census: dict[str, int]  # repeated here, since the chart needs it of every turn
    follows: bool  # it was compressed against the turn before
    data: bytes


class SavedGame(NamedTuple):
    opening: Opening
    match: Match


class TurnWriter:
    """Each body that it returns must be stored, under that turn's number."""

    def __init__(self) -> None:
        self._number, self._state = -1, b""

    def body(self, number: int, census: dict[str, int], state: bytes) -> bytes:
        """`state` is an encoded TurnRecord."""
        like = self._state if number == self._number + 1 and number % WHOLE_EVERY else b""
        self._number, self._state = number, state
        return encode(_StoredTurn(census, bool(like), pack(state, like)))


def decoded(body: bytes, kind: type[T]) -> T:
    """Raises SaveError."""
    try:
        return msgspec.msgpack.decode(body, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise SaveError("it is damaged") from None


def read_opening(store: Store, game: str) -> Opening:
    """Raises SaveError."""
    return decoded(body_of(store, Shelf.OPENINGS, game), Opening)


def _usable_turns(store: Store, game: str) -> Iterator[tuple[int, _StoredTurn]]:
    """A turn that is lost takes with it those that were compressed against it."""
    previous = None
    for row in store.rows(Shelf.TURNS, game):
        turn = decoded(row.body, _StoredTurn)
        if not turn.follows or previous == row.part - 1:
            previous = row.part
            yield row.part, turn


def _unpacked(turn: _StoredTurn, before: bytes) -> bytes:
    give_way()
    return unpack(turn.data, before if turn.follows else b"")


def turn_records(store: Store, game: str, first: int = 0) -> Iterator[TurnRecord]:
    """Raises SaveError."""
    state, packed = b"", list[_StoredTurn]()
    for number, turn in _usable_turns(store, game):
        packed = [*packed, turn] if turn.follows else [turn]
        if number >= first:
            while packed:
                state = _unpacked(packed.pop(0), state)
            yield decoded(state, TurnRecord)


def read_game(store: Store, game: str) -> SavedGame:
    """At its last sound turn. Raises SaveError."""
    opening, last = read_opening(store, game), store.last_part(Shelf.TURNS, game) or 1
    censuses, latest, state = [], list[_StoredTurn](), b""
    for number, turn in _usable_turns(store, game):
        report_progress("Opening the game", number, last)
        censuses.append(turn.census)
        latest = [*latest, turn] if turn.follows else [turn]
    for turn in latest:
        state = _unpacked(turn, state)
    record = decoded(state, TurnRecord)
    chart = {label: [census.get(label, 0) for census in censuses] for label in record.census}
    try:
        match = Match.restored(opening.config, opening.seed, record, chart)
        for seat in range(len(record.world.seats) + 1):
            match.game.view(seat)
    except Exception as error:  # sound checksums round contents that make no sense can fail anywhere
        raise SaveError(f"it holds a game that this version cannot play ({type(error).__name__})") from error
    return SavedGame(opening, match)
