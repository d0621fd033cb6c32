"""What a view shows of the town's guard: who sees which tiles, and who can strike which.

The screen's marks, a forecast's warnings and a bot's fears all come from here.
"""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from bc_server.engine.world import Stage
from bc_server.scenarios.curfew.content import PREY, WATCHES, AnyNight, Content
from bc_server.scenarios.curfew.contents import contents, in_play, in_view
from bc_server.scenarios.curfew.marching import Ways, ways_of
from bc_server.scenarios.curfew.townsfolk import Entranced, Swooning, fog, is_bitten
from bc_shared.board import Board
from bc_shared.grid import Pos, step
from bc_shared.sight import Vision
from bc_shared.view import Thing, View

Tiles = frozenset[Pos]


@lru_cache(maxsize=2048)
def _sweep(board: Board, way: tuple[Pos, ...], radius: int, move: int, fog: Tiles) -> tuple[Tiles, Tiles]:
    """What he sees from each tile in turn; and of that, what he could strike with the steps then left."""
    seen, reach = Tiles(), Tiles()
    for steps, eye in enumerate(way if radius else ()):
        new = Vision(radius, stopped_by_walls=True).tiles(board, eye, fog) - seen
        seen |= new
        if steps < move:
            reach |= new.intersection(board.distances_to(eye).within(move - steps))
    return seen, reach


def things_of(night: AnyNight) -> list[Thing]:
    """Whoever has just been bitten is in a swoon already."""
    things = []
    for each in night.creatures:
        state = Swooning.state if is_bitten(night, each) and each.state != Entranced.state else each.state
        things.append(Thing(each.id, each.kind, *each.pos, each.hp, each.blood, "", each.seat, state))
    return things


class Street:
    def __init__(
        self,
        stage: Stage[Any],
        turn: int,
        content: Sequence[Content],
        things: Iterable[Thing],
        fog: frozenset[Pos],
        ways: Ways,
    ) -> None:
        self.board, self.fog, self.content, self.ways = stage.board, fog, content, ways
        self.npcs = [thing for thing in things if not thing.seat]
        self._stage, self._turn = stage, turn
        self._living = (*contents(stage).kinds[PREY], *contents(stage).kinds[WATCHES])  # the kinds that walls blind

    @classmethod
    def seen(cls, stage: Stage[Any], view: View) -> "Street":
        starts, mist = {thing.id: thing.pos for thing in view.things}, frozenset(view.marked("mist"))
        ways = {path.id: tuple(accumulate(path.steps, step, initial=starts[path.id]))[1:] for path in view.hud.paths}
        return cls(stage, view.turn, in_view(stage, view.hud.traits), view.things, mist, ways)

    @classmethod
    def of(cls, night: AnyNight, seat: int, seen: Iterable[Thing] | None = None) -> "Street":
        """By default of everyone, as they are in the middle of a turn."""
        seen = things_of(night) if seen is None else seen
        return cls(night.stage, night.turn, in_play(night, seat), seen, fog(night), ways_of(night))

    def only(self, ids: Container[int]) -> "Street":
        npcs = (npc for npc in self.npcs if npc.id in ids)
        return Street(self._stage, self._turn, self.content, npcs, self.fog, self.ways)

    @cached_property
    def watched(self) -> dict[Thing, frozenset[Pos]]:
        """For each of the living, the tiles that he sees, now or on his shown way."""
        return {
            npc: _sweep(self.board, (npc.pos, *self.ways.get(npc.id, ())), radius, 0, self.fog)[0]
            for npc in self.npcs
            if npc.kind in self._living and (radius := self.board.look(npc).vision)
        }

    @cached_property
    def exposed(self) -> dict[Thing, frozenset[Pos]]:
        """For each who would raise the alarm, the tiles on which he would."""
        content, board = self.content, self.board
        eyes = {eye: tiles for eye, tiles in self.watched.items() if not any(c.fools(eye.kind) for c in content)}
        for cover in (each for each in content if type(each).hides is not Content.hides):  # spares a call a tile
            eyes = {eye: frozenset(at for at in tiles if not cover.hides(board, at)) for eye, tiles in eyes.items()}
        return eyes

    @cached_property
    def hazards(self) -> dict[Pos, int]:
        """The damage for ending the turn on a tile that comes from no creature."""
        return {pos: damage for each in self.content for pos, damage in each.hazards(self._stage, self._turn).items()}

    @cached_property
    def reach(self) -> dict[Thing, set[Pos]]:
        """For each enemy, the tiles on which it could strike a vampire this turn."""
        reach = {}
        for npc in self.npcs:
            look = self.board.look(npc)
            if look.attack and look.move:
                if npc.kind in self._living:
                    way = npc.pos, *self.ways.get(npc.id, ())
                    reach[npc] = set(_sweep(self.board, way, look.vision, look.move, self.fog)[1])
                else:
                    tiles = self.board.distances_to(npc.pos).within(look.move)
                    reach[npc] = {pos for pos in tiles if Vision(look.vision).sees(self.board, npc.pos, pos)}
        return reach

    def passer_by(self, pos: Pos) -> Thing | None:
        """One who will see that tile from his shown way."""
        return next((npc for npc, tiles in self.watched.items() if npc.id in self.ways and pos in tiles), None)

    def damage_at(self, pos: Pos) -> int:
        """The most that ending the turn there could cost."""
        damage = self.hazards.get(pos, 0)
        for foe, tiles in self.reach.items():
            if pos in tiles:
                look = self.board.look(foe)
                damage += look.attack * min(look.strikes, look.move + 1 - self.board.distances_to(foe.pos)[pos])
        return damage
