"""A table that waits for the absent: its turns, talk, lobby, camps and votes."""

import pytest

from bc_server.rooms.table.settings import STOPPED_COMING
from bc_shared import messages as m
from tests.server.chronicle.tables import CampTable, choice
from tests.support.tables import Table

DAY = 86_400


@pytest.fixture(params=["in memory", "restarted"])
def overnight(request):
    """A day passes. It must make no difference whether the table stayed in memory."""

    def passes(table, seconds=DAY):
        table.wait(seconds)
        if request.param == "restarted":
            table.restart()

    return passes


def waiting_game(*names, **settings):
    table = Table(wait_for_absent=True, **settings)
    return table, table.start(*names)


def said(person):
    return [(chat.name, chat.text) for chat in person.got(m.Chat) if not chat.heard]


@pytest.mark.parametrize("on_purpose", [True, False])
def test_each_gives_an_order_and_goes_and_the_last_order_plays_the_turn(overnight, on_purpose):
    table, (ana, bo) = waiting_game("Ana", "Bo")
    start = ana.view.you.pos
    bo.leave(on_purpose)
    ana.play("S")
    table.wait(3600)
    assert ana.view.turn == 1 and ana.session.may_go
    ana.leave(on_purpose)
    overnight(table)
    bo = table.join("Bo")
    bo.play("S")
    assert bo.view.turn == 2 and table.world.body(table.world.seats[0]).pos == (start[0], start[1] + 1)
    bo.leave(on_purpose)
    overnight(table)
    ana = table.join("Ana")
    (recap,) = ana.got(m.Recap)
    assert (ana.view.turn, recap.since, [view.you.pos for view in recap.views]) == (2, 1, [start])


def test_the_lobby_can_choose_to_wait_and_a_host_without_the_flag_does_not_undo_it():
    table = Table()
    ana, bo = table.join("Ana"), table.join("Bo")
    ana.send(m.Choose("absent", "wait"))
    assert "timer" not in [each.key for each in bo.lobby.choices]
    ana.send(m.Start())
    table.restart(turn_timer=5)
    ana = table.join("Ana")
    ana.play()
    table.wait(DAY)
    assert ana.view.turn == 1 and ana.session.seating.waits


def test_a_game_can_be_changed_to_wait_but_not_back_behind_a_friends_back():
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    for person in (ana, bo):
        person.send(m.Vote(m.PUT_ASIDE, True))
    ana.send(m.Choose("absent", "wait"))
    bo.leave()
    ana.send(m.Choose("absent", "bot"))
    assert "waits for Bo" in ana.error
    ana.send(m.Start())
    ana.play()
    table.wait(DAY)
    assert ana.view.turn == 1


def test_a_standing_order_goes_on_while_its_player_is_away_and_the_recap_is_what_they_would_have_seen():
    def views_of_bo(is_away):
        table, (ana, bo) = waiting_game("Ana", "Bo", picture=None, seed=3)
        bo.session.stand("hunt")
        seen = [bo.view]
        if is_away:
            bo.leave()
        for _ in range(3):
            ana.play()
            seen.append(bo.view)
        if not is_away:
            return seen
        table.restart()
        bo = table.join("Bo")
        return [*bo.got(m.Recap)[0].views, bo.view]

    assert [view.turn for view in views_of_bo(True)] == [1, 2, 3, 4] and views_of_bo(True) == views_of_bo(False)


def test_talk_and_pings_wait_for_those_who_had_seats_and_for_nobody_else(overnight):
    table, (ana, bo) = waiting_game("Ana", "Bo")
    bo.leave()
    ana.send(m.Say("go east"))
    ana.send(m.Ping((3, 2)))
    ana.leave()
    overnight(table)
    stranger = table.join("Cy", features=(m.HISTORY,))
    stranger.leave()
    bo = table.join("Bo")
    assert said(bo) == [("Ana", "go east")] and bo.got(m.Pinged) == [m.Pinged("Ana", (3, 2))]
    assert not stranger.got(m.Chat)
    bo.leave()
    overnight(table)
    bo = table.join("Bo", features=(m.HISTORY,))
    assert not said(bo) and [chat.text for chat in bo.got(m.Chat)] == ["go east"]


