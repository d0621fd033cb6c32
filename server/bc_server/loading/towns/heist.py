"""A heist's town: two rows of houses along the walls, blocks between two streets, and a patrol round each few blocks.

The daily town comes from here, so a seed must give the same town in every release.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations
from typing import NamedTuple

from bc_server.engine.game import AnyScenario
from bc_server.engine.maps import FLOOR, WALL, Map
from bc_server.engine.rng import Rng
from bc_server.loading.mapfile import MapError, MapFile, parse_map
from bc_server.loading.pieces import BLOCK, SIDE, Piece, Use
from bc_server.loading.printing import map_text
from bc_server.scenarios.curfew.furnishings import FURNISHINGS
from bc_server.scenarios.curfew.furnishings.homes import homes
from bc_server.scenarios.curfew.furnishings.marks import Marks
from bc_server.scenarios.curfew.furnishings.watch import PATROL, ROUND
from bc_server.scenarios.ritual.legend import TILES
from bc_server.scenarios.ritual.town import CHALICE
from bc_server.scenarios.town import TOWN
from bc_shared.board import FAR, Board
from bc_shared.grid import Pos, beside, manhattan
from bc_shared.legend import Legend

HEADER = {
    "name": "The Heist",
    "description": "A new town every night, with patrols, guarded halls and sleeping homes.",
    "base": "curfew",
    "dawn": 40,
    "dark": True,
    "events": {"knight": 0, "zombie": 0, "peasant": 0},
    "quota": {"townsfolk": 0},
    "alarm": {"slain": 2, "missing": 1, "limit": 12},
    "powers": {"flight": 6, "mesmer_radius": 1},
}
FAVOURED_DRAFTS = 40  # of the game's own pieces, about one draft in four passes
LEEWAY = 5  # steps
STREET = 2  # tiles wide
HEIGHT = 2 * (SIDE + STREET) + BLOCK
STROLLERS = 4
CLEAR_OF_THE_LAIR = 9  # tiles, for whoever is out as the night begins
STEPS_A_HALL = range(26, 36)  # of the shortest walk from the chalice to every mark and back
_SOLID = {WALL, *(glyph for each in FURNISHINGS for glyph, look in each.tiles.items() if look.touch == "block")}


class Size(NamedTuple):
    halls: int
    rounds: tuple[int, ...]  # how many blocks each goes round


SIZES = (Size(3, (1, 2, 1)), Size(3, (1, 2, 1)), Size(4, (1, 1, 1, 1)), Size(5, (1, 1, 1, 1, 1)))  # by players


def heist_town(
    seed: int,
    size: Size,
    pieces: Sequence[Piece],
    favoured: int = 0,
    scenario: AnyScenario = TOWN,
    placed: str = "",
    steps_away: int = 0,
) -> MapFile:
    """The first of this seed's towns that passes its checks.

    The first `favoured` pieces are used before any other, or else not at all. The glyphs `placed` are put side by side
    in the open, about so many steps from the lair.
    """
    attempt = 0
    while True:
        own = pieces[:favoured] if attempt < FAVOURED_DRAFTS else ()
        rng = Rng(seed, "heist", size.halls, attempt)
        if town := drafted(rng, size, own, pieces[favoured:], scenario, placed, steps_away):
            return town
        attempt += 1


def drafted(
    rng: Rng,
    size: Size,
    first: Sequence[Piece],
    rest: Sequence[Piece],
    scenario: AnyScenario,
    placed: str = "",
    steps_away: int = 0,
) -> MapFile | None:
    """None if it fails a check."""
    draft = _Draft(rng, [*rng.shuffled(first), *rng.shuffled(rest)], size)
    board = _board(draft.rows)
    if _is_well_spread(board) and (rows := _with_placed(board, placed, steps_away)):
        with suppress(MapError):
            town = parse_map(map_text({**HEADER, "marks": draft.names}, rows), "heist", scenario)
            return None if town.warnings else town
    return None


def _board(rows: tuple[str, ...]) -> Board:
    tiles = dict.fromkeys(set("".join(rows)) - _SOLID, TILES[FLOOR])
    return Board(Legend("", "", (), (), 1, rows, tiles, {}, {}))


def _is_well_spread(board: Board) -> bool:
    """No nook is walled off, and the marks are neither all at hand nor too far apart for one night."""
    drawn = Map("", "", board.rows)
    if not (drawn.holds(CHALICE) and drawn.holds(Marks.glyph)):  # a pack's piece may draw them where a wall goes
        return False
    (home,), marks = drawn.find(CHALICE), drawn.find(Marks.glyph)
    if len(board.distances_to(home).within(FAR)) < len(drawn.find("".join(board.legend.tiles))):
        return False
    tours = (pairwise((home, *order, home)) for order in permutations(marks))
    return min(sum(board.distances_to(to)[at] for at, to in tour) for tour in tours) // len(marks) in STEPS_A_HALL


def _with_placed(board: Board, glyphs: str, steps: int) -> tuple[str, ...] | None:
    """With open street all round them, so that they bar no way. A chalice is moved."""
    if not glyphs:
        return board.rows
    drawn = Map("", "", board.rows)
    from_home, indoors = board.distances_to(drawn.find(CHALICE)[0]), homes(board).door_of

    def fits(pos: Pos) -> bool:
        x, y = pos
        around = (board.glyph((x + dx, y + dy)) for dx in range(-1, len(glyphs) + 1) for dy in (-1, 0, 1))
        is_clear = board.rows[y][x : x + len(glyphs)] == FLOOR * len(glyphs) and pos not in indoors
        return abs(from_home[pos] - steps) <= LEEWAY and is_clear and set(around) <= {FLOOR, ROUND}

    spot = min(filter(fits, drawn.find(FLOOR)), key=lambda pos: abs(from_home[pos] - steps), default=None)
    if spot is None:
        return None
    x, y = spot
    rows = [row.replace(CHALICE, FLOOR) if CHALICE in glyphs else row for row in board.rows]
    rows[y] = rows[y][:x] + glyphs + rows[y][x + len(glyphs) :]
    return tuple(rows)


class _Draft:
    def __init__(self, rng: Rng, pieces: Sequence[Piece], size: Size) -> None:
        self._rng, self._size = rng, size
        self._unused = list(pieces)
        self._tiles: dict[Pos, str] = {}
        self._names: dict[Pos, str] = {}
        self._rounds: list[list[Pos]] = []
        self._width, halls = 0, size.halls
        in_the_middle = 1 if halls < 5 else 1 + rng.below(2)
        self._lay_blocks(in_the_middle)
        with_lair = rng.below(2)
        lair_side = (halls - in_the_middle) // 2
        for side in (0, 1):
            self._lay_side(
                side, lair_side if side == with_lair else halls - in_the_middle - lair_side, side == with_lair
            )
        self._send_people_out()
        self.rows = tuple("".join(self._tile((x, y)) for x in range(self._width)) for y in range(HEIGHT))
        self.names = [self._names[pos] for pos in sorted(self._names, key=lambda pos: pos[::-1])]

    def _tile(self, pos: Pos) -> str:
        return WALL if pos[0] in (0, self._width - 1) or pos[1] in (0, HEIGHT - 1) else self._tiles.get(pos, FLOOR)

    def _take(self, depth: int, use: Use) -> Piece:
        """One that this town has not had for the longest."""
        piece = next(piece for piece in self._unused if len(piece.rows) == depth and piece.use == use)
        self._unused.remove(piece)
        self._unused.append(piece)
        return piece

    def _put(self, piece: Piece, left: int, top: int, upside_down: bool) -> None:
        """Where two pieces share a column, a wall stays."""
        for y, row in enumerate(piece.turned(mirrored=bool(self._rng.below(2)), upside_down=upside_down).rows, top):
            for x, glyph in enumerate(row, left):
                if self._tiles.get((x, y), FLOOR) == FLOOR or glyph == WALL:
                    self._tiles[x, y] = glyph
                if glyph == Marks.glyph:
                    self._names[x, y] = piece.mark

    def _lay_blocks(self, halls: int) -> None:
        rng, top = self._rng, SIDE + STREET
        wanted: list[Use] = ["hall", "hall", "yard", "home", "yard", "home"]
        uses = iter(rng.shuffled(wanted[2 - halls :][: sum(self._size.rounds)]))
        x = 1 + STREET
        for blocks in self._size.rounds:
            left = x - 1
            for _ in range(blocks):
                self._put(piece := self._take(BLOCK, next(uses)), x, top, bool(rng.below(2)))
                x += piece.width + 1
            self._rounds.append(list(_ring(left, top - 1, x - 1, top + BLOCK)))
            x += 2  # rounds must not touch, or a patrol would stray from one to the next
        self._width = x
        self._tiles.update((pos, ROUND) for round_ in self._rounds for pos in round_)

    def _lay_side(self, side: int, halls: int, has_lair: bool) -> None:
        """The lair goes in the middle. What is left over becomes alleys."""
        rng = self._rng
        grand = [self._take(SIDE, "hall") for _ in range(halls)]
        lair = [self._take(SIDE, "lair")] * has_lair
        room, fillers = self._width - 1 - sum(piece.width - 1 for piece in (*grand, *lair)), list[Piece]()
        uses: tuple[Use, ...] = ("home", "yard", "home", "home", "yard", "home", "home", "yard", "home")
        for use in uses:
            if (piece := self._take(SIDE, use)).width - 1 <= room:
                fillers.append(piece)
                room -= piece.width - 1
        row = rng.shuffled([*grand, *fillers])
        row[len(row) // 2 : len(row) // 2] = lair
        x, alleys = 0, [0] * len(row)
        while room > 0:
            alleys[rng.below(len(row) - 1)] += (gap := min(room, 2))
            room -= gap
        for piece, alley in zip(row, alleys, strict=True):
            self._put(piece, x, side * (HEIGHT - SIDE), upside_down=bool(side))
            x += piece.width - 1 + alley

    def _send_people_out(self) -> None:
        lair = next(pos for pos, glyph in self._tiles.items() if glyph == CHALICE)
        for round_ in self._rounds:
            posts = [pos for pos in round_ if manhattan(pos, lair) > CLEAR_OF_THE_LAIR]
            self._tiles[self._rng.choice(posts)] = PATROL.glyph
        kerbs = {near for round_ in self._rounds for pos in round_ for near in beside(pos) if near not in self._tiles}
        far = sorted(pos for pos in kerbs if manhattan(pos, lair) > CLEAR_OF_THE_LAIR)
        for pos in self._rng.shuffled(far)[: max(0, STROLLERS - list(self._tiles.values()).count("P"))]:
            self._tiles[pos] = "P"


def _ring(left: int, top: int, right: int, bottom: int) -> Iterator[Pos]:
    yield from ((x, y) for x in range(left, right + 1) for y in (top, bottom))
    yield from ((x, y) for y in range(top + 1, bottom) for x in (left, right))
