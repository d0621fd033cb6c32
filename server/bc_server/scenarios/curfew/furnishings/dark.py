"""Lamps, and the dark between them. Both are terrain, so whatever asks about sight knows of them."""

from typing import Any

from msgspec.structs import replace

from bc_server.engine.maps import FLOOR, Map
from bc_server.scenarios.curfew.content import Content
from bc_server.scenarios.curfew.furnishings.scenery import HALL, explained, laid
from bc_server.scenarios.curfew.furnishings.watch import ROUND
from bc_shared.board import Board
from bc_shared.legend import Legend, Look
from bc_shared.long_work import unhurried
from bc_shared.sight import Vision

LAMP, LAMPLIGHT, DARK_SIGHT = "*", 3, 2  # the last two are in tiles
_LIT = {FLOOR: "'", ROUND: ";"}  # by the terrain that a lamp shines on


class Lamps(Content):
    tiles = {
        LAMP: Look(
            "lamp", LAMP, "gold", touch="block", fancy="☼", figure=("..####..", "..#ww#..", "...--...", "...--...")
        )
    }


class Dark(Content):
    def is_in(self, drawn: Map, rules: Any) -> bool:
        return bool(rules.dark)

    def describe(self, usual: Legend, drawn: Map, rules: Any) -> Legend:
        board, light = Board(usual), Vision(LAMPLIGHT, stopped_by_walls=True)
        lit = {pos for lamp in unhurried(drawn.find(LAMP), 8) for pos in light.tiles(board, lamp)}
        tiles = {
            glyph: replace(look, cover=DARK_SIGHT) if look.touch == "pass" and glyph != HALL else look
            for glyph, look in usual.tiles.items()
        }
        unlit = f"Here you are seen only from {DARK_SIGHT} tiles away."
        tiles[FLOOR] = replace(tiles[FLOOR], name="dark street", glyph=" ", fancy="", about=unlit)
        for dark, bright in _LIT.items():
            if look := usual.tiles.get(dark):
                tiles[bright] = replace(look, name=f"lit {'street' if dark == FLOOR else look.name}", tone="lit")
        tiles[_LIT[FLOOR]] = replace(tiles[_LIT[FLOOR]], about="Here you are seen from afar. Keep to the dark.")
        return explained(
            laid(replace(usual, tiles=tiles), lit, lambda glyph: _LIT.get(glyph, glyph)),
            f"THE DARK: the living see only {DARK_SIGHT} tiles into it. Halls are lit, and so is all near a lamp.",
        )
