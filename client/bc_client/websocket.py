"""One websocket to the server. It follows no redirect and uses no proxy, so it reaches only the address it was given.

The websockets library parses and frames, through its Sans-I/O protocol. Reading, writing and pings are here.
"""

import asyncio
import ssl
from collections import deque
from collections.abc import Callable
from typing import Self, cast

from websockets.client import ClientProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.uri import WebSocketURI, parse_uri

from bc_shared.codec import MAX_SERVER_MESSAGE
from bc_shared.fragments import Fragments
from bc_shared.messages import PROTOCOL

PING_SECONDS, PONG_SECONDS = 5, 10
PARTING_SECONDS = 1
MAX_UNSENT = 256 * 1024  # bytes
MAX_UNHEARD = 16  # messages, past which the rest is left in the socket
USER_AGENT = f"BloodChalice/{PROTOCOL}"  # some proxies challenge a request that has none


class Closed(Exception):
    def __init__(self, code: int | None) -> None:
        self.code = code


class WebSocket(asyncio.Protocol):
    def __init__(self, uri: WebSocketURI) -> None:
        self._loop = asyncio.get_running_loop()
        self._protocol = ClientProtocol(uri, max_size=MAX_SERVER_MESSAGE)
        self._fragments = Fragments()
        self._unheard: deque[bytes | str] = deque()
        self._news = asyncio.Event()  # of the handshake, a message or the end
        self._lost = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None  # for the next ping, its answer, or parting
        self._parting = False

    @classmethod
    async def open(cls, url: str, trust: ssl.SSLContext | None = None) -> Self:
        """Raises OSError and WebSocketException."""
        uri = parse_uri(url)
        tls = (trust or True) if uri.secure else None
        websocket = cls(uri)
        await websocket._loop.create_connection(lambda: websocket, uri.host, uri.port, ssl=tls)
        try:
            await websocket._shake_hands()
        except BaseException:
            websocket.cut_off()
            raise
        return websocket

    async def receive(self) -> bytes | str:
        """Raises Closed, once all that came before the end has been heard."""
        while not self._unheard:
            if self._lost.is_set():
                raise Closed(self._protocol.close_code)
            self._transport.resume_reading()
            self._news.clear()
            await self._news.wait()
        return self._unheard.popleft()

    def send(self, data: bytes) -> None:
        """It never waits, and does nothing once the connection is ending."""
        if self._protocol.state is State.OPEN:
            self._protocol.send_binary(data)
            self._write()

    async def close(self) -> None:
        """Say goodbye, and wait a little for the answer."""
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._write()
        self._transport.resume_reading()
        await self._lost.wait()

    def cut_off(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._take(event)
        self._write()
        self._news.set()
        if len(self._unheard) > MAX_UNHEARD and not self._parting:
            self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.receive_eof()
        if self._timer:
            self._timer.cancel()
        self._parting = True
        self._lost.set()
        self._news.set()

    async def _shake_hands(self) -> None:
        protocol = self._protocol
        request = protocol.connect()
        request.headers["User-Agent"] = USER_AGENT
        protocol.send_request(request)
        self._write()
        while protocol.state is State.CONNECTING and not protocol.handshake_exc:
            self._news.clear()
            await self._news.wait()
        if protocol.handshake_exc:
            raise protocol.handshake_exc
        self._set_timer(PING_SECONDS, self._ping)

    def _take(self, frame: Frame) -> None:
        try:
            message = self._fragments.add(frame)
        except UnicodeDecodeError:
            self._protocol.fail(CloseCode.INVALID_DATA, "text that is not UTF-8")
            return
        if message is not None:
            self._unheard.append(message)
        elif frame.opcode is Opcode.PONG:
            self._set_timer(PING_SECONDS, self._ping)

    def _write(self) -> None:
        transport = self._transport
        data = b"".join(self._protocol.data_to_send())
        if data and not transport.is_closing():
            transport.write(data)
            if transport.get_write_buffer_size() > MAX_UNSENT:
                self.cut_off()
        if self._protocol.close_expected():  # it is for the server to hang up first
            self._set_timer(PARTING_SECONDS, self.cut_off)
            self._parting = True

    def _ping(self) -> None:
        self._set_timer(PONG_SECONDS, self.cut_off)
        self._protocol.send_ping(b"")
        self._write()

    def _set_timer(self, seconds: float, then: Callable[[], None]) -> None:
        if not self._parting:
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_later(seconds, then)
