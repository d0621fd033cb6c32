"""A client that the server runs for a guest. It is on the host's machine, so it reads and writes no files."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from time import thread_time

from bc_client import clock
from bc_client.front_end import FrontEnd
from bc_client.link.address import websocket_url
from bc_client.link.connection import Connection
from bc_shared.messages import NEW, PAST, PROTOCOL, Hello
from bc_shared.relay import PARCEL, FromGuest, Visit

PATIENCE = 5.0  # the server is on this machine, so if it does not answer it is gone
SHARE, BURST_SECONDS = 0.25, 1.0  # of the process's time, for one guest's keys and drawing
MOST_WAITING_INPUTS = 64
MOST_UNSENT = 64 * 1024  # bytes
BACKLOG_SECONDS = 0.1


class Guest:
    """The way to one guest, through the server, and their share of a process that others use too."""

    def __init__(self, visit: Visit, writer: asyncio.StreamWriter) -> None:
        self.visit = visit
        self.waiting: asyncio.Queue[FromGuest] = asyncio.Queue(MOST_WAITING_INPUTS)
        features = (PAST, NEW)
        hello = Hello(PROTOCOL, visit.name, visit.token, visit.password, watch=visit.watch, features=features)
        self.connection = Connection(websocket_url(visit.address), hello)
        self.connection.session.seat_code = visit.seat_code
        self._writer = writer
        self._paid_until = float("-inf")

    def send(self, data: bytes, *, is_last: bool = False) -> None:
        if not self._writer.is_closing():
            self._writer.write(PARCEL.pack(is_last, len(data)) + data)

    async def inputs(self) -> AsyncIterator[FromGuest]:
        while True:
            if self._owed or not self.waiting.empty():
                await asyncio.sleep(self._owed)
            yield await self.waiting.get()

    async def play(self, front: FrontEnd) -> None:
        front.keeps_replays, front.patience = False, PATIENCE
        await front.run(self.connection)

    @contextmanager
    def working(self) -> Iterator[None]:
        began = thread_time()
        yield
        self._paid_until = max(self._paid_until, clock.now() - BURST_SECONDS / SHARE) + (thread_time() - began) / SHARE

    @property
    def pause(self) -> float:
        """Seconds before more may be drawn: they have had their share, or have not taken what was sent."""
        return self._owed or BACKLOG_SECONDS * (self._writer.transport.get_write_buffer_size() > MOST_UNSENT)

    @property
    def _owed(self) -> float:
        return max(0.0, self._paid_until - clock.now())
