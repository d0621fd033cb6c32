"""What vampires do, and what becomes of them."""

from collections.abc import Callable
from typing import Any

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.engine.movement import move_together
from bc_server.engine.world import Seat
from bc_server.scenarios.ritual.rules import REVIVAL_PRICE, REVIVAL_TURNS, Night
from bc_server.scenarios.ritual.town import survey
from bc_shared.grid import Pos
from bc_shared.orders import Step


def move_vampires(night: Night, enter: Callable[[Any, Creature, Pos], None] | None = None) -> None:
    move_together(night, night.rules.vampire.move, enter)


def pour(night: Night, vampire: Creature, step: Step) -> None:
    if not vampire.blood:
        night.tell("empty", vampire, private=True)
        return
    night.tell("pour", vampire, at=step.pos, amount=vampire.blood, public=True)
    night.credit(vampire, "Poured", vampire.blood)
    night.state.poured += vampire.blood
    vampire.blood = 0


def on_creature(verb: str, land: Callable[[Any, Creature, Creature], None]) -> Action:
    """The step is spent if someone else has dealt with its target first."""

    def effect(night: Night, vampire: Creature, step: Step) -> None:
        if target := night.creatures.by_id.get(step.target):
            land(night, vampire, target)
        else:
            night.tell("spent", vampire, at=step.pos, private=True)

    return Action.by_touch(verb, effect)


def bite(night: Night, vampire: Creature, peasant: Creature, blood: int = 1) -> None:
    night.tell("drink", vampire, peasant, amount=blood)
    drink(night, vampire, blood)
    peasant.blood -= 1
    peasant.refills_on = night.turn + night.rules.refill_turns()
    if peasant.blood == 0:
        night.tell("drain", vampire, peasant)
        night.remove(peasant)


def strike(night: Night, vampire: Creature, enemy: Creature) -> None:
    harm(night, enemy, night.rules.vampire.attack, by=vampire)


def harm(night: Night, npc: Creature, damage: int, by: Creature, fatal: str = "kill") -> None:
    """A vampire who kills him drinks his blood. `fatal` is the event of his death."""
    npc.hp -= damage
    if npc.hp > 0:
        night.tell("hit", by, npc, amount=damage)
        return
    night.tell(fatal, by, npc)
    if by.seat:
        night.credit(by, "Kills")
        drink(night, by, npc.blood)
    night.remove(npc)


def drink(night: Night, vampire: Creature, blood: int) -> None:
    """Blood heals first; only the rest is carried."""
    healed = min(blood, night.rules.vampire.hp - vampire.hp)
    vampire.hp += healed
    vampire.blood += blood - healed
    night.credit(vampire, "Drank", blood)
    if healed:
        night.credit(vampire, "Healed", healed)
        night.tell("heal", vampire, amount=healed, private=True)


def wound(night: Night, vampire: Creature, damage: int, by: Creature | None, event: str = "hit") -> None:
    night.tell(event, by, vampire, amount=damage)
    night.credit(vampire, "Wounds", min(damage, vampire.hp))
    vampire.hp -= damage
    if vampire.hp <= 0:
        night.tell("death", vampire, amount=vampire.blood, public=True)
        night.credit(vampire, "Deaths")
        night.credit(vampire, "Lost", vampire.blood)
        night.remove(vampire)


def awaken(night: Night, seat: Seat, near: Pos, blood: int) -> Creature | None:
    """None if there is no room anywhere."""
    pos = night.nearest_free(near)
    return pos and night.spawn("vampire", pos, hp=night.rules.vampire.hp, blood=blood, seat=seat.number)


def may_revive(night: Night) -> bool:
    revival = night.rules.revival
    return revival == "always" or (revival == "party" and bool(night.vampires()))


def turns_to_rise(night: Night, seat: Seat) -> int:
    """0 if it will not, before the night is over."""
    rises_on = max(night.turn, seat.died_on + REVIVAL_TURNS)
    if seat.creature or night.outcome or not may_revive(night) or rises_on >= night.rules.dawn:
        return 0
    return rises_on - night.turn + 1


def revive(night: Night) -> None:
    for seat in night.seats:
        if not seat.creature and night.turn >= seat.died_on + REVIVAL_TURNS and may_revive(night):
            vampire = awaken(night, seat, survey(night.board).chalice, blood=0)
            if vampire:
                price = min(REVIVAL_PRICE, night.state.poured)
                night.state.poured -= price
                night.tell("revive", vampire, amount=price, public=True)
