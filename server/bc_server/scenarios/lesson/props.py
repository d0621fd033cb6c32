"""The creatures of each room. Whatever a pupil or a friend does to one, he is back for whoever still needs him."""

from bc_server.engine.creatures import Creature
from bc_server.scenarios.curfew.scenario import CURFEW
from bc_server.scenarios.curfew.town import drawn_at
from bc_server.scenarios.curfew.townsfolk import is_bitten
from bc_server.scenarios.lesson.rules import Lesson, Pupil
from bc_shared.grid import Pos


def _place(lesson: Lesson, seat: int) -> Pos | None:
    task = lesson.state.pupils[seat - 1].doing
    return task.prop[seat - 1] if task and task.prop else None


def prop_of(lesson: Lesson, seat: int) -> Creature | None:
    place = _place(lesson, seat)
    return next((lesson.creatures.by_id.get(id_) for id_, pos in drawn_at(lesson.stage).items() if pos == place), None)


def set_out_props(lesson: Lesson) -> None:
    """An empty room has none, so that nothing distracts. Each keeps his id, by which Curfew knows his post or bed."""
    for id_, place in drawn_at(lesson.stage).items():
        pupils = [pupil for seat, pupil in enumerate(lesson.state.pupils, 1) if _place(lesson, seat) == place]
        prop = lesson.creatures.by_id.get(id_)
        if not pupils:
            if prop and not is_bitten(lesson, prop):
                lesson.remove(prop)
        elif prop is None:
            if free := lesson.nearest_free(place):
                lesson.add(prop := Creature(id_, CURFEW.drawn_as[lesson.stage.map.glyph(place)], free))
                _put_back(lesson, prop, place)
        elif _is_wanted_afresh(pupils):
            _put_back(lesson, prop, place)


def _is_wanted_afresh(pupils: list[Pupil]) -> bool:
    """By those who share him. A guard need not walk back once all who drew him have gone."""
    aim = pupils[0].doing and pupils[0].doing.aim
    is_abandoned = aim == "get past" and not any(pupil.has_knocked for pupil in pupils)
    return aim == "drink" or is_abandoned or any(pupil.mistaken for pupil in pupils)


def _put_back(lesson: Lesson, prop: Creature, place: Pos) -> None:
    kind = lesson.stage.kinds[prop.kind]
    prop.hp, prop.blood, prop.state, prop.activity = kind.hp, kind.blood, "", None
    if lesson.is_free(place):
        lesson.move(prop, place)
