"""Tones, grounds and tints, as cells that the terminal can show.

With colour the game paints its own dark ground, so a light terminal reads the same as a dark one.
Without, it leaves the terminal's own colours alone and uses only bold, dim, underline and reverse.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from bc_client.screen.drawing import colour as c
from bc_client.screen.drawing.colour import Colour, colour_of_256, index_of_256, legible, mixed
from bc_client.screen.drawing.typeset import in_ascii

Colours = Literal["none", "16", "256", "true"]
Effects = tuple[str, ...]  # of "bold", "dim", "underline" and "reverse"

BOLD, DIM, UNDERLINE, REVERSE = ("bold",), ("dim",), ("underline",), ("reverse",)
LAST_HOUR = 11
PAGE = 0x0D0B12
_BLOCKS = frozenset(map(chr, range(0x2580, 0x25A0)))


class Theme(NamedTuple):
    colours: Colours
    ascii_only: bool
    hour: int = 0  # from the dead of night to LAST_HOUR

    @property
    def blends(self) -> bool:
        """There are enough colours for light and shade."""
        return self.colours in ("256", "true")


class Cell(NamedTuple):
    char: str  # empty for the second half of a wide character
    ink: Colour | None = None  # None is the terminal's own
    ground: Colour | None = None
    effects: Effects = ()


class Tone(NamedTuple):
    ink: Colour
    ansi: Colour
    bold: bool = True
    plate: Colour | None = None  # a ground of its own
    ansi_plate: Colour | None = None
    without_colour: Effects = BOLD


_TONES = {
    "plain": Tone(0xD2CEDA, c.GREY, False, without_colour=()),
    "white": Tone(0xFFFFFF, c.WHITE),
    "dim": Tone(0x928CA3, c.GREY, False, without_colour=()),
    "rule": Tone(0x564F70, c.DARK_GREY, False, without_colour=DIM),
    "floor": Tone(0x77718A, c.DARK_GREY, False, without_colour=DIM),
    "lit": Tone(0xE8D8A8, c.BRIGHT_YELLOW, False, without_colour=()),
    "indoors": Tone(0x77718A, c.DARK_GREY, False, without_colour=DIM),
    "leaf": Tone(0x4F9A5A, c.GREEN, False, without_colour=()),
    "water": Tone(0x4F7FD0, c.BLUE, False, without_colour=()),
    "wall": Tone(0xB5AEC4, c.WHITE, False, 0x5D566E, c.DARK_GREY),
    "raised": Tone(0xE8DDB5, c.WHITE, False, 0x584A40, c.DARK_GREY),
    "lava": Tone(0xFF6A14, c.RED, False, 0x5F0F00, without_colour=DIM),
    "red": Tone(0xFF626B, c.BRIGHT_RED),
    "blood": Tone(0xB42A2E, c.RED, False, without_colour=()),
    "green": Tone(0x92E072, c.BRIGHT_GREEN),
    "yellow": Tone(0xFFD787, c.BRIGHT_YELLOW),
    "gold": Tone(0xFFD21F, c.BRIGHT_YELLOW),
    "orange": Tone(0xFF9024, c.YELLOW),
    "brown": Tone(0xD98E5F, c.YELLOW),
    "beige": Tone(0xD7D2B4, c.WHITE, False, without_colour=()),
    "blue": Tone(0x87AFFF, c.BRIGHT_BLUE),
    "cyan": Tone(0x72D8FF, c.BRIGHT_CYAN),
    "magenta": Tone(0xFF8FE0, c.BRIGHT_MAGENTA),
    "you": Tone(0xFFFFFF, c.WHITE, True, 0xC2125F, c.MAGENTA, BOLD + REVERSE),
    "instruction": Tone(0x000000, c.BLACK, False, 0xFFD21F, c.BRIGHT_YELLOW, BOLD + REVERSE),
    "alarm": Tone(0xFFFFFF, c.WHITE, True, 0xB3121B, c.RED, BOLD + REVERSE),
}

GROUNDS = ("floor", "lit", "indoors")  # the tones of bare ground


class Tint(NamedTuple):
    """Laid over a tile. Its pattern says the same as its colour, for those who cannot see that."""

    colour: Colour
    strength: float
    of_256: Colour
    ansi: Colour | None  # None keeps the ground, and leaves it to the pattern
    without_colour: Effects = UNDERLINE
    pattern: str = ""
    pattern_tone: str = "plain"
    pattern_of_256: Colour = 0xAFD7FF


TINTS = {
    "danger": Tint(0xD01828, 0.26, 0x5F0000, None, (), "×", "red", 0xD75F5F),
    # The 256 have no dark amber, so there the pattern carries the colour.
    "watched": Tint(0xE8C040, 0.20, 0x303030, None, (), "°", "yellow", 0xD7AF5F),
    "mist": Tint(0xB8C8E0, 0.42, 0x5F8787, c.BLUE, (), "≈", "white"),
    "reach": Tint(0x18B0B0, 0.30, 0x005F5F, c.BLUE),
    "plan": Tint(0xC02898, 0.42, 0x5F005F, c.MAGENTA),
    "target": Tint(0xE01830, 0.62, 0xAF0000, c.RED, REVERSE),
    "shadow": Tint(0x000000, 0.6, 0x080808, c.BLACK, ()),
    "you": Tint(0xD0146A, 0.4, 0x87005F, c.MAGENTA, ()),
    "cursor": Tint(0xFFFFFF, 0.85, 0xFFFFFF, c.GREY, BOLD + UNDERLINE + REVERSE),
}

_HORIZONS = (0x1C1438, 0x261646, 0x4A1F58, 0x6A2C48, 0x7A3418)
_HORIZONS_OF_256 = (0x262626, 0x303030, 0x5F005F, 0x5F005F, 0x875F00)


def tone_of(name: str) -> Tone:
    return _TONES.get(name, _TONES["plain"])


def hour_of(turn: int, dawn: int) -> int:
    return max(0, min(LAST_HOUR, turn * (LAST_HOUR + 1) // (dawn + 1)))


def through_the_night(stages: tuple[Colour, ...], hour: int) -> Colour:
    """The stages are evenly spaced from the first hour to the last."""
    place = hour * (len(stages) - 1) / LAST_HOUR
    earlier = min(int(place), len(stages) - 2)
    return mixed(stages[earlier], stages[earlier + 1], place - earlier)


def ground_of(theme: Theme, name: str) -> Colour | None:
    """The page, the horizon that lies behind the clock, or a banner."""
    if theme.colours == "none":
        return None
    if name == "page":
        return PAGE if theme.blends else c.BLACK
    if name == "banner":
        return 0x5F005F if theme.blends else c.MAGENTA
    if theme.colours == "true":
        return through_the_night(_HORIZONS, theme.hour)
    if theme.colours == "256":
        return _HORIZONS_OF_256[theme.hour * len(_HORIZONS_OF_256) // (LAST_HOUR + 1)]
    return c.BLUE if theme.hour * 3 < LAST_HOUR * 2 else c.MAGENTA


@lru_cache(maxsize=32768)
def cell(theme: Theme, char: str, ink: Colour | None, ground: Colour | None, effects: Effects = ()) -> Cell:
    """Reduced to what the terminal shows, so that two cells which look the same are equal and not sent twice."""
    if theme.ascii_only:
        char = in_ascii(char)
    if theme.colours == "none":
        ink = ground = None
    elif theme.colours == "256":
        ink, ground = (None if part is None else colour_of_256(index_of_256(part)) for part in (ink, ground))
    if char == " " and not {"reverse", "underline"} & set(effects):
        return Cell(char, None, ground)
    return Cell(char, ink, ground, tuple(sorted(set(effects))))


@lru_cache(maxsize=16384)
def toned(theme: Theme, char: str, tone_name: str, ground: Colour | None) -> Cell:
    """The ground shows unless the tone has a plate."""
    tone = tone_of(tone_name)
    if theme.colours == "none":
        return cell(theme, char, None, None, tone.without_colour)
    ink, plate = (tone.ink, tone.plate) if theme.blends else (tone.ansi, tone.ansi_plate)
    if plate is None:
        ink, plate = legible(ink, ground or 0), ground
    return cell(theme, char, ink, plate, BOLD if tone.bold else ())


@lru_cache(maxsize=16384)
def tinted(theme: Theme, under: Cell, tint_name: str) -> Cell:
    tint = TINTS[tint_name]
    if theme.colours == "none":
        return cell(theme, under.char, None, None, under.effects + tint.without_colour)
    ink = under.ink
    if theme.colours == "true":
        ground = mixed(under.ground or 0, tint.colour, tint.strength)
    elif theme.colours == "256":
        ground = tint.of_256
    elif tint.ansi is None:
        return under
    else:
        ground = tint.ansi
    if under.char in _BLOCKS and theme.blends:
        ink = mixed(ink or 0, tint.colour, tint.strength / 2)
    elif ink is not None:
        ink = legible(ink, ground)
    return cell(theme, under.char, ink, ground, under.effects)
