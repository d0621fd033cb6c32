"""The roads to a pack's next night, and the map at the end of each."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from msgspec import to_builtins

from bc_server.engine.maps import Map
from bc_server.engine.rng import Rng
from bc_server.loading.pack import Change, Night, Pack, Setting, Way
from bc_server.loading.pieces import Piece
from bc_server.loading.towns.heist import FAVOURED_DRAFTS, HEADER, SIZES, Size, drafted, heist_town
from bc_server.scenarios.chronicle.beasts import Beast
from bc_server.scenarios.chronicle.objectives import OBJECTIVES
from bc_server.scenarios.chronicle.places import CRYPT, TOWN, Layers, Place, Road
from bc_server.scenarios.chronicle.rules import ObjectiveId, Reward, Words
from bc_server.scenarios.chronicle.town import town_with

JOBS = ("left", "right")  # their roads' ids
ONLY_ROAD = "on"
UNDER_CURFEW = {"base": "curfew"}
A_HEIST = {key: value for key, value in HEADER.items() if key not in ("name", "description")}


class Job(NamedTuple):
    town: str
    objective: ObjectiveId
    twist: str
    reward: Reward


def roads_to(pack: Pack, seed: int, index: int, rank: int) -> list[Road]:
    """`index` counts the nights from 0."""
    night, hardships = pack.manifest.nights[index], pack.manifest.ranks[:rank]
    if not night.map:
        return [_job(pack, night, id_, job, hardships) for id_, job in zip(JOBS, dealt(pack, seed, index), strict=True)]
    ways = night.roads or {ONLY_ROAD: Way()}
    return [_way(pack, night, id_, way, hardships) for id_, way in ways.items()]


def dealt(pack: Pack, seed: int, index: int) -> list[Job]:
    """Each kind of card is dealt from a deck of its own, so that a run repeats none until that deck is used up."""
    manifest = pack.manifest
    first = len(JOBS) * sum(not night.map for night in manifest.nights[:index])
    cards: Sequence[Any] = manifest.towns, list(manifest.objectives), list(manifest.twists), manifest.rewards
    decks = [Rng(seed, "jobs", at).shuffled(deck) for at, deck in enumerate(cards)]
    return [Job(*(deck[at % len(deck)] for deck in decks)) for at in range(first, first + len(JOBS))]


def _job(pack: Pack, night: Night, id_: str, job: Job, hardships: Sequence[Change]) -> Road:
    objective, twist = pack.manifest.objectives[job.objective], pack.manifest.twists[job.twist]
    kind = f"{objective.name or job.objective}, {twist.name or job.twist}"
    words = Words(job.town, night.story, f"{objective.about} {twist.about}".strip(), night.won, night.tip, kind)
    changes = (objective, twist, *hardships)
    rules = (A_HEIST, *_layers(pack, night, *changes), {"objective": job.objective})
    place = Place(job.objective, words, "", night.dawn, _goal(night, changes), rules, TOWN, job.objective)
    turns = sum(change.turns for change in changes)
    return Road(id_, kind.capitalize(), words.about, place, turns, reward=job.reward)


def _way(pack: Pack, night: Night, id_: str, way: Way, hardships: Sequence[Change]) -> Road:
    drawn, changes = pack.maps[night.map], (way, *hardships)
    words = Words(night.name or drawn.name, night.story, night.about, night.won, night.tip)
    short = night.map.partition(".")[0]
    if drawn.is_a_crypt:  # it has other rules than a town, and its goal is only what is not spare
        rules: Layers = (drawn.rules, night.rules, way.rules)
        place = Place(short, words, night.map, night.dawn, _goal(night, ()), rules, CRYPT)
    else:
        rules = (UNDER_CURFEW | drawn.rules, *_layers(pack, night, *changes), {"objective": night.objective})
        place = Place(short, words, night.map, night.dawn, _goal(night, changes), rules, TOWN, night.objective)
    turns = sum(change.turns for change in changes)
    return Road(id_, way.name or id_, way.about, place, turns, forgets_half=way.forgets_half)


def _goal(night: Night, changes: Sequence[Change]) -> tuple[int, int, int, int]:
    share = prod(change.percent / 100 for change in changes)
    one, two, three, four = (min(9999, max(1, round(goal * share))) for goal in night.goal)
    return one, two, three, four


def _layers(pack: Pack, *settings: Setting) -> Layers:
    posted, escorts = Counter[str](), Counter[str]()
    for setting in settings:
        posted.update(setting.posted)
        escorts.update(setting.escorts)
    beasts = [Beast(id_, breed, posted[id_], escorts[id_]) for id_, breed in pack.creatures.items()]
    return *(setting.rules for setting in settings), {"creatures": to_builtins(beasts)}


def beasts_of(pack: Pack) -> tuple[Beast, ...]:
    return tuple(Beast(id_, breed) for id_, breed in pack.creatures.items())


def map_at(pack: Pack, place: Place, seed: int, party: int) -> tuple[Map, Layers]:
    """With the rules that only a generated town can give."""
    if place.map:
        return Map(place.words.name, "", pack.maps[place.map].rows), ()
    rows, marks = _town(seed, SIZES[party - 1], pack.pieces, pack.own_pieces, beasts_of(pack), place.objective)
    return Map(place.words.name, "", rows), ({"marks": marks},)


def unfit_pieces(pack: Pack) -> list[int]:
    """The places, among its own, of those with which no town passes its checks."""
    usual, scenario = pack.pieces[pack.own_pieces :], town_with(beasts_of(pack))

    def fits(piece: Piece) -> bool:
        drafts = (drafted(Rng(attempt), SIZES[0], [piece], usual, scenario) for attempt in range(FAVOURED_DRAFTS))
        return any(drafts)

    return [index for index, piece in enumerate(pack.pieces[: pack.own_pieces]) if not fits(piece)]


@lru_cache(maxsize=16)
def _town(
    seed: int, size: Size, pieces: tuple[Piece, ...], favoured: int, beasts: tuple[Beast, ...], objective: str
) -> tuple[tuple[str, ...], list[str]]:
    wanted = OBJECTIVES[objective]
    town = heist_town(seed, size, pieces, favoured, town_with(beasts), wanted.placed, wanted.steps_away)
    return town.map.rows, town.changes["marks"]
