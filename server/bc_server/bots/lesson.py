"""The lesson's bot: it does as it is told, and gives way to anyone who has already planned."""

from bc_server.bots.tactics import Tactics
from bc_shared.grid import Pos
from bc_shared.orders import Act, Order, trace


class LessonTactics(Tactics):
    def play(self) -> Order:
        taken = {step.pos for plan in self.plans.values() for step in plan if step.touch == "pass" or step.leaps}
        for flight in self.view.hud.actions:
            if landing := next((pos for pos in flight.targets or () if pos not in taken), None):
                return Order(acts=(Act(flight.name, landing),))
        for steps in self.view.hud.suggestions:
            if not any(step.pos in taken for step in trace(self.board, self.view, Order(steps)).steps):
                return Order(steps)
        return Order()

    def follow(self, command: str, at: Pos | None) -> Order:
        return self.play()

    def finished(self, command: str, at: Pos | None) -> str:
        """It plays one turn, and then only for as long as there is nothing to do but wait for friends."""
        return "it is your turn to try" if self.view.hud.suggestions or self.view.hud.actions else ""
