"""Only a bomb or a pen holds her for good."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bc_server.scenarios.queen.body import FOOTING, Queen, neutral_legs
from bc_server.scenarios.queen.rules import CYCLE_TURNS, PATIENCE
from bc_shared.grid import DIRECTIONS, beside, step
from bc_shared.orders import Order, OrderError
from tests.server.queen.halls import Hall, match

LONGEST_HOLD = PATIENCE + 2  # her patience may run out as she rests
TOUGH = {"vampire": {"hp": 9999}}
GAITS = [{}, {"stomper": True}, {"pursuer": True}, {"skitterer": True}, {"loose_legs": True}]
GAITS += [{"loose_legs": True, "stomper": True}]


def is_excused(queen):
    """She is busy stamping, touches a bomb, or has no step left to her by walls, fixtures and vampires."""
    fight = queen.fight
    if any(news.event.kind == "stomp" for news in fight.news):
        return True
    bombs = {bomb.pos for bomb in fight.creatures.of_kind("bomb")}
    if any(pos in bombs for part in queen.parts for pos in beside(part.pos)):
        return True
    fence = bombs | {creature.pos for creature in fight.creatures.of_kind("mimic", "brain", "vampire")}

    def fits(torso):
        return all(fight.board.glyph(pos) in FOOTING and pos not in fence for pos in (torso, *neutral_legs(torso)))

    return queen.is_neutral and not any(fits(step(queen.torso.pos, heading)) for heading in DIRECTIONS)


def longest_hold(game, orders):
    """The most turns running in which no part of her got anywhere, and nothing excused it."""
    longest = held = 0
    for steps in orders:
        before = [part.pos for part in Queen.of(game.world).parts]
        try:
            game.resolve({1: game.plan(1, Order(steps))})
        except OrderError:
            game.resolve({})
        queen = Queen.of(game.world)
        if game.world.outcome or queen is None:
            break
        is_held = [part.pos for part in queen.parts] == before and not is_excused(queen)
        held = held + 1 if is_held else 0
        longest = max(longest, held)
    return longest


def test_roaches_where_she_must_snap_back_hold_her_for_one_cycle():
    orders = ["SSSSE", "ESSEE", "EEE", "ESSSE", "NEE", "", "WWWWW", "EEEEE", "SW", *["WE"] * 60]
    assert CYCLE_TURNS - 1 <= longest_hold(match("trial-gallery", **TOUGH).game, orders) <= CYCLE_TURNS + 1


@pytest.mark.parametrize("gait", GAITS, ids=lambda gait: "+".join(gait) or "stride")
@settings(max_examples=8)
@given(
    st.sampled_from(["trial-gallery", "trial-quarters", "trial-track"]),
    st.lists(st.text("NSEW", max_size=5), max_size=14),
    st.sampled_from(["", "WE", "NS"]),
)
def test_whatever_a_vampire_does_she_moves_again(gait, name, opening, habit):
    game = match(name, **gait, **TOUGH).game
    assert longest_hold(game, [*opening, *[habit] * 45]) <= LONGEST_HOLD


def test_a_vampire_may_pen_her_but_is_shoved_from_where_she_must_snap_back():
    penned = Hall("#L1L#\nL...L\n..Q..\nL...L\n#L.L#", brood=0).play(turns=2 * PATIENCE)
    assert penned.vampire().pos == (2, 0)
    hall = Hall("#.L.L...\n#L...L..\n#..Q*...\n#L...L..\n#1L.L...", brood=0).play()
    hall.world.creatures.relocate(hall.vampire(), (4, 4))
    hall.world.creatures.remove(hall.only("bomb"))
    hall.world.spawn("mimic", (4, 2), state="N")
    hall.refresh()
    hall.play()
    assert not hall.queen.is_neutral and hall.vampire().pos == (4, 4)
    heard = [kind for _ in range(PATIENCE) for kind in hall.play().heard()]
    assert heard.count("shove") == 1 and hall.vampire().pos != (4, 4)


def test_a_bomb_still_holds_her_for_good():
    hall = Hall("#.L.L...\n#L...L..\n#..Q*...\n#L...L..\n#1L.L...", brood=0).play()
    stuck = hall.picture()
    assert hall.play(turns=30).picture() == stuck
