"""The SSH server: a friend with nothing installed gets the ordinary screen.

Each session has a client in the guests' pool (pool.py).
Nothing else is on offer: no shell, no commands, no forwarding and no files.

asyncssh has no hook for limiting what a client sends or leaves unread, so we hold the TCP
connection ourselves and pass its bytes on through a socket pair.
"""

import asyncio
import logging
import socket
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import asyncssh

from bc_server.files.shortage import is_shortage, report_shortage
from bc_server.guests.entrance import GuestEntrance
from bc_server.guests.ssh_session import Process, SshSession
from bc_server.net.admission import Admission, address_group
from bc_server.net.limited_connection import MAX_UNREAD, PARTING_SECONDS, PING_SECONDS
from bc_server.net.link_secrets import write_secret
from bc_server.net.listener import Listener
from bc_server.net.rate_limit import RateLimit
from bc_server.rooms.table.roster import Refusal
from bc_shared.errors import Mistake

log = logging.getLogger(__name__)

LOGIN_SECONDS = 60  # long enough to accept the host key and type a password
SILENT_SECONDS = 60  # a client that is there answers our pings
LINGER_SECONDS, MAX_LINGERING = 3600, 16  # for silent clients that may yet wake and read our last words
BYTE_BURST, BYTES_A_SECOND = 64 * 1024, 16 * 1024  # of all that a client sends, not only keys

WENT_SILENT = f"Nothing came from you for {SILENT_SECONDS} seconds. Your seat is kept."


class _Login(asyncssh.SSHServer):
    """Holds one connection to the same password as a websocket, and to one session."""

    def __init__(self, admission: Admission, who: str, refusal: Refusal | None, session: SshSession) -> None:
        self._admission = admission
        self._who = who
        self._refusal = refusal
        self._session = session
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        if self._refusal:
            self._hang_up_soon()

    def begin_auth(self, username: str) -> bool:
        if self._refusal:
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, str(self._refusal))
        return bool(self._admission.password or self._refusal)

    def password_auth_supported(self) -> bool:
        return self._refusal is None

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            await self._admission.check_password(self._who, password)
        except Refusal:
            log.info("refused %s: password", self._who)
            return False
        return True

    def auth_completed(self) -> None:
        asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._drop_if_idle)

    def session_requested(self) -> Process | bool:
        first, self._has_session = not self._has_session, True
        return first and asyncssh.SSHServerProcess(self._play, None, 0, False)

    async def _play(self, process: Process) -> None:
        await self._session.run(process)
        self._hang_up_soon()

    def _drop_if_idle(self) -> None:
        if not self._session.started:
            self._connection.abort()

    def _hang_up_soon(self) -> None:
        asyncio.get_running_loop().call_later(2 * PARTING_SECONDS, self._connection.abort)


async def _pass_in(client: asyncio.StreamReader, server: asyncio.StreamWriter) -> str:
    """Returns why the client is to be sent away, or nothing if it has gone."""
    loop = asyncio.get_running_loop()
    allowance = RateLimit(BYTE_BURST, BYTES_A_SECOND, loop.time())
    try:
        while data := await asyncio.wait_for(client.read(16 * 1024), SILENT_SECONDS):
            if not allowance.spend(len(data), loop.time()):
                return f"You sent too much: the limit is {BYTES_A_SECOND // 1024} KiB a second. Your seat is kept."
            server.write(data)
            await server.drain()
    except TimeoutError:
        return WENT_SILENT
    except OSError:
        pass
    return ""


