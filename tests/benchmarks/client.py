"""The client in a real pty: key to paint, CPU while idle, and the time from command to lobby."""

import select
import sys
import tempfile
import time
from contextlib import contextmanager
from statistics import median

from tests.benchmarks.meters import cpu_seconds, percentile
from tests.benchmarks.ours import running
from tests.support.processes import command
from tests.support.terminals import BACKSPACE, ENTER, RIGHT, Pty

PRESSES, IDLE_SECONDS = 300, 5


@contextmanager
def terminal(line, size=(80, 24)):
    with tempfile.TemporaryDirectory() as home:
        pty = Pty(line, size, XDG_DATA_HOME=home)
        try:
            yield pty
        finally:
            pty.kill()


def key_to_paint(pty):
    """From writing a key to the frame it causes, which is written in one piece."""
    times = []
    for press in range(PRESSES):
        pty.pump(0.03)
        began = time.perf_counter()
        pty.press(BACKSPACE if press % 2 else RIGHT)
        select.select([pty.child.child_fd], [], [], 5)
        times.append((time.perf_counter() - began) * 1e3)
    return {"median": round(median(times), 2), "p99": round(percentile(times, 0.99), 2)}


def seconds_to_lobby(line):
    began = time.perf_counter()
    with terminal(line) as pty:
        pty.child.expect("Enter to start")
        return round(time.perf_counter() - began, 2)


def measure(size):
    with terminal([sys.executable, "-m", "tests.benchmarks.bare_app"], size) as pty:
        bare = key_to_paint(pty.shows("@"))
    with running(module="bc_server.cli.host") as (_, address):
        to_lobby = seconds_to_lobby(command("bc-client", address))
        with terminal(command("bc-client", address), size) as pty:
            ours = key_to_paint(pty.shows("Press Enter to start").press(ENTER).shows("Turn 1/400"))
            pty.pump(0.5)
            cpu = cpu_seconds(pty.child.pid)
            time.sleep(IDLE_SECONDS)
            idle = (cpu_seconds(pty.child.pid) - cpu) / IDLE_SECONDS
    return {
        **{f"bare_{name}": value for name, value in bare.items()},
        **{f"ours_{name}": value for name, value in ours.items()},
        "idle_percent": round(idle * 100, 1),
        "client_to_lobby": to_lobby,
        "play_to_lobby": seconds_to_lobby(command("bc-play")),
    }
