"""A loopback TCP proxy that cuts, stalls and delays the connections through it."""

import asyncio
from contextlib import suppress


class Pipe:
    def __init__(self, near, far):
        self.near, self.far = near, far
        self.held_until = {near: 0.0, far: 0.0}
        self.lag = 0.0
        self.half_open = False

    def cut(self):
        self.near.transport.abort()
        self.far.transport.abort()

    def cut_client_only(self):
        """The server goes on believing in the connection, as when a laptop changes networks."""
        self.half_open = True
        self.near.transport.abort()

    def stall(self, writer, seconds):
        self.held_until[writer] = asyncio.get_running_loop().time() + seconds

    async def carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while data := await reader.read(4096):
                await asyncio.sleep(max(self.lag, self.held_until[writer] - loop.time()))
                if not writer.is_closing():
                    writer.write(data)
        if not self.half_open:
            writer.close()


class FaultyProxy:
    def __init__(self, server_port):
        self._server_port = server_port
        self._pipes = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for pipe in self._pipes:
            pipe.cut()

    def live(self):
        return [pipe for pipe in self._pipes if not pipe.near.is_closing()]

    async def _connect(self, from_client, to_client):
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        except OSError:
            to_client.close()
            return
        self._pipes.append(pipe := Pipe(to_client, to_server))
        await asyncio.gather(pipe.carry(from_client, to_server), pipe.carry(from_server, to_client))
