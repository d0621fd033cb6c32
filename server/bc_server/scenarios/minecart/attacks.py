"""Claws and barrels. One sub-step's attacks land together: all rolls, all damage, then pushes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart import dice, rules
from bc_server.scenarios.minecart.arena import is_level, survey
from bc_server.scenarios.minecart.carts import cover
from bc_server.scenarios.minecart.pushes import push
from bc_server.scenarios.minecart.rules import Mine, fighter
from bc_server.scenarios.minecart.sides import by_priority
from bc_server.scenarios.minecart.vampires import PRONE, knock_prone, slay_if_spent, wound
from bc_shared.grid import Pos, chebyshev, letters_between


@dataclass(frozen=True)
class Hit:
    """What an attack will do to one vampire, once all the dice are down."""

    cause: str
    victim: Creature
    by: Creature | None
    damage: int
    direction: str = ""
    push: int = 0
    floors: bool = False


@dataclass(frozen=True)
class Attack:
    attacker: Creature
    hits: Iterator[Hit]  # no die is rolled until these are asked for


def in_reach(mine: Mine, at: Pos, target: Pos) -> bool:
    """Side by side, on one deck, and on one side of the tunnel."""
    return is_level(mine.board, at, target) and not survey(mine.board).divides(at, target)


def land(mine: Mine, hits: Sequence[Hit]) -> None:
    for hit in hits:
        if hit.damage:
            wound(mine, hit.victim, hit.damage, f"{hit.cause}-hit", hit.by)
        if hit.floors:
            knock_prone(mine, hit.victim)
    for hit in reversed(hits):
        if hit.damage:
            slay_if_spent(mine, hit.victim, hit.cause)
    mine.next_scene()
    for hit in hits:
        push(mine, hit.victim, hit.direction, hit.push, hit.by)
    mine.next_scene()


def claw_hits(mine: Mine, attacker: Creature, victim: Creature | None, hurl: bool) -> Iterator[Hit]:
    """There is no victim if whoever it was meant for is dead."""
    if victim is None or not in_reach(mine, attacker.pos, victim.pos):
        mine.tell("air", attacker)
        return
    name = "hurl" if hurl else "claw"
    if hurl:
        fighter(mine, attacker).has_hurl = False
    advantage = rules.AGAINST_PRONE if victim.state == PRONE else 0
    roll = _roll(mine, name, attacker, victim, rules.ARMOUR, advantage)
    if roll.hit:
        damage = rules.CLAW_DAMAGE.most if roll.critical else dice.damage(mine, attacker, rules.CLAW_DAMAGE)
        away = letters_between(attacker.pos, victim.pos)
        yield Hit(name, victim, attacker, damage, away, rules.HURL_PUSH if hurl else 1)
    else:
        mine.tell("miss", attacker, victim)
    if roll.fumble:
        yield _kobolds(mine, attacker)


def barrel_hits(mine: Mine, thrower: Creature, at: Pos) -> Iterator[Hit]:
    arena = survey(mine.board)
    fighter(mine, thrower).has_barrel = False
    mine.credit(thrower, "Barrels")
    mine.tell("throw", thrower, at=at, radius=rules.BURST)
    caught = [
        vampire
        for vampire in by_priority(mine)
        if chebyshev(vampire.pos, at) <= rules.BURST and not arena.divides(thrower.pos, vampire.pos)
    ]
    rolls = [_roll(mine, "barrel", thrower, victim, rules.REFLEX) for victim in caught]
    fire = dice.damage(mine, thrower, rules.BARREL_DAMAGE) if caught else 0
    for victim, roll in zip(caught, rolls, strict=True):
        damage = rules.BARREL_DAMAGE.most if roll.critical else fire if roll.hit else fire // 2
        yield Hit("barrel", victim, thrower, damage)
    if any(roll.fumble for roll in rolls):
        yield _kobolds(mine, thrower)


def _roll(
    mine: Mine, name: str, attacker: Creature, victim: Creature, defence: rules.Defence, advantage: int = 0
) -> dice.AttackRoll:
    handicap = rules.WHILE_PRONE if attacker.state == PRONE else 0
    roll = dice.attack(mine, name, attacker, victim, defence, advantage, handicap, cover(mine, victim))
    if roll.critical:
        fighter(mine, attacker).plumes += 1
        mine.tell("critical", attacker)
    return roll


def _kobolds(mine: Mine, fumbler: Creature) -> Hit:
    mine.tell("kobolds", fumbler)
    hit = dice.attack(mine, "kobolds", None, fumbler, rules.FORTITUDE, cover(mine, fumbler)).hit
    return Hit("kobolds", fumbler, None, rules.KOBOLD_DAMAGE if hit else 0, "S", 1 if hit else 0, floors=True)
