"""Patrols, guards, the knock and the dark."""

import pytest

from bc_server.scenarios.curfew.marching import paths_of
from bc_shared.orders import Act, Order, OrderError
from tests.server.curfew.nights import alarm, forecast, marks, night, power

HEIST = {"dark": True, "alarm": {"slain": 3}, "peasant": {"move": 0}}


def heist(picture, *changes, **how):
    return night(picture, HEIST, *changes, still=False, **how)


def knock(before="", after=""):
    return Order(before + after, (Act("knock", None, len(before)),))


def path_of(drawn, kind):
    return next(path.steps for path in drawn.game.view(1).hud.paths if path.id == drawn.only(kind).id)


def test_a_patrol_walks_his_round_as_shown_and_comes_back():
    drawn = heist("""
        R:::::#1
        :####:#C
        ::::::#.
    """)
    walked = ""
    for _ in range(7):
        shown = path_of(drawn, "patrol")
        assert drawn.play().only("patrol").trail.strip("/") == shown
        walked += shown
    assert walked == "EEEEESSWWWWWNN" * 2


def test_he_turns_back_at_the_end_of_a_line_and_squeezes_past_whoever_is_on_it():
    drawn = heist("R:::::#1C\n#####.###")
    drawn.world.spawn("peasant", (2, 0), blood=3)
    assert drawn.play().only("patrol").pos == (4, 0) and path_of(drawn, "patrol") == "EWWW"


def test_all_that_he_will_see_on_his_way_is_watched_and_he_does_see_it():
    drawn = heist("""
        R::::::::
        ####.####
        ####.####
        C..1.....
    """)
    assert (4, 2) in marks(drawn, "watched") and (4, 3) not in marks(drawn, "watched")
    assert forecast(drawn, "E") == ["unseen"] and forecast(drawn, "EN") == ["seen"]
    assert alarm(drawn.play({1: "EN"})) == 1 and drawn.world.state.watching == {1: drawn.vampire().id}


def test_he_strikes_with_the_steps_that_are_left_when_he_sees_you():
    drawn = heist("R::::::\n###.###\nC..1...")
    assert forecast(drawn, "N") == ["seen", "struck"]
    assert drawn.play({1: "N"}).world.seats[0].deeds["Wounds"] == 3 and alarm(drawn) == 1


@pytest.mark.parametrize(
    ("picture", "rules", "is_seen"),
    [
        ("K...1.C", {}, False),
        ("K.1...C", {}, True),
        ("K...1.C\n###.*##", {}, True),  # a lamp beside you
        ("K....1C\n*......", {}, False),  # a lamp beside him
        ("K...1.C\n#######\n....*..", {}, False),  # a lamp behind a wall
        ("K...1.C", {"dark": False}, True),
        ("K.=.1.C", {"dark": False}, True),
        ("K.&.1.C", {"dark": False}, False),
    ],
)
def test_what_the_living_see(picture, rules, is_seen):
    drawn = heist(picture, rules, {"knight": {"move": 0}})
    assert (drawn.vampire().pos in marks(drawn, "watched")) == is_seen == bool(alarm(drawn.play()))


HALL = """
    #,$,#######
    #,,,#######
    ##G########
    ...........
    C.....1....
"""


def test_a_guard_at_his_post_takes_two_blows_even_from_a_bat():
    drawn = heist(HALL, blood=1)
    assert drawn.world.board.look(drawn.game.view(1).things[1]).glyph == "G"
    flight = power("bat", (2, 3), "N")
    assert "wounds" in forecast(drawn, flight) and drawn.play({1: flight}).only("guard").hp == 2


def test_he_can_be_ambushed_while_he_watches_a_friend():
    drawn = heist(HALL.replace("C.....1", "C.2...1").replace("...........", "....#......"), {"knight": {"move": 0}})
    drawn.play({1: "WWW"})
    assert "ambush" in forecast(drawn, "NWN") and "ambush" not in forecast(drawn, "NN", seat=2)
    assert not drawn.play({1: "NWN"}).all("guard")


