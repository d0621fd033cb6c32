"""The lesson's numbers, and what it remembers of each pupil."""

from msgspec import Struct, field

from bc_server.engine.scenario import Preset
from bc_server.engine.world import World
from bc_server.scenarios.curfew.rules import CURFEW_PRESETS, CurfewState, TownRules
from bc_server.scenarios.lesson.tasks import TASKS, Task

GOAL_A_PUPIL = 4
# After so many tries or turns at one task the way is spelt out, and after so many more the pupil is let off it.
TRIES_FOR_A_HINT, TURNS_FOR_A_HINT = 2, 5
MOST_TRIES, MOST_TURNS = 5, 15

# The rooms are built to these, so they stay as they are however Curfew is tuned.
_BUILT_TO = {
    "dawn": len(TASKS) * MOST_TURNS,
    "vampire": {"move": 5, "attack": 3, "vision": 10},
    "knight": {"attack": 3, "move": 4, "vision": 6, "blood": 1},
    "peasant": {"vision": 3, "blood": 3},
    "zombie": {"attack": 1, "move": 2, "hp": 2},
    "powers": {"cost": 1, "flight": 7},
}

PRESETS = {
    "classic": Preset(
        "Curfew's rules, with no hurry and no way to lose.", {**CURFEW_PRESETS["curfew"].changes, **_BUILT_TO}
    )
}


class Pupil(Struct):
    task: int = 0  # its place in TASKS; after the last, they wait for their friends
    turns: int = 0  # spent on it
    tries: int = 0  # that went wrong
    sips: int = 0
    news: str = ""
    mistaken: bool = False
    alarm: int = 0  # what their last mistake would have raised
    let_off: list[str] = field(default_factory=list)  # topics

    @property
    def doing(self) -> Task | None:
        return TASKS[self.task] if self.task < len(TASKS) else None

    @property
    def needs_a_hint(self) -> bool:
        return self.tries >= TRIES_FOR_A_HINT or self.turns >= TURNS_FOR_A_HINT


class LessonState(CurfewState):
    pupils: list[Pupil] = field(default_factory=list)  # by seat
    props: dict[str, int] = field(default_factory=dict)  # by its place, as "x,y", the id of the creature put there


Lesson = World[TownRules, LessonState]
