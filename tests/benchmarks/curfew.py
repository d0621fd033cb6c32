"""Curfew's balance: `python -m tests.benchmarks.curfew [presets|powers|habits|speed] [games] [first seed]`."""

import sys
from functools import partial
from multiprocessing import Pool
from statistics import median, quantiles
from time import process_time

from bc_server.bots.curfew.tactics import CurfewTactics
from bc_server.bots.ritual import RitualTactics
from bc_server.cli.sim import play
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_server.scenarios.curfew.scenario import CURFEW
from bc_shared.orders import Order, trace

MAPS = ("city", "random")
CAMP_FROM = 15  # the turn; by then it has fed enough to have drawn some knights


class Powerless(CurfewTactics):
    def options(self, moves):
        return moves.on_foot()


class Farmer(CurfewTactics):
    """Once it has bitten three peasants who still live, it goes for no others and explores no more."""

    @classmethod
    def notice(cls, memory, view):
        super().notice(memory, view)
        bitten = {event.at for event in view.events if event.kind == "drink"}
        memory.notes.update({f"herd {thing.id}": thing.id for thing in view.things if thing.pos in bitten})

    def prizes(self):
        known = self.memory.sightings
        herd = [known[id_].pos for note, id_ in self.memory.notes.items() if note.startswith("herd") and id_ in known]
        if len(herd) < 3:
            return super().prizes()
        zombies = {seen.pos for seen in known.values() if seen.kind == "zombie"}
        return ((pos, prize + 0.05) for pos, prize in super().prizes() if pos in herd[:3] or pos in zombies)


class Camper(CurfewTactics):
    """It waits in the doorway nearest the chalice, and lives on whoever comes."""

    def goal(self):
        if self.view.turn < CAMP_FROM:
            return super().goal()
        for ring in list(self.board.rings(self.home))[3:]:
            for pos in ring:
                if len(exits := self.board.exits[pos]) == 2 and (
                    exits[0][0] == exits[1][0] or exits[0][1] == exits[1][1]
                ):
                    return pos
        return self.home


class TabAndEnter(CurfewTactics):
    """A person who takes every suggestion, and otherwise leaves it to the standing orders."""

    def play(self):
        if self.is_time_to_pour():
            return self.follow("chalice", None)
        return Order(self.view.hud.suggestions[0]) if self.view.hud.suggestions else self.follow("hunt", None)


class Timed(CurfewTactics):
    seconds = {"decisions": [], "forecasts": []}  # noqa: RUF012 (shared on purpose)

    def play(self):
        began = process_time()
        order = super().play()
        self.seconds["decisions"].append(process_time() - began)
        steps, began = trace(self.board, self.view, order).steps, process_time()
        CURFEW.forecast(self.stage, self.view, steps, {})
        self.seconds["forecasts"].append(process_time() - began)
        return order


def main(table="presets", games="100", first_seed="0"):
    seeds = range(int(first_seed), int(first_seed) + int(games))
    with Pool() as pool:

        def won(name, preset, players, **how):
            results = pool.map(partial(play, name, preset, players, **how), seeds)
            return round(100 * sum(result.outcome == "victory" for result in results) / len(results))

        if table == "presets":
            for preset in ("dusk", "curfew", "inquisition"):
                for label, bot in (("reckless", RitualTactics), ("built-in", None)):
                    cells = {name: [won(name, preset, players, bot=bot) for players in (1, 2, 4)] for name in MAPS}
                    print(preset, label, cells, flush=True)
        elif table == "powers":
            print("no power", {name: won(name, "curfew", 1, bot=Powerless) for name in MAPS}, flush=True)
            for bloodline in BLOODLINES.options:
                print(bloodline, {name: won(name, "curfew", 1, bloodline=bloodline) for name in MAPS}, flush=True)
        elif table == "habits":
            for bot in (Farmer, Camper, TabAndEnter):
                print(bot.__name__, {name: won(name, "curfew", 1, bot=bot) for name in MAPS}, flush=True)
        else:
            for seed in seeds:
                play(MAPS[seed % 2], "curfew", 4, seed, bot=Timed)
            for what, seconds in Timed.seconds.items():
                middle, slow = median(seconds), quantiles(seconds, n=100)[-1]
                print(f"{len(seconds)} {what}: median {middle * 1000:.2f} ms, p99 {slow * 1000:.2f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
