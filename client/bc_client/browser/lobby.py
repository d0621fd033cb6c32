"""The lobby, and the camp between two nights."""

from functools import partial

from msgspec import json

from bc_client.browser.hud import talk
from bc_client.browser.looks import Terrain, drawn
from bc_client.browser.nodes import Builder, Content, Node, box, line, node, paragraph, span
from bc_client.browser.sheets import sheet
from bc_client.grammar import capital
from bc_client.records import words
from bc_client.screen.lobby.camp import options_of, story_of, title_of
from bc_client.screen.lobby.game_menu import GAME, PAGE, entries, settings_of
from bc_client.screen.lobby.players import players_words
from bc_client.screen.modes.lobby import MARKS, MORE, LobbyMode, games_of
from bc_shared import messages as m

ALONE = "Nobody else is in this room. If friends are waiting, check its name with them."


def lobby_sheet(build: Builder, mode: LobbyMode, room: str) -> Node | None:
    seating = mode.session.seating
    if (lobby := seating.lobby) is None:
        return None
    is_alone = len(seating.players) + seating.watchers < 2
    company = box(
        "company",
        paragraph(f"Room {room}" if room else "", "gold"),
        *(line(each) for each in players_words(seating, lobby)),
        paragraph(ALONE if room and is_alone else "", "dim alone"),
    )
    above = [company, *(paragraph(warning, "orange") for warning in lobby.warnings)]
    if mode.in_camp(lobby):
        story = [paragraph(text, "story") for text in story_of(lobby)]
        columns = box("column", node("h1", "gold", lobby.title), *story), box("column", *_settings(build, mode, lobby))
        body = [*above, box("columns", *columns)]
    else:
        style = "columns" if mode.session.leading else "columns led"
        body = [*above, box(style, _games(build, mode, lobby), _chosen(build, mode, lobby))]
    title = [node("h1", "brand", "Blood Chalice"), node("copy", "link", "Copy link")]
    return sheet("camp" if mode.in_camp(lobby) else "lobby", title, body, _foot(build, mode, lobby))


def _foot(build: Builder, mode: LobbyMode, lobby: m.Lobby) -> list[Content]:
    keys = mode.key_list(lobby)
    steering = [(key, does) for key, does in keys if " " in key or does == "next setting" or key == MORE]
    left_out = (
        "enter",
        "t",
        "?",
        "q",
        *dict(steering),
        *(() if mode.in_camp(lobby) or mode.session.seating.aside else ("escape",)),
    )
    start = dict(keys).get("enter")
    return [
        talk(build, mode.ui),
        paragraph(build.words(mode.ui.urgent() or mode.status(mode.session.seating, lobby)), "yellow status"),
        box(
            "row",
            build.key("t", "talk"),
            *(build.key(key, does) for key, does in keys if key not in left_out),
            build.key("enter", start or "start", "main" if start else "main off"),
        ),
        build.hints(steering),
    ]


def _games(build: Builder, mode: LobbyMode, lobby: m.Lobby) -> Node | None:
    if (games := games_of(lobby)) is None:
        return None
    marks, nodes = words.marks(mode.session.past.book.results), list[Node]()
    for entry in entries(lobby, games, more=mode.more):
        if not entry.value:
            nodes.append(node("h2", "", entry.title))
        elif not entry.title:
            nodes[-1].holds.append(node("span", "note", entry.about))
        else:
            may_pick = mode.session.leading and not entry.closed
            effect = mode.turn_page if entry.key == PAGE else partial(mode.move_to, entry) if may_pick else None
            style = f"{'waiting' * (entry.key == m.CONTINUE)} {'on' * mode.is_chosen(entry, lobby, games)}"
            title = node("span", "", entry.title, span(f" {MARKS.get(marks.get(entry.value, ''), '')}", "green"))
            about = span(entry.about, "note more" if entry.key in (GAME, PAGE) else "note")
            nodes.append(build.pick(f"{entry.key}={entry.value}", effect, style, title, about))
    return box("games", *nodes)


def _preview(preview: m.Preview) -> Node:
    tiles = {glyph: drawn(look, preview.pictures.get(glyph, ())) for glyph, look in preview.tiles.items()}
    return node("preview", "", value=json.encode(Terrain(preview.rows, tiles)).decode())


def _chosen(build: Builder, mode: LobbyMode, lobby: m.Lobby) -> Node:
    (title, _), *about = mode.about(lobby)
    return box(
        "chosen",
        node("h1", "", title),
        *(paragraph(*each) for each in about),
        build.kept("preview", preview, partial(_preview, preview)) if (preview := lobby.preview) else None,
        *_settings(build, mode, lobby),
        *(paragraph(text, "story") for text in story_of(lobby)),
    )


def _settings(build: Builder, mode: LobbyMode, lobby: m.Lobby) -> list[Node]:
    yours, picked, in_camp = mode.yours(lobby), mode.picked(lobby), mode.in_camp(lobby)
    settings = []
    for choice in sorted(settings_of(lobby, more=mode.more and not in_camp), key=lambda choice: choice not in yours):
        options, is_explained = options_of(choice), choice.listed and choice in yours
        buttons = [
            build.pick(
                f"{choice.key}={value}",
                partial(mode.choose, choice, value) if choice in yours and not option.closed else None,
                "on" * (value == choice.value),
                span(capital(option.title or value)),
                span(option.closed, "note yellow"),
                span(build.words(option.about) if is_explained else "", "note"),
            )
            for value, option in options.items()
        ]
        repeats = is_explained and any(each.about and each.about in choice.about for each in options.values())
        style = "setting picked" if choice == picked and not build.touch else "setting"
        chosen = box("cards" if is_explained else "chips", *buttons) if choice in yours else paragraph(title_of(choice))
        about = paragraph("" if repeats else build.words(choice.about), "green" if choice.listed else "dim")
        settings.append(
            box(style, node("h2", "", choice.label), *([about, chosen] if is_explained else [chosen, about]))
        )
    return settings
