"""What a view shows of the chronicle's crypt: what a bomb would do to her. Forecasts and bots both ask here."""

from bc_shared.board import Board
from bc_shared.grid import Pos, chebyshev, manhattan
from bc_shared.view import Thing, View

TRACK = "+"
BLAST_RADIUS = 3
RESTING_TURN = 6  # of her cycle


def whole_legs(view: View) -> list[Thing]:
    return [thing for thing in view.things if thing.kind == "queen-leg" and thing.state != "red"]


def drift(board: Board, view: View, end: Pos) -> int:
    """Columns that she should move this turn, if the planner ends it at `end`. On track she backs away along it."""
    torso = next((thing for thing in view.things if thing.kind == "queen"), None)
    rests = any(gauge.id == "cycle-turn" and gauge.value == RESTING_TURN for gauge in view.hud.gauges)
    if torso is None or rests:
        return 0
    vampires = (end if thing.seat == view.seat else thing.pos for thing in view.things if thing.seat)
    nearest = min(vampires, key=lambda pos: manhattan(pos, torso.pos))
    ways = (1, -1) if nearest[0] < torso.x else (-1, 1)
    return next((dx for dx in ways if board.glyph((torso.x + dx, torso.y)) == TRACK), 0)


def legs_in_blast(view: View, bomb: Pos, shift: int) -> list[Thing]:
    """Whole ones, once she has moved so many columns."""
    return [leg for leg in whole_legs(view) if chebyshev((leg.x + shift, leg.y), bomb) <= BLAST_RADIUS]
