"""Dividing the window between the map, the panel and the log, and choosing the size of a tile."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from bc_client.screen.drawing.canvas import Rect
from bc_client.screen.map.zoom import BOARDS, COMPACT, DOUBLE_LARGE, LARGE, SQUARE, Zoom, extent_size, tiles_needed
from bc_shared.board import Board

NARROW = 60  # columns; a narrower window has no room for the panel beside the map
NARROWEST_PANEL = 28
LOWEST_PANEL = 9
ROOMY_PANEL = 18  # rows; a lower one has no blank rows between its parts
TALL = 30  # rows
FEWEST_LOG_ROWS, MOST_LOG_ROWS = 4, 6  # under the map
FEWEST_LARGE_TILES = 15  # each way, for large tiles to be offered on a map that they do not fit


class Layout(NamedTuple):
    zoom: Zoom
    map: Rect
    panels: tuple[Rect, ...]  # none in a tiny window, and two in a wide one
    log: Rect | None  # None puts it at the foot of the panel

    @property
    def is_side_by_side(self) -> bool:
        return bool(self.panels) and self.panels[0].y == self.map.y


def footer(width: int, height: int) -> tuple[Rect, Rect]:
    """The status line and the key hints. A narrow, tall window gives each two rows."""
    rows = 2 if width < NARROW and height >= TALL else 1
    key_rows = rows if height >= 9 else 0
    margin = 1 if width >= 40 else 0
    return (
        Rect(margin, height - key_rows - rows, width - 2 * margin, rows),
        Rect(margin, height - key_rows, width - 2 * margin, key_rows),
    )


@lru_cache(maxsize=BOARDS)
def layouts(board: Board, width: int, height: int, top: int = 1) -> tuple[Layout, ...]:
    """One for each zoom on offer, in the order that they are cycled through, starting with the screen's own choice."""
    body = Rect(0, top, width, max(0, footer(width, height)[0].y - top))
    compact, square, large, double = (_best(board, body, zoom) for zoom in (COMPACT, SQUARE, LARGE, DOUBLE_LARGE))
    if _shows_all(board, double):
        large = double
    across, down = (min(FEWEST_LARGE_TILES, needed - 2) for needed in tiles_needed(board))
    has_room = large.map.width >= across * LARGE.wide and large.map.height >= down * LARGE.tall
    if large is double or _shows_enough(board, large):
        return large, compact, square
    larger = (large,) if has_room else ()
    if square.map.width >= tiles_needed(board)[0] * SQUARE.wide:
        return square, *larger, compact
    return compact, square, *larger


def lay_out(board: Board, width: int, height: int, zoom_name: str, top: int = 1) -> Layout:
    offered = layouts(board, width, height, top)
    return next((layout for layout in offered if layout.zoom.name == zoom_name), offered[0])


def _best(board: Board, body: Rect, zoom: Zoom) -> Layout:
    def merit(layout: Layout) -> tuple[bool, int]:
        across, down = layout.map.width // zoom.wide, layout.map.height // zoom.tall
        return _shows_enough(board, layout), min(across, board.width) * min(down, board.height)

    options = [layout for layout in (_beside(board, body, zoom), _stacked(board, body, zoom)) if layout]
    return max(options, key=merit, default=_bare(body, zoom))


def _shows_all(board: Board, layout: Layout) -> bool:
    """Part of an outer wall may be cut off."""
    across, down = extent_size(board)
    return ceil(layout.map.width / layout.zoom.wide) >= across and ceil(layout.map.height / layout.zoom.tall) >= down


def _shows_enough(board: Board, layout: Layout) -> bool:
    across, down = tiles_needed(board)
    shows_vision = layout.map.width >= across * layout.zoom.wide and layout.map.height >= down * layout.zoom.tall
    return shows_vision or _shows_all(board, layout)


def _beside(board: Board, body: Rect, zoom: Zoom) -> Layout | None:
    if body.width < NARROW or body.height < LOWEST_PANEL:
        return None
    map_width = body.width - min(44, max(34, body.width // 4 + 6))
    # The panel gives up a few columns if the map then need not scroll, or shows a player's whole vision.
    for tiles in (board.width, extent_size(board)[0], tiles_needed(board)[0]):
        if tiles * zoom.wide <= body.width - NARROWEST_PANEL:
            map_width = max(map_width, tiles * zoom.wide)
            break
    left, right = (2, 1) if body.width - map_width >= 34 else (1, 0)
    panel = Rect(map_width + left, body.y, body.width - map_width - left - right, body.height)
    log_rows = min(MOST_LOG_ROWS, body.height - board.height * zoom.tall)
    if log_rows < FEWEST_LOG_ROWS or body.height >= TALL:
        return Layout(zoom, body._replace(width=map_width), (panel,), None)
    area = Rect(0, body.y, map_width, body.height - log_rows)
    return Layout(zoom, area, (panel,), Rect(1, area.bottom, map_width - 1, log_rows))


def _stacked(board: Board, body: Rect, zoom: Zoom) -> Layout | None:
    needed = tiles_needed(board)[1] * zoom.tall
    if body.height - needed < LOWEST_PANEL:
        return None
    rows = min(board.height * zoom.tall, max(needed, body.height * 3 // 5), body.height - LOWEST_PANEL)
    area = body._replace(height=max(rows, body.height - 20))
    count = min(3, max(1, body.width // 38))
    gap = 1 if body.bottom - area.bottom > (ROOMY_PANEL if count == 1 else LOWEST_PANEL) else 0
    each = (body.width + 1) // count
    top = area.bottom + gap
    columns = tuple(Rect(1 + index * each, top, each - 3, body.bottom - top) for index in range(count))
    return Layout(zoom, area, columns, None) if count == 1 else Layout(zoom, area, columns[:-1], columns[-1])


def _bare(body: Rect, zoom: Zoom) -> Layout:
    """A row for your own numbers, the map, and what log there is room for."""
    log_rows = 0 if body.height < 6 else 1 if body.height < 13 else 3
    area = Rect(0, body.y + 1, body.width, max(0, body.height - 1 - log_rows))
    return Layout(zoom, area, (), Rect(0, area.bottom, body.width, log_rows))
