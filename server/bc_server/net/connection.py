"""One client's socket, guarded so that nothing it does can block the server or grow its memory."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, cast

from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import Event, State

from bc_server.logs import ONCE
from bc_server.net import rate_limit
from bc_server.net.admission import Admission, address_group
from bc_server.net.rate_limit import Flood, RateLimit
from bc_server.rooms.roster import Refusal
from bc_shared.codec import encode
from bc_shared.messages import Refused, ServerMessage

log = logging.getLogger(__name__)

MAX_UNREAD = 256 * 1024  # bytes sent but not read, beyond the largest single message
PARTING_SECONDS = 1.0  # for a refusal to be read, before the socket is cut


def _is_whole_message(frame: Frame) -> bool:
    return frame.opcode is Opcode.BINARY and frame.fin


class LimitedConnection(ServerConnection):
    def __init__(self, *args: Any, admission: Admission, tunnelled: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.admission = admission
        self.proxied = tunnelled
        self.encode: Callable[[ServerMessage], bytes] = encode
        self.who: str | None = None
        self.refusal: Refusal | None = None
        self._messages = RateLimit(rate_limit.MESSAGE_BURST, rate_limit.MESSAGES_A_SECOND, self.loop.time())
        self._bytes = RateLimit(rate_limit.BYTE_BURST, rate_limit.BYTES_A_SECOND, self.loop.time())
        self._largest_sent = 0
        self._counted = self._deaf = self._fresh_read = False
        self._idle_listener: Callable[[bytes], None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # `post` enforces a limit of its own. Were this one reached, pings and closing would hang.
        cast(asyncio.Transport, transport).set_write_buffer_limits(2**30)
        # asyncio reads into a fresh buffer of this size each time, and its default is big enough to be slow.
        if hasattr(transport, "max_size"):
            transport.max_size = 16 * 1024
        address = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
        self.proxied = self.proxied or self.admission.is_proxy(address)
        self.count_as(None if self.proxied else address_group(address))

    def count_as(self, who: str | None) -> None:
        self._uncount()
        self.who = who
        try:
            self.admission.enter(who)
            self._counted = True
        except Refusal as refusal:
            self.refusal = refusal  # answered when its request comes, if that is soon
            self.loop.call_later(PARTING_SECONDS, self.transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._uncount()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Counts raw bytes, because pings and fragments never show up as messages."""
        if self._deaf:
            return
        if self._bytes.spend(len(data), self.loop.time()):
            self._fresh_read = True
            super().data_received(data)
            self._cut_if_not_reading()
        else:
            self.refuse(Flood())

    def process_event(self, event: Event) -> None:
        """The first message of a read goes straight to an idle listener, saving a trip round the event loop."""
        if self._idle_listener and self._fresh_read and isinstance(event, Frame) and _is_whole_message(event):
            self._fresh_read = False
            self._idle_listener(bytes(event.data))
        else:
            if isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._idle_listener = None  # it must take this one from the queue before any later one
            super().process_event(event)

    async def listen(self, hear: Callable[[bytes | str], None]) -> None:
        """Pass on every message within the allowance, in order. It ends by raising ConnectionClosed."""

        def metered(data: bytes | str) -> None:
            if not self._messages.spend(1, self.loop.time()):
                self.refuse(Flood())
            elif self.refusal is None:
                hear(data)

        while True:
            self._idle_listener = metered
            data = await self.recv()
            self._idle_listener = None
            metered(data)
            await asyncio.sleep(0)  # recv does not yield while a burst is queued, and other rooms are waiting

    def turn_played(self) -> None:
        """A table of programs runs as fast as it can, so each turn earns a little more to say."""
        self._messages.grant(rate_limit.MESSAGES_A_TURN)
        self._bytes.grant(rate_limit.BYTES_A_TURN)

    def post(self, message: ServerMessage) -> None:
        """Send without ever waiting."""
        self.post_bytes(self.encode(message), message.code if isinstance(message, Refused) else None)

    def post_bytes(self, data: bytes, close_with: str | None = None) -> None:
        if self.protocol.state is not State.OPEN or self.transport.is_closing():
            return
        if len(data) > self._largest_sent:
            self._largest_sent = len(data)
        self.protocol.send_binary(data)
        if close_with is not None:
            self.protocol.send_close(CloseCode.POLICY_VIOLATION, close_with)
            self.loop.call_later(PARTING_SECONDS, self.transport.abort)
        self.send_data()
        self._cut_if_not_reading()

    def refuse(self, refusal: Refusal) -> None:
        if self._deaf:
            return
        # A client that is told to try again does so every few seconds.
        log.info("refused %s: %s", self.who, refusal.code, extra=ONCE if refusal.code == "busy" else None)
        self.refusal = refusal
        self.post(Refused(refusal.code, str(refusal), refusal.retry))
        if isinstance(refusal, Flood):
            self._deaf = True
            self.transport.pause_reading()
            self.loop.call_later(PARTING_SECONDS, self.transport.abort)

    def _cut_if_not_reading(self) -> None:
        if self.transport.get_write_buffer_size() > MAX_UNREAD + self._largest_sent:
            self.transport.abort()

    def _uncount(self) -> None:
        if self._counted:
            self._counted = False
            self.admission.leave(self.who)
