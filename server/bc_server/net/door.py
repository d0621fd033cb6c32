"""The websocket door: from a TCP connection to a guest in a room."""

import asyncio
import logging
import re
import socket
import ssl
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from bc_server.net.connection import Guarded
from bc_server.net.gate import Gate, visitor
from bc_server.net.hall import Hall, LiveRoom
from bc_server.rooms.roster import Guest, Refusal
from bc_shared.codec import MAX_CLIENT_MESSAGE, Malformed, WrongProtocol, decode_from_client
from bc_shared.messages import ROOM_NAME, Error, Hello

HELLO_SECONDS = 5  # for the handshake, and again for the hello
PING_SECONDS, PONG_SECONDS = 15, 10

# The library would log a traceback for every port scan.
_QUIET = logging.getLogger("bc_server.net.websockets")
_QUIET.setLevel(logging.CRITICAL)


async def open_door(hall: Hall, gate: Gate, listener: socket.socket, tls: ssl.SSLContext | None = None) -> Server:
    secure: dict[str, Any] = {"ssl": tls} if tls else {}
    return await serve(
        partial(_attend, hall),
        sock=listener,
        backlog=1024,
        create_connection=cast(type[ServerConnection], partial(Guarded, gate=gate)),
        process_request=_screen,
        origins=[None],  # a web page must not be able to use its visitors' browsers to reach us
        server_header=None,
        compression=None,
        max_size=MAX_CLIENT_MESSAGE,
        open_timeout=HELLO_SECONDS,
        ping_interval=PING_SECONDS,
        ping_timeout=PONG_SECONDS,
        close_timeout=1,
        logger=_QUIET,
        **secure,
    )


def _screen(connection: ServerConnection, request: Request) -> Response | None:
    guarded = cast(Guarded, connection)
    if request.path == "/healthz":
        return connection.respond(HTTPStatus.OK, "ok\n")
    if guarded.who is None and not guarded.refusal:
        # Only the last entry is the proxy's own word; the client may have made up the rest.
        forwarded = ",".join(request.headers.get_all("X-Forwarded-For")).rpartition(",")[2].strip()
        try:
            guarded.count_as(visitor(forwarded))
        except ValueError:
            guarded.count_as(visitor(connection.remote_address[0]))
    if guarded.refusal:
        return connection.respond(HTTPStatus.TOO_MANY_REQUESTS, f"{guarded.refusal}\n")
    if "Upgrade" not in request.headers:
        return connection.respond(HTTPStatus.UPGRADE_REQUIRED, "This is Blood Chalice. Join with bc-client.\n")
    return None


async def _attend(hall: Hall, connection: ServerConnection) -> None:
    guarded = cast(Guarded, connection)
    room: LiveRoom | None = None
    try:
        hello = await _hear_hello(guarded)
        await guarded.gate.check_password(guarded.who or "", hello.password)
        guest = Guest.greeted(hello)
        room = hall.room(_room_name(guarded))
        room.join(guest, guarded)
        await guarded.listen(partial(_hear, guarded, room, guest))
    except Refusal as refusal:
        guarded.refuse(refusal)
    except ConnectionClosed:
        pass
    finally:
        if room:
            goodbye = guarded.protocol.close_rcvd
            room.leave(guest, on_purpose=goodbye is not None and goodbye.code == CloseCode.NORMAL_CLOSURE)


async def _hear_hello(guarded: Guarded) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = decode_from_client(await guarded.recv())
    except TimeoutError:
        raise Refusal("hello", f"No hello came within {HELLO_SECONDS} seconds.", retry=True) from None
    except Malformed as error:
        raise Refusal("protocol" if isinstance(error, WrongProtocol) else "hello", str(error)) from None
    if not isinstance(message, Hello):
        raise Refusal("hello", "The first message must be a hello.")
    return message


def _room_name(guarded: Guarded) -> str:
    name = guarded.request.path[1:] if guarded.request else ""
    if name and not re.fullmatch(ROOM_NAME, name):
        raise Refusal("room", "A room's name is up to 32 small letters, digits, - and _.")
    return name


def _hear(guarded: Guarded, room: LiveRoom, guest: Guest, data: bytes | str) -> None:
    try:
        room.receive(guest, decode_from_client(data))
    except Malformed as error:
        guarded.post(Error(str(error)))
