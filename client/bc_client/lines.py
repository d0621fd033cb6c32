"""Standard input, a line at a time, without blocking the connection."""

import asyncio
import locale
import re
import select
import sys
import threading
from contextlib import suppress

MAX_LINE = 64 * 1024  # the rest of a longer one is dropped, which leaves it unreadable
_GIT_BASH_TERMINAL = re.compile(r"\\(msys|cygwin)-[0-9a-f]+-pty[0-9]+-")


async def read_line(pending: bytearray) -> str | None:
    """None at the end of input. `pending` holds what has been read but not yet returned."""
    while b"\n" not in pending:
        del pending[MAX_LINE:]
        chunk = await _read_chunk()
        if not chunk and not pending:
            return None
        pending += chunk or b"\n"
    line, _, pending[:] = pending.partition(b"\n")
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:  # as from a file or a program that uses Windows' old code page
        return line.decode(locale.getencoding(), errors="replace").strip()


def is_typed() -> bool:
    """Whether a person is at the other end. Git Bash's window is a terminal that Windows takes for a pipe."""
    return bool(sys.stdin and sys.stdin.isatty()) or bool(_GIT_BASH_TERMINAL.match(_name_of_input_pipe()))


def _name_of_input_pipe() -> str:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        file_name_info, answer = 2, ctypes.create_string_buffer(1024)  # four bytes of length, then the name
        with suppress(OSError):
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(0))
            if ctypes.windll.kernel32.GetFileInformationByHandleEx(handle, file_name_info, answer, len(answer)):
                return answer.raw[4:].decode("utf-16-le", errors="replace")
    return ""


def _wait_for_input() -> bytes:
    while True:
        try:
            # Unlike os.read, this gets UTF-8 from a Windows console, whatever its code page.
            with open(0, "rb", buffering=0, closefd=False) as stream:
                chunk: bytes | None = stream.read(MAX_LINE)
            if chunk is not None:
                return chunk
            select.select([0], [], [])  # whoever started us left it non-blocking, as Node does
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
