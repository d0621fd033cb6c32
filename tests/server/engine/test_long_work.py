"""The engine gives way often, searches no further than it must, and plays the same game whatever happens meanwhile."""

import sys
from contextlib import contextmanager

import pytest

from bc_server.engine.maps import Map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match
from bc_shared import board as board_module
from bc_shared.board import FAR
from bc_shared.long_work import use_slicer
from tests.support.boards import tiled_city
from tests.support.released_games import FIXTURES, begin, digest, play, read

MOST_CALLS = 40_000  # some 10 ms


@contextmanager
def at_every_mark(action):
    class Slicer:
        def give_way(self):
            action()

        def report(self, doing, done, total):
            pass

    use_slicer(Slicer())
    try:
        yield
    finally:
        use_slicer(None)


def big_town(name, side, scenario="ritual", **rules):
    """Each name has a board of its own."""
    return GameConfig(scenario, Map(name, "", tuple(tiled_city(side).split())), rules)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_game_is_the_same_though_other_rooms_use_up_its_boards_cache(path, monkeypatch):
    monkeypatch.setattr(board_module, "MAX_REMEMBERED_DISTANCES", 0)
    start, turns = read(path)
    game, known = begin(start), set(start["known"])
    with at_every_mark(lambda: game.world.board.distances_to((-game.world.turn, -1))):
        for orders, expected in turns[:60]:
            play(game, orders)
            assert digest(game, known) == expected


def test_a_far_order_searches_the_map_once(monkeypatch):
    monkeypatch.setattr(board_module, "MAX_REMEMBERED_DISTANCES", 100)
    match = Match.new(big_town("far order", 70, vampire={"hp": 999}), 1, 1)
    goals, search = [], board_module.Distances
    monkeypatch.setattr(board_module, "Distances", lambda board, goal: goals.append(goal) or search(board, goal))
    match.stand(1, "go", (69, 69))
    for _ in range(10):
        match.resolve()
    assert match.standing and len(goals) > 50
    assert goals.count((69, 69)) == 1


def test_a_search_for_routes_stops_once_it_has_found_what_is_wanted():
    board = big_town("routes", 40).staged()[1].board
    found = board.routes((2, 0), FAR, until=[(5, 1), (30, 30)])
    assert board.routes((2, 0), 4).items() <= found.items() <= board.routes((2, 0), 5).items()


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [
        ("ritual", {"wake": 3, "goal": 9999}),
        ("curfew", {"base": "curfew", "alarm": {"limit": 1, "start": 5}}),
    ],
)
def test_no_stretch_of_a_big_games_work_goes_unmarked(scenario, rules):
    stretches = [0]

    def count(frame, event, arg):
        stretches[-1] += event.endswith("call")

    config = big_town("stretches", 160, scenario, **rules)
    with at_every_mark(lambda: stretches.append(0)):
        sys.setprofile(count)
        try:
            match = Match.new(config, 1, 2)
            match.stand(1, "go", (159, 153))
            match.resolve()
        finally:
            sys.setprofile(None)
    assert sum(stretches) > 10 * MOST_CALLS
    assert max(stretches) < MOST_CALLS
