"""The games that run on the engine."""

from bc_server.engine.game import AnyScenario
from bc_server.scenarios.minecart.scenario import MINECART
from bc_server.scenarios.queen.scenario import QUEEN
from bc_server.scenarios.ritual.scenario import RITUAL

# The first is for a map that holds no other scenario's glyph.
SCENARIOS: dict[str, AnyScenario] = {RITUAL.name: RITUAL, QUEEN.name: QUEEN, MINECART.name: MINECART}
