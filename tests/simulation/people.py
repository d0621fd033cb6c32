"""The people at the tables. Each runs the real client, on a computer that keeps its seats' secrets."""

import traceback
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from bc_client.connection import Connection, JoinFailed
from bc_client.seat_keeper import SeatKeeper
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.seat_codes import token_of_code
from bc_shared.seat_proof import hash_of
from tests.simulation.habits import Habits


@dataclass(eq=False)
class Computer:
    person: "Person"
    home: Path
    tokens: set[str] = field(default_factory=set)  # the hash of each that it was ever given


class WatchedKeeper(SeatKeeper):
    def __init__(self, computer, *args):
        super().__init__(*args)
        self._computer = computer

    def fresh(self):
        secret = super().fresh()
        self._computer.tokens.add(hash_of(secret.token))
        return secret


class Person:
    def __init__(self, sim, number, name, room, *, watches=False, program=False, proves=True):
        """One who does not prove their token shows it, as a client written from the protocol's page may."""
        self.name, self.room, self.watches, self.program = name, room, watches, program
        self.label = f"{name} (person {number})"
        self.rng = sim.rng(self.label)
        self.process = self.session = None
        self.connected = self.found_it_full = False
        self.idle_until = self.away_until = 0.0
        self.diligent = False  # does only what moves the game on
        self._sim = sim
        self._proves = proves
        self._homes = (sim.folder / f"computer-{number}-{n}" for n in count())
        self._seat_code, self._keeper = "", None
        self.change_computer()

    @property
    def is_running(self):
        return self.process is not None and self.process.alive

    def tokens_to_offer(self):
        """Once a client has been let in, it keeps to the secrets that it has used."""
        return {hash_of(secret.token) for secret in self._keeper._used} if self.session else self.computer.tokens

    def change_computer(self, *, with_code=False):
        self._seat_code = self.session.seat_code if with_code and self.session else ""
        self.computer = Computer(self, next(self._homes))
        if self._seat_code:
            self.computer.tokens.add(hash_of(token_of_code(self._seat_code)))

    def start(self):
        if self._sim.scheduler.now < self.away_until:
            self._sim.scheduler.after(1, self.start)
            return
        self._sim.note(f"{self.label} starts a client")
        self.session = None
        self.process = self._sim.new_process(self.label, self.computer)
        self.process.start(self._attend(self.computer), self._exited)

    def kill(self, *, silently=False):
        self.process.kill(silently=silently)
        self.connected = False
        self.away_until = self._sim.scheduler.now + self.rng.choice((0, 0, 0, 0, 5, 30))
        self._sim.scheduler.after(self.rng.choice((0.05, 1)), self.start)

    async def _attend(self, computer):
        url, keeper, token = f"ws://server.invalid:7666/{self.room}", None, ""
        if self._proves:
            keeper = self._keeper = WatchedKeeper(computer, url, self.name, self._seat_code)
        else:
            token = f"the token on {computer.home.name}"
            computer.tokens.add(hash_of(token))
        hello = m.Hello(m.PROTOCOL, self.name, token, watch=self.watches, program=self.program)
        connection = Connection(url, hello, None, keeper)
        await connection.open()
        self.session, self.connected, self._seat_code = connection.session, True, ""
        self.found_it_full = False
        await Habits(self, self._sim).run(connection)
        if keeper:
            keeper.note("left")

    def _exited(self, task):
        error = task.exception()
        self._sim.note(f"{self.label}'s client ends: {error or 'they quit'}")
        if isinstance(error, JoinFailed):
            if not error.retry:
                self._sim.seats.gave_up(self, error)
                self.found_it_full = error.code == "full"
            if error.code == "removed":
                self.change_computer()
        elif isinstance(error, Mistake) and self._seat_code:
            self.change_computer()  # the code was of a seat that has gone
        elif error:
            self._sim.scheduler.fail("crash", f"{self.label}'s client\n{''.join(traceback.format_exception(error))}")
        self.kill()
