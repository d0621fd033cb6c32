"""The built-in games that no map file holds."""

from datetime import UTC, datetime

from bc_server.files.chronicle_maps import title_page
from bc_server.loading.game_config import MapSource
from bc_server.loading.mapfile import MapFile
from bc_server.loading.towns.daily import daily_town
from bc_server.scenarios.lesson.house import HOUSE
from bc_server.scenarios.lesson.scenario import THE_LESSON
from bc_shared.billing import CHRONICLE, DAILY, LESSON

_LESSON = MapFile(THE_LESSON, HOUSE, {}, named=True, fixed_rules=True)


def today() -> str:
    return datetime.now(UTC).date().isoformat()


MADE_MAPS: dict[str, MapSource] = {
    LESSON: lambda seed: _LESSON,
    DAILY: lambda seed: daily_town(today()),
    CHRONICLE: lambda seed: title_page(),
}
