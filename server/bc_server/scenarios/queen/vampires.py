"""What vampires can do in her hall that they cannot in town: cut, trample, lap, and work the mimics."""

from bc_server.engine.creatures import Creature
from bc_server.engine.movement import move_together
from bc_server.scenarios.queen.body import LEG, TORSO, Queen, seep_at
from bc_server.scenarios.queen.bombs import light
from bc_server.scenarios.queen.rules import Fight
from bc_server.scenarios.queen.wounds import MORTAL, harm, strike_leg, strike_torso
from bc_server.scenarios.ritual import vampires as ritual
from bc_shared.grid import Pos, step
from bc_shared.orders import Step

CLOCKWISE = "NESW"


def move_vampires(fight: Fight) -> None:
    move_together(fight, fight.rules.vampire.move, enter)


def strike(fight: Fight, vampire: Creature, target: Creature) -> None:
    if target.kind in (TORSO, LEG, "bomb"):
        _land_blow(fight, vampire, target, credit_to=vampire)
    else:
        ritual.strike(fight, vampire, target)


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
            _land_blow(fight, mimic, target, credit_to=vampire)


def _land_blow(fight: Fight, striker: Creature, target: Creature, credit_to: Creature) -> None:
    queen = Queen.of(fight)
    if queen and target.kind == LEG:
        if strike_leg(queen, target, striker):
            fight.credit(credit_to, "Legs")
    elif queen and target.kind == TORSO:
        strike_torso(queen, striker)
    elif target.kind == "bomb":
        light(fight, target, striker)
    elif target.kind in MORTAL:
        harm(fight, target, fight.rules.vampire.attack, by=striker)
