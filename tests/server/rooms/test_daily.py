"""The daily town: side tables, the board, and who may watch."""

import pytest

from bc_server.files import built_in_maps
from bc_server.rooms.kept.archive import REPLAYS_EACH
from bc_server.rooms.table.effects import SendReplay
from bc_shared import messages as m
from tests.support.tables import Table

SUNDAY, MONDAY, TUESDAY, THURSDAY = "2026-12-20", "2026-12-21", "2026-12-22", "2026-12-24"


@pytest.fixture
def set_day(monkeypatch):
    return lambda day: monkeypatch.setattr(built_in_maps, "today", lambda: day)


@pytest.fixture
def table(set_day):
    set_day(MONDAY)
    table = Table()
    table.restart("", "")
    return table


def begin(person):
    person.send(m.PlayDaily())
    person.send(m.Start())
    return person


def begin_together(table):
    ana, bo = table.join("Ana"), table.join("Bo")
    ana.send(m.Choose("map", "daily"))
    for person in (ana, bo):
        person.send(m.Start())
    return ana, bo


def win(table, person, after=0):
    """It is later, and so scores less, for each turn `after`."""
    for _ in range(after):
        person.play()
    running = next(each.running for each in table.room.sittings if person.client in each.parts.roster.clients)
    running.match.world.state.poured = running.match.world.state.goal
    person.play()
    return person.session.ending.score


def go_back(person):
    person.send(m.Vote(m.PUT_ASIDE, True))


def board(person):
    person.send(m.AskForBoard())
    return {each.name: each for each in person.session.daily.standings}


def replays_sent(table, person):
    return [each.game for each in table.effects if isinstance(each, SendReplay) and each.client is person.client]


def test_two_play_it_at_once_while_a_third_gives_an_order_in_their_waiting_game(table):
    table.restart("city", wait_for_absent=True)
    ana, bo, cy = table.start("Ana", "Bo", "Cy")
    city = ana.session.game
    for person in (ana, bo):
        person.play()
        begin(person).play()
    assert len({ana.session.game, bo.session.game, city}) == 3 and len(ana.view.party) == len(bo.view.party) == 1
    cy.play()
    assert (cy.view.turn, ana.view.turn, bo.view.turn) == (2, 2, 2)
    win(table, ana)
    go_back(ana)
    go_back(bo)
    assert ana.session.game == bo.session.game == city and ana.got(m.Recap) and ana.session.awaiting
    assert len(table.room.sittings) == 1


def test_whoever_comes_while_it_is_played_sees_nothing_of_it(table):
    ana, early = table.join("Ana"), table.join("Early", watch=True)
    ana.send(m.Choose("map", "daily"))
    ana.send(m.Start())
    ana.play()
    bo, late = table.join("Bo"), table.join("Late", watch=True)
    bo.session.watch("Ana")
    assert "Play today's town" in bo.error and board(bo)["Ana"].today == "playing"
    win(table, ana)
    bo.send(m.Recall(ana.session.game))
    sly = table.join("Sly", game=ana.session.game)
    for person in (bo, early, late, sly):
        assert person.lobby and not (person.got(m.Terrain | m.Whole | m.Over) or replays_sent(table, person))


def test_an_unfinished_first_try_opens_nothing(table):
    ana, bo = begin(table.join("Ana")), begin(table.join("Bo"))
    go_back(bo)
    bo.session.watch("Ana")
    assert "Play today's town" in bo.error and not board(bo)["Ana"].watch and bo.session.daily.goes_on and ana.view


def test_once_you_have_played_you_watch_live_and_then_in_replay(table):
    ana, bo = begin(table.join("Ana")), begin(table.join("Bo"))
    win(table, bo)
    assert board(bo)["Ana"].watch == "live"
    bo.session.watch("ana")
    ana.play()
    assert (bo.session.game, bo.view.seat, bo.view.turn) == (ana.session.game, 0, 2)
    win(table, ana)
    go_back(bo)
    table.effects.clear()
    assert board(bo)["Ana"].watch == "replay" and bo.session.seating.you and not bo.session.seating.aside
    bo.session.watch("Ana")
    assert replays_sent(table, bo) == [ana.session.game]


def test_a_watcher_is_sent_back_before_the_next_game_and_when_the_player_goes(table):
    ana, bo = begin(table.join("Ana")), begin(table.join("Bo"))
    win(table, bo)
    bo.session.watch("Ana")
    win(table, ana)
    ana.send(m.Start())
    assert bo.session.game != ana.session.game and not bo.session.seating.aside
    bo.session.watch("Ana")
    ana.leave()
    assert bo.lobby and bo.session.seating.you and len(table.room.sittings) == 1


def test_only_the_first_try_counts_and_its_replay_is_kept(table):
    ana = begin(table.join("Ana"))
    first, game = win(table, ana, after=2), ana.session.game
    for _ in range(REPLAYS_EACH + 2):
        ana.send(m.Start())
        assert win(table, ana) > first
    table.restart()
    assert board(table.join("Bo"))["Ana"].score == first and game in table.room.archive.games


