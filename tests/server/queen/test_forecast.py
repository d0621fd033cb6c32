"""The marks that show where her legs will land."""

import msgspec
import pytest

from bc_server.engine.game import Game, Snapshot
from bc_server.scenarios.queen.body import Queen, neutral_legs
from tests.server.queen.halls import Hall, match
from tests.server.queen.test_whole_fights import FIGHTS, turns

OPEN_HALL = """
    ..L.L....
    .L...L...
    1..Q.....
    .L...L...
    ..L.L....
"""


def marked(game, look, seat=1):
    return [pos for mark in game.view(seat).hud.marks if mark.look == look for pos in mark.tiles]


def twin(game):
    saved = msgspec.msgpack.decode(msgspec.msgpack.encode(game.snapshot()), type=Snapshot)
    return Game.restored(game.scenario, game.world.stage, game.world.seed, saved)


def test_a_stride_and_a_skitter_are_marked_where_they_end():
    assert marked(Hall(OPEN_HALL).game, "footfall") == neutral_legs((4, 2))
    assert marked(Hall(OPEN_HALL, queen_wakes="when-seen").game, "footfall") == neutral_legs((4, 2))
    assert marked(Hall(OPEN_HALL, tick=25).game, "footfall") == []
    long_hall = OPEN_HALL.replace("...\n", "......\n")
    assert marked(Hall(long_hall, skitterer=True).game, "footfall") == neutral_legs((8, 2))


def test_a_stamp_is_marked_on_its_victim():
    hall = Hall("#.L.L..\n#L...L1\n#..Q...\n#L...L.\n#.L.L..", stomper=True)
    assert (marked(hall.game, "stamp"), marked(hall.game, "footfall")) == ([(6, 1)], [])
    assert hall.play().heard() == ["stomp"]


def test_the_panel_does_not_say_that_a_penned_queen_is_going_anywhere():
    assert "Lays in 5 turns; is stuck" in Hall(".L1L.\nL...L\n..Q..\nL...L\n.L.L.", tick=5).hud()
    assert "Lays in 5 turns; goes W/E" in Hall(OPEN_HALL, tick=5).hud()
    assert "Lays in 6 turns; flees" in Hall(OPEN_HALL).hud()


@pytest.mark.parametrize(("name", "rules"), FIGHTS)
def test_the_marks_come_true_when_nobody_moves(name, rules):
    checked = 0
    for fight in turns(
        match(name, 2, events={"knight": 0, "zombie": 0, "peasant": 0}, vampire={"vision": 99}, **rules)
    ):
        if fight.world.outcome or not (before := Queen.of(fight.world)):
            break
        idle = twin(fight.game)
        idle.resolve({})
        after = Queen.of(idle.world)
        landed = (
            [leg.pos for leg, was in zip(after.legs, before.legs, strict=True) if leg.pos != was.pos] if after else []
        )
        stamped = [news.event.at for news in idle.world.news if news.event.kind == "stomp"]
        assert (marked(fight.game, "footfall"), marked(fight.game, "stamp")) == (landed, stamped)
        checked += len(landed)
    assert checked


def test_the_marks_give_away_nothing_unseen():
    blocked = OPEN_HALL.replace(".L...L...", ".L...L2..", 1)
    seen_to_the_legs = {"vampire": {"vision": 5}}
    assert marked(Hall(blocked).game, "footfall") == neutral_legs((2, 2))
    assert marked(Hall(blocked, **seen_to_the_legs).game, "footfall") == neutral_legs((4, 2))
    assert marked(Hall(OPEN_HALL, vampire={"vision": 4}).game, "footfall") == []