def test_team_talk_is_not_kept_for_the_other_side():
    table = Table()
    table.restart("mine", wait_for_absent=True)
    ana, bo = table.start("Ana", "Bo")
    bo.leave()
    ana.send(m.Say("flank him", team=True))
    ana.send(m.Say("good luck"))
    assert said(table.join("Bo")) == [("Ana", "good luck")]


def test_a_table_that_does_not_wait_stores_no_talk():
    table = Table()
    ana, bo = table.start("Ana", "Bo")
    bo.leave()
    ana.send(m.Say("a secret"))
    assert b"a secret" not in table.stored()


def test_friends_who_never_meet_can_begin_a_game(overnight):
    table = Table()
    ana = table.join("Ana")
    for key, value in (("map", "city"), ("absent", "wait")):
        ana.send(m.Choose(key, value))
    ana.leave()
    overnight(table)
    bo = table.join("Bo")
    assert [(each.name, each.presence) for each in bo.session.seating.players] == [("Ana", "away"), ("Bo", "here")]
    bo.send(m.Start())
    bo.play()
    bo.leave()
    overnight(table)
    ana = table.join("Ana")
    ana.play()
    assert (ana.view.turn, ana.session.board.legend.title) == (2, "The City")


def test_with_players_it_starts_when_enough_have_looked_in(overnight):
    table = Table(wait_for_absent=True, starts_at=3)
    for name in ("Ana", "Bo"):
        table.join(name).leave()
        overnight(table)
    assert len(table.join("Cy").view.party) == 3


def test_a_held_place_can_be_removed():
    table = Table(wait_for_absent=True)
    ana = table.join("Ana")
    table.join("Bo").leave()
    ana.send(m.Remove(2))
    ana.send(m.Start())
    assert len(ana.view.party) == 1


def test_a_stand_in_needs_everyone_elses_yes_and_lasts_until_they_are_back(overnight):
    table, (ana, bo, cy) = waiting_game("Ana", "Bo", "Cy")
    for person in (bo, cy):
        person.leave()
    ana.play()
    ana.send(m.StandIn(3))
    assert "waits for a yes from Bo" in ana.told
    ana.leave()
    overnight(table)
    bo = table.join("Bo")
    bo.play()
    assert bo.view.turn == 1 and bo.question.asks_you
    bo.session.answer(True)
    assert bo.view.turn == 2
    bo.play()
    bo.leave()
    overnight(table)
    ana = table.join("Ana")
    ana.play()
    assert ana.view.turn == 3 and "a bot stands in for Cy" in ana.told
    ana.leave()
    cy = table.join("Cy")
    assert cy.session.doing == m.BOT and len(cy.got(m.Recap)[0].views) == 2
    cy.session.take_back()
    cy.leave()
    overnight(table)
    for person in (table.join("Ana"), table.join("Bo")):
        person.play()
    assert table.world.turn == 3


def test_one_no_ends_a_stand_in_and_the_proposer_hears_of_it():
    table, (ana, bo, cy) = waiting_game("Ana", "Bo", "Cy")
    for person in (bo, cy):
        person.leave()
    ana.send(m.StandIn(3))
    ana.leave()
    table.join("Bo").session.answer(False)
    assert "The answer was no" in table.join("Ana").told and not table.room.running.kept.motions


@pytest.mark.parametrize("objects", [True, False])
def test_someone_who_is_connected_may_object_to_a_stand_in(objects):
    table, (ana, bo) = waiting_game("Ana", "Bo")
    ana.play()
    ana.send(m.StandIn(2))
    if objects:
        bo.session.answer(False)
    table.wait(30)
    assert ana.view.turn == (1 if objects else 2)


