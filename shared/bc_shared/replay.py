"""The replay file: a game as recorded views, so that no rule is needed to show it."""

import zlib
from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from bc_shared.codec import Malformed, decode, encode
from bc_shared.diff import Diff, Replaced, patched, slow_changes
from bc_shared.errors import Mistake
from bc_shared.grid import Box, within
from bc_shared.legend import Legend
from bc_shared.sight import only_heard, things_seen
from bc_shared.view import SPECTATOR, Ending, Event, Thing, View

MAGIC = b"BCREPLAY"
FORMAT = 1
MAX_BYTES = 64 * 2**20  # unpacked


class ReplayError(Mistake):
    pass


class Witness(Struct, frozen=True, array_like=True):
    """How much of one frame one seat saw."""

    sight: tuple[Box, ...]
    events: tuple[int, ...]  # indices into the frame's events
    only_heard: tuple[int, ...] | None = None  # those of them whose place it did not see; None in early replays
    things: tuple[Thing, ...] = ()  # those that it was shown differently
    replaced: Replaced = Replaced()  # whatever else differed

    @classmethod
    def of(cls, frame: View, view: View, events: Mapping[int, Event]) -> "Witness":
        """`events` are the view's, by their places in the frame's."""
        unplaced = tuple(index for index, event in events.items() if event != frame.events[index])
        usual = set(things_seen(view.sight, frame.things))
        special = tuple(thing for thing in view.things if thing not in usual)
        return cls(view.sight, tuple(events), unplaced, special, slow_changes(frame, view))

    def view_of(self, frame: View) -> View:
        special = {thing.id: thing for thing in self.things}
        things = tuple(special.get(thing.id, thing) for thing in things_seen(self.sight, frame.things))
        events = (self._as_known(index, event) for index, event in enumerate(frame.events) if index in self.events)
        return replace(frame, sight=self.sight, things=things, events=tuple(events), **self.replaced.fields())

    def _as_known(self, index: int, event: Event) -> Event:
        if self.only_heard is None:
            return event if event.at and within(self.sight, event.at) else only_heard(event)
        return only_heard(event) if index in self.only_heard else event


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

    def seen_by(self, seat: int, index: int, frame: View) -> View:
        """Frame `index` as the seat saw it live, which is nothing before it joined. A spectator sees it whole."""
        if seat == SPECTATOR:
            return frame
        witnesses = self.witnesses[index]
        witness = witnesses[seat - 1] if seat <= len(witnesses) else Witness((), ())
        return replace(witness.view_of(frame), seat=seat)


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
