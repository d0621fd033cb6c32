"""Nothing of a heist is hidden: at 80 by 24, in --plain and in --json."""

import json

from msgspec import to_builtins

from bc_client.json.front_end import view_line
from bc_client.plain import reports
from bc_client.plain.typed import read_order
from bc_client.screen.drawing.palette import Theme
from bc_shared.orders import Act, Order
from tests.support.boards import NO_EVENTS
from tests.support.screens import drawn, text_of, tile_cells, type_keys, watching, while_travelling
from tests.support.tables import Table

TOWN = """
    base = "curfew"

    ######################
    #C1.$,,,#S..#####,,$,#
    #.2.,,,,#...#####,,,,#
    #..#######+#######G###
    #....................#
    #.......R::::::......#
    #*...................#
    ######################
"""
LONG_STREET = """
    base = "curfew"

    ###########################
    #C1...................G,,$#
    ############+##############
    ############S##############
    ###########################
"""
HEIST = {"dark": True, "quota": {"townsfolk": 0}, "marks": ["the Abbot", "the Judge"], **NO_EVENTS}


def heist():
    table = Table(TOWN, HEIST)
    screens = [watching(person) for person in table.start("Ana", "Bo")]
    for screen in screens:
        screen.ui.terminal.animates = False
    return table, *screens


def shown(screen, *tiles, theme=Theme("none", ascii_only=True)):  # noqa: B008 (it is a tuple)
    canvas = drawn(screen, theme=theme)
    return "".join(tile_cells(screen, canvas, pos)[0].char for pos in tiles)


async def test_light_dark_and_a_patrols_path_are_told_apart_without_colour():
    _, ana, _ = heist()
    assert shown(ana, (1, 5), (5, 6)) == ". "
    assert shown(ana, *((x, 5) for x in range(8, 14))) == 'k>>>>"'


async def test_a_planned_knock_shows_who_hears_and_where_he_will_walk():
    _, _, bo = heist()
    type_keys(bo, "down", "down", "K", "up", "up")
    assert "It draws a patrol." in text_of(bo)
    assert shown(bo, (8, 4), (7, 4), (9, 5)) == "^<%"
    type_keys(bo, "escape")
    assert shown(bo, (9, 5)) == ">"


async def test_the_plan_line_follows_a_friends_plan_to_the_feast():
    table, ana, bo = heist()
    type_keys(ana, "tab")
    assert "Bo could share these 9" in text_of(ana)
    table.wait(1)
    assert "Ana will feast without you" in text_of(bo)
    type_keys(bo, "right")
    table.wait(1)
    assert "Feast with Bo: 9 each." in text_of(ana) and "Feast with Ana: 9 each." in text_of(bo)
    type_keys(ana, "enter"), type_keys(bo, "enter")
    assert [info.blood for info in ana.session.view.party] == [9, 9]


async def test_each_further_sip_of_a_friends_changes_the_plan_line():
    table, ana, bo = heist()
    assert "blood 12" in " ".join(reports.everything_in_sight(bo.session, bo.session.board, bo.session.view))
    type_keys(bo, "right")
    type_keys(ana, "right")
    for blood in (3, 6, 9):
        type_keys(ana, "right")
        table.wait(1)
        assert f"Feast with Ana: {blood} each." in text_of(bo)


async def test_a_route_names_its_mark_and_is_drawn_again_when_it_stops():
    table = Table(LONG_STREET, HEIST)
    ana = watching(*table.start("Ana"))
    ana.ui.terminal.animates = False
    type_keys(ana, "tab")
    assert "To the Abbot: 23 steps" in text_of(ana)
    type_keys(ana, "enter")
    await while_travelling(table, ana)
    assert "Stopped: the way on is not safe. To the Abbot:" in text_of(ana)


async def test_two_or_three_keys_point_a_friend_to_a_hall():
    _, ana, bo = heist()
    type_keys(ana, "!", "enter")
    assert "Ana pings the Abbot" in text_of(bo)
    type_keys(ana, "!", "tab", "enter")
    assert "Ana pings the Judge" in text_of(bo)


async def test_plain_and_json_tell_of_paths_prizes_and_the_dark():
    _, ana, _ = heist()
    session = ana.session
    assert "You are in the dark." in reports.situation(session, session.board, session.view)
    told = " ".join(reports.everything_in_sight(session, session.board, session.view))
    assert "walks 4 east" in told and "9 blood to spare: the Judge, at 19 1, a walk of 23 steps." in told
    assert read_order(["s", "knock", "n"], session.view) == Order("SN", (Act("knock", None, 1),))
    line = json.loads(json.dumps(view_line(session, session.board, session.view), default=to_builtins))
    assert [path["steps"] for path in line["paths"]] == ["EEEE"]
    assert line["prizes"][1] == {"name": "the Judge", "at": [19, 1], "blood": 9, "is_errand": False}


async def test_the_way_to_give_up_is_shown_on_the_usual_screen():
    _, ana, _ = heist()
    type_keys(ana, "q")
    assert "l lobby  g give up" in text_of(ana)
