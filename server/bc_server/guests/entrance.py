"""Where guests' clients run, and the loopback port through which they join."""

import asyncio
import secrets
from contextlib import AsyncExitStack

from bc_server.guests.pool import GuestPool
from bc_server.hosting.room_host import RoomHost
from bc_server.net.addresses import listen, port_of
from bc_server.net.admission import Admission
from bc_server.net.websocket import WebSocketServer


class GuestEntrance:
    """The private port. Guests are counted where they come in, so it need only keep out everyone else."""

    def __init__(self, room_host: RoomHost, max_connections: int) -> None:
        self.password = secrets.token_hex(16)
        self.pool = GuestPool(self.password)
        self._room_host = room_host
        self._admission = Admission(self.password, 2 * max_connections, 2 * max_connections)
        self._opening = asyncio.Lock()
        self._serving = AsyncExitStack()
        self._port = 0

    async def address(self, room: str) -> str:
        """The port is opened for the first guest."""
        async with self._opening:
            if not self._port:
                sockets = listen("127.0.0.1", 0)
                await self._serving.enter_async_context(WebSocketServer(self._room_host, self._admission, sockets[0]))
                self._port = port_of(sockets)
        return f"127.0.0.1:{self._port}/{room}"

    async def close(self) -> None:
        self.pool.close()
        await self._serving.aclose()
