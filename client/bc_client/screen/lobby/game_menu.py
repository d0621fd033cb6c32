"""The lobby's menu: a first page of games, and a second of maps grouped by what is played on them."""

from typing import NamedTuple

from msgspec.structs import replace

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.typeset import clipped, padded, width
from bc_client.words.waiting_games import progress, when, who
from bc_shared.messages import CONTINUE, Choice, Lobby, WaitingGame

GAME = "map"  # the key of the choice that decides the game
PAGE = "page"  # the key of the entry that turns to the other page
MENU = 24  # columns for the titles
SHORTEST_ABOUT = 30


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


def draw_menu(
    canvas: Canvas, area: Rect, menu: list[Entry], chosen: list[Entry], marks: dict[str, str]
) -> list[tuple[Rect, Entry]]:
    """`marks` go beside the maps that they are keyed by. Returns where each entry can be clicked."""
    first = max(0, min(len(menu) - area.height, (menu.index(chosen[0]) if chosen else 0) - area.height // 2))
    spots = []
    for y, entry in zip(range(area.y, area.bottom), menu[first:], strict=False):
        row, is_chosen, end = Rect(area.x, y, area.width, 1), entry in chosen, area.x + 3
        if not entry.value:
            canvas.text(area.x, y, clipped(entry.title.upper(), area.width), "red")
            continue
        if entry.key == CONTINUE:
            _draw_waiting(canvas, row, entry, is_chosen=is_chosen)
        elif entry.title:
            title = padded(f"{'›' if is_chosen else ' '} {entry.title}", min(MENU, area.width))
            end = canvas.text(area.x, y, title, "you" if is_chosen else "plain")
            if mark := marks.get(entry.value):
                canvas.text(end - 1 - len(mark), y, mark, "you" if is_chosen else "green")
        if entry.key == GAME and (room := area.x + area.width - end - 1) >= SHORTEST_ABOUT:
            canvas.text(end + 1, y, clipped(entry.about, room), "dim")
        spots.append((row, entry))
    arrows_x = area.x + min(MENU, area.width) - 1
    if area.height > 2 and first > 0:
        canvas.text(arrows_x, area.y, "↑", "white")
    if area.height > 2 and first + area.height < len(menu):
        canvas.text(arrows_x, area.bottom - 1, "↓", "white")
    return spots


def _draw_waiting(canvas: Canvas, row: Rect, entry: Entry, *, is_chosen: bool) -> None:
    """Its first row has its title and its people, and its second how far it got and when."""
    columns = min(MENU, row.width)
    if not entry.title:
        canvas.text(row.x + 3, row.y, clipped(entry.about, row.width - 3), "dim")
        return
    people = clipped(entry.about, max(8, row.width - width(entry.title) - 3))
    title = padded(f"{'›' if is_chosen else ' '} {entry.title}", min(columns, row.width - width(people) - 1))
    end = canvas.text(row.x, row.y, title, "you" if is_chosen else "dim" if entry.closed else "plain")
    canvas.text(end + 1, row.y, people, "dim")
