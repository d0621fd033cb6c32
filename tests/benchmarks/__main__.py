"""make bench: the floor, the peer and our server back to back, three times over, then the rest."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

from bc_server.cli.process import allow_many_sockets
from tests.benchmarks import client, endurance, neighbours, page

RUNS = 3
FLAT_OUT, PACED = ("--rate", "0"), ("--games", "250", "--rate", "1")
PEER = ("node", str(Path(__file__).parent / "peer" / "bench.js"))
PEER_SETTINGS = [(), ("--delta",), ("--simultaneous",), ("--delta", "--simultaneous")]

MEASURES = [
    ("Server CPU a turn, one game flat out (µs)", FLAT_OUT, "cpu_us_per_turn", 0.5),
    ("Server CPU a turn, 250 games (µs)", PACED, "cpu_us_per_turn", 0.75),
    ("Last order to last view, p99, 250 games (ms)", PACED, "latency_ms_p99", 0.5),
    ("Bytes to a player a turn, 250 games", PACED, "bytes_down_per_player_turn", 0.1),
    ("Memory a connection, 250 games (KB)", PACED, "rss_kb_per_conn", 1),
]


def result_of(*line):
    result = json.loads(subprocess.run(line, stdout=subprocess.PIPE, text=True).stdout.splitlines()[-1])
    print(" ", *line[1:], json.dumps(result), file=sys.stderr)
    return result


def ours(*flags):
    return result_of(sys.executable, "-m", "tests.benchmarks.ours", *flags)


def one_run():
    """For each load: the floor, every way of running the peer that did not stall, and ours."""
    return {
        load: (
            result_of(sys.executable, "-m", "tests.benchmarks.floor", *load),
            [peer for settings in PEER_SETTINGS if "error" not in (peer := result_of(*PEER, *load, *settings))],
            ours(*load),
        )
        for load in (FLAT_OUT, PACED)
    }


def compare_servers():
    runs, growth = [], []
    for _ in range(RUNS):
        runs.append(one_run())
        growth.append(ours(*FLAT_OUT, "--scale", "10")["cpu_us_per_turn"] / runs[-1][FLAT_OUT][2]["cpu_us_per_turn"])
    print("| Measure | Floor | Peer, at its best | Ours | Ours ÷ peer | Target |\n" + "| --- " * 6 + "|")
    for label, load, key, target in MEASURES:
        rows = [(floor[key], min(peer[key] for peer in peers), us[key]) for floor, peers, us in (r[load] for r in runs)]
        figures = " | ".join(f"{median(column):g}" for column in zip(*rows, strict=True))
        ratio = median(us / peer for _, peer, us in rows)
        print(f"| {label} | {figures} | {ratio:.3f} | {target}: {'met' if ratio <= target else 'MISSED'} |")
    print(f"\nTen times the creatures on ten times the area: {median(growth):.1f}x a turn (target: 12x)")


def measure_balance():
    for name in ("village", "walled-town", "random"):
        for players in ("1", "2", "4"):
            flags = ("--map", name, "--players", players, "--games", "200", "--json")
            result = result_of(str(Path(sys.executable).with_name("bc-sim")), *flags)
            print(f"{name}, {players} bots: {result['wins']} of 200 won, median turn {result['median_turn']}")


if __name__ == "__main__":
    allow_many_sockets(8192)
    compare_servers()
    print("Turn 400 of an untended city:", endurance.untended_city())
    print("Server memory after so many games (MB):", endurance.memory_over_100_games())
    neighbours.main()
    client.main()
    page.main()
    measure_balance()
