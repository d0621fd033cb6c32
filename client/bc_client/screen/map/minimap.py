"""The whole map in a few rows: its walls, the part in sight, and markers."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from bc_client.screen import colour as c
from bc_client.screen.canvas import Canvas, Rect
from bc_client.screen.map.pixels import QUADRANTS
from bc_client.screen.palette import DIM, Cell, Theme, cell, toned
from bc_shared.board import Board
from bc_shared.grid import Box, Pos, within

FEWEST_ROWS = 4
MOST_SAMPLES = 4  # along each side of a pixel, so that a huge map costs no more than a small one

Marker = tuple[Pos, str, str]  # a tile, a glyph and a tone


def minimap_size(board: Board, columns: int, most_rows: int) -> tuple[int, int]:
    """In the map's own proportions, except that a long, low town is stretched until it can be read."""
    width, height = max(1, board.width), max(1, board.height)
    columns = min(columns, width)
    rows = max(min(FEWEST_ROWS + 1, ceil(height / 2)), round(columns * height / width / 2))
    if rows > most_rows:
        columns = min(columns, max(8, round(1.4 * most_rows * 2 * width / height)))
    return columns, min(rows, most_rows)


@lru_cache(maxsize=4)
def _walls(board: Board, columns: int, rows: int) -> list[list[int]]:
    """For each cell, which of its quarters are mostly solid."""

    def samples(pixel: int, pixels: int, size: int) -> range:
        start = pixel * size // pixels
        stop = max(start + 1, (pixel + 1) * size // pixels)
        return range(start, stop, ceil((stop - start) / MOST_SAMPLES))

    def is_solid(x: int, y: int) -> bool:
        tiles = [(tx, ty) for tx in samples(x, 2 * columns, board.width) for ty in samples(y, 2 * rows, board.height)]
        return 2 * len([pos for pos in tiles if board.tile(pos).tone not in ("floor", "lava")]) >= len(tiles)

    def quarters(x: int, y: int) -> int:
        return sum(1 << index for index in range(4) if is_solid(2 * x + index % 2, 2 * y + index // 2))

    return [[quarters(x, y) for x in range(columns)] for y in range(rows)]


@lru_cache(maxsize=256)
def _cell(theme: Theme, quarters: int, seen: bool) -> Cell:
    glyph = QUADRANTS[quarters]
    if theme.ascii_only:
        glyph = " .:##"[quarters.bit_count()]
    if theme.colours == "none":
        return cell(theme, glyph, None, None, () if seen else DIM)
    if theme.blends:
        return cell(theme, glyph, 0x7A7290, 0x343048) if seen else cell(theme, glyph, 0x3E394F, 0x191622)
    return cell(theme, glyph, c.GREY if seen else c.DARK_GREY, c.BLACK)


@lru_cache(maxsize=4)
def _plan(board: Board, theme: Theme, columns: int, rows: int, sight: tuple[Box, ...]) -> list[list[Cell]]:
    def middle(x: int, y: int) -> Pos:
        return (2 * x + 1) * board.width // (2 * columns), (2 * y + 1) * board.height // (2 * rows)

    return [
        [_cell(theme, quarters, within(sight, middle(x, y))) for x, quarters in enumerate(row)]
        for y, row in enumerate(_walls(board, columns, rows))
    ]


def draw_minimap(canvas: Canvas, area: Rect, board: Board, sight: tuple[Box, ...], markers: Iterable[Marker]) -> None:
    """Markers that fall on one cell are set side by side, the first keeping its place."""
    plan = _plan(board, canvas.theme, area.width, area.height, sight)
    for y, row in enumerate(plan):
        canvas.paste(area.x, area.y + y, row)
    taken: set[Pos] = set()
    for pos, glyph, tone in markers:
        if board.glyph(pos):
            x, y = pos[0] * area.width // board.width, pos[1] * area.height // board.height
            free = (x + dx for dx in (0, 1, -1, 2, -2, 3, -3) if 0 <= x + dx < area.width and (x + dx, y) not in taken)
            x = next(free, x)
            taken.add((x, y))
            canvas.paste(area.x + x, area.y + y, [toned(canvas.theme, glyph, tone, plan[y][x].ground)])
