"""Each seat's view of the world. Everything sent to a player during a game is filtered here."""

from typing import Any

from msgspec.structs import replace

from bc_server.engine.creatures import Creature
from bc_server.engine.scenario import Scenario
from bc_server.engine.world import EVERY_SEAT, World
from bc_shared.grid import Box
from bc_shared.orders import NO_PLANS
from bc_shared.sight import only_heard, things_seen
from bc_shared.view import SPECTATOR, ActionOffer, Event, Thing, View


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
        sight = self._sight(seat)
        seen = self._things if sight is self._whole_map else things_seen(sight, self._things)
        return self._view(seat, sight, seen, list(self.heard(seat).values()))

    def everything(self) -> View:
        """For replays, which are made only once the game is over."""
        return self._view(SPECTATOR, self._whole_map, self._things, [news.event for news in self._world.news])

    def heard(self, seat: int) -> dict[int, Event]:
        """The events that the seat knows of, by their places in the turn's news."""
        sees_all = self._world.stage.vision is None
        eyes = 1 << seat if sees_all else self._world.eyes(seat)
        events = {}
        for index, news in enumerate(self._world.news):
            if news.seen_by & eyes or (sees_all and not news.private):
                events[index] = news.event
            elif news.public:
                events[index] = only_heard(news.event)
        return events

    def _sight(self, seat: int) -> tuple[Box, ...]:
        world = self._world
        vision = world.stage.vision
        if vision is None or self._scenario.reveals_all(world):
            return self._whole_map
        if world.eyes(seat) == EVERY_SEAT:
            return tuple(vision.box(vampire.pos) for vampire in world.vampires())
        return (vision.box(world.creatures.by_id[world.seats[seat - 1].creature].pos),)

    def _offers(self, vampire: Creature) -> tuple[ActionOffer, ...]:
        keyed = (action for action in self._scenario.actions if action.terms.key)
        return tuple(offer for action in keyed if (offer := action.offer(self._world, vampire, action.terms)))

    def _view(self, seat: int, sight: tuple[Box, ...], seen: list[Thing], events: list[Event]) -> View:
        scenario, world = self._scenario, self._world
        seen = scenario.things(world, seat, seen)
        own = world.seats[seat - 1] if seat != SPECTATOR else None
        body = world.body(own) if own else None
        beaten = world.outcome == "victory" and own and seat not in scenario.winners(world)
        hud = scenario.hud(world, seat, seen)
        if body and not world.outcome and (offers := self._offers(body)):
            hud = replace(hud, actions=offers)
        view = View(
            turn=world.turn,
            seat=seat,
            steps=scenario.steps(world, seat) if body else 0,
            sight=sight,
            things=tuple(seen),
            events=tuple(events),
            party=self._party,
            chalice=self._chalice,
            hud=hud,
            outcome="defeat" if beaten else world.outcome,
            grave=own.grave if own else None,
        )
        forecast = scenario.forecast(world.stage, view, (), NO_PLANS) if body and not world.outcome else None
        return view if forecast is None else replace(view, hud=replace(hud, forecast=forecast))
