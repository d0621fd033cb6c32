"""The table's board for the daily town. From it you play today's town alone, or watch a friend."""

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.key_hints import Keys, draw_keys
from bc_client.screen.drawing.typeset import Line, clipped, clipped_line, padded, width, wrapped
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.replay_viewer import open_viewer
from bc_client.table_actions import act
from bc_client.words import daily
from bc_shared.keys import BOARD, MOVES
from bc_shared.messages import Placing
from bc_shared.replay import read_replay

PLAY = "p"
REFRESH_SECONDS = 5.0
WIDEST_NAME = 14
WATCH = {"live": "watch live", "replay": "watch replay"}
_TONES = ("white", "gold", "plain", "plain", "beige")


class DailyBoard(Mode):
    def __init__(self, ui: UiState) -> None:
        super().__init__(ui)
        self.chosen = self._top = 0
        self.is_leaving = False  # for a side table
        self._rows = 1
        self._is_refreshing = False
        self.session.daily = None

    def open(self) -> None:
        self.ui.open(self)
        if not self._is_refreshing:
            self._refresh()

    def _refresh(self) -> None:
        self._is_refreshing = self.ui.modes[-1] is self
        if self._is_refreshing:
            act(self.session, "board")
            self.ui.terminal.later(REFRESH_SECONDS, self._refresh)

    @property
    def standings(self) -> tuple[Placing, ...]:
        return self.session.daily.standings if self.session.daily else ()

    @property
    def day(self) -> str:
        return self.session.daily.day if self.session.daily else ""

    @property
    def status(self) -> str:
        return self.ui.urgent() or (daily.terms(self.session.daily) if self.session.daily else "")

    def key_list(self) -> Keys:
        board, keys = self.session.daily, []
        if self.chosen < len(self.standings) and (watch := self.standings[self.chosen].watch):
            keys.append(("enter", WATCH[watch]))
        if board:
            keys.insert(0, (PLAY, daily.way_to_play(board)))
        return [*keys, *([("up down", "choose")] * (len(self.standings) > 1)), ("escape", "back")]

    def press(self, key: str) -> None:
        if (letter := MOVES.get(key, "")) in ("N", "S"):
            self.chosen = max(0, min(len(self.standings) - 1, self.chosen + (1 if letter == "S" else -1)))
        elif key in ("enter", "space") and self.chosen < len(self.standings):
            self.watch(self.standings[self.chosen])
        elif key == PLAY:
            self.is_leaving = True
            act(self.session, "daily")
        elif key in ("escape", "q", "backspace", BOARD):
            self.ui.close()

    def click(self, x: int, y: int) -> None:
        """The first picks a row, and a second on it watches."""
        if 2 < y <= self._rows + 2 and (index := self._top + y - 3) < len(self.standings):
            if index == self.chosen:
                self.watch(self.standings[index])
            self.chosen = index

    def watch(self, standing: Placing) -> None:
        act(self.session, "watch", standing.name)

    def show_replay(self, replay: bytes) -> None:
        self.session.asked_to_watch = False
        open_viewer(self.ui, lambda: read_replay(replay), self.open)

    def draw(self, canvas: Canvas) -> None:
        columns, status = canvas.width - 2, wrapped([(self.status, "yellow")], canvas.width - 2)
        self._rows = max(1, canvas.height - 4 - len(status))
        self._top = max(self.chosen - self._rows + 1, min(self._top, self.chosen))
        canvas.fill(Rect(0, 0, canvas.width, 1), ground="horizon")
        slip = "  Is Caps Lock on? Esc goes back." if self.session.awaiting else ""  # the small letter is a step
        canvas.line(1, 0, [("The daily town  ", "white"), (self.day, "plain"), (slip, "yellow")], "horizon")
        if self.standings:
            heading, *rows = self._table(columns)
            canvas.lines(1, 2, [heading, *rows[self._top : self._top + self._rows]])
        elif self.session.daily:
            canvas.lines(1, 2, wrapped([(daily.NOBODY, "plain")], columns))
        canvas.lines(1, canvas.height - 1 - len(status), status)
        draw_keys(canvas, Rect(1, canvas.height - 1, columns, 1), self.key_list())

    def _table(self, columns: int) -> list[Line]:
        cells = (daily.HEADINGS, *map(daily.cells, self.standings))
        rows = [(clipped(name, WIDEST_NAME), *rest) for name, *rest in cells]
        widths = [max(map(width, column)) + 2 for column in zip(*rows, strict=True)]
        lines = []
        for index, row in enumerate(rows, -1):
            tones = ("dim",) * len(row) if index < 0 else ("you",) * len(row) if index == self.chosen else _TONES
            runs = zip(map(padded, row, widths), tones, strict=True)
            lines.append(clipped_line([("› " if index == self.chosen else "  ", tones[0]), *runs], columns))
        return lines
