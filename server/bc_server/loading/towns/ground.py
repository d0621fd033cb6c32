"""The ground that a town is built on, and the plots that its streets cut it into."""

from typing import NamedTuple

from bc_server.engine.maps import FLOOR, WALL
from bc_server.engine.rng import Rng
from bc_shared.grid import Pos, tiles_in

# A tile is about twice as tall as it is wide on screen, and these allow for that.
NARROWEST, WIDEST = 8, 22
SHALLOWEST, DEEPEST = 4, 9
STREET_WIDTH, STREET_HEIGHT = 3, 2


class Plot(NamedTuple):
    """All four edges are inside it. A plot at the edge of town shares the town wall."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def middle(self) -> Pos:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def inset(self, across: int = 1, down: int = 1) -> "Plot":
        return Plot(self.left + across, self.top + down, self.right - across, self.bottom - down)


class Ground:
    def __init__(self, width: int, height: int, rng: Rng) -> None:
        self.rng = rng
        self.whole = Plot(0, 0, width - 1, height - 1)
        self.tiles = [[FLOOR] * width for _ in range(height)]

    def between(self, least: int, most: int) -> int:
        return least + self.rng.below(most - least + 1)

    def chance(self, percent: int) -> bool:
        return self.rng.below(100) < percent

    def put(self, glyph: str, *places: Pos) -> None:
        for x, y in places:
            self.tiles[y][x] = glyph

    def fill(self, plot: Plot, glyph: str = WALL) -> None:
        self.put(glyph, *tiles_in(plot))

    def enclose(self, plot: Plot) -> None:
        left, top, right, bottom = plot
        for edge in (top, bottom):
            self.fill(Plot(left, edge, right, edge))
        for edge in (left, right):
            self.fill(Plot(edge, top, edge, bottom))

    def fronts(self, plot: Plot) -> list[int]:
        """Of the plot's top and bottom rows, those on a street. There is always one."""
        return [y for y in (plot.top, plot.bottom) if self.whole.top < y < self.whole.bottom]

    def sides(self, plot: Plot) -> list[int]:
        """Of its first and last columns, those on a street."""
        return [x for x in (plot.left, plot.right) if self.whole.left < x < self.whole.right]

    def plots(self) -> list[Plot]:
        """A high street from wall to wall, then ever smaller streets off it."""
        halves = self._cut_across(self.whole, STREET_HEIGHT + (1 if self.whole.height > 24 else 0))
        return [plot for half in halves for part in self._cut_down(half) for plot in self._divided(part)]

    def _divided(self, plot: Plot) -> list[Plot]:
        if plot.width <= WIDEST and plot.height <= DEEPEST:
            return [plot]
        if plot.height > DEEPEST and (plot.width <= WIDEST or plot.height * self.between(3, 6) > plot.width):
            parts = self._cut_across(plot, STREET_HEIGHT + (1 if plot.height > 40 else 0))
        else:
            parts = self._cut_down(plot)
        return [small for part in parts for small in self._divided(part)]

    def _cut_across(self, plot: Plot, street: int) -> tuple[Plot, Plot]:
        y = plot.top + self._share(plot.height - street, SHALLOWEST)
        return plot._replace(bottom=y - 1), plot._replace(top=y + street)

    def _cut_down(self, plot: Plot) -> tuple[Plot, Plot]:
        street = STREET_WIDTH + (1 if plot.width > 50 else 0) + (1 if plot.width > 100 else 0)
        x = plot.left + self._share(plot.width - street, NARROWEST)
        return plot._replace(right=x - 1), plot._replace(left=x + street)

    def _share(self, length: int, least: int) -> int:
        least = max(least, length // 3)
        return self.between(least, length - least)
