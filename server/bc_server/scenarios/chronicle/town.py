"""One of the chronicle's nights in a town, as the engine sees it."""

from bc_server.engine.maps import Map
from bc_server.scenarios.chronicle import ending, legend
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.objectives import FeedTheChalice
from bc_server.scenarios.chronicle.places import TOWN
from bc_server.scenarios.chronicle.rules import PRESETS, NightRules, NightState, TownNight
from bc_server.scenarios.chronicle.twists import TWISTS
from bc_server.scenarios.curfew import ending as curfew_ending
from bc_server.scenarios.curfew.alarm import REMEMBERED
from bc_server.scenarios.curfew.contents import Contents
from bc_server.scenarios.curfew.objective import FillTheChalice, blood_held
from bc_server.scenarios.curfew.scenario import IN_EVERY_TOWN, CurfewBase
from bc_server.scenarios.curfew.town import floor
from bc_shared.legend import Legend


class ChronicleTown(CurfewBase[NightRules, NightState]):
    name = TOWN
    presets = PRESETS
    rules_type = NightRules
    state_type = NightState
    phases = CurfewBase.phases.without("march_army")  # it is days away, and then it is more than a rumour

    def contents(self, drawn: Map, rules: NightRules) -> Contents:
        objective = FillTheChalice() if rules.tale.is_last else FeedTheChalice()
        twists = [TWISTS[rules.twist]] if rules.twist else []
        return Contents(NightState, objective, *twists, *self.content_of(drawn, rules))

    def describe(self, drawn: Map, rules: NightRules) -> Legend:
        return legend.in_the_tale(super().describe(drawn, rules), rules.tale, self.contents(drawn, rules))

    def begin(self, world: TownNight) -> None:
        super().begin(world)
        if world.state.alarm:
            world.state.causes[REMEMBERED] = world.state.alarm
            # Or its squads would make for the chalice, and shut the party in before it had taken a step.
            world.state.cry = max(floor(world.board), key=lambda pos: pos[0], default=None)

    def epilogue(self, world: TownNight) -> tuple[str, str]:
        return ending.epilogue(world)

    def advice(self, world: TownNight) -> tuple[str, ...]:
        alarm, tip = curfew_ending.advice(world)
        follows = ending.consequences(world, ending.entry(world, self.score(world)))
        if world.outcome == "victory":
            return *follows, alarm
        went_hungry = world.outcome == "dawn" and blood_held(world) < world.state.goal
        return *follows, alarm, ending.tip(world) if went_hungry else tip


CHRONICLE_TOWN = ChronicleTown(*IN_EVERY_TOWN, *GIFTS.values())
