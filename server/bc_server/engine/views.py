"""Who sees what. Everything sent to a player during a game is filtered here."""

from typing import Any

from msgspec.structs import replace

from bc_server.engine.scenario import Scenario
from bc_server.engine.world import World
from bc_shared.grid import Box, box_around, within
from bc_shared.trails import visible_part
from bc_shared.view import SPECTATOR, Event, Thing, View

_ANY_SEAT = -1


class Views:
    """The views of one moment. What all of them share is worked out once."""

    def __init__(self, scenario: Scenario[Any, Any], world: World[Any, Any]) -> None:
        self._scenario = scenario
        self._world = world
        self._things = [
            Thing(c.id, c.kind, c.pos[0], c.pos[1], c.hp, c.blood, c.trail, c.seat, c.state, c.link)
            for c in world.creatures
        ]
        self._party = tuple([scenario.seat_info(world, seat) for seat in world.seats])
        self._chalice = scenario.chalice(world)
        self._whole_map = ((0, 0, world.board.width - 1, world.board.height - 1),)

    def view(self, seat: int) -> View:
        boxes = self.boxes(seat)
        return self._view(seat, boxes, self._seen_in(boxes), list(self.heard(seat).values()))

    def everything(self) -> View:
        """For replays, which are made only once the game is over."""
        return self._view(SPECTATOR, self._whole_map, self._things, [news.event for news in self._world.news])

    def boxes(self, seat: int) -> tuple[Box, ...]:
        world = self._world
        vision = world.stage.vision
        if vision is None or world.outcome == "slain":
            return self._whole_map
        if self._has_own_eyes(seat):
            return (box_around(world.creatures.by_id[world.seats[seat - 1].creature].pos, vision),)
        return tuple(box_around(vampire.pos, vision) for vampire in world.vampires())

    def heard(self, seat: int) -> dict[int, Event]:
        """The events that the seat knows of, by their places in the turn's news."""
        eyes = 1 << seat if self._has_own_eyes(seat) else _ANY_SEAT
        sees_all = self._world.stage.vision is None
        return {
            index: news.event if sees_all or news.seen_by & eyes else replace(news.event, at=None)
            for index, news in enumerate(self._world.news)
            if sees_all or news.seen_by & eyes or news.public
        }

    def _has_own_eyes(self, seat: int) -> bool:
        """Ghosts and spectators watch through the whole party's."""
        world = self._world
        return seat != SPECTATOR and not world.stage.shared_sight and world.seats[seat - 1].creature != 0

    def _seen_in(self, boxes: tuple[Box, ...]) -> list[Thing]:
        if boxes is self._whole_map:
            return self._things
        if len(boxes) == 1:
            ((left, top, right, bottom),) = boxes
            seen = [thing for thing in self._things if left <= thing.x <= right and top <= thing.y <= bottom]
        else:
            seen = [thing for thing in self._things if within(boxes, thing.pos)]
        for index, thing in enumerate(seen):
            # A walk that ends further from the edge than it is long cannot have crossed it.
            far = len(thing.trail)
            inside = len(boxes) == 1 and left + far <= thing.x <= right - far and top + far <= thing.y <= bottom - far
            if not inside and (trail := visible_part(thing.trail, (thing.x, thing.y), boxes)) != thing.trail:
                seen[index] = thing = replace(thing, trail=trail)
            if thing.link and all(other.id != thing.link for other in seen):
                seen[index] = replace(thing, link=0)
        return seen

    def _view(self, seat: int, boxes: tuple[Box, ...], seen: list[Thing], events: list[Event]) -> View:
        scenario, world = self._scenario, self._world
        seen = scenario.things(world, seat, seen)
        own = world.seats[seat - 1] if seat != SPECTATOR else None
        beaten = world.outcome == "victory" and own and seat not in scenario.winners(world)
        return View(
            turn=world.turn,
            seat=seat,
            steps=scenario.steps(world, seat) if own and own.creature else 0,
            sight=boxes,
            things=tuple(seen),
            events=tuple(events),
            party=self._party,
            chalice=self._chalice,
            hud=scenario.hud(world, seat, seen),
            outcome="defeat" if beaten else world.outcome,
            grave=own.grave if own else None,
        )
