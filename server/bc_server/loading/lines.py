"""Lines of text, rid of the marks that copying and pasting leave, that still know where they came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bc_server.loading.decoding import LINE_END
from bc_server.loading.problems import Problem, Unreadable
from bc_shared.legend import MAX_SIDE

# Room for the largest map, however it is spaced and indented.
MOST_LINES = LONGEST_LINE = 5 * MAX_SIDE
SIZE_LIMIT = f"the largest map is {MAX_SIDE} by {MAX_SIDE}"
MARGIN = " \t>"  # indentation, and the marks of a quoted message

_SPACES = dict.fromkeys([0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x2800, 0x3000], " ")
_FULL_WIDTH = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_LOOK_ALIKES = {**_FULL_WIDTH, ord("·"): "."}  # the game's own screen draws floor as a middle dot
_ELLIPSIS = re.compile("…")  # what autocorrect makes of three floor tiles
_UNCERTAIN_WIDTH = re.compile("[…\u3000\uff01-\uff5e]")
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[mK]"  # a terminal's colours
    r"|[\f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    r"|(?<![^\x00-\xa0])[\u200c\u200d\ufe0e\ufe0f]+"  # after other characters, emoji and some scripts need these
)
_FENCE = re.compile(r"(?:`{3,}|~~~) ?[a-z]*[ \t]*$")
_BACKTICKS = re.compile(r"^`+|(?<!`)`+(?=[ \t]*$)")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    columns: Sequence[int]  # in the file, of each character of the text
    wide_at: int = 0  # the column of the first character that may have been meant as one tile or as several

    @property
    def margin(self) -> str:
        return self.text[: len(self.text) - len(self.body)]

    @property
    def body(self) -> str:
        return self.text.lstrip(MARGIN)

    def column(self, index: int) -> int:
        beyond = index - len(self.columns) + 1
        return self.columns[index] if beyond <= 0 else max(self.columns, default=0) + beyond

    def problem(self, message: str, index: int | None = None, warning: bool = False) -> Problem:
        """At the character with that index, or else where the line's body begins."""
        return Problem(message, self.number, self.column(len(self.margin) if index is None else index), warning)

    def cut(self, start: int, stop: int | None = None) -> "Line":
        return Line(self.number, self.text[start:stop], self.columns[start:stop], self.wide_at)

    def replacing(self, pattern: re.Pattern[str], new: str, start: int = 0) -> "Line":
        found = [(start + match.start(), start + match.end()) for match in pattern.finditer(self.text[start:])]
        if not found:
            return self
        text, done = "", 0
        columns: list[int] = []
        for begin, end in found:
            text += self.text[done:begin] + new
            columns += [*self.columns[done:begin], *[self.columns[begin]] * len(new)]
            done = end
        return Line(self.number, text + self.text[done:], [*columns, *self.columns[done:]], self.wide_at)

    def in_ascii(self) -> "Line":
        """With look-alikes turned back into what was meant. Right for tiles, wrong for a name."""
        if self.text.isascii():
            return self
        return replace(self, text=self.text.translate(_LOOK_ALIKES)).replacing(_ELLIPSIS, "...")


def split_lines(text: str) -> list[Line]:
    """Raises Unreadable."""
    pieces = LINE_END.split(text.rstrip(), maxsplit=MOST_LINES)
    if len(pieces) > MOST_LINES:
        raise Unreadable(f"there are over {MOST_LINES} lines; {SIZE_LIMIT}")
    return [_tidied(number, piece.rstrip()) for number, piece in enumerate(pieces, 1)]


def _tidied(number: int, text: str) -> Line:
    if len(text) > LONGEST_LINE:
        raise Unreadable(f"this line is {len(text)} characters long; {SIZE_LIMIT}", number)
    wide = _UNCERTAIN_WIDTH.search(text)
    line = Line(number, text.translate(_SPACES), range(1, len(text) + 1), wide.start() + 1 if wide else 0)
    line = line.replacing(_INVISIBLE, "")
    if _FENCE.match(line.body):
        line = line.cut(0, len(line.margin))
    elif "`" in line.text:
        line = line.replacing(_BACKTICKS, "", start=len(line.margin))
    return line.cut(0, len(line.text.rstrip(" \t")))
