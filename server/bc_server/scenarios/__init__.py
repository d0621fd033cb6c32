"""The games that run on the engine."""

from bc_server.engine.game import AnyScenario
from bc_server.scenarios.chronicle.crypt.scenario import CHRONICLE_CRYPT
from bc_server.scenarios.chronicle.town import CHRONICLE_TOWN
from bc_server.scenarios.curfew.scenario import CURFEW
from bc_server.scenarios.lesson.scenario import THE_LESSON
from bc_server.scenarios.minecart.scenario import MINECART
from bc_server.scenarios.queen.scenario import QUEEN
from bc_server.scenarios.town import TOWN

SCENARIOS: dict[str, AnyScenario] = {
    TOWN.name: TOWN,
    QUEEN.name: QUEEN,
    MINECART.name: MINECART,
    CURFEW.name: CURFEW,
    THE_LESSON.name: THE_LESSON,
    CHRONICLE_TOWN.name: CHRONICLE_TOWN,
    CHRONICLE_CRYPT.name: CHRONICLE_CRYPT,
}
