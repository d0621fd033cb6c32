"""What becomes of vampires: wounds, falls, deaths and new lives."""

from collections.abc import Sequence

from bc_server.engine.creatures import Creature
from bc_server.engine.world import Seat
from bc_server.scenarios.minecart.arena import survey
from bc_server.scenarios.minecart.rules import SPREE, STEPS, STEPS_TO_STAND, Mine, fighter
from bc_server.scenarios.minecart.sides import allied
from bc_shared.grid import Pos
from bc_shared.view import Cameo, Thing

PRONE = "prone"


def steps_for(vampire: Creature) -> int:
    return STEPS - STEPS_TO_STAND if vampire.state == PRONE else STEPS


def knock_prone(mine: Mine, vampire: Creature) -> None:
    vampire.state = PRONE
    fighter(mine, vampire).floored = True


def displace(mine: Mine, vampire: Creature, to: Pos) -> None:
    """Being moved cancels the rest of an order."""
    mine.move(vampire, to)
    fighter(mine, vampire).halted = True


def blame(mine: Mine, victim: Creature, culprit: Creature | None) -> None:
    if culprit and not allied(mine, victim.seat, culprit.seat):
        fighter(mine, victim).blames = culprit.seat


def wound(mine: Mine, victim: Creature, damage: int, event: str, by: Creature | None = None) -> None:
    """It leaves the victim standing even at 0 HP, because blows that land together all count."""
    mine.tell(event, by, victim, amount=damage)
    if by and not allied(mine, victim.seat, by.seat):
        mine.credit(by, "Damage", min(damage, victim.hp))
    blame(mine, victim, by)
    victim.hp = max(0, victim.hp - damage)


def slay_if_spent(mine: Mine, vampire: Creature, cause: str) -> None:
    if vampire.hp == 0 and vampire in mine.creatures:
        slay(mine, vampire, cause)


def slay(mine: Mine, victim: Creature, cause: str) -> None:
    mine.credit(victim, "Deaths")
    mine.credit(victim, f"Deaths by {cause}")
    if seat := fighter(mine, victim).blames:
        # The killer may be dead too, so a stand-in takes the credit for the seat.
        killer = Creature(0, "vampire", victim.pos, seat=seat)
        mine.tell("kill", killer, victim, amount=victim.hp, detail=cause)
        _count_kill(mine, killer)
    else:
        mine.tell("death", victim, victim, amount=victim.hp, detail=cause)
    fighter(mine, victim).has_barrel = False
    retire(mine, victim)


def _count_kill(mine: Mine, killer: Creature) -> None:
    mine.credit(killer, "Kills")
    fighter(mine, killer).kills += 1
    if fighter(mine, killer).kills == SPREE:
        fighter(mine, killer).action_points += 1
        mine.credit(killer, "Sprees")
        mine.tell("spree", killer)


def retire(mine: Mine, creature: Creature) -> None:
    """Remove it, but let players watch its part in the round."""
    thing = Thing(creature.id, creature.kind, *creature.pos, trail=creature.trail, seat=creature.seat)
    mine.state.cameos.append(Cameo(thing, mine.scene))
    mine.remove(creature)


def regenerate(mine: Mine) -> None:
    for vampire in mine.vampires():
        vampire.hp = min(vampire.hp + 1, mine.rules.hp)


def respawn(mine: Mine) -> None:
    """The next round's first business, done before its orders are asked for."""
    mine.next_scene()
    for each in mine.state.fighters:
        each.kills = each.blames = 0
    pads = list(survey(mine.board).pads)
    for seat in [seat for seat in mine.seats if not seat.creature]:
        pads.remove(appear(mine, seat, pads).pos)


def appear(mine: Mine, seat: Seat, pads: Sequence[Pos]) -> Creature:
    number = mine.rng.roll(len(pads))
    occupant = mine.creatures.at.get(pads[number - 1])
    vampire = mine.spawn("vampire", pads[number - 1], hp=mine.rules.hp, seat=seat.number)
    fighter(mine, vampire).has_hurl = True
    mine.tell("roll", vampire, detail=f"{number} on a d{len(pads)} for a pad")
    mine.tell("respawn", vampire)
    if occupant:
        blame(mine, occupant, vampire)
        slay(mine, occupant, "respawn")
    return vampire
