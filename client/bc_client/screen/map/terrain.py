"""What each tile of a map is like, from its look and its neighbours. None of it changes during a game."""

from functools import lru_cache, partial
from math import floor
from typing import NamedTuple

from bc_client.screen.drawing.colour import Colour
from bc_client.screen.map.art import glow_of, rails_of
from bc_client.screen.map.light import GLOW_RADIUS, glow_at
from bc_client.screen.map.zoom import BOARDS
from bc_shared.board import Board, Lazy
from bc_shared.grid import DIRECTIONS, Pos, beside, box_around, step, tiles_in
from bc_shared.legend import Look

GRAINS = 4
_GROUNDS = ("floor", "raised", "lava")  # the tones of tiles that a track does not lead to


class Patch(NamedTuple):
    glyph: str  # in the legend's rows; empty beyond the edge
    surface: str = "floor"  # or "lit", "indoors", "wall", "raised", "lava" or "void"
    grain: int = 0  # so that a stretch of wall is not all one shade
    faces_south: bool = False  # the tile below is lower, so this one's side shows
    buried: bool = False  # a wall with only walls round it
    shaded: bool = False  # the tile above is higher
    joins: str = ""  # the directions in which its track goes on
    glow: Colour = 0
    spans_lava: bool = False  # it stands in lava, which shows through
    pos: Pos = (0, 0)  # kept only where each tile is drawn differently


def noise(x: int, y: int) -> float:
    """From 0 to 1, and always the same for one place."""
    mixed = (x * 374761393 + y * 668265263) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 13) * 1274126177) & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) % 1024 / 1024


def smooth_noise(x: float, y: float) -> float:
    left, top = floor(x), floor(y)
    across, down = (part * part * (3 - 2 * part) for part in (x - left, y - top))
    above, below = (noise(left, row) * (1 - across) + noise(left + 1, row) * across for row in (top, top + 1))
    return above * (1 - down) + below * down


def _surface(look: Look) -> str:
    return look.tone if look.tone in ("wall", "raised", "lava", "lit", "indoors") else "floor"


def _height(look: Look) -> int:
    return {"wall": 3, "raised": 2, "lava": 0}.get(_surface(look), 1)


@lru_cache(maxsize=BOARDS)
def patches_of(board: Board) -> Lazy[Pos, Patch]:
    glows = {glyph: tone for glyph, look in board.legend.tiles.items() if (tone := glow_of(look))}
    return Lazy(partial(_patch, board, glows))


def _patch(board: Board, glows: dict[str, str], pos: Pos) -> Patch:
    glyph, look = board.glyph(pos), board.tile(pos)
    if not glyph:
        return Patch("", "void")
    surface = _surface(look)
    shaded = _height(board.tile(step(pos, "N"))) > _height(look)
    if surface == "lava":
        return Patch(glyph, surface, shaded=shaded, pos=pos)
    below, glow = step(pos, "S"), _glow(board, glows, pos)
    faces_south = not board.glyph(below) or _height(board.tile(below)) < _height(look)
    if surface == "wall":
        buried = all(board.tile(near).tone == "wall" for near in tiles_in(box_around(pos, 1)))
        return Patch(glyph, surface, int(noise(*pos) * GRAINS), faces_south, buried, glow=glow)
    patch = Patch(glyph, surface, sum(pos) % 2, faces_south, False, shaded, _joins(board, pos), glow)
    lava_beside = [near for near in beside(pos) if board.tile(near).tone == "lava"]
    if look.tone not in _GROUNDS and len(lava_beside) >= 2:
        return patch._replace(spans_lava=True, pos=pos)
    return patch


def _joins(board: Board, pos: Pos) -> str:
    if not rails_of(board.tile(pos)):
        return ""
    near = {letter: board.tile(step(pos, letter)) for letter in DIRECTIONS}
    return "".join(letter for letter, look in near.items() if look.touch == "pass" and look.tone not in _GROUNDS)


def _glow(board: Board, glows: dict[str, str], pos: Pos) -> Colour:
    x, y = pos
    left, brightest = max(0, x - GLOW_RADIUS), 0
    for row in range(max(0, y - GLOW_RADIUS), min(board.height, y + GLOW_RADIUS + 1)):
        near = board.rows[row][left : x + GLOW_RADIUS + 1]
        if not glows.keys().isdisjoint(near):
            for column, glyph in enumerate(near, left):
                if glyph in glows:
                    brightest = max(brightest, glow_at(glows[glyph], column - x, row - y))
    return brightest
