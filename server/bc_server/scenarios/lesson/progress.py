"""Judging each pupil's turn, and leading them on to the next task or back to the start of this one.

Each goes at their own pace and does every task for themselves, and is not blamed for what a friend does.
"""

from collections import Counter

from bc_server.engine.creatures import Creature
from bc_server.scenarios.curfew.furnishings.knock import KNOCK
from bc_server.scenarios.curfew.furnishings.scenery import HALL
from bc_server.scenarios.lesson.house import way_through_doors
from bc_server.scenarios.lesson.rules import MOST_TRIES, MOST_TURNS, TURNS_FOR_A_HINT, Lesson
from bc_server.scenarios.lesson.tasks import Task
from bc_shared.grid import Pos

BEATS_TO_TAKE_IT_IN = 10  # of animation, before a pupil is led away
LET_OFF = "Never mind that one. On to the next room."
EXCUSED = "Seen, but that was a friend's doing. Again!"


def judge_pupils(lesson: Lesson) -> None:
    lesson.next_scene()
    rooms = {vampire: lesson.state.pupils[vampire.seat - 1].doing for vampire in lesson.vampires()}
    destinations = {
        vampire: _judge(lesson, vampire, task, [other for other in rooms if rooms[other] is task])
        for vampire, task in rooms.items()
        if task
    }
    lesson.next_scene()
    lesson.beat = BEATS_TO_TAKE_IT_IN
    for vampire, start in destinations.items():
        vampire.hp = lesson.rules.vampire.hp
        if start and start != vampire.pos and (place := lesson.nearest_free(start)):
            lesson.move(vampire, place, way_through_doors(lesson.board.legend, vampire.pos, place))
    if lesson.turn >= lesson.rules.dawn or not any(pupil.doing for pupil in lesson.state.pupils):
        lesson.outcome = "defeat"
        if any(pupil.has_learnt for pupil in lesson.state.pupils):
            lesson.state.poured, lesson.outcome = max(lesson.state.poured, lesson.state.goal), "victory"


def _deeds(lesson: Lesson, vampire: Creature) -> Counter[str]:
    return Counter(event.kind for event in lesson.events_of(vampire))


def _judge(lesson: Lesson, vampire: Creature, task: Task, company: list[Creature]) -> Pos | None:
    """Returns where to lead them, if anywhere. `company` is everyone at that task."""
    pupil, deeds, alarm = lesson.state.pupils[vampire.seat - 1], _deeds(lesson, vampire), lesson.rules.alarm
    pupil.turns += 1
    pupil.has_knocked |= deeds[KNOCK] > 0
    pupil.news, pupil.mistaken = "", False
    pupil.alarm = deeds["spotted"] * alarm.seen + deeds["drain"] * alarm.drained + deeds["ambush"] * alarm.slain
    complaint = next((words for slip, words in task.slips if deeds[slip]), "")
    if not complaint and _is_done(lesson, task, vampire, deeds):
        return _move_on(lesson, vampire, task.praise, was_done=True)
    theirs = sum((_deeds(lesson, other) for other in company if other is not vampire), Counter[str]())
    if theirs[KNOCK] or theirs["spotted"] or theirs["ambush"]:  # a friend has upset the room, so time starts again
        pupil.turns = min(pupil.turns, TURNS_FOR_A_HINT)
    if complaint and not deeds["drain"] and (theirs[KNOCK] or deeds["blocked"] or deeds["delayed"] or deeds["swapped"]):
        complaint = EXCUSED
    elif complaint:
        pupil.tries += 1
        lesson.credit(vampire, "Retries")
    if pupil.tries >= MOST_TRIES or pupil.turns >= MOST_TURNS:
        pupil.let_off.append(task.topic)
        return _move_on(lesson, vampire, LET_OFF, was_done=False)
    if not complaint:
        return None
    pupil.news, pupil.mistaken = complaint, complaint != EXCUSED  # only a mistake puts the room back
    drunk = sum(event.amount for event in lesson.events_of(vampire) if event.kind in ("drink", "feast"))
    vampire.blood -= min(vampire.blood, drunk)
    return task.starts[vampire.seat - 1]


def _is_done(lesson: Lesson, task: Task, vampire: Creature, deeds: Counter[str]) -> bool:
    match task.aim:
        case "reach" | "enter":
            return vampire.pos == task.cues[-1].goal[vampire.seat - 1]
        case "drink":
            return bool(deeds["drink"] or deeds["feast"])
        case "get past":  # a friend's blow may have landed first
            is_past = bool(deeds["ambush"] or deeds["spent"]) or lesson.board.glyph(vampire.pos) == HALL
            return is_past and lesson.state.pupils[vampire.seat - 1].has_knocked
        case "pour" | "fly home":
            return bool(deeds["pour"])


def _move_on(lesson: Lesson, vampire: Creature, news: str, *, was_done: bool) -> Pos | None:
    pupil = lesson.state.pupils[vampire.seat - 1]
    pupil.task += 1
    pupil.turns = pupil.tries = 0
    pupil.news, pupil.has_knocked = news, False
    if (task := pupil.doing) is None:
        return None
    vampire.blood = max(vampire.blood, task.blood)
    return None if was_done and task.follows_on else task.starts[vampire.seat - 1]
