"""`make soak`: one seed after another, until enough faults have been dealt."""

import argparse
import secrets
import sys
from itertools import count

from tests.simulation.simulation import SPELLS, simulate
from tests.simulation.tally import Tally


def soak(first_seed, faults):
    """Says whether all was well."""
    tally, failed = Tally(), []
    print(f"Dealing {faults:,} faults, from seed {first_seed}.", flush=True)
    for seed in count(first_seed):
        try:
            sim = simulate(seed)
        except BaseException:
            print(f"Seed {seed} did not finish. {how_to_repeat(seed)}")
            raise
        tally.add(sim.tally)
        if sim.failure:
            failed.append(seed)
            print(f"Seed {seed} FAILED. {sim.failure}\n{how_to_repeat(seed)}", flush=True)
        if tally.faults.total() >= faults:
            break
    print(tally)
    if missed := tally.never_reached():
        print(f"FAILED: never reached {', '.join(missed)}.")
    print(f"Seeds {first_seed} to {seed}: {len(failed)} failed.", *failed)
    return not (failed or missed)


def repeat(seed, spells):
    sim = simulate(seed, spells, trace=print)
    print(f"Seed {seed} FAILED. {sim.failure}" if sim.failure else f"Seed {seed} passed.")
    return not sim.failure


def how_to_repeat(seed):
    return f"To repeat it, with a trace: make soak ARGS='--seed {seed}'"


def main():
    parser = argparse.ArgumentParser(prog="make soak", description=__doc__)
    parser.add_argument("--faults", type=int, default=10_000)
    parser.add_argument("--first-seed", type=int, default=secrets.randbelow(10**9), help="by default, a random one")
    parser.add_argument("--seed", type=int, help="run only this one, and print all that happens")
    parser.add_argument("--spells", type=int, default=SPELLS, help="with --seed, how many runs of faults to deal")
    args = parser.parse_args()
    sys.exit(not (soak(args.first_seed, args.faults) if args.seed is None else repeat(args.seed, args.spells)))


if __name__ == "__main__":
    main()
