"""What guests in browsers cost the host: memory, CPU a turn, and how many tables one core holds.

Each is a websocket that says what the page says. Give the path of another install's bc-server, and the two are
measured by turns.
"""

import asyncio
import json
import os
import sys
import sysconfig
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, contextmanager
from itertools import count
from pathlib import Path
from statistics import median

from websockets.asyncio.client import connect

from tests.benchmarks.meters import percentile
from tests.benchmarks.page import programs, serving
from tests.support.pages import link_of
from tests.support.sockets import Raw

ROUNDS, TURNS, FLAT_OUT_TURNS, MANY_TABLES = 3, 20, 300, 8
LIMIT_SECONDS, TABLES_A_STEP = 0.1, 4
RULES = "[vampire]\nhp = 9999\n"
WINDOW = {"type": "Resize", "columns": 48, "rows": 38}  # a phone's, for an install that draws cells


def cpu_seconds(server):
    """With its children, and all their threads."""
    threads = (path for pid in (server.process.pid, *server.children) for path in Path(f"/proc/{pid}/task").iterdir())
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def megabytes(server):
    """With its children. A page that several share is counted once."""
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (server.process.pid, *server.children))
    return sum(int(rollup.split("Pss:")[1].split()[0]) for rollup in rollups) * 1024 / 1e6


@contextmanager
def hosting(program, **options):
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as rules:
        print(RULES, file=rules, flush=True)
        limits = ("--max-browsers", 999, "--max-per-address", 999, "--max-connections", 999, "--rooms", 200)
        with serving(program, "--rules", rules.name, "--players", 4, "--turn-timer", 0, *limits, **options) as server:
            yield server


class Guest:
    def __init__(self, socket):
        self.socket, self.moves = socket, asyncio.Queue()
        self.reading = asyncio.create_task(self.read())

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def read(self):
        async for data in self.socket:
            if data.startswith(b'["frame"') and data.endswith(b"true]"):
                await self.send("Painted")
            if "● Your move".encode() in data:  # the tab's title
                self.moves.put_nowait(None)


async def sit_down(stack, server, room):
    guests = []
    for name in ("Ana", "Bo", "Cy", "Di"):
        opening = connect(f"{server.url}room-{room}?screen", origin=f"http://127.0.0.1:{server.port}", proxy=None)
        guests.append(guest := Guest(await stack.enter_async_context(opening)))
        stack.callback(guest.reading.cancel)
        await guest.send("Knock", key=link_of(server).partition("#")[2], name=name, touch=True, size=WINDOW)
    await next_turn(guests)
    return guests


async def next_turn(guests):
    async with asyncio.timeout(120):
        for guest in guests:
            await guest.moves.get()


async def play(guests, turns, after=0.0):
    """A turn a second. Returns each wait, from when the last order was due until all four had the next turn."""
    began, waits = time.monotonic() + after, []
    for turn in range(turns):
        for tenth, (key, guest) in enumerate((key, each) for key in ("step", "enter") for each in guests):
            await asyncio.sleep((due := began + turn + 0.4 + tenth / 10) - time.monotonic())
            await guest.send("Press", key=("up" if turn % 2 else "down") if key == "step" else key)
        await next_turn(guests)
        waits.append(time.monotonic() - due)
    return waits


async def costs(program, taken):
    with hosting(program) as server:
        async with AsyncExitStack() as stack:
            table = await sit_down(stack, server, 0)
            await play(table, 3)
            before = cpu_seconds(server)
            await play(table, TURNS)
            await asyncio.sleep(0.5)
            taken["ms of CPU for a guest's turn, at one table"].append(
                (cpu_seconds(server) - before) / TURNS / 4 * 1000
            )
            before = megabytes(server)
            tables = [await sit_down(stack, server, room) for room in range(1, MANY_TABLES)]
            await asyncio.gather(*(play(each, 5) for each in tables))
            taken["MB for each added guest"].append((megabytes(server) - before) / (4 * len(tables)))
            before = cpu_seconds(server)
            await asyncio.gather(*(play(each, 10, n / MANY_TABLES) for n, each in enumerate([table, *tables])))
            await asyncio.sleep(0.5)
            each_turn = (cpu_seconds(server) - before) / 10 / (4 * MANY_TABLES) * 1000
            taken[f"ms of CPU for a guest's turn, at {MANY_TABLES} tables"].append(each_turn)


def flat_out(program, taken):
    """Four clients of their own, who wait each turn."""
    with hosting(program) as server:
        players = [Raw(server.url).hello(name, program=True) for name in ("Ana", "Bo", "Cy", "Di")]
        for player in players:
            player.next("whole")
        time.sleep(1)  # starting up, with any process for guests, is no part of a turn
        before = cpu_seconds(server)
        for turn in range(1, FLAT_OUT_TURNS + 1):
            for player in players:
                player.send("play", turn=turn)
            for player in players:
                player.next("change")
        taken["ms of the server's CPU a turn, with no guests"].append((cpu_seconds(server) - before) / turn * 1000)
        for player in players:
            player.kill()


async def capacity(program):
    """The last size that passed before two failures in a row. The host is pinned to one core, and we to the rest."""
    core, *others = cores = sorted(os.sched_getaffinity(0))
    held, failures, tables = "none", 0, []
    with hosting(program, preexec_fn=lambda: os.sched_setaffinity(0, [core])) as server:
        os.sched_setaffinity(0, others or cores)
        async with AsyncExitStack() as stack:
            for size in count(1):
                if size > TABLES_A_STEP and size % TABLES_A_STEP:
                    continue
                tables += [await sit_down(stack, server, room) for room in range(len(tables), size)]
                began, before = time.monotonic(), cpu_seconds(server)
                waits = await asyncio.gather(*(play(each, 12, index / size) for index, each in enumerate(tables)))
                p99 = percentile([wait for each in waits for wait in each[2:]], 0.99)
                share = (cpu_seconds(server) - before) / (time.monotonic() - began)
                print(f"  {size} tables: p99 {p99 * 1000:.0f} ms, {share:.0%} of the core", flush=True)
                held, failures = (size, 0) if p99 < LIMIT_SECONDS else (held, failures + 1)
                if failures == 2:
                    break
    os.sched_setaffinity(0, cores)
    return held


def main():
    is_optimised = "--enable-optimizations" in sysconfig.get_config_var("CONFIG_ARGS")
    print(f"Python {sys.version.split()[0]}, built {'with' if is_optimised else 'without'} --enable-optimizations.")
    taken = defaultdict(lambda: defaultdict(list))
    for _ in range(ROUNDS):
        for name, program in programs().items():
            asyncio.run(costs(program, taken[name]))
        for _ in range(7):
            for name, program in programs().items():
                flat_out(program, taken[name])
    for name, program in programs().items():
        for measure, figures in taken[name].items():
            print(f"{name}: {median(figures):.2f} {measure} ({min(figures):.2f} to {max(figures):.2f})", flush=True)
        print(f"{name}: one core holds {asyncio.run(capacity(program))} tables of four browsers.")


if __name__ == "__main__":
    main()
