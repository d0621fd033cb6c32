"""Gifts that change where a vampire can go."""

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.curfew.content import AnyNight, Gift
from bc_server.scenarios.ritual.town import survey
from bc_server.scenarios.ritual.vampires import pour
from bc_shared.board import Board
from bc_shared.grid import Pos, beside
from bc_shared.legend import Phrase
from bc_shared.orders import Step
from bc_shared.view import ActionOffer

ALL_NIGHT = 9999


class LightFoot(Gift):
    id, name, price, in_the_crypt, stride, load, value = "light-foot", "Light Foot", 4, True, 7, 10, 3.5
    about = f"{stride} steps while you carry under {load} blood."

    def steps(self, night: AnyNight, vampire: Creature) -> int:
        return self.stride if vampire.blood < self.load else 0

    def foresee(self, dry: DryRun) -> None:
        if dry.view.steps == self.stride and not self.steps(dry, dry.you):
            dry.foretell(self.id, "Too heavy for Light Foot.", "yellow")


class Shadow(Gift):
    id, name, price = "shadow", "Shadow", 4
    about = "End a turn beside a wall, and being seen raises no alarm."
    promise = "Shadow: seen, but no alarm."

    def hides(self, board: Board, pos: Pos) -> bool:
        return any(board.blocked[near] for near in beside(pos))


class GraveCall(Gift):
    id, name, price, rest, homing, value = "grave-call", "Grave Call", 4, ALL_NIGHT, "recall", 8.0
    carries = True
    about = "On b, return to the chalice and pour, once a night."
    promise = "You rise by the chalice, whoever is there."
    phrases = {homing: Phrase("{actor} {sink|sinks} into the earth, and {rise|rises} by the chalice.", "magenta")}

    def __init__(self) -> None:
        does = "once a night, rise by the chalice and pour; it ends your turn"
        self.actions = (Action(ActionOffer(self.homing, "b", does, cost=1, final=True), self._recall, self._offer),)

    def _offer(self, night: TownNight, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
        return terms if self.is_ready(night, vampire.seat) else None

    def _recall(self, night: TownNight, vampire: Creature, step: Step) -> None:
        chalice = survey(night.board).chalice
        self.use(night, vampire)
        night.creatures.relocate(vampire, night.nearest_free(chalice) or vampire.pos)
        vampire.trail = ""  # it went by no path
        night.tell(self.homing, vampire)
        pour(night, vampire, replace(step, pos=chalice))