@pytest.mark.parametrize("discards", [True, False])
def test_walking_away_from_a_first_try_earns_no_other(table, discards):
    ana = begin(table.join("Ana"))
    if discards:
        game = ana.session.game
        go_back(ana)
        ana.send(m.Choose(m.DISCARD, game))
        ana.session.answer(True)
    else:
        ana.session.give_up()
    win(table, begin(ana))
    assert (board(ana)["Ana"].today, board(ana)["Ana"].score) == ("gave up", None)


def test_the_week_begins_on_monday_and_a_missed_day_ends_a_streak(table, set_day):
    ana, scores = table.join("Ana"), []
    for day in (SUNDAY, MONDAY, TUESDAY):
        set_day(day)
        scores.append(win(table, begin(ana)))
    own = board(ana)["Ana"]
    assert (own.score, own.week, own.days, own.streak) == (scores[2], sum(scores[1:]), 2, 3)
    set_day(THURSDAY)
    own = board(ana)["Ana"]
    assert (own.today, own.week, own.streak, ana.session.daily.has_played) == ("", sum(scores[1:]), 0, False)


@pytest.mark.parametrize("restarts", [True, False])
def test_a_try_goes_on_after_a_lost_connection(table, restarts):
    ana = begin(table.join("Ana"))
    ana.play()
    bo = table.join("Bo")
    table.restart() if restarts else ana.leave(on_purpose=False)
    again = table.join("Ana")
    assert (again.session.game, again.view.turn) == (ana.session.game, 2) and not bo.view


def test_friends_who_begin_it_together_find_each_other_again(table):
    ana, bo = begin_together(table)
    table.restart()
    ana, bo = table.join("Ana"), table.join("Bo")
    bo.play()
    win(table, ana)
    assert "party of 2" in board(ana)["Bo"].today
    for person in (bo, ana):
        person.send(m.Start())
    assert (ana.view.outcome, len(ana.view.party)) == (None, 2)


def test_a_game_that_is_being_played_cannot_be_discarded(table):
    ana, bo = begin_together(table)
    for person in (ana, bo):
        go_back(person)
    ana.send(m.PlayDaily())
    bo.send(m.Choose(m.DISCARD, ana.session.game))
    assert "being played" in bo.error


def test_nobody_slips_away_from_friends_in_a_live_game(table):
    ana, _ = table.start("Ana", "Bo")
    ana.send(m.PlayDaily())
    assert "Your friends are in this game" in ana.error


def test_a_held_place_is_not_dealt_into_it(table):
    table.restart(wait_for_absent=True)
    table.join("Bo").leave()
    ana = table.join("Ana")
    ana.send(m.Choose("map", "daily"))
    ana.send(m.Start())
    assert len(ana.view.party) == 1 and list(board(ana)) == ["Ana"]


def test_nobody_is_taken_along_who_has_not_said_so(table):
    ana, bo = table.join("Ana"), table.join("Bo")
    ana.send(m.Choose("map", "daily"))
    ana.send(m.Start())
    assert "waits for Bo to start too" in bo.question.text
    table.wait(30)
    assert len(ana.view.party) == 1 and not bo.view and list(board(bo)) == ["Ana"]


def test_starting_again_gives_up_an_unfinished_first_try(table):
    ana = begin(table.join("Ana"))
    go_back(ana)
    ana.send(m.Choose("map", "daily"))
    assert "Starting again gives it up" in ana.lobby.warnings[0]
    ana.send(m.Start())
    win(table, ana)
    ana.send(m.PlayDaily())
    win(table, ana)
    assert (board(ana)["Ana"].today, board(ana)["Ana"].score) == ("gave up", None)


def test_a_second_connection_takes_over_at_the_side_table_though_a_place_is_held_at_the_main_one(table):
    table.restart("city", wait_for_absent=True)
    ana, _ = table.join("Ana"), table.join("Bo")
    begin(ana)
    assert table.join("Ana").session.game == ana.session.game and ana.got(m.Refused)


def test_a_game_that_waits_for_you_comes_before_an_unfinished_try(table):
    table.restart(wait_for_absent=True)
    ana, _ = table.start("Ana", "Bo")
    city = ana.session.game
    assert "The City is waiting for you at the main table" in begin(ana).told
    ana.leave()
    assert table.join("Ana").session.game == city


def test_a_game_that_ends_while_you_are_at_the_daily_town_shows_its_ending_when_you_come_back(table):
    table.restart(wait_for_absent=True)
    ana, bo = table.start("Ana", "Bo")
    city = ana.session.game
    ana.session.give_up()
    begin(ana)
    bo.session.answer(True)
    win(table, ana, after=1)
    go_back(ana)
    assert (ana.session.game, ana.session.ending.headline) == (city, "Given up")
