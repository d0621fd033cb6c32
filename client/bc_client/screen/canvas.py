"""Drawing straight into prompt_toolkit's cells, which is much quicker than handing it fragments."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.layout.screen import Char, Screen

from bc_client.screen.palette import Colours, style
from bc_client.screen.typeset import Line, cells, in_ascii


class Theme(NamedTuple):
    colours: Colours
    ascii_only: bool
    hour: int = 0


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@lru_cache(maxsize=8192)
def ink(theme: Theme, cell: str, tone: str, ground: str) -> Char:
    return Char(in_ascii(cell) if theme.ascii_only else cell, style(theme.colours, theme.hour, tone, ground))


@lru_cache(maxsize=1024)
def _inked(theme: Theme, text: str, tone: str, ground: str) -> list[Char]:
    return [ink(theme, cell, tone, ground) for cell in cells(text)]


class Canvas:
    """Whatever falls outside it is not drawn."""

    def __init__(self, screen: Screen, width: int, height: int, theme: Theme) -> None:
        self.width = width
        self.height = height
        self.theme = theme
        self._rows = screen.data_buffer

    def fill(self, area: Rect, tone: str = "plain", ground: str = "page", glyph: str = " ") -> None:
        row = dict.fromkeys(range(area.x, min(area.x + area.width, self.width)), ink(self.theme, glyph, tone, ground))
        for y in range(max(area.y, 0), min(area.y + area.height, self.height)):
            self._rows[y].update(row)

    def clear(self) -> None:
        self.fill(Rect(0, 0, self.width, self.height))

    def paste(self, x: int, y: int, chars: Sequence[Char]) -> None:
        if 0 <= y < self.height and 0 <= x < self.width:
            self._rows[y].update(zip(range(x, self.width), chars, strict=False))
            if x + len(chars) > self.width and chars[self.width - x].char == "":
                self._rows[y][self.width - 1] = ink(self.theme, " ", "plain", "page")  # half a wide character

    def text(self, x: int, y: int, text: str, tone: str = "plain", ground: str = "page") -> int:
        """Returns the column after it."""
        chars = _inked(self.theme, text, tone, ground)
        self.paste(x, y, chars)
        return x + len(chars)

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
