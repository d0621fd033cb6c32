"""A heist that the built-in bot plays beforehand, so that its orders can be typed into the real client."""

import re
from typing import NamedTuple

from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match
from bc_shared.grid import letters_between
from bc_shared.orders import Order
from bc_shared.view import View
from tests.support.terminals import DOWN, ENTER, LEFT, RIGHT, UP

MAP, SEED, BOTS = "heist", 2, 1
FLAGS = ("--map", MAP, "--seed", str(SEED), "--bots", str(BOTS))
TURNS = 18
_ARROWS = {"N": UP, "S": DOWN, "W": LEFT, "E": RIGHT}


class Turn(NamedTuple):
    view: View
    order: Order

    @property
    def interest(self):
        """How much there is to see."""
        kinds = [thing.kind for thing in self.view.things]
        deeds = sum(event.kind in ("drink", "ambush", "knock") for event in self.view.events)
        return len(kinds) + 2 * len(set(kinds)) + len(self.order.steps) + 6 * deeds


def rehearse():
    match = Match.new(GameConfig.of(find_map(MAP)(SEED).for_party(1 + BOTS), {"base": "classic"}), SEED, 1 + BOTS)
    turns = []
    while len(turns) < TURNS and match.game.view(1).you and not match.world.outcome:
        turns.append(Turn(match.game.view(1), match.bot_order(1)))
        match.give(1, turns[-1].order)
        match.resolve(people=[1])
    return turns


def type_plan(pty, turn, wait):
    """All but the Enter that sends it. `wait` is called after each key."""
    view, order = turn
    pty.shows(f"Turn {view.turn}/", f"HP {view.you.hp}/", f"Blood {view.you.blood} ")
    offers = {action.name: action for action in view.hud.actions}
    for index in range(len(order.steps) + 1):
        for act in order.acts:
            usual = 0 if offers[act.name].leap else len(order.steps)
            if index == (usual if act.after is None else act.after):
                _type_act(pty, offers[act.name], act.at, wait)
        if index < len(order.steps):
            wait(pty.press(_ARROWS[order.steps[index]]))


def _type_act(pty, offer, at, wait):
    wait(pty.press(offer.key))
    if offer.aimed and len(offer.targets or ()) != 1:
        cursor = re.search(r"\((\d+), (\d+)\)", pty.shows("Esc back").rows[-2])
        wait(pty.press("".join(_ARROWS[letter] for letter in letters_between((int(cursor[1]), int(cursor[2])), at))))
        wait(pty.press(ENTER))
