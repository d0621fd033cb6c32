import pytest

from bc_server.scenarios.ritual.npcs import Chasing
from bc_shared.grid import manhattan
from tests.support.boards import board, drawn

STILL_PEASANTS = {"peasant": {"move": 0}}


def test_the_creatures_have_their_numbers():
    looks = board("1").world.board.legend.looks
    assert {name: (look.attack, look.move, look.hp, look.vision) for name, look in looks.items() if look.hp} == {
        "vampire": (3, 5, 10, 10),
        "knight": (1, 3, 5, 6),
        "peasant": (0, 2, 2, 6),
        "zombie": (1, 2, 2, 5),
    }


@pytest.mark.parametrize(
    ("before", "after"),
    [("1.....K", "1..K..."), ("1....Z", "1..Z.."), ("1.P....", "1...P.."), ("1.....P..", "1.......P")],
)
def test_npcs_chase_or_flee_a_vampire_they_see(before, after):
    assert board(before).play().picture() == after


@pytest.mark.parametrize(
    ("picture", "kind"), [("1......K...", "knight"), ("1.....Z..", "zombie"), ("1......P..", "peasant")]
)
def test_with_nothing_in_sight_they_wander(picture, kind):
    start = board(picture).only(kind).pos
    moves = {board(picture, seed=seed).play().only(kind).pos[0] - start[0] for seed in range(30)}
    assert min(moves) < 0 < max(moves)


def test_a_strike_costs_a_step_and_ends_the_turn():
    out_of_steps = board("1...K").play()
    assert (out_of_steps.picture(), out_of_steps.heard()) == ("1K...", [])
    for picture in ("1..K", "1K"):
        assert [(e.kind, e.amount) for e in board(picture).play().game.view(1).events] == [("hit", 1)]


@pytest.mark.parametrize(("picture", "damage"), [("1K", 3), ("1.K", 2), ("1..K", 1)])
def test_npcs_can_be_made_to_strike_with_every_step(picture, damage):
    assert board(picture, npc_strikes="every-step").play().vampire().hp == 10 - damage + 1


def test_a_chaser_finds_its_way_round_a_wall():
    night = board(
        """
        1#K.
        .#..
        .#..
        ....
        """
    ).play(turns=2)
    assert night.picture() == drawn(
        """
        1#..
        .#..
        K#..
        ....
        """
    )


def test_a_pack_spreads_round_its_prey():
    night = board(".....\n.1KK.\n.....").play(turns=2)
    assert [manhattan(knight.pos, (1, 1)) for knight in night.all("knight")] == [1, 1]


def test_a_peasant_runs_along_the_wall_when_he_must():
    assert board("1P#\n#.#\n#.#").play().picture() == "1.#\n#.#\n#P#"


def test_a_peasant_flees_zombies_but_not_knights():
    far = "#" * 8 + "1"
    assert board("..P.Z" + far, zombie={"move": 0}).play().picture() == "P...Z" + far
    ends = {board("..P..K" + far, knight={"move": 0}, seed=seed).play().only("peasant").pos for seed in range(30)}
    assert (4, 0) in ends


def test_a_zombie_goes_for_the_nearest():
    assert board("1...Z..P", STILL_PEASANTS).play().picture() == "1.....ZP"


def test_a_peasant_whom_a_zombie_kills_rises_and_waits_a_turn():
    night = board("ZP1", STILL_PEASANTS).play(turns=2)
    assert (night.picture(), night.heard()) == ("ZZ1", ["plague"])
    assert "hit" in night.play().heard()


def test_a_knight_whom_zombies_kill_rises():
    night = board("ZKZ#######1", knight={"attack": 0}).play(turns=3)
    assert night.picture() == "ZZZ#######1"


def test_a_zombie_that_a_knight_kills_stays_dead():
    assert board("KZ#######1", zombie={"move": 0}).play(turns=2).picture() == "K.#######1"


def test_npcs_act_oldest_first():
    # The zombie is first in reading order, so it takes the one tile beside the vampire.
    assert board("#Z#\n1.Z").play().picture() == "#.#\n1ZZ"


def test_npcs_stand_still_while_vampires_act():
    night = board("1...P....").play({1: "EEEEE"})
    assert night.vampire().blood == 2


@pytest.mark.parametrize(("gap", "chases"), [(3, True), (4, False)])
def test_with_short_sight_a_knight_sees_3_tiles_and_a_vampire_5(gap, chases):
    night = board("1" + "." * (gap - 1) + "K", base="short-sight")
    assert night.game.view(1).sight == ((-5, -5, 5, 5),)
    assert isinstance(night.play().only("knight").activity, Chasing) == chases
