"""The built-in games that no map file holds."""

from datetime import UTC, datetime

from bc_server.loading.game_config import MapSource
from bc_server.loading.towns.daily import daily_town
from bc_shared.billing import DAILY


def today() -> str:
    return datetime.now(UTC).date().isoformat()


MADE_MAPS: dict[str, MapSource] = {DAILY: lambda seed: daily_town(today())}
