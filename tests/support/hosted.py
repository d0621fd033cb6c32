"""Talking to a server that runs in the test's own loop."""

from websockets.asyncio.client import connect

from bc_shared import messages as m
from bc_shared.codec import decode_from_server, encode
from bc_shared.long_work import report_progress


class Hold:
    """Makes a piece of work long, until `on` is cleared."""

    def __init__(self):
        self.on = True
        self.rounds = 0

    def before(self, work):
        def held(*args):
            while self.on:
                self.rounds += 1
                report_progress("Digging", 1, 4)
                report_progress("A part of the digging", 1, 2)
            return work(*args)

        return held


async def heard(websocket, *kinds):
    while not isinstance(reply := decode_from_server(await websocket.recv()), kinds):
        pass
    return reply


async def answer(websocket, message, *kinds):
    await websocket.send(encode(message))
    return await heard(websocket, *kinds)


async def seated(room_host, room, name="", features=()):
    websocket = await connect(room_host.url + room, proxy=None)
    hello = m.Hello(m.PROTOCOL, name, token=f"a token of some length{name}", features=features)
    await answer(websocket, hello, m.Whole)
    return websocket
