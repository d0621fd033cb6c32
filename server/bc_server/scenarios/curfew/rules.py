"""Curfew's numbers, and what a night must remember. Every field of the rules is a key of a rule file."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from bc_server.engine.scenario import Preset
from bc_server.engine.world import World
from bc_server.scenarios.ritual import rules as ritual
from bc_server.scenarios.ritual.rules import REFILL_TURNS, Amount, Positive, RitualRules, RitualState
from bc_shared.grid import Pos

Reach = Annotated[int, Meta(ge=1, le=20)]

FURTHEST_SIGHT = 20  # of those whom walls blind; the table of shadows grows with its fourth power
LONGEST_NAME = 20
MARKS_NAME = re.compile(rf"\w[\w .'’-]{{0,{LONGEST_NAME - 1}}}")


class Quota(Struct, frozen=True, forbid_unknown_fields=True):
    """The goal for each size of party, and the peasants, in a town of middling size."""

    one: Positive = 30
    two: Positive = 52
    three: Positive = 70
    four: Positive = 88
    townsfolk: Annotated[int, Meta(ge=0, le=200)] = 18
    small_town: Positive = 900  # tiles of floor; with fewer, the goal and the peasants shrink in proportion
    roomy_town: Positive = 1000  # with more, friends can spread out, so their share of the goal grows in proportion
    large_town: Positive = 1400  # with more, the peasants grow in proportion


class Haul(Struct, frozen=True, forbid_unknown_fields=True):
    """The goal for each size of party, in a town with marks."""

    one: Positive = 41
    two: Positive = 85
    three: Positive = 125
    four: Positive = 150


class Alarm(Struct, frozen=True, forbid_unknown_fields=True):
    start: Amount = 0
    seen: Amount = 1
    drained: Amount = 4
    earshot: Annotated[int, Meta(ge=0, le=100)] = 20  # steps
    limit: Positive = 8
    squad: Annotated[int, Meta(ge=0, le=20)] = 2
    nearest: Annotated[int, Meta(ge=0, le=100)] = 15  # steps from the cry to where a squad arrives
    furthest: Annotated[int, Meta(ge=0, le=100)] = 25
    gap: Amount = 6  # a squad arrives further than this from every vampire
    vanguard_turns: Amount = 10
    vanguard: Amount = 2  # added on each of those last turns
    slain: Amount = 0  # for killing a knight
    missing: Amount = 0  # each turn, for each patrol fewer than the night began with


class Powers(Struct, frozen=True, forbid_unknown_fields=True):
    cost: Amount = 1
    flight: Reach = 7
    mist_range: Reach = 5
    mist_radius: Annotated[int, Meta(ge=0, le=5)] = 1
    mist_turns: Positive = 3
    mesmer_range: Reach = 5
    mesmer_turns: Positive = 6
    mesmer_radius: Annotated[int, Meta(ge=0, le=5)] = 0  # knights this near an entranced one are entranced too
    trance_refill: Positive = 2  # turns for an entranced peasant to regain 1 blood
    charge: Reach = 6
    charge_damage: Amount = 5
    raised_hp: Positive = 5


class TownRules(RitualRules, frozen=True, forbid_unknown_fields=True):
    """The rules of a ritual map, which may be played as Curfew."""

    goal: Amount = 50  # 0 takes it from the quota
    curfew: bool = False
    refill: Positive = REFILL_TURNS
    arrivals: Positive = 1  # a newcomer every so many turns
    quota: Quota = Quota()
    alarm: Alarm = Alarm()
    powers: Powers = Powers()
    dark: bool = False
    haul: Haul = Haul()
    marks: tuple[str, ...] = ()  # their names, in the order in which they are drawn

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.curfew:
            self._check_curfew()
        elif self.goal == 0:
            raise ValueError("'goal' must be a whole number from 1 to 9999")
        else:
            plain = {"arrivals": 1, "quota": Quota(), "alarm": Alarm(), "powers": Powers()}
            for key, usual in (plain | {"dark": False, "haul": Haul(), "marks": ()}).items():
                if getattr(self, key) != usual:
                    raise ValueError(f"'{key}' counts only in Curfew; put base = \"curfew\" at the top")

    def _check_curfew(self) -> None:
        for name in ("knight", "peasant"):
            if getattr(self, name).vision > FURTHEST_SIGHT:
                raise ValueError(f"'{name}.vision' must be at most {FURTHEST_SIGHT} in Curfew")
        if not all(map(MARKS_NAME.fullmatch, self.marks)):
            raise ValueError(f"each of 'marks' must be a name of up to {LONGEST_NAME} letters, digits and spaces")
        if self.alarm.nearest > self.alarm.furthest:
            raise ValueError("'alarm.nearest' must not be more than 'alarm.furthest'")

    def refill_turns(self) -> int:
        return self.refill


class Cloud(Struct, frozen=True):
    centre: Pos
    last_turn: int
    radius: int | None = None  # if not the rules' own


class Feast(Struct):
    """The sips that one mark has lost in one turn."""

    turn: int
    at: Pos
    sips: int = 0
    shares: dict[int, int] = field(default_factory=dict)  # by seat, how many of them each has had


class CurfewState(RitualState):
    goal: int = 0
    alarm: int = 0
    cry: Pos | None = None
    squads: int = 0
    causes: dict[str, int] = field(default_factory=dict)  # how much each has added to the alarm
    watching: dict[int, int] = field(default_factory=dict)  # by a knight's id, the id of whom he watches
    clouds: list[Cloud] = field(default_factory=list)
    invited: list[Pos] = field(default_factory=list)  # the doors of the homes that are open
    feasts: dict[int, Feast] = field(default_factory=dict)  # by a mark's id, his latest


Curfew = World[TownRules, CurfewState]

# It names more than it changes, so that a built-in map's classic numbers do not unbalance it.
_CURFEW: dict[str, Any] = {
    "curfew": True,
    "dawn": 70,
    "goal": 0,
    "wake": 1,
    "revival": "party",
    "party_positions": True,
    "npc_strikes": "once",
    "refill": 6,
    "arrivals": 2,
    "events": {"knight": 30, "zombie": 50, "peasant": 20},
    "knight": {"attack": 3, "move": 4, "vision": 6},
    "peasant": {"vision": 3},
    "quota": {"one": 30, "two": 52, "three": 70, "four": 88},
    "haul": asdict(Haul()),
    "alarm": {"squad": 2},
}

CURFEW_PRESETS = {
    "dusk": Preset(
        "Stealth for a first night: slow knights, and less blood to find.",
        _CURFEW
        | {"knight": {"attack": 2, "move": 3, "vision": 6}, "quota": {"one": 24, "two": 43, "three": 58, "four": 72}}
        | {"haul": {"one": 27, "two": 54, "three": 75, "four": 96}},
    ),
    "curfew": Preset("The stealth game: feed quietly, or the Order comes.", _CURFEW),
    "inquisition": Preset(
        "Stealth at its worst: knights come in threes, and you need more blood.",
        _CURFEW
        | {"alarm": {"squad": 3}, "quota": {"one": 35, "two": 58, "three": 78, "four": 97}}
        | {"haul": {"one": 47, "two": 90, "three": 131, "four": 159}},
    ),
}

PRESETS = {"classic": ritual.PRESETS["classic"]} | CURFEW_PRESETS | ritual.PRESETS
