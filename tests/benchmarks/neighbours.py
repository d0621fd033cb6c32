"""How long one room's heavy work keeps another room waiting.

    python -m tests.benchmarks.neighbours [part of a case's name]

The neighbour plays the village, with an order every 10 ms. Its wait is from an order to the next view.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from threading import Event
from typing import NamedTuple

from tests.benchmarks.meters import cpu_seconds
from tests.support.boards import tiled_city
from tests.support.processes import Server
from tests.support.sockets import Raw

PAUSE = 0.01
TURNS = 10
ABBEY = Path(__file__).parents[2] / "maps" / "abbey.txt"
CURFEW, HARDY = 'base = "curfew"\n', "vampire.hp = 9999\n"
FAR_SIGHTED = "".join(f"{kind}.vision = 100\n{kind}.move = 20\n" for kind in ("vampire", "knight", "peasant", "zombie"))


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


def set_off(table):
    table.raw.send("stand", turn=table.turn, order="go", at=[999, 993])
    table.next_view()


def go_far(table):
    table.start()
    first = seconds(lambda: set_off(table))
    return f"first turn {first:.1f} s, then {median(seconds(table.next_view) for _ in range(TURNS)) * 1e3:.0f} ms"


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
    Case("Vision 100 and move 20 on 500×500", lambda: tiled_city(500), HARDY + FAR_SIGHTED, wait_some_turns, 250),
    Case("Curfew with three bots, flat out", None, CURFEW, play_flat_out, 50, bots=3),
    Case("Curfew with three bots on 500×500", lambda: tiled_city(500), CURFEW + HARDY, wait_some_turns, 250, 3),
    Case("A heist with three bots, flat out", ABBEY.read_text, HARDY, play_flat_out, 50, bots=3),
]


def play_next_door(table, stop):
    waits = []
    while not stop.wait(PAUSE):
        waits.append(seconds(table.wait_a_turn if table.turn else table.start))
    return waits


@contextmanager
def hosting(town, rules, program=None):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.toml").write_text(rules)
        flags = ["--rooms", 3, "--seed", 1, "--rules", f"{folder}/rules.toml"]
        if town:
            Path(folder, "town.txt").write_text(town())
            flags += ["--map", f"{folder}/town.txt"]
        server = Server(folder, *flags, program=program)
        try:
            yield server
        finally:
            server.kill()


def measure(case, program=None):
    """The neighbour's waits, and how it went in the busy room."""
    stop = Event()
    with hosting(case.town, case.rules, program) as server, ThreadPoolExecutor(1) as thread:
        neighbour = Table(f"{server.url}next-door", map="village", rules="fledgling")
        neighbour.start()
        waits = thread.submit(play_next_door, neighbour, stop)
        try:
            with closing(Table(f"{server.url}busy", bots=str(case.bots))) as table:
                result = case.work(table)
            time.sleep(1)  # closing the room is its work too
        finally:
            stop.set()
        return waits.result(), f"{result}; {table.news} progress messages"


def cost_of_going_far(peopled, turns):
    """Server CPU a turn in two games with one seed, after their first turn: one of waiting, and one of a `go`."""
    with hosting(lambda: tiled_city(1000, peopled=peopled), HARDY) as server:

        def cpu_ms(room, first_turn, later_turn):
            with closing(Table(server.url + room)) as table:
                table.start()
                first_turn(table)
                before = cpu_seconds(server.process.pid)
                for _ in range(turns):
                    later_turn(table)
                return (cpu_seconds(server.process.pid) - before) / turns * 1e3

        waiting = cpu_ms("waiting", Table.wait_a_turn, Table.wait_a_turn)
        going = cpu_ms("going", set_off, Table.next_view)
    return f"{going:.2f} ms against {waiting:.2f} ms, or {going / waiting:.2f} times (target: 2)"


def main(only=""):
    print("| Case | Neighbour's median wait | Longest | Target | The busy room |\n" + "| --- " * 5 + "|")
    for case in (case for case in CASES if only in case.name):
        waits, result = measure(case)
        longest = max(waits) * 1e3
        target = f"{case.target_ms} ms: {'met' if longest < case.target_ms else 'MISSED'}"
        print(f"| {case.name} | {median(waits) * 1e3:.1f} ms | {longest:.0f} ms | {target} | {result} |", flush=True)
    if only in "A far go":
        print("\nA turn of a far go against a waiting turn:", cost_of_going_far(True, 30))
        print("The same with no townsfolk:", cost_of_going_far(False, 200))


if __name__ == "__main__":
    main(*sys.argv[1:])
