"""What a bomb that is lit now should do to her, a turn later. Forecasts and bots both ask here."""

from collections.abc import Iterable

from bc_server.scenarios.queen.body import LEG, RED, TORSO
from bc_server.scenarios.queen.bombs import covered_by
from bc_server.scenarios.queen.gaits import TRACK, way_to_flee
from bc_server.scenarios.queen.rules import CYCLE_TURNS
from bc_shared.board import Board
from bc_shared.grid import DIRECTIONS, Pos, manhattan, step
from bc_shared.view import Thing, View


def drift(board: Board, view: View, end: Pos) -> int:
    """Columns that she should move this turn, if the planner ends it at `end` and nothing blocks her track."""
    torso, turn = next((thing.pos for thing in view.things if thing.kind == TORSO), None), view.gauge("cycle-turn")
    if torso is None or turn == CYCLE_TURNS:  # she rests
        return 0
    vampires = (end if thing.seat == view.seat else thing.pos for thing in view.things if thing.seat)
    nearest = min(vampires, key=lambda pos: manhattan(pos, torso))
    heading = way_to_flee(board, torso, nearest, turn, (way for way in "WE" if board.glyph(step(torso, way)) == TRACK))
    return DIRECTIONS[heading][0] if heading else 0


def legs_in_blast(board: Board, things: Iterable[Thing], bomb: Pos, shift: int = 0) -> set[Thing]:
    """Whole ones, once she has moved so many columns."""
    blast = covered_by(board, bomb)
    return {leg for leg in things if leg.kind == LEG and leg.state != RED and (leg.x + shift, leg.y) in blast}
