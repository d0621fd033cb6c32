"""A seed and a list of orders give the game that they gave in every release.

Record a fixture again only for a corrected result, and name that in the commit.
"""

import pytest

from tests.support.released_games import FIXTURES, begin, digest, play, read

GAMES = sorted(FIXTURES.glob("*.jsonl"))


def test_every_released_scenario_is_recorded():
    assert {read(path)[0]["scenario"] for path in GAMES} >= {"ritual", "queen", "minecart"}


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_every_view_is_as_it_was_released(path):
    start, turns = read(path)
    game, known = begin(start), set(start["known"])
    assert digest(game, known) == start["digest"]
    for orders, expected in turns:
        play(game, orders)
        assert digest(game, known) == expected, f"the views differ as turn {game.world.turn} opens"
