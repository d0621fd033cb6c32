"""Living together at a table: typing, giving up, the lead, rematches, and who hears what."""

import pytest

from bc_client import clock
from bc_client.plain.front_end import PlainMode
from bc_client.words.wording import damage_taken, healed_since
from bc_server.files.library import find_map
from bc_server.rooms.lobby.waits import LEAD_SECONDS, REMATCH_SECONDS
from bc_server.rooms.play.pacing import GRACE, MOST_EXTRA
from bc_server.rooms.table.questions import VOTE_SECONDS
from bc_shared import messages as m
from bc_shared.replay import read_replay
from tests.support.screens import text_of, watching
from tests.support.tables import Table

BARE = {"features": ()}  # a client that was written from the protocol's page


def press(screen, *keys):
    for key in keys:
        screen.press(key)


def test_someone_who_is_pressing_keys_is_never_replaced():
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    for _ in range(5):
        ana.play()
        bo.send(m.Active())
        table.wait(21)
    assert (bo.view.turn, bo.session.doing) == (6, m.THINKING)


def test_typing_buys_time_but_only_so_much():
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    ana.play()
    began = table.now
    while bo.view.turn == 1:
        bo.send(m.Active(m.TYPING))
        table.wait(1)
    assert table.now - began == 20 + MOST_EXTRA


async def test_the_screen_reports_typing():
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    screen = watching(bo)
    ana.play()
    table.wait(19)
    press(screen, *"thi")
    table.wait(5)
    assert bo.view.turn == 1


@pytest.mark.parametrize(("choice", "turn"), [("10", 2), ("off", 1)])
def test_the_lobby_sets_the_timer_and_a_restart_keeps_it(choice, turn):
    table = Table(turn_timer=45)
    ana, _ = table.join("Ana"), table.join("Bo")
    assert ana.session.seating.lobby.choices[-1].value == "45"
    ana.send(m.Choose("timer", choice)), ana.send(m.Start())
    table.restart()
    ana, _ = table.join("Ana"), table.join("Bo")
    ana.play()
    table.wait(11 if choice == "10" else 1000)
    assert ana.view.turn == turn


@pytest.mark.parametrize("away", [1, GRACE + 1])
def test_an_idle_player_whose_link_keeps_dropping_costs_two_timeouts_at_most(away):
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    for _ in range(2):
        ana.play()
        bo.leave(on_purpose=False)
        table.wait(away)
        bo = table.join("Bo")
        table.wait(21)
    ana.play()
    assert (ana.view.turn, bo.session.doing) == (4, m.BOT)


def test_a_latecomer_appears_at_once_but_a_program_that_cannot_take_that_is_not_shown_the_turn_twice():
    table = Table(turn_timer=0)
    ana, bot = table.join("Ana"), table.join("Bot", program=True, **BARE)
    ana.send(m.Start()), ana.play("S")
    table.join("Cy")
    assert {thing.seat for thing in ana.view.things} == {1, 2, 3} and len(ana.view.party) == 3
    assert (ana.session.doing, ana.got(m.Error), len(bot.got(m.Whole))) == (m.READY, [], 1)


@pytest.mark.parametrize("name", ["city", "crypt", "mine"])
def test_a_game_is_given_up_when_all_agree_and_stays_so(name):
    table = Table()
    table.settings.menu.maps[name] = find_map(name)
    ana, bo = table.join("Ana"), table.join("Bo")
    ana.send(m.Choose("map", name)), ana.send(m.Start())
    ana.play(), bo.play()
    ana.session.give_up()
    assert bo.session.seating.question.asks_you and not ana.view.outcome
    bo.session.answer(True)
    assert (ana.view.outcome, ana.view.events, bo.session.ending.headline) == ("defeat", (), "Given up")
    assert ana.session.seating.lobby and read_replay(table.replay()).ending == ana.session.ending
    table.restart()
    assert table.join("Ana").session.seating.lobby


@pytest.mark.parametrize(
    ("hello", "answer", "outcome"),
    [
        ({}, None, None),
        ({}, m.Vote(m.GIVE_UP, False), None),
        (BARE, None, "defeat"),
        (BARE, m.Say("No!"), None),
        ({"program": True}, None, "defeat"),
    ],
)
def test_a_person_who_is_asked_must_agree_but_a_bare_client_or_a_program_must_object(hello, answer, outcome):
    table = Table()
    ana, bo = table.join("Ana"), table.join("Bo", **hello)
    ana.send(m.Start()), ana.send(m.Pause(True))
    ana.session.give_up()
    if answer:
        bo.send(answer)
    table.wait(VOTE_SECONDS + 1)
    assert (ana.view.outcome, ana.session.seating.question) == (outcome, None)


