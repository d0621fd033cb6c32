"""The maps that come with the game: those drawn in bc_maps, and those that are made."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from importlib.resources import files

from bc_server.engine.maps import Map
from bc_server.files.packs import files_of, shipped
from bc_server.loading.game_config import MapSource
from bc_server.loading.mapfile import MapFile, parse_map
from bc_server.loading.pack import Pack
from bc_server.loading.packs.reading import read_pack
from bc_server.loading.towns.heist import SIZES, Size, heist_town
from bc_server.loading.towns.town import town_text
from bc_server.scenarios.chronicle.first_places import PLACES
from bc_server.scenarios.curfew.furnishings.marks import Marks
from bc_server.scenarios.lesson.house import HOUSE
from bc_server.scenarios.lesson.scenario import THE_LESSON
from bc_shared.billing import CHRONICLE, DAILY, HEIST, LESSON

RANDOM = "random"
FIRST_DAILY_HEIST = "2026-12-31"
FOR_A_NEWCOMER = (LESSON, HEIST, "city", "village", "tanners-row", "cloisters", "walled-town", RANDOM, DAILY, CHRONICLE)

_LESSON = MapFile(THE_LESSON, HOUSE, {}, named=True, fixed_rules=True)


@cache
def built_in_names() -> Sequence[str]:
    """In the order that a newcomer should meet them."""
    drawn = [entry.name.removesuffix(".txt") for entry in files("bc_maps").iterdir() if entry.name.endswith(".txt")]
    rest = [name for name in drawn if name not in FOR_A_NEWCOMER]
    return [*FOR_A_NEWCOMER, *sorted(rest, key=lambda name: (name.startswith("trial-"), name))]


def built_in(name: str) -> MapSource:
    return MADE_MAPS.get(name, lambda seed: _drawn(name))


def today() -> str:
    return datetime.now(UTC).date().isoformat()


@lru_cache(maxsize=4)
def daily_town(day: str) -> MapFile:
    """The town of the seed that the date spells, so every server makes the same one."""
    seed = int(day.replace("-", ""))
    about = "One Curfew night for everyone today. The next comes at midnight UTC."

    def dated(town: MapFile) -> MapFile:
        daily = replace(_under_curfew(town, f"Daily Town {day}", about), seed=seed, day=day)
        return replace(daily, sized=town.sized and (lambda players: dated(town.for_party(players))))

    return dated(_heist(seed) if day >= FIRST_DAILY_HEIST else replace(_random_town(seed), changes={}))


@cache
def own_pack() -> Pack:
    return read_pack(files_of(shipped(CHRONICLE)), CHRONICLE, None)[0]


def title_page(pack: Pack) -> MapFile:
    """What stands for a whole campaign among the maps."""
    page = _under_curfew(_drawn("abbey"), pack.manifest.name, pack.manifest.description)
    return replace(page, pack=pack)


@cache
def _chronicle() -> MapFile:
    for source in PLACE_MAPS.values():
        source(0)  # now, so that no later night has to open a file
    return title_page(own_pack())


def _under_curfew(town: MapFile, name: str, description: str) -> MapFile:
    changes = {**town.changes, "base": "curfew"}
    return replace(town, map=Map(name, description, town.map.rows), changes=changes, fixed_rules=True)


@cache
def _drawn(name: str) -> MapFile:
    source = parse_map((files("bc_maps") / f"{name}.txt").read_bytes(), name)
    return replace(source, yields_to_presets=not source.map.holds(Marks.glyph))  # a heist's header is its rules


@lru_cache(maxsize=4)  # every lobby previews the same one
def _random_town(seed: int) -> MapFile:
    return replace(parse_map(town_text(seed), RANDOM), yields_to_presets=True)


@lru_cache(maxsize=8)
def _heist_of(seed: int, size: Size) -> MapFile:
    return replace(heist_town(seed, size, own_pack().pieces), sized=partial(_heist, seed))


def _heist(seed: int, players: int = 1) -> MapFile:
    return _heist_of(seed, SIZES[players - 1])


MADE_MAPS: dict[str, MapSource] = {
    RANDOM: _random_town,
    HEIST: _heist,
    LESSON: lambda seed: _LESSON,
    DAILY: lambda seed: daily_town(today()),
    CHRONICLE: lambda seed: _chronicle(),
}
PLACE_MAPS = {place.map: built_in(place.map) for place in PLACES.values()}
