"""Marks, the feast, and homes."""

import pytest

from bc_server.rooms.match import Match
from bc_shared.orders import Act, Order, OrderError
from bc_shared.view import Prize
from tests.server.curfew.nights import alarm, forecast, marks, night, power


def carried(drawn):
    return [vampire.blood for vampire in drawn.world.vampires()]


def says(drawn, own, friends=None, seat=1):
    match = Match(drawn.game)
    orders = {other: Order(plan) if isinstance(plan, str) else plan for other, plan in (friends or {}).items()}
    drafts = {other: drawn.game.plan(other, order) for other, order in orders.items()}
    remarks = match.forecast(seat, drawn.game.plan(seat, Order(own)), ["Ana", "Bo", "Cy"], drafts)
    return " ".join(remark.text for remark in remarks)


def test_a_mark_gives_three_a_sip_refills_and_dies_of_the_fourth():
    drawn = night("C1$", {"marks": ["the Abbot"]})
    assert drawn.game.view(1).hud.prizes == (Prize("the Abbot", (2, 0), 9),)
    assert says(drawn, "EEE") == "+9 blood. You stay unseen."
    assert carried(drawn.play({1: "EEE"})) == [9] and drawn.play(turns=6).only("mark").blood == 2
    assert carried(drawn.play({1: "EE"})) == [15] and alarm(drawn) == 4 and not drawn.game.view(1).hud.prizes


def test_everyone_senses_a_mark_from_afar():
    drawn = night("C1" + "." * 20 + "$")
    assert [thing.kind for thing in drawn.game.view(1).things] == ["vampire"]
    assert marks(drawn, "rich-blood") == {(22, 0)}


def test_an_entranced_mark_refills_no_faster():
    drawn = night("C1$", bloodline="mesmer", blood=1).play({1: power("mesmer", (2, 0), "EEE")})
    assert drawn.play(turns=5).only("mark").blood == 1


HALL = """
    C1$....
    ......2
    ......3
"""


@pytest.mark.parametrize(
    ("orders", "blood", "sips_left"),
    [
        ({1: "EEE", 2: "WWW"}, [9, 9, 0], 1),  # he ends diagonally beside, after the last sip
        ({1: "EEE", 2: "WW"}, [9, 0, 0], 1),
        ({1: "EEE", 2: "WWWWN"}, [9, 9, 0], 1),  # his own sip is one of the same three
        ({1: "ES", 2: "WWWWN", 3: "WWWN"}, [3, 3, 3], 3),
        ({1: "EEESS", 2: "WWW"}, [9, 9, 0], 1),  # whoever sips need not stay
    ],
)
def test_the_feast(orders, blood, sips_left):
    drawn = night(HALL).play(orders)
    assert carried(drawn) == blood and drawn.only("mark").blood == sips_left


def test_two_who_each_spare_him_do_not_kill_him_between_them():
    drawn = night("C1$2").play({1: "EEE", 2: "WWW"})
    assert carried(drawn) == [9, 9] and alarm(drawn) == 0


def test_a_friend_shares_the_sip_that_kills():
    assert carried(night("C1$.2").play({1: "EEEE", 2: "W"})) == [12, 12]
    assert carried(night("C.1$2.").play({1: "EEE"}).play({1: "EW", 2: "WE"})) == [12, 12]  # both take it, and leave


def test_the_forecast_says_whether_a_friends_plan_shares_it():
    drawn = night(HALL.replace("3", "."))
    assert says(drawn, "EEE", {2: "WWW"}).startswith("Feast with Bo: 9 each.")
    assert says(drawn, "EEE", {2: "WW"}).startswith("Bo could share these 9.")
    assert says(drawn, "WWW", {1: "EE"}, seat=2) == "Feast with Ana: 6 each. With Ana's plan, you stay unseen."
    assert says(drawn, "W", {1: "EE"}, seat=2).startswith("Ana will feast without you")
    assert "out of your reach" in says(night("C1$........2"), "", {1: "E"}, seat=2)
    assert "+9 blood, unshared." in says(night("C1$........2"), "EEE")


