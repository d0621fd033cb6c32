"""Talking to a server that runs in the test's own loop."""

from websockets.asyncio.client import connect

from bc_shared import messages as m
from bc_shared.codec import decode_from_server, encode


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
