"""What vampires can do in her hall that they cannot in town: cut, trample, lap, and work the mimics."""

from bc_server.engine.creatures import Creature
from bc_server.scenarios.queen.body import LEG, TORSO, Queen, seep_at
from bc_server.scenarios.queen.bombs import light
from bc_server.scenarios.queen.rules import Fight
from bc_server.scenarios.queen.wounds import MORTAL, burst, strike_leg
from bc_server.scenarios.ritual import vampires as ritual
from bc_shared.grid import Pos, step
from bc_shared.orders import Step

CLOCKWISE = "NESW"


def enter(fight: Fight, vampire: Creature, pos: Pos) -> None:
    for underfoot in fight.creatures.all_at(pos):
        if underfoot.kind in ("egg", "roach"):
            fight.tell("trample", vampire, underfoot)
            fight.credit(vampire, "Kills")
            fight.remove(underfoot)
        elif underfoot.kind == "pool":
            fight.tell("lap", vampire, underfoot, amount=underfoot.blood)
            ritual.drink(fight, vampire, underfoot.blood)
            fight.remove(underfoot)


def turned(facing: str, times: int) -> str:
    return CLOCKWISE[(CLOCKWISE.index(facing) + times) % len(CLOCKWISE)]


def turn_crank(fight: Fight, vampire: Creature, planned: Step) -> None:
    fight.tell("crank", vampire, at=planned.pos)
    for mimic in fight.creatures.of_kind("mimic"):
        mimic.state = turned(mimic.state, 1)
        faced = step(mimic.pos, mimic.state)
        target = seep_at(fight, faced) or fight.creatures.at.get(faced)
        if target and (mimic.pos, faced) not in fight.board.barriers:
            strike(fight, mimic, target, worked_by=vampire)


def strike(fight: Fight, striker: Creature, target: Creature, worked_by: Creature | None = None) -> None:
    """A mimic is `worked_by` a vampire."""
    queen = Queen.of(fight)
    if queen and target.kind == LEG:
        if strike_leg(queen, target, striker):
            fight.credit(worked_by or striker, "Legs")
    elif queen and target.kind == TORSO:
        if queen.is_red:
            burst(queen, striker)
        else:
            fight.tell("glance", striker, target)
    elif target.kind == "bomb":
        light(fight, target, striker)
    elif target.kind in MORTAL:
        ritual.harm(fight, target, fight.rules.vampire.attack, by=striker)
