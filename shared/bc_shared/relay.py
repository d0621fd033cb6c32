"""What the SSH server tells the client it starts: one JSON line each, a Visit first. It is private to one release."""

from msgspec import Struct

MAX_COLUMNS, MAX_ROWS = 400, 150


class Keys(Struct, frozen=True, tag=True):
    data: bytes


class Resize(Struct, frozen=True, tag=True):
    columns: int
    rows: int


class Visit(Struct, frozen=True):
    address: str
    password: str
    name: str
    token: str
    notice: str
    environment: dict[str, str]
    size: Resize
