"""Single nights of the chronicle, and of the first chronicle."""

from msgspec.structs import replace

from bc_server.files.built_in_maps import PLACE_MAPS, own_pack
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.scenarios.chronicle import first_places
from bc_server.scenarios.chronicle.rules import Entry

# By its id: how many nights come before it, and the road.
FIRST_ROADS = {road.id: (earlier, road) for earlier, roads in enumerate(first_places.ROADS) for road in roads}


def first_night(road_id, players, killed=1):
    earlier, road = FIRST_ROADS[road_id]
    return Chronicle(0, [Entry("hamlet", True, killed, 0, 0)] * earlier).config(road, players, PLACE_MAPS)


def after(nights, seed, pack=None, killed=1, rank=1):
    """A run whose nights so far were all won."""
    return Chronicle(seed, [Entry("haul", True, killed, 0, 0, "Ashby")] * nights, pack=pack or own_pack(), rank=rank)


def job(objective, twist, seed, players, night=3):
    """With no twist if that is empty."""
    pack = own_pack()
    manifest, twists = pack.manifest, pack.manifest.twists
    only = {twist: twists[twist]} if twist else {"none": manifest.objectives["haul"]}
    manifest = replace(manifest, objectives={objective: manifest.objectives[objective]}, twists=only)
    run = after(night - 1, seed, replace(pack, manifest=manifest))
    return run.config(run.roads[0], players, PLACE_MAPS)


def late_night(road_id, seed, players, killed=1, rank=1):
    """The crypt or the city."""
    run = after(3 if road_id in ("ossuary", "stair") else 4, seed, killed=killed, rank=rank)
    return run.config(run.elected([road_id]), players, PLACE_MAPS)
