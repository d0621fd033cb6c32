"""What is true in each room, copied from the server's memory as it changes, for the checks to judge by."""

from collections import defaultdict
from typing import NamedTuple
from unittest.mock import patch
from weakref import WeakKeyDictionary

from bc_server.engine.world import World
from bc_server.net.live_room import LiveRoom
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.match import Match
from bc_server.rooms.room import Room
from bc_server.rooms.running_game import RunningGame


class Moment(NamedTuple):
    """A game as one turn opens."""

    game: str
    turn: int
    outcome: str | None
    seats: int
    creatures: tuple  # the id, kind, tile, HP, blood and seat of each

    def __str__(self):
        return f"{'the ending on ' if self.outcome else ''}turn {self.turn} of {self.game}, with {self.seats} seats"


class Holder(NamedTuple):
    name: str
    token_hash: str
    present: bool


class Table(NamedTuple):
    """A room between two inputs."""

    start: object  # of the latest game, if there has been one
    holders: tuple[Holder, ...]  # of that game's seats
    running: bool
    chronicle: object


def table_of(room):
    parts = room._parts
    if running := room.running:
        holders = (Holder(player.name, player.token_hash, bool(player.client)) for player in parts.roster.players)
        return Table(running.start, tuple(holders), True, parts.camp.kept)
    if parts.past_games:
        last = parts.past_games[-1]._game
        holders = (Holder(player.name, player.token_hash, False) for player in last.players)
        return Table(last.start, tuple(holders), False, parts.camp.kept)
    return Table(None, (), False, parts.camp.kept)


class Tables:
    def __init__(self, sim):
        self.starts = {}  # by game
        self.rooms = {}  # by name, as last opened
        self.milestones = 0  # games begun and ended
        self._sim = sim
        self._names = WeakKeyDictionary()
        self._games = WeakKeyDictionary()  # by match
        self._moments = {}
        self._latest = {}  # by game
        self._unreported = defaultdict(list)  # moments, by game
        self._vacated = defaultdict(list)  # seats, by game, during the input that is being taken
        self._inside = set()

    def moment_of(self, game, view):
        return self._moments[game, view.turn, bool(view.outcome), len(view.party)]

    def latest(self, game):
        return self._latest[game]

    def spies(self):
        """Patches that only look on."""
        yield self._after(LiveRoom, "__init__", lambda live, name, room, *_: self._opened(name, room))
        yield self._after(RunningGame, "__init__", lambda running, *_: self._met(running.start, running.match))
        yield self._after(RunningGame, "evict", lambda running, seat, _: self._vacated[running.start.game].append(seat))
        yield self._after(FinishedGame, "__init__", lambda _, saved, *__: self._met_ended(saved))
        yield self._after(World, "tell", lambda world, *_: self._sim.secrecy.happened(world))
        for method in ("resolve", "add_seat", "give_up"):
            yield self._after(Match, method, lambda match, *_: self._copy(match))
        for method in ("join", "leave", "receive", "tick"):
            yield patch.object(Room, method, self._watched_input(getattr(Room, method)))

    def _after(self, kind, method, look):
        original = getattr(kind, method)

        def watched(*args, **options):
            result = original(*args, **options)
            if self._sim.scheduler.process.alive:
                look(*args)
            return result

        return patch.object(kind, method, watched)

    def _watched_input(self, original):
        def watched(room, *args, **options):
            if room in self._inside:
                return original(room, *args, **options)
            before = table_of(room)
            self._inside.add(room)
            try:
                effects = original(room, *args, **options)
            finally:
                self._inside.remove(room)
            if self._sim.scheduler.process.alive:
                self._stepped(self._names[room], before, table_of(room), *args[:-1])
            return effects

        return watched

    def _met(self, start, match):
        self.starts[start.game], self._games[match] = start, start.game
        self._copy(match)

    def _met_ended(self, saved):
        if saved.match not in self._games:
            self._met(saved.start, saved.match)
        self._sim.seats.ended(saved.start.game, [player.token_hash for player in saved.players])

    def _copy(self, match):
        if game := self._games.get(match):
            world = match.world
            creatures = tuple((c.id, c.kind, c.pos, c.hp, c.blood, c.seat) for c in world.creatures)
            moment = self._latest[game] = Moment(game, world.turn, world.outcome, len(world.seats), creatures)
            self._moments[game, world.turn, bool(world.outcome), len(world.seats)] = moment
            self._unreported[game].append(moment)

    def _opened(self, name, room):
        self._names[room], self.rooms[name] = name, room
        table = table_of(room)
        moment = self._unreported.pop(table.start.game)[-1] if table.start else None
        self._sim.note(f"room {name!r} opens at {moment or 'a new lobby'}")
        self._sim.losses.opened(name, table, moment)
        self._sim.seats.opened(name, table)
        self._sim.tally.opened(table)

    def _stepped(self, name, before, after, client=None, message=None):
        if message:
            self._sim.note(f"from {client.name} in seat {client.seat}: {message}")
        moments = self._unreported.pop(after.start.game, []) if after.start else []
        self.milestones += before.running != after.running
        for seat in self._vacated.pop(after.start.game, ()) if after.start else ():
            self._sim.losses.vacated(name, seat)
        self._sim.losses.stepped(name, before, after, moments)
        self._sim.seats.stepped(name, before, after, client, message)
        self._sim.secrecy.stepped(name, client, message)
        self._sim.tally.stepped(before, after, moments)
