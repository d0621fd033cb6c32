"""Marks on the map, and the tints that warn of danger."""

from collections.abc import Container, Iterable

from bc_client.screen.drawing.colour import mixed
from bc_client.screen.drawing.palette import GROUNDS, TINTS, Tint, cell, tone_of
from bc_client.screen.map.art import leaves_room_for_glyph
from bc_client.screen.map.glyphs import glyph_of, wide_glyph_of
from bc_client.screen.map.pixels import sprite
from bc_client.screen.map.sheet import Sheet
from bc_client.screen.map.zoom import COMPACT
from bc_client.words.danger import tiles_in_reach, tint_of
from bc_shared.board import UNKNOWN, Board
from bc_shared.grid import Pos, step
from bc_shared.view import View

ARROWS = {"N": "▴", "S": "▾", "W": "◂", "E": "▸"}  # of a creature's path, unlike those of the player's plan
BOTH = "¤"  # the pattern of a tile that is in reach and watched


def draw_tints(sheet: Sheet, board: Board, view: View, in_range: Iterable[Pos], leaving_out: Container[Pos]) -> None:
    """A tile has one colour, and danger's comes first. Its pattern tells of being watched as well."""
    tints = {pos: ["danger"] for pos in tiles_in_reach(board, view)}
    written: set[Pos] = set()
    for mark in view.hud.marks:
        look = board.legend.looks.get(mark.look, UNKNOWN)
        if look.glyph:
            written.update(mark.tiles)
        if (name := tint_of(look)) in TINTS:
            for pos in filter(sheet.shows, mark.tiles):
                if name not in tints.setdefault(pos, []):
                    tints[pos].insert(0 if name in ("danger", "reach") else len(tints[pos]), name)
    for pos in in_range:
        tints[pos] = ["reach", *tints.get(pos, ())]
    x, y = sheet.zoom.anchor
    for pos, names in tints.items():
        if pos in leaving_out or not sheet.shows(pos):
            continue
        sheet.tint(pos, names[0])
        first = 0 if board.tile(pos).tone in GROUNDS else 1  # only bare ground may be hidden
        if pos not in written:
            if (patterned := [name for name in names if TINTS[name].pattern]) and first < sheet.zoom.wide:
                both = {"danger", "watched"} <= set(names)
                _pattern(sheet, pos, (x + first, y), TINTS[patterned[0]], BOTH if both else "")
            if first and sheet.zoom == COMPACT:
                sheet.underline(pos)


def _pattern(sheet: Sheet, pos: Pos, offset: Pos, tint: Tint, glyph: str) -> None:
    """Faint, so that whoever stands among them stands out."""
    if under := sheet.under(pos, offset):
        tone = tone_of(tint.pattern_tone)
        ink = mixed(under.ground or 0, tone.ink, 0.42) if sheet.theme.blends else tone.ansi
        if sheet.theme.colours == "256":
            ink = tint.pattern_of_256
        sheet.put(pos, offset, cell(sheet.theme, glyph or tint.pattern, ink, under.ground))


def _draw_paths(sheet: Sheet, board: Board, view: View) -> None:
    things = {thing.id: thing for thing in view.things}
    for path in view.hud.paths:
        if walker := things.get(path.id):
            at = walker.pos
            for letter in filter(ARROWS.__contains__, path.steps):
                sheet.write(at := step(at, letter), sheet.zoom.anchor, ARROWS[letter], board.look(walker).tone)


def draw_marks(sheet: Sheet, board: Board, view: View) -> None:
    theme, zoom = sheet.theme, sheet.zoom
    _draw_paths(sheet, board, view)
    for mark in view.hud.marks:
        look = board.legend.looks.get(mark.look)
        if look is None or not look.glyph:
            continue
        glyphs = (wide_glyph_of(look, theme) if zoom != COMPACT else ()) or (glyph_of(look, theme),)
        for pos in filter(sheet.shows, mark.tiles):
            if look.figure and zoom.has_figures and not theme.ascii_only:
                sheet.stamp(pos, sprite(theme, look.figure, look.tone, zoom.wide, zoom.tall))
                if leaves_room_for_glyph(look.figure):
                    sheet.write(pos, (zoom.corner, 0), glyph_of(look, theme), look.tone)
            else:
                for x, glyph in enumerate(glyphs, zoom.anchor[0]):
                    sheet.write(pos, (x, zoom.anchor[1]), glyph, look.tone)