async def _pass_out(server: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
    """Ends early if the client asks for replies and never reads them."""
    with suppress(OSError):
        while (data := await server.read(64 * 1024)) and not client.is_closing():
            client.write(data)
            if client.transport.get_write_buffer_size() > MAX_UNREAD:
                return


def _host_key(folder: Path) -> asyncssh.SSHKey:
    path = folder / "ssh_host_key"
    try:
        if not path.exists():
            write_secret(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise Mistake(f"cannot use the SSH host key {path}: {error.strerror}.") from None
    except asyncssh.KeyImportError as error:
        raise Mistake(f"cannot use the SSH host key {path}: {error}. Delete it to get a new one.") from None


class SshServer:
    def __init__(self, admission: Admission, folder: Path) -> None:
        self._admission = admission
        self._key = _host_key(folder)
        self._stopping: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._lingering: deque[asyncio.StreamWriter] = deque()
        self._visitors: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def serving(self, entrance: GuestEntrance, listeners: list[Listener]) -> AsyncIterator[None]:
        log.info("SSH host key: %s", self._key.get_fingerprint())
        logging.getLogger("asyncssh").setLevel(logging.CRITICAL)
        welcome = partial(self._welcome, entrance)
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._see_everyone_off)
            for listener in listeners:
                listener.sockets_each = 3  # its own, and the pair
                server = await listener.serve(lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(), welcome))
                stack.callback(server.close)
            yield

    async def _see_everyone_off(self) -> None:
        self._stopping.set_result(None)
        await asyncio.gather(*self._visitors, return_exceptions=True)
        for writer in self._lingering:
            writer.transport.abort()

    def _welcome(self, entrance: GuestEntrance, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        visitor = asyncio.create_task(self._attend(SshSession(entrance), reader, writer))
        self._visitors.add(visitor)
        visitor.add_done_callback(self._visitors.discard)

    async def _attend(self, session: SshSession, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        who = address_group((writer.get_extra_info("peername") or ["0.0.0.0"])[0])
        refusal = None
        try:
            self._admission.enter(who)
        except Refusal as too_many:
            refusal = too_many
        reason = ""
        try:
            reason = await self._carry(reader, writer, _Login(self._admission, who, refusal, session), session)
        except OSError as error:
            if is_shortage(error):
                report_shortage()
        finally:
            if refusal is None:
                self._admission.leave(who)
            if reason == WENT_SILENT and session.started:
                self._linger(writer)
            else:
                writer.transport.abort()

    def _linger(self, writer: asyncio.StreamWriter) -> None:
        """A suspended ssh that wakes to a closed socket exits before it shows what it had been sent."""
        self._lingering.append(writer)
        if len(self._lingering) > MAX_LINGERING:
            self._lingering.popleft().transport.abort()
        asyncio.get_running_loop().call_later(LINGER_SECONDS, writer.transport.abort)

    async def _carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, login: _Login, session: SshSession
    ) -> str:
        """Returns why we ended the connection, if we did."""
        ours, theirs = socket.socketpair()
        from_server, to_server = await asyncio.open_connection(sock=ours)
        logging_in = asyncio.create_task(self._speak_ssh(theirs, login))
        incoming = asyncio.create_task(_pass_in(reader, to_server))
        outgoing = asyncio.create_task(_pass_out(from_server, writer))
        try:
            endings: list[asyncio.Future[Any]] = [incoming, outgoing, self._stopping]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            reason = incoming.result() if incoming.done() else ""
            if self._stopping.done():
                reason = "The host stopped the server."
            await session.end(reason)
            if reason and session.started:
                await asyncio.wait([outgoing], timeout=PARTING_SECONDS)
            return reason
        finally:
            incoming.cancel()
            outgoing.cancel()
            to_server.transport.abort()
            await logging_in

    async def _speak_ssh(self, link: socket.socket, login: _Login) -> None:
        """Returns once the client has logged in, or failed to."""
        try:
            await asyncssh.run_server(
                link,
                server_factory=lambda: login,
                server_host_keys=[self._key],
                server_version="BloodChalice",
                config=None,
                gss_host=None,  # or it would look up this machine's name
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                compression_algs=["none"],
                window=64 * 1024,
                login_timeout=LOGIN_SECONDS,
                keepalive_interval=PING_SECONDS,
                keepalive_count_max=2 * SILENT_SECONDS // PING_SECONDS,  # we give up first, and say why
            )
        except Exception:  # whatever a stranger's bytes made of the handshake
            link.close()
