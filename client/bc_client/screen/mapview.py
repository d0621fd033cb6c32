"""The map: terrain lit by vision, the things on it, and whatever is drawn over them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from prompt_toolkit.layout.screen import Char

from bc_client.screen.animation import Frame
from bc_client.screen.canvas import Canvas, Rect, Theme, ink
from bc_client.screen.typeset import cells
from bc_shared.board import EDGE, UNKNOWN, Board
from bc_shared.grid import Pos, chebyshev, tiles_in, within
from bc_shared.legend import Look
from bc_shared.view import Thing, View

MARGIN = 18  # the view scrolls to keep this much around the player, room allowing
LONGEST_BONE = 8


@dataclass
class Overlay:
    traces: dict[Pos, tuple[str, str]] = field(default_factory=dict)  # glyph and tone, shown on empty tiles
    highlights: dict[Pos, str] = field(default_factory=dict)
    focus: Pos | None = None  # what to keep in view instead of the player


def glyph_of(look: Look, theme: Theme) -> str:
    """Exactly one cell wide, whatever the server sent."""
    glyph = look.glyph if theme.ascii_only else look.fancy or look.glyph
    return glyph if len(cells(glyph)) == 1 else "?"


def symbol_of(look: Look, theme: Theme) -> str:
    """How a legend shows it. Players are drawn as their seat numbers."""
    return "1-4" if look.glyph == "@" else glyph_of(look, theme) if look.glyph else ""


def appearance(board: Board, view: View, thing: Thing, theme: Theme) -> tuple[str, str]:
    look = board.look(thing)
    if thing.seat:
        return str(thing.seat)[-1], "you" if thing.seat == view.seat else look.tone
    return glyph_of(look, theme), look.tone


@lru_cache(maxsize=512)
def _terrain(board: Board, theme: Theme, y: int, lit: bool) -> list[Char]:
    def char(look: Look) -> Char:
        if lit:
            return ink(theme, glyph_of(look, theme), look.tone, "lit")
        landmark = look.touch == "use"
        return ink(
            theme, " " if look.tone == "floor" else glyph_of(look, theme), look.tone if landmark else "unlit", "sky"
        )

    row = board.rows[y]
    chars = {glyph: char(board.legend.tiles.get(glyph, EDGE)) for glyph in set(row)}
    return [chars[glyph] for glyph in row]


def _scrolled(origin: int, focus: int, window: int, size: int) -> int:
    if size <= window:
        return (size - window) // 2
    margin = min(MARGIN, (window - 1) // 2)
    return max(0, min(size - window, max(focus + margin + 1 - window, min(origin, focus - margin))))


def _bone(start: Pos, end: Pos) -> Iterator[tuple[Pos, str]]:
    """The tiles between two joined parts, leaning towards the diagonal."""
    length = chebyshev(start, end)
    for index in range(1, length if length <= LONGEST_BONE else 0):
        dx, dy = (
            (2 * abs(b - a) * index + length) // (2 * length) * (1 if b > a else -1)
            for a, b in zip(start, end, strict=True)
        )
        yield (start[0] + dx, start[1] + dy), "|" if not dx else "-" if not dy else "\\" if dx * dy > 0 else "/"


def _joints(frame: Frame) -> list[tuple[Pos, Pos]]:
    places = {thing.id: thing.pos for thing in frame.things}
    return [(places[thing.link], thing.pos) for thing in frame.things if thing.link in places]


def _shadow(frame: Frame) -> set[Pos]:
    """The ground under a creature whose parts stand apart, which is what makes them read as one body."""
    return {
        pos
        for (ax, ay), (bx, by) in _joints(frame)
        if 1 < chebyshev((ax, ay), (bx, by)) <= LONGEST_BONE
        for pos in tiles_in((min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)))
    }


class MapView:
    def __init__(self) -> None:
        self.area = Rect(0, 0, 0, 0)
        self.origin: Pos = (0, 0)  # the tile at the area's top left

    def tile_under(self, x: int, y: int) -> Pos | None:
        area = self.area
        inside = area.x <= x < area.x + area.width and area.y <= y < area.y + area.height
        return (x - area.x + self.origin[0], y - area.y + self.origin[1]) if inside else None

    def draw(self, canvas: Canvas, area: Rect, board: Board, view: View, frame: Frame, overlay: Overlay) -> None:
        self.area = area
        players = sorted((thing for thing in frame.things if thing.seat), key=lambda thing: thing.seat != view.seat)
        if focus := overlay.focus or (players[0].pos if players else view.grave):
            self.origin = (
                _scrolled(self.origin[0], focus[0], area.width, board.width),
                _scrolled(self.origin[1], focus[1], area.height, board.height),
            )
        self._draw_terrain(canvas, board, frame)
        pieces = self._pieces(canvas.theme, board, view, frame, overlay)
        highlights = dict.fromkeys(_shadow(frame), "page")
        for mark in view.hud.marks:
            if board.legend.looks.get(mark.look, UNKNOWN).layer:
                highlights.update(dict.fromkeys(mark.tiles, "danger"))
        highlights |= overlay.highlights
        for pos in pieces.keys() | highlights.keys():
            tile = board.tile(pos)
            glyph, tone = pieces.get(pos) or (glyph_of(tile, canvas.theme), tile.tone)
            self._put(canvas, pos, glyph, tone, highlights.get(pos) or ("lit" if within(frame.sight, pos) else "sky"))
        if view.chalice:
            self.point_to(canvas, (view.chalice.x, view.chalice.y), "C", "gold")

    def _draw_terrain(self, canvas: Canvas, board: Board, frame: Frame) -> None:
        area, (left, top) = self.area, self.origin
        canvas.fill(area, ground="sky")
        everywhere = (0, 0, board.width - 1, board.height - 1)
        for lit, (x0, y0, x1, y1) in [(False, everywhere), *((True, box) for box in frame.sight)]:
            start, stop = max(x0, left, 0), min(x1 + 1, left + area.width)
            for y in range(max(y0, top, 0), min(y1 + 1, top + area.height, board.height) if start < stop else 0):
                canvas.paste(area.x + start - left, area.y + y - top, _terrain(board, canvas.theme, y, lit)[start:stop])

    def _pieces(
        self, theme: Theme, board: Board, view: View, frame: Frame, overlay: Overlay
    ) -> dict[Pos, tuple[str, str]]:
        """What covers the terrain, from the bottom up."""
        pieces = {}
        for mark in view.hud.marks:
            if (look := board.legend.looks.get(mark.look)) and look.glyph:
                pieces.update(dict.fromkeys(mark.tiles, (glyph_of(look, theme), look.tone)))
        for joint in _joints(frame):
            pieces.update((pos, (glyph, "beige")) for pos, glyph in _bone(*joint) if board.tile(pos).tone == "floor")
        pieces.update(overlay.traces)
        for thing in sorted(frame.things, key=lambda thing: (bool(thing.seat), board.look(thing).layer)):
            if thing.seat or within(frame.sight, thing.pos):
                pieces[thing.pos] = appearance(board, view, thing, theme)
        pieces.update((pos, (glyph[:1], "alarm")) for pos, glyph in frame.flashes.items() if glyph.isascii())
        return pieces

    def _put(self, canvas: Canvas, pos: Pos, glyph: str, tone: str, ground: str) -> None:
        x, y = pos[0] - self.origin[0], pos[1] - self.origin[1]
        if 0 <= x < self.area.width and 0 <= y < self.area.height:
            canvas.text(self.area.x + x, self.area.y + y, glyph, tone, ground)

    def point_to(self, canvas: Canvas, pos: Pos, label: str, tone: str) -> None:
        """If the tile is off screen, mark the edge nearest it."""
        area = self.area
        x, y = pos[0] - self.origin[0], pos[1] - self.origin[1]
        if (0 <= x < area.width and 0 <= y < area.height) or area.height < 3:
            return
        text = f"←{label}" if x < 0 else f"{label}→" if x >= area.width else f"{label}{'↑' if y < 0 else '↓'}"
        x, y = max(0, min(x, area.width - len(text))), max(0, min(y, area.height - 1))
        canvas.text(area.x + x, area.y + y, text, tone, "plan")
