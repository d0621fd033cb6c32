"""Her nine parts: where they stand, where they may go, and how they get there."""

from collections.abc import Mapping
from dataclasses import dataclass

from bc_server.engine.creatures import Creature
from bc_server.scenarios.queen.rules import PATIENCE, TICKS_A_TURN, Fight
from bc_shared.grid import Pos, manhattan

TORSO, LEG = "queen", "queen-leg"
RED = "red"  # the state of a wounded part
FOOTING = (".", "+")
IMMOVABLE = (TORSO, LEG, "bomb", "mimic", "brain")

# The legs in neutral, clockwise, so that legs four apart are opposite.
NEUTRAL = ((-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1))

Pose = Mapping[Creature, Pos]  # where some of her parts are to go


def neutral_legs(torso: Pos) -> list[Pos]:
    return [(torso[0] + dx, torso[1] + dy) for dx, dy in NEUTRAL]


def bearing(start: Pos, end: Pos) -> str:
    """The step that closes the longer gap."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    if abs(dx) > abs(dy):
        return "E" if dx > 0 else "W"
    return "S" if dy > 0 else "N"


def nearest_vampire(fight: Fight, pos: Pos) -> Creature | None:
    """The lowest seat wins a tie. Nothing in her hall needs to see you to find you."""
    return min(fight.vampires(), key=lambda vampire: manhattan(vampire.pos, pos), default=None)


def is_seen(fight: Fight, pos: Pos) -> bool:
    return bool(fight.witnesses([pos]))


def seep_at(fight: Fight, pos: Pos) -> Creature | None:
    return next((creature for creature in fight.creatures.all_at(pos) if creature.kind == "seep"), None)


def is_empty_floor(fight: Fight, pos: Pos) -> bool:
    return fight.board.glyph(pos) in FOOTING and pos not in fight.creatures.at


@dataclass(frozen=True)
class Queen:
    fight: Fight
    torso: Creature
    legs: list[Creature]  # in the order of NEUTRAL

    @classmethod
    def of(cls, fight: Fight) -> "Queen | None":
        """None once she is dead."""
        parts = fight.creatures.of_kind(TORSO, LEG)
        return cls(fight, parts[0], parts[1:]) if parts else None

    @property
    def parts(self) -> list[Creature]:
        return [self.torso, *self.legs]

    @property
    def turn(self) -> int:
        """Of her cycle, from 1."""
        return self.fight.state.tick // TICKS_A_TURN + 1

    @property
    def is_red(self) -> bool:
        return self.torso.state == RED

    @property
    def legs_cut(self) -> int:
        return sum(leg.state == RED for leg in self.legs)

    @property
    def is_neutral(self) -> bool:
        return [leg.pos for leg in self.legs] == neutral_legs(self.torso.pos)

    @property
    def is_frantic(self) -> bool:
        state = self.fight.state
        return state.held_for >= PATIENCE or state.held_alone_for >= self.fight.rules.patience_alone

    def neutral_at(self, torso: Pos) -> Pose:
        return dict(zip(self.parts, [torso, *neutral_legs(torso)], strict=True))

    def blockers(self, pose: Pose) -> list[Creature | None]:
        """What stands in the pose's way. None is terrain: a wall, an arrow, the nest."""
        found: list[Creature | None] = []
        for to in pose.values():
            if self.fight.board.glyph(to) not in FOOTING:
                found.append(None)
            elif (other := self.fight.creatures.at.get(to)) and other not in pose and not self._shoves(other):
                found.append(other)
        return found

    def _shoves(self, creature: Creature) -> bool:
        """Vampires may pen her, so she shoves one only to get her legs back under her."""
        if not self.is_frantic or creature.kind in IMMOVABLE:
            return False
        stride = self.fight.state.stride
        return not creature.seat or (stride is not None and stride.recoiling)

    def _clear_the_way(self, pose: Pose) -> bool:
        """Shove aside those who stand in the pose, if there is room for them all."""
        fight, taken = self.fight, set(pose.values())
        shoves: dict[Creature, Pos] = {}
        for to in pose.values():
            if (other := fight.creatures.at.get(to)) and other not in pose:
                nearest_first = (pos for ring in fight.board.rings(to) for pos in ring)
                aside = next((pos for pos in nearest_first if is_empty_floor(fight, pos) and pos not in taken), None)
                if aside is None:
                    return False
                shoves[other] = aside
                taken.add(aside)
        for other, aside in shoves.items():
            fight.tell("shove", self.torso, other)
            fight.move(other, aside)
        return True

    def take(self, pose: Pose) -> bool:
        """The parts move together or not at all, each leg carrying its seep."""
        if self.blockers(pose) or not self._clear_the_way(pose):
            return False
        riders = {seep: to for part, to in pose.items() if (seep := seep_at(self.fight, part.pos))}
        for mover, to in {**pose, **riders}.items():
            if to != mover.pos:
                self.fight.move(mover, to)
        return True
