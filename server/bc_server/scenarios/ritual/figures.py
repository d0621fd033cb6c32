"""How the town's people and things are drawn. bc_shared.legend explains the letters."""

from bc_server.scenarios.illustration import Illustrations

VAMPIRE = (
    "#.ww.#",
    "##rr##",
    "#.--.#",
    "..--..",
)
PEASANT = (
    "..ss..",
    ".####.",
    ".#bb#.",
    ".b..b.",
)
LYING = (
    "......",
    "......",
    "ss###.",
    "ss##bb",
)
KNIGHT = (
    "..++.w",
    "####.w",
    "gg##yy",
    ".#.#..",
)
ZOMBIE = (
    "..++..",
    ".#####",
    ".--...",
    "-..-..",
)
CHALICE = (
    "##rrrr##",
    ".######.",
    "...##...",
    "..####..",
)

TILES: Illustrations = {"C": {"figure": CHALICE, "glow": "gold"}}
LOOKS: Illustrations = {
    "vampire": {"figure": VAMPIRE},
    "peasant": {"figure": PEASANT},
    "knight": {"figure": KNIGHT},
    "army": {"figure": KNIGHT},
    "zombie": {"figure": ZOMBIE},
}
