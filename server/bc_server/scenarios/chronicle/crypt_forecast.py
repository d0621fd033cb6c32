"""What a plan will do in the crypt, worked out from the planner's view alone."""

from collections.abc import Iterator, Sequence

from bc_server.bots.chronicle import traits as t
from bc_server.bots.chronicle.hall import drift, legs_in_blast
from bc_server.bots.curfew.street import charged_through, cloud, marked
from bc_server.scenarios.chronicle.crypt_powers import VERMIN
from bc_server.scenarios.chronicle.ending import count
from bc_server.scenarios.chronicle.rules import CryptRules
from bc_shared.board import Board
from bc_shared.grid import Pos, manhattan
from bc_shared.orders import Step
from bc_shared.view import Remark, Thing, View


def forecast(rules: CryptRules, board: Board, view: View, steps: Sequence[Step]) -> Iterator[Remark]:
    assert view.you
    things = {thing.id: thing for thing in view.things}
    end, trodden, mist = view.you.pos, set[Pos](), set(marked(view, "mist"))
    for step in steps:
        if step.verb == "wolf":
            trodden.update(charged_through(end, step.pos))
        elif step.verb == "mist":
            mist |= cloud(board, step.pos, rules.powers.mist_radius)
        if step.touch == "pass" or step.leaps:
            trodden.add(end := step.pos)
    holds = any(step.verb == "mesmer" for step in steps)
    if holds:
        yield Remark("holds", "She loses this turn.", "green")
    crushed = [thing for thing in view.things if thing.kind == "roach" and thing.pos in trodden]
    if crushed and t.CARRION in view.hud.traits:
        yield Remark(t.CARRION, f"Carrion: +{len(crushed)} blood.", "green")
    struck = things.get(steps[-1].target) if steps and steps[-1].touch == "blow" else None
    if struck and struck.kind == "bomb":
        legs = len(legs_in_blast(view, struck.pos, 0 if holds else drift(board, view, end)))
        yield Remark("lights", f"The blast should cut {count(legs, 'leg')}. Then run!", "green" if legs else "yellow")
    elif struck:
        doubles = steps[0].verb == "wolf" or (len(steps) == 1 and t.RIPOSTE in view.hud.traits)
        yield from _blow(view, struck, 2 if doubles else 1)
    gone = [
        *crushed,
        *(thing for thing in view.things if thing.kind in VERMIN and (thing.pos in mist or thing is struck)),
    ]
    yield _danger(
        rules, board, view, end, [thing for thing in view.things if not thing.seat and thing not in gone], holds
    )


def _blow(view: View, target: Thing, blows: int) -> Iterator[Remark]:
    if target.kind == "queen":
        is_red = target.state == "red"
        yield Remark("slays", "She dies!", "gold") if is_red else Remark("glances", "Not until it is red.", "yellow")
    elif target.kind != "queen-leg":
        yield Remark("slays", f"The {target.kind} dies.", "green")
    elif target.state == "red":
        all_cut = any(gauge.id == "legs-cut" and gauge.value == gauge.limit for gauge in view.hud.gauges)
        yield (
            Remark("reddens", "Her torso drops!", "gold")
            if all_cut
            else Remark("recuts", "It is cut already.", "yellow")
        )
    else:
        if target.hp <= blows:
            yield Remark("cuts", "The leg is cut.", "green")
        else:
            yield Remark("cracks", f"It cracks: {count(target.hp - blows, 'more blow')}.", "yellow")
        if marked(view, "brain:alive"):
            yield Remark("mends", "The brain will mend it.", "orange")


def _danger(rules: CryptRules, board: Board, view: View, end: Pos, others: list[Thing], holds: bool) -> Remark:
    assert view.you
    if end in marked(view, "bomb:blast"):
        return Remark("deadly", "You will be in the blast!", "alarm")
    damage = 0
    if not holds and any(thing.kind == "queen-leg" and manhattan(thing.pos, end) == 1 for thing in others):
        damage += rules.damage.stomp
    for thing in others:
        look = board.look(thing)
        if thing.kind in ("roach", "seep", "slayer") and manhattan(thing.pos, end) <= look.move:
            damage += look.attack
    if damage >= view.you.hp:
        return Remark("deadly", "You could be slain there!", "alarm")
    return (
        Remark("struck", f"You could lose {damage} HP.", "red")
        if damage
        else Remark("safe", "You are safe there.", "green")
    )
