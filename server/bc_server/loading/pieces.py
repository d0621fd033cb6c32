"""The drawn pieces that a heist's town is put together from."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bc_server.engine.game import AnyScenario
from bc_server.engine.maps import STARTS, Fault, Map
from bc_server.loading.decoding import decode
from bc_server.loading.grid import read_grid, telltale
from bc_server.loading.layout import lay_out
from bc_server.loading.lines import split_lines
from bc_server.loading.problems import Problem, Unreadable
from bc_server.loading.statements import read_statements
from bc_server.scenarios.curfew.furnishings.homes import DOORWAY
from bc_server.scenarios.curfew.furnishings.marks import Marks
from bc_server.scenarios.curfew.furnishings.watch import PATROL, ROUND
from bc_server.scenarios.curfew.rules import LONGEST_NAME, MARKS_NAME
from bc_server.scenarios.ritual.town import CHALICE

Use = Literal["lair", "hall", "home", "yard"]

# A piece's rows say where it goes: with its back to the town wall and its front at the bottom, or between two streets.
SIDE, BLOCK = 5, 6
WIDTHS = range(4, 13)
NAMELESS = "the Stranger"
_USES: dict[str, Use] = {CHALICE: "lair", Marks.glyph: "hall", DOORWAY: "home"}


class Piece(NamedTuple):
    rows: tuple[str, ...]
    mark: str = ""  # his name

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def use(self) -> Use:
        return next((use for glyph, use in _USES.items() if glyph in "".join(self.rows)), "yard")

    def turned(self, *, mirrored: bool, upside_down: bool) -> "Piece":
        rows = tuple(row[::-1] if mirrored else row for row in self.rows)
        return self._replace(rows=rows[::-1] if upside_down else rows)


def read_piece(saved: bytes, scenario: AnyScenario) -> tuple[Piece | None, list[Problem]]:
    """None if any of the problems is a fault."""
    try:
        layout = lay_out(split_lines(decode(saved)[0]), telltale(scenario))
        if not layout.drawing:
            raise Unreadable("there is no piece here; draw one with # for wall and . for floor")
        grid = read_grid(layout.drawing, scenario)
    except Unreadable as error:
        return None, [error.problem]
    header = read_statements(layout.header)
    for key in header.values.keys() - {"description", "marks"}:
        header.problems.append(header.problem("a piece's header holds only description and marks", (key,)))
    names = header.values.get("marks", [])
    if not (isinstance(names, list) and all(isinstance(name, str) and MARKS_NAME.fullmatch(name) for name in names)):
        message = f'write marks = ["the Abbot"], with up to {LONGEST_NAME} letters'
        header.problems.append(header.problem(message, ("marks",)))
        names = []
    drawn = Map("", "", grid.rows)
    problems = [*header.problems, *layout.problems, *grid.problems, *map(grid.placed, _faults(drawn))]
    if not all(problem.warning for problem in problems):
        return None, problems
    return Piece(grid.rows, next(iter(names), NAMELESS) if drawn.holds(Marks.glyph) else ""), problems


def _faults(drawn: Map) -> Iterator[Fault]:
    rows, starts = drawn.rows, "".join(map(drawn.glyph, drawn.starts()))
    if len(rows) not in (SIDE, BLOCK) or len(rows[0]) not in WIDTHS:
        shape = f"{SIDE} or {BLOCK} rows, each {WIDTHS[0]} to {WIDTHS[-1]} wide"
        yield Fault(f"this is {len(rows[0])} by {len(rows)}; a piece is {shape}", (0, 0))
    for pos in drawn.find(PATROL.glyph + ROUND):
        yield Fault("the town lays its own patrols and rounds; make this floor", pos)
    for pos in drawn.find(CHALICE + Marks.glyph)[1:]:
        yield Fault("a piece holds at most one mark or chalice; make this floor", pos)
    if (starts or drawn.holds(CHALICE)) and not (starts == STARTS and drawn.holds(CHALICE) and len(rows) == SIDE):
        yield Fault(f"a lair has {SIDE} rows, the chalice, and one each of 1, 2, 3 and 4", (0, 0))
