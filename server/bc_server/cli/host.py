"""bc-server: host a game."""

import asyncio
import gc
import logging
import secrets
import ssl
import sys
import time
import warnings
from argparse import Namespace
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bc_server.cli import games
from bc_server.cli.invitation import WaysIn, handover, invitation
from bc_server.cli.process import allow_many_sockets, run_server_loop, stop_signal
from bc_server.cli.settings import parse_settings
from bc_server.files.built_in_maps import built_in_names
from bc_server.files.library import menu
from bc_server.files.own_maps import Copy, is_among_maps
from bc_server.guests.browser import Browsers
from bc_server.guests.entrance import GuestEntrance
from bc_server.hosting.map_watch import MapWatch
from bc_server.hosting.notifier import Notifier
from bc_server.hosting.room_host import RoomHost
from bc_server.logs import LineWriter, send_log_to
from bc_server.net.addresses import listen, port_of
from bc_server.net.admission import Admission
from bc_server.net.link_secrets import kept_secret, new_key, password_for
from bc_server.net.websocket import WebSocketServer
from bc_server.rooms.table.settings import RoomSettings
from bc_server.storage.data_folder import DataFolder
from bc_server.tunnel.cloudflared import Tunnel, find_cloudflared
from bc_shared.cli import ASK, Killed, ask_password, reporting_mistakes
from bc_shared.errors import Mistake
from bc_shared.seat_codes import new_code, token_of_code
from bc_shared.text import MAX_PASSWORD, clean

if TYPE_CHECKING:
    from bc_server.guests.ssh import SshServer

log = logging.getLogger("bc_server")

LAST_WORDS_SECONDS = 1.0  # for output that nobody may be reading
FIRST_LOOK_SECONDS = 3.0  # after which the server opens, and the data folder's maps follow


def code_and_token() -> tuple[str, str]:
    code = new_code()
    return code, token_of_code(code)


def room_settings(args: Namespace) -> RoomSettings:
    offered = menu("city" if args.map is None else args.map, "classic" if args.rules is None else args.rules)
    settings = RoomSettings(
        offered, lambda: secrets.randbits(64), time.time, code_and_token, secrets.token_hex(8),
        args.seed, args.players or 0, args.bots, args.turn_timer,
        names_map=args.map is not None, names_rules=args.rules is not None, new=args.new, free_seats=args.free_seats,
        wait_for_absent=args.wait_for_absent, notifies=bool(args.notify),
    )  # fmt: skip
    picks = settings.first_choices()
    for warning in picks.source(0).warnings:
        log.warning("%s", warning)
    if shortfall := picks.config_of(picks.source(0)).shortfall():
        log.warning("%s: warning: %s", picks.map, shortfall)
    if (args.players or 0) > picks.capacity:
        raise Mistake(f"this game seats only {picks.capacity}; lower --players.")
    if args.rooms > 1:  # their sockets may take every descriptor, leaving none to read a map with
        for source in offered.maps.values():
            source(0)
    return settings


def map_watch(args: Namespace, settings: RoomSettings) -> MapWatch:
    given = None if args.map is None or args.map in built_in_names() else Copy.of(args.map)
    keeps_given = given is not None and not is_among_maps(args.data_dir, args.map)
    return MapWatch(args.data_dir, settings.menu, given, keeps_given=keeps_given)


def link_secrets(args: Namespace, folder: Path) -> tuple[str, str]:
    """The page's key, and the password that is made up for a link that is meant to be private."""
    is_private = (args.share or args.public_url or args.private) and not (args.password or args.no_password)
    key = args.web_key or (kept_secret(folder / "web_key", new_key) if is_private or not args.no_web else "")
    password = password_for(key) if is_private else ""
    if is_private and not args.web_key:
        password = kept_secret(folder / "share_password", partial(password_for, key))
    return "" if args.no_web else key, password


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


def import_ssh_server() -> type["SshServer"]:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="asyncssh")  # about old ciphers, which a host cannot act on
            from bc_server.guests.ssh import SshServer
    except Exception as error:  # a library that does not fit its own dependencies can fail in any way
        if isinstance(error, ModuleNotFoundError) and error.name == "asyncssh":
            raise Mistake('--ssh-port needs the ssh extra. In the checkout: pip install ".[ssh]"') from None
        raise Mistake(f"--ssh-port: the ssh extra is installed, but does not load: {error!r}") from None
    return SshServer


def report_lost_tunnel(output: LineWriter, ended: asyncio.Future[str]) -> None:
    if not ended.cancelled():
        log.info("cloudflared has ended. It said: %s", ended.result())
        output.write("The tunnel has closed, and its link is dead. Run the same command again for a new one.")


async def open_tunnel(port: int, stop: asyncio.Event, stack: AsyncExitStack, output: LineWriter) -> str:
    tunnel = Tunnel(find_cloudflared(), port)
    stack.push_async_callback(tunnel.close)
    stack.callback(tunnel.ended.cancel)
    output.write("Asking Cloudflare for a tunnel...")
    address = await tunnel.address(stop)
    tunnel.ended.add_done_callback(partial(report_lost_tunnel, output))
    return address


