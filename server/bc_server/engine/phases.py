"""A turn is a list of phases."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from bc_server.engine.rng import Rng
from bc_server.engine.world import World
from bc_shared.long_work import give_way

Rule = Callable[[World[Any, Any]], None]


class Phase(NamedTuple):
    id: str  # it seeds the phase's randomness, so changing it changes every seed's game
    run: Rule


class Phases:
    """A scenario builds on another's by naming its phases, and so gets any that the other gains."""

    def __init__(self, *phases: Phase) -> None:
        self._phases = phases

    def __iter__(self) -> Iterator[Phase]:
        return iter(self._phases)

    def before(self, id_: str, *added: Phase) -> "Phases":
        return self._spliced(self._place(id_), self._place(id_), added)

    def after(self, id_: str, *added: Phase) -> "Phases":
        return self._spliced(self._place(id_) + 1, self._place(id_) + 1, added)

    def replacing(self, id_: str, run: Rule) -> "Phases":
        return self._spliced(self._place(id_), self._place(id_) + 1, (Phase(id_, run),))

    def without(self, id_: str) -> "Phases":
        return self._spliced(self._place(id_), self._place(id_) + 1, ())

    def only(self, *ids: str) -> "Phases":
        return Phases(*(self._phases[self._place(id_)] for id_ in ids))

    def run_turn(self, world: World[Any, Any]) -> None:
        """Run them until one ends the game; if none does, the clock moves on."""
        world.news = []
        world.scene = world.beat = 0
        for creature in world.creatures:
            creature.trail = ""
        self.run(world)
        if not world.outcome:
            world.turn += 1

    def run(self, world: World[Any, Any]) -> None:
        for phase in self._phases:
            world.rng = Rng(world.seed, world.turn, phase.id)
            phase.run(world)
            give_way()
            if world.outcome:
                return

    def _place(self, id_: str) -> int:
        return [phase.id for phase in self._phases].index(id_)

    def _spliced(self, start: int, end: int, added: tuple[Phase, ...]) -> "Phases":
        return Phases(*self._phases[:start], *added, *self._phases[end:])
