"""What peasants, knights and zombies do."""

from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.paths import can_strike, chase, flee, wander
from bc_server.scenarios.ritual.rules import Kind, Night
from bc_server.scenarios.ritual.vampires import wound
from bc_shared.grid import Pos
from bc_shared.long_work import with_progress

NOTICES = {
    "zombie": frozenset({"knight", "peasant", "vampire"}),
    "knight": frozenset({"vampire", "zombie"}),
    "peasant": frozenset({"vampire", "zombie"}),
}


def arrive(night: Night, name: str, pos: Pos) -> Creature:
    kind = night.stage.kinds[name]
    return night.spawn(name, pos, hp=kind.hp, blood=kind.blood)


class Wandering(Activity, frozen=True, tag="wandering"):
    def carry_on(self, night: Night, npc: Creature) -> None:
        wander(night, npc, night.stage.kinds[npc.kind].move)


class Chasing(Activity, frozen=True, tag="chasing"):
    prey: int

    def carry_on(self, night: Night, npc: Creature) -> None:
        prey, kind = night.creatures.by_id[self.prey], night.stage.kinds[npc.kind]
        if steps_left := chase(night, npc, prey.pos, kind.move):
            attack(night, npc, kind, prey, steps_left)


class Fleeing(Activity, frozen=True, tag="fleeing"):
    threat: int

    def carry_on(self, night: Night, npc: Creature) -> None:
        threat, kind = night.creatures.by_id[self.threat], night.stage.kinds[npc.kind]
        if steps_left := flee(night, npc, threat.pos, kind.move):
            attack(night, npc, kind, threat, steps_left)


WANDERING = Wandering()


def react(night: Night, npc: Creature) -> Activity:
    """To the nearest that it cares about, in the whole square round it. It remembers nothing."""
    seen = night.creatures.nearest(npc.pos, NOTICES[npc.kind], night.stage.kinds[npc.kind].vision)
    if seen is None:
        return WANDERING
    return Fleeing(seen.id) if npc.kind == "peasant" else Chasing(seen.id)


def move_npcs(night: Night) -> None:
    night.next_scene()
    minds = night.stage.minds
    # The list is made first, so that one who rises during this phase waits a turn.
    for npc in with_progress("The town is on the move", night.creatures.of_kind(*minds)):
        if npc.hp > 0:
            npc.begin(minds[npc.kind](night, npc))
            npc.activity.carry_on(night, npc)


def attack(night: Night, npc: Creature, kind: Kind, victim: Creature, steps_left: int) -> None:
    """If it can."""
    if not (kind.attack and can_strike(night.board, npc.pos, victim.pos)):
        return
    strikes = steps_left if night.rules.npc_strikes == "every-step" else 1
    damage = kind.attack * min(strikes, -(-victim.hp // kind.attack))
    if victim.seat:
        wound(night, victim, damage, by=npc)
        return
    victim.hp -= damage
    if victim.hp > 0:
        return
    night.remove(victim)
    if npc.kind == "zombie":
        night.tell("plague", npc, victim)
        arrive(night, "zombie", victim.pos)
    else:
        night.tell("fell", npc, victim)
