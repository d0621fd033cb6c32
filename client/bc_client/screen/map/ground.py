"""Drawing the terrain: solid walls with a side to them, lit floors, tracks and lava."""

from functools import lru_cache

from bc_client.screen.drawing import colour as c
from bc_client.screen.drawing.colour import Colour, mixed, scaled
from bc_client.screen.drawing.palette import BOLD, DIM, Cell, Theme, cell, tone_of, toned
from bc_client.screen.map.art import leaves_room_for_glyph, rails_of
from bc_client.screen.map.glyphs import glyph_of, wide_glyph_of
from bc_client.screen.map.light import UNSEEN, Lighting, lit
from bc_client.screen.map.pixels import over, sprite
from bc_client.screen.map.terrain import Patch, patches_of, smooth_noise
from bc_client.screen.map.tracks import track_figure, track_glyphs
from bc_client.screen.map.zoom import BOARDS, COMPACT, SQUARE, Zoom
from bc_shared.board import EDGE, Board, Lazy
from bc_shared.grid import Box
from bc_shared.legend import Look

_SURFACES = {"floor": 0x242134, "raised": 0x524538, "wall": 0x625B75, "void": 0x242134}
_SURFACES |= {"lit": 0x574C48, "indoors": 0x2E2020}
_LAVA = (0x300806, 0x420B06, 0x5C1005, 0x821C04, 0xB43806, 0xE8701A)
_LAVA_OF_256 = (0x080808, 0x080808, 0x870000, 0xAF0000, 0xD75F00, 0xFF8700)  # without the red of danger
_LIT_WALL_OF_256 = 0x5F5F87  # its one slate; the nearest to each shade would be a grey, like the unlit walls
# Each ring of light is sent again whenever the player moves, so the floor, which is most of the map, has few.
_FLOOR_LEVELS = (1, 1, 1, 3, 3, 6, 6, 6)
_FLOOR_DOT = 0x555066

Block = list[list[Cell]]  # the rows of one tile


@lru_cache(maxsize=BOARDS)
def ground(board: Board, theme: Theme, zoom: Zoom, window: Box, lighting: Lighting) -> list[list[Cell]]:
    """The rows of cells for a window of tiles. They are shared, so copy one before changing it."""
    left, top, right, bottom = window
    patches, levels, glows = patches_of(board), lighting.levels(window), lighting.glow_by_tile()
    blocks = _blocks(board, theme, zoom)
    rows: list[list[Cell]] = []
    for y in range(top, bottom + 1):
        strip: list[list[Cell]] = [[] for _ in range(zoom.tall)]
        for x in range(left, right + 1):
            patch, level = patches[x, y], levels.get((x, y), UNSEEN)
            if glows and glows.get((x, y), 0) > patch.glow:
                patch = patch._replace(glow=glows[x, y])
            for row, part in zip(strip, blocks[patch, level], strict=True):
                row += part
        rows += strip
    return rows


@lru_cache(maxsize=BOARDS)
def _blocks(board: Board, theme: Theme, zoom: Zoom) -> Lazy[tuple[Patch, int], Block]:
    """The tiles drawn so far, by patch and level of light."""
    return Lazy(lambda key: _block(board, theme, zoom, *key))


def _block(board: Board, theme: Theme, zoom: Zoom, patch: Patch, level: int) -> Block:
    look = board.legend.tiles.get(patch.glyph, EDGE)
    if patch.surface == "void":
        return _filled(zoom, cell(theme, " ", None, _shade(theme, "void", 1, patch, UNSEEN)))
    if patch.surface == "lava":
        return _lava(theme, zoom, look, patch, level)
    if patch.surface == "wall" and look.touch == "block":
        return _wall(theme, zoom, look, patch, level) if theme.blends else _flat_wall(theme, zoom, look, patch, level)
    return _open_tile(theme, zoom, look, patch, level)


