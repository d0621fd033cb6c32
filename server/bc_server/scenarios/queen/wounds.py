"""How she is hurt, and how she dies."""

from bc_server.engine.creatures import Activity, Creature
from bc_server.scenarios.queen.body import RED, Queen, bearing, seep_at
from bc_server.scenarios.queen.rules import LEG_BLOOD, TORSO_BLOOD, Fight
from bc_shared.grid import step

MORTAL = frozenset({"peasant", "knight", "zombie", "roach", "egg", "seep", "brain"})


class Dozing(Activity, frozen=True, tag="dozing"):
    state = "asleep"


class Stalking(Activity, frozen=True, tag="stalking"):
    """The Slayer, awake."""


def strike_leg(queen: Queen, leg: Creature, striker: Creature) -> bool:
    """Whether it was whole until now."""
    fight, was_whole = queen.fight, leg.state != RED
    if was_whole:
        redden(fight, leg, by=striker)
    if queen.legs_cut == len(queen.legs) and not queen.is_red:
        queen.torso.state = RED
        fight.tell("collapse", queen.torso)
    elif not was_whole:
        fight.tell("recut", striker, leg)
    return was_whole


def redden(fight: Fight, leg: Creature, by: Creature) -> None:
    leg.state = RED
    fight.tell("cut", by, leg)
    for slayer in fight.creatures.of_kind("slayer"):
        if isinstance(slayer.activity, Dozing):
            slayer.begin(Stalking())
            fight.tell("horn", public=True)


def burst(queen: Queen, killer: Creature) -> None:
    fight = queen.fight
    fight.state.slain_on, fight.state.slain_by, fight.state.stride = fight.turn, killer.label, None
    fight.tell("slay", killer, queen.torso)
    fight.tell("death-cry", public=True)
    for part in queen.parts:
        fight.tell("burst", part)
        if rider := seep_at(fight, part.pos):
            fight.remove(rider)
        fight.remove(part)
    if fight.rules.spoils == "chalice":
        # A trial has no other blood, so she makes good whatever rising from the dead has cost.
        blood = TORSO_BLOOD + LEG_BLOOD * len(queen.legs) + max(0, fight.rules.poured - fight.state.poured)
        fight.state.poured += blood
        fight.tell("tribute", amount=blood, public=True)
        return
    fight.next_scene()
    fight.spawn("pool", queen.torso.pos, blood=TORSO_BLOOD, solid=False)
    for leg in queen.legs:
        pool = fight.spawn("pool", leg.pos, blood=LEG_BLOOD, solid=False)
        if fight.is_free(thrown := step(leg.pos, bearing(queen.torso.pos, leg.pos))):
            fight.move(pool, thrown)
