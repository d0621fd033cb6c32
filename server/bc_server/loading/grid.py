"""From the lines of a drawing to a rectangle of one scenario's glyphs."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, takewhile

from bc_server.engine.game import AnyScenario
from bc_server.engine.maps import FLOOR, WALL, Fault
from bc_server.loading.layout import is_solid, is_walled
from bc_server.loading.lines import SIZE_LIMIT, Line
from bc_server.loading.problems import Problem, Unreadable
from bc_server.scenarios import SCENARIOS
from bc_shared.legend import MAX_SIDE

QUOTE = ">"


@dataclass(frozen=True)
class Grid:
    rows: tuple[str, ...]  # with a best guess in place of each unknown glyph, so that checking can go on
    lines: Sequence[Line]  # one for each row
    problems: Sequence[Problem]

    def placed(self, fault: Fault) -> Problem:
        if fault.at is None or not 0 <= fault.at[1] < len(self.lines):
            return Problem(fault.message, warning=fault.warning)
        x, y = fault.at
        return self.lines[y].problem(fault.message, max(x, 0), fault.warning)


def legible(scenario: AnyScenario) -> set[str]:
    """Every character that its maps may hold."""
    return {" ", *scenario.glyphs, *scenario.synonyms}


def telltale(scenario: AnyScenario) -> set[str]:
    """Those by which its drawings are told from words."""
    return legible(scenario).difference(scenario.rare_glyphs)


def read_grid(drawing: Sequence[Line], scenario: AnyScenario) -> Grid:
    """Raises Unreadable."""
    problems: list[Problem] = []
    lines = _without_spacing(_without_margin(drawing, scenario, problems), problems)
    widest = max(lines, key=lambda line: len(line.text))
    width = len(widest.text)
    if width > MAX_SIDE or len(lines) > MAX_SIDE:
        beyond = (widest.number, widest.column(MAX_SIDE)) if width > MAX_SIDE else (lines[MAX_SIDE].number, 0)
        raise Unreadable(f"this map is {width} by {len(lines)}; {SIZE_LIMIT}", *beyond)
    strays = sorted({char for line in lines for char in set(line.text)} - legible(scenario))
    problems += _unknown_glyphs(lines, strays, scenario)
    if "\t" not in strays:
        problems += _misaligned(lines)
    meanings = {" ": FLOOR, **{glyph: glyph for glyph in scenario.glyphs}, **scenario.synonyms}
    table = str.maketrans({**{stray: meanings.get(stray.swapcase(), FLOOR) for stray in strays}, **meanings})
    return Grid(tuple(line.text.translate(table).ljust(width, FLOOR) for line in lines), lines, problems)


def _without_margin(drawing: Sequence[Line], scenario: AnyScenario, problems: list[Problem]) -> list[Line]:
    """Take off the indentation and quote marks that all rows share."""
    first, *rest = rows = [line for line in drawing if line.body]
    boxed = all(is_walled(row) and len(row.body) == len(first.body) for row in rows)
    # Selecting text often misses the first line's indent, and editors swap tabs for spaces.
    slipped = len(rest) > 1 and _lost_its_indent(first, rest)
    if boxed and any("\t" in row.margin for row in rows):
        return [line.cut(len(line.margin)) for line in drawing]
    margins = [row.margin for row in (rest if slipped else rows)]
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, zip(*margins, strict=False))))
    lines = [line.cut(len(line.margin) if slipped and line is first else shared) for line in drawing]
    if margins[0][:shared].endswith(QUOTE) and QUOTE in scenario.glyphs and not all(map(is_walled, rows)):
        message = f"every row begins with {QUOTE}, which may be a tile or a quote mark; delete them or wall them in"
        problems.append(first.problem(message, 0))
    return lines


def _lost_its_indent(first: Line, rest: Sequence[Line]) -> bool:
    second = rest[0]
    if first.margin == second.margin or len(first.body) != len(second.body):
        return False
    if is_solid(first) and is_walled(second):
        return second.margin == rest[1].margin
    # Without a wall to go by, only floor drawn in dots shows that the spaces are no part of the map.
    return all(row.margin == second.margin and len(row.body) == len(first.body) for row in rest) and _is_dotted(
        [first, *rest]
    )


def _is_dotted(rows: Sequence[Line]) -> bool:
    return any(FLOOR in row.body for row in rows) and not any(" " in row.body for row in rows)


def _without_spacing(lines: Sequence[Line], problems: list[Problem]) -> list[Line]:
    """Drop blank lines, unless they may be rows of floor whose spaces an editor trimmed."""
    rows = [line for line in lines if line.text]
    if len(rows) == len(lines) or _is_dotted(rows) or all(map(is_walled, rows)):
        return rows
    gaps = {lower.number - upper.number for upper, lower in pairwise(rows)}
    if len(gaps) == 1 and len(rows) > 2:
        if not is_solid(rows[0]):
            message = "the blank lines are read as double spacing; to make one a row of floor, put a dot on it"
            problems.append(Problem(message, rows[0].number + 1, 1, warning=True))
        return rows
    message = "this blank line is read as a row of floor; put a dot on it if that is right, or delete it"
    problems += [Problem(message, line.number, 1, warning=True) for line in lines if not line.text]
    return list(lines)


def _unknown_glyphs(lines: Sequence[Line], strays: Sequence[str], scenario: AnyScenario) -> Iterator[Problem]:
    if not strays:
        return
    known = legible(scenario)

    @cache
    def complaint(char: str) -> str:
        if char == "\t":
            return "a tab inside a row could be any width; replace it with spaces or dots"
        if (other := char.swapcase()) in known:
            meaning = scenario.glyphs.get(scenario.synonyms.get(other, other), "")
            return f"'{char}' is in the wrong case; write '{other}' ({meaning})"
        for rival in SCENARIOS.values():
            if rival is not scenario and other == rival.selected_by:
                return f"unknown glyph '{char}'; a capital '{other}' would make this a {rival.name} map"
        return f"unknown glyph {_spelled_out(char)}; use one of {' '.join(scenario.glyphs)}"

    stray = re.compile(f"[^{re.escape(''.join(sorted(known)))}]")
    for line in lines:
        for match in stray.finditer(line.text):
            yield Problem(complaint(match[0]), line.number, line.columns[match.start()])


def _spelled_out(char: str) -> str:
    """A Cyrillic С looks just like the chalice, and some characters look like nothing at all."""
    if char.isascii() and char.isprintable():
        return f"'{char}'"
    code = f"U+{ord(char):04X} {unicodedata.name(char, '').lower()}".strip()
    return f"'{char}' ({code})" if char.isprintable() else code


def _misaligned(lines: Sequence[Line]) -> Iterator[Problem]:
    top, bottom = lines[0], lines[-1]
    if len({len(line.text) for line in lines}) > 1 and (wide := [line for line in lines if line.wide_at]):
        message = "a wide character or an ellipsis, in rows of unequal length, could be any number of tiles; retype it"
        yield from (Problem(message, line.number, line.wide_at) for line in wide)
    elif is_solid(top) and is_solid(bottom) and (top.margin, len(top.text)) == (bottom.margin, len(bottom.text)):
        # Squeezing shortens a row, leaves a space in it, and spares no run of spaces anywhere. All else is a shape.
        squeezed = [] if any("  " in line.text for line in lines) else [line for line in lines if " " in line.body]
        message = (
            "this row's wall is out of line with the top and bottom walls; "
            "if a chat squeezed its spaces, copy it again with dots for floor"
        )
        for line in squeezed:
            if line.text.endswith(WALL) and len(line.text) < len(top.text):
                yield line.problem(message, len(line.text) - 1, warning=True)
    elif len(lines) > 2 and is_solid(top) and not top.margin and all(is_walled(x) and x.margin for x in lines[1:]):
        yield top.problem("only this row is not indented; if it lost its indent, put that back", warning=True)
