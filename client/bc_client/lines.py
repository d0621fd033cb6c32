"""Standard input, a line at a time, without blocking the connection."""

import asyncio
import os
import select
import threading
from contextlib import suppress

MAX_LINE = 64 * 1024  # the rest of a longer one is dropped, which leaves it unreadable


async def read_line(pending: bytearray) -> str | None:
    """None at the end of input. `pending` holds what has been read but not yet returned."""
    while b"\n" not in pending:
        del pending[MAX_LINE:]
        chunk = await _read_chunk()
        if not chunk and not pending:
            return None
        pending += chunk or b"\n"
    line, _, pending[:] = pending.partition(b"\n")
    return line.decode("utf-8-sig", errors="replace").strip()


def _wait_for_input() -> bytes:
    while True:
        try:
            return os.read(0, MAX_LINE)
        except BlockingIOError:  # whoever started us left it non-blocking, as Node does
            select.select([0], [], [])
        except OSError:
            return b""


async def _read_chunk() -> bytes:
    """In a thread, which works for files and on Windows; a daemon, so that it never delays exit."""
    loop = asyncio.get_running_loop()
    chunk: asyncio.Future[bytes] = loop.create_future()

    def deliver(data: bytes) -> None:
        if not chunk.done():
            chunk.set_result(data)

    def read() -> None:
        data = _wait_for_input()
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(deliver, data)

    threading.Thread(target=read, daemon=True).start()
    return await chunk
