"""What stands round the map: the clock, the party, the gauges, the status and the log."""

import re

from bc_client.browser.looks import key_of, wears_cloaks
from bc_client.browser.nodes import Builder, Content, Node, bar, box, line, node, paragraph, picture, span
from bc_client.grammar import capital
from bc_client.screen.banner import answers, question_words
from bc_client.screen.drawing.palette import TINTS, Theme
from bc_client.screen.game import party
from bc_client.screen.game.game_screen import GameScreen, ModeDisplay
from bc_client.screen.game.header import header_words
from bc_client.screen.game.panel import IN_SIGHT, NOBODY, others_in_sight
from bc_client.screen.map.warnings import BOTH
from bc_client.screen.modes.base import MapMode, UiState
from bc_client.screen.modes.planning import Aiming
from bc_client.words.sightings import carried_blood
from bc_client.words.wording import Sentence, bearing, by_interest
from bc_shared.board import Board
from bc_shared.legend import Legend
from bc_shared.view import SeatInfo, View

LOG_ENTRIES = 8
MOST_SIGHTINGS = 8
_THEME = Theme("true", ascii_only=False)
# A letter or a sign alone, unless it is a word or a key that is pressed; or anything alone in brackets.
_GLYPH = re.compile(r"(?<![^ (])(?<!ress )(?<!press N or )([B-HJ-Zb-z*$+°×¤]|(?<=\()\S(?=\)))(?![^ .,:;?)'])")
_PATTERNS = {tint.pattern: f"tint {name}" for name, tint in TINTS.items()} | {BOTH: "tint danger"}


def illustrated(board: Board, view: View, text: str) -> list[Content]:
    """Where the game's words name something by its glyph, the page shows its picture: the nearest one's, if any."""
    legend = board.legend
    keys = {look.glyph: key for table in (legend.tiles, legend.looks) for key, look in reversed(table.items())}
    if len(parts := _GLYPH.split(text)) == 1:
        return [text]
    for look in map(board.look, reversed(by_interest(board, view, view.things))):
        keys[look.glyph] = key_of(legend, look)
    keys |= _PATTERNS
    pressed = {action.key for action in view.hud.actions}  # "K costs a step" is of a key, and "(K)" of a knight
    shown: list[Content] = [parts[0]]
    for glyph, after in zip(parts[1::2], parts[2::2], strict=True):
        is_glyph = glyph in keys and (glyph not in pressed or after.startswith(")"))
        shown += [picture(keys[glyph]) if is_glyph else glyph, after]
    return shown


def told(build: Builder, sentences: list[Sentence], style: str = "") -> Node:
    """Chat is left exactly as it was typed."""
    is_chat = sentences[0].role == "talk" and sentences[0].tone != "yellow"
    runs = [(sentence.text, sentence.tone) for sentence in sentences]
    return line(runs, f"{style} chat") if is_chat else build.line(runs, style)


def talk(build: Builder, ui: UiState) -> Node:
    said = tuple(ui.screen.message_log.said)
    return build.kept("talk", said, lambda: box("", *(told(build, [each]) for each in said)))


def banner(build: Builder, ui: UiState) -> Node | None:
    progress = ui.session.progress
    if words := question_words(ui):
        return box("", build.line(words), box("row", *(build.key(*answer) for answer in answers(ui))))
    if progress.doing:
        return box(
            "", paragraph(progress.text), None if progress.percent is None else bar(progress.percent, 100, "gold")
        )
    return None


def hud(build: Builder, mode: MapMode, view: View, display: ModeDisplay) -> dict[str, object]:
    board, screen = mode.board, mode.ui.screen
    caption = [(sentence.text, sentence.tone) for sentence in display.caption or ()]
    if build.touch and isinstance(mode, Aiming):
        del caption[1:]  # the status has the odds, and the map needs the room
    entries = screen.message_log.entries
    return {
        **build.kept("of the view", (board, view), lambda: _of_the_view(build, mode, view)),
        "friends": _friends(build, mode, view),
        "log": build.kept("log", (view, len(entries), entries and entries[-1]), lambda: _log(build, screen)),
        "status": box("", build.line(display.status), build.line(caption) if caption else None),
        **({"hint": None} if caption else {}),
    }


