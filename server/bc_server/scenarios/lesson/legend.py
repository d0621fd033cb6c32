"""How the lesson looks and reads."""

from msgspec.structs import replace

from bc_server.scenarios.lesson.guidance import CROSS
from bc_server.scenarios.lesson.house import LOCKED
from bc_server.scenarios.lesson.rules import Lesson
from bc_server.scenarios.lesson.tasks import TASKS
from bc_shared.legend import Command, Legend, Look
from bc_shared.names import listed

STORY = ("You rose from the grave an hour ago, and have a lot to learn. Nothing in this house can kill you.",)
HELP = "THE LESSON: do as the instruction says. A mistake only starts the room again. In a real night:"
COMMANDS = (Command("hunt", "tab", "waiting", "wait for your friends, once you are done"),)


def for_pupils(usual: Legend) -> Legend:
    return replace(
        usual,
        story=STORY,
        help=(HELP, *usual.help[1:]),
        tiles=usual.tiles | {LOCKED: Look("locked door", LOCKED, "brown", touch="block", wide="▒▒")},
        looks=usual.looks | {CROSS: Look("X", "X", "gold", "End a turn here.", layer=0, tint="reach")},
        commands=COMMANDS,
        sunrise=False,
    )


def epilogue(lesson: Lesson) -> tuple[str, str]:
    pupils = lesson.state.pupils
    learnt = [f"{{{seat}}}" for seat, pupil in enumerate(pupils, 1) if pupil.has_learnt]
    if len(learnt) == len(pupils):
        return "Lesson learnt", "The chalice brims, and the sun gutters out. You are ready for a real town."
    if learnt:
        return "Lesson partly learnt", f"The sun gutters out. Only {listed(learnt)} did every room."
    return "Lesson unfinished", "The sun will rise. It takes every room to put it out."


def advice(lesson: Lesson) -> tuple[str, ...]:
    undone = [topic for p in lesson.state.pupils for topic in (*p.let_off, *(task.topic for task in TASKS[p.task :]))]
    return (
        *([f"Left undone: {', '.join(dict.fromkeys(undone)).lower()}. A rematch tries again."] if undone else []),
        "Keep to the dark, and spare the last sip. Meet at a mark before anyone bites: each of you drinks every sip.",
        f"Out there dawn is coming, and each time the alarm reaches {lesson.rules.alarm.limit}, more knights ride in. "
        "K knocks anywhere, f is your own bloodline's power, c takes you home, and ? has all the rules.",
    )
