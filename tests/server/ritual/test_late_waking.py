"""The town that a party wakes in always holds the goal's worth of blood."""

from unittest.mock import patch

import pytest

from bc_server.engine.game import Game
from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.scenarios.ritual.scenario import RitualBase
from tests.support.boards import STILL, board


def dealt(name, seed, **rules):
    return Game.new(*GameConfig.of(find_map(name)(seed), rules).staged(), seed, 1).world


def blood(world):
    return sum(creature.blood for creature in world.creatures)


@pytest.mark.parametrize("seed", [6317525756385362398, 10771933952497539556])
def test_a_town_lost_to_the_plague_is_restocked_and_its_swarm_thinned(seed):
    world = dealt("city", seed, base="final-hour")
    assert world.turn == 300 and blood(world) >= 100
    assert 0 < 2 * len(world.creatures.of_kind("zombie")) <= len(world.creatures.of_kind("peasant"))


def test_a_town_that_holds_just_the_goal_is_left_as_it_was_dealt():
    with patch.object(RitualBase, "restock"):
        untouched = dealt("city", 0, base="last-hours")
    held = blood(untouched)
    assert repr(list(dealt("city", 0, base="last-hours", goal=held).creatures)) == repr(list(untouched.creatures))
    assert blood(dealt("city", 0, base="last-hours", goal=held + 1)) > 2 * held


@pytest.mark.parametrize(("name", "needed"), [("village", 20), ("random", 50), ("crypt", 20)])
def test_so_is_any_map_under_any_late_rules(name, needed):
    plague = {"events": {"knight": 0, "peasant": 0}, "wake": 80}
    assert blood(dealt(name, 1, **plague)) >= 2 * needed


def test_the_queens_own_blood_counts_so_a_trial_gains_no_peasants():
    assert dealt("trial-pen", 0, base="last-hours").creatures.of_kind("peasant") == []


def test_a_map_that_is_woken_in_on_turn_1_is_as_it_was_drawn():
    assert board("C1....P").picture() == "C1....P"


def test_a_map_too_small_for_its_goal_takes_what_fits_and_stays_walkable():
    assert board("C1....\n......", STILL, wake=2).picture() == "C1P.P.\n.P.P.P"
