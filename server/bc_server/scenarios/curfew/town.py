"""The town as the night begins and goes on: its goal, its peasants, its guards and its newcomers."""

from functools import lru_cache
from typing import Any

from msgspec.structs import astuple

from bc_server.engine.world import Stage
from bc_server.scenarios.curfew.content import AnyNight
from bc_server.scenarios.curfew.contents import contents
from bc_server.scenarios.curfew.rules import Curfew
from bc_server.scenarios.ritual.clock import send_newcomer
from bc_server.scenarios.ritual.npcs import arrive
from bc_server.scenarios.ritual.town import NPCS, survey
from bc_shared.board import Board
from bc_shared.grid import Pos, chebyshev
from bc_shared.long_work import unhurried

MOST_PEASANTS = 400
INDOORS = frozenset("+_,")  # the terrain of homes and halls, where nobody arrives
MARKS_FOR_A_HAUL = (3, 3, 4, 5)  # by players; with fewer, the goal shrinks in proportion
POSTED_BEYOND = 12  # tiles from every start


@lru_cache(maxsize=16)
def floor(board: Board) -> list[Pos]:
    """Every tile that can be walked to from the chalice, the nearest first."""
    return [pos for ring in board.rings(survey(board).chalice) for pos in ring][1:]


@lru_cache(maxsize=16)
def streets(board: Board) -> list[Pos]:
    """A map too small to have any outside the lair uses its further half."""
    tiles = survey(board).streets or floor(board)[len(floor(board)) // 2 :]
    return [pos for pos in unhurried(tiles, 1024) if board.glyph(pos) not in INDOORS]


@lru_cache(maxsize=16)
def drawn_at(stage: Stage[Any]) -> dict[int, Pos]:
    """By id, where each creature that the map draws belongs. They are the first to be made, in reading order."""
    return dict(enumerate(stage.map.find("".join(NPCS) + "".join(each.glyph for each in contents(stage).all)), 1))


def settle(night: Curfew) -> None:
    """Top up the peasants, and fix the goal."""
    quota, size = night.rules.quota, len(floor(night.board))
    if size < quota.small_town:
        peasants = quota.townsfolk * size // quota.small_town
    else:
        peasants = min(MOST_PEASANTS, quota.townsfolk * max(size, quota.large_town) // quota.large_town)
    starts = night.stage.map.starts()
    homes = [pos for pos in unhurried(streets(night.board)) if pos not in night.creatures.at and pos not in starts]
    for _ in range(min(len(homes), peasants - len(night.creatures.of_kind("peasant")))):
        arrive(night, "peasant", homes.pop(night.rng.below(len(homes))))
    full = (quota.one, quota.two, quota.three, quota.four)[len(night.seats) - 1]
    spare_room = max(0, min(size, quota.large_town) - quota.roomy_town)
    full += max(0, full - quota.one) * spare_room // quota.roomy_town
    marks = sum(not prize.is_errand for each in contents(night.stage).shared for prize in each.prizes(night))
    haul, enough = astuple(night.rules.haul)[len(night.seats) - 1], MARKS_FOR_A_HAUL[len(night.seats) - 1]
    haul = haul * min(marks, enough) // enough
    night.state.goal = night.rules.goal or max(1, haul, full * min(size, quota.small_town) // quota.small_town)
    night.state.alarm = night.rules.alarm.start


def post_guards(night: Curfew) -> None:
    enemies, starts = contents(night.stage).enemies.values(), night.stage.map.starts()
    if wanted := [enemy.id for enemy in enemies for _ in range(enemy.counts_under(night.rules)[0])]:
        far = (pos for pos in streets(night.board) if all(chebyshev(pos, start) > POSTED_BEYOND for start in starts))
        places = [pos for pos in far if night.is_free(pos)]
        for kind in wanted[: len(places)]:
            arrive(night, kind, places.pop(night.rng.below(len(places))))


def draw_event(night: Curfew) -> None:
    if night.turn % night.rules.arrivals == 0:
        unsafe = {pos for each in contents(night.stage).shared for pos in each.hazards(night.stage, night.turn)}
        places = streets(night.board)
        send_newcomer(night, [pos for pos in places if pos not in unsafe] if unsafe else places)


def town_has_moved(night: AnyNight) -> None:
    for each in contents(night.stage).all:
        each.town_has_moved(night)


def turn_opens(night: Curfew) -> None:
    for each in contents(night.stage).all:
        each.turn_opens(night)
