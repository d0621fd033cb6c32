"""What is a member's stays theirs through a reload, a dropped link and a restart."""

import pytest

from bc_client.link.connection import FEATURES
from bc_server.rooms.kept.archive import REPLAYS_EACH
from bc_server.rooms.kept.store import Shelf
from bc_server.rooms.people import recognising
from bc_server.rooms.play.pacing import GRACE
from bc_server.rooms.table.effects import SendReplay
from bc_server.rooms.table.questions import VOTE_SECONDS
from bc_server.rooms.table.roster import Refusal
from bc_server.rooms.table.settings import PLACE_KEPT
from bc_shared import messages as m
from bc_shared.orders import Order
from tests.server.chronicle.tables import choice
from tests.support.screens import text_of, watching
from tests.support.tables import Table

GUEST = {"features": (*FEATURES, m.PAST)}
WAYS = ["reload", "dead link", "quit", "restart"]


def come_back(table, person, way, name=None, **hello):
    if way == "restart":
        table.restart()
    elif way != "dead link":
        person.leave(on_purpose=way == "quit")
    return table.join(name or person.client.name, person.token, **hello)


def hosting(map_name, rules=None, **settings):
    table = Table(**settings)
    table.restart(map_name, rules)
    return table


@pytest.mark.parametrize("name", ["Ana", "ana"])
@pytest.mark.parametrize("way", WAYS)
def test_the_leader_comes_back_to_her_seat_her_lead_and_her_choices(way, name):
    table = hosting("city")
    ana, _ = table.join("Ana"), table.join("Bo")
    for key, value in (("map", "village"), ("rules", "dusk"), ("bloodline", "mesmer"), ("timer", "off")):
        ana.send(m.Choose(key, value))
    before = ana.session.seating
    if way == "restart":
        table.restart(), table.join("Bo")
    assert come_back(table, ana, "dead link" if way == "restart" else way, name).session.seating == before


def test_someone_who_has_been_gone_a_long_while_goes_to_the_back():
    table = Table()
    ana, bo = table.join("Ana"), table.join("Bo")
    ana.leave(), table.wait(PLACE_KEPT + 1)
    assert not table.join("Ana").session.leading and bo.session.leading


def test_a_game_does_not_start_without_someone_who_is_reloading_unless_they_stay_away():
    table = Table()
    ana, bo, cy = map(table.join, ("Ana", "Bo", "Cy"))
    bo.leave(on_purpose=False), cy.leave(on_purpose=False), ana.send(m.Start())
    assert ana.question.text == "The game waits for Bo and Cy."
    table.join("Bo"), table.wait(GRACE)
    assert [player.name for player in ana.session.seating.players] == ["Ana", "Bo"] and ana.session.awaiting


@pytest.mark.parametrize("way", ["reload", "quit"])
@pytest.mark.parametrize("answer", [True, False, None])
def test_a_vote_waits_for_someone_who_reloads(way, answer):
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    bo.session.give_up()
    ana = come_back(table, ana, way)
    assert ana.question.asks_you and not bo.view.outcome
    if answer is not None:
        ana.session.answer(answer)
    table.wait(VOTE_SECONDS + 1)
    assert bool(bo.view.outcome) == bool(answer)


def test_a_vote_that_is_proposed_in_the_middle_of_a_reload_waits_too():
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    ana.leave(on_purpose=False), bo.session.give_up()
    assert table.join("Ana").question.asks_you


@pytest.mark.parametrize("way", WAYS)
async def test_a_drawn_plan_is_shown_again_and_is_what_a_timeout_plays(way):
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    ana.session.draft(Order("SEEE")), table.wait(1)
    screen = watching(come_back(table, ana, way))
    assert "Steps 4/5" in text_of(screen)
    (table.join("Bo") if way == "restart" else bo).play(), table.wait(21)
    assert screen.session.view.you.pos == (5, 2)


def test_an_order_that_was_given_outlasts_a_restart():
    table = Table()
    table.start("Ana", "Bo")[0].play("S"), table.wait(1), table.restart()
    ana, bo = table.join("Ana"), table.join("Bo")
    bo.play()
    assert (ana.view.turn, ana.view.you.pos) == (2, (2, 2))


def test_a_check_is_answered_and_is_neither_shown_to_friends_nor_played():
    table = hosting("village", "dusk", turn_timer=10)
    ana, bo = table.start("Ana", "Bo")
    start, way = ana.view.you.pos, max(table.world.board.routes(ana.view.you.pos, 1, ()).values())
    ana.session.check(Order(way)), bo.play(), table.wait(1)
    assert ana.got(m.Forecast)[-1].steps == way and not bo.session.friends_plans()
    table.wait(10)
    assert (ana.view.turn, ana.view.you.pos) == (2, start)


@pytest.mark.parametrize("way", ["reload", "dead link", "restart"])
def test_an_ending_and_its_replay_are_shown_again_until_their_reader_moves_on(way):
    table = Table(rules={"dawn": 1})
    (ana,) = table.start("Ana")
    ana.play()
    again = come_back(table, ana, way)
    assert (again.session.ending, again.view) == (ana.session.ending, ana.view)
    assert SendReplay(again.client, ana.session.game) in table.effects
    again.send(m.Active(m.IN_LOBBY))
    assert come_back(table, again, way).session.ending is None


