"""The players, as rows of the panel: two rows each where there is room, and otherwise one."""

from bc_client.screen.drawing.typeset import Line, clipped, line_width, padded, pips, spread, width
from bc_client.session import Session
from bc_client.words.wording import damage_taken, fortune
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.view import SeatInfo, View

LONGEST_NAME = 16  # in a row that holds numbers too


def vitals(board: Board, view: View) -> Line:
    you, info = view.you, view.seat_info(view.seat)
    if you is None or info is None:
        note = f"  {fortune(info)}" if info and (info.note or info.rises_in) else ""
        return [("Ghost" if view.seat else "Watching", "dim"), (note, "plain")]
    full = board.look(you).hp
    tone = "alarm" if damage_taken(board.legend, view) else health_tone(you.hp, full)
    return [(f"HP {you.hp}/{full}", tone), ("  ", "plain"), (info.note or f"Blood {you.blood}", "red")]


def party_lines(session: Session, board: Board, view: View, columns: int, *, roomy: bool) -> list[Line]:
    own = view.seat_info(view.seat)
    own_team = own.team if own else 0
    lines = []
    for info in sorted(view.party, key=lambda info: (info is not own, info.team != own_team, info.team)):
        name = session.name(info.seat)
        number = (str(info.seat), seat_tone(board, view, info.seat))
        if info is own:
            tag, figures, (status, sign) = " (you)", vitals(board, view), ("", "")
        else:
            tag = " (ally)" if own_team and info.team == own_team else ""
            figures, (status, sign) = figures_of(info), status_of(session, board, view, info.seat)
        status_tone = "yellow" if sign == "…" else "green" if sign == "✓" else "dim"
        name_tone = "white" if info is own else "plain"
        if roomy:
            name = clipped(name, columns - 3 - width(tag + status))
            lines.append(spread([number, (f" {name}", name_tone), (tag, "dim")], [(status, status_tone)], columns))
            full = full_health(board)
            health = pips(info.hp, full, min(10, columns - 4 - line_width(figures)), health_tone(info.hp, full))
            lines.append(spread([("  ", "plain"), *figures], health, columns))
        else:
            room = max(3, min(LONGEST_NAME, columns - max(23, line_width(figures) + 5)))
            name = padded(clipped(name, room - width(tag)) + tag if room > width(tag) + 3 else name, room)
            lines.append(spread([number, (f" {name} ", name_tone), *figures], [(sign, status_tone)], columns))
        if info is not own and info.kit and (roomy or len(view.party) == 2):
            lines.append([(clipped(f"  {', '.join(info.kit)}", columns), "dim")])
    return lines


def seat_tone(board: Board, view: View, seat: int) -> str:
    if seat == view.seat:
        return "you"
    body = next((thing for thing in view.things if thing.seat == seat), None)
    return board.look(body).tone if body else "plain"


def full_health(board: Board) -> int:
    return max((look.hp for look in board.legend.looks.values() if look.glyph == "@"), default=0)


def health_tone(hp: int, full: int) -> str:
    if hp * 3 <= full:
        return "red"
    return "yellow" if hp * 3 <= full * 2 else "green"


def figures_of(info: SeatInfo) -> Line:
    health = f"HP {info.hp}" if info.hp else "dead"
    return [(f"{health:<8}  {fortune(info)}", "dim")]


def status_of(session: Session, board: Board, view: View, seat: int) -> tuple[str, str]:
    """In a word, and in one sign."""
    doing = session.doing_of(seat)
    if view.outcome or not session.seating.players:
        return "", ""
    if doing == m.THINKING:
        away = any(player.seat == seat and player.presence == "away" for player in session.seating.players)
        return ("away", "z") if away else ("thinking", "…")
    if doing == m.READY:
        return doing, "✓"
    labels = {command.name: command.doing for command in board.legend.commands}
    return labels.get(doing, doing), "" if doing == m.GHOST else "»"
