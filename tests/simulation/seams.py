"""Where the programs meet the world, and what they meet instead in a simulation."""

import logging
import os
import secrets
import sys
import threading
from ipaddress import ip_address
from types import SimpleNamespace
from unittest.mock import Mock, patch

from bc_client import clock
from bc_client.seats import seat_keeper
from bc_server.cli import host
from bc_server.files import built_in_maps
from bc_server.files.library import menu
from bc_server.hosting import map_watch, room_host
from bc_server.net.limited_connection import LimitedConnection
from bc_server.rooms.table.previews import PREVIEW_SEED
from bc_server.storage import data_folder
from tests.simulation.process import Threads

KEEPERS_OF_MAPS = "bc_server.files"


def seams(sim):
    """Patches."""
    scheduler = sim.scheduler

    def note_with_the_time(slot, state, note=seat_keeper._note):
        note(slot, state)
        os.utime(slot.with_suffix(".state"), (scheduler.now, scheduler.now))

    yield from sim.disk.seams()
    yield patch.multiple(
        secrets,
        token_bytes=lambda size: scheduler.process.rng.randbytes(size),
        choice=lambda options: scheduler.process.rng.choice(options),
    )
    yield patch.object(threading.Thread, "start", side_effect=AssertionError("a real thread would not repeat"))
    yield patch.object(room_host, "ThreadPoolExecutor", lambda workers: Threads(scheduler.process))
    # A set of these is otherwise in the order of their places in memory.
    yield patch.object(LimitedConnection, "__hash__", lambda connection: int(ip_address(connection.address)))
    yield patch.object(built_in_maps, "today", lambda: "2026-10-31")
    yield patch.object(map_watch, "LOOK_SECONDS", 3600)  # or how long a real look took would set the next
    yield patch.multiple(data_folder, FileLock=Mock(), time=SimpleNamespace(time=sim.clock))
    yield patch.multiple(
        host,
        listen=lambda *_: [sim.network.listen(scheduler.process)],
        stop_signal=lambda _: sim.server.stopping,
        invitation=lambda *_: "the server is ready",
        allow_many_sockets=Mock(),
        gc=Mock(),
    )
    yield patch.object(clock, "now", lambda: scheduler.now)
    yield patch.multiple(
        seat_keeper,
        data_home=lambda: scheduler.process.owner.home,
        SeatLocks=lambda: SimpleNamespace(take=lambda slot: True, was_overtaken=lambda slot: False),
        _note=note_with_the_time,
    )
    yield patch.multiple(logging.getLogger(), handlers=[ErrorsFail(scheduler, sim.disk)])


class ErrorsFail(logging.Handler):
    """The server logs what it catches and cannot handle, such as a room's crash or a save that will not open."""

    def __init__(self, scheduler, disk):
        super().__init__(logging.WARNING)
        self._scheduler = scheduler
        self._disk = disk

    def emit(self, record):
        process = self._scheduler.process
        is_a_false_alarm = "damaged" in record.getMessage() and not self._disk.was_damaged
        if process and process.alive and (record.levelno >= logging.ERROR or is_a_false_alarm):
            self._scheduler.fail("crash", f"{process.name} logged: {self.format(record)}")


def forget_cached_work():
    """Cached work never looks at the clock, so a seed would otherwise run differently after another.

    Maps are slow to read, so those are instead always cached.
    """
    for source in menu("city", "classic").maps.values():
        source(PREVIEW_SEED)
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("bc_") else ():
            if hasattr(value, "cache_clear") and not value.__module__.startswith(KEEPERS_OF_MAPS):
                value.cache_clear()
