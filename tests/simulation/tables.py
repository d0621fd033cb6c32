"""What is true in each room, copied from the server's memory as it changes, for the checks to judge by."""

from collections import defaultdict
from typing import NamedTuple
from unittest.mock import patch
from weakref import WeakKeyDictionary

from bc_server.engine.world import World
from bc_server.hosting.live_room import LiveRoom
from bc_server.rooms.match import Match
from bc_server.rooms.play.running_game import RunningGame
from bc_server.rooms.room import Room
from bc_shared.codec import encode


class Moment(NamedTuple):
    """A game as one turn opens."""

    game: str
    turn: int
    outcome: str | None
    seats: int
    creatures: tuple  # the id, kind, tile, HP, blood and seat of each

    def __str__(self):
        return f"{'the ending on ' if self.outcome else ''}turn {self.turn} of {self.game}, with {self.seats} seats"


class Member(NamedTuple):
    name: str
    ids: tuple[str, ...]
    friends: tuple[str, ...]
    choices: dict
    unread: tuple[str, ...]
    results: int
    tries: dict


class Game(NamedTuple):
    turn: int
    is_over: bool
    seats: tuple[str, ...]  # a member's id, or "" for a bot
    chronicle: str
    paused_by: str
    plans: bytes


class Companion(NamedTuple):
    member: str
    bloodline: str
    gifts: tuple[str, ...]
    purse: int
    wish: str
    vote: str
    removed: bool


class Chronicle(NamedTuple):
    nights: int
    playing: str
    companions: tuple[Companion, ...]


class Kept(NamedTuple):
    """All that a room must reopen with. Each is by id."""

    members: dict[str, Member]
    games: dict[str, Game]
    chronicles: dict[str, Chronicle]

    def member(self, id):
        return next((member for member in self.members.values() if id in member.ids), None)


class Seated(NamedTuple):
    id: str  # empty for a bot
    present: bool
    is_attending: bool  # a person who can be asked, and for whom no bot is playing
    plan: object


class Table(NamedTuple):
    """A room between two inputs."""

    kept: Kept
    game: str  # the one that is being played, if any
    seats: tuple[Seated, ...]
    freed: frozenset[str]
    question: object


def _kept(archive):
    members = {
        each.id: Member(
            each.name, tuple(each.ids), tuple(each.friends), dict(each.choices), tuple(each.unread), each.results,
            dict(each.tries),
        )
        for each in archive.members
        if not each.is_anonymous
    }  # fmt: skip
    games = {
        each.id: Game(
            each.turn, bool(each.result), tuple(holder.member for holder in each.seats), each.chronicle, each.paused_by,
            encode(each.pending),
        )
        for each in archive.games.values()
    }  # fmt: skip
    return Kept(members, games, {each.id: _chronicle(each.run) for each in archive.chronicles.values()})


def _chronicle(run):
    companions = (
        Companion(each.member, each.bloodline, tuple(each.gifts), each.purse, each.wish, each.vote, each.removed)
        for each in run.companions
    )
    return Chronicle(len(run.entries), run.playing, tuple(companions))


def table_of(room):
    parts = room.sittings[0].parts
    seats = tuple(
        Seated(
            each.member.id if each.member else "", bool(each.client), each.can_vote and not each.bot_plays, each.plan
        )
        for each in parts.roster.players
    )
    freed = frozenset(id for member in parts.members if parts.is_freed(member) for id in member.ids)
    return Table(_kept(room.archive), parts.state.kept.id if parts.state.kept else "", seats, freed, parts.question)


class Input(NamedTuple):
    kind: str
    client: object = None
    message: object = None


class Tables:
    def __init__(self, sim):
        self.openings = {}  # by game
        self.rooms = {}  # by name, as last opened
        self.now = {}  # likewise, its Table
        self.milestones = 0  # games begun, ended and put aside
        self._sim = sim
        self._names = WeakKeyDictionary()
        self._games = WeakKeyDictionary()  # by match
        self._moments = {}
        self._reached = defaultdict(set)  # by game
        self._latest = {}  # by game
        self._matches = {}  # likewise
        self._inside = set()

    def moment_of(self, game, view):
        return self._moments[game, view.turn, bool(view.outcome), len(view.party)]

    def latest(self, game):
        return self._latest[game]

    def match_of(self, game):
        return self._matches[game]

    def spies(self):
        """Patches that only look on."""
        yield self._after(LiveRoom, "__init__", lambda live, name, room, *_: self._opened(name, room))
        yield self._after(RunningGame, "__init__", lambda running, *_: self._met(running))
        yield patch.object(World, "tell", self._watched_telling(World.tell))
        for method in ("resolve", "add_seat", "outfit", "give_up"):
            yield self._after(Match, method, lambda match, *_: self._copy(match))
        for method in ("join", "leave", "receive", "tick", "stop"):
            yield patch.object(Room, method, self._watched_input(method, getattr(Room, method)))

    def _after(self, kind, method, look):
        original = getattr(kind, method)

        def watched(*args, **options):
            result = original(*args, **options)
            if self._sim.scheduler.process.alive:
                look(*args)
            return result

        return patch.object(kind, method, watched)

    def _watched_telling(self, original):
        def watched(world, *args, **options):
            place = len(world.news)  # a gift that hears of it may tell more
            original(world, *args, **options)
            if self._sim.scheduler.process.alive and type(world) is World:  # and not a dry run
                self._sim.secrecy.happened(world, world.news[place].event)

        return watched

    def _watched_input(self, kind, original):
        def watched(room, *args, **options):
            if room in self._inside:
                return original(room, *args, **options)
            self._inside.add(room)
            try:
                effects = original(room, *args, **options)
            finally:
                self._inside.remove(room)
            if self._sim.scheduler.process.alive:
                self._stepped(self._names[room], room, Input(kind, *args[:-1]))
            return effects

        return watched

    def _met(self, running):
        game = running.kept.id
        reached = self._reached[game].copy()
        self.openings[game], self._games[running.match] = running.saved.opening, game
        self._matches[game] = running.match
        self._copy(running.match)
        if reached:
            self._sim.losses.taken_up(self._latest[game], reached)

    def _copy(self, match):
        if game := self._games.get(match):
            world = match.world
            creatures = tuple((c.id, c.kind, c.pos, c.hp, c.blood, c.seat) for c in world.creatures)
            moment = self._latest[game] = Moment(game, world.turn, world.outcome, len(world.seats), creatures)
            self._moments[game, world.turn, bool(world.outcome), len(world.seats)] = moment
            self._reached[game].add(moment)

    def _opened(self, name, room):
        self._names[room], self.rooms[name] = name, room
        self.now[name] = table = table_of(room)
        self._sim.note(f"room {name!r} opens with {len(table.kept.members)} members and {len(table.kept.games)} games")
        self._sim.losses.opened(name, table.kept)

    def _stepped(self, name, room, given):
        if given.message:
            self._sim.note(f"from {given.client.name} in seat {given.client.seat}: {given.message}")
        before, after = self.now[name], table_of(room)
        self.now[name] = after
        self.milestones += before.game != after.game
        self._sim.losses.stepped(name, after.kept)
        self._sim.belongings.stepped(name, before, after, given)
        self._sim.secrecy.stepped(name, given.client, given.message)
        self._sim.tally.stepped(before, after, self)
