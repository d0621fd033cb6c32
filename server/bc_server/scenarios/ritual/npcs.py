"""What peasants, knights and zombies do."""

from bc_server.engine.creatures import Creature
from bc_server.engine.paths import can_strike, chase, flee, wander
from bc_server.scenarios.ritual.rules import Kind, Night
from bc_server.scenarios.ritual.vampires import wound
from bc_shared.grid import Pos

NOTICES = {
    "zombie": frozenset({"knight", "peasant", "vampire"}),
    "knight": frozenset({"vampire", "zombie"}),
    "peasant": frozenset({"vampire", "zombie"}),
}


def arrive(night: Night, name: str, pos: Pos) -> Creature:
    kind = night.rules.kind(name)
    return night.spawn(name, pos, hp=kind.hp, blood=kind.blood)


def move_npcs(night: Night) -> None:
    night.next_scene()
    kinds = {name: night.rules.kind(name) for name in NOTICES}
    # The list is made first, so that one who rises during this phase waits a turn.
    for npc in night.creatures.of_kind(*NOTICES):
        if npc.hp <= 0:
            continue
        kind = kinds[npc.kind]
        seen = night.creatures.nearest(npc.pos, NOTICES[npc.kind], kind.vision)
        if seen is None:
            wander(night, npc, kind.move)
            continue
        go = flee if npc.kind == "peasant" else chase
        steps_left = go(night, npc, seen.pos, kind.move)
        if steps_left and kind.attack and can_strike(night.board, npc.pos, seen.pos):
            attack(night, npc, kind, seen, steps_left)


def attack(night: Night, npc: Creature, kind: Kind, victim: Creature, steps_left: int) -> None:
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
