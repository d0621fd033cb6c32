"""Between the server and the client that it starts for a guest: one JSON line each, a Visit first.

It is private to one release. An SSH guest's client answers in escape codes, and a browser's in what the page reads.
"""

from typing import Annotated

from msgspec import Meta, Struct

MAX_COLUMNS, MAX_ROWS = 400, 150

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


class Click(Struct, frozen=True, tag=True):
    x: _Coordinate
    y: _Coordinate


class Paste(Struct, frozen=True, tag=True):
    text: str


class Line(Struct, frozen=True, tag=True):
    """All that is in the page's text field: the chat so far, or a command."""

    text: str


class Painted(Struct, frozen=True, tag=True):
    """The page has got as far as a frame that asked to be answered."""


FromPage = Resize | Press | Click | Paste | Line | Painted


class Visit(Struct, frozen=True):
    address: str
    password: str
    name: str
    token: str
    size: Resize
    notice: str = ""
    way_back: str = ""  # for an SSH guest who is about to quit
    environment: dict[str, str] = {}
    watch: bool = False
    plain: bool = False
    seat_code: str = ""
    zoom: str = ""
