"""The ending: how it went, what each player did, and a chart of the night."""

from itertools import cycle

from bc_client import clock
from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.key_hints import Keys, draw_keys
from bc_client.screen.drawing.palette import LAST_HOUR
from bc_client.screen.drawing.typeset import (
    WIDEST_PROSE,
    Line,
    Run,
    clipped,
    padded,
    paragraphs,
    spread,
    width,
    wrapped,
)
from bc_client.screen.game.layout import footer
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.common import press_common
from bc_client.screen.modes.lobby import NEXT, LobbyMode
from bc_client.screen.modes.past_games import RECORDS, Records
from bc_client.screen.modes.replay_viewer import open_viewer
from bc_client.table_actions import act
from bc_client.words.wording import time_of
from bc_shared.keys import BOARD
from bc_shared.messages import PUT_ASIDE
from bc_shared.replay import read_replay
from bc_shared.view import Ending

LAST_LOOK = 0.7  # seconds that the final board stays up, so that a key meant for it starts no rematch
LAST_LOOK_AT_DAWN = 2.5  # when it shows what the dawn brought
WIDEST_IN_A_LARGE_WINDOW = 110
TALLEST_CHART = 5
MOST_TALK_ROWS = 4  # the longest line of chat, at 80 columns
TO_PASTE = "To paste to friends (it is shown again when you quit):"
_BLOCKS = " ▁▂▃▄▅▆▇█"
CHART_TONES = ("red", "magenta", "yellow", "green")


def scale_of(lines: dict[str, tuple[int, ...]], label: str) -> tuple[int, int]:
    """Two lines that count the same thing, such as "Deaths: Ana" and "Deaths: Bo", share one."""
    alike = [n for other, line in lines.items() if other.split(":")[0] == label.split(":")[0] for n in line]
    return min(0, *alike), max(1, *alike)


def chart_words(values: tuple[int, ...]) -> str:
    return f"end {values[-1]}, peak {max(values)}"


