"""The chance that each of a vampire's attacks would hit each creature that it could be made on."""

from collections.abc import Iterator

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart import rules as r
from bc_server.scenarios.minecart.arena import survey
from bc_server.scenarios.minecart.carts import cover
from bc_server.scenarios.minecart.dice import percent_to_hit
from bc_server.scenarios.minecart.rules import Mine, fighter
from bc_server.scenarios.minecart.sides import enemies
from bc_server.scenarios.minecart.vampires import PRONE
from bc_shared.view import Odds

CLAWS = ("claw", "hunt")


def odds(mine: Mine, you: Creature) -> Iterator[Odds]:
    """Beginning the round prone costs an attacker nothing, since they stand up before they act."""
    arena = survey(mine.board)
    for enemy in enemies(mine, you.seat):
        # Everyone who is down gets up at the same moment, so only an attacker on their feet is quick enough.
        if enemy.state == PRONE and you.state != PRONE:
            yield _rolled(CLAWS, enemy, r.ARMOUR, cover(mine, enemy) + r.AGAINST_PRONE, by_step=r.STEPS_TO_STAND)
        yield _rolled(CLAWS, enemy, r.ARMOUR, cover(mine, enemy))
    for vampire in mine.vampires():
        if fighter(mine, you).has_barrel and not arena.divides(you.pos, vampire.pos):
            yield _rolled(("throw",), vampire, r.REFLEX, cover(mine, vampire))
        if fighter(mine, you).plumes and vampire.pos in arena.platform:
            yield Odds(("plume",), vampire.pos, 100, "no roll")


def _rolled(attacks: tuple[str, ...], victim: Creature, defence: r.Defence, modifier: int, by_step: int = 0) -> Odds:
    bonus = r.ATTACK_BONUS + modifier
    detail = f"d20{bonus:+} against {defence.name} {defence.value}"
    return Odds(attacks, victim.pos, percent_to_hit(defence, bonus), detail, by_step)
