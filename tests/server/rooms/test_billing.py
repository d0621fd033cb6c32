"""The daily town, and what an ending says of the game that it was and the one to go on to."""

from dataclasses import replace
from pathlib import Path

import pytest

from bc_server.files import built_in_maps
from bc_server.files.built_in_maps import daily_town
from bc_server.files.library import find_map, find_rules, menu
from bc_server.loading.mapfile import MapError, parse_map
from bc_server.rooms.billing import LADDERS, NEXT_MAP
from bc_server.rooms.room import Room
from bc_server.scenarios import SCENARIOS
from bc_shared import messages as m
from bc_shared.errors import Mistake
from tests.server.queen.test_maps import replayed
from tests.support.tables import Table, secret_of

SAVES = Path(__file__).parents[2] / "fixtures" / "saves"


@pytest.fixture
def set_day(monkeypatch):
    def set_day(day):
        monkeypatch.setattr(built_in_maps, "today", lambda: day)

    set_day("2027-03-14")
    return set_day


def server(map_name="city", rules="classic", **settings):
    table = Table(**settings)
    table.settings = replace(table.settings, menu=menu(map_name, rules))
    table.room = Room(table.settings, table.store, table.now)
    return table


def begin(table, **choices):
    ana = table.join("Ana", features=(m.VOTES,))
    for key, value in choices.items():
        ana.send(m.Choose(key, value))
    ana.send(m.Start())
    if ana.lobby and ana.lobby.goes_on:  # it made camp first
        ana.send(m.Start())
    return ana


def finish(table, ana):
    while not ana.session.ending:
        ana.session.play(table.bot_order(ana))
    return ana.session.ending


def views_while_waiting(ana, turns=6):
    return [(ana.play(), ana.view)[1] for _ in range(turns)]


def test_a_date_always_gives_the_same_town():
    assert daily_town("2026-12-30").map.rows == find_map("random")(20261230).map.rows
    assert (
        daily_town("2026-12-31").map.rows == find_map("heist")(20261231).map.rows != daily_town("2027-01-01").map.rows
    )


def test_servers_set_up_differently_play_the_same_daily(set_day, tmp_path):
    (tmp_path / "easy.toml").write_text("[vampire]\nhp = 99\n")
    ana = begin(server("daily"))
    other = begin(server("village", str(tmp_path / "easy.toml"), seed=5), map="daily")
    assert ana.session.board.legend == other.session.board.legend
    assert ana.session.board.legend.scenario == "curfew"
    assert views_while_waiting(ana) == views_while_waiting(other)


def test_a_past_daily_is_the_heist_of_its_date(set_day):
    again = begin(server("heist", seed=20270314))
    assert views_while_waiting(again) == views_while_waiting(begin(server("daily")))


def test_the_daily_takes_no_other_rules(set_day):
    with pytest.raises(Mistake, match=r"dusk does not suit this map: .* for everyone. Leave --rules out"):
        find_rules("dusk", find_map("daily")(0))


def test_a_daily_keeps_its_date_past_midnight_and_a_restart(set_day):
    table = server("city", seed=5)
    begin(table, map="daily", bloodline="mist").play()
    set_day("2027-03-15")
    table.settings = replace(table.settings, menu=menu("city", "classic"))
    table.restart()
    ana = table.join("Ana")
    assert m.Notice("This is the daily town of 2027-03-14. Today's is in the lobby.") in ana.messages
    while not ana.session.ending:
        ana.play()
    ending, goal = ana.session.ending, ana.view.chalice.goal
    line = f"Blood Chalice 2027-03-14: {ana.view.outcome} at 0/{goal}, score 0, lone mist"
    assert (ending.billing.day, ending.billing.share) == ("2027-03-14", line)
    assert line not in ending.text


def test_an_open_lobby_turns_to_the_new_days_town_by_itself(set_day):
    table = server("daily")
    ana = table.join("Ana")
    assert "midnight UTC" in ana.session.seating.lobby.choices[0].about
    set_day("2027-03-15")
    table.wait(61)
    assert ana.session.seating.lobby.title == "Daily Town 2027-03-15"


def test_days_later_todays_town_is_offered_and_the_old_one_waits_with_its_date(set_day):
    table = server("daily")
    table.settings = replace(table.settings, names_map=True)
    ana = begin(table)
    ana.play()
    ana.leave()
    set_day("2027-03-17")
    table.restart()
    lobby = table.join("Ana").session.seating.lobby
    assert lobby.title == "Daily Town 2027-03-17"
    assert "Daily Town 2027-03-14" in repr(lobby)


