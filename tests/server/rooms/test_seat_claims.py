"""Getting a seat back with no proof, on the word of a friend."""

import pytest

from bc_server.rooms.questions import VOTE_SECONDS
from bc_server.rooms.roster import Refusal
from bc_shared import messages as m
from tests.support.tables import Table

NEW = {"features": (m.VOTES, m.REFRESHES)}
LAPTOP = {"token": "the token on her laptop", **NEW}


def seat_of(person):
    return person.view.seat, person.session.name(person.view.seat)


def told(person):
    return person.got(m.Notice)[-1].text


def left_by_both():
    table = Table()
    for person in table.start("Ana", "Bo", **NEW):
        person.leave()
    return table


@pytest.mark.parametrize(("answer", "seat", "name"), [(True, 2, "Bo"), (False, 3, "Bo 2"), (None, 3, "Bo 2")])
def test_a_friend_can_give_a_held_seat_to_someone_who_has_lost_its_token(answer, seat, name):
    table = Table()
    ana, bo = table.start("Ana", "Bo", **NEW)
    bo.leave()
    again = table.join("Bo", token="a browser with empty storage")
    assert again.view.seat == 0 and "they are Bo" in ana.session.seating.question.text
    if answer is not None:
        ana.session.answer(answer)
    table.wait(VOTE_SECONDS + 1)
    assert (again.view.seat, again.session.name(seat), again.session.awaiting) == (seat, name, True)
    table.restart()
    assert table.join("Bo", token="a browser with empty storage").view.seat == seat


def test_an_owner_who_comes_back_during_the_vote_keeps_the_seat_and_a_full_table_refuses_the_claimant():
    table = Table("#C12#")
    ana, bo = table.start("Ana", "Bo", **NEW)
    bo.leave()
    stranger, bo = table.join("Bo", token="a stranger's own token"), table.join("Bo")
    assert ana.session.seating.question is None
    assert (stranger.messages[-1].code, bo.session.awaiting, bo.got(m.Refused)) == ("full", True, [])


@pytest.mark.parametrize("then", ["stays", "joins again", "joins again after a restart"])
def test_someone_who_came_before_any_friend_is_told_why_and_moved_when_one_agrees(then):
    table = left_by_both()
    ana = table.join("ana", **LAPTOP)
    assert seat_of(ana) == (3, "ana 2") and "The seat of Ana is held" in told(ana)
    if then != "stays":
        ana.leave()
    if then == "joins again after a restart":
        table.restart()
    bo = table.join("Bo", **NEW)
    if then != "stays":
        ana = table.join("ana", **LAPTOP)
    ana.play("S")
    bo.session.answer(True), ana.session.answer(True)
    assert seat_of(ana) == (1, "Ana") and ana.session.awaiting, "the order was for her other vampire"
    assert [player.presence for player in bo.session.seating.players] == ["here", "here", "bot"]
    table.restart()
    assert seat_of(table.join("Ana", **LAPTOP)) == (1, "Ana")


def test_a_no_is_not_for_ever():
    table = left_by_both()
    bo, ana = table.join("Bo", **NEW), table.join("Ana", **LAPTOP)
    bo.session.answer(False)
    assert seat_of(ana) == (3, "Ana 2") and "join again to ask again" in told(ana)
    ana.leave()
    ana = table.join("Ana", **LAPTOP)
    bo.session.answer(True), ana.session.answer(True)
    assert seat_of(ana) == (1, "Ana")


@pytest.mark.parametrize("hello", [NEW, {}])
def test_another_person_of_that_name_is_never_moved_without_saying_yes(hello):
    table = Table()
    ana, _, bo = table.join("Ana"), table.join("Ana", token="the other Ana's token"), table.join("Bo", **NEW)
    ana.send(m.Start()), ana.leave()
    table.join("Ana", token="the other Ana's token", game=bo.session.game, **hello)
    assert bo.session.seating.question is None, "a reconnect asks nothing"
    other = table.join("Ana", token="the other Ana's token", **hello)
    bo.session.answer(True)
    table.wait(VOTE_SECONDS + 1)
    assert seat_of(other) == (2, "Ana 2")


