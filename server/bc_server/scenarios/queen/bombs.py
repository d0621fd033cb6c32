"""Bombs: the fuse, the tiles a blast covers, and what it does there."""

from functools import lru_cache

from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.maps import WALL
from bc_server.scenarios.queen.body import RED, Queen
from bc_server.scenarios.queen.rules import BLAST_RADIUS, Fight
from bc_server.scenarios.queen.wounds import MORTAL, burst, redden
from bc_server.scenarios.ritual.vampires import harm, wound
from bc_shared.board import Board
from bc_shared.grid import Pos, box_around, chebyshev, tiles_in


class Burning(Activity, frozen=True, tag="burning"):
    state = "lit"
    goes_off: int  # the turn


def light(fight: Fight, bomb: Creature, striker: Creature) -> None:
    if bomb.activity is None:
        bomb.begin(Burning(fight.turn + 1))
        fight.tell("light", striker, bomb)


@lru_cache(maxsize=256)
def covered_by(board: Board, bomb: Pos) -> tuple[Pos, ...]:
    tiles = tiles_in(box_around(bomb, BLAST_RADIUS))
    return tuple(pos for pos in tiles if board.glyph(pos) not in (WALL, "") and not _is_shielded(board, bomb, pos))


def _is_shielded(board: Board, bomb: Pos, pos: Pos) -> bool:
    """A wall stands on the straight line between them. Where it runs between two tiles, it takes both."""
    length = chebyshev(bomb, pos)

    def nearest(axis: int, index: int) -> tuple[int, int]:
        twice = 2 * (pos[axis] - bomb[axis]) * index
        return bomb[axis] + (twice + length) // (2 * length), bomb[axis] - (length - twice) // (2 * length)

    return any(
        all(board.glyph((x, y)) == WALL for x in nearest(0, index) for y in nearest(1, index))
        for index in range(1, length)
    )


def chain_from(board: Board, lit: list[Pos], bombs: list[Pos]) -> dict[Pos, Pos]:
    """Each tile covered once the lit bombs have set off the others, and the first bomb to cover it."""
    covered: dict[Pos, Pos] = {}
    chain = list(lit)
    for bomb in chain:
        for pos in covered_by(board, bomb):
            covered.setdefault(pos, bomb)
            if pos in bombs and pos not in chain:
                chain.append(pos)
    return covered


def explode_bombs(fight: Fight) -> None:
    bombs = {bomb.pos: bomb for bomb in fight.creatures.of_kind("bomb")}
    due = [pos for pos, bomb in bombs.items() if bomb.activity == Burning(fight.turn)]
    if not due:
        return
    fight.next_scene()
    blast = {pos: bombs[source] for pos, source in chain_from(fight.board, due, list(bombs)).items()}
    spent = [bomb for pos, bomb in bombs.items() if pos in blast]
    for bomb in spent:
        fight.tell("explode", bomb, radius=BLAST_RADIUS)
    for victim in [creature for creature in fight.creatures if creature.pos in blast]:
        bomb = blast[victim.pos]
        if victim.seat:
            wound(fight, victim, fight.rules.damage.blast, by=bomb)
        elif victim.kind in MORTAL or victim.kind == "slayer":
            harm(fight, victim, fight.rules.damage.blast, by=bomb)
    if queen := Queen.of(fight):
        _blast_legs(queen, blast)
    for bomb in spent:
        fight.remove(bomb)


def _blast_legs(queen: Queen, blast: dict[Pos, Creature]) -> None:
    caught = [leg for leg in queen.legs if leg.pos in blast]
    for leg in caught:
        if leg.state != RED:
            redden(queen.fight, leg, by=blast[leg.pos])
    if caught == queen.legs:
        burst(queen, blast[caught[0].pos])
