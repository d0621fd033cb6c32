"""The lobby's maps, as a menu of games grouped by what is played on them."""

from typing import NamedTuple

from bc_client.screen.typeset import width
from bc_shared.messages import Choice

GAME = "map"  # the key of the choice that decides the game


class Entry(NamedTuple):
    value: str  # empty for a heading
    title: str
    about: str = ""


def entries(games: Choice, *, spaced: bool = False) -> list[Entry]:
    """An old server sends only the maps' names. With `spaced`, a blank row parts the groups."""
    if len(games.details) != len(games.options):
        return [Entry(option, option) for option in games.options]
    groups: dict[str, list[Entry]] = {}
    for option, detail in zip(games.options, games.details, strict=True):
        groups.setdefault(detail.scenario, []).append(Entry(option, detail.title or option, detail.about))
    menu: list[Entry] = []
    for scenario, group in groups.items():
        if menu and spaced:
            menu.append(Entry("", ""))
        menu += [Entry("", scenario), *group]
    return menu


def roomiest(games: Choice, rows: int, *, explained: bool) -> list[Entry]:
    """The fullest form that fits. With `explained`, the line about each game may have a row to itself."""
    spaced, doubled = entries(games, spaced=True), []
    for entry in spaced:
        doubled += [entry._replace(about=""), entry._replace(title="")] if entry.about else [entry]
    if explained and len(doubled) <= rows:
        return doubled
    return spaced if len(spaced) < rows else entries(games)


def label_of(choice: Choice, option: str) -> str:
    titles = dict(zip(choice.options, (detail.title for detail in choice.details), strict=False))
    return titles.get(option, "").lower() or option


def neighbours(choice: Choice, columns: int) -> tuple[list[str], list[str]]:
    """The options before and after the chosen one, in their own order, as far as they fit."""
    if choice.value not in choice.options or choice.listed:
        return [], []
    index = choice.options.index(choice.value)
    before, after = list(choice.options[:index]), list(choice.options[index + 1 :])
    while (before or after) and sum(width(label_of(choice, option)) + 2 for option in before + after) > columns:
        if len(after) > 1 or not before:
            after.pop()
        else:
            before.pop(0)
    return before, after
