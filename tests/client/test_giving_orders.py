"""In every game, arrows, clicks and Tab only draw a plan. Enter sends it, and only when it is meant."""

import asyncio

import pytest

from bc_client import clock
from bc_client.records import words
from bc_client.screen.modes import key_guard, planning
from bc_server.engine.world import Loadout
from bc_server.files.library import find_map
from bc_shared.orders import Order
from tests.server.chronicle.drawn import town
from tests.support.boards import NO_EVENTS, STILL
from tests.support.screens import (
    click_on,
    click_tile,
    drawn,
    playing,
    screen_of,
    text_of,
    type_keys,
    watching,
    while_travelling,
)
from tests.support.tables import Table

GAMES = ["city", "cloisters", "lesson", "trial-pen", "mine"]
CURFEW = {"base": "curfew", "quota": {"townsfolk": 0}, "goal": 30}


@pytest.fixture(autouse=True)
def quick_travel(monkeypatch):
    monkeypatch.setattr(planning, "TRAVEL_PACE", 0)


def at(picture, rules=None, names=("Ana",)):
    table = Table(picture, NO_EVENTS | STILL | (rules or {}))
    screens = [watching(person) for person in table.start(*names)]
    for screen in screens:
        screen.ui.terminal.animates = False
    return table, *screens


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("key", ["right", "down", "tab", "c", "r", "A"])
async def test_no_key_but_enter_spends_a_turn_however_long_it_is_held(game, key):
    table, ana = playing(game)
    for _ in range(12):
        ana.press(key)
        table.wait(0.3)
    assert (ana.session.view.turn, ana.session.awaiting) == (1, True)


@pytest.mark.parametrize(
    ("gaps", "turns"),
    [([0.18], 1), ([0.5, *[0.03] * 30], 1), ([0.25, *[0.08] * 30], 1), ([0.4, 0.4], 3), ([1, 1], 3)],
    ids=["double tap", "held", "held, slow repeat", "brisk presses", "slow presses"],
)
async def test_an_enter_that_repeats_or_is_doubled_spends_nothing(monkeypatch, gaps, turns):
    monkeypatch.setattr(key_guard, "NEXT_REPEAT", 0.01)
    _, ana = at("C1...")
    now = clock.now()
    for gap, following in zip([1, *gaps], [*gaps, 1], strict=True):
        monkeypatch.setattr(clock, "now", lambda now=(now := now + gap): now)
        ana.press("enter")
        await asyncio.sleep(0.03 * (following > 0.12))
    assert ana.session.view.turn == 1 + turns


async def test_the_enter_that_sends_talk_or_ends_a_game_goes_no_further():
    _, ana = at("C1...", {"dawn": 2})
    for key in (*"thi", *["enter"] * 9):
        ana.press(key)
    assert ana.session.view.turn == 1
    type_keys(ana, "enter", "enter")
    for _ in range(9):
        ana.press("enter")
    assert ana.session.view.outcome == "dawn"


async def test_an_enter_that_was_meant_for_the_lobby_does_not_play_the_first_turn():
    _, _, bo = at("C12..", names=("Ana", "Bo"))
    bo.press("enter")
    assert bo.session.awaiting


@pytest.mark.parametrize("rules", [{}, CURFEW], ids=["classic", "curfew"])
@pytest.mark.parametrize("how", ["tab", "click"])
async def test_tab_and_a_click_take_every_sip_but_the_last(rules, how):
    table, ana = at("C1.P...", rules)
    ana.press("tab") if how == "tab" else click_tile(ana, (3, 0))
    ana.press("enter")
    assert (ana.session.view.you.blood, table.world.creatures.of_kind("peasant")[0].blood) == (2, 1)


async def test_a_route_is_walked_as_drawn_round_whoever_is_in_it_and_strikes_nobody():
    table, ana = at("C1..Z...Z....\n.............", {"zombie": {"attack": 0}})
    click_tile(ana, (12, 0))
    assert "Route of 13 steps, about 3 turns" in text_of(ana)
    ana.press("enter")
    await while_travelling(table, ana)
    assert (ana.session.view.you.pos, ana.session.view.turn) == ((12, 0), 4)
    assert [zombie.hp for zombie in table.world.creatures.of_kind("zombie")] == [2, 2]