def _of_the_view(build: Builder, mode: MapMode, view: View) -> dict[str, object]:
    return {
        "head": _head(mode.board.legend, view, mode.session.par),
        "gauges": _gauges(mode.board, view),
        "notes": box("", *(node("span", "", *illustrated(mode.board, view, note)) for note in view.hud.notes)),
        "teach": _instruction(build, mode.board, view),
        "sight": None if build.touch else _in_sight(mode.board, view),
        "hint": _hint(build, mode, view),
    }


def _log(build: Builder, screen: GameScreen) -> Node:
    entries = screen.message_log.latest(LOG_ENTRIES // 2 if build.touch else LOG_ENTRIES)
    return box("", *(told(build, entry) for entry in reversed(entries)))


def _meter(label: str, meter: Node | None, style: str = "") -> Node:
    return box(f"meter {style}", span(label), meter)


def _head(legend: Legend, view: View, par: int | None) -> Node:
    clock, cup = header_words(legend, view, par)
    chalice, carried = None if legend.aim else view.chalice, carried_blood(view)
    filled = bar(chalice.blood, chalice.goal, "red", carried) if chalice else None
    return box(
        "",
        _meter(clock, None if par else bar(view.turn - 1, legend.dawn, "yellow")),
        _meter(f"{cup} +{carried}" if chalice and carried else cup, filled),
    )


def _friend(mode: MapMode, view: View, info: SeatInfo, *, is_foe: bool) -> Node:
    full, (doing, sign) = party.full_health(mode.board), party.status_of(mode.session, mode.board, view, info.seat)
    side = "foe" if is_foe else f"cloak-{info.seat}" if wears_cloaks(mode.board.legend) else ""
    name = span(str(info.seat), f"seat {side}"), span(mode.session.name(info.seat), "name")
    blood = span(f"+{info.blood}" if info.blood else "", "red less")
    return box(
        "friend",
        node("p", "", *name, blood, span(doing, "dim more"), span(sign, "green" if sign == "✓" else "dim")),
        bar(info.hp, full, party.health_tone(info.hp, full)),
        line([*party.figures_of(info), (", ".join(info.kit), "beige")], "more"),
    )


def _friends(build: Builder, mode: MapMode, view: View) -> Node:
    def friend(info: SeatInfo) -> Node:
        sources = view, mode.session.doing_of(info.seat), mode.session.seating
        is_foe = own is not None and info.team != own.team
        return build.kept(f"seat {info.seat}", sources, lambda: _friend(mode, view, info, is_foe=is_foe))

    own = view.seat_info(view.seat)
    return box("", *(friend(info) for info in view.party if info is not own))


def _gauges(board: Board, view: View) -> Node:
    full, (first, *rest) = party.full_health(board), party.vitals(board, view)
    health = bar(view.you.hp, full, party.health_tone(view.you.hp, full)) if view.you else None
    gauges = [
        _meter(f"{gauge.label} {gauge.value}/{gauge.limit}", bar(gauge.value, gauge.limit, gauge.tone))
        for gauge in view.hud.gauges
    ]
    return box("", _meter(first[0], health, "hurt" * (first[1] == "alarm")), line(rest, "carried"), *gauges)


def _instruction(build: Builder, board: Board, view: View) -> Node | None:
    if (told := view.hud.instruction) is None:
        return None
    news = line([(told.topic, "white"), (told.news, "red" if told.mistaken else "green")], "news")
    return box("", news, node("p", "task", *illustrated(board, view, build.words(told.keys))))


def _hint(build: Builder, mode: MapMode, view: View) -> Node | None:
    screen, legend = mode.ui.screen, mode.board.legend
    if hurt := screen.hurt(mode.board, view):
        return paragraph(hurt, "alarm")
    if view.hud.instruction or not (words := screen.hints.line(_THEME)):
        return None
    if look := screen.hints.current:
        return box(
            "explained", picture(key_of(legend, look)), build.line([(capital(words[1][0].strip()), "white"), words[2]])
        )
    return build.line(words)


def _in_sight(board: Board, view: View) -> Node:
    rows, you = [], view.you
    for seen in others_in_sight(board, view)[:MOST_SIGHTINGS]:
        words = line([(seen.label, "plain"), (seen.caption, "yellow"), (seen.number, "dim")])
        place = bearing(you.pos, seen.things[0].pos) if you else ""
        where = span(f"! {place}", "red") if seen.reaches_you else span(place, "dim")
        rows.append(box("explained", picture(key_of(board.legend, seen.look)), words, where))
    return box("", node("h2", "", IN_SIGHT if rows else NOBODY), *rows)
