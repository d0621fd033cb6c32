"""A listening socket that lets in only as many connections as the system has room for."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from bc_server.files.shortage import is_shortage, report_shortage

if sys.platform != "win32":
    import resource

KEPT_FOR_SAVES = 16  # descriptors that connections may not take
WINDOWS_SOCKETS = 480  # select() there takes 512 at most
MAX_TURNED_AWAY = 4  # at once, while we wait for their requests
TURN_AWAY_SECONDS = RETRY_SECONDS = 1.0
BACKLOG, AT_A_TIME = 1024, 64  # connections that may wait, and that are accepted between two looks at the others

Welcome = Callable[[socket.socket], Awaitable[object]]

_LOST_WHILE_WAITING = (errno.ENOTCONN, errno.ETIMEDOUT, errno.ENETUNREACH, errno.EHOSTUNREACH, errno.EPROTO)

# On Windows, each connection of the process, and how many sockets serving it takes.
_accepted: WeakKeyDictionary[socket.socket, int] = WeakKeyDictionary()


class Listener(socket.socket):
    """It does its own accepting, since asyncio's servers let in whoever comes until the descriptors run out."""

    def __init__(self, bound: socket.socket) -> None:
        super().__init__(bound.family, bound.type, bound.proto, bound.detach())
        self.apology = b""  # sent to whoever is turned away
        self.sockets_each = 1
        self.serving = False
        self._arriving: set[asyncio.Task[None]] = set()
        self._turned_away: dict[socket.socket, asyncio.TimerHandle] = {}
        self._spare: int | None = None  # given up to make room for an apology
        self._keep_a_spare()

    def serve(self, welcome: Welcome) -> None:
        """Until it is closed. `welcome` takes over each connection's socket."""
        self.listen(BACKLOG)
        self.setblocking(False)
        self.serving = True
        self._watch(welcome)

    def close(self) -> None:
        if self.serving:
            self.serving = False
            asyncio.get_running_loop().remove_reader(self)
        while self._free_a_descriptor():
            pass
        super().close()

    def _watch(self, welcome: Welcome) -> None:
        if self.serving:
            asyncio.get_running_loop().add_reader(self, self._let_in, welcome)

    def _let_in(self, welcome: Welcome) -> None:
        for _ in range(AT_A_TIME):
            try:
                connection, _ = self.accept()
            except OSError as error:
                if is_shortage(error):
                    self._bear_shortage(welcome)
                elif not (isinstance(error, BlockingIOError | ConnectionError) or error.errno in _LOST_WHILE_WAITING):
                    raise
                return
            if not (self._keep_a_spare() and self._has_room_for(connection)):
                self._turn_away(connection)
                return
            task = asyncio.create_task(_hand_over(connection, welcome))
            self._arriving.add(task)
            task.add_done_callback(self._arriving.remove)

    def _bear_shortage(self, welcome: Welcome) -> None:
        if not self._free_a_descriptor():
            report_shortage()
            loop = asyncio.get_running_loop()
            loop.remove_reader(self)  # or whoever is waiting would wake us again at once
            loop.call_later(RETRY_SECONDS, self._watch, welcome)

    def _has_room_for(self, connection: socket.socket) -> bool:
        if sys.platform == "win32":
            if sum(sockets for other, sockets in _accepted.items() if other.fileno() != -1) >= WINDOWS_SOCKETS:
                return False
            _accepted[connection] = self.sockets_each
            return True
        # A new descriptor gets the lowest free number, so all below it are in use.
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return limit == resource.RLIM_INFINITY or connection.fileno() < limit - KEPT_FOR_SAVES

    def _keep_a_spare(self) -> bool:
        if self._spare is None:
            with suppress(OSError):
                self._spare = os.open(os.devnull, os.O_RDONLY)
        return self._spare is not None

    def _free_a_descriptor(self) -> bool:
        if self._turned_away:
            self._apologise(next(iter(self._turned_away)))
        elif self._spare is not None:
            os.close(self._spare)
            self._spare = None
        else:
            return False
        return True

    def _turn_away(self, connection: socket.socket) -> None:
        """The apology waits for the request: closing with that unread would reset the connection."""
        report_shortage()
        if len(self._turned_away) == MAX_TURNED_AWAY:
            self._free_a_descriptor()
        loop = asyncio.get_running_loop()
        connection.setblocking(False)
        loop.add_reader(connection, self._see_off, connection)
        self._turned_away[connection] = loop.call_later(TURN_AWAY_SECONDS, self._see_off, connection)

    def _see_off(self, connection: socket.socket) -> None:
        self._apologise(connection)
        self._keep_a_spare()

    def _apologise(self, connection: socket.socket) -> None:
        self._turned_away.pop(connection).cancel()
        asyncio.get_running_loop().remove_reader(connection)
        with connection:
            with suppress(OSError):
                connection.recv(4096)
            with suppress(OSError):
                connection.send(self.apology)


async def _hand_over(connection: socket.socket, welcome: Welcome) -> None:
    connection.setblocking(False)
    with suppress(OSError):  # it has gone already
        # Or a view would wait until the message before it had been acknowledged.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with suppress(OSError):  # likewise, or its TLS handshake failed
        await welcome(connection)