def test_two_who_have_both_stopped_coming_do_not_shield_each_other():
    table, (ana, *others) = waiting_game("Ana", "Bo", "Cy")
    for person in others:
        person.leave()
    table.wait(STOPPED_COMING + 120)
    ana.play()
    for seat in (2, 3):
        ana.send(m.StandIn(seat))
    assert ana.view.turn == 2


@pytest.mark.parametrize("seat", [0, 1, 2, 9])
def test_a_stand_in_is_only_for_someone_else_who_is_awaited(seat):
    _, (ana, bo) = waiting_game("Ana", "Bo")
    bo.play()
    ana.send(m.StandIn(seat))
    assert "only for someone else" in ana.error


def test_giving_up_waits_for_a_yes_from_each_however_long_that_takes(overnight):
    table, (ana, bo) = waiting_game("Ana", "Bo")
    bo.leave()
    ana.session.give_up()
    ana.leave()
    overnight(table, 10 * DAY)
    bo = table.join("Bo")
    table.wait(60)
    bo.leave()
    bo = table.join("Bo")
    assert not bo.view.outcome
    bo.session.answer(True)
    bo.send(m.Start())
    assert bo.view.outcome == "defeat" and "waits for Ana to see the last ending" in bo.error
    bo.leave()
    overnight(table)
    ana = table.join("Ana")
    assert ana.session.ending.headline == "Given up"
    ana.send(m.Start())
    assert (ana.view.outcome, len(ana.view.party)) == (None, 2)


def test_leaving_for_the_lobby_needs_no_yes_from_the_absent():
    _, (ana, bo) = waiting_game("Ana", "Bo")
    bo.leave(on_purpose=False)
    ana.send(m.Vote(m.PUT_ASIDE, True))
    assert ana.lobby.waiting


def look_in(table, name):
    """Past any ending, to the camp."""
    person = table.join(name)
    if person.lobby:
        person.send(m.Active(m.IN_LOBBY))
    return person


@pytest.mark.parametrize("on_purpose", [True, False])
def test_a_whole_chronicle_is_played_by_two_who_are_never_there_together(overnight, on_purpose):
    table = CampTable(wait_for_absent=True)
    table.join("Ana").leave(on_purpose)
    bo = table.join("Bo")
    bo.send(m.Start())
    bought = []
    for night in range(1, 6):
        if night > 1:
            bo.send(m.Active(m.IN_LOBBY))
            bought.append(choice(bo, "gift").value)
        road = choice(bo, "road").options[1]
        bo.send(m.Choose("road", road))
        bo.send(m.Start())
        assert bo.session.may_go and [each.name for each in bo.session.holdouts()] == ["Ana"]
        bo.leave(on_purpose)
        overnight(table)
        ana = look_in(table, "Ana")
        assert len(ana.lobby.ready) == 1
        ana.send(m.Start())
        assert (table.run.night, table.run.road, len(ana.view.party)) == (night, road, 2)
        ana.play()
        ana.session.give_up()
        ana.leave(on_purpose)
        overnight(table, 600)
        bo = table.join("Bo")
        bo.play()
        assert bo.view.turn == 2 and list(table.world.seats[bo.view.seat - 1].loadout.gifts) == bought
        bo.session.answer(True)
    assert bo.session.ending.billing.story and table.join("Ana").session.ending.billing.story


def test_a_camp_goes_on_with_a_stand_in_who_keeps_their_seat(overnight):
    table = CampTable(wait_for_absent=True)
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo)
    bo.leave()
    table.go_on(ana)
    table.wait(3600)
    assert ana.lobby.awaited == (2,)
    ana.send(m.StandIn(2))
    ana.play()
    ana.leave()
    overnight(table)
    bo = table.join("Bo")
    assert (bo.view.turn, bo.view.seat, bo.session.doing) == (2, 2, m.BOT)


def test_the_offer_to_end_a_lost_night_is_made_once_and_waits_for_everyone(overnight, monkeypatch):
    table = CampTable(wait_for_absent=True)
    ana, bo = table.start("Ana", "Bo")
    bo.play()
    bo.leave()
    monkeypatch.setattr(type(table.room.running.match.game.scenario), "is_hopeless", lambda *_: True)
    ana.play()
    assert "can no longer be won" in ana.question.text
    ana.session.answer(True)
    ana.leave()
    overnight(table)
    bo = table.join("Bo")
    bo.session.answer(False)
    bo.play()
    ana = table.join("Ana")
    ana.play()
    assert ana.view.turn == 3 and not ana.question


