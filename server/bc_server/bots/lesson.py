"""The lesson's bot: it does as it is told, and gives way to anyone who has already planned."""

from bc_server.bots.tactics import Tactics, tiles_of
from bc_server.scenarios.curfew.street import Street
from bc_server.scenarios.lesson.ways import watched, way
from bc_shared.grid import Pos
from bc_shared.orders import Act, Order


class LessonTactics(Tactics):
    def play(self) -> Order:
        view = self.view
        if not view.hud.targets:
            return Order()
        taken = {walk[-1] for walk in map(tiles_of, self.plans.values()) if walk}
        action = next(iter(view.hud.actions), None)
        if action and action.aimed:
            landing = next((pos for pos in action.targets or () if pos not in taken), None)
            return Order(acts=(Act(action.name, landing),) if landing else ())
        unsafe, steps = watched(Street.seen(self.stage, view)) | taken, view.steps - (action.cost if action else 0)
        acts = (Act(action.name, after=0),) if action else ()
        return Order(way(self.board, view.things, self.you.pos, view.hud.targets[0], steps, unsafe), acts)

    def follow(self, command: str, at: Pos | None) -> Order:
        """Tab and Enter give this order, so it must do no task."""
        return Order()

    def finished(self, command: str, at: Pos | None) -> str:
        return "it is your turn to try" if self.view.hud.targets else ""
