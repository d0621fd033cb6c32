import pytest

from bc_shared.orders import Act, Order, OrderError
from tests.server.curfew.nights import alarm, forecast, marks, night, power


@pytest.mark.parametrize(("distance", "steps"), [(1, 5), (2, 5), (3, 4), (6, 1), (7, 0)])
def test_a_flight_leaves_seven_steps_less_its_length_and_never_more_than_five(distance, steps):
    drawn = night("C1" + "." * 14, blood=1)
    with pytest.raises(OrderError, match="Too many steps"):
        drawn.play({1: power("bat", (1 + distance, 0), "E" * (steps + 1))})
    drawn.play({1: power("bat", (1 + distance, 0), "E" * steps)})
    assert (drawn.vampire().pos, drawn.vampire().blood) == ((1 + distance + steps, 0), 0)


def test_a_knight_loses_sight_of_a_bat():
    drawn = night("C1..K\n.....", blood=1).play()
    order = power("bat", (3, 0), "E")
    assert (forecast(drawn, "EEE")[0], forecast(drawn, order)[0]) == ("wounds", "ambush")
    assert not drawn.play({1: order}).all("knight")


def test_a_bat_flies_over_a_wall_and_ambushes():
    drawn = night("C1#.K\n.....", blood=1)
    assert drawn.play({1: Order("E", (Act("bat", (3, 0)),))}).picture() == "C.#1.\n....."


@pytest.mark.parametrize(
    ("order", "blood", "complaint"),
    [
        (power("bat", (3, 0)), 0, "costs 1 of the blood"),
        (power("bat", (2, 0)), 1, "cannot be aimed there"),
        (power("bat", (9, 0)), 1, "cannot be aimed there"),
        (power("bat", (1, 2)), 1, "cannot be aimed there"),
        (Order("W", (Act("bat", (3, 0), 1),)), 1, "must come first"),
        (power("wolf", (3, 0)), 1, "not an action you have"),
    ],
    ids=["no blood", "occupied", "too far", "no way home", "not first", "another bloodline's"],
)
def test_a_flight_that_cannot_be_made_is_refused(order, blood, complaint):
    with pytest.raises(OrderError, match=complaint):
        night("C1Z.......\n##########\n#.########", blood=blood).play({1: order})


def test_of_two_bats_for_one_tile_the_second_keeps_its_blood_and_its_place():
    drawn = night("C12.......", blood=1).play({1: power("bat", (5, 0)), 2: power("bat", (5, 0), "EE")})
    assert (drawn.picture(), drawn.vampire(2).blood, drawn.heard(2)[-2:]) == ("C.2..1....", 1, ["no-landing", "astray"])


def test_mist_hides_everyone_in_it_for_three_turns():
    drawn = night("12...K", bloodline="mist", blood=1)
    assert forecast(drawn, power("mist", (0, 0))) == ["unseen"]
    drawn.play({1: power("mist", (0, 0))}).play()
    assert (marks(drawn, "mist"), drawn.game.view(1).hud.notes) == ({(0, 0), (1, 0)}, ("Mist lifts after this turn",))
    assert (alarm(drawn.play()), marks(drawn, "mist"), alarm(drawn.play())) == (0, set(), 2)


def test_mist_blocks_sight_through_it_and_breaks_a_knights_watch():
    drawn = night("1...K", bloodline="mist", blood=1).play()
    order = power("mist", (2, 0), "EEEE")
    assert forecast(drawn, "EEEE")[0] == "wounds" and forecast(drawn, order)[0] == "ambush"
    assert not drawn.play({1: order}).all("knight")


def test_no_scream_leaves_the_mist():
    drawn = night("1P", bloodline="mist", blood=1)
    assert forecast(drawn, power("mist", (1, 0), "EEE"))[0] == "kills-quietly"
    assert alarm(drawn.play({1: power("mist", (1, 0), "EEE")})) == 0


def test_a_thrall_follows_blind_and_refills_until_the_trance_ends():
    room = "C" + "." * 11 + "\n1P" + "." * 10 + "\n" + "." * 12
    drawn = night(room, {"powers": {"mesmer_turns": 4, "trance_refill": 2}}, bloodline="mesmer", blood=1)
    drawn.play({1: power("mesmer", (1, 1), "EESEE")}).play({1: "EEEEE"})
    thrall = drawn.only("peasant")
    assert abs(thrall.pos[0] - 7) + abs(thrall.pos[1] - 2) == 1 and (thrall.blood, alarm(drawn)) == (2, 0)
    drawn.play(turns=2)
    assert (thrall.blood, thrall.state, alarm(drawn.play())) == (3, "", 1)


def test_a_second_thrall_frees_the_first():
    drawn = night("C....\n.P1P.\n.....", bloodline="mesmer", blood=2)
    drawn.play({1: power("mesmer", (1, 1))}).play({1: power("mesmer", (3, 1))})
    assert [peasant.state for peasant in drawn.all("peasant")] == ["", "entranced"]


def test_a_thrall_follows_down_a_long_alley():
    drawn = night("C..############\n.P1............\n...############", bloodline="mesmer", blood=1)
    drawn.play({1: power("mesmer", (1, 1), "EEEEE")}).play({1: "EEEEE"})
    assert (drawn.vampire().pos, drawn.only("peasant").pos) == ((12, 1), (8, 1))


def test_the_forecast_warns_of_a_power_that_leaves_the_party_short():
    for blood, is_short in ((29, False), (30, True), (31, False)):
        assert ("short" in forecast(night("C1...", blood=blood), power("bat", (3, 0)))) == is_short


def test_a_thrall_does_not_shut_his_master_in():
    drawn = night("C....\n..P..\n##.##\n##1##", bloodline="mesmer", blood=1).play({1: power("mesmer", (2, 1))})
    assert drawn.only("peasant").pos == (2, 1)


def test_an_entranced_knight_neither_strikes_nor_keeps_his_guard():
    drawn = night("1K.", {"knight": {"move": 4}}, bloodline="mesmer", blood=1).play()
    assert drawn.play({1: power("mesmer", (1, 0))}).heard() == ["entrance"]
    assert forecast(drawn, "E")[0] == "ambush"


def test_a_charge_kills_enemies_and_shoves_the_rest_aside():
    drawn = night(".......\n1K.ZP2.\n#######", bloodline="wolf", blood=1).play()
    assert forecast(drawn, power("wolf", (5, 1)))[:2] == ["slays", "slays"]
    pair = night("1ZZ.", bloodline="wolf", blood=1).game
    told = [remark.text for remark in pair.forecast(1, pair.plan(1, power("wolf", (3, 0))))]
    assert told[:2] == ["The zombie dies.", "Another zombie dies."]
    assert drawn.play({1: power("wolf", (6, 1))}).picture() == "....P2.\n......1\n#######"


def test_a_charge_clears_a_jammed_door():
    assert night("1PP.", bloodline="wolf", blood=1).play({1: power("wolf", (3, 0))}).picture() == "PP.1"


def test_a_charge_stops_at_a_wall():
    with pytest.raises(OrderError, match="cannot be aimed there"):
        night("1.#.", bloodline="wolf", blood=1).play({1: power("wolf", (3, 0))})
