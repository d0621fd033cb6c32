"""The mine's geography, worked out from the map: decks, rail, loops and what lies along them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from bc_server.engine.maps import FLOOR, Map
from bc_server.engine.paths import can_strike
from bc_server.scenarios.minecart.rules import CART_SPACING
from bc_shared.board import Board
from bc_shared.grid import Pos, beside, chebyshev, step

LAVA, UPPER, STAIRS, PAD, LEVER = "~", ":", "/", "o", "L"
RAIL, CART, TRACK, TUNNEL, SPLIT = "=", "M", "-", "T", "Y"
CACHE, STALACTITES, GAP = "B", "V", "x"

LOWER_DECK = FLOOR + PAD + RAIL + CART
PLATFORM = LOWER_DECK + UPPER + STAIRS
ROTTEN = TRACK + TUNNEL + SPLIT + GAP

LOOPS = {"north": "N", "south": "S"}  # and the way each leaves the split


@dataclass(frozen=True)
class Loop:
    tiles: tuple[Pos, ...]  # from just past the split to the west tunnel
    sights: dict[Pos, str]  # CACHE, STALACTITES or GAP, by the tile on which a cart meets it


@dataclass(frozen=True)
class Arena:
    platform: tuple[Pos, ...]
    rail: tuple[Pos, ...]  # west to east
    rotten: frozenset[Pos]
    pads: tuple[Pos, ...]
    lever: Pos
    by_lever: tuple[Pos, ...]  # the tiles it can be worked from
    split: Pos
    loops: dict[str, Loop]
    junction: Pos  # where the loops meet again

    def divides(self, one: Pos, other: Pos) -> bool:
        """No attack or effect passes between the rotten track and the platform."""
        return (one in self.rotten) != (other in self.rotten)

    def queue_column(self, place: int) -> int:
        """Where an empty cart waits; place 0 is the front."""
        return self.rail[-1][0] - CART_SPACING * place

    def arrival_column(self, followers: int) -> int:
        """Where a cart stops after its loop, with so many still to come in behind it."""
        return self.rail[1][0] + CART_SPACING * followers


def find(board: Board, glyphs: str) -> tuple[Pos, ...]:
    return tuple(Map("", "", board.rows).find(glyphs))


def is_one_of(board: Board, pos: Pos, glyphs: str) -> bool:
    return board.glyph(pos) in tuple(glyphs)


def is_level(board: Board, one: Pos, other: Pos) -> bool:
    """Side by side, on one deck."""
    return can_strike(board, one, other) and can_strike(board, other, one)


def ledges(drawn: Map) -> tuple[tuple[Pos, Pos], ...]:
    """Each (lower, upper) pair of tiles with no stairs between them."""
    lower = set(drawn.find(LOWER_DECK))
    return tuple((below, above) for above in drawn.find(UPPER) for below in beside(above) if below in lower)


def follow_track(board: Board, split: Pos, letter: str) -> Iterator[Pos]:
    """The track from the split westwards to a tunnel. It stops short where it ends or forks."""
    behind, at = split, step(split, letter)
    passed = {split}
    while at not in passed and is_one_of(board, at, ROTTEN):
        yield at
        passed.add(at)
        onward = [to for to in beside(at) if to != behind and is_one_of(board, to, ROTTEN)]
        # Where the loops meet, one comes from the north and one from the south, and home is east.
        if {behind, *onward} == {step(at, way) for way in "NSE"} and behind != step(at, "E"):
            onward = [step(at, "E")]
        if board.glyph(at) == TUNNEL or len(onward) != 1:
            return
        behind, at = at, onward[0]


def _loop(board: Board, split: Pos, letter: str) -> Loop:
    tiles = tuple(follow_track(board, split, letter))
    sights, last = {}, ""
    for at in tiles:
        nearby = [board.glyph(pos) for pos in beside(at)]
        sight = GAP if board.glyph(at) == GAP else next((g for g in (STALACTITES, CACHE) if g in nearby), "")
        # A long cache or gap is met once, but each facing pair of stalactites is a cluster of its own.
        if sight and (sight != last or sight == STALACTITES):
            sights[at] = sight
        last = sight
    return Loop(tiles, sights)


@lru_cache(maxsize=16)
def survey(board: Board) -> Arena:
    """The map must have passed its check."""
    (lever,), (split,) = find(board, LEVER), find(board, SPLIT)
    loops = {name: _loop(board, split, letter) for name, letter in LOOPS.items()}
    return Arena(
        platform=find(board, PLATFORM),
        rail=find(board, RAIL),
        rotten=frozenset(find(board, ROTTEN)),
        pads=find(board, PAD),
        lever=lever,
        by_lever=tuple(pos for pos in find(board, UPPER + STAIRS) if chebyshev(pos, lever) == 1),
        split=split,
        loops=loops,
        junction=next(pos for pos in loops["north"].tiles if pos in loops["south"].tiles),
    )
