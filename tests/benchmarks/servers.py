"""The floor, the peer and our server back to back, three times over.

python -m tests.benchmarks.servers
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

from bc_server.cli.process import allow_many_sockets

RUNS = 3
FLAT_OUT, PACED = ("--rate", "0"), ("--games", "250", "--rate", "1")
PEER = ("node", str(Path(__file__).parent / "peer" / "bench.js"))
PEER_SETTINGS = [(), ("--delta",), ("--simultaneous",), ("--delta", "--simultaneous")]

# Each with its target, and what of the runs' ratios must meet it.
MEASURES = [
    ("Server CPU a turn, one game flat out (µs)", FLAT_OUT, "cpu_us_per_turn", 0.4, median),
    ("Server CPU a turn, 250 games (µs)", PACED, "cpu_us_per_turn", 0.6, median),
    ("Last order to last view, p99, 250 games (ms)", PACED, "latency_ms_p99", 0.35, max),
    ("Bytes to a player a turn, 250 games", PACED, "bytes_down_per_player_turn", 0.1, median),
    ("Memory a connection, 250 games (KB)", PACED, "rss_kb_per_conn", 0.35, median),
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


def main():
    allow_many_sockets(8192)
    runs, growth = [], []
    for _ in range(RUNS):
        runs.append(one_run())
        growth.append(ours(*FLAT_OUT, "--scale", "10")["cpu_us_per_turn"] / runs[-1][FLAT_OUT][2]["cpu_us_per_turn"])
    print("| Measure | Floor | Peer, at its best | Ours | Ours ÷ peer | Each run | Target |\n" + "| --- " * 7 + "|")
    for label, load, key, target, judged in MEASURES:
        rows = [(floor[key], min(peer[key] for peer in peers), us[key]) for floor, peers, us in (r[load] for r in runs)]
        figures = " | ".join(f"{median(column):g}" for column in zip(*rows, strict=True))
        ratios = [us / peer for _, peer, us in rows]
        each = ", ".join(f"{us:g} ÷ {peer:g} = {us / peer:.3f}" for _, peer, us in rows)
        wanted = f"{target} in every run" if judged is max else target
        verdict = f"{wanted}: {'met' if judged(ratios) <= target else 'MISSED'}"
        print(f"| {label} | {figures} | {median(ratios):.3f} | {each} | {verdict} |")
    print(f"\nTen times the creatures on ten times the area: {median(growth):.1f}x a turn (target: 12x)")


if __name__ == "__main__":
    main()
