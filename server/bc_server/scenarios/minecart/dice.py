"""Every roll of the dice, each written into the history as it is made."""

from typing import NamedTuple

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart.rules import ATTACK_BONUS, CHECK_BONUS, SAVE, Defence, Dice, Mine


class AttackRoll(NamedTuple):
    hit: bool
    critical: bool
    fumble: bool


def _d20(mine: Mine, *modifiers: int) -> tuple[int, int, str]:
    """The natural roll, the total, and the sum written out."""
    natural = mine.rng.roll(20)
    total = natural + sum(modifiers)
    added = "".join(f"{modifier:+}" for modifier in modifiers if modifier)
    return natural, total, f"{natural}{added}={total}" if added else str(natural)


def _hits(natural: int, total: int, defence: Defence) -> bool:
    return natural == 20 or (natural != 1 and total >= defence.value)


def percent_to_hit(defence: Defence, bonus: int) -> int:
    """`bonus` is all that is added to the d20."""
    return 5 * len([natural for natural in range(1, 21) if _hits(natural, natural + bonus, defence)])


def attack(
    mine: Mine, name: str, attacker: Creature | None, victim: Creature, defence: Defence, *modifiers: int
) -> AttackRoll:
    """A hazard has no attacker."""
    natural, total, working = _d20(mine, ATTACK_BONUS, *modifiers)
    roll = AttackRoll(_hits(natural, total, defence), natural == 20, natural == 1)
    verdict = "critical" if roll.critical else "hit" if roll.hit else "natural 1" if roll.fumble else "miss"
    detail = f"{name} {working} against {defence.name} {defence.value}, {verdict}"
    mine.tell("attack-roll" if attacker else "hazard-roll", attacker, victim, detail=detail)
    return roll


def save(mine: Mine, name: str, vampire: Creature, bonus: int = 0) -> bool:
    _, total, working = _d20(mine, bonus)
    mine.tell("roll", vampire, detail=f"{working} to save at the {name}, needing {SAVE}")
    return total >= SAVE


def check(mine: Mine, purpose: str, vampire: Creature, defence: Defence) -> bool:
    _, total, working = _d20(mine, CHECK_BONUS)
    mine.tell("roll", vampire, detail=f"{working} to {purpose}, against {defence.name} {defence.value}")
    return total >= defence.value


def damage(mine: Mine, vampire: Creature, dice: Dice) -> int:
    parts = [mine.rng.roll(dice.sides) for _ in range(dice.number)] + ([dice.bonus] if dice.bonus else [])
    working = "+".join(map(str, parts)) + (f"={sum(parts)}" if len(parts) > 1 else "")
    mine.tell("roll", vampire, detail=f"{dice} damage: {working}")
    return sum(parts)
