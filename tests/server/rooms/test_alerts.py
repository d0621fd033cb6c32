"""What the group's own channel is told, and when."""

import pytest

from bc_server.rooms.alerts import PATIENCE, inert
from bc_shared import messages as m
from tests.server.chronicle.tables import CampTable
from tests.support.tables import Table


def test_it_names_those_who_are_away_once_a_turn_even_across_a_restart():
    table = Table(wait_for_absent=True, notifies=True)
    ana, bo, cy = table.start("Ana", "Bo", "Cy")
    for person in (bo, cy):
        person.leave()
    assert not table.alerts
    ana.play()
    table.wait(1)
    table.restart()
    table.join("Bo").play()
    table.wait(2 * PATIENCE)
    cy = table.join("Cy")
    for _ in range(2):
        cy.play()
    table.wait(PATIENCE + 1)
    assert [line.split(" of ")[0] + line.partition("waits for")[2] for line in table.alerts] == [
        "Turn 1 Bo and Cy.",
        "Turn 2 Ana and Bo.",
    ]


def test_friends_who_play_briskly_hear_only_of_the_ending():
    table = Table(notifies=True, seed=987654321)
    ana, bo = table.start("Ana", "Bo")
    for _ in range(3):
        ana.play()
        table.wait(15)
        bo.play()
    for person in (ana, bo):
        person.session.give_up()
    assert table.alerts == [f"{ana.session.board.legend.title} is over for Ana and Bo: Given up."]


def test_a_camp_says_whom_it_waits_for():
    table = CampTable(wait_for_absent=True, notifies=True)
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo)
    bo.leave()
    table.go_on(ana)
    ana.send(m.Start())
    assert "is over for Ana and Bo: Night 1 is won, score" in table.alerts[0]
    assert table.alerts[1:] == ["The camp before night 2 waits for Bo."]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("@everyone", "everyone"),
        ("<@&1234> <!channel>", "1234 channel"),
        ("＠here ‼ :skull:", "here skull"),
        ("[x](http://a.io)", "x http a io"),
        ("**a** `b` <b>c</b>", "a b b c b"),
        ("/start #all", "start all"),
        ("Zoë O'Neil 李 राम", "Zoë ONeil 李 राम"),
    ],
)
def test_a_name_can_mention_nobody_and_mark_nothing_up(name, told):
    assert inert(name) == told
