"""The process that the server starts for its guests. It runs a client for each connection that the server makes."""

import asyncio
import faulthandler
import gc
import os
import sys
import threading
from contextlib import ExitStack, suppress
from functools import partial
from hmac import compare_digest

from msgspec import MsgspecError, json

from bc_client.browser.visit import visit_by_page
from bc_client.guest import Guest
from bc_shared.relay import STALL_SECONDS, Ended, FromGuest, Visit

_INPUTS = json.Decoder(FromGuest)


async def _visit(guest: Guest) -> Ended:
    try:
        if guest.visit.size is None:
            return await visit_by_page(guest)
        # Not at the top, or a browser's first frame would wait for prompt_toolkit.
        from bc_client.screen.tty.remote import visit_by_ssh

        return await visit_by_ssh(guest)
    except Exception as fault:
        guest.connection.drop()
        return Ended(1, type(fault).__name__)


async def _see_off(guest: Guest) -> None:
    guest.send(json.encode(await _visit(guest)), is_last=True)
    while True:  # the server hangs up: if we did, with keys unread, it might never read the last parcel
        await guest.waiting.get()


async def _pass_inputs(guest: Guest, reader: asyncio.StreamReader) -> None:
    guest.send(b"")
    visiting = asyncio.create_task(_see_off(guest))
    try:
        while line := await reader.readline():
            await guest.waiting.put(_INPUTS.decode(line))
    finally:
        guest.connection.drop()  # a tab that is closed is not a player who has left
        visiting.cancel()
        await asyncio.wait([visiting])


async def _attend(password: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with ExitStack() as stack, suppress(OSError, ValueError, MsgspecError):
        stack.callback(writer.transport.abort)
        visit = json.decode(await asyncio.wait_for(reader.readline(), STALL_SECONDS), type=Visit)
        if compare_digest(visit.password.encode(), password.encode()):
            await _pass_inputs(Guest(visit, writer), reader)


def _end_with_the_server() -> None:
    sys.stdin.read()
    os._exit(0)


async def serve(password: str) -> None:
    server = await asyncio.start_server(partial(_attend, password), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    gc.freeze()
    bytes(2**20)  # once glibc has freed a large block, it stops mapping new memory for each read of a socket
    while True:
        # If one guest's work never ends, the process does, and the server brings the others back.
        faulthandler.dump_traceback_later(STALL_SECONDS, exit=True)
        await asyncio.sleep(STALL_SECONDS / 4)


if __name__ == "__main__":
    given = sys.stdin.readline().strip()
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    asyncio.run(serve(given))
