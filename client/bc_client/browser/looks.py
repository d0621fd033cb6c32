"""A board's terrain and looks, with all that the page needs to paint them."""

from msgspec import Struct
from msgspec.structs import replace

from bc_client.screen.drawing.colour import Colour
from bc_client.screen.drawing.palette import GROUNDS, TINTS, tone_of
from bc_client.screen.map import art
from bc_client.words.danger import tint_of
from bc_shared.board import UNKNOWN
from bc_shared.legend import Legend, Look, Picture

# For a creature that brings no picture. It takes the look's tone, and carries its glyph.
_PERSON = (
    "................", "......----......", ".....-####-.....", ".....#ssss#.....", ".....#ksks#.....",
    "......ssSS......", "....++####--....", "...++######--...", "...+#######--...", "...s#######-s...",
    "....#######-....", "....#######-....", "....########....", ".....BB..BB.....", ".....BB..BB.....",
    "................",
)  # fmt: skip
_BRUTE = (
    "................", "...e........e...", "...ee.++++.ee...", "....e+####-e....", "....+#r##r#-....",
    "....+######-....", "..+++#wkkw#---..", ".++##########--.", ".+#-########-#-.", ".+#.########.#-.",
    ".ee.########.ee.", "....-######-....", "....###..###....", "....##-..##-....", "...e#e....e#e...",
    "................",
)  # fmt: skip
_BOX = ("." * 16,) * 5 + ("...++++++++++...",) * 2 + ("...+########-...",) * 6 + ("...----------...",) + ("." * 16,) * 2
_CHALICE = (
    "................", "..YyyyyyyyyyyY..", "..yRrrrrrrrrRY..", "..yyRrrqrrrRyY..", "..YwyyyrryyyYY..",
    "...wyyyryyyYY...", "...YyyyryyyYY...", "....YyyyyyYY....", ".....YYyYYY.....", ".......yY.......",
    "......yrrY......", ".......yY.......", "......yyYY......", "....yyyyyYYY....", "...YYYYYYYYYY...",
    "................",
)  # fmt: skip


CLOAKS = (0xE0244A, 0xA060FF, 0x20C0B0, 0xF09030)  # by seat


class Drawn(Struct, frozen=True, omit_defaults=True):
    tone: str
    ink: Colour
    layer: int
    picture: Picture = ()
    glyph: str = ""  # written on it, or alone, if it has no picture of its own
    solid: bool = False
    dark: bool = False  # here light is a rule, and a vampire's own must not be taken for it
    hp: int = 0
    drunk: bool = False  # its blood is shown
    walks: bool = False
    badge: str = ""
    rails: int = 0
    glow: Colour = 0
    limb: Colour = 0
    tint: str = ""
    cloaks: tuple[Colour, ...] = ()  # inks, by seat


class Terrain(Struct, frozen=True):
    rows: tuple[str, ...]
    tiles: dict[str, Drawn]
    looks: dict[str, Drawn] = {}
    tints: dict[str, tuple[Colour, float, str]] = {}  # the colour, its strength and its pattern


def _stand_in(look: Look) -> Picture:
    if look.glyph == "@" or look.touch == "drink":
        return _PERSON
    if look.move or look.touch == "blow":
        return _BRUTE if look.attack else _PERSON if look.move else _BOX
    return _BOX if look.touch != "pass" else ()


def _ink(tone_name: str) -> Colour:
    tone = tone_of(tone_name)
    return tone.plate if tone_name == "alarm" and tone.plate else tone.ink


def drawn(look: Look, picture: Picture = ()) -> Drawn:
    picture = picture or (_CHALICE if look.verb == "pour" else ())
    is_ground = (
        look.tone in (*GROUNDS, "wall", "raised", "lava", "water")
        and not look.move
        and (not look.figure or look.tone == "water")
    )
    is_bare = not (picture or is_ground or art.rails_of(look))
    glow, limb = art.glow_of(look), art.limb_of(look)
    return Drawn(
        look.tone, _ink(look.tone), look.layer,
        picture=_stand_in(look) if is_bare else picture,
        glyph=(look.fancy or look.glyph)[:1].strip() if is_bare else "",
        solid=look.touch in ("block", "use"), dark=look.cover > 0,
        hp=look.hp, drunk=look.touch == "drink", walks=look.move > 0,
        badge=look.badge[:1], rails=art.rails_of(look), glow=_ink(glow) if glow else 0, limb=_ink(limb) if limb else 0,
        tint=look.tint or "" if look.glyph else tint_of(look),
    )  # fmt: skip


def wears_cloaks(legend: Legend) -> bool:
    """Where no tone tells one side from another, each seat has a colour of its own."""
    return len({look.tone for look in legend.looks.values() if look.glyph == "@"}) == 1


def terrain_of(legend: Legend) -> Terrain:
    pictures = legend.pictures
    looks = {key: drawn(look, pictures.get(key, ())) for key, look in legend.looks.items()}
    for key, look in legend.looks.items():
        usual = legend.looks.get(kind := key.partition(":")[0], look)
        if looks[key] == looks.get(kind) and look.glyph != usual.glyph:  # nothing else would tell the state
            looks[key] = replace(looks[key], badge=look.glyph[:1])
        if look.glyph == "@" and wears_cloaks(legend):
            looks[key] = replace(looks[key], ink=CLOAKS[0], cloaks=CLOAKS)
    return Terrain(
        legend.rows,
        {glyph: drawn(look, pictures.get(glyph, ())) for glyph, look in legend.tiles.items()},
        looks | {"": drawn(UNKNOWN)},
        {name: (tint.colour, tint.strength, tint.pattern) for name, tint in TINTS.items()},
    )


def key_of(legend: Legend, look: Look) -> str:
    """What the page knows its picture by."""
    return next((key for table in (legend.looks, legend.tiles) for key, each in table.items() if each is look), "")
