"""A ritual map. Its rules say whether it is played as the classic night or under curfew."""

from collections.abc import Iterator, Mapping
from typing import Any

from bc_server.engine.maps import Fault, Map
from bc_server.engine.scenario import Scenario
from bc_server.scenarios.curfew.furnishings import GLYPHS
from bc_server.scenarios.curfew.rules import PRESETS, TownRules
from bc_server.scenarios.curfew.scenario import CURFEW
from bc_server.scenarios.ritual.rules import RitualState
from bc_server.scenarios.ritual.scenario import RitualBase


class Town(RitualBase[TownRules, RitualState]):
    name = "ritual"
    presets = PRESETS
    rules_type = TownRules
    state_type = RitualState
    glyphs: Mapping[str, str] = {**RitualBase.glyphs, **GLYPHS}
    rare_glyphs = "".join(GLYPHS)

    def check(self, drawn: Map, rules: TownRules) -> Iterator[Fault]:
        if rules.curfew or drawn.holds(self.rare_glyphs):
            return CURFEW.check(drawn, rules)
        return super().check(drawn, rules)

    def misfit(self, drawn: Map, rules: TownRules) -> Fault | None:
        for pos in [] if rules.curfew else drawn.find(self.rare_glyphs)[:1]:
            glyph = drawn.glyph(pos)
            return Fault(f"'{glyph}' ({GLYPHS[glyph]}) is only for Curfew; put base = \"curfew\" above the map", pos)
        return None

    def played_as(self, rules: TownRules) -> Scenario[Any, Any]:
        return CURFEW if rules.curfew else self


TOWN = Town()
