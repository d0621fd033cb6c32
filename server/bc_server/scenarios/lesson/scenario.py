"""The lesson, as the engine sees it. All that happens in a room is Curfew's own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature, CreatureIndex
from bc_server.engine.game import set_stage
from bc_server.engine.maps import Fault, Map
from bc_server.engine.phases import Phase
from bc_server.engine.world import Seat, Stage
from bc_server.scenarios.curfew import furnishings
from bc_server.scenarios.curfew.bloodlines.bat import Bat
from bc_server.scenarios.curfew.content import Objective
from bc_server.scenarios.curfew.contents import Contents
from bc_server.scenarios.curfew.powers import terms_of
from bc_server.scenarios.curfew.rules import TownRules
from bc_server.scenarios.curfew.scenario import CURFEW
from bc_server.scenarios.curfew.town import drawn_at, turn_opens
from bc_server.scenarios.lesson import guidance, legend
from bc_server.scenarios.lesson.house import HOUSE, LOCKED
from bc_server.scenarios.lesson.progress import judge_pupils
from bc_server.scenarios.lesson.props import set_out_props
from bc_server.scenarios.lesson.rules import GOAL_A_PUPIL, PRESETS, RULES, Lesson, LessonState, Pupil
from bc_server.scenarios.lesson.tasks import TASKS
from bc_server.scenarios.ritual.scenario import RitualBase
from bc_server.scenarios.ritual.vampires import awaken
from bc_shared.billing import LESSON
from bc_shared.legend import Legend
from bc_shared.orders import Plans, Step
from bc_shared.view import ActionOffer, Chalice, Hud, Remark, Thing, View


def _offer_on_cue(lesson: Lesson, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
    cue = guidance.cue_for(lesson, vampire)
    if cue is None or cue.action != terms.name:
        return None
    if terms.name != Bat.id:
        return terms
    targets = tuple(guidance.landings(lesson, vampire))
    flight = terms_of(Bat(), lesson, lesson.rules.powers.cost)
    return replace(flight, targets=targets, origins=(vampire.pos,)) if targets else None


@cache
def _todays_house() -> Stage[Any]:
    return set_stage(THE_LESSON, HOUSE, RULES)


class TheLesson(RitualBase[TownRules, LessonState]):
    name = LESSON
    glyphs: Mapping[str, str] = {**RitualBase.glyphs, **furnishings.GLYPHS, LOCKED: "locked door"}
    presets = PRESETS
    turn_timer = CURFEW.turn_timer
    deeds = ("Drank", "Poured", "Kills", "Retries")
    rules_type = TownRules
    state_type = LessonState
    minds = CURFEW.minds
    activities = CURFEW.activities
    actions = tuple(Action(each.terms, each.effect, _offer_on_cue) for each in CURFEW.actions)
    phases = CURFEW.phases.only(
        "move_vampires", "spot", "move_npcs", "town_has_moved", "keep_watch", "turn_opens"
    ).before("keep_watch", Phase("judge_pupils", judge_pupils), Phase("set_out_props", set_out_props))

    def check(self, drawn: Map, rules: TownRules) -> Iterator[Fault]:
        yield from ()  # it has one map, which no file can replace

    def numbers(self, rules: TownRules, kind: str) -> Any:
        return CURFEW.numbers(rules, kind)

    def describe(self, drawn: Map, rules: TownRules) -> Legend:
        """Always today's house, since `resume` moves everyone into it."""
        return replace(legend.for_pupils(CURFEW.describe(HOUSE, RULES)), scenario=self.name)

    def contents(self, drawn: Map, rules: TownRules) -> Contents:
        return Contents(LessonState, Objective(), *CURFEW.content_of(drawn, rules))  # it is won by doing every task

    def begin(self, world: Lesson) -> None:
        world.next_id = len(drawn_at(world.stage)) + 1  # the props have those before
        world.state.is_furnished = True
        turn_opens(world)

    def admit(self, world: Lesson, seat: Seat) -> None:
        super().admit(world, seat)
        world.state.pupils.append(Pupil())
        world.state.goal += GOAL_A_PUPIL

    def resume(self, world: Lesson) -> None:
        """A lesson that began in the house of an earlier release moves to this one, each pupil as far on as before."""
        if world.stage.map.rows != HOUSE.rows:
            world.stage = _todays_house()
            world.board, world.rules = world.stage.board, world.stage.rules
        if not world.state.is_furnished:
            world.creatures, world.news = CreatureIndex(), []
            world.state.goal = GOAL_A_PUPIL * len(world.seats)
            self.begin(world)
            for seat, pupil in zip(world.seats, world.state.pupils, strict=True):
                task, pupil.news = pupil.doing or TASKS[-1], ""
                awaken(world, seat, task.starts[seat.number - 1], task.blood)
            set_out_props(world)

    def chalice(self, world: Lesson) -> Chalice:
        return CURFEW.chalice(world)

    def things(self, world: Lesson, seat: int, seen: list[Thing]) -> list[Thing]:
        return CURFEW.things(world, seat, sorted(seen, key=lambda thing: thing.id))  # props come late, with early ids

    def hud(self, world: Lesson, seat: int, seen: Sequence[Thing]) -> Hud:
        return guidance.guided(world, seat, seen, CURFEW.hud(world, seat, seen))

    def forecast(self, stage: Stage[TownRules], view: View, steps: Sequence[Step], plans: Plans) -> tuple[Remark, ...]:
        remarks = [each for each in CURFEW.forecast(stage, view, steps, plans) if each.id != "squad"]  # none comes
        walked = [step.pos for step in steps if step.touch == "pass"]
        if walked and walked[-1] in view.marked(guidance.CROSS):
            remarks.append(Remark(guidance.CROSS, "That reaches the X.", "green"))
        return tuple(remarks)

    def winners(self, world: Lesson) -> list[int]:
        return [seat for seat in super().winners(world) if world.state.pupils[seat - 1].has_learnt]

    def census(self, world: Lesson) -> dict[str, int]:
        return {}

    def epilogue(self, world: Lesson) -> tuple[str, str]:
        return legend.epilogue(world)

    def advice(self, world: Lesson) -> tuple[str, ...]:
        return legend.advice(world)


THE_LESSON = TheLesson()
