"""The map: which part of it is on screen, and its layers from the ground up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.map.animation import Frame
from bc_client.screen.map.art import glow_of
from bc_client.screen.map.ground import ground
from bc_client.screen.map.light import Lighting
from bc_client.screen.map.minimap import Marker
from bc_client.screen.map.pieces import Pieces
from bc_client.screen.map.sheet import Sheet
from bc_client.screen.map.stains import Stains, draw_stains
from bc_client.screen.map.warnings import draw_marks, draw_tints
from bc_client.screen.map.zoom import SQUARE, extent, vision_of
from bc_client.words.danger import hazards_at, threats_to
from bc_shared.board import Board
from bc_shared.grid import Box, Pos, within
from bc_shared.legend import MAX_SEATS
from bc_shared.view import Thing, View

MOST_SHIFT = 8  # cells along the edge, of a pointer


@dataclass
class Overlay:
    traces: dict[Pos, tuple[str, str]] = field(default_factory=dict)  # glyph and tone, shown on empty tiles
    highlights: dict[Pos, str] = field(default_factory=dict)  # the names of tints
    claims: list[Pos] = field(default_factory=list)  # what friends are going for
    in_range: Sequence[Pos] = ()  # tinted, though the patterns of warnings still show
    focus: Pos | None = None  # what to keep in view instead of the player
    focus_margin: int = 2  # tiles
    centre: Pos | None = None  # what to put in the middle instead
    warns: bool = True  # with tints
    plan_end: Pos | None = None  # where the player means to stand, if not where they are


def _scrolled(origin: int, focus: int, margin: int, room: float, span: tuple[int, int], size: int) -> int:
    """Along one axis, in tiles. `span` is the part of the map that matters, and `size` all of it."""
    window = int(room)
    if size <= window:
        return (size - window + 1) // 2
    if span[1] - span[0] == window < room:  # all but a sliver of the far wall shows
        return span[0]
    if span[1] - span[0] < window:
        return max(0, min(size - window, (span[0] + span[1] + 2 - window) // 2))
    margin = min(margin, (window - 1) // 2)
    return max(0, min(size - window, max(focus + margin + 1 - window, min(origin, focus - margin))))


class MapView:
    def __init__(self) -> None:
        self.area = Rect(0, 0, 0, 0)
        self.zoom = SQUARE
        self.origin: Pos = (0, 0)  # the tile at the area's top left
        self.stains: Stains = {}
        self._taken: set[Pos] = set()  # tiles that a pointer must not cover

    @property
    def window(self) -> Box:
        """The tiles that are wholly on screen."""
        left, top = self.origin
        return left, top, left + self.area.width // self.zoom.wide - 1, top + self.area.height // self.zoom.tall - 1

    def tile_under(self, x: int, y: int) -> Pos | None:
        area, zoom = self.area, self.zoom
        if not area.holds(x, y):
            return None
        return (x - area.x) // zoom.wide + self.origin[0], (y - area.y) // zoom.tall + self.origin[1]

    def cell_of(self, pos: Pos) -> Pos:
        """Where on the screen the tile's glyph goes."""
        area, zoom = self.area, self.zoom
        return (
            area.x + (pos[0] - self.origin[0]) * zoom.wide + zoom.anchor[0],
            area.y + (pos[1] - self.origin[1]) * zoom.tall + zoom.anchor[1],
        )

    def draw(self, canvas: Canvas, board: Board, view: View, frame: Frame, overlay: Overlay) -> None:
        self._scroll(board, view, frame, overlay)
        things = [thing for thing in frame.things if thing.seat or within(frame.sight, thing.pos)]
        self._taken = {thing.pos for thing in things}
        lighting = Lighting(
            frame.sight,
            tuple(thing.pos for thing in things if thing.seat),
            tuple((thing.pos, tone) for thing in things if (tone := glow_of(board.look(thing)))),
        )
        left, top, right, bottom = self.window
        window = left, top, right + 1, bottom + 1  # the area may end partway through a tile
        sheet = Sheet(canvas.theme, self.zoom, window, ground(board, canvas.theme, self.zoom, window, lighting))
        pieces = Pieces(sheet, board, view, things)
        draw_stains(sheet, self.stains)
        if overlay.warns and not view.outcome:
            draw_tints(sheet, board, view, overlay.in_range, leaving_out=overlay.highlights)
        if frame.is_still:
            draw_marks(sheet, board, view)
        pieces.draw_limbs()
        tints = dict.fromkeys(overlay.claims, "reach") | overlay.highlights | dict.fromkeys(frame.flashes, "target")
        for pos, tint in tints.items():
            sheet.tint(pos, tint)
        for pos, (glyph, tone) in overlay.traces.items():
            sheet.write(pos, self.zoom.anchor, glyph, tone)
        pieces.draw(marked_as_threats(board, view, overlay.plan_end) if frame.is_still else ())
        for pos in overlay.claims:
            sheet.underline(pos)
        for pos, glyph in frame.flashes.items():
            if glyph.isascii():
                sheet.write(pos, self.zoom.anchor, glyph[:1], "alarm")
        for y, row in enumerate(sheet.rows[: self.area.height]):
            canvas.paste(self.area.x, self.area.y + y, row[: self.area.width])
        for pos, glyph, tone in landmarks(board, view):
            self.point_to(canvas, pos, glyph, tone)
        if view.chalice:
            self.point_to(canvas, (view.chalice.x, view.chalice.y), "C", "gold")

    def _scroll(self, board: Board, view: View, frame: Frame, overlay: Overlay) -> None:
        across, down = self.area.width // self.zoom.wide, self.area.height // self.zoom.tall
        players = sorted((thing for thing in frame.things if thing.seat), key=lambda thing: thing.seat != view.seat)
        focus = overlay.centre or overlay.focus or (players[0].pos if players else view.grave)
        if focus is None:
            focus = self.origin[0] + across // 2, self.origin[1] + down // 2
        if overlay.centre:
            margins = across, down
        elif overlay.focus:
            margins = overlay.focus_margin, overlay.focus_margin
        else:
            margins = max(vision_of(board), across // 3), max(vision_of(board), down // 3)
        left, top, right, bottom = extent(board)
        (x, y), area, zoom = self.origin, self.area, self.zoom
        self.origin = (
            _scrolled(x, focus[0], margins[0], area.width / zoom.wide, (left, right), board.width),
            _scrolled(y, focus[1], margins[1], area.height / zoom.tall, (top, bottom), board.height),
        )

    def point_to(self, canvas: Canvas, pos: Pos, label: str, tone: str) -> None:
        """If the tile is off screen, mark the edge nearest it, without hiding anything there."""
        area = self.area
        x, y = self.cell_of(pos)
        if area.holds(x, y) or area.height < 3:
            return
        if x < area.x:
            text = f"←{label}"
        elif x >= area.x + area.width:
            text = f"{label}→"
        else:
            text = f"{label}↑" if y < area.y else f"{label}↓"
        x, y = max(area.x, min(x, area.x + area.width - len(text))), max(area.y, min(y, area.bottom - 1))
        dx, dy = (0, 1) if text[0] == "←" or text[-1] == "→" else (1, 0)
        for shift in sorted(range(-MOST_SHIFT, MOST_SHIFT + 1), key=abs):
            left, row = x + shift * dx, y + shift * dy
            tiles = {self.tile_under(column, row) for column in range(left, left + len(text))}
            if None not in tiles and self._taken.isdisjoint(tiles):
                self._taken.update(tile for tile in tiles if tile)
                canvas.text(left, row, text, tone, "horizon")
                return


def landmarks(board: Board, view: View) -> list[Marker]:
    """Its prizes, if the game has any. Or else single places that it points out, and any of a few out of sight."""
    markers, prizes = [], {prize.at for prize in view.hud.prizes}
    for mark in view.hud.marks:
        look = board.legend.looks.get(mark.look)
        if look and look.glyph and prizes.issuperset(mark.tiles):
            markers += [(pos, look.glyph[0], look.tone) for pos in mark.tiles]
        elif look and look.glyph and len(mark.tiles) <= MAX_SEATS and not prizes:
            is_lone = len(mark.tiles) == 1
            markers += [(pos, look.glyph[0], look.tone) for pos in mark.tiles if is_lone or not within(view.sight, pos)]
    return markers


def marked_as_threats(board: Board, view: View, plan_end: Pos | None) -> list[Thing]:
    """Whoever could strike where the player means to be, and the player too while standing in danger."""
    if (you := view.you) is None or view.outcome:
        return []
    threats = threats_to(board, view, plan_end or you.pos)
    stays = plan_end in (None, you.pos)
    return [*threats, you] if stays and (threats or hazards_at(board, view, you.pos)) else threats
