import pytest

from bc_server.scenarios.curfew.townsfolk import Answering
from bc_shared.grid import chebyshev
from bc_shared.orders import Act, Order
from tests.server.curfew.nights import alarm, forecast, marks, night

WALKING = {"knight": {"move": 4}}


@pytest.mark.parametrize(
    ("picture", "raised"),
    [("1..P", 1), ("1...P", 0), ("1.#P", 0), ("1.....K", 1), ("1......K", 0), ("1..#..K", 0), ("1Z", 0), ("P1K", 1)],
)
def test_ending_a_turn_in_sight_of_the_living_raises_the_alarm_once(picture, raised):
    drawn = night(picture)
    assert ("seen" in forecast(drawn, "")) == (drawn.vampire().pos in marks(drawn, "watched")) == bool(raised)
    assert alarm(drawn.play()) == raised


def test_crossing_watched_tiles_is_free():
    assert alarm(night("1....\n##.##\n##P##").play({1: "EEEE"})) == 0


def test_zombies_and_vampires_sense_through_walls():
    drawn = night("1#Z\n...", {"zombie": {"move": 2}})
    assert [thing.kind for thing in drawn.game.view(1).things] == ["zombie", "vampire"]
    assert drawn.play().only("zombie").pos == (1, 1)


def test_a_bitten_peasant_swoons_until_he_has_refilled():
    drawn = night("1P.....", still=False).play({1: "E"})
    drawn.play(turns=5)
    assert (drawn.picture(), alarm(drawn), marks(drawn, "watched")) == ("1p.....", 0, set())
    assert drawn.play().picture() == "1P....." and (0, 0) in marks(drawn, "watched")


def test_a_zombie_still_eats_one_who_has_swooned():
    drawn = night("....1PZ", {"zombie": {"move": 2}}).play({1: "EWWWW"}).play()
    assert (len(drawn.all("peasant")), len(drawn.all("zombie"))) == (0, 2)


def test_the_last_sip_screams_and_other_kills_do_not():
    drawn = night("Z1P")
    assert (forecast(drawn, "EE"), forecast(drawn, "EEE")) == (["unseen"], ["kills", "unseen"])
    assert alarm(drawn.play({1: "EEEW"})) == 4
    assert (drawn.picture(), marks(drawn, "cry")) == (".1.", {(2, 0)})


def test_knights_within_earshot_walk_to_the_cry_and_then_wander():
    drawn = night("1P" + "." * 19 + "KK", WALKING, {"knight": {"vision": 0}}).play({1: "EEE"})
    near, far = drawn.all("knight")
    assert (near.activity, near.pos) == (Answering((1, 0)), (17, 0)) and not isinstance(far.activity, Answering)
    drawn.play(turns=4)
    assert near.pos == (2, 0) and not isinstance(near.activity, Answering)


def test_a_full_alarm_brings_two_knights_to_a_street_some_way_from_the_cry():
    drawn = night("C1P" + "." * 40, {"alarm": {"start": 5}})
    assert "squad" in forecast(drawn, "EEE")
    drawn.play({1: "EEE"})
    first, second = drawn.all("knight")
    assert alarm(drawn) == 1 and 15 <= first.pos[0] - 2 <= 25 and chebyshev(first.pos, second.pos) == 1
    assert first.activity == second.activity == Answering((2, 0))


def test_a_small_map_uses_its_farthest_free_tile_and_a_full_one_gets_no_squad():
    assert night("C1.....", {"alarm": {"start": 8}}).play().picture() == "C1...KK"
    assert night("C1", {"alarm": {"start": 8}}).play().picture() == "C1"


def test_the_vanguard_raises_the_alarm_in_the_last_turns_and_makes_for_the_chalice():
    drawn = night("C1" + "." * 30, {"dawn": 12, "alarm": {"vanguard_turns": 10, "vanguard": 2}}).play(turns=2)
    assert alarm(drawn) == 0
    assert "vanguard" in drawn.play().heard() and alarm(drawn) == 2
    assert "squad-at-lair" in drawn.play(turns=3).heard()
    assert {knight.activity for knight in drawn.all("knight")} == {Answering((0, 0))}


def test_a_knight_who_is_watching_you_survives_your_blow_but_not_your_friends():
    drawn = night("1K.2").play()
    assert [dict(drawn.game.view(seat).hud.captions)[1] for seat in (1, 2)] == ["watching you", "watching friend 1"]
    assert (forecast(drawn, "E")[0], forecast(drawn, "WW", seat=2)[0]) == ("wounds", "ambush")
    assert drawn.play({1: "E"}).only("knight").hp == 2
    drawn.only("knight").hp = 5
    assert drawn.play({2: "WW"}).picture() == "1.2." and drawn.vampire(2).blood == 1


@pytest.mark.parametrize("picture", ["1#K\n...", "1..KZ"], ids=["behind a wall", "watching a zombie"])
def test_a_knight_who_is_not_watching_is_ambushed(picture):
    drawn = night(picture).play()
    (plan, *_) = drawn.game.view(1).hud.suggestions
    assert "ambush" in forecast(drawn, plan) and not drawn.play({1: plan}).all("knight")


def test_the_tiles_in_reach_are_exactly_where_a_knight_would_strike():
    picture = "C.....\n1.##..\n..#K..\n......"
    in_reach = marks(night(picture, WALKING), "reach")
    struck = set()
    for pos in night(picture).world.board.routes((0, 1), 20, {(3, 2)}):
        drawn = night(picture, WALKING, {"knight": {"vision": 6}})
        drawn.world.creatures.relocate(drawn.vampire(), pos)
        if "hit" in drawn.play().heard():
            struck.add(pos)
    assert struck == in_reach - {(3, 2)} and (1, 2) not in struck


def test_blood_is_handed_to_a_friend_beside_you():
    drawn = night("1.2", blood=4).play({1: Order("E", (Act("give"),))})
    assert (drawn.vampire(1).blood, drawn.vampire(2).blood) == (0, 8)


def test_blood_stays_with_you_if_your_friend_has_gone():
    drawn = night("1.2...", blood=4).play({1: Order("E", (Act("give"),)), 2: "EEE"})
    assert (drawn.vampire(1).blood, drawn.heard()) == (4, ["not-given"])


def test_reaching_a_grave_raises_a_friend_at_no_cost_to_the_chalice():
    drawn = night("1.....2")
    drawn.world.state.poured = 9
    drawn.world.remove(drawn.vampire(2))
    assert marks(drawn.play(), "grave") == {(6, 0)}
    assert ("raises" in forecast(drawn, "EEEE"), "raises" in forecast(drawn, "EEEEE")) == (False, True)
    drawn.play({1: "EEEEE"})
    assert (drawn.picture(), drawn.vampire(2).hp, drawn.world.state.poured) == (".....12", 6, 9)


def test_a_target_is_suggested_whether_or_not_it_is_wise():
    drawn = night("K..1.P....P").play()
    assert drawn.game.view(1).hud.suggestions == ("EE", "WWW") and "seen" in forecast(drawn, "EE")
    assert drawn.play({1: "EEE"}).game.view(1).hud.suggestions == ("WWWW",)


def test_nothing_is_marked_that_only_an_unseen_knight_sees():
    drawn = night("1" + "." * 10 + "K")
    assert not marks(drawn, "watched") and forecast(drawn, "EEEEE") == ["unseen"]
