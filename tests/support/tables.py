"""A room with a real database, no sockets, and a clock that the test moves. Messages still go through the codec."""

import time
import weakref
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bc_client.link.connection import FEATURES
from bc_client.session import Session
from bc_server.cli.host import code_and_token
from bc_server.files.library import find_map, menu
from bc_server.loading.game_config import Menu
from bc_server.loading.mapfile import parse_map
from bc_server.rooms.kept.replays import replay_of
from bc_server.rooms.kept.store import Shelf
from bc_server.rooms.room import Room
from bc_server.rooms.table.effects import Alert, Save, Send, TellHost
from bc_server.rooms.table.roster import Client
from bc_server.rooms.table.settings import RoomSettings
from bc_server.storage.data_folder import DataFolder
from bc_shared import messages as m
from bc_shared.codec import decode_from_client, decode_from_server, encode
from bc_shared.orders import Order
from bc_shared.seat_keys import SeatKey, identity_of
from tests.support.boards import NO_EVENTS, drawn

YARD = """
    ############
    #C1.2.3.4..#
    #..........#
    ############
"""


def secret_of(name):
    """The stored fixtures know their people by this, as a token."""
    return f"the secret token of {name}"


class Person:
    def __init__(self, table, name, token, **hello):
        self.table = table
        """Without a token they have proved a key, as bc-client does."""
        self.token = secret_of(name) if token is None else token
        ids = (identity_of(SeatKey(self.token).public),) if token is None else None
        self.client = Client.greeted(m.Hello(m.PROTOCOL, name, token or "", **{"features": FEATURES} | hello), ids=ids)
        self.session = Session(self.send)
        self.frames = []
        self.messages = []
        self.listeners = [self.session.receive]

    def send(self, message):
        self.table.carry_out(self.table.room.receive(self.client, decode_from_client(encode(message)), self.table.now))

    def play(self, steps=""):
        self.session.play(Order(steps))

    def leave(self, on_purpose=True):
        self.table.carry_out(self.table.room.leave(self.client, self.table.now, on_purpose=on_purpose))

    def got(self, kind):
        return [message for message in self.messages if isinstance(message, kind)]

    @property
    def error(self):
        assert isinstance(self.messages[-1], m.Error), self.messages[-1]
        return self.messages[-1].message

    @property
    def told(self):
        return " ".join(notice.text for notice in self.got(m.Notice))

    @property
    def lobby(self):
        return self.session.seating.lobby

    @property
    def question(self):
        return self.session.seating.question

    @property
    def view(self):
        return self.session.view


def room_settings(offered, clock=None, **settings):
    return RoomSettings(offered, count(1000).__next__, clock or time.time, code_and_token, "0", **settings)


def _clear_up(opened, scratch):
    opened.pop().database._disconnect()  # with no flush: the collector may run while a simulation has the disk
    scratch.cleanup()


class Table:
    def __init__(self, picture=YARD, rules=NO_EVENTS, folder=None, **settings):
        first = parse_map(drawn(picture), "drawn") if isinstance(picture, str) else picture or find_map("city")(0)
        offered = Menu({"first": lambda seed: first, "city": find_map("city")}, "house.toml", rules, "first", "")
        ticks, table = count(), weakref.ref(self)
        began = time.time()
        self.settings = room_settings(offered, lambda: began + table().now + next(ticks) / 1000, **settings)
        self.now = 100.0
        self.effects = []
        self._people = {}
        scratch = TemporaryDirectory()
        self.path = Path(folder or scratch.name)
        self._opened = [DataFolder(self.path)]
        weakref.finalize(self, _clear_up, self._opened, scratch)
        self.room = Room(self.settings, self.store, self.now)

    @property
    def database(self):
        return self._opened[0].database

    @property
    def store(self):
        return self.database.room("")

    def join(self, name, token=None, **hello):
        person = Person(self, name, token, **hello)
        self._people[person.client] = person
        self.carry_out(self.room.join(person.client, self.now))
        return person

    def start(self, *names, **hello):
        people = [self.join(name, **hello) for name in names]
        people[0].send(m.Start())
        for person in reversed(people) if people[0].lobby and people[0].lobby.goes_on else ():  # it made camp first
            person.send(m.Start())
        return people

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.room.wake_at) is not None and due <= end:
            self.now = max(self.now, due)
            self.carry_out(self.room.tick(self.now))
        self.now = end

    def bot_order(self, person):
        return self.room.running.match.bot_order(person.view.seat)

    def restart(self, map_name=None, rules=None, meanwhile=None, **flags):
        """As after a kill. Naming a map or rules makes it another command; `new` and `free_seats` hold for once."""
        self._opened.pop().release()
        if meanwhile:
            meanwhile()
        self._opened.append(DataFolder(self.path))
        if map_name is not None or rules is not None:
            offered = menu(map_name or "city", rules or "classic")
            flags |= {"menu": offered, "names_map": bool(map_name), "names_rules": bool(rules)}
        launch = str(int(self.settings.launch) + 1)
        self.settings = replace(self.settings, **{"launch": launch, "new": False, "free_seats": False} | flags)
        self.room = Room(self.settings, self.store, self.now)

    def bring_in(self, old_file, name="table.save"):
        """Restart, with that in the data folder."""
        self.restart(meanwhile=lambda: (self.path / name).write_bytes(old_file.read_bytes()))

    def stored(self, *shelves):
        return b"".join(row.body for shelf in shelves or Shelf for row in self.store.rows(shelf))

    def replay(self):
        """Of the latest finished game."""
        latest = max((game for game in self.room.archive.games.values() if game.result), key=lambda game: game.played)
        return replay_of(self.store, latest.id)[0]

    @property
    def told_the_host(self):
        return [effect.line for effect in self.effects if isinstance(effect, TellHost)]

    @property
    def alerts(self):
        return [effect.line for effect in self.effects if isinstance(effect, Alert)]

    def carry_out(self, effects):
        self.effects += effects
        for effect in effects:
            if isinstance(effect, Save):
                self.store.write(effect.changes)
            elif isinstance(effect, Send):
                person = self._people[effect.client]
                person.frames.append(encode(effect.message))
                person.messages.append(decode_from_server(person.frames[-1]))
                for hear in person.listeners:
                    hear(person.messages[-1])

    @property
    def world(self):
        return self.room.running.match.world
