"""bc-server, from its flags down, as a simulated process that is started again whenever it ends."""

import asyncio
import sys
import traceback
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

from bc_server.cli import host
from bc_server.cli.settings import parse_settings
from bc_shared.errors import Mistake


class Server:
    def __init__(self, sim, flags):
        self.process = None
        self.stopping = asyncio.Event()
        self.next_flag = ""  # "new" or "free_seats", for one start only
        self._sim = sim
        self._rng = sim.rng("server")
        self._slowness = self._rng.choice((0, 0.02, 0.3))
        with patch.object(sys, "argv", ["bc-server", "--no-web", "--data-dir", str(sim.disk.folder), *flags]):
            self._args = parse_settings()
        games = sim.rng("games")
        self._settings = replace(host.room_settings(self._args), entropy=lambda: games.getrandbits(64))

    @property
    def is_up(self):
        return self.process is not None and self.process.alive and not self.stopping.is_set()

    def start(self):
        sim = self._sim
        flag, self.next_flag = self.next_flag, ""
        sim.note(f"the server starts {flag}")
        self._args.new, self._args.free_seats = flag == "new", flag == "free_seats"
        if self._args.new:
            sim.losses.set_aside(chronicles_too=sim.evening.hosts_a_chronicle)
        if self._args.free_seats:
            sim.seats.freed()
        sim.losses.seats_are_freed = self._args.free_seats
        sim.disk.recover()
        sim.losses.server_started()
        self.stopping = asyncio.Event()
        self.process = sim.new_process("the server")
        self.process.slowness = self._slowness
        self.process.start(host.serve(self._args, self._settings, SimpleNamespace(write=sim.note)), self._exited)

    def stop(self):
        self.stopping.set()

    def kill(self, *, silently=False):
        self._sim.disk.dead = True
        self._sim.losses.server_ended()
        self.process.kill(silently=silently)
        self._sim.scheduler.after(self._rng.choice((0.05, 0.5, 3, 12)), self.start)

    def cut_power(self):
        """Says whether the disk lost anything. The server may be down already."""
        if self.process.alive:
            self.kill(silently=True)
        self._sim.losses.power_cut()
        return self._sim.disk.cut_power()

    def _exited(self, task):
        error = task.exception()
        said_what_was_lost = isinstance(error, Mistake) and str(error).startswith("could not save")
        if error and not (said_what_was_lost and self._sim.losses.disk_is_in_trouble):
            self._sim.scheduler.fail("crash", "the server ended\n" + "".join(traceback.format_exception(error)))
        if not error:
            self._sim.losses.all_is_written()
        self.kill()
