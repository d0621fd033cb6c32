"""The plan that the player is drawing."""

from contextlib import suppress
from functools import cached_property, partial

from bc_client.grammar import counted
from bc_client.screen.game.journey import LONGEST_WAIT, Journey
from bc_client.screen.game.route import long_route, steps_this_turn, ways_to_targets
from bc_client.screen.map.mapview import Overlay
from bc_client.words.forecast import Chance, chances, deeds, outlook
from bc_client.words.sightings import sightings
from bc_client.words.wording import Namer, Sentence
from bc_shared.board import Board
from bc_shared.grid import Pos, beside, box_around, letters_between, manhattan, step, tiles_between, tiles_in
from bc_shared.legend import Command
from bc_shared.orders import Act, Order, OrderError, Plan, trace
from bc_shared.view import ActionOffer, View

FURTHEST_AIM = 30
_ARROWS = {"N": "↑", "S": "↓", "W": "←", "E": "→"}


def draw_path(overlay: Overlay, start: Pos, letters: str) -> None:
    """Someone's path that is not being drawn by hand."""
    for letter in letters:
        if letter in _ARROWS:
            start = step(start, letter)
            overlay.traces[start] = ("•", "magenta")


def draw_blast(overlay: Overlay, centre: Pos, radius: int) -> None:
    for pos in tiles_in(box_around(centre, min(radius, FURTHEST_AIM))):
        overlay.traces[pos], overlay.highlights[pos] = ("*", "orange"), "target"


def may_travel(board: Board) -> bool:
    return any(command.aimed for command in board.legend.commands)


def _order_of(parts: list[str | Act]) -> Order:
    steps, acts = "", []
    for part in parts:
        if isinstance(part, str):
            steps += part
        else:
            acts.append(Act(part.name, part.at, len(steps)))
    return Order(steps, tuple(acts))


