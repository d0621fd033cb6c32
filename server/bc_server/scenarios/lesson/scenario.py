"""The lesson, as the engine sees it. Biting, striking and flying are Curfew's own; the town stands still."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.engine.maps import Fault, Map
from bc_server.engine.phases import Phase
from bc_server.engine.world import Seat, Stage
from bc_server.scenarios.curfew.bloodlines.bat import Bat
from bc_server.scenarios.curfew.content import Objective
from bc_server.scenarios.curfew.contents import Contents
from bc_server.scenarios.curfew.forecast import forecast, play_out
from bc_server.scenarios.curfew.powers import action_of, terms_of
from bc_server.scenarios.curfew.rules import TownRules
from bc_server.scenarios.curfew.scenario import CURFEW, IN_EVERY_TOWN, UnderCurfew
from bc_server.scenarios.lesson import guidance, legend
from bc_server.scenarios.lesson.house import DOOR
from bc_server.scenarios.lesson.progress import judge_pupils
from bc_server.scenarios.lesson.props import set_out_props
from bc_server.scenarios.lesson.rules import GOAL_A_PUPIL, PRESETS, Lesson, LessonState, Pupil
from bc_server.scenarios.ritual.scenario import RitualBase
from bc_shared.billing import LESSON
from bc_shared.legend import Legend
from bc_shared.orders import Plans, Step
from bc_shared.view import ActionOffer, Chalice, Hud, Remark, Thing, View


def _offer_flight(lesson: Lesson, vampire: Creature, _: ActionOffer) -> ActionOffer | None:
    task = lesson.state.pupils[vampire.seat - 1].doing
    if task is None or task.aim != "fly":
        return None
    targets = tuple(guidance.landings(lesson, vampire))
    terms = terms_of(Bat(), lesson, lesson.rules.powers.cost)
    return replace(terms, targets=targets, origins=(vampire.pos,)) if targets else None


_BAT = action_of(Bat())
_FLIGHT = Action(_BAT.terms, _BAT.effect, _offer_flight)


class TheLesson(RitualBase[TownRules, LessonState]):
    name = LESSON
    glyphs: ClassVar[Mapping[str, str]] = {**RitualBase.glyphs, DOOR: "locked door"}
    presets = PRESETS
    turn_timer = CURFEW.turn_timer
    deeds = ("Drank", "Poured", "Kills", "Retries")
    rules_type = TownRules
    state_type = LessonState
    actions = (*(action for action in CURFEW.actions if not action.terms.key), _FLIGHT)
    phases = CURFEW.phases.only("move_vampires").after(
        "move_vampires", Phase("judge_pupils", judge_pupils), Phase("set_out_props", set_out_props)
    )

    def check(self, drawn: Map, rules: TownRules) -> Iterator[Fault]:
        yield from ()  # it has one map, which no file can replace

    def describe(self, drawn: Map, rules: TownRules) -> Legend:
        return replace(legend.for_pupils(UnderCurfew(*IN_EVERY_TOWN).describe(drawn, rules)), scenario=self.name)

    def contents(self, drawn: Map, rules: TownRules) -> Contents:
        return Contents(LessonState, Objective(), *IN_EVERY_TOWN)  # it is won by doing every task

    def admit(self, world: Lesson, seat: Seat) -> None:
        super().admit(world, seat)
        world.state.pupils.append(Pupil())
        world.state.goal += GOAL_A_PUPIL

    def chalice(self, world: Lesson) -> Chalice:
        return CURFEW.chalice(world)

    def things(self, world: Lesson, seat: int, seen: list[Thing]) -> list[Thing]:
        return CURFEW.things(world, seat, seen)

    def hud(self, world: Lesson, seat: int, seen: Sequence[Thing]) -> Hud:
        return guidance.guided(world, seat, CURFEW.hud(world, seat, seen))

    def forecast(
        self, stage: Stage[TownRules], view: View, steps: Sequence[Step], plans: Plans
    ) -> tuple[Remark, ...] | None:
        if not (steps or view.hud.gauges):
            return ()
        remarks = list(forecast(play_out(stage, view, steps)))
        if not view.hud.gauges:  # nothing has been said of being seen yet
            remarks = [remark for remark in remarks if remark.id != "unseen"]
        walked = [step.pos for step in steps if step.touch == "pass"]
        if walked and walked[-1] in view.marked(guidance.STAR):
            remarks.append(Remark("star", "That reaches the star.", "green"))
        return tuple(remarks)

    def census(self, world: Lesson) -> dict[str, int]:
        return {}

    def epilogue(self, world: Lesson) -> tuple[str, str]:
        return legend.EPILOGUE

    def advice(self, world: Lesson) -> tuple[str, ...]:
        return legend.advice(world)


THE_LESSON = TheLesson()