def _filled(zoom: Zoom, filler: Cell) -> Block:
    return [[filler] * zoom.wide for _ in range(zoom.tall)]


def _shade(theme: Theme, surface: str, brightness: float, patch: Patch, level: int) -> Colour:
    if not theme.blends:
        return c.DARK_GREY if surface in ("wall", "raised") and level != UNSEEN else c.BLACK
    # Among 256 colours a faint glow would jump to a strong one, so there it only brightens.
    glow = patch.glow if theme.colours == "true" else scaled(c.WHITE, round(c.lightness(patch.glow) / 2, 2))
    stands = surface in ("wall", "raised")
    hour = 0 if stands and theme.colours == "256" else theme.hour  # or unlit walls would outshine the slate at dawn
    return lit(scaled(_SURFACES[surface], brightness), level, glow, hour, stands=stands)


def _wall(theme: Theme, zoom: Zoom, look: Look, patch: Patch, level: int) -> Block:
    brightness = 0.6 if patch.buried else 0.93 + 0.045 * patch.grain
    top = _shade(theme, "wall", brightness, patch, level)
    side = _shade(theme, "wall", brightness * (0.72 if zoom.has_figures else 0.52), patch, level)
    if theme.colours == "256" and level != UNSEEN and not patch.buried:
        top = _LIT_WALL_OF_256
    if theme.ascii_only or zoom == COMPACT:
        return _filled(zoom, cell(theme, glyph_of(look, theme), mixed(top, c.WHITE, 0.13), top))
    block = _filled(zoom, cell(theme, " ", None, top))
    if patch.faces_south and zoom == SQUARE:
        block[0] = [cell(theme, "▃", side, top)] * zoom.wide
    elif patch.faces_south:
        for row in range(zoom.tall // 2, zoom.tall):
            block[row] = [_bricks(theme, side, column * 4 // zoom.wide + patch.grain) for column in range(zoom.wide)]
    return block


def _bricks(theme: Theme, side: Colour, place: int) -> Cell:
    """Two courses, the lower one darker and set over by half a brick."""
    upper, lower = 1.06 - 0.14 * (place // 2 % 2), 0.86 - 0.12 * ((place + 1) // 2 % 2)
    return cell(theme, "▄", scaled(side, lower), scaled(side, upper))


def _flat_wall(theme: Theme, zoom: Zoom, look: Look, patch: Patch, level: int) -> Block:
    as_text = theme.ascii_only or zoom == COMPACT
    if level == UNSEEN:
        return _filled(zoom, toned(theme, glyph_of(look, theme) if as_text else "░", "rule", c.BLACK))
    if as_text:
        return _filled(zoom, cell(theme, glyph_of(look, theme), c.GREY, c.DARK_GREY))
    if theme.colours == "none":
        return _filled(zoom, cell(theme, "▒", None, None))
    block = _filled(zoom, cell(theme, " ", None, c.DARK_GREY))
    if patch.faces_south:
        block[-1] = [cell(theme, "▒" if zoom.has_figures else "▂", c.BLACK, c.DARK_GREY)] * zoom.wide
    return block


def _lava(theme: Theme, zoom: Zoom, look: Look, patch: Patch, level: int) -> Block:
    glyph = glyph_of(look, theme)
    if not theme.blends:
        return _filled(zoom, cell(theme, glyph, c.RED, c.BLACK, DIM if theme.colours == "none" else ()))
    heats = _LAVA if theme.colours == "true" else _LAVA_OF_256

    def heat(column: int, half_row: float) -> Colour:
        x, y = patch.pos[0] + (column + 0.5) / zoom.wide, patch.pos[1] + (half_row + 0.5) / zoom.tall / 2
        vein = 1 - abs(2 * (0.75 * smooth_noise(x / 3.4, y / 2.1) + 0.25 * smooth_noise(x, y)) - 1)
        warmth = vein**5 * (0.35 + 0.75 * smooth_noise(x / 6 + 9, y / 4))
        if zoom == COMPACT:  # too coarse for veins
            warmth = (0.62 if theme.colours == "true" else 1.4) * smooth_noise(x / 5, y / 2.5) ** 1.5
        if level == UNSEEN or (patch.shaded and y % 1 < 0.5):
            warmth /= 3
        return heats[min(len(heats) - 1, int(warmth * len(heats)))]

    def molten(column: int, row: int) -> Cell:
        if theme.ascii_only or zoom == COMPACT:
            colour = heat(column, 2 * row + 0.5)
            if theme.colours == "256":
                return cell(theme, glyph, max(colour, 0xAF0000), heats[0])
            return cell(theme, glyph, mixed(colour, tone_of("lava").ink, 0.5), colour)
        upper, lower = heat(column, 2 * row), heat(column, 2 * row + 1)
        return cell(theme, " " if upper == lower else "▄", lower, upper)

    return [[molten(column, row) for column in range(zoom.wide)] for row in range(zoom.tall)]


def _open_tile(theme: Theme, zoom: Zoom, look: Look, patch: Patch, level: int) -> Block:
    brightness = 0.93 if zoom.has_figures and patch.grain else 1.0  # large tiles are chequered, to be counted
    if look.cover or patch.surface == "lit":  # here light is a rule, and the player's own must not be taken for it
        level, brightness = min(level, 1), brightness * (0.8 if look.cover else 1)
    elif level != UNSEEN and not zoom.has_figures:
        level = _FLOOR_LEVELS[level]
    base = _shade(theme, patch.surface, brightness, patch, level)
    block = _filled(zoom, cell(theme, " ", None, base))
    if theme.blends and zoom.has_figures and not theme.ascii_only:
        if patch.spans_lava:
            block = _lava(theme, zoom, look, patch._replace(shaded=True), UNSEEN)
        dark = _shade(theme, patch.surface, brightness * 0.62, patch, level)
        if patch.faces_south and patch.surface == "raised":
            block[-1] = [cell(theme, "▄", dark, base)] * zoom.wide
    if look.tone == "floor" and level == UNSEEN:
        return block

    is_faded = level == UNSEEN and look.touch != "use"  # a landmark shows from anywhere
    figure = track_figure(rails_of(look), patch.joins) if rails_of(look) else look.figure
    x, y = zoom.anchor
    if figure and zoom.has_figures and not theme.ascii_only:
        for column, row, quarters in sprite(theme, figure, "rule" if is_faded else look.tone, zoom.wide, zoom.tall):
            if 0 <= column < zoom.wide and 0 <= row < zoom.tall:
                block[row][column] = over(theme, quarters, block[row][column])
        if leaves_room_for_glyph(figure):
            block[0][zoom.corner] = _marking(theme, glyph_of(look, theme), look, base, is_faded)
        return block

    glyphs: tuple[str, ...] = (glyph_of(look, theme),)
    if rails_of(look) and not theme.ascii_only:
        glyphs = track_glyphs(rails_of(look), patch.joins)[: zoom.wide]
    elif zoom != COMPACT:
        glyphs = wide_glyph_of(look, theme) or glyphs
    block[y][x : x + len(glyphs)] = [_marking(theme, glyph, look, base, is_faded) for glyph in glyphs]
    return block


def _marking(theme: Theme, glyph: str, look: Look, base: Colour, is_faded: bool) -> Cell:
    tone = tone_of(look.tone)
    if not theme.blends:
        return toned(theme, glyph, "rule" if is_faded else look.tone, base)
    if look.tone == "floor":
        return cell(theme, glyph, _FLOOR_DOT, base)
    if is_faded or look.tone in ("raised", "lit"):
        return cell(theme, glyph, mixed(base, tone.ink, 0.5), base)
    return cell(theme, glyph, tone.ink, base, BOLD if tone.bold and not rails_of(look) else ())
