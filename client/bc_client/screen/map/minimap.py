"""The whole map in a few rows: its walls, the part in sight, and markers."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from bc_client.screen.drawing import colour as c
from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.colour import mixed
from bc_client.screen.drawing.palette import DIM, GROUNDS, Cell, Theme, cell, toned
from bc_client.screen.map.pixels import QUADRANTS
from bc_client.screen.map.zoom import BOARDS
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


@lru_cache(maxsize=BOARDS)
def _solidity(board: Board, columns: int, rows: int) -> list[list[tuple[float, ...]]]:
    """For each quarter of each cell, the share of its tiles that are not open ground."""

    def samples(pixel: int, pixels: int, size: int) -> range:
        start = pixel * size // pixels
        stop = max(start + 1, (pixel + 1) * size // pixels)
        return range(start, stop, ceil((stop - start) / MOST_SAMPLES))

    def share(x: int, y: int) -> float:
        tiles = [(tx, ty) for tx in samples(x, 2 * columns, board.width) for ty in samples(y, 2 * rows, board.height)]
        return len([pos for pos in tiles if board.tile(pos).tone not in (*GROUNDS, "lava")]) / len(tiles)

    def quarters(x: int, y: int) -> tuple[float, ...]:
        return tuple(share(2 * x + dx, 2 * y + dy) for dy in (0, 1) for dx in (0, 1))

    return [[quarters(x, y) for x in range(columns)] for y in range(rows)]


@lru_cache(maxsize=1024)
def _cell(theme: Theme, quarters: tuple[float, ...], seen: bool, blurred: bool) -> Cell:
    solid = sum(1 << index for index, share in enumerate(quarters) if share >= 0.5)
    glyph = " .:##"[solid.bit_count()] if theme.ascii_only else QUADRANTS[solid]
    if theme.colours == "none":
        return cell(theme, glyph, None, None, () if seen else DIM)
    if not theme.blends:
        return cell(theme, glyph, c.GREY if seen else c.DARK_GREY, c.BLACK)
    wall, floor = (0x8A82A2, 0x343048) if seen else (0x564F6A, 0x191622)
    if blurred and not theme.ascii_only:
        upper, lower = (mixed(floor, wall, round(2 * sum(half)) / 4) for half in (quarters[:2], quarters[2:]))
        return cell(theme, "▄", lower, upper)
    return cell(theme, glyph, wall, floor)


@lru_cache(maxsize=BOARDS)
def _plan(board: Board, theme: Theme, columns: int, rows: int, sight: tuple[Box, ...]) -> list[list[Cell]]:
    def middle(x: int, y: int) -> Pos:
        return (2 * x + 1) * board.width // (2 * columns), (2 * y + 1) * board.height // (2 * rows)

    blurred = board.height > 5 * rows  # single walls can no longer be told apart, and would show as noise
    return [
        [_cell(theme, quarters, within(sight, middle(x, y)), blurred) for x, quarters in enumerate(row)]
        for y, row in enumerate(_solidity(board, columns, rows))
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