async def test_travel_stops_when_an_enemy_comes_into_sight_and_draws_the_way_on():
    table, ana = at("C" + "." * 30 + "1\n" + "#" * 12 + "Z" + "#" * 19, {"vampire": {"blood": 2}})
    type_keys(ana, "c", "enter")
    await while_travelling(table, ana)
    assert "Stopped: a zombie is in sight. Route of 20 steps" in text_of(ana) and ana.session.view.turn == 3
    type_keys(ana, "c", "enter")
    await while_travelling(table, ana)
    assert ana.session.view.chalice.blood == 2


async def test_under_curfew_a_leg_ends_short_of_a_watched_tile():
    table, ana = at("C" + "." * 12 + "1\n########P#####", CURFEW | {"peasant": {"vision": 1, "move": 0}})
    type_keys(ana, "c", "enter")
    await while_travelling(table, ana)
    assert (ana.session.view.you.pos, table.world.state.alarm) == ((1, 0), 0)


async def test_tab_with_no_target_in_reach_shows_the_way_to_one_and_stops_there_with_the_sips_drawn():
    table, ana = at("C1" + "." * 9 + "P")
    ana.press("tab")
    assert "Route of 9 steps" in text_of(ana)
    ana.press("enter")
    await while_travelling(table, ana)
    assert "a target is in reach" in text_of(ana) and "drink" in text_of(ana) and not ana.session.view.you.blood


async def test_resting_waits_until_you_are_healed():
    table, ana = at("C1...")
    table.world.vampires()[0].hp = 5
    type_keys(ana, "enter", "r", "enter")
    await while_travelling(table, ana)
    assert ana.session.view.you.hp == 10 and "fully healed" in text_of(ana)


@pytest.mark.parametrize("game", GAMES)
async def test_the_hints_that_are_clicked_most_never_move(game):
    def places(screen):
        canvas = drawn(screen)
        return [min(x for x in range(80) if canvas.key_at(x, 23) == key) for key in ("enter", "tab")]

    _, ana, _ = playing(game, names=("Ana", "Bo"))
    first = places(ana)
    for key in ("down", "backspace", "enter", "escape"):
        type_keys(ana, key)
        assert places(ana) == first


@pytest.mark.parametrize(("keys", "marks"), [(("A", "enter"), {}), (("tab", "enter"), {"first": "won"})])
async def test_a_win_that_the_autopilot_helped_earns_no_mark(keys, marks):
    table, ana = at("C1P", {"goal": 2})
    type_keys(ana, *keys)
    table.wait(2)
    if not ana.session.view.outcome:
        click_on(ana, "c chalice"), type_keys(ana, "enter")
    assert ana.session.view.outcome == "victory" and words.marks(ana.session.past.book.results) == marks


async def test_a_trial_shows_its_par_and_what_it_is_for():
    _, ana = playing("trial-pen")
    assert text_of(ana).splitlines()[0].split() == f"Turn 1, par {ana.session.par} Kill the Queen".split()
    assert ana.session.par == find_map("trial-pen")(0).par


def test_help_lists_your_own_gifts_and_the_panel_a_friends():
    drawn_town = town("C12..", "dread")
    drawn_town.world.seats[1].loadout = Loadout({"bloodline": "wolf"}, ("leech",))
    drawn_town.refresh()
    assert "wolf, Leech" in screen_of(drawn_town.game)
    assert "DREAD:" in screen_of(drawn_town.game, "?") and "LEECH:" not in screen_of(drawn_town.game, "?")


async def test_a_capital_d_in_place_of_a_step_asks_about_caps_lock():
    _, ana = playing("city")
    type_keys(ana, "D")
    assert "The daily town" in text_of(ana) and "Is Caps Lock on?" in text_of(ana)


def test_a_tile_that_is_chosen_after_the_turn_has_passed_is_planned_for_the_new_turn():
    _, ana = at("########\n#C1....#\n########")
    type_keys(ana, "g", "right", "right")
    ana.session.play(Order())
    type_keys(ana, "enter")
    assert ana.session.view.turn == 2 and ana.ui.modes[0].draft.order == Order("EE")
