"""The server collects garbage seldom, and a collection stalls every room. So a turn must leave it nothing to find."""

import gc

import pytest

from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match


@pytest.mark.parametrize("name", ["city", "tanners-row", "abbey", "crypt", "mine"])
def test_a_turn_that_bots_play_leaves_no_cycles(name):
    match = Match.new(GameConfig.of(find_map(name)(0)), 1, 2)
    match.resolve()
    gc.collect()
    gc.disable()
    try:
        for _ in range(3):
            match.resolve()
        assert gc.collect() == 0
    finally:
        gc.enable()
