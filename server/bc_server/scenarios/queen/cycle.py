"""Her clock: when it starts, five ticks a turn, and the healing and laying that end each cycle."""

from bc_server.scenarios.queen.body import Queen, is_empty_floor, is_seen
from bc_server.scenarios.queen.gaits import walk
from bc_server.scenarios.queen.rules import CYCLE_TICKS, HATCHING_TICK, TICKS_A_TURN, Fight
from bc_shared.grid import beside, manhattan

NEST = "n"


def rouse_queen(fight: Fight) -> None:
    queen = Queen.of(fight)
    if queen and not fight.state.awake and any(is_seen(fight, part.pos) for part in queen.parts):
        fight.state.awake = True
        fight.tell("shriek", public=True)


def run_ticks(fight: Fight) -> None:
    """The clock outlives her, since her last eggs still have to hatch."""
    state, queen = fight.state, Queen.of(fight)
    if not state.awake:
        return
    fight.next_scene()
    stood = queen.torso.pos if queen else None
    for beat in range(TICKS_A_TURN):
        fight.beat = beat
        if state.tick == HATCHING_TICK:
            hatch(fight)
        if queen:
            walk(queen)
        state.tick = (state.tick + 1) % CYCLE_TICKS
    if queen:
        _count_turns_held(queen, is_held=queen.torso.pos == stood)
    if queen and state.tick == 0:
        heal(queen)
        lay(queen)


def _count_turns_held(queen: Queen, is_held: bool) -> None:
    state = queen.fight.state
    is_alone = all(manhattan(part.pos, vampire.pos) > 1 for part in queen.parts for vampire in queen.fight.vampires())
    state.held_for = state.held_for + 1 if is_held else 0
    state.held_alone_for = state.held_alone_for + 1 if is_held and is_alone else 0


def heal(queen: Queen) -> None:
    if queen.is_red:
        queen.fight.tell("mend", queen.torso)
        for part in queen.parts:
            part.state = ""


def lay(queen: Queen) -> None:
    fight, around = queen.fight, beside(queen.torso.pos)
    if any(fight.board.glyph(pos) == NEST for pos in around):
        fight.tell("nest", public=True)
        fight.outcome = "defeat"
        return
    room = fight.rules.brood - len(fight.creatures.of_kind("egg", "roach"))
    for pos in [pos for pos in around if is_empty_floor(fight, pos)][: max(0, room)]:
        fight.tell("lay", queen.torso, fight.spawn("egg", pos))


def hatch(fight: Fight) -> None:
    for egg in fight.creatures.of_kind("egg"):
        fight.tell("hatch", egg)
        egg.kind = "roach"
