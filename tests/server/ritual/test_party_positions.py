from bc_shared.codec import decode, encode
from bc_shared.diff import Diff, diff, patched
from tests.support.boards import STILL, board

FAR_APART = "1" + "." * 30 + "2.P"


def places(view):
    return [info.at for info in view.party]


def test_a_classic_party_is_not_told_where_a_friend_is():
    assert places(board(FAR_APART).game.view(1)) == [None, None]


def test_the_rule_tells_where_an_unseen_friend_is_and_nothing_that_they_see():
    night = board(FAR_APART, STILL, party_positions=True)
    before = night.game.view(1)
    after = night.play({2: "WW"}).game.view(1)
    assert (places(before), places(after)) == ([(0, 0), (31, 0)], [(0, 0), (29, 0)])
    assert [thing.seat for thing in after.things] == [1]
    assert patched(before, decode(encode(diff(before, after)), Diff)) == after


def test_a_dead_friend_is_nowhere():
    night = board("1" + "." * 30 + "2K", vampire={"hp": 1}, party_positions=True).play()
    assert places(night.game.view(1)) == [(0, 0), None]


def test_walking_adds_nothing_about_the_party_to_a_classic_turn():
    night = board(FAR_APART, STILL)
    before = night.game.view(1)
    assert diff(before, night.play({1: "E", 2: "WW"}).game.view(1)).party == []
