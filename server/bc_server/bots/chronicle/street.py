"""A street on one of the chronicle's nights. Marks, forecasts and bots are all made from it."""

from collections.abc import Container, Iterable
from functools import cached_property

from bc_server.bots.chronicle.traits import FAIR, SHADOW
from bc_server.bots.curfew.street import Street, marked
from bc_shared.board import FAR, Board
from bc_shared.grid import Pos, beside
from bc_shared.view import Thing, View

FRONT = "front"  # the mark of the column that the army will reach this turn


def is_by_a_wall(board: Board, pos: Pos) -> bool:
    return any(board.blocked[near] for near in beside(pos))


class NightStreet(Street):
    living = (*Street.living, "priest")

    def __init__(
        self, board: Board, npcs: Iterable[Thing], fog: frozenset[Pos], traits: Container[str], front: int
    ) -> None:
        super().__init__(board, npcs, fog)
        self.traits = traits
        self.front = front

    @classmethod
    def of(cls, board: Board, view: View) -> "NightStreet":
        npcs = (thing for thing in view.things if not thing.seat)
        front = min((x for x, _ in marked(view, FRONT)), default=FAR)
        return cls(board, npcs, frozenset(marked(view, "mist")), view.hud.traits, front)

    def holding(self, npcs: Iterable[Thing], fog: frozenset[Pos]) -> "NightStreet":
        return NightStreet(self.board, npcs, fog, self.traits, self.front)

    @cached_property
    def exposed(self) -> dict[Thing, frozenset[Pos]]:
        eyes = {eye: tiles for eye, tiles in self.watched.items() if eye.kind != "peasant" or FAIR not in self.traits}
        if SHADOW not in self.traits:
            return eyes
        return {
            eye: frozenset(pos for pos in tiles if not is_by_a_wall(self.board, pos)) for eye, tiles in eyes.items()
        }

    def hazard(self, pos: Pos) -> int:
        return self.board.legend.looks[FRONT].attack if pos[0] >= self.front else 0


def is_witnessed(street: Street, victim: Thing) -> bool:
    """Another peasant would see him bitten."""
    return any(
        eye.kind == "peasant" and eye.id != victim.id and victim.pos in tiles for eye, tiles in street.watched.items()
    )


def can_scent(board: Board, hound: Thing, pos: Pos) -> bool:
    return board.distances_to(hound.pos).up_to(board.look(hound).vision, pos) < FAR
