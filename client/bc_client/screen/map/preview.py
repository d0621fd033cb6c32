"""A map's picture in the lobby: its own tiles if they fit, and otherwise a pixel for each."""

from collections import Counter
from functools import lru_cache
from math import ceil

from bc_client.screen.drawing import colour as c
from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.colour import Colour
from bc_client.screen.drawing.palette import GROUNDS, Cell, Theme, cell, tone_of, toned
from bc_client.screen.map.glyphs import glyph_of
from bc_client.screen.map.ground import ground
from bc_client.screen.map.light import Lighting
from bc_client.screen.map.pixels import over
from bc_client.screen.map.zoom import BOARDS, COMPACT, LARGE, SQUARE, Zoom
from bc_shared.board import Board
from bc_shared.grid import Pos, tiles_in
from bc_shared.legend import Legend, Look
from bc_shared.messages import Preview

FEWEST_ROWS = 3
_FLOOR = 0x1E1B2B
_SURFACES = {"wall": 0x6A6380, "raised": 0x6A5848, "lava": 0x8A1C06}


def _size(preview: Preview) -> Pos:
    return max(map(len, preview.rows), default=0), len(preview.rows)


def _zoom(preview: Preview, columns: int, rows: int) -> Zoom | None:
    across, down = _size(preview)
    fitting = (zoom for zoom in (LARGE, SQUARE, COMPACT) if across * zoom.wide <= columns and down * zoom.tall <= rows)
    return next(fitting, None) if preview.scale == 1 else None


def preview_rows(preview: Preview, columns: int, most: int) -> int:
    """0 if there is too little room."""
    across, down = _size(preview)
    if most < FEWEST_ROWS or not across or columns < 1:
        return 0
    zoom = _zoom(preview, columns, most)
    return down * zoom.tall if zoom else min(most, ceil(down / 2))


def draw_preview(canvas: Canvas, area: Rect, preview: Preview) -> None:
    board = _board(preview.rows, tuple(preview.tiles.items()))
    if zoom := _zoom(preview, area.width, area.height):
        whole = (0, 0, board.width - 1, board.height - 1)
        rows = ground(
            board, canvas.theme, zoom, whole, Lighting((whole,), ((board.width // 2, board.height // 2),), ())
        )
    else:
        rows = _shrunk(board, canvas.theme, area.width, area.height)
    for y, row in enumerate(rows):
        canvas.paste(area.x, area.y + y, row)


@lru_cache(maxsize=BOARDS)
def _board(rows: tuple[str, ...], tiles: tuple[tuple[str, Look], ...]) -> Board:
    return Board(Legend("", "", (), (), 1, rows, dict(tiles), {}, {}))


@lru_cache(maxsize=BOARDS)
def _shrunk(board: Board, theme: Theme, most_columns: int, rows: int) -> list[list[Cell]]:
    # A tile is a whole number of pixels wide where it can be, so that straight walls stay straight.
    is_roomy = board.width <= most_columns and board.height <= 3 * rows
    columns = board.width if is_roomy else min(most_columns, ceil(board.width / 2))
    down = max(board.height, 2 * rows)

    def tiles(x: int, y: int, across_in: int, down_in: int) -> list[Look]:
        left, top = x * board.width // across_in, y * down // down_in
        right, bottom = max(left, (x + 1) * board.width // across_in - 1), max(top, (y + 1) * down // down_in - 1)
        return [board.tile(pos) for pos in tiles_in((left, top, right, bottom)) if board.glyph(pos)]

    def drawn(x: int, y: int) -> Cell:
        whole = tiles(x, y, columns, rows)
        if landmark := next((look for look in whole if look.touch == "use"), None):
            return toned(theme, glyph_of(landmark, theme), landmark.tone, _FLOOR if theme.blends else c.BLACK)
        if theme.ascii_only:
            chief = _chief(whole)
            return toned(theme, chief.glyph[:1] or " ", chief.tone, c.BLACK) if chief else blank
        quarters = (_chief(tiles(2 * x + dx, 2 * y + dy, 2 * columns, 2 * rows)) for dy in (0, 1) for dx in (0, 1))
        return over(theme, tuple(_paint(theme, look) for look in quarters), blank)

    blank = cell(theme, " ", None, _FLOOR if theme.blends else c.BLACK)
    return [[drawn(x, y) for x in range(columns)] for y in range(rows)]


def _chief(looks: list[Look]) -> Look | None:
    """What stands out most among some tiles, unless they are mostly bare floor."""
    marked = [look for look in looks if look.tone not in GROUNDS]
    return Counter(marked).most_common(1)[0][0] if marked and 2 * len(marked) >= len(looks) else None


def _paint(theme: Theme, look: Look | None) -> Colour | None:
    if look is None or (theme.colours == "none" and look.tone == "lava"):
        return None
    tone = tone_of(look.tone)
    return _SURFACES.get(look.tone, tone.ink) if theme.blends else tone.ansi_plate or tone.ansi
