"""How creatures without a player get about: chasing, fleeing and wandering."""

from heapq import heappop, heappush
from typing import Any

from bc_server.engine.creatures import Creature
from bc_server.engine.world import World
from bc_shared.board import FAR, Board, Distances
from bc_shared.grid import LETTERS, Pos, beside, letters_between, manhattan, step

LONGEST_CHASE = 100  # steps; prey that is a longer walk away is not worth searching a huge map for


def can_strike(board: Board, at: Pos, target: Pos) -> bool:
    return manhattan(at, target) == 1 and (at, target) not in board.barriers


def chase(world: World[Any, Any], chaser: Creature, target: Pos, steps: int) -> int:
    """Walk a shortest way round walls until able to strike. Returns the steps left over."""
    exits, occupied = world.board.exits, world.creatures.at
    at, route = chaser.pos, ""
    if target in exits[at]:
        return steps
    distances = world.board.distances_to(target)
    distance = distances.up_to(LONGEST_CHASE, at)
    while steps and 1 < distance < FAR:
        # Closing the longer gap first cuts off prey that runs along a wall.
        wide = abs(target[0] - at[0]) > abs(target[1] - at[1])
        for to in reversed(exits[at]) if wide else exits[at]:
            if distances.get(to) == distance - 1 and to not in occupied:
                distance -= 1
                break
        else:
            if steps == 1 or (aside := _sidestep(world, at, distances, distance)) is None:
                break
            to, distance = aside, distances[aside]
        route += LETTERS[to[0] - at[0], to[1] - at[1]]
        at = to
        steps -= 1
    if route:
        world.move(chaser, at, route)
    return steps


def _sidestep(world: World[Any, Any], at: Pos, distances: Distances, distance: int) -> Pos | None:
    """A step out from behind whoever is in the way, so that a pack surrounds rather than queues."""
    exits, occupied = world.board.exits, world.creatures.at
    for aside in exits[at]:
        if aside not in occupied:
            for onward in exits[aside]:
                if onward != at and onward not in occupied and distances.get(onward, FAR) <= distance:
                    return aside
    return None


def chase_around(world: World[Any, Any], chaser: Creature, target: Pos, steps: int) -> int:
    """Like `chase`, but the way is the shortest round creatures too, if there is one."""
    board, occupied = world.board, world.creatures.at
    distances = board.distances_to(target)
    routes = {chaser.pos: ""}
    frontier = [(0, distances.up_to(LONGEST_CHASE, chaser.pos), chaser.pos)]
    while frontier:
        _, left, at = heappop(frontier)
        if left == 1:
            route = routes[at][:steps]
            for letter in route:
                world.move(chaser, step(chaser.pos, letter))
            return steps - len(route)
        walked = len(routes[at]) + 1
        for to in board.exits[at]:
            is_shorter = to not in occupied and (to not in routes or walked < len(routes[to]))
            if is_shorter and walked + (left := distances.up_to(LONGEST_CHASE, to)) <= LONGEST_CHASE:
                routes[to] = routes[at] + letters_between(at, to)
                heappush(frontier, (walked + left, left, to))
    return chase(world, chaser, target, steps)


def steps_towards(at: Pos, target: Pos) -> list[Pos]:
    """The tiles beside `at` that lie nearer the target, the vertical one first."""
    return [to for to in beside(at) if manhattan(to, target) < manhattan(at, target)]


def charge(world: World[Any, Any], chaser: Creature, target: Pos, steps: int) -> int:
    """Head straight for the target until beside it or stuck. Returns the steps left over."""
    exits, occupied = world.board.exits, world.creatures.at
    while steps:
        ways = [to for to in steps_towards(chaser.pos, target) if to in exits[chaser.pos] and to not in occupied]
        if not ways:
            break
        world.move(chaser, ways[0])
        steps -= 1
    return steps


def flee(world: World[Any, Any], runner: Creature, threat: Pos, steps: int) -> int:
    """Run from the threat, along a wall if need be. Returns the steps left over once cornered."""
    exits, occupied = world.board.exits, world.creatures.at
    x, y = threat
    at, route = runner.pos, ""
    gap = (at[0] - x) ** 2 + (at[1] - y) ** 2
    while steps:
        best = at
        for to in exits[at]:
            dx, dy = to[0] - x, to[1] - y
            wider = dx * dx + dy * dy
            if wider > gap and to not in occupied:
                best, gap = to, wider
        if best is at:
            break
        route += LETTERS[best[0] - at[0], best[1] - at[1]]
        at = best
        steps -= 1
    if route:
        world.move(runner, at, route)
    return steps


def wander(world: World[Any, Any], wanderer: Creature, steps: int) -> None:
    exits, occupied, below = world.board.exits, world.creatures.at, world.rng.below
    at, route = wanderer.pos, ""
    for _ in range(steps):
        ways = exits[at]
        if ways and (to := ways[below(len(ways))]) not in occupied:
            route += LETTERS[to[0] - at[0], to[1] - at[1]]
            at = to
    if route:
        world.move(wanderer, at, route)
