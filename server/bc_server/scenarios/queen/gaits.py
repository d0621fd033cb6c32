"""One tick of her walking: the stride, the skitter, or loose legs."""

from collections.abc import Callable, Iterable
from functools import partial

from bc_server.engine.creatures import Creature
from bc_server.scenarios.queen.body import NEUTRAL, Pose, Queen, nearest_vampire
from bc_server.scenarios.queen.rules import TICKS_A_TURN, Fight, Stride
from bc_server.scenarios.ritual.vampires import wound
from bc_shared.board import Board
from bc_shared.grid import DIRECTIONS, Pos, chebyshev, manhattan, step

TRACK = "+"
AWAY = ""
FAVOURED = (AWAY, "WE", "NS", "WE", "NS", AWAY)  # by turn of the cycle
RESTING_FROM = 25
PHASES = (2, 1, 0, -1, -2)  # how far ahead of the torso the parts that move in each stand, in neutral
LOOSE_TORSO_TICK = 2
LOOSE_PAIRS = {0: 0, 1: 1, 3: 2, 4: 3}  # by tick of the turn, the first leg of the pair that acts
LOOSE_NEAREST, LOOSE_FURTHEST = 2, 3


def walk(queen: Queen) -> None:
    rules = queen.fight.rules
    if queen.is_red or rules.skitterer:
        skitter(queen)
    elif rules.loose_legs:
        scuttle(queen)
    else:
        stride(queen)


def choose_heading(queen: Queen, is_legal: Callable[[str], bool]) -> str | None:
    fight, torso, legal = queen.fight, queen.torso.pos, filter(is_legal, DIRECTIONS)
    if is_pursuing(queen):
        return max(legal, key=partial(_appeal_in_pursuit, queen), default=None)
    vampire = nearest_vampire(fight, torso)
    return way_to_flee(fight.board, torso, vampire.pos if vampire else torso, queen.turn, legal)


def way_to_flee(board: Board, torso: Pos, threat: Pos, turn: int, legal: Iterable[str]) -> str | None:
    """Track outranks the favourite of that turn of the cycle, which outranks fleeing; then the first that is legal."""

    def appeal(heading: str) -> tuple[bool, bool, bool, bool]:
        dx, dy = DIRECTIONS[heading]
        away = dx * (torso[0] - threat[0]) + dy * (torso[1] - threat[1])  # 0 for a sidestep, which is second best
        return board.glyph(step(torso, heading)) == TRACK, heading in FAVOURED[turn - 1], away > 0, away == 0

    return max(legal, key=appeal, default=None)


def is_pursuing(queen: Queen) -> bool:
    rules = queen.fight.rules
    return rules.pursuer and not rules.skitterer and not queen.is_red


def _appeal_in_pursuit(queen: Queen, heading: str) -> tuple[bool, bool, int]:
    """A stamp outranks track, which outranks closing on the nearest vampire along the longer gap."""
    fight, (x, y) = queen.fight, step(queen.torso.pos, heading)
    underfoot = [fight.creatures.at.get(step(leg.pos, heading)) for leg in queen.legs]
    vampire = nearest_vampire(fight, queen.torso.pos)
    gap = (vampire.pos[0] - x) ** 2 + (vampire.pos[1] - y) ** 2 if vampire else 0
    return any(creature and creature.seat for creature in underfoot), fight.board.glyph((x, y)) == TRACK, -gap


def stride(queen: Queen) -> None:
    state = queen.fight.state
    under_way = state.stride = state.stride or _begin_stride(queen)
    if under_way is None:
        return
    if not under_way.recoiling:
        pose = _phase(queen, under_way.heading, under_way.phase)
        blockers = queen.blockers(pose)
        if queen.take(pose):
            under_way.phase += 1
            state.stride = under_way if under_way.phase < len(PHASES) else None
            return
        if all(blocker and blocker.kind == "bomb" for blocker in blockers):
            return
        under_way.recoiling = True
        for part, to in pose.items():
            blocker = queen.fight.creatures.at.get(to)
            if queen.fight.rules.stamps and part is not queen.torso and blocker and blocker in blockers:
                _stomp(queen.fight, part, blocker)
    if queen.take(queen.neutral_at(under_way.origin)):
        state.stride = None


