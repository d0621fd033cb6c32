"""Creatures, and the index that says who stands where."""

from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from typing import Any, ClassVar

from msgspec import Struct

from bc_shared.grid import Pos, box_around

_CELL_BITS = 3  # the index sorts creatures into cells of 8 by 8 tiles
_WITHIN_CELL = (1 << _CELL_BITS) - 1
_CELLS_IN_A_ROW = 1024  # far more than a map has, so that a square which overhangs its edge finds only empty cells


class Activity(Struct, frozen=True, array_like=True, gc=False):
    """What a creature without a player is doing. Its tag names it in saves, and its fields are its memory."""

    state: ClassVar[str] = ""  # how a creature looks while it does this

    def carry_on(self, world: Any, creature: "Creature", /) -> None:
        """Do it for one turn."""


class Creature(Struct, array_like=True, eq=False, gc=False):
    """Saved as an array: add fields only at the end, with a default."""

    id: int
    kind: str
    pos: Pos
    hp: int = 1
    blood: int = 0
    seat: int = 0
    state: str = ""  # picks a variant of the kind's look
    link: int = 0  # the id of the part it is joined to
    solid: bool = True  # only one solid creature fits a tile
    refills_on: int = 0  # the turn on which it next regains blood
    trail: str = ""
    activity: Any = None  # an Activity; only the scenario knows which kinds a save may hold

    def begin(self, activity: Activity) -> None:
        self.activity, self.state = activity, activity.state

    @property
    def label(self) -> str:
        """How an event names it."""
        return str(self.seat) if self.seat else self.kind


def _cell(pos: Pos) -> int:
    return (pos[1] >> _CELL_BITS) * _CELLS_IN_A_ROW + (pos[0] >> _CELL_BITS)


@lru_cache(maxsize=1024)
def _cells_around(x: int, y: int, radius: int) -> list[tuple[int, int]]:
    """The cells that a square touches, each after the least distance to anything in it, nearest first.

    `x` and `y` are within the square's own cell, and the cells are counted from that one.
    """
    left, top, right, bottom = (edge >> _CELL_BITS for edge in box_around((x, y), radius))

    def gap(at: int, index: int) -> int:
        return max(0, (index << _CELL_BITS) - at, at + 1 - (index + 1 << _CELL_BITS))

    return sorted(
        (gap(x, column) + gap(y, row), row * _CELLS_IN_A_ROW + column)
        for row in range(top, bottom + 1)
        for column in range(left, right + 1)
    )


class CreatureIndex:
    """Every creature, oldest first. Change a position only through `relocate`."""

    def __init__(self) -> None:
        self.by_id: dict[int, Creature] = {}
        self.at: dict[Pos, Creature] = {}  # the solid ones
        self._cells: dict[int, list[Creature]] = {}

    def __iter__(self) -> Iterator[Creature]:
        return iter(self.by_id.values())

    def __contains__(self, creature: Creature) -> bool:
        return creature.id in self.by_id

    def of_kind(self, *kinds: str) -> list[Creature]:
        return [creature for creature in self.by_id.values() if creature.kind in kinds]

    def all_at(self, pos: Pos) -> list[Creature]:
        """Solid or not, oldest first."""
        here = (creature for creature in self._cells.get(_cell(pos), ()) if creature.pos == pos)
        return sorted(here, key=lambda creature: creature.id)

    def add(self, creature: Creature) -> None:
        self.by_id[creature.id] = creature
        self._cells.setdefault(_cell(creature.pos), []).append(creature)
        if creature.solid:
            self.at[creature.pos] = creature

    def remove(self, creature: Creature) -> None:
        del self.by_id[creature.id]
        self._cells[_cell(creature.pos)].remove(creature)
        if self.at.get(creature.pos) is creature:
            del self.at[creature.pos]

    def relocate(self, creature: Creature, to: Pos) -> None:
        """Creatures that move together may be relocated in any order, even onto each other's tiles."""
        was = creature.pos
        if creature.solid:
            if self.at.get(was) is creature:
                del self.at[was]
            self.at[to] = creature
        if ((was[0] ^ to[0]) | (was[1] ^ to[1])) >> _CELL_BITS:
            self._cells[_cell(was)].remove(creature)
            self._cells.setdefault(_cell(to), []).append(creature)
        creature.pos = to

    def nearest(
        self, to: Pos, kinds: Container[str], radius: int, counts: Callable[[Pos], bool] | None = None
    ) -> Creature | None:
        """By Manhattan distance and then age, of those within the square whose tile `counts`."""
        x, y = to
        best, best_distance = None, 2 * radius + 1
        cells, own_cell = self._cells, _cell(to)
        for gap, offset in _cells_around(x & _WITHIN_CELL, y & _WITHIN_CELL, radius):
            if gap > best_distance:
                break
            for other in cells.get(own_cell + offset, ()):
                if other.kind in kinds:
                    other_x, other_y = other.pos
                    dx = other_x - x if other_x > x else x - other_x  # quicker than abs(), in the hottest loop of all
                    if dx > radius:
                        continue
                    dy = other_y - y if other_y > y else y - other_y
                    if dy > radius or (distance := dx + dy) > best_distance:
                        continue
                    is_better = best is None or distance < best_distance or other.id < best.id
                    if is_better and (counts is None or counts(other.pos)):
                        best, best_distance = other, distance
        return best
