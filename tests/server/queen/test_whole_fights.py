"""What must hold on every turn of a fight, whoever plays it."""

import msgspec
import pytest

from bc_server.engine.rng import Rng
from bc_server.rooms.match import Match, TurnRecord
from bc_server.scenarios.queen.body import Queen
from bc_shared.diff import diff, patched
from bc_shared.grid import chebyshev, within
from bc_shared.orders import Order, OrderError
from bc_shared.trails import position_at
from tests.server.queen.halls import Hall, config, match

FIGHTS = [
    ("crypt", {}),
    ("crypt", {"stomper": True}),
    ("trial-quarters", {"skitterer": True}),
    ("trial-quarters", {"loose_legs": True, "stomper": True}),
    ("trial-quarters", {"pursuer": True}),
    ("trial-pen", {"loose_legs": True}),
    ("trial-gallery", {}),
    ("trial-track", {}),
]


def turns(game, most=45):
    """Seat 1 blunders about, so that the fight is messier than bots alone would make it."""
    while not game.world.outcome and game.world.turn <= most:
        rng = Rng(game.world.turn)
        for _ in range(3 if game.world.turn % 3 == 0 else 0):
            try:
                game.give(1, Order("".join(rng.choice("NSWE") for _ in range(rng.roll(5)))))
            except OrderError:
                continue
        game.resolve()
        yield game


@pytest.mark.parametrize(("name", "rules"), FIGHTS)
def test_a_game_saved_and_restored_at_every_turn_plays_identically(name, rules):
    saved = msgspec.msgpack.encode(match(name, 2, **rules).turn_record())
    for unbroken in turns(match(name, 2, **rules)):
        record = msgspec.msgpack.decode(saved, type=TurnRecord)
        restored = Match.restored(config(name, **rules), 0, record, {})
        saved = msgspec.msgpack.encode(next(turns(restored)).turn_record())
        assert saved == msgspec.msgpack.encode(unbroken.turn_record())
    assert unbroken.world.state.awake


@pytest.mark.parametrize(("name", "rules"), FIGHTS)
def test_no_two_solid_things_share_a_tile_and_no_seep_is_left_in_the_open(name, rules):
    for game in turns(match(name, 3, **rules)):
        world = game.world
        solid = [creature for creature in world.creatures if creature.solid]
        assert {creature.pos: creature for creature in solid} == world.creatures.at
        assert len(solid) == len(world.creatures.at)
        legs = {leg.pos for leg in world.creatures.of_kind("queen-leg")}
        assert all(seep.pos in legs or world.board.glyph(seep.pos) == "#" for seep in world.creatures.of_kind("seep"))
        assert all(world.board.glyph(leg) in ".+" for leg in legs)


@pytest.mark.parametrize(("name", "rules"), FIGHTS)
def test_nothing_unseen_reaches_a_view(name, rules):
    start = match(name, 2, vampire={"vision": 3}, **rules)
    before = start.game.view(1)
    for game in turns(start):
        view = game.game.view(1)
        assert patched(before, diff(before, view)) == view
        before = view
        if view.you is None:
            break
        ids, kinds = {thing.id for thing in view.things}, {thing.kind for thing in view.things}
        for thing in view.things:
            assert chebyshev(thing.pos, view.you.pos) <= 3 and thing.link in {0, *ids}
            assert within(view.sight, position_at(thing.trail, thing.pos, 0, 0))
        gauges = {gauge.label for gauge in view.hud.gauges}
        assert ("Legs cut" in gauges) == ("queen" in kinds)
        assert ("Cycle turn" in gauges) == bool(kinds & {"queen", "queen-leg"})
        # A vampire sees an event from where he stood at the time, which is within a turn's steps.
        assert all(chebyshev(event.at, view.you.pos) <= 3 + view.steps for event in view.events if event.at)


def test_what_happens_in_her_hall_changes_nothing_for_a_friend_far_away():
    picture = """
        .L1L.#...........2
        L...L#............
        ..Q..#............
        L...L#............
        .L*L.#............
    """
    quiet, busy = Hall(picture, tick=15), Hall(picture, tick=20)
    busy.world.creatures.remove(busy.only("bomb"))
    for steps in ("E", "W", "SS"):
        assert busy.play({1: steps}).game.view(2).events == ()
        seen, expected = busy.game.view(2), quiet.play().game.view(2)
        assert (seen.things, seen.hud) == (expected.things, expected.hud)
    assert busy.hud(2) == ["Queen slain 0/1", "Her den lies to the west."]
    assert Queen.of(busy.world).legs_cut == 2


def test_each_part_is_seen_or_not_by_itself():
    hall = Hall("""
        ...........L.L.
        ..........L...L
        1...........Q..
        ..........L...L
        ...........L.L.
    """)
    assert [(thing.pos, thing.link) for thing in hall.game.view(1).things if not thing.seat] == [
        ((10, 3), 0),
        ((10, 1), 0),
    ]
    assert hall.hud() == ["Cycle turn 1/6", "Cycle ends in 6 turns"]
