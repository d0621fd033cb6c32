"""The websocket handler: from a TCP connection to a client in a room."""

import asyncio
import logging
import re
import ssl
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import replace
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from bc_server.files.shortage import TRY_AGAIN
from bc_server.logs import ONCE
from bc_server.net.admission import Admission, address_group
from bc_server.net.connection import LimitedConnection
from bc_server.net.listener import Listener
from bc_server.net.live_room import LiveRoom
from bc_server.net.room_host import RoomHost
from bc_server.net.seat_challenge import SeatChallenge
from bc_server.rooms.roster import Client, Refusal
from bc_shared.codec import MAX_CLIENT_MESSAGE, Malformed, WrongProtocol, decode_from_client
from bc_shared.messages import PROGRESS, ROOM_NAME, ClientMessage, Error, Hello
from bc_shared.seat_proof import Seal

if TYPE_CHECKING:
    from bc_server.net.browser import Browsers

log = logging.getLogger(__name__)

PAGE_QUERY = "?screen"  # not a path of its own, so that a proxy sends a page to the server that has its room
HELLO_SECONDS = 5  # for the handshake, and again for the hello
PING_SECONDS, PONG_SECONDS = 15, 10

_TOO_BUSY = (
    "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nContent-Type: text/plain; charset=utf-8\r\n"
    f"Content-Length: {len(TRY_AGAIN)}\r\n\r\n{TRY_AGAIN}"
).encode()

# The library would log a traceback for every port scan.
_QUIET = logging.getLogger("bc_server.net.websockets")
_QUIET.setLevel(logging.CRITICAL)


async def serve_websockets(
    room_host: RoomHost,
    admission: Admission,
    listener: Listener,
    tls: ssl.SSLContext | None = None,
    browsers: "Browsers | None" = None,
    *,
    tunnelled: bool = False,
) -> Server:
    """With `tunnelled`, only our own tunnel connects, and it says whose each connection is."""

    async def attend(connection: ServerConnection) -> None:
        if browsers and connection.request and connection.request.path.endswith(PAGE_QUERY):
            await browsers.attend(cast(LimitedConnection, connection))
        else:
            await _serve_client(room_host, connection)

    limited = partial(LimitedConnection, admission=admission, tunnelled=tunnelled)
    secure: dict[str, Any] = {"ssl": tls} if tls else {}
    if not tls:
        listener.apology = _TOO_BUSY
    return await serve(
        attend,
        sock=listener,
        backlog=1024,
        create_connection=cast(type[ServerConnection], limited),
        process_request=partial(_answer_http, browsers),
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


def _answer_http(browsers: "Browsers | None", connection: ServerConnection, request: Request) -> Response | None:
    limited = cast(LimitedConnection, connection)
    wants_to_play = "websocket" in ",".join(request.headers.get_all("Upgrade")).lower()
    if request.path == "/healthz" and not wants_to_play:  # a room may have that name too
        return connection.respond(HTTPStatus.OK, "ok\n")
    if browsers and not wants_to_play and (file := browsers.files.response(request.path)):
        return file  # even past a limit, so that the page can say which
    if limited.who is None and not limited.refusal:
        # Only the last entry is the proxy's own word; the client may have made up the rest.
        forwarded = ",".join(request.headers.get_all("X-Forwarded-For")).rpartition(",")[2].strip()
        try:
            limited.count_as(address_group(forwarded))
        except ValueError:
            limited.count_as(address_group(connection.remote_address[0]))
    if browsers and wants_to_play and request.path.endswith(PAGE_QUERY):
        if browsers.is_own_page(request, limited.proxied):
            return None
        log.info("refused a page from another address; if that is your proxy's, give --public-url", extra=ONCE)
        return _forbidden(connection)
    if limited.refusal:
        return connection.respond(HTTPStatus.TOO_MANY_REQUESTS, f"{limited.refusal}\n")
    if not wants_to_play:
        status = HTTPStatus.NOT_FOUND if browsers else HTTPStatus.UPGRADE_REQUIRED
        return connection.respond(status, "This is Blood Chalice. Join with bc-client.\n")
    return _forbidden(connection) if "Origin" in request.headers else None


def _forbidden(connection: ServerConnection) -> Response:
    """A web page must not be able to use its visitors' browsers to reach us."""
    return connection.respond(HTTPStatus.FORBIDDEN, "Only the game's own page may connect from a browser.\n")


async def _serve_client(room_host: RoomHost, connection: ServerConnection) -> None:
    limited = cast(LimitedConnection, connection)
    room: LiveRoom | None = None
    try:
        hello = await _read_hello(limited)
        await limited.admission.check_password(limited.who or "", hello.password)
        seal, on_news = None, limited.post if PROGRESS in hello.features else None
        async with room_host.entering(room_name(limited), on_news) as entered:
            if hello.salt:
                challenge = SeatChallenge(hello, entered.room.known_tokens(), entered.room.seated_tokens())
                limited.post(challenge.message)
                token, seal = challenge.check(await _read_message(limited))
                hello = replace(hello, token=token)
            client = Client.greeted(hello)
            await entered.drop_dead_rival(client)
            room = entered
            await room.join(client, limited)
        await limited.listen(partial(_pass_to_room, limited, room, client, seal))
    except Refusal as refusal:
        limited.refuse(refusal)
    except ConnectionClosed:
        pass
    finally:
        if room:
            goodbye = limited.protocol.close_rcvd
            room.leave(client, on_purpose=goodbye is not None and goodbye.code == CloseCode.NORMAL_CLOSURE)


async def _read_message(limited: LimitedConnection) -> ClientMessage:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            return decode_from_client(await limited.recv())
    except TimeoutError:
        raise Refusal("hello", f"No hello came within {HELLO_SECONDS} seconds.", retry=True) from None
    except Malformed as error:
        raise Refusal("protocol" if isinstance(error, WrongProtocol) else "hello", str(error)) from None


async def _read_hello(limited: LimitedConnection) -> Hello:
    message = await _read_message(limited)
    if not isinstance(message, Hello):
        raise Refusal("hello", "The first message must be a hello.")
    return message


def room_name(limited: LimitedConnection) -> str:
    name = limited.request.path[1:].removesuffix(PAGE_QUERY) if limited.request else ""
    if name and not re.fullmatch(ROOM_NAME, name):
        raise Refusal("room", "A room's name is up to 32 small letters, digits, - and _.")
    return name


def _pass_to_room(
    limited: LimitedConnection, room: LiveRoom, client: Client, seal: Seal | None, data: bytes | str
) -> None:
    if seal and not seal.is_on(data):
        limited.refuse(Refusal("seal", "A message was tampered with on its way to the server.", retry=True))
        return
    try:
        room.receive(client, decode_from_client(data))
    except Malformed as error:
        limited.post(Error(str(error)))
