"""One of the chronicle's nights in a town, as the engine sees it."""

from functools import lru_cache

from bc_server.engine.maps import Map
from bc_server.scenarios.chronicle import ending, legend
from bc_server.scenarios.chronicle.beasts import Beast
from bc_server.scenarios.chronicle.first_places import HOUND, PRIEST
from bc_server.scenarios.chronicle.fixtures import FIXTURES
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.hopeless import is_hopeless
from bc_server.scenarios.chronicle.objectives import OBJECTIVES
from bc_server.scenarios.chronicle.places import TOWN
from bc_server.scenarios.chronicle.rules import TOWN_PRESETS, NightRules, NightState, TownNight
from bc_server.scenarios.chronicle.twists import TWISTS
from bc_server.scenarios.curfew import ending as curfew_ending
from bc_server.scenarios.curfew.alarm import REMEMBERED
from bc_server.scenarios.curfew.content import Content
from bc_server.scenarios.curfew.contents import Contents
from bc_server.scenarios.curfew.furnishings import FURNISHINGS, GLYPHS
from bc_server.scenarios.curfew.objective import blood_held
from bc_server.scenarios.curfew.scenario import IN_EVERY_TOWN, CurfewBase
from bc_server.scenarios.curfew.town import floor
from bc_server.scenarios.ritual.scenario import RitualBase
from bc_shared.legend import Legend


class ChronicleTown(CurfewBase[NightRules, NightState]):
    name = TOWN
    presets = TOWN_PRESETS
    rules_type = NightRules
    state_type = NightState
    phases = CurfewBase.phases.without("march_army")  # it is days away, and then it is more than a rumour

    def __init__(self, *content: Content) -> None:
        super().__init__(*content)
        drawn = {each.glyph: each.id for each in content if each.glyph} | GLYPHS
        self.glyphs, self.rare_glyphs = {**RitualBase.glyphs, **drawn}, "".join(drawn)

    def played_as(self, rules: NightRules) -> "ChronicleTown":
        return town_with(rules.creatures) if rules.creatures else self

    def contents(self, drawn: Map, rules: NightRules) -> Contents:
        objective = OBJECTIVES[rules.objective](more_nights=not rules.tale.is_last)
        twists = [TWISTS[rules.twist]] if rules.twist else []
        return Contents(NightState, objective, *twists, *self.content_of(drawn, rules))

    def is_hopeless(self, world: TownNight) -> bool:
        return is_hopeless(world)

    def describe(self, drawn: Map, rules: NightRules) -> Legend:
        return legend.in_the_tale(super().describe(drawn, rules), rules.tale, self.contents(drawn, rules), rules.goal)

    def begin(self, world: TownNight) -> None:
        super().begin(world)
        if world.state.alarm:
            world.state.causes[REMEMBERED] = world.state.alarm
            # Or its squads would make for the chalice, and shut the party in before it had taken a step.
            world.state.cry = max(floor(world.board), key=lambda pos: pos[0], default=None)

    def epilogue(self, world: TownNight) -> tuple[str, str]:
        return ending.epilogue(world)

    def consequences(self, world: TownNight) -> tuple[str, ...]:
        return (ending.consequences(world, ending.entry(world, self.score(world))),)

    def advice(self, world: TownNight) -> tuple[str, ...]:
        alarm, tip = curfew_ending.advice(world)
        if world.outcome == "victory":
            return (alarm,)
        went_hungry = world.outcome == "dawn" and blood_held(world) < world.state.goal
        return alarm, ending.tip(world) if went_hungry and ending.words_of(world.rules.tale).tip else tip


_BESIDES_BEASTS = (*IN_EVERY_TOWN, *FIXTURES, *FURNISHINGS, *GIFTS.values())
CHRONICLE_TOWN = ChronicleTown(PRIEST, HOUND, *_BESIDES_BEASTS)


@lru_cache(maxsize=16)
def town_with(beasts: tuple[Beast, ...]) -> ChronicleTown:
    return ChronicleTown(*(beast.as_enemy() for beast in beasts), *_BESIDES_BEASTS)
