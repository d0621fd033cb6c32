"""The creatures of each room. Whatever a pupil or a friend does to one, it is back for whoever still needs it."""

from bc_server.engine.creatures import Creature
from bc_server.scenarios.lesson.rules import Lesson
from bc_server.scenarios.lesson.tasks import Prop
from bc_server.scenarios.ritual.npcs import arrive

SWOONED = "swooned"


def _key(prop: Prop, seat: int) -> str:
    return "{},{}".format(*prop.places[seat - 1])


def prop_of(lesson: Lesson, seat: int) -> Creature | None:
    task = lesson.state.pupils[seat - 1].doing
    if task is None or task.prop is None:
        return None
    return lesson.creatures.by_id.get(lesson.state.props.get(_key(task.prop, seat), 0))


def set_out_props(lesson: Lesson) -> None:
    for seat, pupil in enumerate(lesson.state.pupils, 1):
        if (task := pupil.doing) and task.prop:
            creature = prop_of(lesson, seat) or _bring(lesson, task.prop, seat)
            if creature and creature.kind == "peasant":
                creature.blood, creature.state = lesson.rules.peasant.blood - pupil.sips, task.prop.state
            if creature and lesson.is_free(place := task.prop.places[seat - 1]):
                lesson.move(creature, place)
    needed = [prop_of(lesson, seat.number) for seat in lesson.seats]
    for creature in lesson.creatures.of_kind("peasant", "knight", "zombie"):
        if creature.kind == "peasant" and creature.blood < lesson.rules.peasant.blood:
            creature.state = SWOONED
        elif creature not in needed:
            lesson.remove(creature)


def _bring(lesson: Lesson, prop: Prop, seat: int) -> Creature | None:
    if (place := lesson.nearest_free(prop.places[seat - 1])) is None:
        return None
    creature = arrive(lesson, prop.kind, place)
    creature.state = prop.state
    lesson.state.props[_key(prop, seat)] = creature.id
    return creature
