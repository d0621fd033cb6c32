"""The chronicle's Queen: her plates, her brain, the bombs and the track."""

import pytest

from bc_server.files.built_in_maps import PLACE_MAPS
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.rooms.match import Match
from bc_server.scenarios import SCENARIOS
from bc_server.scenarios.queen.body import Queen
from bc_shared.orders import Order
from tests.server.chronicle.drawn import act, equipped
from tests.server.curfew.nights import forecast
from tests.support.boards import Drawn
from tests.support.chronicles import FIRST_ROADS, late_night

RULES = Chronicle(0).config(FIRST_ROADS["ossuary"][1], 1, PLACE_MAPS).rules


def hall(vampire, *gifts, bloodline="bat", brain=False):
    """She is on the track at (28, 8), as a cycle begins."""
    drawn = Drawn(
        "\n".join(PLACE_MAPS["chronicle/crypt"](0).map.rows).translate(str.maketrans("234s", "...#")),
        SCENARIOS["chronicle-crypt"],
        RULES,
    )
    world, queen = drawn.world, Queen.of(drawn.world)
    queen.take(queen.neutral_at((28, 8)))
    world.state.tick = 0
    world.creatures.relocate(drawn.vampire(), vampire)
    if not brain:
        world.remove(drawn.only("brain"))
    return equipped(drawn, gifts, bloodline)


def says(drawn, order):
    return " ".join(remark.text for remark in drawn.game.forecast(1, drawn.game.plan(1, order)))


@pytest.mark.parametrize(("brain", "blows_left"), [(True, 3), (False, 2)])
def test_a_blow_only_cracks_a_leg_and_the_brain_mends_it(brain, blows_left):
    drawn = hall((27, 5), brain=brain)
    assert forecast(drawn, "S")[0] == "cracks" and ("mends" in forecast(drawn, "S")) is brain
    drawn.play({1: "S"}).play(turns=5)
    assert min(leg.hp for leg in drawn.all("queen-leg")) == blows_left


@pytest.mark.parametrize(("stand", "blow", "cut"), [((27, 11), "E", 4), ((33, 5), "W", 1)])
def test_a_bomb_cuts_as_many_legs_as_were_forecast(stand, blow, cut):
    drawn = hall(stand)
    assert f"should cut {cut} leg" in says(drawn, Order(blow))
    drawn.play({1: blow})
    assert forecast(drawn, "") == ["deadly"]
    drawn.play({1: "WWWW" if stand[0] < 30 else "NEEEE"})
    assert drawn.vampire() and Queen.of(drawn.world).legs_cut == cut


@pytest.mark.parametrize(("stand", "column"), [((20, 8), 31), ((36, 8), 25)])
def test_she_backs_away_along_the_track(stand, column):
    assert hall(stand).play(turns=3).only("queen").pos == (column, 8)


def test_each_power_has_a_use_here():
    assert hall((23, 8), bloodline="mesmer").play({1: act("mesmer", (28, 8))}).only("queen").pos == (28, 8)
    assert hall((27, 4)).play({1: act("bat", (27, 11))}).vampire().pos == (27, 11)
    charged = hall((27, 3), bloodline="wolf")
    assert "1 more blow" in says(charged, act("wolf", (27, 5), "S"))
    assert min(leg.hp for leg in charged.play({1: act("wolf", (27, 5), "S")}).all("queen-leg")) == 1
    misty = hall((20, 8), bloodline="mist")
    misty.world.spawn("roach", (22, 8))
    assert not misty.play({1: act("mist", (22, 8))}).all("roach")


def test_bots_win_with_the_brain_dead_and_bombs_lit():
    world = next(world for world in map(played_by_bots, range(10)) if world.outcome == "victory")
    assert not world.creatures.of_kind("brain") and sum(seat.deeds.get("Bombs", 0) for seat in world.seats)


def played_by_bots(seed):
    match = Match.new(late_night("stair", seed, 2), seed, 2)
    while not match.world.outcome:
        match.resolve()
    return match.world


@pytest.mark.parametrize(
    ("bombs", "turns", "is_hopeless"), [(1, 2, False), (1, 1, True), (0, 17, False), (0, 16, True)]
)
def test_hope_goes_by_the_bombs_and_the_blows_that_are_left(bombs, turns, is_hopeless):
    drawn = hall((20, 8))
    for bomb in drawn.all("bomb")[bombs:]:
        drawn.world.remove(bomb)
    drawn.world.turn = drawn.world.rules.dawn - turns + 1
    assert drawn.game.scenario.is_hopeless(drawn.world) is is_hopeless
