"""The terrain, as something to ask questions of."""

from collections.abc import Callable, Container, Iterator
from itertools import takewhile
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

from bc_shared.grid import Pos, beside, letters_between
from bc_shared.legend import Legend, Look
from bc_shared.long_work import give_way, unhurried

FAR = 1_000_000  # the distance to a tile that cannot be walked to
EDGE = Look("edge of the map", "#", "wall", touch="block")
UNKNOWN = Look("something", "?")
MAX_REMEMBERED_DISTANCES = 250_000  # about 10 MB, shared by every game on the board
_NOWHERE = (-1, -1)

K = TypeVar("K")
V = TypeVar("V")


class Kinded(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def state(self) -> str: ...


class Lazy(dict[K, V]):
    """Works a value out on first use; after that it is as quick as any dict."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class Board:
    def __init__(self, legend: Legend) -> None:
        self.legend = legend
        self.rows = legend.rows
        self.width = max(map(len, self.rows), default=0)
        self.height = len(self.rows)
        self.barriers = frozenset(legend.barriers)
        self._walkable_glyphs = frozenset(glyph for glyph, look in legend.tiles.items() if look.touch == "pass")
        # One tuple for each tile, so that every table keyed by them shares it and finds it by identity.
        self._tiles: Lazy[Pos, Pos] = Lazy(lambda pos: pos)
        self.exits: Lazy[Pos, tuple[Pos, ...]] = Lazy(self._exits)
        self.blocked: Lazy[Pos, bool] = Lazy(lambda pos: self.tile(pos).touch == "block")
        self.opaque: Lazy[Pos, bool] = Lazy(self._opaque)
        self.entries = Lazy(self._entries) if self.barriers else self.exits
        self._distances: dict[Pos, Distances] = {}
        self._held: WeakValueDictionary[Pos, Distances] = WeakValueDictionary()
        self._remembered = 0

    def glyph(self, pos: Pos) -> str:
        """The empty string beyond the edge."""
        x, y = pos
        return self.rows[y][x : x + 1] if x >= 0 and 0 <= y < self.height else ""

    def tile(self, pos: Pos) -> Look:
        return self.legend.tiles.get(self.glyph(pos), EDGE)

    def walkable(self, pos: Pos) -> bool:
        x, y = pos
        return x >= 0 and 0 <= y < self.height and self.rows[y][x : x + 1] in self._walkable_glyphs

    def look(self, thing: Kinded) -> Look:
        looks = self.legend.looks
        return (thing.state and looks.get(f"{thing.kind}:{thing.state}")) or looks.get(thing.kind, UNKNOWN)

    def _opaque(self, pos: Pos) -> bool:
        opaque = self.tile(pos).opaque
        return self.blocked[pos] if opaque is None else opaque

    def _exits(self, pos: Pos) -> tuple[Pos, ...]:
        return tuple([self._tiles[to] for to in beside(pos) if self.walkable(to) and (pos, to) not in self.barriers])

    def _entries(self, pos: Pos) -> tuple[Pos, ...]:
        return tuple([self._tiles[at] for at in beside(pos) if self.walkable(at) and (at, pos) not in self.barriers])

    def rings(self, start: Pos) -> Iterator[list[Pos]]:
        """The tiles 0, 1, 2... steps' walk from `start`."""
        previous: set[Pos] = set()
        ring = [start]
        while ring:
            yield ring
            give_way()
            previous.update(ring)
            ring = list({to: None for at in ring for to in self.exits[at] if to not in previous})

    def routes(
        self, start: Pos, steps: int, avoiding: Container[Pos] = (), until: Container[Pos] = ()
    ) -> dict[Pos, str]:
        """A shortest way to each tile within so many steps, nearest first.

        It stops early once it knows every tile that is as near as the nearest of `until`.
        """
        routes = {start: ""}
        queue = [start]
        for at in unhurried(queue):
            route = routes[at]
            if len(route) >= steps or at in until:
                break
            for to in self.exits[at]:
                if to not in routes and to not in avoiding:
                    routes[to] = route + letters_between(at, to)
                    queue.append(to)
        return routes

    def distances_to(self, goal: Pos) -> "Distances":
        """A later call may start afresh, so whoever relies on how far the search has got must keep the result."""
        distances = self._distances.get(goal)
        if distances is None:
            if self._remembered > MAX_REMEMBERED_DISTANCES:
                self._distances, self._remembered = {}, 0
            distances = self._distances[goal] = self._held.get(goal) or Distances(self, goal)
        return distances

    def hold_distances_to(self, goal: Pos) -> "Distances":
        """However big it grows, `distances_to` finds this same search for as long as the caller keeps it."""
        return self._held.setdefault(goal, self.distances_to(goal))


class Distances(dict[Pos, int]):
    """Steps' walk to one goal, ignoring creatures. It searches only as far as it is asked to."""

    def __init__(self, board: Board, goal: Pos) -> None:
        self[goal] = self._depth = 0
        self._board = board
        self._frontier = [goal]

    def __missing__(self, pos: Pos) -> int:
        return self.up_to(FAR, pos)

    def search(self, steps: int) -> None:
        """Know every distance up to so many steps."""
        self.up_to(steps, _NOWHERE)

    def within(self, steps: int) -> list[Pos]:
        self.search(steps)
        return list(takewhile(lambda pos: self[pos] <= steps, self))

    def up_to(self, limit: int, pos: Pos) -> int:
        """The distance from `pos`, or FAR if it is more than `limit`."""
        while pos not in self and self._frontier and self._depth < limit:
            entries, depth, ring = self._board.entries, self._depth + 1, []
            for to in self._frontier:
                for at in entries[to]:
                    if at not in self:
                        self[at] = depth
                        ring.append(at)
            self._depth, self._frontier = depth, ring
            self._board._remembered += len(ring)
            give_way()
        distance = self.get(pos, FAR)
        return distance if distance <= limit else FAR