async def test_giving_up_by_keys():
    ana, bo = map(watching, Table().start("Ana", "Bo"))
    press(ana, "q", "g", "y")
    assert "Ana wants to give up this game. Press y or n." in text_of(bo)
    press(bo, "t", "y", "escape")
    assert not ana.session.ending
    press(bo, "y")
    assert ana.session.ending.headline == "Given up"


def finished(**hello):
    table = Table(rules={"dawn": 1})
    ana, bo = table.start("Ana", "Bo", **hello)
    ana.play(), bo.play()
    return table, ana, bo


def test_another_map_is_not_called_a_rematch():
    _, ana, bo = finished()
    for message in (m.Active(m.IN_LOBBY), m.Choose("map", "city"), m.Start()):
        ana.send(message)
    assert bo.session.seating.question.text == "The next game waits for Bo."


@pytest.mark.parametrize("way", ["time", "ready", "lobby", "insisting", "leaving"])
def test_a_rematch_waits_a_while_for_someone_still_at_the_ending(way):
    table, ana, bo = finished()
    ana.send(m.Start())
    table.wait(REMATCH_SECONDS - 1)
    assert bo.session.ending and ana.session.seating.question.text == "The rematch waits for Bo."
    {
        "time": lambda: table.wait(2),
        "ready": lambda: bo.send(m.Start()),
        "lobby": lambda: bo.send(m.Active(m.IN_LOBBY)),
        "insisting": lambda: ana.send(m.Start()),
        "leaving": bo.leave,
    }[way]()
    assert ana.session.awaiting and ana.session.seating.question is None


def test_a_program_is_not_waited_for():
    _, ana, _ = finished(program=True)
    ana.send(m.Start())
    assert ana.session.awaiting


def test_someone_who_was_ready_and_leaves_is_said_to_have_left():
    _, ana, bo = finished()
    bo.send(m.Start()), bo.leave()
    assert (ana.got(m.Notice)[-1].text, ana.session.seating.question) == ("Bo left.", None)


@pytest.mark.parametrize("idle", [True, False])
def test_the_lead_passes_from_an_idle_leader_to_whoever_wants_to_start(idle):
    table = Table()
    ana, _, cy = table.join("Ana"), table.join("Bo"), table.join("Cy")
    cy.send(m.Start())
    if not idle:
        ana.send(m.Say("one moment"))
    table.wait(LEAD_SECONDS + 1)
    cy.send(m.Start())
    assert cy.session.awaiting == idle and ana.session.leading


def test_a_spectators_team_is_the_other_spectators():
    table = Table()
    (ana,) = table.start("Ana")
    cy, di = table.join("Cy", watch=True), table.join("Di", watch=True)
    cy.send(m.Say("he is behind you", team=True))
    assert (len(ana.got(m.Chat)), len(di.got(m.Chat))) == (0, 1)


@pytest.mark.parametrize("restarts", [(True, False), (False, True), (True, True)])
def test_an_ending_is_owed_through_a_rematch_and_a_restart_until_its_player_moves_on(restarts):
    table = Table(rules={"dawn": 1})
    ana, bo = table.start("Ana", "Bo")
    bo.play(), bo.leave(on_purpose=False), ana.play()
    ending = ana.session.ending
    if restarts[0]:
        table.restart()
        ana = table.join("Ana")
    ana.send(m.Start())
    if restarts[1]:
        table.restart()
    bo = table.join("Bo")
    assert bo.got(m.Over) == [m.Over(ending)]
    bo.send(m.Active(m.IN_LOBBY))
    table.restart()
    assert table.join("Bo").got(m.Over) == []


def test_an_ending_is_paid_even_if_the_next_game_is_full():
    table = Table("#C12#", {"dawn": 1})
    ana, bo = table.start("Ana", "Bo")
    bo.play(), bo.leave(on_purpose=False), ana.play()
    table.wait(GRACE), table.join("Cy"), ana.send(m.Start())
    bo = table.join("Bo")
    assert len(bo.got(m.Over)) == 1 and bo.view.seat == 0


