"""Who sees what. Views, events, replays, animations, creatures and bots all ask here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bc_shared.board import Board
from bc_shared.grid import DIRECTIONS, PAUSE, Box, Pos, box_around, chebyshev, tiles_between, within
from bc_shared.trails import CUT
from bc_shared.view import Event, Thing


class Vision(NamedTuple):
    """A square round the eye. A player's is sent as that square, so only other creatures' can be stopped by walls."""

    radius: int
    stopped_by_walls: bool = False

    def box(self, eye: Pos) -> Box:
        return box_around(eye, self.radius)

    def sees(self, board: Board, eye: Pos, pos: Pos) -> bool:
        if chebyshev(eye, pos) > self.radius:
            return False
        # A line can round a corner one way and clip it the other, and sight must be mutual.
        return not self.stopped_by_walls or _is_clear(board, eye, pos) or _is_clear(board, pos, eye)


def _is_clear(board: Board, start: Pos, end: Pos) -> bool:
    return all(board.tile(pos).touch != "block" for pos in tiles_between(start, end))


def things_seen(sight: tuple[Box, ...], things: Iterable[Thing]) -> list[Thing]:
    """Those in sight, without the steps or the joined parts that are not."""
    if len(sight) == 1:
        ((left, top, right, bottom),) = sight
        seen = [thing for thing in things if left <= thing.x <= right and top <= thing.y <= bottom]
    else:
        seen = [thing for thing in things if within(sight, thing.pos)]
    for index, thing in enumerate(seen):
        # A walk that ends further from the edge than it is long cannot have crossed it.
        far = len(thing.trail)
        inside = len(sight) == 1 and left + far <= thing.x <= right - far and top + far <= thing.y <= bottom - far
        if not inside and (trail := trail_seen(sight, thing.trail, thing.pos)) != thing.trail:
            seen[index] = thing = replace(thing, trail=trail)
        if thing.link and all(other.id != thing.link for other in seen):
            seen[index] = replace(thing, link=0)
    return seen


def trail_seen(sight: tuple[Box, ...], trail: str, end: Pos) -> str:
    """Blank every step up to the last one that began out of sight."""
    x, y = end
    for index in range(len(trail) - 1, -1, -1):
        if trail[index] not in DIRECTIONS:
            continue
        dx, dy = DIRECTIONS[trail[index]]
        x, y = x - dx, y - dy
        if not within(sight, (x, y)):
            hidden = "".join(mark if mark == CUT else PAUSE for mark in trail[: index + 1])
            return (hidden + trail[index + 1 :]).rstrip(PAUSE + CUT)
    return trail


def only_heard(event: Event) -> Event:
    """Whoever hears of an event without seeing it does not learn where it was."""
    return replace(event, at=None)


def sight_on_the_way(sight: Sequence[Box], end: Pos, now: Pos) -> tuple[Box, ...]:
    """The same sight, while a vampire whose walk ends at `end` is still at `now`."""
    vision = Vision((sight[0][2] - sight[0][0]) // 2 if sight else 0)
    return tuple(vision.box(now) if box == vision.box(end) else box for box in sight)
