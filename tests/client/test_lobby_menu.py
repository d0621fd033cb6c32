"""The lobby's two pages, its three difficulties, where its cursor starts, and what it says of the next game."""

import pytest

from bc_client.plain import reports
from bc_client.plain.typed import as_offered
from bc_client.screen.modes import ending
from bc_server.files.built_in_maps import built_in_names
from bc_server.files.library import menu
from bc_shared import messages as m
from tests.server.rooms.test_billing import server
from tests.support.screens import click_on, text_of, watching

GAMES = [
    "The Lesson",
    "The Heist",
    "The Chronicle",
    "The Daily Town",
    "The Classic Night",
    "The Legged Queen",
    "The Mine",
]
SIZES = pytest.mark.parametrize("size", [(80, 24), (48, 32)], ids="{0[0]}x{0[1]} window".format)


def chosen(person):
    return {choice.key: choice.value for choice in person.session.seating.lobby.choices}


@SIZES
def test_the_first_page_is_the_seven_games_and_every_other_map_is_one_step_further_in(size):
    ana = watching(server().join("Ana"))
    rows = [row[:24].strip(" ›") for row in text_of(ana, *size).split("\n")]
    assert rows[2:11] == ["NEW GAME", *GAMES, "More…"]
    click_on(ana, "More…", size)
    reached = set()
    for _ in built_in_names():
        ana.press("down")
        reached.add(chosen(ana)["map"])
    assert reached == set(built_in_names()) - {"lesson", "heist", "chronicle", "daily"}


def test_enter_on_more_turns_the_page_and_starts_nothing():
    table = server("mine")
    ana = watching(table.join("Ana"))
    ana.press("down"), ana.press("enter")
    assert "QUEEN PUZZLES" in text_of(ana) and table.room.running is None
    click_on(ana, "The Pen"), ana.press("escape")
    assert "› The Pen" in text_of(ana) and "The Track" not in text_of(ana)


def test_a_variation_is_on_the_first_page_only_while_it_is_on():
    table = server("crypt")
    ana, bo = watching(table.join("Ana")), watching(table.join("Bo"))
    assert "Stamping" not in text_of(ana)
    ana.press("o")
    assert "Stamping" in text_of(ana) and "Stamping" not in text_of(bo)
    ana.session.send(m.Choose("stomper", "on"))
    assert "Stamping" in text_of(bo)


@pytest.mark.parametrize(
    ("game", "easy", "hard"),
    [("tanners-row", "dusk", "inquisition"), ("city", "fledgling", "crusade"), ("crypt", "fledgling", "frenzy")],
)
def test_difficulty_has_the_same_three_names_on_the_screen_typed_and_as_a_flag(game, easy, hard):
    ana = watching(server(game).join("Ana"))
    lobby = ana.session.seating.lobby
    assert "Difficulty  easy  ‹ normal ›  hard" in text_of(ana)
    assert "set difficulty: easy, normal, hard." in reports.settings(lobby)
    assert as_offered(lobby, "difficulty", "Easy") == ("rules", easy)
    assert [menu(game, name).rules_name for name in ("easy", "normal", "hard", hard)] == [easy, "classic", hard, hard]
    click_on(ana, "hard")
    assert chosen(ana)["rules"] == hard


def test_easy_stealth_is_not_carried_into_the_classic_night():
    ana = watching(server("tanners-row", "dusk").join("Ana"))
    click_on(ana, "The Classic Night")
    assert (chosen(ana)["map"], chosen(ana)["rules"]) == ("city", "classic")


def test_a_host_s_own_map_is_not_given_the_name_of_a_game(tmp_path):
    (tmp_path / "mine").write_text('name = "My Yard"\n#######\n#C1..P#\n#######\n')
    shown = text_of(watching(server(str(tmp_path / "mine")).join("Ana")))
    assert "› My Yard" in shown and shown.count("The Mine") == 1


@pytest.mark.parametrize(
    ("flags", "hello", "game"),
    [
        ({}, {"features": (m.NEW,)}, "lesson"),
        ({}, {}, "city"),
        ({}, {"features": (m.NEW,), "program": True}, "city"),
        ({"names_map": True}, {"features": (m.NEW,)}, "city"),
        ({"names_rules": True}, {"features": (m.NEW,)}, "city"),
        ({"starts_at": 2}, {"features": (m.NEW,)}, "city"),
    ],
)
def test_only_a_new_person_at_a_table_with_no_game_named_starts_on_the_lesson(flags, hello, game):
    assert chosen(server(**flags).join("Ana", **hello))["map"] == game


def test_the_lesson_does_not_outstay_its_newcomer_nor_overrule_a_choice():
    table = server()
    ana, bot = table.join("Ana", features=(m.NEW,)), table.join("Bot", program=True)
    ana.leave()
    assert chosen(bot)["map"] == "city"
    cy = server().join("Cy", features=(m.NEW,))
    cy.send(m.Choose("map", "city"))
    assert chosen(cy)["map"] == "city"


@SIZES
def test_the_lobby_and_the_camp_show_what_a_friend_brings(size):
    table = server("chronicle")
    ana, bo = table.join("Ana"), table.join("Bo")
    screen = watching(ana)
    bo.send(m.Choose("bloodline", "wolf"))
    assert "2 Bo wolf" in text_of(screen, *size)
    for person in (ana, bo, ana):
        person.send(m.Start())
    town = table.world.rules.tale.words.name
    for person in (ana, bo):
        person.send(m.Vote(m.GIVE_UP, True))
    table.room.archive.waiting()[0].run.companions[1].gifts.append("riposte")
    ana.send(m.Choose("road", "left"))
    screen.ui.modes[0] = ending.LobbyMode(screen.ui)
    assert "2 Bo wolf, Riposte" in text_of(screen, *size) and f"{town} lost" in text_of(screen, *size)
    assert "Bo plays as wolf, Riposte." in reports.lobby(ana.session.seating)


async def test_an_ending_offers_a_rematch_only_while_that_is_what_would_start(monkeypatch):
    monkeypatch.setattr(ending, "LAST_LOOK", 0)
    table = server()
    ana, bo = table.start("Ana", "Bo")
    screen = watching(bo)
    for person in (ana, bo):
        person.send(m.Vote(m.GIVE_UP, True))
    assert "r rematch" in text_of(screen)
    ana.send(m.Choose("map", "mine"))
    assert "r play Minecart Massacre" in text_of(screen) and "rematch" not in text_of(screen)
    screen.press("r")
    assert ana.got(m.Notice)[-1].text == "Bo is ready for the game."


async def test_two_quick_presses_from_a_waiting_chronicle_move_two_rows():
    ana = server("chronicle").start("Ana")[0]
    ana.send(m.Vote(m.GIVE_UP, True))
    screen, unanswered = watching(ana), []
    screen.ui.modes[0], screen.session.send = ending.LobbyMode(screen.ui), unanswered.append
    for key in ("escape", "down", "down"):
        screen.press(key)
    assert [each.value for each in unanswered if isinstance(each, m.Choose)] == ["lesson", "heist"]