def test_a_vote_to_give_up_ends_with_the_game():
    ana, bo = Table(rules={"dawn": 1}).start("Ana", "Bo")
    ana.session.give_up()
    ana.play(), bo.play()
    assert (ana.view.outcome, ana.question) == ("dawn", None)


def test_someone_who_comes_during_a_vote_does_not_hold_it_up():
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    ana.session.give_up()
    cy = table.join("Cy")
    assert not cy.session.seating.question.asks_you
    cy.session.answer(False)
    assert "not for you" in cy.error
    bo.session.answer(True)
    assert ana.view.outcome == "defeat"


def given_up_at_a_table_that_starts_itself():
    table = Table(starts_at=1)
    people = [table.join(name) for name in ("Ana", "Bo", "Cy")]
    for person in people:
        person.session.give_up()
    return table, *people


@pytest.mark.parametrize("how", ["a friend is ready", "a newcomer sits"])
def test_a_table_that_starts_itself_waits_for_those_at_the_ending_even_the_leader(how):
    table, ana, bo, _ = given_up_at_a_table_that_starts_itself()
    if how == "a friend is ready":
        bo.send(m.Start())
    else:
        table.join("Di")
    assert ana.session.ending and ana.session.seating.question.text.startswith("The rematch waits for Ana")
    table.wait(REMATCH_SECONDS)
    assert ana.session.awaiting


def test_the_leader_s_first_word_joins_such_a_wait_and_the_second_ends_it():
    _, ana, bo, cy = given_up_at_a_table_that_starts_itself()
    bo.send(m.Start()), ana.send(m.Start())
    assert cy.session.seating.question.text == "The rematch waits for Cy."
    ana.send(m.Start())
    assert cy.session.awaiting


def test_such_a_wait_is_called_off_when_whoever_was_ready_leaves():
    table, ana, bo, _ = given_up_at_a_table_that_starts_itself()
    bo.send(m.Start()), bo.leave()
    table.wait(REMATCH_SECONDS + 1)
    assert ana.session.ending and ana.session.seating.question is None


def test_a_latecomer_is_named_before_they_are_seen(capsys):
    table = Table()
    (ana,) = table.start("Ana")
    plain = PlainMode(ana.session)
    plain.show(m.Table(ana.session.seating))
    ana.listeners.append(plain.show)
    table.join("Bo")
    said = capsys.readouterr().out
    assert "Bo joins the game." in said and "Bo, HP" in said and "Vampire 2" not in said


@pytest.mark.parametrize("keys", [("t", "h", "enter"), ("q", "enter")])
def test_an_enter_that_closes_a_prompt_plays_no_turn_when_it_is_doubled_or_held(keys, monkeypatch):
    table = Table()
    monkeypatch.setattr(clock, "now", lambda: table.now)
    (ana,) = table.start("Ana")
    screen = watching(ana)
    press(screen, *keys)
    for _ in range(10):
        table.wait(0.1), screen.press("enter")
    assert ana.view.turn == 1
    table.wait(1), screen.press("enter")
    assert ana.view.turn == 2


def test_nobody_is_said_to_heal_after_the_army_has_come():
    (ana,) = Table(find_map("village")(3), {"dawn": 20}, seed=3).start("Ana")
    for _ in range(20):
        before = ana.view
        ana.play()
    assert damage_taken(ana.session.board.legend, ana.view) > 0
    assert healed_since(ana.session.board.legend, before, ana.view) == 0


def rejoined(table, person):
    """The same session, on a new connection."""
    person.leave(on_purpose=False)
    again = table.join("Ana")
    person.session.send = again.send
    again.listeners.append(person.session.receive)
    for message in list(again.messages):
        person.session.receive(message)


def test_a_wish_to_give_up_that_a_dead_connection_swallowed_is_sent_again():
    table = Table()
    (ana,) = table.start("Ana")
    ana.session.send = lambda message: None
    ana.session.give_up()
    assert table.room.running
    rejoined(table, ana)
    assert table.room.running is None


def test_a_wish_to_give_up_that_was_voted_down_is_not_sent_again():
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    ana.session.give_up()
    bo.session.answer(False)
    rejoined(table, ana)
    assert bo.session.seating.question is None


def test_a_vote_to_give_up_does_not_pass_once_everyone_has_gone():
    table = Table()
    ana, program = table.join("Ana"), table.join("Bo", program=True)
    ana.send(m.Start())
    ana.session.give_up()
    for person in (program, ana):
        person.leave(on_purpose=False)
    table.wait(60)
    assert table.room.archive.waiting()
