"""What the lobby calls its games and their rules, and which of them lie one step further in."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from bc_server.loading.difficulty import LEVELS
from bc_server.loading.game_config import Find, GameConfig, MapSource, Menu
from bc_shared.billing import CHRONICLE, DAILY, DIFFICULTIES, HEIST, LESSON
from bc_shared.messages import Option

# By map: the game that it stands for, and what that is. An empty line leaves the map its own.
FIRST_PAGE = {
    LESSON: ("The Lesson", ""),
    HEIST: ("The Heist", "The main game: stealth. Slip past the watch, and feast with your friends."),
    CHRONICLE: ("The Chronicle", ""),
    DAILY: ("The Daily Town", ""),
    "city": ("The Classic Night", "The original, gentle game: hunt in open streets, and carry the blood home."),
    "crypt": ("The Legged Queen", "A boss fight: feed in the village, then cut the legs from under her."),
    "mine": ("The Mine", "Fight each other over lava, with runaway carts and exploding barrels."),
}
# The puzzles, the gentlest first, for someone who has not met the Queen or her creatures.
PUZZLES = {
    "trial-pen": "The gentlest puzzle: the Queen is penned in. Kill her in few turns.",
    "trial-quarters": "A puzzle: kill the Queen in a small room, with a hunter at your heels.",
    "trial-track": "A puzzle: the Queen is six turns from her nest. Get in her way.",
    "trial-gallery": "The last puzzle: drive the Queen past monsters that bite her for you.",
}
HEADINGS = {"curfew": "Stealth towns", "ritual": "Classic towns", "queen": "The Queen", "minecart": "The mine"}
TRIALS, VARIATIONS = "Queen puzzles", "Variations"
PUT_THERE, PLAYED = "The host's maps", "Played here before"

_LENGTHS = {"classic": "Full", "skirmish": "Short"}
_VARIATIONS = {
    "dusk": "Easy stealth",
    "curfew": "Normal stealth",
    "inquisition": "Hard stealth",
    "fledgling": "Endless lives",
    "crusade": "Fierce enemies",
    "short-sight": "Short sight",
    "last-hours": "Late start",
    "final-hour": "Very late start",
}


@lru_cache(maxsize=64)
def described(source: MapSource) -> Option:
    drawn = source(0)
    title = "The Daily Town" if drawn.day else drawn.map.name  # this is remembered past midnight
    return Option(title, drawn.map.description, GameConfig.of(drawn).scenario)


def games_on_offer(menu: Menu) -> dict[str, Option]:
    """The host's map unless it is one of the first page's, then those, then the rest."""
    hosts, first_page = next(iter(menu.maps)), FIRST_PAGE
    if hosts not in FIRST_PAGE:
        first_page = {hosts: (described(menu.maps[hosts]).title, ""), **FIRST_PAGE}
    offered, towns = {}, (name for name in menu.maps if name not in PUZZLES)
    for name in filter(menu.maps.__contains__, dict.fromkeys([*first_page, *towns, *PUZZLES])):
        option, (game, about) = described(menu.maps[name]), first_page.get(name, ("", PUZZLES.get(name, "")))
        heading = TRIALS if name in PUZZLES else HEADINGS.get(option.scenario, "Other maps")
        further = "" if name in (LESSON, HEIST, CHRONICLE, DAILY) else heading
        offered[name] = replace(option, about=about or option.about, game=game, further=further)
    return offered


def finds_on_offer(finds: Mapping[str, Find]) -> dict[str, Option]:
    """Two with one title go by their files' names."""
    offered, titles = {}, Counter(find.file.map.name for find in finds.values())
    for name, find in finds.items():
        drawn, heading = find.file.map, PLAYED if find.was_played else PUT_THERE
        title = drawn.name if titles[drawn.name] == 1 else name
        offered[name] = Option(title, drawn.description or f"From {name}.", find.scenario, further=heading)
    return offered


def rules_label(scenario: str) -> str:
    return "Difficulty" if scenario in LEVELS else "Length" if scenario == "minecart" else "Rules"


def rules_on_offer(scenario: str, abouts: Mapping[str, str]) -> dict[str, Option]:
    """The plain choices from the easiest up, then the variations. `abouts` has a line for each preset."""
    plain = dict(zip(LEVELS.get(scenario, ()), DIFFICULTIES, strict=False))
    if scenario == "minecart":
        plain = _LENGTHS
    elif scenario == "curfew":  # on its own maps, these two presets are the same
        plain = {"dusk": plain["dusk"], "curfew": plain["classic"], **plain}
    offered = {name: Option(title, abouts[name]) for name, title in plain.items() if name in abouts}
    for name, about in abouts.items():
        further = VARIATIONS if name in _VARIATIONS else ""
        offered.setdefault(name, Option(_VARIATIONS.get(name, name.capitalize()), about, further=further))
    return offered
