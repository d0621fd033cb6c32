"""Who sees what. Views, events, replays, animations, creatures and bots all ask here."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bc_shared.board import Board
from bc_shared.grid import DIRECTIONS, PAUSE, Box, Pos, box_around, chebyshev, tiles_between, tiles_in, within
from bc_shared.long_work import unhurried
from bc_shared.trails import CUT
from bc_shared.view import Event, Thing


class Vision(NamedTuple):
    """A square round the eye. A player's is sent as that square, so only other creatures' can be stopped by walls."""

    radius: int
    stopped_by_walls: bool = False

    def box(self, eye: Pos) -> Box:
        return box_around(eye, self.radius)

    def sees(self, board: Board, eye: Pos, pos: Pos, fog: frozenset[Pos] = frozenset()) -> bool:
        """Fog stops what walls stop, and nothing in it sees or is seen."""
        if chebyshev(eye, pos) > self.radius:
            return False
        return not self.stopped_by_walls or pos in self.tiles(board, eye, fog)

    def sees_all(self, eye: Pos, tiles: Iterable[Pos]) -> bool:
        """For a player's vision, which nothing stops."""
        (eye_x, eye_y), radius = eye, self.radius
        for x, y in tiles:  # noqa: SIM110 (all() takes three times as long, on a hot path)
            if not (-radius <= x - eye_x <= radius and -radius <= y - eye_y <= radius):
                return False
        return True

    def tiles(self, board: Board, eye: Pos, fog: frozenset[Pos] = frozenset()) -> frozenset[Pos]:
        """The floor that it sees."""
        if not self.stopped_by_walls:
            return frozenset(filter(board.walkable, tiles_in(self.box(eye))))
        nearby_fog = frozenset(pos for pos in fog if chebyshev(eye, pos) <= self.radius) if fog else fog
        return frozenset() if eye in fog else _unshadowed(board, eye, self.radius, nearby_fog)


@cache
def _shadows(radius: int) -> list[tuple[int, int, int, int, int]]:
    """For each offset from an eye: its own bit, and the bits of the offsets that it hides, traced from each end."""
    offsets = list(tiles_in(box_around((0, 0), radius)))
    outward, inward = dict.fromkeys(offsets, 0), dict.fromkeys(offsets, 0)
    for index, offset in unhurried(enumerate(offsets), 8):
        for pos in tiles_between((0, 0), offset):
            outward[pos] |= 1 << index
        for pos in tiles_between(offset, (0, 0)):
            inward[pos] |= 1 << index
    return [(*offset, 1 << index, outward[offset], inward[offset]) for index, offset in enumerate(offsets)]


@lru_cache(maxsize=2048)
def _unshadowed(board: Board, eye: Pos, radius: int, fog: frozenset[Pos]) -> frozenset[Pos]:
    (x, y), clear, outward, inward = eye, [], 0, 0
    for dx, dy, bit, hides_outward, hides_inward in unhurried(_shadows(radius), 1024):
        pos = x + dx, y + dy
        if board.opaque[pos] or pos in fog:
            outward |= hides_outward
            inward |= hides_inward
        if not (board.blocked[pos] or pos in fog or 0 < board.tile(pos).cover < max(abs(dx), abs(dy))):
            clear.append((pos, bit))
    # A line can round a corner one way and clip it the other, and sight must be mutual.
    hidden = outward & inward
    return frozenset([pos for pos, bit in clear if not bit & hidden])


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
