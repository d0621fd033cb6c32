"""A map as its author drew it, before a scenario gives the glyphs their meaning."""

from collections.abc import Iterator

from msgspec import Struct

from bc_shared.grid import Pos
from bc_shared.long_work import unhurried

FLOOR, WALL = ".", "#"
STARTS = "1234"


class Fault(Struct, frozen=True):
    """Something wrong with a map. A warning does not stop it being played."""

    message: str
    at: Pos | None = None
    warning: bool = False


class Map(Struct, frozen=True):
    name: str
    description: str
    rows: tuple[str, ...]  # all one length

    def find(self, glyphs: str) -> list[Pos]:
        """In reading order."""
        rows = ((y, row) for y, row in unhurried(enumerate(self.rows), 16) if any(glyph in row for glyph in glyphs))
        return [(x, y) for y, row in rows for x, glyph in enumerate(row) if glyph in glyphs]

    def holds(self, glyphs: str) -> bool:
        return any(glyph in row for row in unhurried(self.rows, 64) for glyph in glyphs)

    def glyph(self, pos: Pos) -> str:
        return self.rows[pos[1]][pos[0]]

    def starts(self) -> list[Pos]:
        """In seat order."""
        return sorted(self.find(STARTS), key=self.glyph)

    def exactly_one(self, glyph: str, name: str) -> Iterator[Fault]:
        if not (places := self.find(glyph)):
            yield Fault(f"there is no {name}; draw one as {glyph}")
        for extra in places[1:]:
            yield Fault(f"a second {name}; keep only one {glyph}", extra)
