"""The drawn pieces that a heist's town is put together from."""

from typing import Literal, NamedTuple

from bc_server.loading.decoding import decode
from bc_server.loading.grid import read_grid, telltale
from bc_server.loading.layout import lay_out
from bc_server.loading.lines import split_lines
from bc_server.loading.statements import read_statements
from bc_server.scenarios.curfew.furnishings.homes import DOORWAY
from bc_server.scenarios.curfew.furnishings.marks import Marks
from bc_server.scenarios.ritual.town import CHALICE
from bc_server.scenarios.town import TOWN

Use = Literal["lair", "hall", "home", "yard"]

# A piece's rows say where it goes: with its back to the town wall and its front at the bottom, or between two streets.
SIDE, BLOCK = 5, 6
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


def read_piece(saved: bytes) -> Piece:
    layout = lay_out(split_lines(decode(saved)[0]), telltale(TOWN))
    names = read_statements(layout.header).values.get("marks", [])
    return Piece(read_grid(layout.drawing, TOWN).rows, *names[:1])
