"""The game's sentences speak of keys. On a touch screen these phrases are swapped for the buttons and taps."""

import re
from functools import lru_cache
from string import ascii_lowercase

_SWAPS = {
    "Press the right arrow 3 times to plan a way to X": "Tap the X to plan a way there",
    "Plan a way to the X with the arrows, so that it ends there": "Tap the X to plan a way that ends there",
    "Press Right 5 times, read the warning, undo one": "Tap him twice, read the warning, and Undo one",
    "Walk into the": "Tap the",
    "Step into him to bite": "Tap him to bite",
    "Press Shift+K to knock here. Then, before Enter,": "Tap Knock here. Then, before Go,",
    "Stay where you are: press Enter": "Stay where you are: tap Wait",
    "K knocks anywhere, f is": "You can knock anywhere, the purple button is",
    "Press f to be a bat, Enter to pick a tile, Enter to go": "Tap Bat, then Choose to pick the tile, then Go",
    "Arrows plan your steps": "Tap a tile to plan your steps",
    "Esc or an arrow stops it": "Tap Stop to stop",
    "Press Enter to start": "Tap Start to begin",
    "Press Enter when you are ready": "Tap Ready when you are",
    "You can leave:": "You can close this page:",
    "Press Enter to come along": "Tap Start to come along",
    "Enter starts it now": "Tap Start to begin now",
    "n picks a five-minute lesson": "The lesson takes five minutes",
    "press q and then l": "tap Leave in the menu, and then Lobby",
    "Press ? for the rules": "Help is in the menu",
    "? has all the rules": "Help has all the rules",
    "c takes you home": "Chalice takes you home",
    "Press m to read": "History has",
    "Press f first": "Tap Hurl first",
    "press N or S": "tap a lever button",
    "e hands over": "Give hands over",
    "f spends": "the power's button spends",
    "which v places": "which Plume places",
    "b throws": "the button throws",
    "or e to spend": "or Surge to spend",
    "(. waits one)": "(Stay waits one)",
    "N or S picks": "a lever button picks",
    "K costs": "it costs",
    "! points": "Ping, in the menu, points",
    **dict.fromkeys((f"On {key}," for key in ascii_lowercase), "With its button,"),
    "Press y or n.": "",
    "Press n.": "",
    "? y/n": "?",
    "(Is Caps Lock on?)": "",
    "press p to resume": "resume",
    "Press any key": "Tap the map",
    "Any key": "A tap",
    "press a key": "come back",
    "Esc takes": "Back takes",
    "Backspace undoes one": "Undo takes one back",
    " (also Space)": "",
    "Enter goes;": "Tap Go;",
    "Enter goes": "then tap Go",
    "Enter starts": "Go starts",
    "Enter lets": "Go lets",
    "press Enter": "tap Go",
    "then Enter": "then Go",
    "Then Enter": "Then Go",
    "Press Tab": "Tap Target",
    "Tab plans": "Target plans",
    "or Tab": "or tap Target",
    "with Tab": "with Target",
}
_PHRASES = re.compile("|".join(map(re.escape, sorted(_SWAPS, key=len, reverse=True))))
_STEPS = re.compile(r"press (Shift\+K, )?((?:(?:Up|Down|Left|Right), )*)(?=then)")


def _steps_by_taps(found: re.Match[str]) -> str:
    steps = f"tap one tile at a time: {found[2].lower()}" if found[2] else ""
    return f"tap Knock, {steps}" if found[1] else steps


@lru_cache(maxsize=1024)
def for_touch(text: str) -> str:
    return _PHRASES.sub(lambda found: _SWAPS[found[0]], _STEPS.sub(_steps_by_taps, text))
