"""Our server under the same load as the floor and the peer. Prints one JSON object.

    python -m tests.benchmarks.ours [--games 250 --rate 1] [--seconds 6] [--scale 10]

Each player takes one step a turn, as the peer's do, or strikes what is in the way. --rate is turns a second,
with the four orders an eighth of a period apart; 0 plays flat out. Latency includes the driver's own event loop.
"""

import argparse
import asyncio
import gc
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

import msgspec
from websockets.asyncio.client import connect

from bc_client.session import Session
from bc_server.files.library import find_map
from bc_shared import messages as m
from bc_shared.codec import encode
from bc_shared.grid import step
from tests.benchmarks.meters import Counting, cpu_seconds, percentile, rss

PLAYERS, CREATURES, WARM_UP = 4, 60, 3

# The driver trusts the server, and so skips the client's cleaning of every string.
decode = msgspec.msgpack.Decoder(m.ServerMessage).decode


def town(scale):
    """The city's walls, tiled `scale` times, with the starts spread out as the peer's are."""
    walls = [re.sub("[^#]", ".", row) for row in find_map("city")(0).map.rows]
    inner = ["." + row[1:-1] + "." for row in ["." * 85, *walls[1:-1], "." * 85]]
    across, down = (1, 1) if scale == 1 else (2, scale // 2)
    grid = [list(row * across) for row in (walls if scale == 1 else inner) * down]
    for glyph, x in zip("C1234", (2, 16, 34, 52, 74), strict=True):
        grid[1][x * across] = glyph
    return "\n".join("".join(row) for row in grid)


@contextmanager
def running(*flags, module="tests.benchmarks.steady_town"):
    with tempfile.TemporaryDirectory() as saves:
        line = [sys.executable, "-m", module, "--host=127.0.0.1", "--port=0", f"--data-dir={saves}", *flags]
        with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                yield (
                    server.pid,
                    next(found[1] for line in server.stdout if (found := re.search(r"bc-client (\S+)", line))),
                )
            finally:
                server.kill()


@contextmanager
def steady_server(games, *flags, scale=1):
    each, connections = CREATURES * scale // 3, max(5000, PLAYERS * games)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "town.txt").write_text(town(scale))
        Path(folder, "rules.toml").write_text(
            f"vampire.hp = 99\nevents = {{knight={each}, zombie={each}, peasant={each}}}"
        )
        flags += (f"--map={folder}/town.txt", f"--rules={folder}/rules.toml", "--players=4", f"--rooms={games + 1}")
        with running(*flags, f"--max-connections={connections}", f"--max-per-address={connections}") as server:
            yield server


def next_heading(board, here, heading, turn, seat):
    ways = [letter for letter in "NESW" if step(here, letter) in board.exits[here]]
    return heading if heading in ways and (turn + seat) % 9 else ways[(turn * 7 + here[0]) % len(ways)]


class Player:
    def __init__(self, websocket):
        self.websocket = websocket
        self.session = Session(send=None)
        self.heading = "E"

    async def frames_up_to(self, *kinds):
        frames = []
        while not frames or not isinstance(frames[-1], kinds):
            frames.append(decode(await self.websocket.recv()))
            assert not isinstance(frames[-1], m.Error | m.Refused), frames[-1]
        return frames

    def take_in(self, frames):
        for message in frames:
            self.session.receive(message)

    def order(self):
        view = self.session.view
        self.heading = next_heading(self.session.board, view.you.pos, self.heading, view.turn, view.seat)
        return encode(m.Play(view.turn, self.heading))


async def sit_down(address, boards):
    players = []
    for _ in range(PLAYERS):
        players.append(Player(await connect(f"ws://{address}", proxy=None, create_connection=Counting, max_size=None)))
        await players[-1].websocket.send(encode(m.Hello(m.PROTOCOL, program=True)))
    for player in players:
        player.take_in(await player.frames_up_to(m.Whole))
        player.session.board = boards.setdefault("shared", player.session.board)
    return players


async def play(players, rate, seconds, phase, latencies):
    period = 1 / rate if rate else 0
    start, turn = time.perf_counter() + phase * period, 0
    while time.perf_counter() - start < seconds and turn * period < seconds:
        await asyncio.sleep(start + turn * period - time.perf_counter())
        for index, order in enumerate([player.order() for player in players]):
            if index and period:
                await asyncio.sleep(period / 8)
            sent = time.perf_counter()
            await players[index].websocket.send(order)
        received = [await player.frames_up_to(m.Change) for player in players]
        latencies.append(time.perf_counter() - sent)
        for player, frames in zip(players, received, strict=True):
            player.take_in(frames)
        turn += 1


async def drive(args, pid, address):
    async def phase(seconds):
        latencies = []
        await asyncio.gather(*(play(g, args.rate, seconds, i / len(games), latencies) for i, g in enumerate(games)))
        return latencies

    idle, boards = rss(pid), {}
    games = [await sit_down(f"{address}/g{number}", boards) for number in range(args.games)]
    gc.freeze()
    await phase(WARM_UP)
    cpu, received = cpu_seconds(pid), Counting.total
    latencies = await phase(args.seconds)
    turns = len(latencies)
    return {
        **vars(args),
        "turns": turns,
        "cpu_us_per_turn": round((cpu_seconds(pid) - cpu) / turns * 1e6),
        "latency_ms_p50": round(percentile(latencies, 0.5) * 1e3, 2),
        "latency_ms_p99": round(percentile(latencies, 0.99) * 1e3, 2),
        "bytes_down_per_player_turn": round((Counting.total - received) / turns / PLAYERS),
        "rss_kb_per_conn": round((rss(pid) - idle) / 1024 / args.games / PLAYERS, 1),
        "creatures_in_view": round(mean(len(p.session.view.things) - 1 for game in games for p in game), 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0)
    parser.add_argument("--seconds", type=float, default=6)
    parser.add_argument("--scale", type=int, choices=(1, 10), default=1)
    args = parser.parse_args()
    with steady_server(args.games, scale=args.scale) as (pid, address):
        print(json.dumps(asyncio.run(drive(args, pid, address))))


if __name__ == "__main__":
    main()
