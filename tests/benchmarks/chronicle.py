"""The chronicle: `python -m tests.benchmarks.chronicle TABLE [games] [first seed] [players] [name ...]`.

The tables are ranks, buying, reckless, jobs, blind, gifts, crypt and variety. Names pick rows of ranks, jobs and gifts.
"""

import sys
from collections import Counter
from functools import partial
from itertools import combinations
from multiprocessing import Pool
from statistics import mean, median, stdev

from msgspec.structs import replace

from bc_server.bots.crypt import CryptTactics
from bc_server.bots.heist.judge import Prospect
from bc_server.bots.heist.tactics import HeistTactics
from bc_server.cli.sim_chronicle import play_run
from bc_server.engine.world import Loadout
from bc_server.files.built_in_maps import own_pack
from bc_server.loading.packs.roads import dealt
from bc_server.rooms.chronicle.run import FOR_THE_BUILD, Chronicle
from bc_server.rooms.match import Match
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_server.scenarios.curfew.objective import blood_held
from tests.support.chronicles import job, late_night

LINES = list(BLOODLINES.options)
ENDLESS = 999  # a goal that is never reached, so that a night shows how much can be brought home


class NoBombs(CryptTactics):
    cold_bombs = ()


class NoBrain(CryptTactics):
    brain = None

    def worth(self, target):
        return 0 if target.kind == "brain" else super().worth(target)


class Blind(HeistTactics):
    """It plays every job as a haul."""

    class prospect_type(Prospect):
        errand = None


def played(config, seed, players, gifts=(), bot=None, bloodline=""):
    """The bloodlines take turns, by seed."""
    blood = sum(GIFTS[id_].wakes_with for id_ in gifts)
    party = [Loadout({BLOODLINES.key: bloodline or LINES[(seed + seat) % 4]}, gifts, blood) for seat in range(players)]
    match, despaired = Match.new(config, seed, party, bot), 0
    while not match.world.outcome:
        despaired = despaired or match.game.scenario.is_hopeless(match.world) * match.world.turn
        match.resolve()
    world = match.world
    tally = sum((Counter(seat.deeds) for seat in world.seats), Counter())
    is_won, spared = world.outcome == "victory", world.turn - despaired + 1 if despaired else 0
    assert not (is_won and despaired), f"seed {seed} was won after it was called hopeless"
    return tally + Counter(
        won=is_won, turn=world.turn, poured=world.state.poured, held=blood_held(world), spared=spared
    )


def a_run(players, seed, rank=1, **how):
    run = Chronicle(seed, pack=own_pack(), rank=rank)
    return play_run(run, players, bloodline=LINES[seed % 4] if players == 1 else "", **how)


def a_job(objective, twist, players, seed, bot=None):
    return played(job(objective, twist, seed, players), seed, players, bot=bot)


def with_gift(gifts, bloodline, players, seed):
    config = job("haul", "", seed, players)
    config.rules["goal"] = ENDLESS
    return played(config, seed, players, gifts, bloodline=bloodline)


def in_the_crypt(players, seed, bot=None, trackless=False):
    config = late_night(("ossuary", "stair")[seed % 2], seed, players)
    if trackless:
        rows = tuple(row.replace("+", ".") for row in config.map.rows)
        config = replace(config, map=replace(config.map, rows=rows))
    return played(config, seed, players, bot=bot)


def show_runs(label, runs):
    nights = ", ".join(f"{mean(run.entries[night].won for run in runs):.0%}" for night in range(5))
    print(f"{label:24} won {sum(run.entries[-1].won for run in runs)} of {len(runs)}; nights {nights}", flush=True)


def show_nights(label, tallies):
    each = ", ".join(
        f"{key} {mean(tally[key] for tally in tallies):.1f}"
        for key in ("turn", "poured", "Kills", "Drained", "Knocks", "Seen")
    )
    lost = [tally["spared"] for tally in tallies if not tally["won"]]
    early = f"; a lost night was called {median(lost):g} turns early" if lost else ""
    print(f"{label:24} won {mean(tally['won'] for tally in tallies):4.0%}; {each}{early}", flush=True)


def show_gifts(each_seed, players, ids):
    """Every seat has the one gift, against the same seeds with none."""
    without = {}
    for gift in (GIFTS[id_] for id_ in ids if GIFTS[id_].needs_a_friend == (players > 1)):
        if gift.bloodline not in without:
            without[gift.bloodline] = each_seed(partial(with_gift, (), gift.bloodline, players))
        tallies = each_seed(partial(with_gift, (gift.id,), gift.bloodline, players))
        gains = [
            (new["poured"] - old["poured"]) / players for new, old in zip(tallies, without[gift.bloodline], strict=True)
        ]
        uses = mean(tally[gift.name] for tally in tallies) / players
        print(
            f"{gift.id:13} {mean(gains):+.1f} ± {stdev(gains) / len(gains) ** 0.5:.1f} blood each, used {uses:.1f}",
            flush=True,
        )


def show_variety(seeds):
    runs = [
        [(job.objective, job.twist) for night in range(3) for job in dealt(own_pack(), seed, night)] for seed in seeds
    ]
    pairs = Counter(pair for run in runs for pair in run)
    shared = mean(len(set(one) & set(other)) for one, other in combinations(runs, 2))
    print(f"{len(pairs)} pairs in {len(runs)} runs, each {min(pairs.values())} to {max(pairs.values())} times")
    print(f"repeated within a run: {sum(len(run) - len(set(run)) for run in runs)}; two runs share {shared:.1f} of 6")
    print(f"runs alike in all six: {len(runs) - len(set(map(tuple, runs)))}")


def main(table="ranks", games="100", first_seed="0", party="1", *names):
    seeds, players, manifest = range(int(first_seed), int(first_seed) + int(games)), int(party), own_pack().manifest
    with Pool() as pool:
        each_seed = partial(pool.map, iterable=seeds, chunksize=1)
        if table == "ranks":
            for rank in map(int, names or range(1, 6)):
                show_runs(f"rank {rank}", each_seed(partial(a_run, players, rank=rank, wish=FOR_THE_BUILD)))
        elif table == "buying":
            show_runs("the dearest", each_seed(partial(a_run, players, wish="")))
        elif table == "reckless":
            show_runs("reckless", each_seed(partial(a_run, players, reckless=True)))
        elif table == "jobs":
            for name in names or (*manifest.objectives, *manifest.twists):
                pair = (name, "") if name in manifest.objectives else ("haul", name)
                show_nights(name, each_seed(partial(a_job, *pair, players)))
        elif table == "blind":
            for name in ("contract", "captive", "bell"):
                show_nights(name, each_seed(partial(a_job, name, "", players, bot=Blind)))
        elif table == "gifts":
            show_gifts(each_seed, players, names or manifest.gifts)
        elif table == "crypt":
            ways = {
                "all": {},
                "no bombs": {"bot": NoBombs},
                "no brain": {"bot": NoBrain},
                "no track": {"trackless": True},
            }
            for label, how in ways.items():
                show_nights(label, each_seed(partial(in_the_crypt, players, **how)))
        else:
            show_variety(seeds)


if __name__ == "__main__":
    main(*sys.argv[1:])
