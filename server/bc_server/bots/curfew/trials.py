"""Trying an order on the real rules, and counting what comes of it."""

from math import inf
from typing import Any, NamedTuple

from bc_server.bots.curfew import worth
from bc_server.bots.curfew.outlook import Intent
from bc_server.engine.dry_run import DryRun
from bc_server.engine.world import Stage
from bc_server.scenarios.curfew.alarm import ALARM
from bc_server.scenarios.curfew.contents import contents, in_view
from bc_server.scenarios.curfew.forecast import play_out
from bc_server.scenarios.curfew.minds import SHAMBLES
from bc_server.scenarios.curfew.objective import blood_held
from bc_shared.orders import Order, trace
from bc_shared.view import Thing, View


class Trial(NamedTuple):
    after: DryRun
    worth: float  # in steps of progress, wherever it ends
    killed: tuple[Thing, ...]


def try_out(stage: Stage[Any], view: View, order: Order, intent: Intent) -> Trial:
    """Raises OrderError."""
    dry = play_out(stage, view, trace(stage.board, view, order).steps)
    killed = tuple(thing for thing in view.things if thing.id not in dry.creatures.by_id)
    own = sum(each.worth(dry, intent.stakes) for each in in_view(stage, view.hud.traits))
    total = own + _of_blood(dry, killed, intent) + _of_blows(dry, intent) + _of_noise(dry, killed, intent)
    return Trial(dry, total, killed)


def _of_blood(dry: DryRun, killed: tuple[Thing, ...], intent: Intent) -> float:
    """Besides what enemies held."""
    before, has_enough = dry.view.you, intent.stakes.has_enough
    assert before and dry.view.chalice
    spent, poured = sum(step.blood for step in dry.steps), dry.state.poured - dry.view.chalice.blood
    gained = dry.you.blood + dry.you.hp - before.blood - before.hp + spent + poured
    gained -= sum(thing.blood for thing in killed if thing.kind != "peasant")
    is_sated = has_enough and before.hp >= dry.rules.vampire.hp
    price = worth.LAST_BLOOD if has_enough and blood_held(dry) - gained < dry.state.goal else worth.POWER
    return float(gained * (worth.SPARE_BLOOD if is_sated else worth.BLOOD) - spent * price)


def _of_blows(dry: DryRun, intent: Intent) -> float:
    total = 0.0
    for thing in dry.view.things:
        if enemy := contents(dry.stage).enemies.get(thing.kind):
            if (now := dry.creatures.by_id.get(thing.id)) is None:
                is_harmless = enemy.mind == SHAMBLES and intent.stakes.finale  # too late for it to spoil any prey
                total += (1 if is_harmless else enemy.dead) + thing.blood * worth.BLOOD
            elif now.hp < thing.hp:
                total += enemy.wounded
    return total * (worth.ON_THE_WAY_HOME if intent.going_home else 1)


def _of_noise(dry: DryRun, killed: tuple[Thing, ...], intent: Intent) -> float:
    """The alarm, and peasants who will never refill."""
    dead = sum(thing.kind == "peasant" for thing in killed)
    if dead and intent.spares:
        return -inf
    if intent.stakes.finale:
        return 0
    raised = sum(dry.state.causes.values())
    calmed = dry.view.gauge(ALARM) + raised - dry.state.alarm
    would_refill = dry.rules.refill < dry.rules.dawn
    return float(calmed * worth.CALM - raised * worth.ALARM - dead * would_refill * worth.DEAD_PEASANT)
