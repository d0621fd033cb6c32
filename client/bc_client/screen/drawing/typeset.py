"""Fitting text of any script into terminal cells."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from wcwidth import wcwidth

Run = tuple[str, str]  # text, tone
Line = list[Run]

WIDEST_PROSE = 76  # columns
MOST_MARKS = 3  # on one letter; a taller stack spills over its neighbours

# Terminals disagree on how wide joined emoji and flags are, so each is shown as its plain parts.
_PLAIN_PARTS = {
    **dict.fromkeys([0x200C, 0x200D, 0x20E3, 0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)]),
    **{0x1F1E6 + index: ord("A") + index for index in range(26)},
}
_ASCII_LOOKALIKES = {
    "|": "│║╵╷",
    "-": "─╌",
    "=": "═▇",
    "+": "┼╬┌┐└┘├┤┬┴╔╗╚╝╠╣╦╩╍",
    "#": "█━■▒",
    ".": "·…□▃▄░",
    "_": "▁▂",
    ":": "▅▆",
    "<": "←‹◂",
    ">": "→›»▸",
    "^": "↑▴",
    "v": "↓▾",
    ",": "∘",
    "o": "•",
    "x": "×",
    "%": "¤",
    '"': "°",
    "~": "≈",
    "*": "☼✓",
    "(": "☾",
    **{str(digit): "₀₁₂₃₄₅₆₇₈₉"[digit] for digit in range(10)},
}
_ASCII = {ord(char): plain for plain, chars in _ASCII_LOOKALIKES.items() for char in chars}


@lru_cache(maxsize=2048)
def cells(text: str) -> tuple[str, ...]:
    """One string a cell. A wide character is followed by an empty one."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    result: list[str] = []
    for char in unicodedata.normalize("NFC", text).translate(_PLAIN_PARTS):
        columns = wcwidth(char)
        if columns > 0:
            result += [char, ""][:columns]
        elif columns == 0 and result and char.isprintable():
            base = -1 if result[-1] else -2
            if len(result[base]) <= MOST_MARKS:
                result[base] += char
    return tuple(result)


def in_ascii(cell: str) -> str:
    """A stand-in that is one cell wide."""
    bare = unicodedata.normalize("NFD", cell.translate(_ASCII))[:1]
    return bare if bare and bare.isascii() else "?"


def width(text: str) -> int:
    return len(cells(text))


def clipped(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    return _head(text, columns - 1) + "…" if columns > 0 else ""


def padded(text: str, columns: int) -> str:
    text = clipped(text, columns)
    return text + " " * (columns - width(text))


def _head(text: str, columns: int) -> str:
    parts = cells(text)
    splits_a_wide_one = 0 < columns < len(parts) and parts[columns] == ""
    return "".join(parts[: columns - 1 if splits_a_wide_one else columns])


def wrapped(runs: Iterable[Run], columns: int) -> list[Line]:
    """Flow the runs into lines, with a space between each two."""
    columns = max(columns, 2)
    lines: list[Line] = [[]]
    used = 0
    for text, tone in runs:
        for index, word in enumerate(re.findall(r"[^ ]+", "".join(cells(text)))):
            if used and used + 1 + width(word) > columns:
                lines.append([])
                used = 0
            while width(word) > columns:
                head = _head(word, columns)
                lines[-1:] = [[(head, tone)], []]
                word = word[len(head) :]
            if used and index:
                lines[-1][-1] = (f"{lines[-1][-1][0]} {word}", tone)
            else:
                lines[-1] += [(" ", "plain"), (word, tone)] if used else [(word, tone)]
            used += 1 + width(word) if used else width(word)
    return lines


def paragraphs(runs: Iterable[Run], columns: int) -> list[Line]:
    """Each run starts a line."""
    return [line for run in runs for line in wrapped([run], columns)]


def hanging(label: Line, indent: int, runs: Line, columns: int) -> list[Line]:
    """Wrapped beside the label, and indented under it."""
    first, *rest = wrapped(runs, columns - indent)
    return [[*label, *first], *([(" " * indent, "plain"), *line] for line in rest)]


def line_width(line: Line) -> int:
    return sum(width(text) for text, _ in line)


def clipped_line(line: Line, columns: int) -> Line:
    kept = []
    for text, tone in line:
        kept.append((clipped(text, columns), tone))
        columns -= width(text)
    return kept


def spread(left: Line, right: Line, columns: int) -> Line:
    """One at each end of a row. The left gives way."""
    left = clipped_line(left, columns - line_width(right) - 1)
    return [*left, (" " * (columns - line_width(left) - line_width(right)), "plain"), *right]


def share(value: int, limit: int, columns: int) -> int:
    """How much of a bar is filled: none only at nothing, and all only at the limit."""
    if value >= limit:
        return columns
    return 0 if value <= 0 else max(1, value * columns // limit)


def bar(value: int, limit: int, columns: int, tone: str, promised: int = 0) -> Line:
    """`promised` is on its way, and is drawn broken."""
    filled, soon = share(value, limit, columns), share(value + max(0, promised), limit, columns)
    return [("━" * filled, tone), ("╍" * (soon - filled), tone), ("─" * (columns - soon), "rule")]


def pips(value: int, limit: int, most: int, tone: str) -> Line:
    """A square for each point, or for each share of them if there are too many."""
    count = max(0, min(limit, most))
    filled = share(value, limit, count)
    return [("■" * filled, tone), ("□" * (count - filled), "rule")]
