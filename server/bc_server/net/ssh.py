"""The SSH server: a friend with nothing installed gets the ordinary screen.

Each session runs a client as a child process, which joins through a private loopback port.
Nothing else is on offer: no shell, no commands, no forwarding and no files.
"""

import asyncio
import logging
import os
import re
import secrets
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import asyncssh
from msgspec import json

from bc_server.net.addresses import listen, port_of
from bc_server.net.admission import Admission, address_group
from bc_server.net.connection import MAX_UNREAD, PARTING_SECONDS
from bc_server.net.rate_limit import RateLimit
from bc_server.net.room_host import RoomHost
from bc_server.net.websocket import PING_SECONDS, serve_websockets
from bc_server.rooms.roster import Refusal
from bc_shared.errors import Mistake
from bc_shared.relay import MAX_COLUMNS, MAX_ROWS, Keys, Resize, Visit
from bc_shared.text import clean

log = logging.getLogger(__name__)

LOGIN_SECONDS = 60  # long enough to accept the host key and type a password
STALL_SECONDS = 20  # for a terminal that has stopped reading
BYTE_BURST, BYTES_A_SECOND = 64 * 1024, 16 * 1024  # of all that a client sends, not only keys
CODE_LETTERS, CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12

Process = asyncssh.SSHServerProcess[bytes]


def _meter(connection: asyncssh.SSHServerConnection) -> None:
    """Cut off a client that floods, or that asks for replies and never reads them. asyncssh has no hook for it."""
    loop = asyncio.get_running_loop()
    allowance = RateLimit(BYTE_BURST, BYTES_A_SECOND, loop.time())
    receive, transport = connection.data_received, connection._transport

    def metered(data: bytes, datatype: asyncssh.DataType = None) -> None:
        if transport and allowance.spend(len(data), loop.time()) and transport.get_write_buffer_size() <= MAX_UNREAD:
            receive(data, datatype)
        else:
            connection.abort()

    connection.data_received = metered  # type: ignore[method-assign]


class _SshConnection(asyncssh.SSHServer):
    """Holds one connection to the same limits and password as a websocket."""

    def __init__(self, admission: Admission, attend: Callable[[Process], Awaitable[None]]) -> None:
        self._admission = admission
        self._serve_client = attend
        self._admitted = self._has_session = self._playing = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._who = address_group(conn.get_extra_info("peername")[0])
        self._refusal: Refusal | None = None
        _meter(conn)
        try:
            self._admission.enter(self._who)
            self._admitted = True
        except Refusal as refusal:
            self._refusal = refusal
            asyncio.get_running_loop().call_later(2 * PARTING_SECONDS, conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._admitted:
            self._admission.leave(self._who)

    def begin_auth(self, username: str) -> bool:
        if self._refusal:
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, str(self._refusal))
        return bool(self._admission.password or self._refusal)

    def auth_completed(self) -> None:
        asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        if not self._playing:
            self._connection.abort()

    def session_requested(self) -> Process | bool:
        """One to a connection."""
        first, self._has_session = not self._has_session, True
        return first and asyncssh.SSHServerProcess(self._play, None, 0, False)

    async def _play(self, process: Process) -> None:
        self._playing = True
        await self._serve_client(process)

    def password_auth_supported(self) -> bool:
        return self._admitted

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            await self._admission.check_password(self._who, password)
        except Refusal:
            log.info("refused %s: password", self._who)
            return False
        return True


def _visit(process: Process, port: int, password: str) -> Visit:
    """The user name is NAME, with /ROOM to pick a room and +CODE to get a seat back."""
    wanted, _, code = clean(process.get_extra_info("username")).partition("+")
    name, _, room = wanted.partition("/")
    if not re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code):
        if code:
            raise Mistake("That is not a seat code. Copy it exactly, or leave the + off to take a new seat.")
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return Visit(
        address=f"127.0.0.1:{port}/{room}",
        password=password,
        name=name,
        token=f"ssh seat {code}",
        notice=f"If you drop, ssh back in as {wanted}+{code}@ this host.",
        environment={"TERM": process.term_type or "", **{k: v for k, v in process.env.items() if k == "NO_COLOR"}},
        size=_size(*process.term_size[:2]),
    )


def _size(columns: int, rows: int) -> Resize:
    return Resize(min(columns or 80, MAX_COLUMNS), min(rows or 24, MAX_ROWS))


async def _pass_keys(process: Process, child: asyncio.StreamWriter) -> None:
    while True:
        message: Keys | Resize
        try:
            message = Keys(await process.stdin.read(1024))
        except asyncssh.TerminalSizeChanged as change:
            message = _size(change.width, change.height)
        except (asyncssh.BreakReceived, asyncssh.SignalReceived):
            continue
        if message == Keys(b""):
            return
        child.write(json.encode(message) + b"\n")
        await asyncio.wait_for(child.drain(), STALL_SECONDS)


async def _pass_screen(child: asyncio.StreamReader, process: Process) -> None:
    while data := await child.read(65536):
        process.stdout.write(data)
        await asyncio.wait_for(process.stdout.drain(), STALL_SECONDS)


async def _play(process: Process, visit: Visit) -> int:
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-P", "-m", "bc_client.cli.relay")
    child = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL)
    assert child.stdin and child.stdout
    child.stdin.write(json.encode(visit) + b"\n")
    keys = asyncio.create_task(_pass_keys(process, child.stdin))
    screen = asyncio.create_task(_pass_screen(child.stdout, process))
    try:
        done, _ = await asyncio.wait([keys, screen], return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
        return await child.wait() if screen in done else 1
    finally:
        keys.cancel()
        screen.cancel()
        with suppress(ProcessLookupError):
            child.kill()  # to the table, that is a dropped connection
        child.stdin.close()
        await child.communicate()


async def _serve_client(port: int, password: str, process: Process) -> None:
    connection = process.channel.get_connection()
    status = 1
    try:
        if process.command is not None or process.subsystem is not None or process.term_type is None:
            raise Mistake("This is Blood Chalice, and it needs a terminal. Connect with ssh -t and no command.")
        status = await _play(process, _visit(process, port, password))
    except Mistake as mistake:
        with suppress(OSError):
            process.stderr.write(f"{mistake}\r\n".encode())
    except (OSError, asyncssh.Error):
        connection.abort()
    process.exit(status)
    asyncio.get_running_loop().call_later(2 * PARTING_SECONDS, connection.abort)


def _host_key(folder: Path) -> asyncssh.SSHKey:
    path = folder / "ssh_host_key"
    try:
        if not path.exists():
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise Mistake(f"cannot use the SSH host key {path}: {error}. Delete it to get a new one.") from None


@asynccontextmanager
async def serve_ssh(
    room_host: RoomHost, admission: Admission, listeners: list[socket.socket], folder: Path
) -> AsyncIterator[None]:
    key = _host_key(folder)
    log.info("SSH host key: %s", key.get_fingerprint())
    logging.getLogger("asyncssh").setLevel(logging.CRITICAL)
    # Sessions are counted at the SSH port, so the private one need only keep out everyone else.
    inner_admission = Admission(secrets.token_hex(16), 2 * admission.max_connections, 2 * admission.max_connections)
    inner = listen("127.0.0.1", 0)
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(await serve_websockets(room_host, inner_admission, inner[0]))
        for listener in listeners:
            acceptor = await asyncssh.listen(
                sock=listener,
                server_factory=partial(
                    _SshConnection, admission, partial(_serve_client, port_of(inner), inner_admission.password)
                ),
                server_host_keys=[key],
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
                keepalive_count_max=2,
            )
            stack.callback(acceptor.close)
        yield
