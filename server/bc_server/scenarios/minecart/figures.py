"""How the mine is drawn. bc_shared.legend explains the letters."""

from bc_server.scenarios.illustration import Illustrations
from bc_server.scenarios.ritual.figures import VAMPIRE

PRONE = (
    "......",
    "......",
    "ww###.",
    "######",
)
CART_FRONT = (
    "++++++++",
    "#######.",
    "------..",
    "ggkkgggg",
)
PLUME = (
    ".y..y.",
    ".#yy#.",
    "##yy##",
    "######",
)
LEVER = (
    "....rr",
    "...#..",
    "..#...",
    "gggggg",
)
STAIRS = ("gggggggg", "........", "gggggggg", "........")
PAD = ("..----..", "--....--", "--....--", "..----..")
TUNNEL = ("gggggggg", "ggkkkkgg", "ggkkkkgg", "ggkkkkgg")
BARREL = (".bbbbbb.", "gggggggg", "bbbbbbbb", ".gggggg.")
STALACTITES = ("gggggggg", ".ww.www.", ".w...w..", ".....w..")
BROKEN_TRACK = ("--#....-", ".b...#..", "..#...b.", "-....#--")

TILES: Illustrations = {
    "~": {"glow": "lava"},
    "=": {"rails": 2},
    "-": {"rails": 1},
    "/": {"figure": STAIRS, "wide": "//"},
    "o": {"figure": PAD, "wide": "()"},
    "T": {"figure": TUNNEL},
    "B": {"figure": BARREL, "wide": "BB"},
    "V": {"figure": STALACTITES, "wide": "VV"},
    "x": {"figure": BROKEN_TRACK, "wide": "xx"},
}
LOOKS: Illustrations = {
    "vampire": {"figure": VAMPIRE},
    "vampire:prone": {"figure": PRONE, "badge": "_"},
    "vampire:enemy-prone": {"figure": PRONE},
    "cart": {"figure": CART_FRONT, "wide": "▄▟", "fancy": "▟"},
    "cart-back": {"figure": tuple(row[::-1] for row in CART_FRONT), "wide": "▙▄", "fancy": "▙", "limb": ""},
    "points": {"figure": LEVER},
    "plume": {"figure": PLUME, "glow": "lava"},
    "lever": {"figure": LEVER},
}
