"""A whole town: which plot is what, and who lives there."""

from collections.abc import Iterable

from bc_server.engine.maps import FLOOR, WALL
from bc_server.engine.rng import Rng
from bc_server.loading.printing import map_text
from bc_server.loading.towns import buildings
from bc_server.loading.towns.ground import Ground, Plot
from bc_server.scenarios.ritual.rules import LAIR_RADIUS, RitualRules
from bc_server.scenarios.ritual.town import CHALICE
from bc_shared.grid import Pos, beside, manhattan, tiles_in

USUAL_WIDTH, USUAL_HEIGHT = 78, 22
LEAST_WIDTH, LEAST_HEIGHT = 20, 10

# The same for every town, since the seed is a secret until the game ends.
NAME = "A Strange Town"
DESCRIPTION = "New streets, houses and squares every night. Nobody knows the way."

# Tiles of map for each.
TILES_A_PEASANT = 100
TILES_A_THREAT = 1500  # a knight and a zombie
TILES_A_BLOOD = 20  # of the goal, in a town too small to supply the usual one


def town_text(seed: int, width: int = USUAL_WIDTH, height: int = USUAL_HEIGHT) -> str:
    """A map file. Only whole numbers and our own generator go into it, so it is the same everywhere."""
    ground = Ground(width, height, Rng(seed, "town"))
    plots = ground.plots()
    corners = [(x, y) for x in (0, width - 1) for y in (0, height - 1)]
    home = _take_nearest(plots, ground.rng.choice(corners))
    chalice = buildings.lair(ground, home)
    squares = [_take_nearest(plots, ground.whole.middle)]
    graveyards = [_take_nearest(plots, (width - 1 - chalice[0], height - 1 - chalice[1]))] if len(plots) > 3 else []
    roomy = [plot for plot in plots if plot.width >= 14 and plot.height >= 6]
    churches = set(ground.rng.shuffled(roomy)[: len(plots) // 40 + (1 if len(plots) > 4 else 0)])
    for index, plot in enumerate(plots):
        if plot in churches:
            buildings.church(ground, plot)
        elif index % 5 == 4 and ground.chance(70):
            (graveyards if index % 25 == 24 else squares).append(plot)
        else:
            buildings.houses(ground, plot)
    for plot in squares:
        buildings.square(ground, plot)
    for plot in graveyards:
        buildings.graveyard(ground, plot)
    ground.enclose(ground.whole)
    ground.put(CHALICE, chalice)
    _populate(ground, _walk_from(ground, chalice), squares, graveyards)

    header: dict[str, object] = {"name": NAME, "description": DESCRIPTION}
    if (goal := width * height // TILES_A_BLOOD) < RitualRules().goal:
        header["goal"] = goal
    return map_text(header, tuple(map("".join, ground.tiles)))


def _take_nearest(plots: list[Plot], pos: Pos) -> Plot:
    def distance(plot: Plot) -> tuple[bool, int]:
        inside = plot.left <= pos[0] <= plot.right and plot.top <= pos[1] <= plot.bottom
        return not inside, manhattan(plot.middle, pos)

    nearest = min(plots, key=distance)
    plots.remove(nearest)
    return nearest


def _walk_from(ground: Ground, chalice: Pos) -> dict[Pos, int]:
    """The steps to every tile. A nook that two buildings happen to close off is walled up."""
    steps, queue = {chalice: 0}, [chalice]
    for at in queue:
        for x, y in beside(at):
            if ground.tiles[y][x] != WALL and (x, y) not in steps:
                steps[x, y] = steps[at] + 1
                queue.append((x, y))
    ground.put(WALL, *(pos for pos in tiles_in(ground.whole) if pos not in steps))
    return steps


def _populate(ground: Ground, steps: dict[Pos, int], squares: list[Plot], graveyards: list[Plot]) -> None:
    def vacant(places: Iterable[Pos]) -> list[Pos]:
        return [(x, y) for x, y in places if steps.get((x, y), 0) > LAIR_RADIUS and ground.tiles[y][x] == FLOOR]

    def settle(glyph: str, count: int, haunts: list[Plot]) -> None:
        places = vacant(pos for plot in haunts for pos in tiles_in(plot))
        places = places if len(places) >= count else vacant(steps)
        for _ in range(min(count, len(places))):
            index = ground.rng.below(len(places))
            places[index], places[-1] = places[-1], places[index]
            ground.put(glyph, places.pop())

    area = ground.whole.width * ground.whole.height
    peasants, threats = max(4, area // TILES_A_PEASANT), max(1, area // TILES_A_THREAT)
    settle("Z", threats, graveyards)
    settle("K", threats, squares)
    settle("P", peasants // 4, squares)
    settle("P", peasants - peasants // 4, [])
