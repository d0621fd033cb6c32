"""How the Queen and her hall are drawn. bc_shared.legend explains the letters."""

from bc_server.scenarios.illustration import Illustrations

TORSO = (
    ".....------.....",
    "...--######--...",
    "..--##++++##--..",
    "..--########--..",
    "...--######--...",
    "....########....",
    "....#rr##rr#....",
    "....w......w....",
)
FOOTFALL = ("...--...", "..-..-..", "..-..-..", "...--...")
EGG = (
    "......",
    "..++..",
    ".####.",
    ".----.",
)
POOL = (
    "......",
    "..---.",
    "--##--",
    ".----.",
)
ROACH = (
    "......",
    "-....-",
    ".####.",
    "-.--.-",
)
BRAIN = (
    ".++++.",
    "#-##-#",
    ".####.",
    "..--..",
)
SEEP = (
    ".++++.",
    "+k++k+",
    "++++++",
    "+.++.+",
)
SLAYER = (
    "..++ww",
    "####.w",
    "####.g",
    "#..#.g",
)
BOMB = (
    "...#..",
    ".gggg.",
    "gggggg",
    ".gggg.",
)
LIT_BOMB = (
    "..y.y.",
    ".####.",
    "######",
    ".####.",
)
MIMIC = (
    "..++..",
    "######",
    ".####.",
    "------",
)
NEST = (
    "......",
    "#.ww.#",
    "######",
    ".----.",
)
CRANK = (
    "#....#",
    ".#++#.",
    "..++..",
    ".gggg.",
)

TILES: Illustrations = {
    **{arrow: {"wide": arrow * 2} for arrow in "^v<>"},
    "+": {"rails": 1},
    "n": {"figure": NEST, "glow": "orange"},
    "w": {"figure": CRANK, "glow": ""},
}
LOOKS: Illustrations = {
    "queen": {"figure": TORSO},
    "queen:red": {"glow": "red"},
    "queen-leg": {"limb": "brown"},
    "queen-leg:red": {"limb": "blood", "badge": "×"},
    "footfall": {"figure": FOOTFALL},
    "egg": {"figure": EGG},
    "pool": {"figure": POOL},
    "roach": {"figure": ROACH},
    "brain": {"figure": BRAIN, "glow": "magenta"},
    "seep": {"figure": SEEP},
    "slayer": {"figure": SLAYER},
    "slayer:asleep": {"badge": "z"},
    "bomb": {"figure": BOMB},
    "bomb:lit": {"figure": LIT_BOMB, "glow": "orange"},
    "bomb:blast": {"figure": ()},
    "mimic": {"figure": MIMIC},
}
