"""A night's place, the roads to it, and the rules that a party finds there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bc_server.scenarios.chronicle.rules import (
    ALARM_A_DEATH,
    MOST_REMEMBERED,
    TURNS_FOR_A_LOSS,
    Entry,
    Reward,
    Words,
)

TOWN, CRYPT = "chronicle", "chronicle-crypt"  # the scenarios
IN_THE_CRYPT = {"revival": "party", "party_positions": True, "events": {"knight": 0, "zombie": 0, "peasant": 0}}

ByParty = tuple[int, int, int, int]
Layers = tuple[Mapping[str, Any], ...]  # to be laid in turn over the scenario's defaults


@dataclass(frozen=True)
class Place:
    id: str
    words: Words
    map: str  # empty for a town that is generated
    dawn: int
    goal: ByParty
    rules: Layers
    scenario: str = TOWN
    objective: str = ""
    townsfolk: ByParty | None = None


@dataclass(frozen=True)
class Road:
    id: str
    name: str
    about: str
    place: Place
    turns: int = 0  # more in the night
    rules: Layers = ()
    forgets_half: bool = False  # of the peasants killed
    reward: Reward | None = None


def dawn(road: Road, so_far: Sequence[Entry], *, is_last: bool) -> int:
    lost_the_last = bool(so_far) and not so_far[-1].won
    gained = sum(entry.reward.turns for entry in so_far if entry.reward) if is_last else 0
    return max(1, road.place.dawn + road.turns + gained - TURNS_FOR_A_LOSS * lost_the_last)


def the_dead(so_far: Sequence[Entry]) -> int:
    """Those who have not been forgotten."""
    killed = 0
    for entry in so_far:
        killed = 0 if entry.reward and entry.reward.forgets else killed + entry.killed
    return killed


def remembered(so_far: Sequence[Entry], road: Road | None = None) -> int:
    """The alarm that the last night begins with."""
    alarm = min(MOST_REMEMBERED, ALARM_A_DEATH * the_dead(so_far))
    return alarm // 2 if road and road.forgets_half else alarm


def rule_layers(road: Road, so_far: Sequence[Entry], party: int, *, is_last: bool) -> Layers:
    place = road.place
    tonight: dict[str, Any] = {"dawn": dawn(road, so_far, is_last=is_last), "goal": place.goal[party - 1]}
    if place.scenario == CRYPT:
        return IN_THE_CRYPT, *place.rules, *road.rules, tonight, {"blows": party + 2}
    if place.townsfolk:
        tonight["quota"] = {"townsfolk": place.townsfolk[party - 1]}
    if is_last and so_far:
        tonight["alarm"] = {"start": remembered(so_far, road)}
    return *place.rules, *road.rules, tonight
