"""The daily town: a date is all that goes into it, so every server makes the same one."""

from dataclasses import replace
from functools import lru_cache

from bc_server.engine.maps import Map
from bc_server.loading.mapfile import MapFile, parse_map
from bc_server.loading.towns.town import town_text
from bc_shared.billing import DAILY

DESCRIPTION = "One Curfew night for everyone today. It ends with a line to share."


@lru_cache(maxsize=4)
def daily_town(day: str) -> MapFile:
    """It is the random town of the seed that the date spells, under the curfew preset."""
    seed = int(day.replace("-", ""))
    town = parse_map(town_text(seed), DAILY)
    drawn = Map(f"Daily Town {day}", DESCRIPTION, town.map.rows)
    return replace(town, map=drawn, changes={"base": "curfew"}, fixed_rules=True, seed=seed, day=day)
