"""The replay file: a game as recorded views, so that no rule is needed to show it."""

import zlib

from msgspec import Struct, field

from bc_shared.codec import Malformed, decode, encode
from bc_shared.diff import Diff, patched
from bc_shared.errors import Mistake
from bc_shared.grid import Box
from bc_shared.legend import Legend
from bc_shared.view import Ending, View

MAGIC = b"BCREPLAY"
FORMAT = 1
MAX_BYTES = 64 * 2**20  # unpacked


class ReplayError(Mistake):
    pass


class Witness(Struct, frozen=True, array_like=True):
    """How much of one frame one seat saw."""

    sight: tuple[Box, ...]
    events: tuple[int, ...]  # indices into the frame's events


class Replay(Struct, frozen=True):
    legend: Legend = field(name="setting")
    first: View  # every frame shows the whole map
    changes: list[Diff]
    witnesses: list[tuple[Witness, ...]]  # for each frame, for each seat
    ending: Ending

    def frames(self) -> list[View]:
        frames = [self.first]
        for change in self.changes:
            frames.append(patched(frames[-1], change))
        return frames


def write_replay(replay: Replay) -> bytes:
    return MAGIC + FORMAT.to_bytes(2, "big") + zlib.compress(encode(replay))


def read_replay(data: bytes) -> Replay:
    if not data.startswith(MAGIC):
        raise ReplayError("it is not a Blood Chalice replay")
    version = int.from_bytes(data[len(MAGIC) : len(MAGIC) + 2], "big")
    if version > FORMAT:
        raise ReplayError(f"it is in format {version}, from a newer Blood Chalice; upgrade to watch it")
    inflater = zlib.decompressobj()
    try:
        body = inflater.decompress(data[len(MAGIC) + 2 :], MAX_BYTES)
        replay = decode(body, Replay) if inflater.eof else None
    except (zlib.error, Malformed):
        replay = None
    if replay is None or len(replay.witnesses) != len(replay.changes) + 1:
        raise ReplayError("it is damaged or cut short; ask another player for their copy")
    return replay
