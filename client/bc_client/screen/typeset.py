"""Fitting text of any script into terminal cells."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from wcwidth import wcwidth

Run = tuple[str, str]  # text, tone
Line = list[Run]

MOST_MARKS = 3  # on one letter; a taller stack spills over its neighbours

# Terminals disagree on how wide joined emoji and flags are, so each is shown as its plain parts.
_PLAIN_PARTS = {
    **dict.fromkeys([0x200C, 0x200D, 0x20E3, 0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)]),
    **{0x1F1E6 + index: ord("A") + index for index in range(26)},
}
_ASCII = str.maketrans("│─┴█░▕▏·…←↑↓→‹›▁▂▃▄▅▆▇∘", "|-+#-[]..<^v><>__..::=,")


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


def bar(value: int, limit: int, columns: int) -> str:
    """Empty only at nothing, and full only at the limit."""
    filled = columns if value >= limit else 0 if value <= 0 else max(1, value * columns // limit)
    return f"▕{'█' * filled}{'░' * (columns - filled)}▏"
