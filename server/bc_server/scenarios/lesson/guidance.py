"""What a pupil is shown: the instruction, the X, and the way that Tab drafts."""

from collections.abc import Sequence

from msgspec.structs import replace

from bc_server.engine.creatures import Creature
from bc_server.scenarios.curfew.bloodlines.bat import Bat
from bc_server.scenarios.curfew.contents import is_barred
from bc_server.scenarios.curfew.furnishings.homes import OPEN_DOOR, AtTheDoor
from bc_server.scenarios.curfew.street import Street
from bc_server.scenarios.curfew.townsfolk import is_in_place
from bc_server.scenarios.lesson.props import prop_of
from bc_server.scenarios.lesson.rules import Lesson, Pupil
from bc_server.scenarios.lesson.tasks import TOPICS, Cue, Task
from bc_server.scenarios.lesson.ways import watched, way
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR
from bc_shared.grid import Pos
from bc_shared.view import Hud, Instruction, Mark, Thing

CROSS = "cross"
_ARROWS = str.maketrans({"N": "Up, ", "S": "Down, ", "W": "Left, ", "E": "Right, "})
_WAITING = Instruction(
    "Done.",
    "That was the last room. Press Tab, then Enter, to wait for your friends.",
    "That was the last room. hunt waits for your friends.",
)


def cue_for(lesson: Lesson, vampire: Creature) -> Cue | None:
    """It goes by how the room stands, so it holds whatever a pupil or a friend has done there."""
    pupil = lesson.state.pupils[vampire.seat - 1]
    if (task := pupil.doing) is None:
        return None
    prop, first_goal = prop_of(lesson, vampire.seat), task.cues[0].goal[vampire.seat - 1]
    match task.aim:
        case "enter" if not is_barred(lesson, first_goal):
            return task.cues[2]
        case "enter":
            return task.cues[1 if prop and prop.state == AtTheDoor.state else 0]
        case "get past" if prop and is_in_place(lesson, prop):
            return task.cues[1 if vampire.pos == first_goal else 0]
        case "get past":
            return task.cues[2 if pupil.has_knocked else 3]
        case "fly home":
            return task.cues[1 if survey(lesson.board).way_home[vampire.pos] < FAR else 0]
    return task.cues[-1 if pupil.turns else 0]


def guided(lesson: Lesson, seat: int, seen: Sequence[Thing], usual: Hud) -> Hud:
    """Curfew's own, less what the lesson has no use for. A spectator follows whoever is furthest behind."""
    pupils = lesson.state.pupils
    number = seat or 1 + pupils.index(min(pupils, key=lambda pupil: pupil.task))
    pupil, vampire = pupils[number - 1], lesson.body(lesson.seats[number - 1])
    if lesson.outcome or vampire is None:
        return Hud()
    hud = Hud(
        gauges=(replace(usual.gauges[0], value=pupil.alarm),),
        marks=tuple(mark for mark in usual.marks if mark.look in ("watched", "reach", OPEN_DOOR)),
        captions=usual.captions,
        paths=usual.paths,
        instruction=replace(_WAITING, news=pupil.news),
    )
    if (task := pupil.doing) is None or (cue := cue_for(lesson, vampire)) is None:
        return hud
    board, goal = lesson.board, cue.goal[number - 1]
    steps = 0 if cue.action == Bat.id else lesson.rules.vampire.move - bool(cue.action)
    # As in a real town, Tab takes no care. Only a hint does.
    shortest = way(board, seen, vampire.pos, goal, steps)
    safest = way(board, seen, vampire.pos, goal, steps, watched(Street.of(lesson, seat, seen)))
    is_ground = board.walkable(goal) and not any(thing.pos == goal and not thing.seat for thing in seen)
    return replace(
        hud,
        marks=(*hud.marks, Mark(CROSS, (goal,))) if is_ground else hud.marks,
        suggestions=(shortest,) if shortest and seat else (),
        targets=(goal,) if seat else (),
        instruction=_instruction(lesson, pupil, task, cue, vampire, safest),
    )


def landings(lesson: Lesson, vampire: Creature) -> list[Pos]:
    """The nearest to the chalice first, so that no flight is wasted."""
    return sorted(Bat().aims(lesson, vampire), key=survey(lesson.board).way_home.__getitem__)


def _instruction(lesson: Lesson, pupil: Pupil, task: Task, cue: Cue, vampire: Creature, steps: str) -> Instruction:
    keys, order = cue.keys.format(you=vampire.seat), f"{cue.action} {steps.lower()}".strip() or "wait"
    if cue.action == Bat.id:
        order = next((f"{Bat.id} {x} {y}" for x, y in landings(lesson, vampire)), "wait")
    elif pupil.needs_a_hint:
        presses = f"{'Shift+K, ' if cue.action else ''}{steps.translate(_ARROWS)}"
        keys = f"Here is the way: press {presses}then Enter." if presses else "Stay where you are: press Enter."
    typed = cue.typed.format(order=order, where=_bearing(vampire.pos, cue.goal[vampire.seat - 1]))
    topic = f"{TOPICS.index(task.topic) + 1} of {len(TOPICS)}: {task.topic}."
    return Instruction(topic, keys, typed, pupil.news, pupil.mistaken)


def _bearing(start: Pos, end: Pos) -> str:
    dx, dy = end[0] - start[0], end[1] - start[1]
    parts = [(abs(dx), "east" if dx > 0 else "west"), (abs(dy), "south" if dy > 0 else "north")]
    return " and ".join(f"{tiles} {direction}" for tiles, direction in parts if tiles) or "under you"
