from statistics import median

from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match
from bc_shared.grid import manhattan
from tests.support.boards import STILL, board
from tests.support.two_keys import night_with_two_keys


def follow(night, command, at=None):
    night.refresh()
    match = Match(night.game)
    match.stand(1, command, at)
    while 1 in match.standing:
        match.resolve()
    return match.stopped.get(1)


def test_hunt_seeks_out_peasants_until_the_party_holds_enough():
    night = board("C1" + "." * 25 + "P" + "." * 25 + "PP", STILL, goal=6)
    assert follow(night, "hunt") == "the party holds enough blood; take it to the chalice"
    assert 6 <= night.vampire().blood < 9


def test_hunt_stops_in_time_to_get_home():
    night = board("C1P" + "." * 90, STILL, dawn=30)
    assert follow(night, "hunt").startswith("dawn is close")
    follow(night, "chalice")
    assert night.world.state.poured == 3


def test_chalice_goes_round_walls_and_pours():
    night = board("C#1\n.#.\n...")
    night.vampire().blood = 4
    assert (follow(night, "chalice"), night.world.state.poured) == ("you are home, with nothing left to pour", 4)


def test_explore_stops_at_a_peasant_and_rest_when_healed():
    night = board("C1" + "." * 40 + "P", STILL)
    assert follow(night, "explore") == "there is a peasant in sight"
    night = board("C1...")
    night.vampire().hp = 4
    assert (follow(night, "rest"), night.world.turn) == ("you are fully healed", 7)


def test_go_arrives_even_past_a_friend_in_the_doorway():
    night = board("C1.2........")
    assert (follow(night, "go", (11, 0)), night.vampire().pos) == ("you have arrived", (11, 0))


def test_a_threat_that_comes_within_reach_stops_it_but_one_already_there_does_not():
    night = board("C1.....K")
    night.vampire().hp = 1
    assert follow(night, "rest") == "a knight can reach you"
    assert follow(night, "rest") != "a knight can reach you"


def test_a_scratch_does_not_stop_it_but_a_wound_does():
    night = board("C1K....", vampire={"attack": 0})
    match = Match(night.game)
    match.stand(1, "go", (6, 0))
    match.resolve()
    assert ("hit" in night.heard(), night.vampire().hp, match.stopped) == (True, 10, {})
    night = board("C1K....", vampire={"attack": 0}, knight={"attack": 3})
    assert (follow(night, "go", (6, 0)), night.vampire().hp) == ("you are hurt", 8)


def test_a_threat_stops_a_healthy_vampire_only_if_it_could_wound():
    assert "can reach you" in follow(board("C1" + "." * 12 + "K.", knight={"attack": 5}), "go", (15, 0))
    assert follow(board("C1" + "." * 12 + "K."), "go", (15, 0)) == "you have arrived"


def test_an_order_given_again_does_not_stop_for_the_same_reason():
    night = board("C" + "." * 30 + "1P", STILL, goal=3)
    assert follow(night, "hunt").startswith("the party holds enough")
    assert (follow(night, "hunt"), night.world.outcome) == (None, "victory")
    night = board("C1...P" + "." * 40 + "\n" + "." * 46, STILL)
    follow(night, "explore")
    assert night.world.turn > 3


def test_a_bot_acts_the_same_whatever_is_out_of_sight():
    def first_steps(beyond):
        match = Match(board("." * 15 + "1" + "." * 10 + beyond + "....C", STILL).game)
        match.resolve()
        return match.world.vampires()[0].trail

    assert first_steps("P") == first_steps("K") == first_steps(".") != ""


def test_a_hurt_bot_retreats_and_a_healthy_one_fights():
    for hp, fights in [(2, False), (10, True)]:
        night = board("C.........\n......1K..\n..........")
        night.vampire().hp = hp
        night.refresh()
        Match(night.game).resolve()
        assert (night.only("knight").hp < 5, "hit" in night.heard()) == (fights, fights)


def test_bots_spread_out():
    match = Match.new(GameConfig.of(find_map("city")(0)), 3, 4)
    for _ in range(15):
        match.resolve()
    party = match.world.vampires()
    assert median(manhattan(a.pos, b.pos) for a in party for b in party if a is not b) > 10


def test_a_solo_night_is_usually_won_with_only_hunt_and_chalice_in_few_orders():
    matches, stops = zip(*map(night_with_two_keys, range(15)), strict=True)
    assert [match.world.outcome for match in matches].count("victory") >= 13 and median(map(len, stops)) <= 15