def test_a_lobby_left_overnight_offers_and_starts_the_new_days_town(set_day):
    table = server("daily")
    table.join("Bo").leave()
    set_day("2027-03-15")
    ana = table.join("Ana")
    assert ana.session.seating.lobby.title == "Daily Town 2027-03-15"
    set_day("2027-03-16")
    ana.send(m.Start())
    assert ana.session.board.legend.title == "Daily Town 2027-03-16"


def test_a_daily_that_is_given_up_has_no_line_to_share(set_day):
    ana = begin(server("daily"))
    ana.session.give_up()
    assert (ana.session.ending.billing.day, ana.session.ending.billing.share) == ("2027-03-14", "")


def test_a_trial_has_its_par_and_leads_to_the_next():
    table = server("trial-pen")
    ana = begin(table)
    assert ana.got(m.Table)[0].seating.lobby.choices[0].about.endswith(" Par 14.")
    bill = finish(table, ana).billing
    assert (bill.map, bill.par, bill.next.choices["map"]) == ("trial-pen", 14, "trial-quarters")


@pytest.mark.parametrize(("choices", "variations"), [({"rules": "frenzy"}, ()), ({"stomper": "on"}, ("stomper=on",))])
def test_a_changed_trial_has_no_par_and_a_lost_one_no_next(choices, variations):
    ana = begin(server("trial-pen"), **choices)
    ana.session.give_up()
    bill = ana.session.ending.billing
    assert (bill.par, bill.variations, bill.next) == (None, variations, None)


@pytest.mark.parametrize(
    ("header", "rules", "played", "offered"),
    [
        ("", "dusk", "dusk", {"map": "lane.txt", "rules": "curfew"}),
        ('base = "curfew"', "classic", "curfew", {"map": "lane.txt", "rules": "inquisition"}),
        ("", "inquisition", "inquisition", {"map": "daily"}),
        ("", "fledgling", "fledgling", {"map": "lane.txt", "rules": "classic"}),
    ],
)
def test_a_win_offers_the_next_difficulty(header, rules, played, offered, tmp_path):
    (tmp_path / "lane.txt").write_text(f"{header}\ngoal = 1\nvampire.blood = 5\n\n######\n#C1..#\n######\n")
    ana = begin(server(str(tmp_path / "lane.txt"), rules))
    ana.play("W")
    bill = ana.session.ending.billing
    assert (bill.rules, bill.next.choices) == (played, offered)
    ana.session.choose_game(bill.next.choices)
    assert {choice.key: choice.value for choice in ana.session.seating.lobby.choices}.items() >= offered.items()


def test_the_gallerys_par_is_that_of_a_recorded_win():
    world, _ = replayed("trial-gallery")
    assert (world.outcome, world.turn) == ("victory", find_map("trial-gallery")(0).par)


def test_a_stored_daily_keeps_its_date_and_a_stored_lesson_its_room():
    table = server()
    table.bring_in(SAVES / "v1-lesson.save")
    ana = table.join("Ana", secret_of("Ana"))
    assert ana.view.hud.instruction.topic == "5 of 8: Hide."
    assert finish(table, ana).billing.next.choices == {"map": "heist", "rules": "dusk"}
    table = server()
    table.bring_in(SAVES / "v1-daily.save")
    ana = table.join("Ana", secret_of("Ana"))
    while not ana.session.ending:
        ana.play()
    assert ana.session.ending.billing.share.startswith("Blood Chalice 2026-12-25: ")


def test_every_game_that_can_be_offered_exists():
    ana = server().join("Ana")
    for offer in NEXT_MAP.values():
        ana.session.choose_game(offer.choices)
        lobby = ana.session.seating.lobby
        assert {choice.key: choice.value for choice in lobby.choices}.items() >= offer.choices.items()
    for scenario, ladder in LADDERS.items():
        assert set(ladder) <= set(SCENARIOS[scenario].presets)


@pytest.mark.parametrize("par", ["0", "true", '"14"', "1.5", "10000"])
def test_a_par_must_be_a_turn(par):
    with pytest.raises(MapError, match="'par' must be a turn"):
        parse_map(f"par = {par}\n\n#####\n#C1P#\n#####\n", "lane.txt")