def _begin_stride(queen: Queen) -> Stride | None:
    def is_open(pose: Pose) -> bool:
        return all(queen.fight.rules.stamps and blocker and blocker.seat for blocker in queen.blockers(pose))

    if queen.fight.state.tick >= RESTING_FROM:
        return None
    heading = None
    if queen.is_frantic:
        # Looking only where her front legs go, she may pick a way that stops her halfway every time.
        heading = choose_heading(queen, lambda heading: is_open(_stepping(queen.parts, heading)))
    heading = heading or choose_heading(queen, lambda heading: is_open(_phase(queen, heading, 0)))
    return Stride(queen.torso.pos, heading) if heading else None


def _phase(queen: Queen, heading: str, phase: int) -> Pose:
    dx, dy = DIRECTIONS[heading]
    offsets = zip(queen.parts, [(0, 0), *NEUTRAL], strict=True)
    return _stepping((part for part, (x, y) in offsets if x * dx + y * dy == PHASES[phase]), heading)


def _stepping(parts: Iterable[Creature], heading: str) -> Pose:
    return {part: step(part.pos, heading) for part in parts}


def _stomp(fight: Fight, leg: Creature, victim: Creature) -> bool:
    """Only a vampire, and each only once a turn."""
    if not victim.seat or fight.state.stomped.get(victim.seat) == fight.turn:
        return False
    fight.state.stomped[victim.seat] = fight.turn
    wound(fight, victim, fight.rules.damage.stomp, by=leg, event="stomp")
    return True


def skitter(queen: Queen) -> None:
    state = queen.fight.state
    if queen.is_neutral:
        state.stride = None
        if heading := choose_heading(queen, lambda heading: not queen.blockers(_stepping(queen.parts, heading))):
            queen.take(_stepping(queen.parts, heading))
    elif queen.take(queen.neutral_at(queen.torso.pos)) or (
        state.stride and queen.take(queen.neutral_at(state.stride.origin))
    ):
        state.stride = None


def scuttle(queen: Queen) -> None:
    """Loose legs: the torso and each pair of opposite legs have a tick of their own."""
    tick = queen.fight.state.tick
    if tick % TICKS_A_TURN != LOOSE_TORSO_TICK:
        for leg in queen.legs[LOOSE_PAIRS[tick % TICKS_A_TURN] :: len(LOOSE_PAIRS)]:
            _move_loose_leg(queen, leg)
        return

    def is_legal(heading: str) -> bool:
        to = step(queen.torso.pos, heading)
        return not queen.blockers({queen.torso: to}) and all(
            chebyshev(to, leg.pos) <= LOOSE_FURTHEST for leg in queen.legs
        )

    if tick < RESTING_FROM and (heading := choose_heading(queen, is_legal)):
        queen.take(_stepping([queen.torso], heading))


def _move_loose_leg(queen: Queen, leg: Creature) -> None:
    fight, torso = queen.fight, queen.torso.pos
    chasing = fight.rules.stamps
    for victim in fight.vampires() if chasing else ():
        in_reach = manhattan(victim.pos, leg.pos) == 1 and chebyshev(victim.pos, torso) <= LOOSE_FURTHEST
        if in_reach and _stomp(fight, leg, victim):
            return
    vampire = nearest_vampire(fight, leg.pos)
    if vampire is None:
        return

    def suits(to: Pos) -> bool:
        if queen.is_frantic:
            # Legs at full stretch on every side tether the torso, so they come home.
            home = queen.neutral_at(torso)[leg]
            return manhattan(to, home) < manhattan(leg.pos, home) and chebyshev(to, torso) <= LOOSE_FURTHEST
        nearer = manhattan(to, vampire.pos) < manhattan(leg.pos, vampire.pos)
        return nearer == chasing and LOOSE_NEAREST <= chebyshev(to, torso) <= LOOSE_FURTHEST

    for heading in DIRECTIONS:
        if suits(to := step(leg.pos, heading)) and queen.take({leg: to}):
            return
