"""Where a hunter steps next."""

from itertools import accumulate

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart.arena import survey
from bc_server.scenarios.minecart.attacks import in_reach
from bc_server.scenarios.minecart.carts import open_plumes, seats
from bc_server.scenarios.minecart.rules import Mine
from bc_shared.board import FAR
from bc_shared.grid import Pos, beside, manhattan, step


def stalk(mine: Mine, hunter: Creature, prey: Creature, steps_left: int) -> Pos | None:
    """None if the hunter does best to stay put."""
    arena, carts = survey(mine.board), set(seats(mine))
    blocked = {*mine.creatures.at, *open_plumes(mine)}
    unsafe = blocked | carts | arena.rotten
    path = _path(mine, hunter, prey, unsafe)
    if not path and (prey.pos in carts or prey.pos in arena.rotten):
        path = _path(mine, hunter, prey, blocked)
        # Rotten track is a safe path only for one who will be in a cart before it gives way.
        if arena.rotten.intersection(path) and (path[-1] not in carts or len(path) > steps_left):
            return None
    if not path or steps_left > 1 or path[0] not in arena.rail or path[0] in carts:
        return path[0] if path else None
    if hunter.pos not in arena.rail:
        return None
    asides = [pos for pos in mine.board.exits[hunter.pos] if pos not in unsafe and pos not in arena.rail]
    return min(asides, key=lambda pos: manhattan(pos, prey.pos), default=None)


def _path(mine: Mine, hunter: Creature, prey: Creature, avoiding: set[Pos]) -> list[Pos]:
    """The shortest way to within a claw of the prey; of equals, one that ends off the rail."""
    stands = [pos for pos in beside(prey.pos) if in_reach(mine, pos, prey.pos)]
    routes, rail = mine.board.routes(hunter.pos, FAR, avoiding, until=stands), survey(mine.board).rail
    ends = [pos for pos in stands if pos in routes]
    end = min(ends, key=lambda pos: (len(routes[pos]), pos in rail), default=hunter.pos)
    return list(accumulate(routes[end], step, initial=hunter.pos))[1:]
