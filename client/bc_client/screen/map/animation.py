"""A turn replayed in a moment: who walked where, and the flash of each bite and blow."""

from typing import NamedTuple

from msgspec.structs import replace

from bc_shared.grid import DIRECTIONS, Box, Pos, box_around, step, tiles_in
from bc_shared.legend import Legend
from bc_shared.sight import sight_on_the_way
from bc_shared.trails import CUT, position_at
from bc_shared.view import Thing, View

BEAT = 0.045
SLOW_BEAT = 0.09  # for a scene of many parts in step, where each tick is worth seeing
LONGEST_SCENE = 1.3
LONGEST_TURN = 4.0
FLASH = 0.14
FRAME = 0.03
MOST_SCENES = 40
WIDEST_FLASH = 10


class Frame(NamedTuple):
    things: tuple[Thing, ...]
    sight: tuple[Box, ...]
    flashes: dict[Pos, str]
    is_still: bool = False  # the turn has played out


class Walk(NamedTuple):
    """One thing's part, for a display that moves it by itself. Times are seconds from the start."""

    thing: Thing
    comes: float
    goes: float | None
    stops: list[tuple[float, int, int]]  # when it is on each tile


class _Scene(NamedTuple):
    beats: int
    walking: float
    flashing: float


def still(view: View) -> Frame:
    return Frame(view.things, view.sight, {}, is_still=True)


class Animation:
    def __init__(
        self, legend: Legend, before: View, view: View, began: float, within: float | None, leisure: float = 1.0
    ) -> None:
        """`within` hurries it to fit that many seconds."""
        self._view = view
        self._began = began
        self._flashes: dict[int, dict[Pos, str]] = {}
        for event in view.events:
            if event.at and (phrase := legend.phrases.get(event.kind)) and phrase.flash:
                tiles = tiles_in(box_around(event.at, min(event.radius, WIDEST_FLASH)))
                self._flashes.setdefault(event.scene, {}).update(dict.fromkeys(tiles, phrase.flash))
        # Whoever was killed stays on the board until the blow lands.
        shown = {thing.id for thing in view.things} | {cameo.thing.id for cameo in view.hud.cameos}
        self._fallen = [(cameo.until, cameo.thing) for cameo in view.hud.cameos]
        self._fallen += [
            (scene, replace(thing, trail=""))
            for thing in before.things
            if thing.id not in shown and (scene := self._last_flash_on(thing.pos)) is not None
        ]
        # Likewise, whoever a flash brings into being is not there before it.
        known = {thing.id for thing in before.things}
        self._births = {
            thing.id: self._last_flash_on(thing.pos) or 0
            for thing in view.things
            if thing.id not in known and not thing.trail
        }
        last = max([*self._flashes, *(thing.trail.count(CUT) for thing in view.things)], default=0)
        self._scenes = [self._time(scene) for scene in range(min(last + 1, MOST_SCENES))]
        length = sum(scene.walking + scene.flashing for scene in self._scenes)
        self._speed = max(1 / leisure, length / (within or LONGEST_TURN))
        self.seconds = length / self._speed
        self.ends = began + self.seconds

    def _last_flash_on(self, pos: Pos) -> int | None:
        return max((scene for scene, tiles in self._flashes.items() if pos in tiles), default=None)

    def _time(self, scene: int) -> _Scene:
        cast = [*self._view.things, *(thing for _, thing in self._fallen)]
        walks = [(thing, part) for thing in cast for part in thing.trail.split(CUT)[scene : scene + 1]]
        beats = max((len(part) for _, part in walks), default=0)
        beat = SLOW_BEAT if any(thing.link and part for thing, part in walks) else BEAT
        return _Scene(beats, min(beats * beat, LONGEST_SCENE), FLASH if scene in self._flashes else 0)

    def begins(self, scene: int) -> float:
        return sum(each.walking + each.flashing for each in self._scenes[:scene]) / self._speed

    def flashes_at(self, scene: int) -> float:
        return self.begins(scene) + sum(each.walking for each in self._scenes[scene : scene + 1]) / self._speed

    def walks(self) -> list[Walk]:
        """Of whatever moves, comes or goes."""
        walks = [Walk(thing, 0, self.begins(last + 1), self._stops(thing)) for last, thing in self._fallen]
        for thing in self._view.things:
            if thing.trail or self._births.get(thing.id):
                walks.append(Walk(thing, self.begins(self._births.get(thing.id, 0)), None, self._stops(thing)))
        return walks

    def _stops(self, thing: Thing) -> list[tuple[float, int, int]]:
        at = position_at(thing.trail, thing.pos, 0, 0)
        stops = []
        for number, (scene, part) in enumerate(zip(self._scenes, thing.trail.split(CUT), strict=False)):
            if part:
                begins, beat = self.begins(number), scene.walking / scene.beats / self._speed
                stops.append((begins, *at))
                for count, letter in enumerate(part, 1):
                    at = step(at, letter) if letter in DIRECTIONS else at
                    stops.append((begins + count * beat, *at))
        return stops

    def frame(self, now: float) -> Frame:
        elapsed = (now - self._began) * self._speed
        for number, scene in enumerate(self._scenes):
            if elapsed < scene.walking:
                return self._frame(number, int(elapsed / scene.walking * scene.beats) + 1, {})
            if elapsed < scene.walking + scene.flashing:
                return self._frame(number, scene.beats, self._flashes[number])
            elapsed -= scene.walking + scene.flashing
        return still(self._view)

    def _frame(self, scene: int, beat: int, flashes: dict[Pos, str]) -> Frame:
        view = self._view
        cast = [thing for last_scene, thing in self._fallen if scene <= last_scene]
        cast += [thing for thing in view.things if scene >= self._births.get(thing.id, 0)]
        things, sight = [], view.sight
        for thing in cast:
            x, y = position_at(thing.trail, thing.pos, scene, beat)
            things.append(replace(thing, x=x, y=y))
            if thing.seat:  # a vampire's light walks with it
                sight = sight_on_the_way(sight, thing.pos, (x, y))
        return Frame(tuple(things), sight, flashes)
