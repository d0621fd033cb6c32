"""What the lobby shows of a map before it is played."""

from collections import Counter
from functools import lru_cache
from math import ceil

from bc_shared.board import Board
from bc_shared.legend import Look
from bc_shared.long_work import unhurried
from bc_shared.messages import Preview

PREVIEW_SEED = 0
MOST_COLUMNS, MOST_ROWS = 120, 40


@lru_cache(maxsize=8)
def preview(board: Board, sample: bool = False) -> Preview:
    """A large map is shrunk: each square of tiles becomes its landmark, or else its commonest tile."""
    scale = max(1, ceil(board.width / MOST_COLUMNS), ceil(board.height / MOST_ROWS))
    tiles = board.legend.tiles
    landmarks = [glyph for glyph, look in tiles.items() if look.touch == "use"]

    def shrunk(left: int, top: int) -> str:
        square = "".join(row[left : left + scale] for row in board.rows[top : top + scale])
        return next((glyph for glyph in landmarks if glyph in square), None) or Counter(square).most_common(1)[0][0]

    rows = tuple(board.rows)
    if scale > 1:
        lefts, tops = range(0, board.width, scale), unhurried(range(0, board.height, scale), 1)
        rows = tuple("".join(shrunk(left, top) for left in lefts) for top in tops)
    looks: dict[str, Look] = {glyph: tiles[glyph] for glyph in sorted(set("".join(rows))) if glyph in tiles}
    pictures = {glyph: picture for glyph, picture in board.legend.pictures.items() if glyph in looks}
    return Preview(board.width, board.height, scale, rows, looks, sample, pictures)
