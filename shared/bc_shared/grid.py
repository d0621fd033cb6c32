"""Tiles, directions and distances. (x, y) counts from 0 at the top left."""

from collections.abc import Iterable, Iterator

Pos = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, right, bottom; all inclusive

DIRECTIONS: dict[str, Pos] = {"N": (0, -1), "S": (0, 1), "W": (-1, 0), "E": (1, 0)}
LETTERS = {offset: letter for letter, offset in DIRECTIONS.items()}
PAUSE = "."


def step(pos: Pos, letter: str) -> Pos:
    dx, dy = DIRECTIONS[letter]
    return pos[0] + dx, pos[1] + dy


def beside(pos: Pos) -> tuple[Pos, Pos, Pos, Pos]:
    """North, south, west, east."""
    x, y = pos
    return (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)


def manhattan(a: Pos, b: Pos) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def chebyshev(a: Pos, b: Pos) -> int:
    """Distance that counts a diagonal as 1."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def letters_between(start: Pos, end: Pos) -> str:
    """The steps from one tile to another: across first, then up or down."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return "E" * dx + "W" * -dx + "S" * dy + "N" * -dy


def tiles_between(start: Pos, end: Pos) -> Iterator[Pos]:
    """Those that a straight line crosses, without its ends. Where it runs between two, it takes the further."""
    length = chebyshev(start, end)

    def along(axis: int, index: int) -> int:
        gap = end[axis] - start[axis]
        tiles = (2 * abs(gap) * index + length) // (2 * length)
        return start[axis] + (tiles if gap > 0 else -tiles)

    return ((along(0, index), along(1, index)) for index in range(1, length))


def box_around(pos: Pos, radius: int) -> Box:
    x, y = pos
    return x - radius, y - radius, x + radius, y + radius


def tiles_in(box: Box) -> Iterator[Pos]:
    left, top, right, bottom = box
    return ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


def within(boxes: Iterable[Box], pos: Pos) -> bool:
    x, y = pos
    for left, top, right, bottom in boxes:  # noqa: SIM110 (any() takes three times as long, on a hot path)
        if left <= x <= right and top <= y <= bottom:
            return True
    return False
