"""Orders, and what each of their steps means given what the player saw.

The client draws a plan and the server judges an order with the same `trace`, so they agree.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bc_shared.board import UNKNOWN, Board
from bc_shared.errors import Mistake
from bc_shared.grid import DIRECTIONS, PAUSE, Pos, chebyshev, manhattan, step
from bc_shared.legend import Touch
from bc_shared.view import ActionOffer, Thing, View

WAIT = "wait"


class OrderError(Mistake):
    """An order that cannot be played. The turn stays open."""


class Act(Struct, frozen=True, omit_defaults=True):
    """One of the view's actions, chosen."""

    name: str
    at: Pos | None = None
    after: int | None = None  # how many of the order's steps come first; by default, all, or none before a leap


class Order(Struct, frozen=True, omit_defaults=True):
    steps: str = ""
    acts: tuple[Act, ...] = ()


class Step(Struct, frozen=True, gc=False):
    """A step or an act, fixed on a tile."""

    pos: Pos
    touch: Touch
    verb: str = ""  # for an act, its name; WAIT for a pause
    target: int = 0  # the id of the thing it was aimed at
    is_act: bool = False
    cost: int = 1  # in steps
    blood: int = 0
    leaps: bool = False  # it carries the vampire to `pos`


Plans = Mapping[int, Sequence[Step]]  # by seat
NO_PLANS: Plans = {}


class Plan:
    """An order being traced, one step or act at a time."""

    def __init__(self, board: Board, view: View) -> None:
        you = view.you
        if you is None:
            raise OrderError("You have no vampire to give orders to just now.")
        self.steps: list[Step] = []
        self.start = self.end = you.pos
        self.spent = 0
        self._board = board
        self._view = view
        self._blood = you.blood
        self._blows = 1
        self._slots: list[str] = []
        self._ended_by = ""  # the name of a final action, or the verb of a stop

    @property
    def closed(self) -> bool:
        """No further step fits."""
        return self._blows == 0 or bool(self._ended_by) or self.spent >= self._view.steps

    def offered(self) -> list[ActionOffer]:
        return [action for action in self._view.hud.actions if not self._obstacle(action)]

    def add_step(self, letter: str, *, wasting: bool = False) -> None:
        """With `wasting`, a step into something solid is spent standing still instead of being refused."""
        if letter not in DIRECTIONS and not (letter == PAUSE and self._board.legend.pauses):
            raise OrderError(f"{letter!a} is not a step. Steps are the letters N, S, E and W.")
        if self._ended_by:
            raise OrderError(f"Your order ends with '{self._ended_by}', so no step may follow it.")
        if self._blows == 0:
            raise OrderError("A blow ends your turn, so no step may follow it.")
        if self.closed:
            raise OrderError(f"Too many steps: this turn you have {self._view.steps}.")
        added = Step(self.end, "use", WAIT)
        try:
            if letter != PAUSE:
                added = self._step_into(step(self.end, letter))
        except OrderError:
            if not wasting:
                raise
        if added.touch == "pass" and (stop := next((s for s in self._view.hud.stops if added.pos in s.tiles), None)):
            self._ended_by = self._board.legend.looks.get(stop.look, UNKNOWN).verb or "stop"
            added = Step(added.pos, "pass", self._ended_by)
        self.steps.append(added)
        self.spent += 1
        if added.touch == "pass":
            self.end = added.pos
        elif added.touch == "blow":
            self._blows -= 1

    def add_act(self, act: Act) -> None:
        actions = self._view.hud.actions
        action = next((action for action in actions if action.name == act.name), None)
        if action is None:
            names = ", ".join(action.name for action in actions) or "none"
            raise OrderError(f"{act.name[:30]!a} is not an action you have now. You have: {names}.")
        if obstacle := self._obstacle(action) or self.aim_fault(action, act.at):
            raise OrderError(f"That will not work: {obstacle}.")
        pos = act.at if action.aimed and act.at else self.end
        thing = self._top_thing(pos) if action.aimed else None
        cost = max(0, self._view.steps - action.leap + manhattan(self.end, pos)) if action.leap else action.cost
        target, leaps = thing.id if thing else 0, action.leap > 0
        self.steps.append(Step(pos, "use", action.name, target, True, cost, action.blood, leaps))
        self._blood -= action.blood
        self._slots.append(action.slot or action.name)
        self._blows += action.extra_blows - 1 if action.blow else action.extra_blows
        self.spent = min(self._view.steps, self.spent + cost)
        if leaps:
            self.end = pos
        elif action.final:
            self._ended_by, self.spent = action.name, self._view.steps

    def aim_fault(self, action: ActionOffer, at: Pos | None) -> str:
        if not action.aimed:
            return ""
        if at is None or not self._board.glyph(at):
            return "it needs a tile on the map to aim at"
        if action.range is not None and chebyshev(self.end, at) > action.range:
            return f"it reaches only {action.range} tiles"
        if action.targets is not None and at not in action.targets:
            return "it cannot be aimed there"
        return ""

    def _obstacle(self, action: ActionOffer) -> str:
        if (action.slot or action.name) in self._slots:
            return "that choice is already made in this order"
        if self._ended_by:
            return f"your order ends with '{self._ended_by}'"
        if self._blows == 0:
            return "a blow has ended your turn"
        if self.spent + action.cost > self._view.steps:
            return "no step is left for it"
        if action.leap and self.steps:
            return "it must come first in your order"
        if action.blood > self._blood:
            return f"it costs {action.blood} of the blood you carry"
        if action.origins is not None and self.end not in action.origins:
            return "not from that tile"
        return ""

    def _step_into(self, pos: Pos) -> Step:
        if (self.end, pos) in self._board.barriers:
            way = f"from {self._board.tile(self.end).name} to {self._board.tile(pos).name}"
            raise OrderError(f"Step {self.spent + 1} cannot be taken in that direction, {way}.")
        thing = self._top_thing(pos)
        look = self._board.look(thing) if thing else self._board.tile(pos)
        if look.touch == "block":
            raise OrderError(f"The {look.name} is in the way of step {self.spent + 1}.")
        if look.touch == "blow" and (self.end, pos) in self._board.legend.out_of_reach:
            raise OrderError(f"The {look.name} is out of reach from there.")
        return Step(pos, look.touch, look.verb, thing.id if thing else 0)

    def _top_thing(self, pos: Pos) -> Thing | None:
        """What a step into the tile would meet, once this order's earlier drinks are counted."""
        x, y = pos
        top, top_layer = None, -1
        for thing in self._view.things:
            if thing.x == x and thing.y == y and not (thing.seat and thing.seat == self._view.seat):
                look = self._board.look(thing)
                drunk = sum(earlier.target == thing.id and earlier.touch == "drink" for earlier in self.steps)
                drained = look.touch == "drink" and drunk >= thing.blood
                if look.touch != "pass" and not drained and look.layer > top_layer:
                    top, top_layer = thing, look.layer
        return top


def trace(board: Board, view: View, order: Order, *, wasting: bool = False) -> Plan:
    """Raises OrderError if any part of the order cannot be played."""
    plan = Plan(board, view)
    last = len(order.steps)
    if any(act.after is not None and not 0 <= act.after <= last for act in order.acts):
        raise OrderError(f"An action's 'after' must be from 0 to {last}, the number of steps.")
    leaps = {action.name for action in view.hud.actions if action.leap}
    for index in range(last + 1):
        for act in order.acts:
            usual = 0 if act.name in leaps else last
            if (usual if act.after is None else act.after) == index:
                plan.add_act(act)
        if index < last:
            plan.add_step(order.steps[index], wasting=wasting)
    return plan
