"""What every vampire can do under curfew: sip, ambush, hand blood over, and raise a friend."""

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.scenarios.curfew.alarm import DRAINED, cry_out
from bc_server.scenarios.curfew.rules import Curfew
from bc_server.scenarios.curfew.townsfolk import Entranced, fog, is_on_guard
from bc_server.scenarios.ritual import vampires as ritual
from bc_shared.grid import beside, manhattan
from bc_shared.orders import Step
from bc_shared.view import ActionOffer


def bite(night: Curfew, vampire: Creature, peasant: Creature) -> None:
    ritual.bite(night, vampire, peasant)
    if peasant.blood > 0:
        return
    night.credit(vampire, "Drained")
    if isinstance(peasant.activity, Entranced) or peasant.pos in fog(night):
        night.tell("hush", vampire, at=peasant.pos)
    else:
        night.tell("scream", vampire, at=peasant.pos, amount=night.rules.alarm.drained, public=True)
        cry_out(night, DRAINED, night.rules.alarm.drained, peasant.pos)


def strike(night: Curfew, vampire: Creature, enemy: Creature) -> None:
    hurt(night, vampire, enemy, night.rules.vampire.attack)


def hurt(night: Curfew, vampire: Creature, enemy: Creature, damage: int) -> None:
    ambush = enemy.kind == "knight" and not is_on_guard(night, enemy, vampire)
    enemy.hp = 0 if ambush else enemy.hp - damage
    if enemy.hp > 0:
        night.tell("hit", vampire, enemy, amount=damage)
        return
    night.tell("ambush" if ambush else "kill", vampire, enemy)
    night.credit(vampire, "Kills")
    if ambush:
        night.credit(vampire, "Ambushes")
    ritual.drink(night, vampire, enemy.blood)
    night.remove(enemy)


def _give(night: Curfew, vampire: Creature, step: Step) -> None:
    friend = next((other for other in night.vampires() if manhattan(other.pos, vampire.pos) == 1), None)
    if friend is None or not vampire.blood:
        night.tell("not-given", vampire, private=True)
        return
    night.tell("give", vampire, friend, amount=vampire.blood)
    friend.blood, vampire.blood = friend.blood + vampire.blood, 0


def _beside_a_friend(night: Curfew, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
    near = min(night.rules.vampire.move, night.rules.vampire.vision)
    friends = [other for other in night.vampires() if 0 < manhattan(other.pos, vampire.pos) <= near]
    origins = tuple(pos for friend in friends for pos in beside(friend.pos) if night.board.walkable(pos))
    return replace(terms, origins=origins) if origins and vampire.blood else None


GIVE = Action(ActionOffer("give", "e", "hand all your blood to a friend beside you", cost=1), _give, _beside_a_friend)


def raise_friends(night: Curfew) -> None:
    for seat in night.seats:
        grave = seat.grave
        helper = next((v for v in night.vampires() if grave and manhattan(v.pos, grave) <= 1), None)
        if grave and helper and (risen := ritual.awaken(night, seat, grave, blood=0)):
            risen.hp = min(risen.hp, night.rules.powers.raised_hp)
            night.credit(helper, "Raised")
            night.tell("raise", helper, risen, public=True)
