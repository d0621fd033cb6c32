"""A guest in a browser: who is let in, and carrying keys to their client and its frames back."""

import asyncio
import logging
from hmac import compare_digest
from urllib.parse import urlsplit

from msgspec import MsgspecError, Struct, json
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from bc_server.files.shortage import TRY_AGAIN, is_shortage, report_shortage
from bc_server.guests.entrance import GuestEntrance
from bc_server.guests.page_files import PageFiles
from bc_server.guests.pool import FAULT, STUCK, GuestPool, first_of
from bc_server.hosting.connection import Closed, Receiver
from bc_server.hosting.room_host import RoomHost
from bc_server.net.admission import Admission
from bc_server.net.greeting import check_room_name, receive_in_time
from bc_server.net.limited_connection import LimitedConnection
from bc_server.net.rate_limit import MESSAGE_BURST
from bc_server.rooms.table.roster import Refusal, ids_of
from bc_shared.errors import Mistake
from bc_shared.relay import FromPage, Visit
from bc_shared.seat_codes import new_code, token_of_code
from bc_shared.text import clean

log = logging.getLogger(__name__)

MAX_BROWSERS = 32
MOST_WAITING_INPUTS = 5 * MESSAGE_BURST


class Knock(Struct, frozen=True, tag=True):
    """The page's first message."""

    key: str
    name: str
    password: str = ""
    code: str = ""
    typed_code: bool = False  # rather than one that the page remembered, which may be from a game long over
    watch: bool = False
    plain: bool = False
    touch: bool = False


class Pulse(Struct, frozen=True, tag=True):
    """A page cannot see pings, so this is how it finds out that its connection has died."""


_KNOCKS, _INPUTS = json.Decoder(Knock), json.Decoder(FromPage | Pulse)


class Browsers:
    def __init__(self, key: str, most: int, public_url: str, room_host: RoomHost, entrance: GuestEntrance) -> None:
        self._files = PageFiles()
        self._key = key
        self._most = most
        self._public_host = urlsplit(public_url).netloc
        self._room_host = room_host
        self._entrance = entrance
        self._sessions = 0

    def file(self, request: Request, proxied: bool) -> Response | None:
        response = self._files.response(request.path, self._hosts(request, proxied))
        if response and response.headers["Content-Type"].startswith("text/html"):
            self._entrance.pool.warm_up()
        return response

    def is_own_page(self, request: Request, proxied: bool) -> bool:
        """The key is what keeps a foreign page out. This turns one away sooner, even if it has learnt the key."""
        origin = ",".join(request.headers.get_all("Origin")).lower().partition("://")[2]
        if proxied and "X-Forwarded-Host" not in request.headers and not self._public_host:
            return bool(origin)  # nothing says what address the visitor asked for
        return bool(origin) and origin in self._hosts(request, proxied)

    def _hosts(self, request: Request, proxied: bool) -> list[str]:
        """The addresses that the visitor may have asked for."""
        forwarded = request.headers.get_all("X-Forwarded-Host") if proxied else []
        return [host.lower() for host in (*request.headers.get_all("Host"), *forwarded, self._public_host)]

    async def attend(self, connection: LimitedConnection, room: str, admission: Admission) -> None:
        connection.encode = json.encode
        try:
            if connection.refusal:  # a page cannot read the reason in an HTTP status
                raise connection.refusal
            visit = await self._admit(await _read_knock(connection), room, admission, connection.who or "")
            if self._sessions >= self._most:
                raise Refusal("busy", f"The host has room for only {self._most} in browsers.", retry=True)
            self._sessions += 1
            try:
                await _play(connection, visit, self._entrance.pool)
            finally:
                self._sessions -= 1
        except Refusal as refusal:
            connection.refuse(refusal)
        except Closed:
            pass
        except TimeoutError:
            connection.refuse(Refusal("stuck", STUCK, retry=True))
        except Exception as error:
            if is_shortage(error):
                report_shortage()
                connection.refuse(Refusal("busy", TRY_AGAIN, retry=True))
            else:
                log.exception("a browser session failed")
                connection.refuse(Refusal("fault", FAULT))
        connection.close(CloseCode.NORMAL_CLOSURE)

    async def _admit(self, knock: Knock, room: str, admission: Admission, who: str) -> Visit:
        if not compare_digest(knock.key.encode(), self._key.encode()):
            raise Refusal("key", "This link is cut short or out of date. Ask the host for the whole of it.")
        if admission.password and not knock.password:
            raise Refusal("password", "This table needs a password. Ask the host for it.")
        await admission.check_password(who, clean(knock.password))
        check_room_name(room)
        code = knock.code or new_code()
        async with self._room_host.entering(room) as entered:
            known = entered.room.known_secrets()
        try:
            token = token_of_code(code)
        except Mistake as mistake:
            raise Refusal("code", str(mistake)) from None
        if knock.typed_code and known.keys().isdisjoint(ids_of(token)):
            raise Refusal("code", "No seat at this table has that code. Check it, or leave it out for a new seat.")
        return Visit(
            address=await self._entrance.address(room),
            password=self._entrance.password,
            name=clean(knock.name),
            token="" if knock.watch else token,
            watch=knock.watch,
            plain=knock.plain,
            seat_code="" if knock.watch else clean(code),
            touch=knock.touch,
            room=room,
        )


async def _read_knock(connection: LimitedConnection) -> Knock:
    try:
        return _KNOCKS.decode(await receive_in_time(connection))
    except (MsgspecError, ValueError, RecursionError):
        raise _unreadable() from None


def _unreadable() -> Refusal:
    return Refusal("hello", "The host cannot read what this page sent. Reload it.")


class _Page(Receiver):
    """What a page has sent, waiting for its client to take it."""

    def __init__(self, connection: LimitedConnection) -> None:
        self.inputs: asyncio.Queue[Struct] = asyncio.Queue(MOST_WAITING_INPUTS)
        self.gone = asyncio.Event()
        self._connection = connection

    def hear(self, data: bytes | str) -> None:
        try:
            message = _INPUTS.decode(data)
            if isinstance(message, Pulse):
                self._connection.post_bytes(b'["pulse"]')
            else:
                self.inputs.put_nowait(message)
        except (MsgspecError, ValueError, RecursionError):
            self._connection.refuse(_unreadable())
        except asyncio.QueueFull:
            self._connection.refuse(Refusal("stuck", STUCK, retry=True))

    def closed(self, *, on_purpose: bool) -> None:
        self.gone.set()


async def _play(connection: LimitedConnection, visit: Visit, pool: GuestPool) -> None:
    """A client that ends as it should has told the page why."""

    async def show(data: bytes) -> None:
        connection.post_bytes(data)

    page = _Page(connection)
    connection.listen(page)
    playing = asyncio.create_task(pool.attend(visit, page.inputs.get, show))
    if playing in await first_of(playing, asyncio.create_task(page.gone.wait())) and playing.result().fault:
        raise Refusal("fault", FAULT)
