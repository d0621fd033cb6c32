"""A grid of cells to draw on, and the places on it that can be clicked."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bc_client.screen.drawing.palette import Cell, Theme, ground_of, toned
from bc_client.screen.drawing.typeset import Line, cells


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        """The row after its last."""
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.bottom


@lru_cache(maxsize=2048)
def _inked(theme: Theme, text: str, tone: str, ground: str) -> list[Cell]:
    behind = ground_of(theme, ground)
    return [toned(theme, char, tone, behind) for char in cells(text)]


class Canvas:
    """It starts blank. Whatever falls outside it is not drawn."""

    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width = width
        self.height = height
        self.theme = theme
        self.rows = [_inked(theme, " ", "plain", "page") * width for _ in range(height)]
        self.buttons: dict[int, list[str]] = {}  # by row, the key that a click on each cell presses

    def fill(self, area: Rect, tone: str = "plain", ground: str = "page") -> None:
        """Covers any buttons there too."""
        self.button(area, "")
        row = _inked(self.theme, " ", tone, ground) * area.width
        for y in range(area.y, area.bottom):
            self.paste(area.x, y, row)

    def paste(self, x: int, y: int, run: Sequence[Cell]) -> None:
        if not 0 <= y < self.height or x >= self.width:
            return
        if x < 0:
            run, x = run[-x:], 0
        row, end = self.rows[y], min(self.width, x + len(run))
        if end <= x:
            return
        # Half a wide character cannot be shown, whether the other half is covered or falls off the edge.
        if row[x].char == "" and x:
            row[x - 1] = row[x - 1]._replace(char=" ")
        if end < self.width and row[end].char == "":
            row[end] = row[end]._replace(char=" ")
        row[x:end] = run[: end - x]
        if end - x < len(run) and run[end - x].char == "":
            row[end - 1] = row[end - 1]._replace(char=" ")

    def text(self, x: int, y: int, text: str, tone: str = "plain", ground: str = "page") -> int:
        """Returns the column after it."""
        run = _inked(self.theme, text, tone, ground)
        self.paste(x, y, run)
        return x + len(run)

    def line(self, x: int, y: int, runs: Line, ground: str = "page") -> int:
        for text, tone in runs:
            x = self.text(x, y, text, tone, ground)
        return x

    def lines(self, x: int, y: int, lines: Iterable[Line]) -> int:
        """Returns the row after them."""
        for runs in lines:
            self.line(x, y, runs)
            y += 1
        return y

    def button(self, area: Rect, key: str) -> None:
        """A click there presses the key."""
        for y in range(area.y, area.bottom):
            keys = self.buttons.setdefault(y, [""] * self.width)
            for x in range(max(0, area.x), min(self.width, area.x + area.width)):
                keys[x] = key

    def key_at(self, x: int, y: int) -> str:
        return self.buttons[y][x] if y in self.buttons and 0 <= x < self.width else ""
