"""The plan that the player is drawing."""

from bc_client.screen.mapview import Overlay
from bc_shared.board import Board
from bc_shared.grid import Pos, letters_between, step
from bc_shared.orders import Act, Order, OrderError, Plan, trace
from bc_shared.view import Action, View

_ARROWS = {"N": "↑", "S": "↓", "W": "←", "E": "→"}


def draw_path(overlay: Overlay, start: Pos, letters: str) -> None:
    """Someone's path that is not being drawn by hand."""
    for letter in letters:
        if letter in _ARROWS:
            start = step(start, letter)
            overlay.traces[start] = ("∘", "magenta")


class Sketch:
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
        return self._plan is not None and self._plan.closed and not any(a.origins for a in self._plan.offered())

    def offered(self) -> list[Action]:
        return self._plan.offered() if self._plan else []

    def aim_fault(self, action: Action, pos: Pos) -> str:
        return self._plan.aim_fault(action, pos).capitalize() if self._plan else ""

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
        verbs = ", ".join(step.verb for step in self._plan.steps if step.touch != "pass")
        return f"Steps {self._plan.spent}/{self._view.steps}" + f": {verbs}" * bool(verbs)

    def draw(self, overlay: Overlay) -> None:
        if self._plan is None or (you := self._view.you) is None:
            return
        at = you.pos
        for planned in self._plan.steps:
            if planned.touch == "pass":
                overlay.traces[planned.pos] = (_ARROWS[letters_between(at, planned.pos)], "white")
                overlay.highlights[planned.pos] = "plan"
                at = planned.pos
            elif planned.pos != at:
                overlay.highlights[planned.pos] = "target"
