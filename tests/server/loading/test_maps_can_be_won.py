"""Each built-in town can be won. How often, and how soon, is measured by `make bench`."""

import pytest

from bc_server.cli.sim import play


@pytest.mark.parametrize(("name", "players"), [("village", 1), ("walled-town", 4), ("random", 2)])
def test_bots_can_win_it(name, players):
    assert any(play(name, "classic", players, seed).outcome == "victory" for seed in range(20))
