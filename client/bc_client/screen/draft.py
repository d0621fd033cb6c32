"""The plan that the player is drawing."""

from functools import partial

from bc_client.screen.mapview import Overlay
from bc_shared.board import Board
from bc_shared.grid import Pos, box_around, letters_between, manhattan, step, tiles_in
from bc_shared.orders import Act, Order, OrderError, Plan, trace
from bc_shared.view import ActionOffer, View

FURTHEST_AIM = 30
_ARROWS = {"N": "↑", "S": "↓", "W": "←", "E": "→"}


def draw_path(overlay: Overlay, start: Pos, letters: str) -> None:
    """Someone's path that is not being drawn by hand."""
    for letter in letters:
        if letter in _ARROWS:
            start = step(start, letter)
            overlay.traces[start] = ("∘", "magenta")


def draw_blast(overlay: Overlay, centre: Pos, radius: int) -> None:
    for pos in tiles_in(box_around(centre, min(radius, FURTHEST_AIM))):
        overlay.traces[pos], overlay.highlights[pos] = ("*", "orange"), "target"


class DraftPlan:
    def __init__(self, board: Board, view: View) -> None:
        self.parts: list[str | Act] = []  # steps, as letters, and acts
        self._board = board
        self._view = view
        self._plan = Plan(board, view) if view.you else None

    @property
    def order(self) -> Order:
        steps, acts = "", []
        for part in self.parts:
            if isinstance(part, str):
                steps += part
            else:
                acts.append(Act(part.name, part.at, len(steps)))
        return Order(steps, tuple(acts))

    @property
    def complete(self) -> bool:
        """No step fits, and it has not just arrived somewhere that offers something to do."""
        plan = self._plan
        if plan is None or not plan.closed:
            return False
        # A step that ends the order early is too weighty to go on a slip of the finger.
        stopped_short = plan.steps[-1].touch == "pass" and plan.spent < self._view.steps
        return not stopped_short and not any(action.origins for action in plan.offered())

    def offered(self) -> list[ActionOffer]:
        return self._plan.offered() if self._plan else []

    def aim_fault(self, action: ActionOffer, pos: Pos) -> str:
        return self._plan.aim_fault(action, pos).capitalize() if self._plan else ""

    def likely_aims(self, action: ActionOffer) -> list[Pos]:
        """For each enemy, the nearest tile that the action can be aimed at."""
        if self._plan is None:
            return []
        tiles = action.targets or tiles_in(box_around(self._plan.end, min(action.range or 0, FURTHEST_AIM)))
        allowed = [pos for pos in tiles if not self._plan.aim_fault(action, pos)]
        enemies = [thing.pos for thing in self._view.things if self._board.look(thing).touch == "blow"]
        return [min(allowed, key=partial(manhattan, enemy)) for enemy in enemies] if allowed else []

    def add(self, part: str | Act) -> None:
        """Raises OrderError, and then nothing has changed."""
        if self._plan is None:
            raise OrderError("You have no body just now.")
        if isinstance(part, str):
            self._plan.add_step(part)
        else:
            self._plan.add_act(part)
        self.parts.append(part)

    def undo(self, *, everything: bool) -> None:
        del self.parts[0 if everything else -1 :]
        if self._plan:
            self._plan = trace(self._board, self._view, self.order)

    def summary(self) -> str:
        if self._plan is None:
            return ""
        verbs = ", ".join(step.verb for step in self._plan.steps if step.verb)
        return f"Steps {self._plan.spent}/{self._view.steps}" + (f": {verbs}" if verbs else "")

    def draw(self, overlay: Overlay) -> None:
        if self._plan is None or (you := self._view.you) is None:
            return
        radii = {action.name: action.radius for action in self._view.hud.actions}
        for planned in self._plan.steps:
            if planned.is_act and radii[planned.verb]:
                draw_blast(overlay, planned.pos, radii[planned.verb])
        at = you.pos
        for planned in self._plan.steps:
            if planned.touch == "pass":
                overlay.traces[planned.pos] = (_ARROWS[letters_between(at, planned.pos)], "white")
                overlay.highlights[planned.pos] = "plan"
                at = planned.pos
            elif planned.pos != at:
                overlay.highlights[planned.pos] = "target"
