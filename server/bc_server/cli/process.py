"""The server as a process: its event loop, its limits, and the signals that stop it."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bc_server.files.shortage import is_shortage, report_shortage
from bc_shared.cli import ending_signals
from bc_shared.errors import Mistake


def run_server_loop(server: Coroutine[Any, Any, None]) -> None:
    """Always on the selector loop.

    The loop that Windows would get closes a port for good when one connection is reset before it is
    accepted (a known CPython fault), and can fail to close a reset one, so that stopping waits for ever.
    """
    try:
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_log_loop_error)
            runner.run(server)
    except OSError as error:
        if not is_shortage(error):
            raise
        raise Mistake(f"cannot start: {error.strerror}. Raise the limit (ulimit -n), or try again later.") from None


def _log_loop_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if is_shortage(context.get("exception")):
        report_shortage()
    else:
        loop.default_exception_handler(context)


def stop_signal(until_input_ends: bool) -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop_soon(*_: object) -> None:
        with suppress(RuntimeError):  # already stopped
            loop.call_soon_threadsafe(stop.set)

    def wait_for_parent() -> None:
        with suppress(OSError):
            while os.read(sys.stdin.fileno(), 1024):
                pass
        stop_soon()

    heeded = [number for number in ending_signals() if signal.getsignal(number) != signal.SIG_IGN]  # as under nohup
    for number in {signal.SIGINT, *heeded}:
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, stop_soon)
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
