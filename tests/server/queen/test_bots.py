"""Bots and standing orders in the Queen's maps."""

import pytest

from bc_server.rooms.match import Match
from bc_shared.orders import Order
from tests.server.queen.halls import Hall, match

ONE_LEG_LEFT = """
    .l1L.
    l...l
    ..Q..
    l...l
    .l.l.
"""


def bot_plays(hall):
    game = Match(hall.game)
    game.resolve()
    return hall


def played_out(game):
    while not game.world.outcome:
        game.resolve()
    return game.world.outcome


@pytest.mark.parametrize(("players", "games", "least"), [(4, 2, 2), (1, 5, 3)])
def test_bots_win_the_crypt(players, games, least):
    assert [played_out(match("crypt", players, seed)) for seed in range(games)].count("victory") >= least


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.parametrize("name", ["trial-quarters", "trial-pen", "trial-track"])
def test_bots_win_the_trials_that_are_fights(name, players):
    assert played_out(match(name, players)) == "victory"


def test_in_the_gallery_a_bot_works_the_cranks():
    game = match("trial-gallery")
    for _ in range(6):
        game.resolve()
    assert game.world.seats[0].deeds["Legs"] >= 4


def test_a_bot_saves_the_last_leg_for_early_in_a_cycle():
    assert not bot_plays(Hall(ONE_LEG_LEFT, tick=20)).queen.is_red
    assert bot_plays(Hall(ONE_LEG_LEFT, tick=0)).queen.is_red


def test_a_bot_runs_from_a_lit_bomb():
    hall = Hall("......\n*1....\n......").play({1: "W"})
    assert "explode" in bot_plays(hall).heard()
    assert hall.vampire().hp == 10


def test_a_bot_goes_out_of_its_way_to_trample():
    assert bot_plays(Hall("1..\n.r.\nr..")).all("roach") == []


def test_a_bot_does_not_let_the_slayer_keep_it_from_the_chalice():
    picture = """
        C.................
        ..................
        ..........X.1.....
        ..................
        ..................
    """
    hall = Hall(picture, damage={"hook": 3}, vampire={"blood": 5, "vision": 4})
    game = Match(hall.game)
    for _ in range(8):
        game.stand(1, "chalice", None)
        game.resolve()
    assert hall.world.state.poured == 5


def test_hunt_stops_at_the_first_sight_of_her_and_then_fights_until_the_party_has_enough():
    game = match("crypt", poured=20, events={"knight": 0, "zombie": 0, "peasant": 0})
    reasons = []
    while "the party holds enough blood; take it to the chalice" not in reasons:
        assert game.world.turn < 80
        if 1 not in game.standing:
            game.stand(1, "hunt", None)
        game.resolve()
        reasons += game.stopped.values()
    assert reasons.count("the Queen is in sight") == 1
    assert game.world.state.slain_by == "1"


def test_bots_leave_the_village_when_they_hear_her_wake():
    game = match("crypt", 2, events={"knight": 0, "zombie": 0, "peasant": 0}, goal=200)
    game.world.creatures.relocate(game.world.vampires()[0], (40, 9))
    game.game = type(game.game)(game.game.scenario, game.world)
    for _ in range(14):
        game.give(1, Order())
        game.resolve()
    assert game.world.seats[1].deeds.get("Legs")
