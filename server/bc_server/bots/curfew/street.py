"""What a view shows of the town's guard: who sees which tiles, and who can strike which.

The screen's marks and forecasts are made from this too, so a bot knows exactly what a player is told.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar

from bc_shared.board import Board
from bc_shared.grid import Pos, box_around, letters_between, manhattan, step, tiles_in
from bc_shared.sight import Vision
from bc_shared.view import Thing, View

UNAWARE, ENTRANCED, SWOONED = "unaware", "entranced", "swooned"


def marked(view: View, look: str) -> Sequence[Pos]:
    return next((mark.tiles for mark in view.hud.marks if mark.look == look), ())


def cloud(board: Board, centre: Pos, radius: int) -> frozenset[Pos]:
    return frozenset(filter(board.walkable, tiles_in(box_around(centre, radius))))


def charged_through(start: Pos, end: Pos) -> list[Pos]:
    tiles = [start]
    for letter in letters_between(start, end):
        tiles.append(step(tiles[-1], letter))
    return tiles[1:]


class Street:
    living: ClassVar[tuple[str, ...]] = ("peasant", "knight")  # the kinds that walls blind

    def __init__(self, board: Board, npcs: Iterable[Thing], fog: frozenset[Pos]) -> None:
        self.board = board
        self.npcs = list(npcs)
        self.fog = fog

    def holding(self, npcs: Iterable[Thing], fog: frozenset[Pos]) -> "Street":
        return Street(self.board, npcs, fog)

    def without(self, gone: Iterable[int], more_fog: frozenset[Pos] = frozenset()) -> "Street":
        """Once those with these ids are dead or blind."""
        ids = set(gone)
        return self.holding((npc for npc in self.npcs if npc.id not in ids), self.fog | more_fog)

    @cached_property
    def watched(self) -> dict[Thing, frozenset[Pos]]:
        """For each of the living, the tiles that he sees."""
        return {
            npc: Vision(radius, stopped_by_walls=True).tiles(self.board, npc.pos, self.fog)
            for npc in self.npcs
            if npc.kind in self.living and (radius := self.board.look(npc).vision)
        }

    @property
    def exposed(self) -> dict[Thing, frozenset[Pos]]:
        """For each who would raise the alarm, the tiles on which he would."""
        return self.watched

    def hazard(self, pos: Pos) -> int:
        """The damage for ending a turn there that comes from no creature."""
        return 0

    @cached_property
    def reach(self) -> dict[Thing, set[Pos]]:
        """For each enemy, the tiles on which it could strike a vampire this turn."""
        reach = {}
        for npc in self.npcs:
            look = self.board.look(npc)
            if look.attack and look.move and npc.kind != "peasant":
                tiles = self.board.distances_to(npc.pos).within(look.move)
                if npc.kind in self.living:
                    reach[npc] = set(self.watched.get(npc, frozenset()).intersection(tiles))
                else:
                    reach[npc] = {pos for pos in tiles if Vision(look.vision).sees(self.board, npc.pos, pos)}
        return reach

    def can_ambush(self, knight: Thing, you: Pos | None) -> bool:
        """`you` is where the turn began, or None once you have flown. Mist between you breaks his watch too."""
        return knight.kind == "knight" and (
            knight.state in (UNAWARE, ENTRANCED) or you not in self.watched.get(knight, ())
        )

    def near(self, pos: Pos, steps: int) -> "Street":
        return self.holding((npc for npc in self.npcs if manhattan(npc.pos, pos) <= steps), self.fog)
