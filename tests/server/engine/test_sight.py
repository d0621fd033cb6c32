import pytest

from bc_server.engine.game import Game
from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_shared.sight import Vision
from bc_shared.view import SPECTATOR
from tests.support.boards import STILL, board


def kinds(night, seat):
    return sorted(thing.kind for thing in night.game.view(seat).things if not thing.seat)


def test_vision_is_a_square_of_ten_that_walls_do_not_block():
    night = board("\n".join(["1####......Z", *["#" * 12] * 9, "..........P.", "K..........."]), STILL)
    assert kinds(night, 1) == ["peasant"]


def test_a_teammate_out_of_sight_is_known_but_not_seen():
    view = board("1...........2").game.view(1)
    assert [thing.seat for thing in view.things] == [1]
    assert [(info.seat, info.hp) for info in view.party] == [(1, 10), (2, 10)]


def test_sight_is_shared_only_if_the_rules_say_so():
    picture = "1...........2...P"
    assert (kinds(board(picture), 1), kinds(board(picture, shared_sight=True), 1)) == ([], ["peasant"])


def test_ghosts_and_spectators_see_what_the_living_see():
    night = board("Z1" + "#" * 12 + "2.P" + "#" * 9 + "K", peasant={"move": 0}, vampire={"hp": 1}).play()
    assert kinds(night, 1) == kinds(night, SPECTATOR) == kinds(night, 2) == ["peasant"]
    assert night.heard(1) == ["hit", "death"]


def test_a_death_out_of_sight_is_heard_of_without_the_place_or_the_killer():
    night = board("Z1" + "#" * 12 + "2", vampire={"hp": 1}).play()
    (event,) = night.game.view(2).events
    assert (event.kind, event.actor, event.target, event.at) == ("death", "1", "", None)


def test_an_event_with_one_party_out_of_sight_is_not_told():
    assert board("1#########PZ", peasant={"move": 0, "hp": 1}).play().heard() == []
    assert board("1########PZ", peasant={"move": 0, "hp": 1}).play().heard() == ["plague"]


def test_a_trail_shows_only_its_part_in_sight():
    night = board("1............2").play({2: "WWWWW"})
    assert [thing.trail for thing in night.game.view(1).things if thing.seat == 2] == ["...WW"]


@pytest.mark.parametrize(
    ("picture", "seen"),
    [("1.#.P", False), ("1...P", True), ("1.#..\n....P", True), ("1.#..\n..#.P", False), ("1....P", False)],
)
def test_a_line_that_walls_block_is_the_same_from_both_ends(picture, seen):
    night = board(picture)
    ends = night.vampire().pos, night.only("peasant").pos
    vision = Vision(4, stopped_by_walls=True)
    assert vision.sees(night.world.board, *ends) == vision.sees(night.world.board, *reversed(ends)) == seen


def test_a_private_event_stays_private_where_everyone_sees_everything():
    game = Game.new(*GameConfig.of(find_map("mine")(0)).staged(), 0, 2)
    game.world.tell("whisper", game.world.vampires()[0], private=True)
    game = Game(game.scenario, game.world)
    assert [any(event.kind == "whisper" for event in game.view(seat).events) for seat in range(3)] == [
        False,
        True,
        False,
    ]
