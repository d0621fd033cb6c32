"""Knights whose way is known beforehand: on a round, back to a post, or to a noise."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice

from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.paths import LONGEST_CHASE, chase
from bc_server.scenarios.curfew.content import WARY, AnyNight
from bc_server.scenarios.curfew.contents import kinds
from bc_server.scenarios.curfew.town import drawn_at
from bc_server.scenarios.curfew.townsfolk import Answering, Entranced, fog, vision_of
from bc_server.scenarios.ritual.npcs import NOTICES, attack
from bc_shared.board import FAR, Board
from bc_shared.grid import Pos, letters_between, step
from bc_shared.view import Path

MARCHES = "marches"  # the name of the mind
ROUNDS = frozenset(":;")  # the terrain that a patrol follows, unlit and lit
NOTICED = "notices"  # the event

Ways = Mapping[int, tuple[Pos, ...]]  # by a knight's id, each tile that he will step onto

# By his heading: straight on, to the right, to the left, and back.
_TURNS = {"E": "ESNW", "S": "SWEN", "W": "WNSE", "N": "NEWS", "": "ESNW"}


class Marching(Activity, frozen=True, tag="marching"):
    """He squeezes past anyone, so nothing can make him see more or less than was shown."""

    heading: str = ""
    answers: Pos | None = None

    def way(self, night: AnyNight, knight: Creature) -> tuple[Pos, ...]:
        board, move = night.board, night.stage.kinds[knight.kind].move
        if self.answers:
            has_come = board.distances_to(self.answers).up_to(1, knight.pos) < FAR
            return () if has_come else _way_to(board, knight.pos, self.answers, move)
        if knight.kind in kinds(night, WARY):
            return _way_to(board, knight.pos, drawn_at(night.stage).get(knight.id, knight.pos), move)
        return _round(board, knight.pos, self.heading, move)

    def carry_on(self, night: AnyNight, knight: Creature) -> None:
        kind, way = night.stage.kinds[knight.kind], (knight.pos, *self.way(night, knight))
        steps, prey = _first_sight(night, knight, way)
        walked = next(index for index in range(steps, -1, -1) if not index or night.is_free(way[index]))
        letters = _letters(way[: walked + 1])
        if letters:
            night.move(knight, way[walked], letters)
        # Having come to a noise, he stands for a turn, and then forgets it.
        knight.activity = Marching(letters[-1:] or self.heading, self.answers if letters or prey else None)
        if prey and (left := chase(night, knight, prey.pos, kind.move - steps)):
            attack(night, knight, kind, prey, left)


def _first_sight(night: AnyNight, knight: Creature, way: tuple[Pos, ...]) -> tuple[int, Creature | None]:
    """After how many steps he sees someone, and whom. Without, the whole way."""
    vision, mist = vision_of(night, knight), fog(night)
    if night.creatures.nearest(knight.pos, NOTICES["knight"], vision.radius + len(way) - 1):
        for steps, eye in enumerate(way):
            if prey := night.nearest_seen(eye, vision, NOTICES["knight"], mist):
                if prey.seat:
                    night.tell(NOTICED, knight, prey)
                return steps, prey
    return len(way) - 1, None


def _letters(tiles: tuple[Pos, ...]) -> str:
    return "".join(map(letters_between, tiles, tiles[1:]))


@lru_cache(maxsize=4096)
def _way_to(board: Board, at: Pos, goal: Pos, steps: int) -> tuple[Pos, ...]:
    distances, way = board.distances_to(goal), list[Pos]()
    left, nearest = distances.up_to(LONGEST_CHASE, at), not board.walkable(goal)
    while nearest < left < FAR and len(way) < steps:
        left -= 1
        way.append(at := next(to for to in board.exits[at] if distances.get(to) == left))
    return tuple(way)


@lru_cache(maxsize=4096)
def _round(board: Board, at: Pos, heading: str, steps: int) -> tuple[Pos, ...]:
    """From off it, he makes for its nearest tile."""
    way: list[Pos] = []
    if board.glyph(at) not in ROUNDS:
        rings = islice(board.rings(at), LONGEST_CHASE)
        nearest = next((pos for ring in rings for pos in ring if board.glyph(pos) in ROUNDS), at)
        way = list(_way_to(board, at, nearest, steps))
        at, heading = (at, *way)[-1], _letters((at, *way))[-1:]
    while len(way) < steps:
        if not (heading := next((turn for turn in _TURNS[heading] if board.glyph(step(at, turn)) in ROUNDS), "")):
            break
        way.append(at := step(at, heading))
    return tuple(way)


def march(night: AnyNight, knight: Creature) -> Marching:
    doing = knight.activity
    if isinstance(doing, Marching):
        return doing
    return Marching(answers=doing.cry if isinstance(doing, Answering) else None)


def _marchers(night: AnyNight) -> Iterable[tuple[Creature, Marching]]:
    for knight in night.creatures.of_kind(*names) if (names := kinds(night, MARCHES)) else ():
        if not isinstance(knight.activity, Entranced):
            yield knight, march(night, knight)


def ways_of(night: AnyNight) -> Ways:
    return {knight.id: doing.way(night, knight) for knight, doing in _marchers(night)}


def paths_of(night: AnyNight, ids: list[int]) -> tuple[Path, ...]:
    return tuple(
        Path(knight.id, _letters((knight.pos, *doing.way(night, knight))), doing.answers)
        for knight, doing in _marchers(night)
        if knight.id in ids
    )
