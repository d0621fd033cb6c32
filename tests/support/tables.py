"""A room with no sockets, and a clock that the test moves. Every message still goes through the codec."""

from itertools import count

from bc_client.session import Session
from bc_server.files.library import find_map
from bc_server.loading.game_config import Menu
from bc_server.loading.mapfile import parse_map
from bc_server.rooms.effects import Save, Send
from bc_server.rooms.replays import make_replay
from bc_server.rooms.room import Room
from bc_server.rooms.roster import Client
from bc_server.rooms.save_records import read_save
from bc_server.rooms.state import RoomSettings
from bc_shared import messages as m
from bc_shared.codec import decode_from_client, decode_from_server, encode
from bc_shared.orders import Order
from tests.support.boards import NO_EVENTS, drawn

YARD = """
    ############
    #C1.2.3.4..#
    #..........#
    ############
"""


class Person:
    def __init__(self, table, name, token, **hello):
        self.table = table
        self.client = Client.greeted(m.Hello(m.PROTOCOL, name, token, **hello))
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
    def view(self):
        return self.session.view


class Table:
    def __init__(self, picture=YARD, rules=NO_EVENTS, **settings):
        first = parse_map(drawn(picture), "drawn") if isinstance(picture, str) else picture or find_map("city")(0)
        menu = Menu({"first": lambda seed: first, "city": find_map("city")}, "house.toml", rules, "signature")
        self.settings = RoomSettings(menu, count(1000).__next__, **settings)
        self.now = 100.0
        self.room = Room(self.settings, self.now)
        self.save = self.previous_save = b""
        self.effects = []
        self._people = {}

    def join(self, name, token=None, **hello):
        person = Person(self, name, token or f"the secret token of {name}", **hello)
        self._people[person.client] = person
        self.carry_out(self.room.join(person.client, self.now))
        return person

    def start(self, *names, **hello):
        people = [self.join(name, **hello) for name in names]
        people[0].send(m.Start())
        return people

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.room.wake_at) is not None and due <= end:
            self.now = max(self.now, due)
            self.carry_out(self.room.tick(self.now))
        self.now = end

    def bot_order(self, person):
        return self.room.running.match.bot_order(person.view.seat)

    def restart(self):
        self.room = Room(self.settings, self.now, read_save(self.save)[0], read_save(self.previous_save)[0])

    def carry_out(self, effects):
        self.effects += effects
        for effect in effects:
            if isinstance(effect, Save):
                self.previous_save = self.save if effect.new_file else self.previous_save
                self.save = effect.data if effect.new_file else self.save + effect.data
            elif isinstance(effect, Send):
                person = self._people[effect.client]
                person.frames.append(encode(effect.message))
                person.messages.append(decode_from_server(person.frames[-1]))
                for hear in person.listeners:
                    hear(person.messages[-1])

    @property
    def world(self):
        return self.room.running.match.world


def replay_of(save):
    return make_replay(save, read_save(save)[0])
