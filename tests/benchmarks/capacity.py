"""How many four-player tables can play a turn a second with a p99 under 50 ms.

    python -m tests.benchmarks.capacity core     one server, held to one core
    python -m tests.benchmarks.capacity nginx    two servers behind the nginx of docs/hosting.md

Tables are added in steps until two steps in a row miss. A turn is timed from when its last order was due, so a server
or a driver that falls behind cannot hide it.
"""

import argparse
import asyncio
import gc
import os
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

from bc_client.link.websocket import open_websocket
from bc_server.cli.process import allow_many_sockets
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.codec import encode
from bc_shared.trails import displacement
from tests.benchmarks.meters import cpu_seconds, percentile
from tests.benchmarks.ours import PLAYERS, decode, next_heading, steady_server
from tests.support.nginx import NGINX, NO_NGINX, documented_nginx

P99_SECONDS = 0.05
WARM_UP, SECONDS = 2, 10
FIRST, STEP, MOST = 100, 50, 1500


class Walker:
    """Plays as in ours.py, but follows only its own vampire, so that the driver costs less than a server."""

    def __init__(self, websocket):
        self.websocket = websocket
        self.heading = "E"

    async def next(self, kind):
        while not isinstance(message := decode(await self.websocket.recv()), kind):
            assert not isinstance(message, m.Error | m.Refused), message
        return message

    async def enter(self, boards):
        legend = (await self.next(m.Terrain)).legend
        self.board = boards.get(legend.rows) or boards.setdefault(legend.rows, Board(legend))
        view = (await self.next(m.Whole)).view
        self.turn, self.seat, self.id, self.pos = view.turn, view.seat, view.you.id, view.you.pos

    def give_order(self):
        self.heading = next_heading(self.board, self.pos, self.heading, self.turn, self.seat)
        self.websocket.post(encode(m.Play(self.turn, self.heading)))

    async def see_turn(self):
        change = (await self.next(m.Change)).diff
        self.turn = change.turn
        if self.id in change.walkers:
            dx, dy = displacement(change.trails[change.walkers.index(self.id)])
            self.pos = self.pos[0] + dx, self.pos[1] + dy
        self.pos = next((thing.pos for thing in change.things if thing.id == self.id), self.pos)


async def sit_down(url, boards):
    table = [Walker(await open_websocket(url)) for _ in range(PLAYERS)]
    for walker in table:
        walker.websocket.post(encode(m.Hello(m.PROTOCOL, program=True)))
    for walker in table:
        await walker.enter(boards)
    return table


async def play(table, start):
    """Returns the latency of each turn after the warm-up."""
    latencies = []
    for turn in range(WARM_UP + SECONDS):
        for index, walker in enumerate(table):
            due = start + turn + index / 8
            await asyncio.sleep(due - time.monotonic())
            walker.give_order()
        for walker in table:
            await walker.see_turn()
        latencies.append(time.monotonic() - due)
    return latencies[WARM_UP:]


async def one_step(tables, pids):
    """The p99, and the share of a core that each process used."""
    start = time.monotonic() + 0.1
    playing = asyncio.gather(*(play(table, start + i / len(tables)) for i, table in enumerate(tables)))
    await asyncio.sleep(WARM_UP)
    before = {name: cpu_seconds(pid) for name, pid in pids.items()}
    await asyncio.sleep(SECONDS)
    shares = {name: (cpu_seconds(pid) - before[name]) / SECONDS for name, pid in pids.items()}
    return percentile([latency for table in await playing for latency in table], 0.99), shares


async def most_tables(address, pids):
    pids = {**pids, "Driver": os.getpid()}
    print(f"| Tables | p99 (ms) | {' | '.join(pids)} |\n" + "| --- " * (len(pids) + 2) + "|")
    tables, boards, held = [], {}, 0
    for count in range(FIRST, MOST + 1, STEP):
        tables += [await sit_down(f"ws://{address}/g{number}", boards) for number in range(len(tables), count)]
        gc.disable()  # the driver's own pauses are not the server's
        p99, shares = await one_step(tables, pids)
        gc.enable()
        print(f"| {count} | {p99 * 1e3:.1f} | {' | '.join(f'{share:.0%}' for share in shares.values())} |", flush=True)
        if p99 < P99_SECONDS:
            held = count
        elif count - max(held, FIRST - STEP) > STEP:
            break
    return held or f"fewer than {FIRST}"


def one_core():
    cores = os.sched_getaffinity(0)
    servers_core = {min(cores)}
    os.sched_setaffinity(0, servers_core)  # which the server and all its threads inherit
    try:
        with steady_server(MOST) as (pid, address):
            os.sched_setaffinity(0, cores - servers_core or cores)
            print("\nTables on one core:", asyncio.run(most_tables(address, {"Server": pid})))
    finally:
        os.sched_setaffinity(0, cores)


def behind_nginx():
    if not NGINX:
        print(NO_NGINX)
        return
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = [stack.enter_context(steady_server(MOST, "--trusted-proxy=127.0.0.1")) for _ in range(2)]
        ports = [SimpleNamespace(port=address.rpartition(":")[2]) for _, address in servers]
        port = stack.enter_context(documented_nginx(folder, ports, connections=2 * PLAYERS * MOST + 16))
        pids = {"Server 1": servers[0][0], "Server 2": servers[1][0], "nginx": int((folder / "pid").read_text())}
        held = asyncio.run(most_tables(f"127.0.0.1:{port}", pids))
        print(f"\nTables on two servers behind nginx, all sharing {len(os.sched_getaffinity(0))} cores:", held)


MEASURES = {"core": one_core, "nginx": behind_nginx}


def main(names=MEASURES):
    allow_many_sockets(3 * PLAYERS * MOST)
    for name in names:
        MEASURES[name]()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=MEASURES, nargs="?", help="default: both")
    main([measure] if (measure := parser.parse_args().measure) else MEASURES)
