"""bc-server: host a game."""

import asyncio
import gc
import logging
import os
import secrets
import signal
import socket
import ssl
import sys
import threading
import traceback
from argparse import Namespace
from contextlib import AsyncExitStack, suppress

from bc_server.cli.settings import parse_settings
from bc_server.files.library import menu
from bc_server.files.save_files import DataFolder
from bc_server.net.addresses import listen, port_of, reachable_at
from bc_server.net.admission import Admission
from bc_server.net.room_host import RoomHost
from bc_server.net.websocket import serve_websockets
from bc_server.rooms.choices import GameChoices
from bc_server.rooms.state import RoomSettings
from bc_shared.cli import ASK, ask_password, reporting_mistakes
from bc_shared.errors import Mistake
from bc_shared.text import MAX_PASSWORD, clean

log = logging.getLogger("bc_server")


class OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {record.getMessage()}"
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)[:-4:-1]
            line += f": {error!r} in " + " < ".join(f"{frame.name}:{frame.lineno}" for frame in frames)
        return clean(line)


def room_settings(args: Namespace) -> RoomSettings:
    offered = menu(args.map, args.rules)
    picks = GameChoices.first(offered, args.bots)
    for warning in offered.maps[picks.map](0).warnings:
        log.warning("%s", warning)
    if (args.players or 0) > picks.capacity:
        raise Mistake(f"this game seats only {picks.capacity}; lower --players.")
    return RoomSettings(offered, lambda: secrets.randbits(64), args.seed, args.players or 0, args.bots, args.turn_timer)


def tls_context(certificate: str | None, key: str | None) -> ssl.SSLContext | None:
    if not certificate:
        if key:
            raise Mistake("--tls-key needs --tls-cert too.")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        reason = "they are not a PEM certificate and its key" if isinstance(error, ssl.SSLError) else error.strerror
        raise Mistake(f"cannot use --tls-cert and --tls-key: {reason}.") from None
    return context


def invitation(args: Namespace, sockets: list[socket.socket], ssh_port: int | None, resumed: bool) -> str:
    scheme = "wss://" if args.tls_cert else ""
    first, *others = hosts = reachable_at(sockets)
    lines = ["Blood Chalice is open. To join:", f"  bc-client {scheme}{first}:{port_of(sockets)}"]
    if others:
        lines += ["From another computer on your network:"]
        lines += [f"  bc-client {scheme}{host}:{port_of(sockets)}" for host in others]
    if ssh_port is not None:
        lines += ["With nothing installed:", f"  ssh -p {ssh_port} YourName@{hosts[len(hosts) > 1].strip('[]')}"]
    if args.rooms > 1:
        lines += ["Add /any-name to the address for a table of your own."]
    if resumed:
        lines += ["An unfinished night is waiting for its players; --new would start afresh."]
    again = "the same command without --new" if args.new else "the same command"
    return "\n".join([*lines, f"Ctrl-C stops the server; {again} resumes the night."])


def stop_signal(until_input_ends: bool) -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    def wait_for_parent() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        with suppress(RuntimeError):  # already stopped
            loop.call_soon_threadsafe(stop.set)

    if until_input_ends:
        threading.Thread(target=wait_for_parent, daemon=True).start()
    return stop


def allow_many_sockets(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def serve(args: Namespace, settings: RoomSettings) -> None:
    stop = stop_signal(args.until_input_ends)
    tls = tls_context(args.tls_cert, args.tls_key)
    admission = Admission(args.password, args.max_connections, args.max_per_address, args.trusted_proxy)
    allow_many_sockets(4 * args.max_connections + 2 * args.rooms + 1024)
    async with AsyncExitStack() as stack:
        # Ports first, so that --new sets nothing aside for a server that cannot start.
        sockets = listen(args.host, args.port)
        ssh_sockets = [] if args.ssh_port is None else listen(args.host, args.ssh_port, "--ssh-port")
        folder = DataFolder(args.data_dir)
        stack.callback(folder.release)
        if args.new:
            folder.set_all_aside()
        room_host = RoomHost(settings, folder, args.rooms, free_seats=args.free_seats)
        for listener in sockets:
            await stack.enter_async_context(await serve_websockets(room_host, admission, listener, tls))
        if ssh_sockets:
            try:
                from bc_server.net.ssh import serve_ssh
            except ImportError:
                raise Mistake('--ssh-port needs the ssh extra. In the checkout: pip install ".[ssh]"') from None
            await stack.enter_async_context(serve_ssh(room_host, admission, ssh_sockets, folder.path))
        stack.callback(room_host.close)
        stack.callback(asyncio.create_task(room_host.keep_synced()).cancel)
        gc.freeze()
        gc.set_threshold(3000, 100, 100)  # a turn makes few cycles, and a long collection stalls every room
        resumed = any(live.room.running for live in room_host.rooms.values())
        print(invitation(args, sockets, port_of(ssh_sockets) if ssh_sockets else None, resumed), flush=True)
        await stop.wait()
    log.info("stopped")


def main() -> None:
    args = parse_settings()
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    log.setLevel(logging.INFO)
    with reporting_mistakes("bc-server"):
        settings = room_settings(args)
        if args.password == ASK:
            args.password = ask_password()
        args.password = clean(args.password)  # as every string from a client is
        if len(args.password) > MAX_PASSWORD:
            raise Mistake(f"a password is at most {MAX_PASSWORD} characters.")
        asyncio.run(serve(args, settings))


if __name__ == "__main__":
    main()