class DraftPlan:
    """A ghost's stays empty, and can only be drawn, undone or asked what is offered."""

    def __init__(self, board: Board, view: View) -> None:
        self.parts: list[str | Act] = []  # steps, as letters, and acts
        self.journey: Journey | None = None  # drawn instead of a plan, until it is taken or dropped
        self.proposal: Command | None = None  # a standing order, likewise
        self._board = board
        self._view = view

    @cached_property
    def _plan(self) -> Plan:
        """Raises OrderError for a ghost."""
        return trace(self._board, self._view, self.order)

    @property
    def is_empty(self) -> bool:
        return not (self.parts or self.journey or self.proposal)

    @property
    def order(self) -> Order:
        return _order_of(self.parts)

    def offered(self) -> list[ActionOffer]:
        return self._plan.offered() if self._view.you else []

    def aim_fault(self, action: ActionOffer, pos: Pos) -> str:
        return self._plan.aim_fault(action, pos).capitalize()

    def likely_aims(self, action: ActionOffer) -> list[Pos]:
        """The nearest tile that it can be aimed at for each threat, then all prey, and for a leap the chalice."""
        board, view = self._board, self._view
        targets = [thing for thing in view.things if board.look(thing).touch in ("blow", "drink")]
        places = [thing.pos for sighting in sightings(board, view, targets) for thing in sighting.things]
        if action.leap and view.chalice:
            places.append((view.chalice.x, view.chalice.y))
        allowed = self.allowed_aims(action)
        aims = [min(allowed, key=partial(manhattan, place)) for place in places] if allowed else []
        aims.sort(key=lambda aim: aim not in places)  # those that land on something come first
        walked = self._plan.end if self._plan.end != self._plan.start else None
        return [walked, *aims] if walked and action.radius and action.blood else aims  # a cloud is to hide in

    def is_aimed_from_self(self, action: ActionOffer) -> bool:
        """A leap in the open is counted out from where you stand."""
        return action.leap > 0 and any(not self.aim_fault(action, pos) for pos in beside(self._plan.end))

    def allowed_aims(self, action: ActionOffer) -> list[Pos]:
        tiles = action.targets or tiles_in(box_around(self._plan.end, min(action.range or 0, FURTHEST_AIM)))
        return [pos for pos in tiles if not self._plan.aim_fault(action, pos)]

    def add(self, part: str | Act) -> None:
        """Raises OrderError, and then nothing has changed."""
        if isinstance(part, str):
            self._plan.add_step(part)
        else:
            self._plan.add_act(part)
        self.parts.append(part)
        self.journey = self.proposal = None

    def redraw(self, order: Order) -> None:
        leaps = {action.name for action in self._view.hud.actions if action.leap}
        usual = {act.name: 0 if act.name in leaps else len(order.steps) for act in order.acts}
        with suppress(OrderError):
            for done in range(len(order.steps) + 1):
                for act in order.acts:
                    if done == (usual[act.name] if act.after is None else act.after):
                        self.add(Act(act.name, act.at))
                for letter in order.steps[done : done + 1]:
                    self.add(letter)

    def undo(self, *, everything: bool) -> None:
        self._keep(0 if everything else len(self.parts) - 1)

    def propose(self, command: Command) -> None:
        self._keep(0)
        self.proposal = command

    def _keep(self, count: int) -> None:
        del self.parts[max(0, count) :]
        self.journey = self.proposal = None
        if self._view.you:
            self._plan = trace(self._board, self._view, self.order)

    def route_to(self, goal: Pos, *, seeks: bool = False) -> None:
        """Replaces the steps since the last action. Raises OrderError if there is no way, leaving the plan alone."""
        board, view, tile = self._board, self._view, self._board.tile(goal)
        acted = self._acted
        start, steps = self._after_acting()
        letters = steps_this_turn(board, view, start, steps, goal)
        if letters is None and tile.touch == "block":
            raise OrderError(f"You cannot stand in the {tile.name}.")
        is_journey = letters is None and may_travel(board) and not acted
        if letters is None and not (letters := long_route(board, view, start, goal)):
            raise OrderError("There is no way there." if letters is None else "Someone is in the way.")
        self._keep(acted)
        if is_journey:
            self.journey = Journey(goal, start, letters, seeks)
        else:
            self._add_steps(letters)

    def wait_a_while(self) -> None:
        self._keep(0)
        if you := self._view.you:
            self.journey = Journey(you.pos, you.pos, "", waits=LONGEST_WAIT)

    @property
    def _acted(self) -> int:
        """How many parts there are up to the end of the last action."""
        return max((index + 1 for index, part in enumerate(self.parts) if isinstance(part, Act)), default=0)

    def _after_acting(self) -> tuple[Pos, int]:
        """Where the last action leaves you, and with how many steps."""
        plan = trace(self._board, self._view, _order_of(self.parts[: self._acted]))
        return plan.end, self._view.steps - plan.spent

    def take_next_target(self) -> bool:
        """Replaces the steps since the last action. With none in reach: False, or after an action OrderError."""
        board, view, acted = self._board, self._view, self._acted
        ways = view.hud.suggestions if view.hud.instruction else ways_to_targets(board, view, *self._after_acting())
        if not ways and acted:
            raise OrderError("No target is in reach after that.")
        if ways:
            steps = "".join(part for part in self.parts[acted:] if isinstance(part, str))
            self._keep(acted)
            self._add_steps(ways[(ways.index(steps) + 1 if steps in ways else 0) % len(ways)])
        return bool(ways)

    def _add_steps(self, letters: str) -> None:
        """As many as can be taken."""
        with suppress(OrderError):
            for letter in letters:
                self.add(letter)

    def steps_used(self) -> str:
        if self.journey:
            return "Waiting" if self.journey.waits else self.journey.summary(self._view).partition(",")[0]
        return f"Steps {self._plan.spent}/{self._view.steps}"

    def summary(self) -> str:
        if self.journey:
            return self.journey.summary(self._view)
        return f"{self.steps_used()}: {deeds(self._plan)}" if self._plan.steps else self.steps_used()

    def chances(self, name: Namer, aiming: Act | None = None) -> list[Chance]:
        """Of the plan's attacks, with one that is still being aimed."""
        plan = trace(self._board, self._view, self.order)
        if aiming:
            with suppress(OrderError):
                plan.add_act(aiming)
        return chances(self._view, plan, name)

    def if_aimed(self, name: Namer, action: ActionOffer, pos: Pos) -> str:
        """What is worth knowing before choosing that tile."""
        if action.leap and not self.aim_fault(action, pos):
            left = min(self._view.steps, action.leap - manhattan(self._plan.end, pos))
            return f"Leaves {counted(left, 'step')}."
        return " ".join(chance.sentence.text for chance in self.chances(name, Act(action.name, pos)))

    def outlook(self, name: Namer, *, brief: bool) -> list[Sentence]:
        if self.journey:
            return [Sentence("Enter goes; it stops if anything happens." if not brief else "Enter goes.", "white")]
        return outlook(self._board, self._view, self._plan, name, brief=brief)

    def draw(self, overlay: Overlay) -> None:
        if (you := self._view.you) is None:
            return
        if self.journey:
            draw_path(overlay, you.pos, self.journey.letters)
            overlay.highlights[self.journey.goal] = "plan"
        overlay.plan_end = self._plan.end
        radii = {action.name: action.radius for action in self._view.hud.actions}
        for planned in self._plan.steps:
            if planned.is_act and radii[planned.verb]:
                draw_blast(overlay, planned.pos, radii[planned.verb])
        at = you.pos
        for planned in self._plan.steps:
            if planned.leaps:
                overlay.traces.update(dict.fromkeys(tiles_between(at, planned.pos), ("•", "white")))
                overlay.traces[planned.pos], overlay.highlights[planned.pos] = ("•", "white"), "plan"
                at = planned.pos
            elif planned.touch == "pass":
                overlay.traces[planned.pos] = (_ARROWS[letters_between(at, planned.pos)], "white")
                overlay.highlights[planned.pos] = "plan"
                at = planned.pos
            elif planned.pos != at:
                overlay.highlights[planned.pos] = "target"