def test_a_vote_in_camp_outlasts_an_empty_table(overnight):
    table = CampTable(wait_for_absent=True)
    ana, bo, cy = table.start("Ana", "Bo", "Cy")
    table.lose(ana, bo, cy)
    bo.leave()
    table.go_on(ana, cy)
    cy.leave()
    ana.send(m.StandIn(2))
    ana.leave()
    overnight(table)
    cy = table.join("Cy")
    cy.session.answer(True)
    assert cy.view and table.run.night == 2


def test_those_who_gather_keep_the_bloodlines_that_they_were_shown():
    table = CampTable(wait_for_absent=True)
    for name in ("Ana", "Bo"):
        table.join(name).leave()
    cy = table.join("Cy")
    shown = cy.lobby.company
    cy.send(m.Start()), cy.send(m.Start()), cy.leave()
    for name in ("Bo", "Ana"):
        person = table.join(name)
        person.send(m.Start()), person.leave()
    assert tuple(seat.loadout.choices["bloodline"] for seat in table.world.seats) == shown == ("bat", "mist", "mesmer")


@pytest.mark.parametrize(("away_for", "ends"), [(DAY, False), (STOPPED_COMING + DAY, True)])
@pytest.mark.parametrize("way", ["give up", "discard"])
def test_one_player_can_end_it_alone_only_once_the_other_has_long_been_gone(way, away_for, ends):
    table, (ana, bo) = waiting_game("Ana", "Bo")
    bo.leave()
    table.wait(away_for)
    ana.send(m.StandIn(2))
    if way == "give up":
        ana.session.give_up()
    else:
        game = ana.session.game
        for message in (m.Vote(m.PUT_ASIDE, True), m.Choose(m.DISCARD, game), m.Vote(m.CONFIRM, True)):
            ana.send(message)
    assert bool(table.room.archive.waiting()) is not ends


def test_someone_who_was_removed_while_away_is_told():
    table, (ana, bo) = waiting_game("Ana", "Bo")
    bo.leave()
    ana.send(m.Remove(2))
    ana.leave()
    assert "Ana removed you from the game." in table.join("Bo").told


def test_a_last_order_is_played_though_its_giver_goes_at_once():
    table, (ana, bo) = waiting_game("Ana", "Bo", picture=None)
    bo.play(), bo.leave()
    ana.session.stand("hunt"), ana.leave()
    table.wait(DAY)
    assert table.room.archive.waiting()[0].turn == 2


def test_it_opens_at_a_side_table_while_others_play_and_no_game_is_run_twice():
    table, (ana, bo) = waiting_game("Ana", "Bo")
    game = ana.session.game
    bo.leave()
    ana.play(), ana.send(m.Say("your move")), ana.leave()
    (di,) = table.start("Di")
    bo = table.join("Bo")
    bo.play()
    assert (bo.session.game, bo.view.turn, said(bo), len(di.view.party)) == (game, 2, [("Ana", "your move")], 1)
    di.leave()
    ana = table.join("Ana")
    ana.play(), bo.play()
    assert (ana.session.game, ana.view.turn) == (game, 3)
    for person in (ana, bo):
        person.session.give_up()
    ana.send(m.Active(m.IN_LOBBY))
    assert ana.lobby and not ana.session.seating.aside and bo.session.ending


def test_a_program_that_answers_every_lobby_with_a_start_is_not_answered_for_ever():
    table = CampTable(wait_for_absent=True)
    ana, bo = table.start("Ana", "Bo")
    table.lose(ana, bo)
    table.go_on(ana)
    lobbies = len(ana.got(m.Table))
    ana.send(m.Start())
    assert len(ana.got(m.Table)) == lobbies
