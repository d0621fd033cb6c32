"""A few seconds of what `make soak` does."""

import os
import subprocess
import sys
from pathlib import Path

from tests.simulation.simulation import simulate
from tests.simulation.tally import COMMON_GROUND, Tally


def test_no_promise_is_broken_by_any_kind_of_fault_on_any_ground():
    """Any change to the game changes what a seed reaches, so it goes on until all has been."""
    tally = Tally()
    for seed in range(60):
        sim = simulate(seed, spells=1) if seed else simulate(seed, spells=30, until="a whole chronicle")
        assert not sim.failure, f"{sim.failure}\nmake soak ARGS='--seed {seed} --spells 30'"
        tally.add(sim.tally)
        if not tally.never_reached(COMMON_GROUND):
            break
    print(tally)
    assert not tally.never_reached(COMMON_GROUND)


def test_one_seed_gives_one_run_in_any_process_and_after_any_other():
    program = "from tests.simulation.simulation import simulate; print(simulate(1, spells=1).digest.hexdigest())"
    options = {"cwd": Path(__file__).parents[2], "env": os.environ | {"PYTHONHASHSEED": "1"}, "text": True}
    elsewhere = subprocess.check_output([sys.executable, "-c", program], **options).strip()
    other, here = (simulate(seed, spells=1).digest.hexdigest() for seed in (8, 1))
    assert other != here == elsewhere
