"""Playing everyone's orders, through a round's five sub-steps."""

from collections import deque

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart.actions import claw, enemy_in_reach
from bc_server.scenarios.minecart.arena import survey
from bc_server.scenarios.minecart.attacks import land
from bc_server.scenarios.minecart.carts import hop_in, seats
from bc_server.scenarios.minecart.lever import check_grip
from bc_server.scenarios.minecart.pushes import burn, is_lava
from bc_server.scenarios.minecart.rules import STEPS, STEPS_TO_STAND, Mine, fighter
from bc_server.scenarios.minecart.sides import by_priority
from bc_server.scenarios.minecart.vampires import PRONE
from bc_shared.orders import WAIT, Step


def may_hop(mine: Mine, vampire: Creature) -> bool:
    """Asked at the start of a round."""
    return vampire.pos not in survey(mine.board).rotten and vampire.pos not in seats(mine)


def open_round(mine: Mine) -> None:
    mine.state.cameos = []
    for vampire in mine.vampires():
        its = fighter(mine, vampire)
        its.may_hop, its.rising = may_hop(mine, vampire), vampire.state == PRONE
        its.floored = its.halted = its.hurling = False
        its.attacks_left = 1
    burn(mine)


def play_orders(mine: Mine) -> None:
    orders = {vampire: deque(mine.orders.get(vampire.seat, ())) for vampire in by_priority(mine)}
    for substep in range(1, STEPS + 1):
        check_grip(mine)
        for vampire, steps in orders.items():
            _take_substep(mine, vampire, steps, substep)
        mine.beat += 1
        # A cart that someone hopped into may have carried an attacker off since.
        attacks = [attack for attack in mine.state.attacks if not fighter(mine, attack.attacker).halted]
        mine.state.attacks = []
        if attacks:
            land(mine, [hit for attack in attacks for hit in attack.hits])
        if substep == STEPS_TO_STAND:
            _stand_up(mine)
    for vampire, steps in orders.items():
        _act_for_free(mine, vampire, steps)


def _stand_up(mine: Mine) -> None:
    for vampire in mine.vampires():
        if fighter(mine, vampire).rising and not fighter(mine, vampire).floored:
            vampire.state = ""


def _can_act(mine: Mine, vampire: Creature, steps: deque[Step]) -> bool:
    its = fighter(mine, vampire)
    return vampire in mine.creatures and bool(steps and its.attacks_left) and not its.halted


def _take_substep(mine: Mine, vampire: Creature, steps: deque[Step], substep: int) -> None:
    _act_for_free(mine, vampire, steps)
    if not _can_act(mine, vampire, steps) or (fighter(mine, vampire).rising and substep <= STEPS_TO_STAND):
        return
    fighter(mine, vampire).steps_left = STEPS - substep + 1
    step = steps[0]
    if step.touch == "pass":
        _walk(mine, vampire, steps)
        return
    action = mine.stage.actions.get(step.verb)
    # A final action takes every sub-step that is left, so with a second attack a hunt claws twice.
    if not (action and action.terms.final):
        steps.popleft()
    if step.verb != WAIT:
        mine.perform(vampire, step)


def _act_for_free(mine: Mine, vampire: Creature, steps: deque[Step]) -> None:
    while _can_act(mine, vampire, steps) and not steps[0].cost:
        mine.perform(vampire, steps.popleft())


def _walk(mine: Mine, vampire: Creature, steps: deque[Step]) -> None:
    """A wasted step is tried again, so nobody ever leaves the path they drew."""
    to = steps[0].pos
    if enemy := enemy_in_reach(mine, vampire, to):
        claw(mine, vampire, enemy)
    elif to in mine.creatures.at or is_lava(mine, to):
        mine.tell("blocked", vampire, amount=1)
    else:
        steps.popleft()
        mine.move(vampire, to)
        hop_in(mine, vampire)
        _act_for_free(mine, vampire, steps)