async def serve(args: Namespace, settings: RoomSettings, output: LineWriter) -> None:
    stop = stop_signal(args.until_input_ends)
    tls = tls_context(args.tls_cert, args.tls_key)
    watch, notifier = map_watch(args, settings), Notifier(args.notify) if args.notify else None
    allow_many_sockets(8 * args.max_connections + args.rooms + 1024)
    async with AsyncExitStack() as stack:
        sockets = listen(args.host, args.port)
        ssh_sockets = [] if args.ssh_port is None else listen(args.host, args.ssh_port, "--ssh-port")
        folder = DataFolder(args.data_dir, max(args.max_saved_rooms, args.rooms))
        stack.callback(folder.release)
        key, link_password = link_secrets(args, folder.path)
        public_url, tunnel_sockets = args.public_url or "", []
        if args.share:
            tunnel_sockets = listen("127.0.0.1", 0)
            public_url = await open_tunnel(port_of(tunnel_sockets), stop, stack, output)
        password = args.password or link_password
        admission = Admission(password, args.max_connections, args.max_per_address, args.trusted_proxy)
        ssh = import_ssh_server()(admission, folder.path) if ssh_sockets else None
        if notifier:
            stack.callback(notifier.finish, LAST_WORDS_SECONDS)
        alert = notifier.send if notifier else lambda line: None
        room_host = RoomHost(settings, folder, args.rooms, output.write, watch.played, alert=alert)
        stack.callback(asyncio.create_task(watch.run(room_host.in_slices, room_host.refresh_lobbies)).cancel)
        with suppress(TimeoutError):
            await asyncio.wait_for(watch.has_looked.wait(), FIRST_LOOK_SECONDS)
        entrance = GuestEntrance(room_host, args.max_connections)
        stack.push_async_callback(entrance.close)
        browsers = Browsers(key, args.max_browsers, public_url, room_host, entrance) if key else None
        if browsers or ssh:
            entrance.pool.warm_up()
        for listener in sockets:
            await stack.enter_async_context(WebSocketServer(room_host, admission, listener, tls, browsers))
        for listener in tunnel_sockets:
            tunnelled = WebSocketServer(room_host, admission, listener, None, browsers, tunnelled=True)
            await stack.enter_async_context(tunnelled)
        if ssh:
            await stack.enter_async_context(ssh.serving(entrance, ssh_sockets))
        stack.callback(room_host.close)
        stack.callback(asyncio.create_task(room_host.keep_synced()).cancel)
        gc.freeze()
        # Turns make hardly any cycles, but they keep every room's state young, so any collection stalls all rooms.
        gc.set_threshold(60_000, 5, 100)
        resumed = any(live.room.archive.waiting() for live in room_host.rooms.values())
        ways = WaysIn(sockets, port_of(ssh_sockets) if ssh_sockets else None, public_url, key, link_password)
        output.write(handover(args, ways) if args.until_input_ends else invitation(args, ways, resumed))
        await stop.wait()
    if losses := folder.losses():
        raise Mistake("\n".join(losses))
    log.info("stopped")


def tend_games(args: Namespace) -> None:
    folder = DataFolder(args.data_dir)
    try:
        if args.games:
            print("\n".join(games.waiting_games(folder.database)) or "No game is waiting.")
        else:
            print(f"Discarded: {games.discard(folder.database, args.discard)}")
    finally:
        folder.release()
    if losses := folder.losses():
        raise Mistake("\n".join(losses))


def host(args: Namespace, output: LineWriter) -> None:
    if args.games or args.discard is not None:
        tend_games(args)
        return
    settings = room_settings(args)
    if args.password == ASK:
        args.password = ask_password()
    args.password = clean(args.password)  # as every string from a client is
    if len(args.password) > MAX_PASSWORD:
        raise Mistake(f"a password is at most {MAX_PASSWORD} characters.")
    run_server_loop(serve(args, settings, output))


def main() -> None:
    args = parse_settings()
    output, errors = LineWriter(sys.stdout), LineWriter(sys.stderr)
    send_log_to(errors)
    with reporting_mistakes("bc-server"):
        try:
            host(args, output)
        except Mistake as mistake:
            # Not left to reporting_mistakes, which would wait for ever on a stream that nobody reads.
            complaint = "bc-server: " + "\n".join(map(clean, str(mistake).split("\n")))
            errors.write(complaint)
            if not errors.finish(LAST_WORDS_SECONDS):  # the log may be on the very disk that is full
                output.write(complaint)
            sys.exit(mistake.status if isinstance(mistake, Killed) else 1)
        finally:
            errors.finish(LAST_WORDS_SECONDS)
            output.finish(LAST_WORDS_SECONDS)


if __name__ == "__main__":
    main()
