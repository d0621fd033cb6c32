"""The lobby's menu: a first page of games, and a second of maps grouped by what is played on them."""

from typing import NamedTuple

from msgspec.structs import replace

from bc_client.screen.drawing.typeset import width
from bc_client.words.waiting_games import progress, when, who
from bc_shared.messages import CONTINUE, Choice, Lobby, WaitingGame

GAME = "map"  # the key of the choice that decides the game
PAGE = "page"  # the key of the entry that turns to the other page


class Entry(NamedTuple):
    value: str  # empty for a heading
    title: str  # empty for a row that goes on from the one above
    about: str = ""
    key: str = GAME  # that it is chosen by
    closed: bool = False


MORE = Entry("more", "More…", "Other maps, puzzles about the Queen, and variations on the rules.", PAGE)
BACK = Entry("back", "Back", "The first page, with the main games.", PAGE)


def _rows_of(game: WaitingGame) -> tuple[Entry, Entry]:
    first = Entry(game.id, game.title, who(game), CONTINUE, not game.open)
    return first, first._replace(title="", about=f"{progress(game)}, {when(game.played)}")


def entries(lobby: Lobby, games: Choice, *, more: bool, spaced: bool = False) -> list[Entry]:
    """Waiting games come first, unless they are other people's. With `spaced`, a blank row parts the groups."""
    maps = list(zip(games.options, games.details, strict=False))
    groups: dict[str, list[Entry]] = {}
    if more:
        groups[""] = [BACK]
        for option, detail in maps:
            if detail.further:
                groups.setdefault(detail.further, []).append(Entry(option, detail.title or option, detail.about))
    else:
        groups["continue"] = [row for game in lobby.waiting if game.open for row in _rows_of(game)]
        groups["new game"] = [
            Entry(option, detail.game or detail.title or option, detail.about)
            for option, detail in maps
            if detail.game or not detail.further or option == games.value
        ]
        groups["new game"] += [MORE] if any(detail.further for _, detail in maps) else []
        groups["others' games"] = [row for game in lobby.waiting if not game.open for row in _rows_of(game)]
    menu: list[Entry] = []
    for heading, group in ((heading, group) for heading, group in groups.items() if group):
        if menu and spaced:
            menu.append(Entry("", ""))
        menu += [Entry("", heading), *group] if heading else group
    return menu


def settings_of(lobby: Lobby, *, more: bool) -> list[Choice]:
    """The first page shows a variation only while it is in force."""
    settings = []
    for choice in lobby.choices:
        if choice.key == GAME or (choice.further and not more and choice.value == choice.options[0]):
            continue
        if choice.listed or len(choice.details) != len(choice.options):
            settings.append(choice)
            continue
        by_title: dict[str, str] = {}  # two names for the same rules are shown as one
        details = dict(zip(choice.options, choice.details, strict=True))
        for option, detail in details.items():
            if option == choice.value or ((more or not detail.further) and detail.title not in by_title):
                by_title[detail.title] = option
        options = tuple(by_title.values())
        settings.append(replace(choice, options=options, details=tuple(details[option] for option in options)))
    return settings


def roomiest(lobby: Lobby, games: Choice, rows: int, *, more: bool, explained: bool) -> list[Entry]:
    """The fullest form that fits. With `explained`, the line about each game may have a row to itself."""
    spaced, doubled = entries(lobby, games, more=more, spaced=True), []
    for entry in spaced:
        has_two = entry.about and entry.key == GAME
        doubled += [entry._replace(about=""), entry._replace(title="")] if has_two else [entry]
    if explained and len(doubled) <= rows:
        return doubled
    return spaced if len(spaced) < rows else entries(lobby, games, more=more)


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
