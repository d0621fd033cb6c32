"""One of the chronicle's nights in a town, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from bc_server.bots.chronicle.street import NightStreet
from bc_server.bots.chronicle.traits import HEARTBEAT
from bc_server.bots.curfew.street import marked
from bc_server.engine.maps import Map
from bc_server.engine.phases import Phase
from bc_server.engine.world import Mind, Seat, Stage
from bc_server.scenarios.chronicle import ending, feeding, gifted, gifts, legend, the_order
from bc_server.scenarios.chronicle.forecast import NightForecast
from bc_server.scenarios.chronicle.hud import hud
from bc_server.scenarios.chronicle.places import TOWN
from bc_server.scenarios.chronicle.rules import PRESETS, NightRules, NightState, TownNight
from bc_server.scenarios.curfew import ending as curfew_ending
from bc_server.scenarios.curfew.forecast import for_friends, for_the_goal
from bc_server.scenarios.curfew.powers import ANYONES_POWERS, POWERS
from bc_server.scenarios.curfew.scenario import CurfewBase
from bc_server.scenarios.curfew.town import floor
from bc_server.scenarios.ritual.vampires import on_creature
from bc_shared.legend import Legend
from bc_shared.orders import Step
from bc_shared.view import Hud, Remark, Thing, View

_CAUSES = {
    feeding.WITNESSED: "from bites that were seen",
    the_order.BAYING: "from hounds",
    the_order.REMEMBERED: "from those you killed on other nights",
}


def move_vampires(night: TownNight) -> None:
    gifts.take_steps(night)
    gifted.claim_spoils(night)


class ChronicleTown(CurfewBase[NightRules, NightState]):
    name = TOWN
    presets = PRESETS
    rules_type = NightRules
    state_type = NightState
    actions = (
        *(action for action in CurfewBase.actions if action not in POWERS),
        on_creature("drink", feeding.bite),
        on_creature("strike", feeding.strike),
        *map(gifted.for_those_who_have_it, ANYONES_POWERS),
        feeding.SIPHON,
        gifted.RECALL,
    )
    minds: ClassVar[Mapping[str, Mind]] = {
        **CurfewBase.minds,
        "peasant": the_order.peasant_mind,
        "hound": the_order.hound_mind,
        "priest": the_order.priest_mind,
    }
    activities = (*CurfewBase.activities, the_order.Tracking)
    phases = (
        CurfewBase.phases.replacing("move_vampires", move_vampires)
        .without("march_army")  # it is days away until the last night, and then it is more than a rumour
        .replacing("spot", the_order.spot_vampires)
        .replacing("draw_event", the_order.draw_event)
        .replacing("send_squad", the_order.send_squad)
        .after("move_npcs", Phase("advance_army", the_order.advance_army))
        .after("regenerate", Phase("tend_the_bitten", feeding.tend_the_bitten))
        .before("check_defeat", Phase("listen_for_heartbeats", feeding.listen_for_heartbeats))
    )

    def describe(self, drawn: Map, rules: NightRules) -> Legend:
        usual = super().describe(drawn, rules)
        return replace(
            usual,
            title=legend.title(rules.tale),
            story=legend.story(rules.tale),
            forfeit=legend.forfeit(rules.tale),
            help=(*legend.help_text(rules.tale), *usual.help),
            looks=legend.looks(rules, usual.looks),
            phrases=usual.phrases | legend.PHRASES | gifted.PHRASES,
        )

    def begin(self, world: TownNight) -> None:
        super().begin(world)
        the_order.post_guards(world)
        if world.state.alarm:
            world.state.causes[the_order.REMEMBERED] = world.state.alarm
            # Or its squads would make for the chalice, and shut the party in before it had taken a step.
            world.state.cry = max(floor(world.board), key=lambda pos: pos[0], default=None)

    def admit(self, world: TownNight, seat: Seat) -> None:
        super().admit(world, seat)
        if body := world.body(seat):
            body.blood += seat.loadout.blood
        feeding.listen_for_heartbeats(world)

    def steps(self, world: TownNight, seat: int) -> int:
        return gifts.steps(world, seat)

    def hud(self, world: TownNight, seat: int, seen: Sequence[Thing]) -> Hud:
        return hud(world, seat, seen)

    def forecast(self, stage: Stage[NightRules], view: View, steps: Sequence[Step]) -> tuple[Remark, ...] | None:
        if view.you is None:
            return None
        forecast = NightForecast(
            stage.rules, NightStreet.of(stage.board, view), view.you, view.hud.gauges[0].value, marked(view, HEARTBEAT)
        )
        in_town = forecast.of(steps)
        on_the_blood = tuple(gifted.remarks(view, steps, stage.rules.vampire.hp, forecast.gained))
        if any(remark.id == "wins" for remark in on_the_blood):
            return on_the_blood
        return (*in_town, *on_the_blood, *for_friends(view, view.you, steps), *for_the_goal(view, steps))

    def epilogue(self, world: TownNight) -> tuple[str, str]:
        return ending.epilogue(world, f"the chalice {world.state.goal - world.state.poured} short")

    def advice(self, world: TownNight) -> tuple[str, ...]:
        alarm, tip = curfew_ending.advice(world, **_CAUSES)
        follows = ending.consequences(world, ending.entry(world, self.score(world)))
        if world.outcome == "victory":
            return *follows, alarm
        went_hungry = world.outcome == "dawn" and gifted.blood_held(world) < world.state.goal
        return *follows, alarm, ending.tip(world) if went_hungry else tip


CHRONICLE_TOWN = ChronicleTown()
