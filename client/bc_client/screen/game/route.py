"""The way to a tile that was clicked, or to a target."""

from itertools import islice

from bc_client.words.danger import is_hostile
from bc_client.words.sightings import carried_blood
from bc_client.words.wording import prizes_from
from bc_shared.board import FAR, Board
from bc_shared.grid import Pos, beside, letters_between, manhattan, step
from bc_shared.view import Thing, View

LONGEST_ROUTE = 2000  # steps
LONGEST_DETOUR = 30  # steps, round whoever is in the way
SEARCH_RADIUS = 70  # steps, for somewhere that has not been seen
DISTRICT = 7  # tiles on a side


def solid_things(board: Board, view: View) -> dict[Pos, Thing]:
    return {thing.pos: thing for thing in view.things if board.look(thing).touch != "pass" and thing is not view.you}


def steps_this_turn(board: Board, view: View, start: Pos, steps: int, goal: Pos) -> str | None:
    """To walk there, or up to whatever is there and into it. None if that takes more than so many steps.

    From prey it takes every sip that fits but the last, so a kill is always added on purpose.
    """
    solid = solid_things(board, view)
    stops = {pos for mark in view.hud.stops for pos in mark.tiles} - {goal}
    routes = board.routes(start, steps, avoiding=solid.keys() | stops)
    if goal in routes:
        return routes[goal]
    thing = solid.get(goal)
    touch = board.look(thing).touch if thing else board.tile(goal).touch
    barred = board.barriers.union(board.legend.out_of_reach)
    stands = [at for at in beside(goal) if len(routes.get(at, " " * steps)) < steps and (at, goal) not in barred]
    if touch in ("pass", "block") or not stands:
        return None
    stand = min(stands, key=lambda at: len(routes[at]))
    touches = thing.blood - 1 if thing and touch == "drink" else 1
    return routes[stand] + letters_between(stand, goal) * min(touches, steps - len(routes[stand]))


def targets(board: Board, view: View) -> list[Pos]:
    """Where the game names none: whatever can be struck, prey with a sip to spare, and the chalice if you carry any."""
    if view.hud.forecast is not None:
        return list(view.hud.targets)
    solid = [(thing, board.look(thing).touch) for thing in solid_things(board, view).values()]
    found = [thing.pos for thing, touch in solid if touch == "blow" or (touch == "drink" and thing.blood > 1)]
    return [*found, (view.chalice.x, view.chalice.y)] if view.chalice and view.you and view.you.blood else found


def ways_to_targets(board: Board, view: View, start: Pos, steps: int) -> tuple[str, ...]:
    """Nearest first, and foes before prey."""
    foes = {thing.pos for thing in view.things if is_hostile(board.look(thing), thing)}
    ways = {pos: way for pos in targets(board, view) if (way := steps_this_turn(board, view, start, steps, pos))}
    return tuple(
        ways[pos] for pos in sorted(ways, key=lambda pos: (len(ways[pos].rstrip(ways[pos][-1])), pos not in foes))
    )


def tiles_along(start: Pos, letters: str) -> list[Pos]:
    return [start := step(start, letter) for letter in letters]


def long_route(board: Board, view: View, start: Pos, goal: Pos) -> str | None:
    """A shortest walk there, or to beside it if it cannot be stood on, that goes round whoever is in sight."""
    distances = board.distances_to(goal)
    left = distances.up_to(LONGEST_ROUTE, start)
    if left == FAR:
        return None
    at, letters, solid = start, "", solid_things(board, view)
    while ahead := [to for to in board.exits[at] if distances.get(to) == left - 1 and not (to == goal and to in solid)]:
        letters += letters_between(at, to := min(ahead, key=solid.__contains__))
        at, left = to, left - 1
    tiles = tiles_along(start, letters)
    if not (blocked := [index for index, pos in enumerate(tiles) if pos in solid]):
        return letters
    onward = {pos: index for index, pos in enumerate(tiles) if index > blocked[-1]}
    onward = onward or dict.fromkeys(beside(goal), len(letters))
    detours = board.routes(start, blocked[-1] + LONGEST_DETOUR, solid, until=onward)
    rejoin = next((pos for pos in detours if pos in onward), None)
    return letters[: blocked[0]] if rejoin is None else detours[rejoin] + letters[onward[rejoin] + 1 :]


def district_of(pos: Pos) -> Pos:
    return pos[0] // DISTRICT, pos[1] // DISTRICT


def somewhere_to_look(board: Board, view: View, start: Pos, visited: dict[Pos, int]) -> Pos:
    """The chalice once the party has enough, the nearest target in sight, or else where you have not been of late."""
    home = (view.chalice.x, view.chalice.y) if view.chalice else None
    is_enough = view.chalice and view.chalice.blood + carried_blood(view) >= view.chalice.goal
    if home and is_enough and view.you and view.you.blood:
        return home
    rings = list(islice(board.rings(start), SEARCH_RADIUS))
    walkable = {pos for ring in rings for pos in ring}
    leads = [pos for pos in targets(board, view) if pos != home and pos in walkable] or list(view.marked("den"))
    leads = [prize.at for prize in prizes_from(board, view)[:1]] or leads
    if leads:
        return min(leads, key=lambda pos: manhattan(pos, start))
    far_enough = (pos for ring in rings[DISTRICT:] for pos in ring)
    return min(far_enough, key=lambda pos: visited.get(district_of(pos), 0), default=rings[-1][0])
