"""make bench: every measure in docs/performance.md but its last section."""

import sys
from pathlib import Path

from tests.benchmarks import capacity, client, endurance, growth, guests, neighbours, page, servers


def measure_balance():
    for name in ("village", "walled-town", "random"):
        for players in ("1", "2", "4"):
            flags = ("--map", name, "--players", players, "--games", "200", "--json")
            result = servers.result_of(str(Path(sys.executable).with_name("bc-sim")), *flags)
            print(f"{name}, {players} bots: {result['wins']} of 200 won, median turn {result['median_turn']}")


if __name__ == "__main__":
    servers.main()
    capacity.main()
    print("Turn 400 of an untended city:", endurance.untended_city())
    print("Server memory after so many games (MB):", endurance.memory_over_100_games())
    neighbours.main()
    growth.main()
    client.main()
    page.main()
    guests.main()
    measure_balance()
