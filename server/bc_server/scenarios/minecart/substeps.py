"""Playing everyone's orders, through a round's five sub-steps."""

from collections import deque
from dataclasses import dataclass

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart.arena import survey
from bc_server.scenarios.minecart.attacks import Attack, Claw, Throw, in_reach, resolve
from bc_server.scenarios.minecart.carts import hop_in, seats
from bc_server.scenarios.minecart.hunting import stalk
from bc_server.scenarios.minecart.lever import check_grip, pull
from bc_server.scenarios.minecart.pushes import burn, is_lava
from bc_server.scenarios.minecart.rules import STEPS, STEPS_TO_STAND, Mine, fighter
from bc_server.scenarios.minecart.sides import allied, by_priority
from bc_server.scenarios.minecart.vampires import PRONE
from bc_shared.grid import Pos
from bc_shared.orders import Step

LEVER_ACTS = {"lever-north": "north", "lever-south": "south"}
FREE_ACTS = ("hurl", "surge", "plume")


@dataclass
class Turn:
    """What is left of one vampire's order."""

    vampire: Creature
    steps: deque[Step]
    standard_actions: int = 1
    hurling: bool = False


def may_hop(mine: Mine, vampire: Creature) -> bool:
    """Asked at the start of a round."""
    return vampire.pos not in survey(mine.board).rotten and vampire.pos not in seats(mine)


def open_round(mine: Mine) -> None:
    mine.state.cameos = []
    for vampire in mine.vampires():
        its = fighter(mine, vampire)
        its.may_hop, its.rising = may_hop(mine, vampire), vampire.state == PRONE
        its.floored = its.halted = False
    burn(mine)


def play_orders(mine: Mine) -> None:
    turns = [Turn(vampire, deque(mine.orders.get(vampire.seat, ()))) for vampire in by_priority(mine)]
    for substep in range(1, STEPS + 1):
        check_grip(mine)
        attacks = [attack for turn in turns if (attack := _take_substep(mine, turn, substep))]
        mine.beat += 1
        # A cart that someone hopped into may have carried an attacker off since.
        if attacks := [attack for attack in attacks if not fighter(mine, attack.attacker).halted]:
            resolve(mine, attacks)
        if substep == STEPS_TO_STAND:
            _stand_up(mine)
    for turn in turns:
        _take_free_acts(mine, turn)


def _stand_up(mine: Mine) -> None:
    for vampire in mine.vampires():
        if fighter(mine, vampire).rising and not fighter(mine, vampire).floored:
            vampire.state = ""


def _can_act(mine: Mine, turn: Turn) -> bool:
    alive = turn.vampire in mine.creatures
    return alive and bool(turn.steps and turn.standard_actions) and not fighter(mine, turn.vampire).halted


def _take_substep(mine: Mine, turn: Turn, substep: int) -> Attack | None:
    _take_free_acts(mine, turn)
    if not _can_act(mine, turn) or (fighter(mine, turn.vampire).rising and substep <= STEPS_TO_STAND):
        return None
    step = turn.steps[0]
    if step.verb == "hunt":
        return _hunt(mine, turn, step, steps_left=STEPS - substep + 1)
    if step.touch == "pass":
        return _walk(mine, turn, step.pos)
    turn.steps.popleft()
    if step.verb == "throw":
        turn.standard_actions -= 1
        return Throw(turn.vampire, step.pos)
    if step.touch == "blow":
        return _claw(mine, turn, _enemy_in_reach(mine, turn.vampire, step.pos) or mine.creatures.by_id.get(step.target))
    return None


def _take_free_acts(mine: Mine, turn: Turn) -> None:
    """Those that take no step. A plume has erupted already."""
    vampire = turn.vampire
    while _can_act(mine, turn) and turn.steps[0].verb in (*FREE_ACTS, *LEVER_ACTS):
        act = turn.steps.popleft().verb
        if act in LEVER_ACTS:
            pull(mine, vampire, LEVER_ACTS[act])
        elif act == "hurl":
            turn.hurling = True
        elif act == "surge":
            fighter(mine, vampire).action_points -= 1
            turn.standard_actions += 1
            mine.credit(vampire, "Surges")
            mine.tell("surge", vampire)


def _walk(mine: Mine, turn: Turn, to: Pos) -> Attack | None:
    """A wasted step is tried again, so nobody ever leaves the path they drew."""
    vampire = turn.vampire
    if enemy := _enemy_in_reach(mine, vampire, to):
        return _claw(mine, turn, enemy)
    if to in mine.creatures.at or is_lava(mine, to):
        mine.tell("blocked", vampire, amount=1)
        return None
    turn.steps.popleft()
    _step_onto(mine, vampire, to)
    _take_free_acts(mine, turn)
    return None


def _hunt(mine: Mine, turn: Turn, order: Step, steps_left: int) -> Attack | None:
    """It stays at the head of the order, so a second standard action is a second claw."""
    prey = mine.creatures.by_id.get(order.target)
    if prey and in_reach(mine, turn.vampire.pos, prey.pos):
        return _claw(mine, turn, prey)
    if prey and (to := stalk(mine, turn.vampire, prey, steps_left)):
        _step_onto(mine, turn.vampire, to)
    return None


def _step_onto(mine: Mine, vampire: Creature, to: Pos) -> None:
    mine.move(vampire, to)
    hop_in(mine, vampire)


def _enemy_in_reach(mine: Mine, vampire: Creature, pos: Pos) -> Creature | None:
    other = mine.creatures.at.get(pos)
    return other if other and not allied(mine, vampire.seat, other.seat) and in_reach(mine, vampire.pos, pos) else None


def _claw(mine: Mine, turn: Turn, victim: Creature | None) -> Claw:
    turn.standard_actions -= 1
    return Claw(turn.vampire, victim, turn.hurling and fighter(mine, turn.vampire).has_hurl)