def test_the_forecast_says_when_a_friends_plan_spares_you_or_gives_you_away():
    drawn = night("C$#####\n.#1..G.\n..2####", bloodline="mist", blood=1, still=False)
    assert says(drawn, "") == "You will be seen: alarm +1. You could lose 3 HP."
    assert says(drawn, "", {2: power("mist", (3, 1))}) == "With Bo's plan, you stay unseen."
    assert alarm(drawn.play({2: power("mist", (3, 1))})) == 0

    drawn, knock = (
        night("C##########\n.###.G,,,,$\n.###.######\n12...######", still=False),
        Order("", (Act("knock", None, 0),)),
    )
    assert says(drawn, "") == "You stay unseen."
    assert says(drawn, "", {2: knock}).startswith("With Bo's plan, a guard will see you")
    assert alarm(drawn.play({2: knock})) > 0


def test_a_friends_cloud_makes_your_blow_an_ambush_and_his_deeds_are_not_told_as_yours():
    drawn = night("C$#####\n.#1.K..\n.#.....\n..2....", bloodline="mist", blood=1).play()
    assert says(drawn, "EE").startswith("He is watching, and survives.")
    assert says(drawn, "EE", {2: power("mist", (4, 1))}) == "With Bo's plan, ambush! You stay unseen."
    assert "mbush" not in says(drawn, "", {2: "EENN"})
    assert not drawn.play({1: "EE", 2: power("mist", (4, 1))}).all("knight")


def test_a_trance_and_the_vanguard_are_counted_down():
    drawn = night("C1$", {"dawn": 15}, bloodline="mesmer", blood=1)
    assert not drawn.game.view(1).hud.notes
    hud = drawn.play({1: power("mesmer", (2, 0))}, turns=1).play().game.view(1).hud
    assert [text for _, text in hud.captions] == ["wakes in 4"] and hud.notes == ("Vanguard comes in 3 turns",)
    assert drawn.play(turns=3).only("mark").state == "entranced" and not drawn.play().only("mark").state


def test_a_friend_who_is_held_up_in_a_passage_is_foreseen():
    for own, friends, blood in (("EEEEE", "EEE", [9, 9]), ("EEEEE", "EE", [9, 0]), ("EEEW", "EE", [3, 3])):
        drawn = night("C.####\n21..$.\n..####")
        assert ("Feast" in says(drawn, own, {2: friends})) == bool(blood[1])
        assert carried(drawn.play({1: own, 2: friends})) == blood


HOME = """
    C.1+..S
    ..2#..S
"""


def test_a_home_opens_to_all_once_its_householder_is_bitten_on_his_step():
    drawn = night(HOME)
    assert forecast(drawn, "E") == ["answered", "knock", "unseen"]
    assert drawn.play({1: "EEE"}).picture() == "C.1H___\n..2#__S" and alarm(drawn) == 0
    assert "invited" in forecast(drawn, "EEE")
    assert drawn.play({1: "EEEW"}).picture() == "C1.+__s\n..2#__S" and marks(drawn, "open-door", 2) == {(3, 0)}
    assert drawn.play({2: "NEEES"}).vampire(2).pos == (5, 1)


def test_left_on_his_step_he_sees_you_and_then_shuts_the_door():
    drawn = night(HOME.replace("2", ".")).play({1: "E"}).play()
    assert alarm(drawn) == 1 and drawn.game.view(1).things[0].state == "householder"
    assert drawn.play().only("door").pos == (3, 0) and drawn.all("sleeper")[0].pos == (6, 0)


@pytest.mark.parametrize(("bloodline", "aim"), [("wolf", (4, 0)), ("wolf", (3, 0)), ("mesmer", (6, 0))])
def test_no_power_gets_in_uninvited(bloodline, aim):
    drawn = night(HOME, bloodline=bloodline, blood=1)
    with pytest.raises(OrderError, match="cannot be aimed there"):
        drawn.game.plan(1, power(bloodline, aim))
    drawn.play({1: "E"}).play({1: "E"})
    assert drawn.game.plan(1, power(bloodline, aim))


def test_a_bat_lands_only_out_of_doors():
    drawn = night("C1.+.S\n..####\n..,$,.", blood=1).play({1: "EE"}).play({1: "E"})
    landings = drawn.game.view(1).hud.actions[0].targets
    assert (5, 2) in landings and {(3, 0), (4, 0), (2, 2), (4, 2)}.isdisjoint(landings)


def test_an_open_door_still_hides_those_inside():
    drawn = night("C1+.S\n.K#..", {"knight": {"vision": 6}}).play({1: "E"}).play({1: "E"}).play({1: "E"})
    assert (2, 0) in marks(drawn, "watched") and (3, 0) not in marks(drawn, "watched")


def test_tab_offers_the_door_and_not_the_sleepers_behind_it():
    assert night(HOME).game.view(1).hud.targets == ((3, 0),)
