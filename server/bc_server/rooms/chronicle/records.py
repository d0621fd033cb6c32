"""The chronicle's format: a header, then checksummed records like a save's. The last holds the whole run."""

from dataclasses import dataclass

import msgspec

from bc_server.rooms.chronicle.run import Chronicle
from bc_server.rooms.framing import Contents, SaveError, bodies, frame, header
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.places import PLACES

MAGIC = b"BCCHRONICLE"
FORMAT = 1
FILE_HEADER = header(MAGIC, FORMAT)


@dataclass(frozen=True)
class Shelf:
    """What a room's files hold of a chronicle."""

    chronicle: Chronicle | None = None
    night: bytes = b""  # the save of the night that it has begun, unless the room is opening that save anyway
    fault: str = ""  # why its file could not be read


def framed(chronicle: Chronicle) -> bytes:
    return frame(msgspec.msgpack.encode(chronicle))


def read_chronicle(data: Contents) -> tuple[Chronicle | None, int]:
    """The run, unless nothing was written, and where the sound records end. Raises SaveError."""
    latest: Contents = b""
    length = 0
    for body, _, end in bodies(data, MAGIC, FORMAT, "chronicle"):
        latest, length = body, end
    if not latest:
        if len(data.rstrip(b"\0")) > len(FILE_HEADER):
            raise SaveError("it is cut short in its first record")
        return None, 0
    try:
        chronicle = msgspec.msgpack.decode(latest, type=Chronicle)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise SaveError("it is damaged") from None
    gifts = {gift for member in chronicle.members for gift in member.gifts}
    if not (gifts <= set(GIFTS) and all(entry.place in PLACES for entry in chronicle.entries)):
        raise SaveError("it holds a gift or a place that this version does not know")
    return chronicle, length
