"""Home-made mines."""

import pytest

from bc_server.loading.game_config import GameConfig
from bc_server.loading.mapfile import MapError, parse_map
from bc_server.rooms.match import Match
from tests.support.boards import drawn

SMALL = drawn(
    """
    ##########################
    #~~~~~~~~BB~~~~~~~~~~~~~~#
    #~---------------------~~#
    #~-~~~~~~~~~~~~~~~~~~~-~~#
    #~-~~o./:L::..o~~~~~~~-~~#
    #~-~~..........~~~~~~~-~~#
    #~--TMM=MM=MM=MMT-----Y~~#
    #~-~~o........o~~~~~~~-~~#
    #~-~~~~~~~~~~~~V~~~~~~-~~#
    #~------x--------------~~#
    ##########################
    """
)


def test_a_smaller_mine_plays_to_the_end_with_its_own_geometry():
    source = parse_map(SMALL, "small")
    match = Match.new(GameConfig.of(source), 0, 4)
    heard = set()
    while not match.world.outcome:
        match.resolve()
        heard |= {news.event.kind for news in match.world.news}
        assert all(part.pos[1] == 6 for part in match.world.creatures.of_kind("cart"))
    assert source.warnings == () and {"barrel", "stalactites", "kill"} <= heard


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (":L:", ":::", "there is no lever"),
        ("L::", "L:L", "line 5, column 12: a second lever"),
        ("Y", "-", "there is no split"),
        ("o./", "../", "at least 4 respawn pads, and this has 3"),
        ("MMT", "MM-", "two tunnels in one row"),
        ("TMM=", "TMM.", "line 7, column 8: the rail is broken"),
        ("o./", "o=/", "rail and carts belong between the two tunnels"),
        ("TMM=", "TMMM", "a cart is two tiles long"),
        ("TMM=", "T===", "needs 4 carts, and this has 3"),
        ("T-----Y", "T-Y----", "5 or more tiles east"),
        ("T-----Y", "T--~--Y", "the track to the split is broken"),
        ("-x-", "-~-", "line 10, column 10: the south loop ends or forks"),
        ("BB", "B-", "line 3, column 11: the north loop ends or forks"),
        ("#~--T", "#~-~T", "the north loop ends or forks"),
        ("o........o~~~", "o........o...", "the platform touches the rotten track"),
        ("#~-~~o./", "#~-~o~./", "this pad is cut off"),
    ],
)
def test_a_mine_that_cannot_be_played_says_why(old, new, fault):
    with pytest.raises(MapError, match=fault):
        parse_map(SMALL.replace(old, new, 1), "small")


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [("BB", "~~", "no barrels"), ("/", ".", "nobody can work the lever"), ("~BB", "VBB", "north loop to be safe")],
)
def test_a_lopsided_mine_gets_a_warning_and_bots_can_still_play_it(old, new, warning):
    source = parse_map(SMALL.replace(old, new, 1), "small")
    match = Match.new(GameConfig.of(source, {"rounds": 5}), 0, 2)
    while not match.world.outcome:
        match.resolve()
    assert [warning in each for each in source.warnings] == [True]
