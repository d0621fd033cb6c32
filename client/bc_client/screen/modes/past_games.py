"""The records page, and the list of replays."""

from functools import partial

from bc_client import clock
from bc_client.records import words
from bc_client.records.shelf import Kept
from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.key_hints import draw_keys
from bc_client.screen.drawing.palette import Theme
from bc_client.screen.drawing.typeset import Line, clipped_line, padded, paragraphs, width, wrapped
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.pages import Page
from bc_client.screen.modes.replay_viewer import open_viewer

RECORDS, REPLAYS = "b", "v"  # their keys
NARROWEST_TABLE, WIDE_TABLE = 60, 90
READING_SECONDS = 0.03  # of each frame, for opening replays to see what they are
NO_REPLAY = "No replay yet. Every finished game leaves one."
HEADINGS = words.Row("Game", "Won", "Best")


class Records(Page):
    title = "Records"

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui)
        book = self.session.past.book
        self.summary = list(words.summary(book))
        self.table = words.table(book.results)

    def lines(self, columns: int, theme: Theme) -> list[Line]:
        lines = [[], *paragraphs(((text, "plain") for text in self.summary), columns), []]
        if columns < NARROWEST_TABLE:
            for row in self.table:
                lines += wrapped([(f"{row.game}:", "white"), (f"won {row.won}", "plain"), (row.best, "gold")], columns)
        elif self.table:
            rows = [HEADINGS, *self.table]
            name, won, best = (max(map(width, column)) + 2 for column in zip(*rows, strict=True))
            name = min(name, columns - won - best)
            for row in rows:
                tones = ("dim",) * 3 if row is rows[0] else ("white", "plain", "gold")
                cells = (padded(row.game, name - 2) + "  ", padded(row.won, won), row.best)
                lines.append(list(zip(cells, tones, strict=True)))
        return lines


class ReplayBrowser(Mode):
    def __init__(self, ui: UiState) -> None:
        super().__init__(ui)
        self.listing = self.session.past.shelf.listing()
        self._labelled: set[Kept] = set()
        self.chosen = self._top = 0
        self._rows = 1
        self._fetching: Kept | None = None

    def press(self, key: str) -> None:
        far, page = len(self.listing), self._rows
        moves = {"up": -1, "k": -1, "w": -1, "8": -1, "down": 1, "j": 1, "s": 1, "2": 1, "home": -far, "end": far}
        moves |= {"pageup": -page, "pagedown": page, "wheel-up": -1, "wheel-down": 1}
        if key in moves:
            self.chosen = max(0, min(far - 1, self.chosen + moves[key]))
        elif key in ("enter", "space") and self.listing:
            self.watch(self.listing[self.chosen])
        elif key in ("escape", "q", "backspace", "enter", REPLAYS):
            self.ui.close()

    def click(self, x: int, y: int) -> None:
        """The first picks a replay, and a second on it plays it."""
        if 0 < y <= self._rows and (index := self._top + y - 1) < len(self.listing):
            if index == self.chosen:
                self.watch(self.listing[index])
            self.chosen = index

    def watch(self, kept: Kept) -> None:
        self.session.past.shelf.fetch(kept)
        self._fetching = kept
        self.open_if_fetched()

    def open_if_fetched(self) -> None:
        if (kept := self._fetching) and kept.source is not None:
            self._fetching = None
            open_viewer(self.ui, kept.open, partial(self.ui.open, self))

    def draw(self, canvas: Canvas) -> None:
        self._rows = max(1, canvas.height - 3)
        self._top = max(self.chosen - self._rows + 1, min(self._top, self.chosen))
        canvas.fill(Rect(0, 0, canvas.width, 1), ground="horizon")
        place = f"  {self.chosen + 1} of {len(self.listing)}" if self.listing else ""
        canvas.line(1, 0, [("Replays", "white"), (place, "dim")], "horizon")
        if not self.listing:
            canvas.lines(1, 2, wrapped([(NO_REPLAY, "plain")], canvas.width - 2))
        reading_ends = clock.now() + READING_SECONDS
        for y, kept in enumerate(self.listing[self._top : self._top + self._rows], 1):
            if kept not in self._labelled and clock.now() > reading_ends:
                self.ui.terminal.redraw_in(0)
            else:
                self._labelled.add(kept)
            canvas.line(1, y, self._row(kept, canvas.width - 2))
        canvas.text(1, canvas.height - 2, self.ui.urgent(), "yellow")
        watch = [("enter", "watch"), ("up down", "choose")] if self.listing else []
        draw_keys(canvas, Rect(1, canvas.height - 1, canvas.width - 2, 1), [*watch, ("escape", "back")])

    def _row(self, kept: Kept, columns: int) -> Line:
        game, result, players = kept.label if kept in self._labelled else ("…", "", "")
        day_and_time = kept.when[5:] if columns >= NARROWEST_TABLE else kept.when[5:10]
        when = kept.when if columns >= WIDE_TABLE else day_and_time
        room = max(0, columns - width(when) - 4)
        parts = [(when, "dim"), (padded(game, min(26, room * 3 // 5)), "white"), (padded(result, 22), "gold")]
        line = [(f"{text}  ", tone) for text, tone in (*parts, (players, "plain"))]
        if kept is self.listing[self.chosen]:
            return [(padded("› " + "".join(text for text, _ in line), columns), "you")]
        return clipped_line([("  ", "plain"), *line], columns)
