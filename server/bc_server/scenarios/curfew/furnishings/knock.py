"""The knock, which draws knights and householders, and raises no alarm."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.engine.maps import Map
from bc_server.scenarios.curfew.content import GUARDS, AnyNight, Content, Looks
from bc_server.scenarios.curfew.contents import contents, kinds
from bc_server.scenarios.curfew.furnishings.homes import DOORWAY, rouse
from bc_server.scenarios.curfew.furnishings.scenery import explained
from bc_server.scenarios.curfew.furnishings.watch import GUARD, PATROL
from bc_server.scenarios.curfew.hud import warnings
from bc_server.scenarios.curfew.marching import paths_of
from bc_server.scenarios.curfew.street import Street
from bc_server.scenarios.curfew.townsfolk import Answering, is_blind
from bc_shared.board import FAR
from bc_shared.grid import Pos
from bc_shared.legend import Legend, Look, Phrase
from bc_shared.names import listed
from bc_shared.orders import Step
from bc_shared.view import ActionOffer, Mark

KNOCK, EARSHOT = "knock", 10  # steps


def hearers(night: AnyNight, at: Pos) -> list[Creature]:
    distances, knights = night.board.distances_to(at), night.creatures.of_kind(*kinds(night, GUARDS))
    return [npc for npc in knights if distances.up_to(EARSHOT, npc.pos) < FAR and not is_blind(night, npc)]


class Knock(Content):
    id = KNOCK
    phrases = {KNOCK: Phrase("{actor} {knock|knocks}.", flash="!")}

    def __init__(self) -> None:
        does = f"for one step, draw knights within {EARSHOT} steps to this tile"
        self.actions = (Action(ActionOffer(KNOCK, "K", does, cost=1), self._knock, self._offer),)

    def is_in(self, drawn: Map, rules: Any) -> bool:
        return drawn.holds(PATROL.glyph + GUARD.glyph + DOORWAY)

    def describe(self, usual: Legend, drawn: Map, rules: Any) -> Legend:
        return explained(
            usual,
            f"KNOCK: K costs a step, and no alarm. Knights and guards within {EARSHOT} steps come to that tile, wait "
            "a turn and go back. Knock, and then walk on to somewhere that they will not see.",
        )

    def _offer(self, night: AnyNight, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
        return terms if self in contents(night.stage).shared else None

    def _knock(self, night: AnyNight, vampire: Creature, step: Step) -> None:
        night.tell(KNOCK, vampire)
        night.credit(vampire, "Knocks")
        if rouse(night, vampire.pos):
            night.foretell("answered", "He will answer.", "gold")
        drawn = hearers(night, vampire.pos)
        for knight in drawn:
            knight.activity = Answering(vampire.pos)
        names = Counter(night.board.legend.looks[knight.kind].name for knight in drawn)
        who = listed([f"a {name}" if count == 1 else f"{count} {name}s" for name, count in names.items()])
        hearing = Mark("hearer", tuple(knight.pos for knight in drawn))
        night.foretell(KNOCK, f"It draws {who}." if drawn else "No knight in sight hears.", "cyan", (hearing,))

    def looks(self, rules: Any, usual: Looks) -> Looks:
        return {"hearer": Look("hearer", "", "cyan", layer=0, tint="reach")}

    def foresee(self, dry: DryRun) -> None:
        """The map is shown as the knock leaves it, so that a place to hide can be picked."""
        for index, remark in enumerate(dry.remarks):
            if remark.id == KNOCK:
                street = Street.of(dry, dry.view.seat)
                marks = (*remark.marks, *(Mark(look, tuple(tiles)) for look, tiles in warnings(street).items()))
                dry.remarks[index] = replace(remark, marks=marks, paths=paths_of(dry, [npc.id for npc in street.npcs]))
