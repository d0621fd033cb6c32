"""Drawing creatures and other things: a glyph and a badge, or on large tiles a figure."""

from collections import Counter
from collections.abc import Container, Sequence

from bc_client.screen.drawing.colour import Colour
from bc_client.screen.drawing.palette import BOLD, REVERSE, cell
from bc_client.screen.drawing.typeset import cells
from bc_client.screen.map import art, limbs
from bc_client.screen.map.glyphs import appearance, wide_glyph_of
from bc_client.screen.map.pixels import paint_of, sprite, sprite_of
from bc_client.screen.map.sheet import Sheet
from bc_client.screen.map.zoom import COMPACT, LARGE, SQUARE
from bc_client.words.danger import is_hostile
from bc_shared.board import Board
from bc_shared.grid import Pos, chebyshev, tiles_in
from bc_shared.legend import Figure, Look
from bc_shared.view import Thing, View

_SMALL_DIGITS = "₀₁₂₃₄₅₆₇₈₉"
_HEIGHTS = " ▇▆▅▄▃▂▁_"  # of a body, by how many of its legs have given way
_ASCII_HEIGHTS = " 76543210"


class Pieces:
    def __init__(self, sheet: Sheet, board: Board, view: View, things: Sequence[Thing]) -> None:
        self._sheet = sheet
        self._board = board
        self._view = view
        self._things = sorted(things, key=lambda thing: (thing.seat > 0, board.look(thing).layer))
        by_id = {thing.id: thing for thing in things}
        joints = [(by_id[thing.link], thing) for thing in things if thing.link in by_id]
        # Parts that only ever touch, like a cart's two seats, need no limbs.
        self._bodies = {body.id for body, part in joints if chebyshev(body.pos, part.pos) > 1}
        self._limbs = [
            (body, foot)
            for body, foot in joints
            if body.id in self._bodies
            and 0 < chebyshev(body.pos, foot.pos) <= limbs.LONGEST_LIMB
            and art.limb_of(board.look(foot))
        ]
        self._feet = {foot.id for _, foot in self._limbs}
        # A foot with a state of its own is a hurt one, and bears no weight.
        self._lamed = Counter(body.id for body, foot in self._limbs if foot.state)

    def draw_limbs(self) -> None:
        """And the bodies that overhang their tiles, since anything else may stand in front of those."""
        sheet = self._sheet
        if sheet.theme.ascii_only or sheet.zoom == COMPACT:
            self._stroke_limbs()
            return
        for body in (thing for thing in self._things if thing.id in self._bodies):
            feet = [foot for joined, foot in self._limbs if joined is body]
            self._paint_limbs(body, feet)
            look = self._board.look(body)
            figure = (look.figure or art.BODY) if sheet.zoom.has_figures else art.SMALL_BODY
            self._stamp(body.pos, figure, look.tone, self._sunk(body))

    def draw(self, threats: Container[Thing]) -> None:
        """The threats are marked, and so is the player if they are among them, for standing in danger."""
        sheet = self._sheet
        for thing in self._things:
            if sheet.shows(thing.pos):
                look = self._board.look(thing)
                mark = appearance(self._board, self._view, thing, sheet.theme)
                badge = _badge(look, thing, is_marked=thing in threats) or self._height(thing)
                if sheet.zoom.has_figures:
                    self._draw_large(thing, look, mark, badge)
                else:
                    self._draw_small(thing, look, mark, badge)

    def _height(self, body: Thing) -> tuple[str, str] | None:
        """As a badge, since small tiles have too few pixels to show every step down."""
        heights = _ASCII_HEIGHTS if self._sheet.theme.ascii_only else _HEIGHTS
        return (heights[min(lamed, len(heights) - 1)], "white") if (lamed := self._lamed[body.id]) else None

    def _sunk(self, body: Thing) -> int:
        """In pixels: a whole tile once no leg holds it up."""
        return 2 * self._sheet.zoom.tall * min(self._lamed[body.id], 8) // 8 if self._sheet.zoom.has_figures else 0

    def _draw_small(self, thing: Thing, look: Look, mark: tuple[str, str], badge: tuple[str, str] | None) -> None:
        sheet, pos, (glyph, tone) = self._sheet, thing.pos, mark
        if sheet.zoom == COMPACT:
            sheet.write(pos, (0, 0), glyph, tone)
            if thing.seat and is_hostile(look, thing):
                sheet.underline(pos)  # or only colour would tell an enemy from a friend
            return
        if pair := wide_glyph_of(look, sheet.theme):
            for x, char in enumerate(pair):
                sheet.write(pos, (x, 0), char, tone)
        elif thing.id in self._bodies or thing.id in self._feet:
            self._plate(thing, look, (glyph, badge[0] if badge else " "))
        else:
            sheet.write(pos, (0, 0), glyph, tone)
            if tone == "you":
                sheet.write(pos, (1, 0), badge[0] if badge else " ", tone)
            elif badge:
                sheet.write(pos, (1, 0), *badge)

    def _plate(self, thing: Thing, look: Look, chars: tuple[str, str]) -> None:
        """A solid part of a larger creature."""
        sheet, theme = self._sheet, self._sheet.theme
        paint = paint_of(theme, "#" if thing.id in self._bodies else "-", look.tone)
        for x, char in enumerate(chars):
            if theme.colours == "none":
                sheet.put(thing.pos, (x, 0), cell(theme, char, None, None, BOLD + REVERSE))
            else:
                sheet.write(thing.pos, (x, 0), char, "white", paint)

    def _draw_large(self, thing: Thing, look: Look, mark: tuple[str, str], badge: tuple[str, str] | None) -> None:
        sheet, pos, zoom = self._sheet, thing.pos, self._sheet.zoom
        if mark[1] == "you":
            sheet.tint(pos, "you")
        if sheet.theme.ascii_only:
            self._draw_in_ascii(thing, look, mark)
        elif thing.id in self._bodies or thing.id in self._feet:
            if thing.id in self._feet:
                self._stamp(pos, look.figure or art.FOOT, look.tone)
            sheet.write(pos, zoom.anchor, mark[0], "white")
        else:
            self._stamp(pos, art.figure_of(look), look.tone)
            if art.leaves_room_for_glyph(art.figure_of(look)):
                sheet.write(pos, (zoom.corner, 0), *mark)
        if badge:
            sheet.write(pos, zoom.badge, *badge)

    def _draw_in_ascii(self, thing: Thing, look: Look, mark: tuple[str, str]) -> None:
        glyph, tone = mark
        walks = look.move > 0 or look.touch == "drink"
        rows = (" o ", f"/{glyph}\\") if walks and thing.id not in self._feet else (f"[{glyph}]",)
        x, y = self._sheet.zoom.anchor
        for dy, row in enumerate(rows):
            for dx, char in enumerate(row, -1):
                self._sheet.write(thing.pos, (x + dx, y + dy), char, tone)

    def _stamp(self, pos: Pos, figure: Figure, tone: str, sunk: int = 0) -> None:
        sheet = self._sheet
        sheet.stamp(pos, sprite(sheet.theme, figure, tone, sheet.zoom.wide, sheet.zoom.tall, sunk))

    def _stroke_limbs(self) -> None:
        sheet = self._sheet
        boxes = ((min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)) for a, b in self._limbs)
        for pos in {pos for box in boxes for pos in tiles_in(box)}:  # the shadow makes the parts read as one body
            sheet.tint(pos, "shadow")
        for body, foot in self._limbs:
            for offset, stroke in limbs.stroked(_offset(body, foot), sheet.zoom):
                if self._is_bare(body, offset):
                    sheet.write(body.pos, offset, stroke, art.limb_of(self._board.look(foot)))

    def _paint_limbs(self, body: Thing, feet: list[Thing]) -> None:
        theme, zoom = self._sheet.theme, self._sheet.zoom
        thickness = 0.14 if zoom == LARGE else 0.11
        sunk = self._sunk(body) / (2 * zoom.tall)
        points: dict[Pos, Colour] = {}
        for foot in feet:
            tone = art.limb_of(self._board.look(foot))
            paints = {shade: paint_of(theme, shade, tone) or 0 for shade in "#+"}
            where = _offset(body, foot), 2 * zoom.wide, 2 * zoom.tall
            leg = limbs.thin(*where) if zoom == SQUARE else limbs.jointed(*where, thickness, sunk)
            points.update((point, paints[shade]) for point, shade in leg.items())
        self._sheet.stamp(body.pos, sprite_of(points))

    def _is_bare(self, body: Thing, offset: Pos) -> bool:
        """Whether a limb there would hide no glyph that matters."""
        zoom = self._sheet.zoom
        tile = self._board.tile((body.x + offset[0] // zoom.wide, body.y + offset[1] // zoom.tall))
        is_anchor = (offset[0] % zoom.wide, offset[1] % zoom.tall) == zoom.anchor
        return tile.tone == "floor" or art.rails_of(tile) > 0 or not is_anchor


def _badge(look: Look, thing: Thing, *, is_marked: bool) -> tuple[str, str] | None:
    if is_marked or (thing.seat and is_hostile(look, thing)):
        return "!", "red"
    if look.touch == "drink" and thing.blood >= 0:
        return _SMALL_DIGITS[thing.blood] if thing.blood < len(_SMALL_DIGITS) else "+", "red"
    own = cells(look.badge)
    return (own[0], "white") if len(own) == 1 else None


def _offset(body: Thing, foot: Thing) -> Pos:
    return foot.x - body.x, foot.y - body.y
