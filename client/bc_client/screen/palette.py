"""Tones, as styles for what the terminal can show.

With colour the game paints its own dark ground, so a light terminal reads the same as a dark one.
Without, it leaves the terminal's own colours alone and uses only bold, dim, underline and reverse.
"""

from typing import Literal

Colours = Literal["none", "16", "many"]

SKIES = ("#121212", "#121212", "#1c1c1c", "#262626", "#303030", "#3a3a3a")  # behind the unlit map, as dawn nears
HORIZONS = ("#00005f", "#00005f", "#5f005f", "#5f5f87", "#875f87", "#af5f5f")  # behind the clock

# tone: (many colours, 16 colours, none)
_INKS = {
    "plain": ("#d0d0d0", "ansigray", ""),
    "white": ("#ffffff bold", "ansiwhite bold", "bold"),
    "dim": ("#949494", "ansigray", ""),
    "rule": ("#585858", "ansibrightblack", "dim"),
    "floor": ("#6c6c6c", "ansigray", ""),
    "wall": ("#a8a8a8 bg:#626262", "ansiwhite bg:ansibrightblack", "bold"),
    "unlit": ("#626262", "ansibrightblack", "dim"),
    "raised": ("#d7d7af bg:#585858", "ansiwhite bg:ansibrightblack", "bold"),
    "lava": ("#ff5f00 bg:#5f0000", "ansired", "dim"),
    "red": ("#ff5f5f bold", "ansibrightred bold", "bold"),
    "green": ("#87d75f bold", "ansibrightgreen bold", "bold"),
    "yellow": ("#ffd787 bold", "ansibrightyellow", "bold"),
    "gold": ("#ffd700 bold", "ansibrightyellow bold", "bold"),
    "orange": ("#ff8700 bold", "ansiyellow bold", "bold"),
    "brown": ("#d7875f bold", "ansiyellow bold", "bold"),
    "beige": ("#d7d7af", "ansiwhite", ""),
    "blue": ("#87afff bold", "ansibrightblue bold", "bold"),
    "cyan": ("#5fd7ff bold", "ansibrightcyan bold", "bold"),
    "magenta": ("#ff87ff bold", "ansibrightmagenta bold", "bold"),
    "you": ("#ffffff bg:#af005f bold", "ansiwhite bg:ansimagenta bold", "bold reverse"),
    "alarm": ("#ffffff bg:#af0000 bold", "ansiwhite bg:ansired bold", "bold reverse"),
}

# A ground ("page", "horizon", "sky", "lit") shows behind a tone with none of its own. A highlight covers both.
_HIGHLIGHTS = {
    "plan": ("bg:#5f005f", "bg:ansimagenta", "underline"),
    "reach": ("bg:#005f5f", "bg:ansiblue", "underline"),
    "danger": ("bg:#870000", "bg:ansired", "underline"),
    "target": ("bg:#af0000 fg:#ffffff bold", "bg:ansired fg:ansiwhite bold", "reverse"),
    "cursor": ("bg:#ffffff fg:#000000", "bg:ansigray fg:ansiblack", "reverse bold underline"),
}


def style(colours: Colours, hour: int, tone: str, ground: str) -> str:
    """`hour` counts from 0, the dead of night, to the last of SKIES."""
    column = ("many", "16", "none").index(colours)
    ink = _INKS.get(tone, _INKS["plain"])[column]
    highlight = _HIGHLIGHTS[ground][column] if ground in _HIGHLIGHTS else ""
    if colours == "none":
        return f"{ink} {highlight}"
    if ground == "horizon":
        behind = HORIZONS[hour] if colours == "many" else "ansiblue" if hour < 4 else "ansimagenta"
    elif colours == "many" and ground in ("sky", "lit"):
        behind = SKIES[hour] if ground == "sky" else _lighter(SKIES[hour])
    else:
        behind = SKIES[0] if colours == "many" else "ansiblack"
    return f"bg:{behind} {ink} {highlight}"


def _lighter(grey: str) -> str:
    return "#" + f"{int(grey[1:3], 16) + 20:02x}" * 3


def hour_of(turn: int, dawn: int) -> int:
    return max(0, min(len(SKIES) - 1, turn * len(SKIES) // (dawn + 1)))
