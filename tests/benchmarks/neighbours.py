"""How long one room's heavy work keeps another room waiting.

    python -m tests.benchmarks.neighbours [part of a case's name]

The neighbour plays the village, with an order every 10 ms. Its wait is from an order to the next view.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median
from threading import Event
from typing import NamedTuple

from bc_server.files.library import find_map
from tests.support.processes import Server
from tests.support.sockets import Raw

PAUSE = 0.01
TURNS = 10
HARDY = "vampire.hp = 9999\n"
FAR_SIGHTED = "".join(f"{kind}.vision = 100\n{kind}.move = 20\n" for kind in ("vampire", "knight", "peasant", "zombie"))


def tiled_city(side, *, peopled=True):
    """The city's streets, and its townsfolk if `peopled`, over and over. The lair is at the top left."""
    lifted = str.maketrans(dict.fromkeys("C1234" if peopled else "C1234PKZ", "."))
    rows = [row[1:-1].translate(lifted) + "." for row in find_map("city")(0).map.rows[1:-1]]
    rows.append("." * len(rows[0]))
    grid = [(rows[y % len(rows)] * side)[:side] for y in range(side)]
    return "\n".join(["C.1.2.3.4" + grid[0][9:], *grid[1:]])


class Table:
    """A room with one program in it."""

    def __init__(self, url, **choices):
        self.raw = Raw(url).hello(program=True, features=["progress"])
        self.turn, self.news = None, 0
        for key, value in choices.items():
            self.raw.send("choose", key=key, value=value)

    def next_view(self):
        while (message := self.raw.receive())[0] not in ("whole", "change"):
            assert message[0] not in ("error", "refused"), message
            self.news += message[0] == "progress"
        kind, view = message[:2]
        self.turn = view["turn"] if kind == "whole" else view[1]
        if kind == "change" and view[-1].get("outcome"):
            self.raw.next("over")
            self.turn = None
        elif [1, "ghost"] in (status[:2] for status in message[2]):  # turns go by without it
            self.next_view()

    def start(self):
        self.raw.send("start")
        self.next_view()

    def wait_a_turn(self):
        self.raw.send("play", turn=self.turn)
        self.next_view()

    def close(self):
        self.raw.kill()


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def start(table):
    return f"starts in {seconds(table.start):.1f} s"


def wait_some_turns(table):
    table.start()
    return f"{median(seconds(table.wait_a_turn) for _ in range(TURNS)) * 1e3:.0f} ms a turn"


def go_far(table):
    table.start()
    waiting = median(seconds(table.wait_a_turn) for _ in range(3 * TURNS))
    table.raw.send("stand", turn=table.turn, order="go", at=[999, 993])
    first = seconds(table.next_view)
    going = median(seconds(table.next_view) for _ in range(3 * TURNS))
    return f"first turn {first:.1f} s, then {going * 1e3:.1f} ms: {going / waiting:.2f} of a waiting turn (target: 2)"


def play_flat_out(table):
    turns = []
    for _ in range(5):
        table.start()
        while table.turn:
            turns.append(seconds(table.wait_a_turn))
    return f"{median(turns) * 1e3:.0f} ms a turn, {max(turns) * 1e3:.0f} at worst"


class Case(NamedTuple):
    name: str
    town: Callable[[], str] | None  # None is the city
    rules: str
    work: Callable[[Table], str]
    target_ms: int
    bots: int = 0


CASES = [
    Case("Starting final-hour on the city", None, 'base = "final-hour"', start, 50),
    Case("Starting final-hour on 500×500", lambda: tiled_city(500), 'base = "final-hour"', start, 250),
    Case("wake = 2000 on the city", None, "dawn = 2400\nwake = 2000", start, 250),
    Case("Starting 1000×1000", lambda: tiled_city(1000), HARDY, start, 250),
    Case("A far go on 1000×1000", lambda: tiled_city(1000), HARDY, go_far, 250),
    Case("A far go on an empty 1000×1000", lambda: tiled_city(1000, peopled=False), HARDY, go_far, 250),
    Case("Vision 100 and move 20 on 500×500", lambda: tiled_city(500), HARDY + FAR_SIGHTED, wait_some_turns, 250),
    Case("Curfew with three bots, flat out", None, 'base = "curfew"', play_flat_out, 50, bots=3),
    Case("Curfew with three bots on 500×500", lambda: tiled_city(500), f'base = "curfew"\n{HARDY}', wait_some_turns, 250, 3),
]  # fmt: skip


def play_next_door(table, stop):
    waits = []
    while not stop.wait(PAUSE):
        waits.append(seconds(table.wait_a_turn if table.turn else table.start))
    return waits


def measure(case, folder, program=None):
    (folder / "rules.toml").write_text(case.rules)
    flags = ["--rooms", 3, "--seed", 1, "--rules", folder / "rules.toml"]
    if case.town:
        (folder / "town.txt").write_text(case.town())
        flags += ["--map", folder / "town.txt"]
    server, stop = Server(folder, *flags, program=program), Event()
    try:
        neighbour = Table(f"{server.url}next-door", map="village", rules="fledgling")
        neighbour.start()
        with closing(neighbour), ThreadPoolExecutor(1) as thread:
            waits = thread.submit(play_next_door, neighbour, stop)
            try:
                with closing(Table(f"{server.url}busy", bots=str(case.bots))) as table:
                    result = case.work(table)
                time.sleep(1)  # closing the room is its work too
            finally:
                stop.set()
            return waits.result(), f"{result}; {table.news} progress messages"
    finally:
        server.kill()


def main(only=""):
    print("| Case | Neighbour's median wait | Longest | Target | The busy room |\n" + "| --- " * 5 + "|")
    for case in (case for case in CASES if only in case.name):
        with tempfile.TemporaryDirectory() as folder:
            waits, result = measure(case, Path(folder))
        longest = max(waits) * 1e3
        target = f"{case.target_ms} ms: {'met' if longest < case.target_ms else 'MISSED'}"
        print(f"| {case.name} | {median(waits) * 1e3:.1f} ms | {longest:.0f} ms | {target} | {result} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
