"""The lobby between two games of a campaign."""

import pytest
from msgspec.structs import replace

from bc_client.plain import reports
from bc_client.screen.front_end import ScreenMode
from bc_client.screen.modes import ending
from bc_client.session import Session
from bc_shared import messages as m
from tests.server.chronicle.tables import CampTable
from tests.server.rooms.test_billing import begin, server
from tests.support.screens import click_on, drawn, offscreen, text_of, watching

GIFTS = tuple(m.Option(f"Gift {name} (4)", f"{'It does a great deal. ' * 4}{name}!") for name in "ABCD")
CHOICES = (
    m.Choice(
        "map", "Map", "saga", ("saga", "city"), "A campaign.", details=(m.Option("Saga", ""), m.Option("City", ""))
    ),
    m.Choice("gift", "Gift", "a", tuple("abcd"), "6 blood to spend.", personal=True, details=GIFTS, listed=True),
    m.Choice("bots", "Bots", "0", ("0", "1"), "Company."),
)
LOBBY = m.Lobby("Night 2 of 5", ("The army is near. " * 10, "Pour 15."), CHOICES, 4, 0, goes_on=True)
SEATING = m.Seating(1, 1, (m.PlayerInfo(1, "Ana", "here"),), 0, "", LOBBY)


def camp():
    sent = []
    screen = ScreenMode(Session(lambda message: isinstance(message, m.Active) or sent.append(message)), offscreen())
    screen.session.receive(m.Table(SEATING))
    return screen, sent


def test_the_story_and_every_option_fit_on_the_usual_screen():
    shown = text_of(camp()[0])
    for words in ("Night 2 of 5", "Pour 15.", "6 blood to spend.", "› Gift A (4)", "A!", "B!", "C!", "D!"):
        assert words in shown
    assert "set gift d: Gift D (4). It does" in "\n".join(reports.lobby(SEATING))


def test_arrows_and_clicks_choose_and_escape_goes_back_to_the_games():
    screen, sent = camp()
    for key in ("down", "right", "down", "left"):
        screen.press(key)
    click_on(screen, "Gift D")
    screen.press("escape"), screen.press("down")
    assert sent == [m.Choose("gift", "b"), m.Choose("bots", "1"), m.Choose("gift", "d"), m.Choose("map", "city")]
    screen.press("tab")
    assert "D!" in text_of(screen)


def test_it_draws_in_any_window():
    for size in ((1, 1), (20, 5), (40, 12), (200, 60)):
        assert [len(row) for row in drawn(camp()[0], *size).rows] == [size[0]] * size[1]


async def test_a_chronicles_ending_goes_on_to_the_choices_without_starting_the_night(monkeypatch):
    monkeypatch.setattr(ending, "LAST_LOOK", 0)
    table = server("chronicle")
    screen = watching(begin(table))
    screen.session.send(m.Vote(m.GIVE_UP, True))
    assert "Enter go on" in text_of(screen)
    screen.press("enter")
    assert "Keep the blood" in text_of(screen)
    assert table.room.running is None


def test_arrows_pass_over_an_option_that_is_closed_and_it_says_why():
    screen, sent = camp()
    gifts = replace(CHOICES[1], details=(GIFTS[0], replace(GIFTS[1], closed="Too dear."), *GIFTS[2:]))
    seating = replace(SEATING, lobby=replace(LOBBY, choices=(CHOICES[0], gifts)))
    screen.session.receive(m.Table(seating))
    screen.press("down")
    assert sent == [m.Choose("gift", "c")]
    assert "Too dear. It does" in text_of(screen) and "B! Too dear." in "\n".join(reports.lobby(seating))


@pytest.mark.parametrize("size", [(80, 24), (46, 40), (40, 12), (200, 60)], ids="{0[0]}x{0[1]} window".format)
@pytest.mark.parametrize("goes_on", [True, False])
def test_a_warning_is_shown_once_though_the_story_has_no_room(size, goes_on):
    screen, _ = camp()
    story = ("Long ago. " * 150, "Its file is damaged.")
    lobby = replace(LOBBY, story=story, warnings=story[1:], goes_on=goes_on)
    screen.session.receive(m.Table(replace(SEATING, lobby=lobby)))
    assert text_of(screen, *size).count("Its file is damaged.") == 1


async def test_the_menu_shows_a_waiting_chronicle_while_another_game_is_picked():
    table = server("chronicle")
    assert "/5" not in text_of(watching(server("city").join("Ana")))
    ana = begin(table)
    ana.send(m.Vote(m.GIVE_UP, True))
    ana.send(m.Choose("map", "city"))
    screen = ScreenMode(Session(ana.send), offscreen())
    screen.session.receive(m.Table(ana.session.seating))
    assert "› The Classic Night" in text_of(screen) and "The Chronicle 2/5" in text_of(screen)


def test_the_lesson_is_not_suggested_in_the_middle_of_a_campaign():
    screen, _ = camp()
    games = replace(CHOICES[0], options=("saga", "lesson"))
    for goes_on in (False, True):
        screen.session.receive(m.Table(replace(SEATING, lobby=replace(LOBBY, choices=(games,), goes_on=goes_on))))
        assert ("New here?" in text_of(screen)) is not goes_on


@pytest.mark.parametrize(("game", "cost"), [("chronicle", "It counts as a lost night."), ("city", "")])
async def test_giving_up_says_what_it_costs_before_it_is_done(game, cost):
    screen = watching(begin(server(game)))
    screen.press("q"), screen.press("g")
    assert f"Give up the game? y/n {cost}  " in text_of(screen)


async def test_a_runs_story_keeps_its_lines(monkeypatch):
    monkeypatch.setattr(ending, "LAST_LOOK", 0)
    table = CampTable()
    (ana,) = table.start("Ana")
    for _ in range(4):
        table.lose(ana), table.go_on(ana)
    screen = watching(ana)
    table.lose(ana)
    rows = [row.strip() for row in text_of(screen).splitlines()]
    assert "4. The Queen's Crypt: lost" in rows and any(row.startswith("Ana: bat, ") for row in rows)
