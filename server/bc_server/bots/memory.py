"""What a seat remembers of its own earlier views, and where that says to look next."""

from msgspec import Struct

from bc_shared.board import Board
from bc_shared.grid import Pos
from bc_shared.view import View

DISTRICT = 7  # tiles on a side; from anywhere in one, a 10-tile vision covers most of its neighbours
STALE = 40  # turns after which a district is as good as never seen
SEARCH_RADIUS = 70  # steps
_ROW = 1024


class Sighting(Struct, frozen=True, array_like=True, gc=False):
    kind: str
    pos: Pos
    blood: int
    turn: int


class Ping(Struct, frozen=True, array_like=True, gc=False):
    seat: int
    at: Pos
    turn: int


class Memory(Struct, array_like=True):
    """Saved every turn. Deciding on an order must not change it; only noticing a view or a ping does."""

    visited: dict[int, int] = {}
    notes: dict[str, int] = {}
    sightings: dict[int, Sighting] = {}  # where each creature was last seen, by its id
    ping: Ping | None = None  # the latest of any friend


def district_of(pos: Pos) -> int:
    return pos[1] // DISTRICT * _ROW + pos[0] // DISTRICT


def note_visits(memory: Memory, view: View) -> None:
    """Where a teammate is seen counts as searched too, which is what spreads a party out."""
    for thing in view.things:
        if thing.seat:
            here = district_of(thing.pos)
            for district in (here, here - 1, here + 1, here - _ROW, here + _ROW):
                memory.visited[district] = view.turn


def least_searched(board: Board, memory: Memory, view: View, start: Pos) -> Pos:
    """The tile that best trades being near against being long unseen."""
    best, best_score = start, float("-inf")
    considered: set[int] = set()
    for distance, ring in enumerate(board.rings(start)):
        if distance > SEARCH_RADIUS or 2 * STALE + 16 - distance < best_score:
            break
        for pos in ring:
            if (district := district_of(pos)) not in considered:
                considered.add(district)
                unseen_for = min(STALE, view.turn - memory.visited.get(district, -STALE))
                taste = (district * 7 + view.seat * view.seat * (district % 5 + 3)) % 17
                score = 2 * unseen_for + taste - distance
                if unseen_for and score > best_score:
                    best, best_score = pos, score
    return best
