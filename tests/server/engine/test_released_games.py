"""A seed and a list of orders give the game that they gave in every release.

Record a fixture again only for a corrected result, and name that in the commit.
"""

import pytest

from bc_server.engine.game import Game
from bc_server.scenarios import SCENARIOS
from tests.support.released_games import FIXTURES, ChronicleRun, as_chosen, begin, digest, play, read

GAMES = sorted(FIXTURES.glob("*.jsonl"))


def test_every_scenario_is_recorded():
    assert {read(path)[0]["scenario"] for path in GAMES} == set(SCENARIOS)


def check(game, start, turns):
    known = set(start["known"])
    assert digest(game, known) == start["digest"]
    for orders, expected in turns:
        play(game, orders)
        assert digest(game, known) == expected, f"the views differ as turn {game.world.turn} opens"


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_every_view_is_as_it_was_released(path):
    start, turns = read(path)
    check(begin(start), start, turns)


def holds(today, released):
    """Rules may have been added since."""
    if isinstance(released, dict):
        return all(holds(today[key], value) for key, value in released.items())
    return today == released or (isinstance(released, list) and list(today) == released)


@pytest.mark.parametrize("path", [path for path in GAMES if "chosen" in read(path)[0]], ids=lambda path: path.stem)
def test_a_map_and_a_preset_mean_what_they_did(path):
    start, _ = read(path)
    config = as_chosen(*start["chosen"], start["seed"])
    assert list(config.map.rows) == start["rows"]
    assert holds(config.rules, start["rules"])


@pytest.mark.parametrize("name", ["chronicle-alone", "chronicle-party", "chronicle-jobs"])
def test_one_night_leads_to_the_next_as_it_did(name):
    nights = [read(FIXTURES / f"{name}-{night}.jsonl") for night in range(1, 6)]
    run = ChronicleRun(name, nights[0][0]["seed"], len(nights[0][0]["seats"]))
    for start, turns in nights:
        config, seed, party = run.set_out(start["road"])
        check(game := Game.new(*config.staged(), seed, party), start, turns)
        run.chronicle.record(game)
    assert run.chronicle.is_over