def test_an_ending_outlasts_several_later_games_and_is_there_for_someone_who_had_quit():
    table = Table(rules={"dawn": 1})
    ana, bo = table.start("Ana", "Bo")
    bo.leave()
    for _ in range(4):
        ana.play(), ana.send(m.Start())
    assert [over.ending.names for over in table.join("Bo").got(m.Over)] == [("Ana", "Bo")]


def test_being_removed_does_not_count_as_having_read_the_ending():
    table = Table(rules={"dawn": 1})
    ana, bo = table.start("Ana", "Bo")
    ana.play(), bo.play(), ana.send(m.Remove(2)), ana.leave()
    assert [over.ending.names for over in table.join("Bo").got(m.Over)] == [("Ana", "Bo")]


def test_a_program_that_was_sent_an_ending_is_not_sent_it_again():
    table = Table(rules={"dawn": 1})
    (bot,) = table.start("Bot", program=True)
    bot.play()
    assert come_back(table, bot, "reload", program=True).got(m.Over) == []


def test_a_guests_records_and_latest_replays_are_kept_and_are_nobody_elses():
    table = Table(rules={"dawn": 1})
    (ana,) = table.start("Ana", **GUEST)
    for _ in range(REPLAYS_EACH + 2):
        ana.play(), ana.send(m.Start())
    ana = come_back(table, ana, "restart", **GUEST)
    (past,), eve = ana.got(m.Past), table.join("Eve", **GUEST)
    assert len(ana.session.past.book.results) == REPLAYS_EACH + 2
    assert len(past.replays) == len(list(table.store.rows(Shelf.ENDINGS))) == REPLAYS_EACH
    for person in (ana, eve):
        person.send(m.Recall(past.replays[-1].game))
    assert SendReplay(ana.client, past.replays[-1].game) in table.effects
    assert eve.got(m.Past) == [m.Past((), ())] and "no replay of that game" in eve.error


def test_a_try_at_the_daily_town_counts_though_it_was_never_finished():
    table = hosting("daily")
    table.start("Ana", **GUEST)[0].play()
    table.restart(new=True)
    (ana,) = table.start("Ana", **GUEST)
    while not ana.session.ending:
        ana.play()
    assert ana.session.past.share.endswith(", try 2")


def test_a_latecomer_to_curfew_plays_their_own_bloodline_in_a_bots_seat():
    table = hosting("village", "dusk", bots=1)
    table.start("Ana")
    assert table.join("Bo", choices={"bloodline": "wolf"}).view.hud.actions[0].name == "wolf"


@pytest.mark.parametrize(("answers", "seat"), [([True], 3), ([False, True], 4), ([False, False], 0), ([None, None], 0)])
def test_in_the_mine_a_sides_people_agree_before_anyone_joins_it(answers, seat):
    table = hosting("mine", bots=2)
    ana, bo = table.start("Ana", "Bo")
    ana.play("N")
    spy = table.join("Spy")
    for host, other, answer in zip((ana, bo), (bo, ana), answers, strict=False):
        assert host.question.asks_you and not other.question.asks_you and not spy.session.friends_plans()
        table.wait(VOTE_SECONDS) if answer is None else host.session.answer(answer)
    assert spy.session.seating.you == seat


def test_a_side_with_no_people_is_joined_without_asking():
    table = hosting("mine", bots=3)
    table.start("Ana")
    assert table.join("Bo").view.seat == 2


def test_a_stranger_who_removes_a_member_does_not_keep_her_from_her_games():
    table = Table()
    table.start("Ana")[0].leave()
    eve = table.join("Eve")
    eve.send(m.Start()), table.join("Ana"), eve.send(m.Remove(2)), eve.leave()
    assert [player.name for player in table.join("Ana").session.seating.players] == ["Ana"] and table.room.running


def test_a_personal_choice_is_remembered_for_a_person_but_a_script_starts_afresh():
    table = hosting("daily")
    table.join("Ana", choices={"bloodline": "wolf"}).leave(), table.restart()
    assert choice(table.join("Ana"), "bloodline").value == "wolf"
    table.join("Ana").leave(), table.restart()
    assert choice(table.join("Ana", program=True), "bloodline").value == "bat"


def test_a_misspelt_bloodline_is_refused_and_the_remembered_one_is_kept():
    table = hosting("daily")
    table.join("Ana", choices={"bloodline": "wolf"}).leave()
    with pytest.raises(Refusal, match=r"no such bloodline\. Did you mean 'mist'"):
        table.join("Ana", choices={"bloodline": "Myst"})
    assert choice(table.join("Ana"), "bloodline").value == "wolf"


def test_at_the_limit_newcomers_displace_only_each_other_and_never_an_unfinished_game(monkeypatch):
    monkeypatch.setattr(recognising, "MOST_MEMBERS", 3)
    table = Table(rules={"dawn": 1})
    table.start("Ana")[0].leave()
    for name in ("Bo", "Eve 1", "Eve 2", "Eve 3"):
        (person,) = table.start(name)
        person.play(), person.leave()
    assert [member.name for member in table.room.archive.members] == ["Ana", "Bo", "Eve 3"]
    table.start("Bo")[0].leave(), table.start("Eve 3")[0].leave()
    with pytest.raises(Refusal, match="Ask the host to discard"):
        table.join("Eve 4")