def test_a_knock_draws_him_he_waits_a_turn_and_he_goes_back():
    drawn = heist(HALL.replace("C.....1", "C....1."))
    order = knock("N", "EEE")
    (remark, _) = drawn.game.forecast(1, drawn.game.plan(1, order))
    assert remark.text == "It draws a guard." and remark.paths[0].steps == "SEEE"
    places = [drawn.play({1: order}).only("guard").pos, *(drawn.play().only("guard").pos for _ in range(2))]
    assert places == [(5, 3), (5, 3), (2, 2)] and alarm(drawn) == 0


def test_off_his_post_he_dies_at_a_blow_and_cries_out():
    drawn = heist(HALL.replace("C.....1", "C....1.")).play({1: knock("N", "EEE")})
    assert forecast(drawn, "WWW") == ["ambush", "death-cry", "unseen"]
    assert alarm(drawn.play({1: "WWW"})) == 3 and not drawn.all("guard")


def test_a_patrol_is_missed_however_quietly_he_dies_until_a_squad_takes_his_place():
    rules = {"alarm": {"missing": 1, "limit": 3, "seen": 0}}
    drawn = heist("C1R::" + "." * 25, rules, bloodline="mist", blood=1).play({1: power("mist", (2, 0), "E")})
    assert alarm(drawn) == 1 and "Missing patrols: alarm +1 a turn" in drawn.game.view(1).hud.notes
    assert len(drawn.play(turns=2).all("patrol")) == 2
    assert alarm(drawn.play()) == 0 and not any("Missing" in note for note in drawn.game.view(1).hud.notes)


@pytest.mark.parametrize(("radius", "dazed"), [(0, 1), (1, 2)])
def test_the_mesmers_gaze_can_take_in_the_knights_beside_one(radius, dazed):
    drawn = heist("C1..KK.K", {"powers": {"mesmer_radius": radius}}, bloodline="mesmer", blood=1)
    drawn.play({1: power("mesmer", (4, 0))})
    assert sum(knight.state == "entranced" for knight in drawn.all("knight")) == dazed


def test_two_deaths_are_one_warning():
    drawn = heist("C1KK..", bloodline="wolf", blood=1)
    remarks = drawn.game.forecast(1, drawn.game.plan(1, power("wolf", (4, 0))))
    assert [each.text for each in remarks if each.id == "death-cry"] == ["They cry out: alarm +6."]


@pytest.mark.parametrize("bloodline", ["mist", "mesmer"])
def test_he_dies_unheard_in_mist_or_in_a_trance(bloodline):
    drawn = heist("C1..K", bloodline=bloodline, blood=1)
    assert alarm(drawn.play({1: power(bloodline, (4, 0), "EEE")})) == 0 and not drawn.all("knight")


def test_a_knock_carries_ten_steps_and_not_through_walls():
    for gap, hears in ((9, True), (10, False)):
        drawn = heist("C1" + "." * gap + "G").play({1: knock()})
        assert (drawn.only("guard").trail != "") == hears
    assert not heist("C1#G\n" + "#.#.\n" * 5 + "#...").play({1: knock()}).only("guard").trail


def test_a_guard_ignores_a_cry_that_a_patrol_answers():
    drawn = heist("C1P.......R:\n##########.#\n##########G#").play({1: "EEE"})
    assert drawn.only("patrol").pos == (6, 0) and drawn.only("guard").pos == (10, 2)


def test_a_squad_is_patrols_whose_way_is_shown_even_to_the_chalice():
    drawn = heist("R:#" + "." * 9 + "C1\n" + "." * 14, {"alarm": {"start": 8, "vanguard_turns": 99, "gap": 2}})
    drawn.play()
    assert len(drawn.all("patrol")) == 3 and not drawn.all("knight")
    assert (12, 0) in [path.answers for path in paths_of(drawn.world, list(drawn.world.creatures.by_id))]
    assert drawn.play(turns=3).world.seats[0].deeds["Seen"]


def test_a_bare_town_has_no_knock():
    with pytest.raises(OrderError, match="not an action you have"):
        night("C1.K").game.plan(1, knock())
