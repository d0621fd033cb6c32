"""One turn's steps towards a goal, for Tab, for hints and for the bot."""

from collections.abc import Container, Sequence

from bc_server.scenarios.curfew.street import Street
from bc_shared.board import Board
from bc_shared.grid import Pos, beside, letters_between
from bc_shared.view import Thing


def watched(street: Street) -> set[Pos]:
    return set[Pos]().union(*street.watched.values())


def way(board: Board, things: Sequence[Thing], start: Pos, goal: Pos, steps: int, unsafe: Container[Pos] = ()) -> str:
    """Into the goal, with every sip but the last; or else to the safe tile that is nearest it."""
    solid = {thing.pos: thing for thing in things if not thing.seat}
    # Round friends where it can, since one who is walked through has to change places.
    routes = board.routes(start, steps, solid) | board.routes(start, steps, {thing.pos for thing in things})
    stands = [pos for pos in beside(goal) if pos in routes and len(routes[pos]) < steps]
    if stands and (goal in solid or not board.walkable(goal)):
        stand = min(stands, key=lambda pos: len(routes[pos]))
        touches = max(1, solid[goal].blood - 1) if goal in solid else 1
        return (routes[stand] + letters_between(stand, goal) * touches)[:steps]
    distances = board.distances_to(goal)
    return routes[min(routes, key=lambda pos: (pos in unsafe, distances[pos]))]
