"""A replay's frames, each worked out only when it is asked for, from the nearest whole one before it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from operator import attrgetter

from msgspec.structs import replace

from bc_shared.diff import Diff, patched
from bc_shared.view import View

KEYFRAME_EVERY = 100  # frames; replay files depend on it


def _only_players(frame: View) -> View:
    return replace(frame, things=tuple([thing for thing in frame.things if thing.seat]))


def _patched_by_all(frame: View, changes: Sequence[Diff]) -> View:
    """Most of a crowd stands still, and it is quicker to leave those out until the end."""
    touched: set[int] = set()
    for change in changes:
        touched.update(change.walkers, change.gone, [v[0] for v in change.vitals], [t.id for t in change.things])
    still = [thing for thing in frame.things if not thing.trail and thing.id not in touched]
    active = tuple([thing for thing in frame.things if thing.trail or thing.id in touched])
    frame = reduce(patched, changes, replace(frame, things=active))
    return replace(frame, things=tuple(sorted((*still, *frame.things), key=attrgetter("id"))))


class Frames:
    """Views of the whole map. Passes on whatever its two sources raise."""

    def __init__(self, count: int, keyframe: Callable[[int], View | None], change: Callable[[int], Diff]) -> None:
        """`keyframe(n)` is frame n * KEYFRAME_EVERY, if the file has it. `change(n)` leads to frame n."""
        self._count = count
        self._stored = keyframe
        self._change = change
        self._worked_out: dict[int, View] = {}  # the keyframes that an early replay lacks
        self._latest: tuple[int, View] | None = None

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[View]:
        return (self[index] for index in range(self._count))

    def __getitem__(self, index: int) -> View:
        index = range(self._count)[index]
        number, since_keyframe = divmod(index, KEYFRAME_EVERY)
        if self._latest and 0 <= index - self._latest[0] <= max(1, since_keyframe):
            start, frame = self._latest
        else:
            start, frame = index - since_keyframe, self._keyframe(number)
        if start < index:
            frame = self._advanced(frame, start, index)
        self._latest = index, frame
        return frame

    def outlines(self, start: int, stop: int) -> Iterable[tuple[int, View]]:
        """Those frames, with their indices, but with no things except the players', which is far quicker."""
        number = start // KEYFRAME_EVERY
        frame = _only_players(self._keyframe(number))
        for index in range(number * KEYFRAME_EVERY, stop):
            if index > number * KEYFRAME_EVERY:
                frame = _only_players(patched(frame, self._change(index)))
            if index >= start:
                yield index, frame

    def _keyframe(self, number: int) -> View:
        known = number
        while (frame := self._worked_out.get(known) or self._stored(known)) is None:
            known -= 1
        for later in range(known + 1, number + 1):
            frame = self._advanced(frame, (later - 1) * KEYFRAME_EVERY, later * KEYFRAME_EVERY)
            self._worked_out[later] = frame
        return frame

    def _advanced(self, frame: View, start: int, end: int) -> View:
        return _patched_by_all(frame, [self._change(index) for index in range(start + 1, end + 1)])
