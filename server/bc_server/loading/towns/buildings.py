"""What stands on a plot. Each leaves all of its floor open to the street."""

from bc_server.engine.maps import FLOOR, STARTS, WALL
from bc_server.loading.towns.ground import SHALLOWEST, Ground, Plot
from bc_shared.grid import Pos

NARROWEST_HOUSE = 5
LAIR_WIDTH, LAIR_DEPTH = 11, 5


def houses(ground: Ground, plot: Plot) -> None:
    fronts = ground.fronts(plot)
    if len(fronts) == 2 and plot.height >= 2 * SHALLOWEST - 1:
        back = ground.between(plot.top + SHALLOWEST - 1, plot.bottom - SHALLOWEST + 1)
        _terrace(ground, plot._replace(bottom=back), plot.top)
        _terrace(ground, plot._replace(top=back), plot.bottom)
    else:
        _terrace(ground, plot, ground.rng.choice(fronts))


def square(ground: Ground, plot: Plot) -> None:
    """Open ground around a well, with market stalls if there is room."""
    x, y = plot.middle
    y += plot.top == ground.whole.top and plot.height % 2 == 0
    ground.fill(Plot(x, y, x + 1, y + (1 if plot.height > 7 else 0)))
    if plot.width >= 15:
        rows = (plot.top + 2, plot.bottom - 2) if plot.height > 6 else (y,)
        ground.put(WALL, *((x, y) for y in rows for x in (plot.left + 2, plot.right - 2)))


def graveyard(ground: Ground, plot: Plot) -> None:
    ground.enclose(plot)
    for y in range(plot.top + 2, plot.bottom - 1, 2):
        ground.put(WALL, *((x, y) for x in range(plot.left + 2, plot.right - 1, 2) if ground.chance(85)))
    _open_every_side(ground, plot)


def church(ground: Ground, plot: Plot) -> None:
    """A nave with a transept, laid west to east."""
    nave = plot.inset(0, (plot.height - 4) // 2 if plot.height < 9 else 2)
    crossing = plot.right - plot.width // 3
    transept = Plot(crossing - 3, plot.top, crossing + 2, plot.bottom)
    for part in (nave, transept):
        ground.enclose(part)
    for part in (nave, transept):
        ground.fill(part.inset(), FLOOR)
    for x in ground.sides(plot):
        ground.fill(Plot(x, nave.middle[1], x, nave.middle[1] + 1 - nave.height % 2), FLOOR)
    for y in ground.fronts(plot):
        ground.put(FLOOR, (crossing - 1, y), (crossing, y))


def lair(ground: Ground, plot: Plot) -> Pos:
    """A hall with one door, in the corner of town that the plot fills. Returns where the chalice is."""
    west, north = plot.left == ground.whole.left, plot.top == ground.whole.top
    width = plot.width if plot.width < LAIR_WIDTH + NARROWEST_HOUSE - 1 else LAIR_WIDTH
    depth = min(plot.height, LAIR_DEPTH)

    def at(across: int, down: int) -> Pos:
        return plot.left + across if west else plot.right - across, plot.top + down if north else plot.bottom - down

    (left, right), (top, bottom) = map(sorted, zip(at(0, 0), at(width - 1, depth - 1), strict=True))
    ground.enclose(Plot(left, top, right, bottom))
    ground.put(FLOOR, at(width - 3, depth - 1))
    if width < plot.width:
        houses(ground, plot._replace(left=right) if west else plot._replace(right=left))
    for seat, place in zip(STARTS, (at(4, 1), at(6, 1), at(3, depth - 2), at(5, depth - 2)), strict=True):
        ground.put(seat, place)
    return at(2, 1)


def _terrace(ground: Ground, plot: Plot, front: int) -> None:
    """Houses of uneven size along one street, some wall to wall and some parted by an alley."""
    left = plot.left
    while left + NARROWEST_HOUSE - 1 <= plot.right:
        right = left + ground.between(NARROWEST_HOUSE, 9) - 1
        if right + NARROWEST_HOUSE - 1 > plot.right:
            right = plot.right
        depth = ground.between(max(SHALLOWEST, min(plot.height - 2, 5)), min(plot.height, 7))
        if front == plot.top:
            house = Plot(left, plot.bottom - depth + 1, right, plot.bottom)
        else:
            house = Plot(left, plot.top, right, plot.top + depth - 1)
        _house(ground, house, house.top if front == plot.top else house.bottom)
        room_for_alley = right + 2 + NARROWEST_HOUSE <= plot.right
        left = right + 3 if room_for_alley and ground.chance(50) else right


def _house(ground: Ground, house: Plot, front: int) -> None:
    ground.enclose(house)
    wide = house.width > 6
    door = ground.between(house.left + 2, house.right - 2 - wide)
    ground.fill(Plot(door, front, door + wide, front), FLOOR)


def _open_every_side(ground: Ground, plot: Plot) -> None:
    x, y = plot.middle
    for front in ground.fronts(plot):
        ground.fill(Plot(x - 1, front, x + 1, front), FLOOR)
    for side in ground.sides(plot):
        ground.put(FLOOR, (side, y))
