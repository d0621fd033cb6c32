"""The connection to the server, which finds its own way back when it is cut."""

import asyncio
import secrets
import ssl
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from bc_client import clock
from bc_client.link.join_failures import explain
from bc_client.link.websocket import WebSocket, open_websocket
from bc_client.seats.seat_keeper import Known, SeatKeeper, Secret
from bc_client.session import Session
from bc_shared import messages as m
from bc_shared import seat_keys, seat_proof
from bc_shared.codec import MAX_CLIENT_MESSAGE, Malformed, decode_from_server, encode
from bc_shared.errors import Mistake
from bc_shared.seat_keys import SeatKey
from bc_shared.seat_proof import Seal

CONNECT_SECONDS = 8
FIRST_RETRY, SLOWEST_RETRY = 0.1, 2.0
FEATURES = (m.VOTES, m.REFRESHES, m.PROGRESS, m.RECAP)


@dataclass(frozen=True)
class Connectivity:
    connected: bool
    text: str


Listener = Callable[[m.ServerMessage | Connectivity], None]


class JoinFailed(Mistake):
    def __init__(self, message: str, code: str = "", *, retry: bool = True) -> None:
        super().__init__(message)
        self.code = code
        self.retry = retry


class Connection:
    def __init__(
        self, url: str, hello: m.Hello, trust: ssl.SSLContext | None = None, keeper: SeatKeeper | None = None
    ) -> None:
        """Without a keeper, the hello's own token is shown as it is."""
        self.session = Session(self._send)
        self.hello = hello
        self.on_delay: Callable[[m.Progress], None] = lambda progress: None  # told while a busy room keeps us out
        self._url = url
        self._trust = trust
        self._keeper = keeper
        self._seal: Seal | None = None
        self._socket: WebSocket | None = None
        self._greeting: m.ServerMessage | None = None

    async def open(self) -> None:
        """Connect and be admitted. Raises JoinFailed."""
        websocket = self._greeting = None
        if self._keeper and self._keeper.overtaken:
            raise JoinFailed("Your seat was taken up from elsewhere.", "replaced", retry=False)
        try:
            async with asyncio.timeout(CONNECT_SECONDS) as limit:
                websocket = await open_websocket(self._url, self._trust)
                self._greeting = await self._greet(websocket, limit)
            if isinstance(self._greeting, m.Refused):
                raise JoinFailed(self._greeting.message, self._greeting.code, retry=self._greeting.retry)
            self._socket, websocket = websocket, None
            self.hello = replace(self.hello, choices={}, rename=False)  # or a reconnect would undo later changes
            if self._keeper and self._keeper.in_use:
                self._keeper.note("seated")
                self.session.seat_code = self._keeper.in_use.code
                self.session.seat_is_kept = self._keeper.in_use.slot is not None
        except (OSError, WebSocketException, Malformed) as error:
            raise JoinFailed(explain(error, self._url)) from None
        finally:
            if websocket:
                websocket.transport.abort()

    async def run(self, listener: Listener, patience: float | None) -> None:
        """Pass on messages until cancelled. Raises JoinFailed if refused, or cut off for `patience` seconds."""
        self.on_delay = listener
        while True:
            text = await self._listen(listener)
            listener(Connectivity(False, f"{text} Reconnecting..."))
            await self._reconnect(patience)
            listener(Connectivity(True, "Reconnected."))

    async def close(self) -> None:
        """Leave on purpose, so that the table does not wait for us."""
        if self._socket:
            await self._socket.close()

    def drop(self) -> None:
        """The table keeps our place as it does for a lost connection."""
        if self._socket:
            self._socket.transport.abort()

    async def _greet(self, websocket: WebSocket, limit: asyncio.Timeout) -> m.ServerMessage | None:
        """Returns the first message after the hello, and after the challenge if there is one."""
        keeper, self._seal = self._keeper, None
        unfinished = "" if self.session.replay_received else self.session.game
        is_new = not (self.session.seating.players or self.hello.program)
        hello = replace(self.hello, game=unfinished, features=(*FEATURES, *self.hello.features, *[m.HISTORY] * is_new))
        candidates = []
        if keeper and not hello.watch:
            candidates, salt = keeper.candidates(), secrets.token_bytes(seat_proof.NONCE_BYTES)
            hello = replace(hello, salt=salt, hints=b"".join(seat_proof.hint(secret.id, salt) for secret in candidates))
        websocket.post(encode(hello))
        answer = await self._answer(websocket, limit)
        if not (keeper and isinstance(answer, m.Challenge)):
            return answer
        if not answer.key:
            raise JoinFailed("that server runs an older Blood Chalice. Ask the host to upgrade.", retry=False)
        handshake = seat_proof.handshake(answer.nonce, hello.salt, hello.name)
        websocket.post(encode(await self._proof(keeper, candidates, answer, handshake)))
        return await self._answer(websocket, limit)

    async def _proof(self, keeper: SeatKeeper, hinted: list[Secret], asked: m.Challenge, handshake: bytes) -> m.Proof:
        recognised = [(place, owner) for place, owner in asked.known if 0 <= place < len(hinted)]
        known = [Known(hinted[place], owner, place in asked.seated) for place, owner in recognised]
        secret = await keeper.choose(known)
        if secret.is_key:
            key = SeatKey(secret.token)
            try:
                shared = key.shared_with(asked.key)
            except ValueError:
                raise Malformed("The server's key is not one.") from None
            self._seal = Seal(shared, handshake)
            return m.Proof(key=key.public, signature=seat_keys.signature(shared, key.public, handshake))
        places = {hinted[place].token: place for place, _ in recognised if not hinted[place].is_key}
        first, *more = (
            (places[each.token], seat_proof.masked(each.token.encode(), each.id, handshake))
            for each in (secret, *keeper.also_ours(known))
        )
        self._seal = Seal(secret.token, handshake)
        return m.Proof(*first, also=tuple(more))

    async def _answer(self, websocket: WebSocket, limit: asyncio.Timeout) -> m.ServerMessage | None:
        """A busy room is waited for as long as it shows progress."""
        while isinstance(message := decode_from_server(await websocket.recv()), m.Progress):
            limit.reschedule(asyncio.get_running_loop().time() + CONNECT_SECONDS)
            self.session.receive(message)
            self.on_delay(message)
        self.session.receive(m.Progress())
        return message

    def _send(self, message: m.ClientMessage) -> None:
        """What is sent while cut off is dropped; the session sends again an unplayed order, and a wish to give up."""
        data = encode(message)
        if len(data) + seat_proof.SEAL_OVERHEAD > MAX_CLIENT_MESSAGE:
            raise Mistake(f"That is too long to send: the limit is {MAX_CLIENT_MESSAGE} bytes.")
        if self._socket:
            self._socket.post(self._seal.put_on(data) if self._seal else data)

    async def _listen(self, listener: Listener) -> str:
        """Returns how the connection ended."""
        websocket, message = self._socket, self._greeting
        assert websocket is not None, "open() comes first"
        try:
            while not isinstance(message, m.Refused):
                if message:
                    self.session.receive(message)
                    listener(message)
                await asyncio.sleep(0)  # keys are read even while a burst of messages is
                message = decode_from_server(await websocket.recv())
            if not message.retry:
                raise JoinFailed(message.message, message.code, retry=False)
            text = message.message
        except ConnectionClosed:
            stopped = websocket.close_code == CloseCode.GOING_AWAY
            text = "The host stopped the server." if stopped else "The connection was lost."
        except Malformed:
            text = "The server sent something unreadable."
        websocket.transport.abort()
        self._socket = None
        self.session.receive(m.Progress())
        return text

    async def _reconnect(self, patience: float | None) -> None:
        began, wait = clock.now(), FIRST_RETRY
        while True:
            await asyncio.sleep(wait)
            try:
                return await self.open()
            except JoinFailed as refusal:
                if not refusal.retry or (patience is not None and clock.now() - began > patience):
                    raise
            wait = min(wait * 1.5, SLOWEST_RETRY)