@pytest.mark.parametrize("first", [m.GIVE_UP, m.SEAT_CLAIM])
def test_a_claim_waits_for_the_question_before_it(first):
    table = Table()
    ana, bo, cy, di = table.start("Ana", "Bo", "Cy", "Di", **NEW)
    ana.leave(), cy.leave()
    if first == m.GIVE_UP:
        di.session.give_up()
    else:
        table.join("Ana", **LAPTOP)
    cy = table.join("Cy", token="the token on Cy's phone", **NEW)
    assert cy.view.seat == 0 and "they are Cy" not in bo.session.seating.question.text
    bo.session.answer(False)
    assert "they are Cy" in bo.session.seating.question.text
    for player in table.room.state.roster.seated():
        table.carry_out(table.room.receive(player, m.Vote(m.SEAT_CLAIM, True), table.now))
    assert seat_of(cy) == (3, "Cy")


def test_a_waiting_claimant_whose_friend_leaves_is_given_a_seat_meanwhile():
    table = Table()
    ana, bo, cy = table.start("Ana", "Bo", "Cy", **NEW)
    cy.leave()
    ana.session.give_up()
    cy = table.join("Cy", **LAPTOP)
    ana.leave(), bo.leave()
    assert seat_of(cy) == (4, "Cy 2") and "stay until a friend" in told(cy)


@pytest.mark.parametrize("hello", [NEW, {}])
@pytest.mark.parametrize(("word", "name"), [("yes", "Ana"), ("hello", "Ana 2")])
def test_a_friend_with_an_older_client_answers_in_chat_and_silence_is_no_answer(word, name, hello):
    table = left_by_both()
    bo, ana = table.join("Bo"), table.join("Ana", token="the token on her laptop", **hello)
    assert "Say yes or no in the chat" in told(bo)
    bo.send(m.Say(word)), ana.send(m.Say("yes"))
    table.wait(VOTE_SECONDS + 1)
    assert seat_of(ana)[1] == name


def test_a_stranger_cannot_vouch_for_a_second_connection_of_their_own():
    table = left_by_both()
    table.join("Eve", **NEW)
    table.restart()
    eve, thief = table.join("Eve", **NEW), table.join("Ana", **LAPTOP)
    assert eve.session.seating.question is None and seat_of(thief) == (4, "Ana 2")


def test_a_latecomer_who_has_met_her_can_vouch():
    table = left_by_both()
    cy = table.join("Cy", **NEW)
    table.join("Ana").leave()
    ana = table.join("Ana", **LAPTOP)
    cy.session.answer(True)
    assert seat_of(ana) == (1, "Ana")


def test_a_seat_keeps_its_name_whatever_its_code_is_brought_under():
    table = left_by_both()
    assert seat_of(table.join("root", token="the secret token of Ana", **NEW)) == (1, "Ana")


def test_a_second_ana_is_told_why_she_has_a_number():
    table = Table()
    table.start("Ana")
    assert told(table.join("Ana", **LAPTOP)).startswith("Ana is here already, so you are Ana 2.")


def test_a_claimant_who_reconnects_is_not_unseated_by_their_own_dead_link():
    table = left_by_both()
    bo, dead, ana = table.join("Bo", **NEW), table.join("Ana", **LAPTOP), table.join("Ana", **LAPTOP)
    bo.session.answer(True)
    table.wait(2 * VOTE_SECONDS)
    assert (seat_of(ana), ana.got(m.Refused), dead.messages[-1].code) == ((1, "Ana"), [], "replaced")


def test_a_claimant_is_not_displaced_by_the_late_hello_of_an_older_connection():
    table = left_by_both()
    bo, ana = table.join("Bo", **NEW), table.join("Ana", **LAPTOP)
    ana.client.arrival = 1  # the others here all count as 0
    with pytest.raises(Refusal, match="taken up from elsewhere"):
        table.join("Ana", **LAPTOP)
    bo.session.answer(True)
    table.wait(2 * VOTE_SECONDS)
    assert (seat_of(ana), ana.got(m.Refused)) == ((1, "Ana"), [])
