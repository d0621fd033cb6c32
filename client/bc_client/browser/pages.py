"""Help, the history, the records, the replays and the daily board; and the questions that are asked over anything."""

from functools import partial

from bc_client.browser.hud import illustrated, told
from bc_client.browser.looks import key_of
from bc_client.browser.nodes import Builder, Content, Node, box, node, paragraph, picture, span
from bc_client.browser.sheets import sheet, table
from bc_client.grammar import capital
from bc_client.screen.drawing.key_hints import key_label
from bc_client.screen.modes.base import Mode
from bc_client.screen.modes.daily import PLAY, WATCH, DailyBoard
from bc_client.screen.modes.pages import NOT_KEYS, WATCHED_AND_IN_REACH, Help, History, Page, explained, shared_name
from bc_client.screen.modes.past_games import HEADINGS, NO_REPLAY, Records, ReplayBrowser
from bc_client.screen.modes.plan_line import HOME, REST, TARGET
from bc_client.screen.modes.prompts import Prompt, Quit
from bc_client.words import daily
from bc_client.words.wording import help_for

HISTORY_ENTRIES = 300
GESTURES = (
    ("Tap", "plan the way to a tile. Tap beside the end of your plan, or on its target, for one step more"),
    ("Long tap", "look at what is on a tile"),
    ("Drag", "move the map; pinch to zoom. Tap a bubble at the edge to see what it points to"),
)
_BUTTONS = {"enter": "Go", "backspace": "Undo", "escape": "Back", "x": "Look"}


def page_sheet(build: Builder, mode: Mode) -> Node:
    if isinstance(mode, DailyBoard):
        return _daily(build, mode)
    body: list[Content] = []
    if isinstance(mode, Help):
        body = _help(build, mode)
    elif isinstance(mode, History):
        entries = list(mode.ui.screen.message_log.entries)[-HISTORY_ENTRIES:]
        body = [
            box("entry", node("span", "dim", str(each.turn or "")), told(build, list(each.sentences)))
            for each in entries
        ]
    elif isinstance(mode, Records):
        body = [*map(paragraph, mode.summary), table(HEADINGS, mode.table) if mode.table else None]
    elif isinstance(mode, ReplayBrowser):
        body = [_replays(build, mode) if mode.listing else paragraph(NO_REPLAY)]
    title, status = (mode.title, mode.hurry) if isinstance(mode, Page) else ("Replays", mode.ui.urgent())
    foot = [paragraph(status, "yellow status"), box("row", build.key("escape", "back", "main"))]
    return sheet(title.lower(), [node("h1", "", title)], body, foot)


def _help(build: Builder, mode: Help) -> list[Content]:
    board, view = mode.game
    keys = [(key if key in NOT_KEYS else key_label(key), does) for key, does in mode.key_list()]
    if build.touch:
        named = {TARGET, HOME, REST, *(action.key for action in (view.hud.actions if view else ()))}
        keys = [
            *GESTURES,
            *((_BUTTONS[key], build.words(does)) for key, does in mode.key_list()[:5] if key in _BUTTONS),
        ]
        keys += [
            (capital(does.split(": ")[0]), does.split(": ", 1)[1]) for key, does in mode.key_list() if key in named
        ]
    controls = [
        node("h2", "", "Controls"),
        *(box("entry wide", span(name, "white"), paragraph(does)) for name, does in keys),
    ]
    if not (board and view):
        return [*controls]
    legend = board.legend
    rules = [node("p", "", *illustrated(board, view, build.words(text))) for text in help_for(board, view)]
    symbols = [
        box(
            "explained",
            picture(key_of(legend, looks[0]) or f"tint {looks[0].tint}"),
            build.line([(f"{capital(shared_name(looks))}.", "white"), (about, "plain")]),
        )
        for about, looks in explained(board, view).items()
        if looks[0] is not WATCHED_AND_IN_REACH
    ]
    return [*rules, node("h2", "", "On the map"), *symbols, *controls]


def _replays(build: Builder, mode: ReplayBrowser) -> Node:
    rows = []
    for index, kept in enumerate(mode.listing):
        game, result, players = kept.label
        style = "on" * (index == mode.chosen and not build.touch)
        words = span(game), span(result, "note gold"), span(f"{kept.when} · {players}", "note")
        rows.append(build.pick(f"replay={kept.game}", partial(mode.watch, kept), style, *words))
    return box("cards", *rows)


def _daily(build: Builder, mode: DailyBoard) -> Node:
    rows = []
    for standing in mode.standings:
        name, score, week, streak, today = daily.cells(standing)
        sums = [f"This week {week}"] * bool(standing.days) + [f"streak {streak}"] * bool(standing.streak)
        words = (
            node("span", "", name, span("" if standing.score is None else f" {score}", "gold")),
            span(capital(today), "note"),
            span(capital(" · ".join(sums)), "note"),
            span(capital(WATCH.get(standing.watch, "")), "note green"),
        )
        effect = partial(mode.watch, standing) if standing.watch else None
        rows.append(build.pick(f"watch={name}", effect, "on" * standing.you, *words))
    body = box("cards", *rows) if rows or not mode.session.daily else paragraph(daily.NOBODY)
    play = [build.key(key, does, "main") for key, does in mode.key_list() if key == PLAY]
    foot = [paragraph(mode.status, "yellow status"), box("row", build.key("escape", "back"), *play)]
    return sheet("daily", [node("h1", "", "The daily town")], [paragraph(mode.day, "dim"), body], foot)


def prompt(build: Builder, mode: Prompt) -> Node:
    (question, _), *more = mode.line(0)
    way_back = mode.way_back() if isinstance(mode, Quit) and mode.session.seating.you else ""
    return box(
        "",
        node("h1", "", build.words(question)),
        build.line(more),
        paragraph(way_back),
        box("cards", *(build.key(*answer) for answer in mode.key_list())),
    )
