"""What roaches, seeps and the Slayer do."""

from bc_server.engine.creatures import Creature
from bc_server.engine.maps import WALL
from bc_server.engine.paths import can_strike, charge, chase_around, steps_towards
from bc_server.scenarios.queen.body import LEG, Queen, is_seen, nearest_vampire, seep_at
from bc_server.scenarios.queen.rules import ROACH_STEPS, SLAYER_STEPS, Fight
from bc_server.scenarios.queen.wounds import Stalking, burst
from bc_server.scenarios.ritual.vampires import harm, wound
from bc_shared.grid import Pos, beside, manhattan

RIDING = "riding"
VERMIN = ("roach", "egg", "seep")


def move_roaches(fight: Fight) -> None:
    go = chase_around if fight.creatures.of_kind("brain") else charge
    for roach in fight.creatures.of_kind("roach"):
        if vampire := nearest_vampire(fight, roach.pos):
            steps_left = go(fight, roach, vampire.pos, ROACH_STEPS)
            if steps_left and can_strike(fight.board, roach.pos, vampire.pos):
                wound(fight, vampire, fight.rules.damage.roach, by=roach, event="bite")


def move_seeps(fight: Fight) -> None:
    for seep in fight.creatures.of_kind("seep"):
        vampire = nearest_vampire(fight, seep.pos)
        if vampire is None:
            return
        # Left to creep from turn 1, the hall's seeps would all be in the village before the fight began.
        if not fight.state.awake and not is_seen(fight, seep.pos):
            continue
        if manhattan(seep.pos, vampire.pos) == 1:
            wound(fight, vampire, fight.rules.damage.seep, by=seep, event="bite")
        elif to := next((to for to in steps_towards(seep.pos, vampire.pos) if _shelters(fight, to)), None):
            fight.move(seep, to)
            seep.state = "" if fight.board.glyph(to) == WALL else RIDING


def _shelters(fight: Fight, pos: Pos) -> bool:
    occupant = fight.creatures.at.get(pos)
    is_solid = fight.board.glyph(pos) == WALL or (occupant is not None and occupant.kind == LEG)
    return is_solid and not seep_at(fight, pos)


def move_slayers(fight: Fight) -> None:
    for slayer in fight.creatures.of_kind("slayer"):
        if isinstance(slayer.activity, Stalking) and (vampire := nearest_vampire(fight, slayer.pos)):
            chase_around(fight, slayer, vampire.pos, SLAYER_STEPS)
            for pos in beside(slayer.pos):
                if can_strike(fight.board, slayer.pos, pos):
                    _hook(fight, slayer, pos)


def _hook(fight: Fight, slayer: Creature, pos: Pos) -> None:
    for caught in fight.creatures.all_at(pos):
        if caught.seat:
            wound(fight, caught, fight.rules.damage.hook, by=slayer, event="hook")
        elif caught.kind == "seep":
            harm(fight, caught, caught.hp, by=slayer)
        elif (queen := Queen.of(fight)) and caught is queen.torso and queen.is_red:
            burst(queen, slayer)
