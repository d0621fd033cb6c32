"""The maps of the chronicle's places. Those drawn for it alone are offered nowhere else."""

from dataclasses import replace
from functools import cache, partial
from importlib.resources import files

from bc_server.engine.maps import Map
from bc_server.loading.game_config import MapSource
from bc_server.loading.mapfile import MapFile, parse_map
from bc_server.scenarios.chronicle.places import HAMLET, PLACES

PREFIX = "chronicle-"
DESCRIPTION = "A campaign of five nights, with gifts between. Stop after any of them."


@cache
def _read(name: str, seed: int) -> MapFile:
    return parse_map((files("bc_maps") / f"{name}.txt").read_bytes(), name)


PLACE_MAPS: dict[str, MapSource] = {place.map: partial(_read, place.map) for place in PLACES.values()}


@cache
def title_page() -> MapFile:
    """What stands for the whole chronicle among the maps."""
    for source in PLACE_MAPS.values():
        source(0)  # now, so that no later night has to open a file
    first = PLACE_MAPS[HAMLET.map](0)
    drawn = Map("The Chronicle", DESCRIPTION, first.map.rows)
    return replace(first, map=drawn, changes={"base": "curfew"}, fixed_rules=True)
