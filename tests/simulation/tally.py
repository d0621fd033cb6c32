"""Counts the faults that were dealt and the ground that was covered, so that a run cannot pass by doing nothing."""

from collections import Counter

from bc_server.scenarios import SCENARIOS
from bc_shared import messages as m
from tests.simulation.faults import KINDS

COMMON_GROUND = (
    "a lobby",
    *(f"a turn of {name}" for name in SCENARIOS),
    "an ending by giving up",
    "a rematch",
    "a replay",
    "a whole chronicle",
    "a game resumed",
    "work done in slices",
    "a warning of a full disk",
)
GROUND = (
    *COMMON_GROUND,
    "an ending by play",
    "a night taken up again",
    "an ending caught up on",
    "a latecomer",
    "a removal",
    "a seat given by vote",
    "a turn timed out",
)


class Tally:
    def __init__(self):
        self.faults = Counter()
        self.ground = Counter()

    def add(self, other):
        self.faults += other.faults
        self.ground += other.ground

    def never_reached(self, ground=GROUND):
        return [kind for kind in KINDS if not self.faults[kind]] + [kind for kind in ground if not self.ground[kind]]

    def __str__(self):
        faults = (f"{self.faults[kind]:8,} {kind}" for kind in KINDS)
        ground = (f"{self.ground[kind]:8,} {kind}" for kind in GROUND)
        return "\n".join((f"Faults: {self.faults.total():,}", *faults, "Ground:", *ground))

    def opened(self, table):
        self.ground["a game resumed" if table.running else "a lobby"] += 1

    def stepped(self, before, after, moments):
        if after.running and not before.running:
            self.ground["a rematch"] += before.start is not None
        elif before.running:
            self.ground["a latecomer"] += len(after.holders) > len(before.holders)
            played = moments and len(after.holders) == len(before.holders) and moments[-1].outcome != "defeat"
            self.ground[f"a turn of {after.start.config.scenario}"] += bool(played)
            if not after.running:
                self.ground["an ending by play" if played else "an ending by giving up"] += 1
                is_a_night = after.start.config.scenario.startswith("chronicle")
                self.ground["a whole chronicle"] += bool(is_a_night and after.chronicle and after.chronicle.is_over)

    def heard(self, message):
        match message:
            case m.Recording() if message.replay:
                self.ground["a replay"] += 1
            case m.Progress() if message.doing:
                self.ground["work done in slices"] += 1
            case m.Notice() if "ran out of time" in message.text:
                self.ground["a turn timed out"] += 1
            case m.Notice() if "cannot be saved" in message.text:
                self.ground["a warning of a full disk"] += 1
