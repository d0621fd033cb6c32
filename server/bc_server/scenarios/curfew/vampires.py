"""What every vampire can do under curfew: walk, sip, ambush, hand blood over, and raise a friend."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.engine.movement import move_together
from bc_server.scenarios.curfew.alarm import DRAINED, cry_out
from bc_server.scenarios.curfew.content import GUARDS, WATCHES, AnyNight
from bc_server.scenarios.curfew.contents import contents, in_play, kinds, sip_of
from bc_server.scenarios.curfew.rules import Curfew
from bc_server.scenarios.curfew.townsfolk import Entranced, fog, is_on_guard
from bc_server.scenarios.ritual import vampires as ritual
from bc_shared.grid import Pos, beside, manhattan
from bc_shared.orders import Step
from bc_shared.view import ActionOffer


def steps_of(night: AnyNight, seat: int) -> int:
    body = night.body(night.seats[seat - 1]) if seat else None
    if body is None:
        return 0
    return max(int(night.rules.vampire.move), *(each.steps(night, body) for each in in_play(night, seat)))


def move_vampires(night: AnyNight, enter: Callable[[Any, Creature, Pos], None] | None = None) -> None:
    """Everyone's orders, over as many ticks as the quickest needs."""
    ticks = max((steps_of(night, vampire.seat) for vampire in night.vampires()), default=0)
    for vampire in night.vampires():
        if sum(step.cost for step in night.orders.get(vampire.seat, ())) > night.rules.vampire.move:
            max(in_play(night, vampire.seat), key=lambda each: each.steps(night, vampire)).use(night, vampire)
    move_together(night, ticks, enter)
    for each in contents(night.stage).all:
        each.vampires_have_moved(night)


def drink(night: Curfew, vampire: Creature, step: Step) -> None:
    if not any(each.shares_sip(night, vampire, step.target) for each in in_play(night, vampire.seat)):
        ritual.on_creature(step.verb, bite).effect(night, vampire, step)


def bite(night: Curfew, vampire: Creature, peasant: Creature) -> None:
    content = in_play(night, vampire.seat)
    for each in content:
        each.before_bite(night, vampire, peasant)
    is_hushed = peasant.blood == 1 and any(each.takes_last_sip(night, vampire, peasant) for each in content)
    if not is_hushed:
        ritual.bite(night, vampire, peasant, sip_of(night.stage, peasant.kind))
    if peasant.blood == 0 and not is_hushed:
        _drained(night, vampire, peasant)
        contents(night.stage).objective.drained(night, vampire, peasant)
    for each in contents(night.stage).all:
        each.bitten(night, vampire, peasant)


def cries_out(night: Curfew, dying: Creature) -> bool:
    return not isinstance(dying.activity, Entranced) and dying.pos not in fog(night)


def _drained(night: Curfew, vampire: Creature, peasant: Creature) -> None:
    night.credit(vampire, "Drained")
    alarm = night.rules.alarm.drained
    if alarm and cries_out(night, peasant):
        night.tell("scream", vampire, at=peasant.pos, amount=alarm, public=True)
        night.foretell("kills", f"This sip kills: alarm +{alarm}.", "red")
        cry_out(night, DRAINED, alarm, peasant.pos)
        return
    night.foretell("kills-quietly", "This sip kills, unheard.", "yellow")
    if alarm:
        night.tell("hush", vampire, at=peasant.pos)


def might_of(night: AnyNight, vampire: Creature) -> int:
    """How many times this turn's blow counts."""
    source = max(in_play(night, vampire.seat), key=lambda each: each.might(night, vampire))
    if (might := source.might(night, vampire)) > 1:
        source.use(night, vampire)
    return might


def strike(night: Curfew, vampire: Creature, enemy: Creature) -> None:
    hurt(night, vampire, enemy, night.rules.vampire.attack * might_of(night, vampire))


def hurt(night: Curfew, vampire: Creature, enemy: Creature, damage: int) -> None:
    guards, name = enemy.kind in kinds(night, GUARDS), night.board.legend.looks[enemy.kind].name
    ambush = guards and not is_on_guard(night, enemy, (vampire.id,))
    if not ambush and damage < enemy.hp:
        wary = f"No {name} is caught off guard: {damage} of {enemy.hp} HP."
        words = "He is watching, and survives." if guards else wary if enemy.kind in kinds(night, WATCHES) else ""
        night.foretell("wounds", words or "It survives.", "yellow")
    elif ambush:
        night.foretell("ambush", "Ambush!")
        night.credit(vampire, "Ambushes")
    else:
        slain = any(news.event.kind == "kill" and news.event.target == enemy.kind for news in night.news)
        night.foretell("slays", f"{'Another' if slain else 'The'} {name} dies.")
    ritual.harm(night, enemy, enemy.hp if ambush else damage, vampire, "ambush" if ambush else "kill")


def _give(night: Curfew, vampire: Creature, step: Step) -> None:
    friend = next((other for other in night.vampires() if manhattan(other.pos, vampire.pos) == 1), None)
    if friend is None or not vampire.blood:
        night.tell("not-given", vampire, private=True)
        night.foretell("gives-nothing", "You will have nothing to give.", "yellow")
        return
    night.tell("give", vampire, friend, amount=vampire.blood)
    night.foretell("gives", f"You give {vampire.blood} blood to {{{friend.seat}}}.", "gold")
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
            night.foretell("raises", "You raise your friend.")
