"""Between the server and the client that it runs for a guest. It is private to one release.

The server sends JSON lines, a Visit first. The client answers in parcels: of escape codes for an SSH guest, and
of what the page reads for a browser's. Its first parcel is empty, and its last holds an Ended.
"""

import struct
from typing import Annotated

from msgspec import Meta, Struct

MAX_COLUMNS, MAX_ROWS = 400, 150
STALL_SECONDS = 20  # for a guest, or their client, that has stopped reading
PARCEL = struct.Struct("!?I")  # whether it is the last, and its length

_Short = Annotated[str, Meta(max_length=32)]
_Coordinate = Annotated[int, Meta(ge=0, le=100_000)]


class Keys(Struct, frozen=True, tag=True):
    """What an SSH guest's terminal sent."""

    data: bytes


class Resize(Struct, frozen=True, tag=True):
    columns: _Coordinate
    rows: _Coordinate

    def clamped(self) -> "Resize":
        return Resize(min(self.columns or 80, MAX_COLUMNS), min(self.rows or 24, MAX_ROWS))


class Press(Struct, frozen=True, tag=True):
    key: _Short


class Tap(Struct, frozen=True, tag=True):
    """On a tile of the map."""

    x: _Coordinate
    y: _Coordinate
    held: bool = False


class Pick(Struct, frozen=True, tag=True):
    """A button that stands for no key."""

    id: str


class Line(Struct, frozen=True, tag=True):
    """A line of chat, with the key that began it; or a command."""

    text: str
    key: _Short = ""


class Typing(Struct, frozen=True, tag=True):
    pass


class Painted(Struct, frozen=True, tag=True):
    """The page has got as far as a frame that asked to be answered."""


FromPage = Press | Tap | Pick | Line | Typing | Painted
FromGuest = FromPage | Keys | Resize


class Visit(Struct, frozen=True):
    address: str
    password: str
    name: str
    token: str
    size: Resize | None = None  # of an SSH guest's terminal
    notice: str = ""
    way_back: str = ""  # for an SSH guest who is about to quit
    environment: dict[str, str] = {}
    watch: bool = False
    plain: bool = False
    touch: bool = False
    seat_code: str = ""
    room: str = ""


class Ended(Struct, frozen=True):
    status: int = 0
    fault: str = ""  # the kind of error that it failed with; its text might quote chat
