"""The lesson's numbers, and what it remembers of each pupil."""

from msgspec import Struct, convert, field

from bc_server.engine.scenario import Preset
from bc_server.engine.world import World
from bc_server.scenarios.curfew.rules import CURFEW_PRESETS, CurfewState, TownRules
from bc_server.scenarios.lesson.tasks import TASKS, Task

GOAL_A_PUPIL = 12  # what they pour if they do as they are told
# After so many tries or turns at one task the way is spelt out, and after so many more the pupil is let off it.
TRIES_FOR_A_HINT, TURNS_FOR_A_HINT = 2, 5
MOST_TRIES, MOST_TURNS = 5, 15

# The rooms are built to these, so they stay as they are however Curfew is tuned.
_BUILT_TO = {
    "dawn": len(TASKS) * MOST_TURNS,
    "vampire": {"attack": 3, "move": 5, "hp": 10, "vision": 11, "blood": 0},  # so the patrol is never out of sight
    "knight": {"attack": 3, "move": 4, "hp": 5, "vision": 6, "blood": 1},
    "peasant": {"attack": 0, "move": 2, "hp": 2, "vision": 3, "blood": 3},
    "dark": True,
    "haul": dict.fromkeys(("one", "two", "three", "four"), 1),  # unused, since the lesson has a goal of its own
    "alarm": {"slain": 2},
    "powers": {"cost": 1, "flight": 6},
}

PRESETS = {
    "classic": Preset(
        "Curfew's rules, with no hurry and no way to lose.", {**CURFEW_PRESETS["curfew"].changes, **_BUILT_TO}
    )
}
RULES = convert(PRESETS["classic"].changes, TownRules)


class Pupil(Struct):
    task: int = 0  # its place in TASKS; after the last, they wait for their friends
    turns: int = 0  # spent on it
    tries: int = 0  # that went wrong
    has_knocked: bool = False  # during it
    news: str = ""
    mistaken: bool = False
    alarm: int = 0  # what their last turn raised
    let_off: list[str] = field(default_factory=list)  # topics

    @property
    def doing(self) -> Task | None:
        return TASKS[self.task] if self.task < len(TASKS) else None

    @property
    def has_learnt(self) -> bool:
        return self.doing is None and not self.let_off

    @property
    def needs_a_hint(self) -> bool:
        return self.tries >= TRIES_FOR_A_HINT or self.turns >= TURNS_FOR_A_HINT


class LessonState(CurfewState):
    pupils: list[Pupil] = field(default_factory=list)  # by seat
    is_furnished: bool = False  # False in a save from before the heist


Lesson = World[TownRules, LessonState]
