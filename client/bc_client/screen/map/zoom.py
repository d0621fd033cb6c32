"""How big a tile is drawn, and how much of a map has to be on screen."""

from functools import lru_cache
from typing import NamedTuple

from bc_shared.board import Board
from bc_shared.grid import Box, Pos

BOARDS = 32  # that a cache has room for: guests share a process, and each has a board of their own


class Zoom(NamedTuple):
    name: str
    wide: int  # cells
    tall: int

    @property
    def anchor(self) -> Pos:
        """The cell of a tile that holds its glyph."""
        return (self.wide - 1) // 2, (self.tall - 1) // 2

    @property
    def corner(self) -> int:
        """The column of a large tile that holds a glyph beside its figure."""
        return self.wide * 3 // 4

    @property
    def badge(self) -> Pos:
        """The cell after a thing's glyph, or under it on a large tile."""
        return self.corner, min(1, self.tall - 1)

    @property
    def has_figures(self) -> bool:
        return self.tall > 1


COMPACT, SQUARE, LARGE = Zoom("compact", 1, 1), Zoom("square", 2, 1), Zoom("large", 4, 2)
DOUBLE_LARGE = Zoom("large", 8, 4)  # for a small map in a large window


@lru_cache(maxsize=BOARDS)
def extent(board: Board) -> Box:
    """Everywhere that can be walked on, and the tiles that border it."""
    solid = "".join(glyph for glyph, look in board.legend.tiles.items() if look.touch != "pass")
    rows = [(y, row) for y, row in enumerate(board.rows) if row.strip(solid)]
    if not rows:
        return 0, 0, max(0, board.width - 1), max(0, board.height - 1)
    left = min(len(row) - len(row.lstrip(solid)) for _, row in rows)
    right = max(len(row.rstrip(solid)) for _, row in rows)
    return max(0, left - 1), max(0, rows[0][0] - 1), min(board.width - 1, right), min(board.height - 1, rows[-1][0] + 1)


def extent_size(board: Board) -> tuple[int, int]:
    left, top, right, bottom = extent(board)
    return right - left + 1, bottom - top + 1


def vision_of(board: Board) -> int:
    """A player's, in tiles; 0 if there is no limit."""
    return max((look.vision for look in board.legend.looks.values() if look.glyph == "@"), default=0)


def tiles_needed(board: Board) -> tuple[int, int]:
    """Across and down, to show all that a player can see."""
    across, down = extent_size(board)
    if vision := vision_of(board):
        return min(across, 2 * vision + 1), min(down, 2 * vision + 1)
    return across, down
