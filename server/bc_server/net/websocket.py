"""The server on one listening socket: it answers HTTP, and passes each websocket to a room or a browser session."""

import asyncio
import logging
import ssl
from collections.abc import Coroutine
from functools import partial
from http import HTTPStatus
from typing import Any, Protocol, Self

from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from bc_server.files.shortage import TRY_AGAIN
from bc_server.hosting.room_host import RoomHost
from bc_server.logs import ONCE
from bc_server.net.admission import Admission, address_group
from bc_server.net.greeting import greet
from bc_server.net.limited_connection import HANDSHAKE_SECONDS, PARTING_SECONDS, LimitedConnection
from bc_server.net.listener import Listener

log = logging.getLogger(__name__)

PAGE_QUERY = "?screen"  # not a path of its own, so that a proxy sends a page to the server that has its room
READ_BYTES = 16 * 1024

_TOO_BUSY = (
    "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nContent-Type: text/plain; charset=utf-8\r\n"
    f"Content-Length: {len(TRY_AGAIN)}\r\n\r\n{TRY_AGAIN}"
).encode()


class Pages(Protocol):
    """What serves browsers, if they are let in."""

    def file(self, request: Request, proxied: bool) -> Response | None: ...

    def is_own_page(self, request: Request, proxied: bool) -> bool: ...

    async def attend(self, connection: LimitedConnection, room: str, admission: Admission) -> None: ...


class WebSocketServer:
    """It serves inside `async with`. Leaving that tells every client that we are going, and waits until they have."""

    def __init__(
        self,
        room_host: RoomHost,
        admission: Admission,
        listener: Listener,
        tls: ssl.SSLContext | None = None,
        browsers: Pages | None = None,
        *,
        tunnelled: bool = False,
    ) -> None:
        self.admission = admission
        self.tunnelled = tunnelled
        self.buffer = memoryview(bytearray(READ_BYTES))
        self._room_host = room_host
        self._listener = listener
        self._stopping = False
        self._tls = tls
        self._browsers = browsers
        self._connections: set[LimitedConnection] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._all_gone = asyncio.Event()

    async def __aenter__(self) -> Self:
        secure: dict[str, Any] = {}
        if self._tls:
            secure = {"ssl_handshake_timeout": HANDSHAKE_SECONDS, "ssl_shutdown_timeout": PARTING_SECONDS}
        else:
            self._listener.apology = _TOO_BUSY
        self._server = await self._listener.serve(partial(LimitedConnection, self), ssl=self._tls, **secure)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._stopping = True
        self._server.close()
        for connection in list(self._connections):
            connection.close(CloseCode.GOING_AWAY)
        while self._connections:
            self._all_gone.clear()
            await self._all_gone.wait()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def made(self, connection: LimitedConnection) -> None:
        self._connections.add(connection)
        if self._stopping:
            connection.cut_off()

    def lost(self, connection: LimitedConnection) -> None:
        self._connections.remove(connection)
        if not self._connections:
            self._all_gone.set()

    def requested(self, connection: LimitedConnection, request: Request) -> None:
        if response := self._answer_http(connection, request):
            if request.method == "HEAD":
                response.body = b""
            connection.respond(response)
        elif connection.accept(request):
            room_name = request.path[1:].removesuffix(PAGE_QUERY)
            if self._browsers and request.path.endswith(PAGE_QUERY):
                work = self._browsers.attend(connection, room_name, self.admission)
            else:
                work = greet(connection, room_name, self._room_host, self.admission, connection.who or "")
            task = asyncio.create_task(_contain_faults(work, connection))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.remove)

    def _answer_http(self, connection: LimitedConnection, request: Request) -> Response | None:
        """None lets it become a websocket."""
        browsers = self._browsers
        wants_to_play = "websocket" in ",".join(request.headers.get_all("Upgrade")).lower()
        if request.path == "/healthz" and not wants_to_play:  # a room may have that name too
            return connection.plain_response(HTTPStatus.OK, "ok\n")
        if browsers and not wants_to_play and (file := browsers.file(request, connection.proxied)):
            return file  # even past a limit, so that the page can say which
        if self._stopping:
            return connection.plain_response(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.\n")
        if connection.who is None and not connection.refusal:
            # Only the last entry is the proxy's own word; the client may have made up the rest.
            forwarded = ",".join(request.headers.get_all("X-Forwarded-For")).rpartition(",")[2].strip()
            try:
                connection.count_as(address_group(forwarded))
            except ValueError:
                connection.count_as(address_group(connection.address))
        if browsers and wants_to_play and request.path.endswith(PAGE_QUERY):
            if browsers.is_own_page(request, connection.proxied):
                return None
            log.info("refused a page from another address; if that is your proxy's, give --public-url", extra=ONCE)
            return _forbidden(connection)
        if connection.refusal:
            return connection.plain_response(HTTPStatus.TOO_MANY_REQUESTS, f"{connection.refusal}\n")
        if not wants_to_play:
            status = HTTPStatus.NOT_FOUND if browsers else HTTPStatus.UPGRADE_REQUIRED
            return connection.plain_response(status, "This is Blood Chalice. Join with bc-client.\n")
        return _forbidden(connection) if "Origin" in request.headers else None


def _forbidden(connection: LimitedConnection) -> Response:
    """A web page must not be able to use its visitors' browsers to reach us."""
    return connection.plain_response(HTTPStatus.FORBIDDEN, "Only the game's own page may connect from a browser.\n")


async def _contain_faults(work: Coroutine[Any, Any, None], connection: LimitedConnection) -> None:
    try:
        await work
    except Exception:
        log.exception("a connection failed", extra=ONCE)
        connection.close(CloseCode.INTERNAL_ERROR)
