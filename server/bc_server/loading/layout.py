"""Which lines of a map file are the drawing, and which are words about it.

A line in doubt counts as drawing: there a wrong guess is an unknown glyph, which its author hears of.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from bc_server.engine.maps import FLOOR, WALL
from bc_server.loading.lines import Line
from bc_server.loading.problems import Problem
from bc_server.loading.statements import is_statement

_HEADING = re.compile(r"#{1,6} (?! )")
_WORD = re.compile(r"[^\W\d_]{2,}|[^\W\d_a-zA-Z]")
_RULED = re.compile(r"-{3,}|={3,}|#")
_RULED_REMARK = re.compile(r"# [-=*]{3,}")
_DISABLED_RULE = re.compile(r"#+ *[a-z_.]{2,} *= *[\w\"']|#+ *\[[a-z_.]+\]")


@dataclass(frozen=True)
class Layout:
    header: Sequence[Line]  # from the first rule to the last
    above: Sequence[Line]  # the other words above the drawing
    drawing: Sequence[Line]  # in ASCII where it can be, with any blank lines inside it
    below: Sequence[Line]
    problems: Sequence[Problem]

    def title(self) -> str:
        words = (line.body for line in self.above if not _DISABLED_RULE.match(line.body))
        return next((text.strip("#*_=: ") for text in words if any(map(str.isalnum, text))), "")


def lay_out(lines: Sequence[Line], glyphs: Collection[str]) -> Layout:
    plain = [line.in_ascii() for line in lines]
    rows: list[int] = []
    for index, line in enumerate(plain):
        if _is_drawn(line, glyphs) and (rows or _is_peak(plain, index, glyphs) or not _is_ruling(plain, index)):
            rows.append(index)
    if len(rows) > 3 and _is_wordless_title([plain[index] for index in rows]):
        del rows[0]
    top, end = (rows[0], rows[-1] + 1) if rows else (len(lines), len(lines))
    rules = [index for index in range(top) if is_statement(lines[index])]
    first, last = (rules[0], rules[-1] + 1) if rules else (0, 0)
    drawn = set(rows)
    intruders = {
        index for index in range(top, end) if index not in drawn and _is_intruder(plain[index], plain[top], glyphs)
    }
    inside = f"words inside the map, which runs from line {top + 1} to line {end}; move them above it"
    problems = [
        *(lines[index].problem(inside) for index in sorted(intruders)),
        *(line.problem("a rule below the map; move it above") for line in lines[end:] if is_statement(line)),
        *(_doubtful_edges(plain, top, end) if rows else ()),
    ]
    drawing = [plain[index] for index in range(top, end) if index not in intruders]
    below = [line for line in lines[end:] if not is_statement(line)]
    return Layout(lines[first:last], [*lines[:first], *lines[last:top]], drawing, below, problems)


def is_solid(line: Line) -> bool:
    """A stretch of wall, with whatever a scenario sets into its walls."""
    return is_walled(line) and not any(gap in line.body for gap in (" ", FLOOR))


def is_walled(line: Line) -> bool:
    return line.body.startswith(WALL) and line.body.endswith(WALL)


def _is_drawn(line: Line, glyphs: Collection[str]) -> bool:
    text = line.body
    marks = set(text) - {" ", "\t"}
    if all(mark in glyphs for mark in marks):
        return bool(marks)
    if is_statement(line) or _DISABLED_RULE.match(text):
        return False
    return any(mark in glyphs or mark.swapcase() in glyphs for mark in marks) and not _is_words(text, glyphs)


def _is_words(text: str, glyphs: Collection[str]) -> bool:
    heading = _HEADING.match(text)
    if heading:
        text = text[heading.end() :].removesuffix(" " + heading[0].strip())
    words = _WORD.findall(text)
    letters = "".join(words)
    if WALL * 4 in text or all(letter in glyphs or letter.swapcase() in glyphs for letter in letters):
        return False
    return len(letters) > text.count(WALL) + text.rstrip(FLOOR).count(FLOOR)


def _is_intruder(line: Line, top_row: Line, glyphs: Collection[str]) -> bool:
    """A sentence or a rule among the rows. Anything else there is a row, with unknown glyphs."""
    if is_walled(line) or len(line.text) == len(top_row.text):
        return False
    return is_statement(line) or _is_words(line.body, glyphs)


def _is_ruling(lines: Sequence[Line], index: int) -> bool:
    """An underline, a header's dashes or an empty remark, any of which could be taken for tiles."""
    under_words = index > 0 and bool(lines[index - 1].body)
    over_rules = index + 1 < len(lines) and is_statement(lines[index + 1])
    text = lines[index].body
    return bool(_RULED_REMARK.fullmatch(text) or (_RULED.fullmatch(text) and (under_words or over_rules)))


def _is_peak(lines: Sequence[Line], index: int, glyphs: Collection[str]) -> bool:
    """A top row of one wall tile. Among remarks or rules it must be indented, or it is an empty remark."""
    below = next((line for line in lines[index:] if line.body != WALL), None)
    if lines[index].body != WALL or below is None or not _is_drawn(below, glyphs):
        return False
    among_remarks = index > 0 and (lines[index - 1].body.startswith(WALL) or is_statement(lines[index - 1]))
    return len(lines[index].margin) > len(below.margin) or not among_remarks


def _is_wordless_title(rows: Sequence[Line]) -> bool:
    """Such as "2024" or "# 2", set apart above a map that is closed without it."""
    title, *rest = rows
    set_apart = rest[0].number > title.number + 1 or _HEADING.match(title.body)
    return bool(set_apart) and not title.body.endswith(WALL) and is_solid(rest[0]) and all(map(is_walled, rest))


def _doubtful_edges(lines: Sequence[Line], top: int, end: int) -> Iterator[Problem]:
    for edge, beside in ((top, top - 1), (end - 1, end)):
        if 0 <= beside < len(lines) and not is_solid(lines[edge]):
            line = lines[beside]
            if line.text.strip() not in ("", lines[edge].margin.strip()) and not is_statement(line):
                message = (
                    "this line is read as words, not as a row; if that is right, part it from the map with a blank line"
                )
                yield line.problem(message, warning=True)
