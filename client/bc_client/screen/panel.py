"""The side panel: you, the party, the scenario's gauges, and what is in sight."""

from bc_client.screen.canvas import Theme
from bc_client.screen.mapview import appearance
from bc_client.screen.message_log import MessageLog
from bc_client.screen.typeset import Line, bar, clipped, padded, width, wrapped
from bc_client.session import Session
from bc_client.wording import bearing, by_interest, chief_number, damage_taken
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.grid import manhattan
from bc_shared.view import SeatInfo, View

WIDTH = 27


def vitals(board: Board, view: View) -> Line:
    you, info = view.you, view.seat_info(view.seat)
    if you is None or info is None:
        return [("Ghost" if view.seat else "Watching", "dim")]
    full = board.look(you).hp
    tone = "alarm" if damage_taken(board.legend, view) else "red" if you.hp * 3 <= full else "white"
    return [(f"HP {you.hp}/{full}", tone), ("  ", "plain"), (info.note or f"Blood {you.blood}", "red")]


def panel(session: Session, board: Board, view: View, message_log: MessageLog, theme: Theme, rows: int) -> list[Line]:
    lines: list[Line] = []
    has_feed = any(phrase.place == "feed" for phrase in board.legend.phrases.values())
    if info := view.seat_info(view.seat):
        name = f" {clipped(session.name(view.seat), WIDTH - (17 if has_feed else 8))} (you)"
        lines += [[(str(view.seat), "you"), (name, "white")], [("  ", "plain"), *vitals(board, view)]]
        if you := view.you:
            full = board.look(you).hp
            health = (" " + bar(you.hp, full, 6 if has_feed else 10), "green" if you.hp * 2 > full else "red")
            if has_feed:  # which needs every row it can get
                lines[0] += [health]
            else:
                lines.append([health])
        elif info.note:
            lines.append([(f"  {info.note}", "plain")])
    own_team = info.team if info else 0
    for other in sorted(view.party, key=lambda other: (other.team != own_team, other.team)):
        if other.seat != view.seat:
            lines += _teammate(session, board, view, other, theme)
    if view.hud.gauges or view.hud.notes:
        lines.append([])
    for gauge in view.hud.gauges:
        label = f"{gauge.label} {gauge.value}/{gauge.limit}"
        lines.append([(padded(label, WIDTH - 11), "white"), (bar(gauge.value, gauge.limit, 8), gauge.tone)])
    for note in view.hud.notes:
        lines += wrapped([(note, "yellow")], WIDTH)
    if has_feed:
        return [*lines, [], *_feed(message_log, rows - len(lines) - 1)][:rows]
    return [*lines, [], *_in_sight(board, view, theme, rows - len(lines) - 1)][:rows]


def _feed(message_log: MessageLog, rows: int) -> list[Line]:
    """As many of the latest entries as fit whole."""
    lines: list[Line] = []
    for sentence in reversed(message_log.feed):
        entry = wrapped([(sentence.text, sentence.tone)], WIDTH)
        if len(entry) + len(lines) > rows:
            break
        lines[:0] = entry
    return lines


def _teammate(session: Session, board: Board, view: View, info: SeatInfo, theme: Theme) -> list[Line]:
    doing = session.doing_of(info.seat)
    away = any(player.seat == info.seat and player.presence == "away" for player in session.seating.players)
    labels = {command.name: command.doing for command in board.legend.commands}
    if view.outcome or not session.seating.players:
        status = ""
    elif doing == m.THINKING:
        status = "away" if away else "thinking"
    else:
        status = labels.get(doing, doing)
    body = next((thing for thing in view.things if thing.seat == info.seat), None)
    tone = appearance(board, view, body, theme)[1] if body else "dim"
    own = view.seat_info(view.seat)
    ally = " (ally)" if own and own.team and own.team == info.team else ""
    name = padded(
        f" {clipped(session.name(info.seat), WIDTH - 4 - width(status + ally))}{ally}", WIDTH - 3 - width(status)
    )
    health = f"HP {info.hp}" if info.hp else "dead"
    return [
        [(str(info.seat), tone), (name + " ", "plain"), (status, "yellow" if doing == m.THINKING else "dim")],
        [(f"  {health}  {info.note or f'blood {info.blood}'}", "dim")],
    ]


def _in_sight(board: Board, view: View, theme: Theme, rows: int) -> list[Line]:
    you = view.you
    things = [thing for thing in view.things if not thing.seat and not thing.link and board.look(thing).layer]
    things = by_interest(board, view, things)
    shown = things if len(things) < rows else things[: max(0, rows - 2)]
    lines: list[Line] = [[("In sight" if things else "Nobody in sight", "dim")]]
    for thing in shown:
        look = board.look(thing)
        place = bearing(you.pos, thing.pos) if you else ""
        near = you is not None and look.attack > 0 and manhattan(thing.pos, you.pos) <= look.move
        place, tone = (f"!{place}", "red") if near else (place, "dim")
        what = f" {padded(look.name, 7) if width(look.name) < 7 else look.name} {chief_number(look, thing)}"
        what = padded(what.rstrip(), WIDTH - 2 - width(place))
        lines.append([appearance(board, view, thing, theme), (what, "plain"), (place, tone)])
    if len(shown) < len(things):
        lines.append([(f"  and {len(things) - len(shown)} more", "dim")])
    return lines