def chart(lines: dict[str, tuple[int, ...]], columns: int, height: int) -> list[Line]:
    drawn: list[Line] = []
    margin = min(22, max(map(width, lines), default=0))
    for (label, values), tone in zip(lines.items(), cycle(CHART_TONES)):
        if values and columns > margin + 24:
            (low, high), length = scale_of(lines, label), columns - margin - 18
            points = [values[x * (len(values) - 1) // max(1, length - 1)] - low for x in range(length)]
            eighths = [max(1, round(point * 8 * height / (high - low))) for point in points]
            for row in reversed(range(height)):
                bars = "".join(_BLOCKS[max(0, min(8, level - 8 * row))] for level in eighths)
                before, after = (label, f" {chart_words(values)}") if row == 0 else ("", "")
                drawn.append([(padded(before, margin) + " ", "plain"), (bars, tone), (after, "dim")])
    return drawn


def deeds(ending: Ending, columns: int) -> list[Line]:
    gap = 3 if columns > 60 else 1
    widths = [width(deed) + gap for deed in ending.deeds]
    if sum(widths) + 6 > columns:
        return _deeds_by_column(ending, columns)
    name_width = max(6, min(20, columns - sum(widths)))
    heads = "".join(" " * gap + deed for deed in ending.deeds)
    lines: list[Line] = [[(" " * name_width + heads, "dim")]]
    for index, name in enumerate(ending.names):
        table = zip(ending.deeds.values(), widths, strict=True)
        figures = "".join(f"{counts[index]:>{each}}" for counts, each in table if index < len(counts))
        lines.append([(padded(name, name_width), "white"), (figures, "plain")])
    return lines


def _deeds_by_column(ending: Ending, columns: int) -> list[Line]:
    """For a narrow window: a column for each player, since there are fewer of those."""
    margin = max(map(width, ending.deeds), default=0)
    each = max(3, min(11, (columns - margin) // max(1, len(ending.names))))
    names = (clipped(name, each - 1) for name in ending.names)
    lines: list[Line] = [[(" " * margin, "dim"), *((" " * (each - width(name)) + name, "white") for name in names)]]
    for deed, counts in ending.deeds.items():
        lines.append([(padded(deed, margin), "dim"), ("".join(f"{count:>{each}}" for count in counts), "plain")])
    return lines


class EndingMode(Mode):
    def __init__(self, ui: UiState, ending: Ending, last_board: Mode) -> None:
        super().__init__(ui)
        self.ending = ending
        self.last_board = last_board
        look = LAST_LOOK_AT_DAWN if ui.session.view and ui.session.view.outcome == "dawn" else LAST_LOOK
        self._shows_at = max(clock.now(), ui.screen.animation.ends if ui.screen.animation else 0) + look

    def press(self, key: str) -> None:
        session = self.session
        offer = session.next_game if key == NEXT else None
        if (offer or key in ("r", "l") or (key == "enter" and session.goes_on)) and clock.now() >= self._shows_at:
            if offer and session.leading:
                session.choose_game(offer.choices)
            elif key in ("enter", "r") and session.goes_on:
                pass  # its camp comes first
            elif key == "r" and session.seating.you:
                act(session, "start")
            elif session.seating.aside:
                act(session, PUT_ASIDE)
            self.ui.modes[0] = LobbyMode(self.ui)
        elif key == RECORDS:
            self.ui.open(Records(self.ui))
        elif key == "v" and self.ui.replay:
            open_viewer(self.ui, lambda: read_replay(self.ui.replay), self.ui.close)
        else:
            press_common(self.ui, key)

    def lingers(self) -> bool:
        """Whether the last board is still to be shown."""
        if (wait := self._shows_at - clock.now()) > 0:
            self.ui.terminal.redraw_in(wait)
        return wait > 0

    def draw(self, canvas: Canvas) -> None:
        if self.lingers():
            self.last_board.draw(canvas)
            return
        ending, view = self.ending, self.session.view
        keys_area = footer(canvas.width, canvas.height)[1]
        columns = min(WIDEST_PROSE if canvas.width < 120 else WIDEST_IN_A_LARGE_WINDOW, canvas.width - 2)
        left, rows = (canvas.width - columns) // 2, canvas.height - 1 - max(1, keys_area.height)
        won = view is not None and view.outcome == "victory"
        if view and view.outcome == "dawn":
            canvas.theme = canvas.theme._replace(hour=LAST_HOUR)
        canvas.fill(Rect(0, 0, canvas.width, 1), ground="horizon")
        score = [] if ending.score is None else [(f"Score {ending.score}", "gold")]
        canvas.line(left, 0, spread([(ending.headline, "gold" if won else "white")], score, columns), "horizon")
        sections = [
            wrapped([(ending.text, "plain")], columns),
            paragraphs([(each, tone) for text, tone in self.way_on() for each in text.splitlines()], columns),
            deeds(ending, columns),
        ]
        if ending.advice:
            sections.insert(1, paragraphs(((text, "yellow") for text in ending.advice), columns))
        foot = paragraphs(self.foot(), columns)
        spare = rows - sum(map(len, sections)) - len(foot)
        urgent = self.ui.urgent()
        talk = self.ui.screen.message_log.talk(columns, max(1, min(MOST_TALK_ROWS, spare)))
        foot += [[(urgent, "yellow")]] if urgent else talk
        room = rows - sum(len(section) + 1 for section in sections) - len(foot) - 1
        height = max(1, min(TALLEST_CHART, room // max(1, len(ending.chart))))
        sections += [chart(ending.chart, columns, height)[: max(0, room)], foot]
        lines = [line for section in sections if section for line in (*section, [])][:-1]
        if len(lines) > rows:
            lines = [line for line in lines if line]
        canvas.lines(left, 1 + max(0, min(3, (rows - len(lines) + 1) // 2)), lines[: max(0, rows)])
        draw_keys(canvas, Rect(left, rows + 1, columns, canvas.height - rows - 1), self.key_list())

    def key_list(self) -> Keys:
        replay = [("v", "view replay")] if self.ui.replay else []
        on = [(NEXT, "next")] if self.session.next_game and self.session.leading else []
        rest = [("t", "talk"), (RECORDS, "records"), ("m", "history"), ("q", "quit")]
        play = f"play {clipped(other, 24)}" if (other := self.session.other_game) else "rematch"
        again = [("enter", "go on")] if self.session.goes_on else [("r", play), ("l", "lobby")]
        if self.session.seating.aside and not self.session.goes_on:
            again = [("r", play)] * bool(self.session.seating.you) + [("l", "main table")]
        board = [(BOARD, "board")] if self.ending.billing and self.ending.billing.day else []
        return [*on, *board, *again, *replay, *rest]

    def way_on(self) -> list[Run]:
        """What it did to the records, the line to share, and the game to go on to."""
        past, said = self.session.past, []
        if past.news:
            said.append((" ".join(past.news), "green"))
        if past.share:
            said += [(TO_PASTE, "dim"), (past.share, "white")]
        if offer := self.session.next_game:
            how = "Press n." if self.session.leading else "The leader picks it."
            said.append((f"Next: {offer.title}. {how}", "gold"))
        return said

    def foot(self) -> list[Run]:
        view, bill = self.session.view, self.ending.billing
        facts = "" if bill and bill.goes_on else f"Seed {self.ending.seed}."
        if view and self.session.board:
            legend = self.session.board.legend
            cup = f"Chalice {view.chalice.blood}/{view.chalice.goal}. " if view.chalice else ""
            facts = f"{time_of(legend, view.turn)}. {cup}{facts}"
        return [(facts, "dim"), (self.ui.replay_note, "dim")]
