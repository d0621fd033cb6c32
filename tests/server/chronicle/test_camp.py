"""Between nights: gifts, votes, absent friends, and other games."""

import shutil
from pathlib import Path

import pytest

from bc_server.engine.game import Game
from bc_server.files.built_in_maps import own_pack
from bc_server.loading.packs import roads
from bc_server.loading.packs.roads import Job
from bc_server.rooms.kept.store import Shelf
from bc_server.rooms.play.pacing import GRACE
from bc_server.rooms.table.effects import Log, Save
from bc_server.rooms.table.settings import PLACE_KEPT
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.rules import Reward
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_shared import messages as m
from bc_shared.grid import beside
from bc_shared.orders import Act, Order
from bc_shared.replay import read_replay
from tests.server.chronicle.tables import CampTable, choice


@pytest.fixture
def table(monkeypatch):
    """Its rewards leave purses and gifts alone."""
    monkeypatch.setattr(roads, "Job", lambda *cards: Job(*cards[:-1], Reward(turns=1)))
    return CampTable()


def gifts(table):
    return [seat.loadout.gifts for seat in table.world.seats]


def test_the_last_night_is_billed_with_the_total_that_its_ending_tells(table):
    (ana,) = table.start("Ana")
    table.win(ana)
    assert ana.session.ending.billing.total is None
    for _ in range(3):
        table.go_on(ana)
        table.lose(ana)
    table.go_on(ana)
    table.win(ana)
    ending = ana.session.ending
    assert ending.billing.total > ending.score and f"Total score: {ending.billing.total}." in ending.advice[0]


def test_five_nights_follow_each_other_won_or_lost_and_each_has_a_replay(table):
    (ana,) = table.start("Ana")
    titles = []
    for night in range(1, 6):
        assert len(gifts(table)[0]) == night - 1
        ana.play()
        table.lose(ana)
        titles.append(read_replay(table.replay()).legend.title)
        assert ana.session.ending.billing.goes_on is (night < 5)
        table.go_on(ana)
    *towns, crypt, city = (title.split(": ")[1] for title in titles)
    assert len(set(towns) & set(own_pack().manifest.towns)) == 3 and (crypt, city) == ("The Queen's Crypt", "The City")
    table.go_on(ana)
    assert table.world.rules.tale.night == 1 and gifts(table) == [()]


def test_a_game_on_a_hosts_own_map_called_chronicle_resumes_without_one(table, tmp_path):
    own = str(shutil.copy(Path(__file__).parents[3] / "maps" / "village.txt", tmp_path / "chronicle"))
    table.restart(own)
    table.start("Ana")[0].play()
    table.restart(own)
    assert table.join("Ana").view.turn == 2 and not table.room.archive.chronicles


def test_spare_blood_buys_one_gift_and_the_rest_is_kept(table):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo, spare=1)
    cheap, *_, dear, none = choice(ana, "gift").options
    assert choice(ana, "gift").value not in (dear, none) and choice(ana, "gift").about.startswith("5 blood")
    ana.send(m.Choose("gift", dear))
    assert "costs 8 blood, and you have 5" in ana.error
    ana.send(m.Choose("gift", "wings"))
    assert "not on offer" in ana.error
    ana.send(m.Choose("gift", cheap)), bo.send(m.Choose("gift", none))
    table.go_on(ana, bo)
    assert gifts(table) == [(cheap,), ()]
    table.lose(ana, bo)
    assert [choice(person, "gift").about[0] for person in (ana, bo)] == ["6", "8"]
    assert cheap not in choice(ana, "gift").options


def test_half_the_blood_that_is_never_spent_is_carried_into_the_last_night(table):
    (ana,) = table.start("Ana")
    for _ in range(4):
        table.lose(ana)
        ana.send(m.Choose("gift", "none"))
        table.go_on(ana)
    assert ana.view.you.blood == 5


@pytest.mark.parametrize(
    ("votes", "taken"),
    [(("", "", ""), "left"), (("", "", "right"), "right"), (("left", "right", "right"), "right"),
     (("", "right", "left"), "right"), (("left", "right", ""), "left")],
)  # fmt: skip
def test_most_votes_win_and_the_lowest_seat_breaks_a_tie(table, votes, taken):
    people = table.start("Ana", "Bo", "Cy")
    table.lose(*people)
    for person, vote in zip(people, votes, strict=True):
        if vote:
            person.send(m.Choose("road", vote))
    table.go_on(*people)
    assert table.run.road == taken


def test_a_rematch_key_leads_to_the_gifts_and_a_friend_who_is_choosing_is_waited_for_but_not_for_ever(table):
    ana, bo = table.start("Ana", "Bo")
    table.lose(ana, bo)
    ana.send(m.Start()), bo.send(m.Active(m.IN_LOBBY))
    assert not table.room.running and not ana.session.seating.question
    ana.send(m.Start())
    assert ana.session.seating.question.text == "The night waits for Bo."
    table.wait(61)
    assert [len(held) for held in gifts(table)] == [1, 0], "nothing is bought for someone who never looked"


def test_a_table_that_starts_itself_waits_for_a_person_to_choose_but_not_for_a_program(table):
    table.lose(*table.start("Ana"))
    table.restart(starts_at=1)
    ana = table.join("Ana")
    assert not table.room.running
    ana.leave()
    table.join("Ana", program=True, choices={"road": "right", "gift": "none"})
    assert table.run.road == "right" and gifts(table) == [()]


def test_next_week_one_friend_is_missing_and_another_joins(table):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo, spare=2)
    bo.send(m.Choose("bloodline", "wolf")), bo.send(m.Choose("gift", "red-mist"))
    table.go_on(ana, bo)
    anas, bos = gifts(table)
    table.lose(ana, bo)
    table.restart()
    cy, ana = table.join("Cy"), table.join("Ana")
    table.go_on(ana, cy)
    assert table.world.rules.tale.night == 3 and len(gifts(table)[1]) == 2 and gifts(table)[0][:1] == anas
    table.lose(cy, ana)
    table.restart()
    bo = table.join("Bo")
    assert choice(bo, "gift").about.startswith("8 blood") and choice(bo, "bloodline").value == "wolf"
    table.go_on(bo)
    assert gifts(table)[0][:1] == bos


def test_a_friend_who_comes_late_brings_their_gifts(table):
    ana, bo = table.start("Ana", "Bo")
    table.lose(ana, bo), table.go_on(ana, bo)
    bos = gifts(table)[1]
    table.lose(ana, bo), bo.leave(), table.go_on(ana)
    table.join("Bo")
    assert gifts(table)[1] == bos


def test_choices_and_bots_outlast_a_restart(table):
    ana = table.join("Ana")
    ana.send(m.Choose("bots", "1")), ana.send(m.Start()), ana.send(m.Start())
    table.win(ana)
    ana.send(m.Choose("road", "right")), ana.send(m.Choose("gift", "none"))
    table.restart()
    ana = table.join("Ana")
    assert [choice(ana, key).value for key in ("road", "gift", "bots")] == ["right", "none", "1"]
    table.go_on(ana)
    assert [len(held) for held in gifts(table)] == [0, 1]


def test_other_games_between_nights_leave_the_chronicle_alone(table):
    (ana,) = table.start("Ana")
    table.win(ana)
    for _ in range(3):
        ana.send(m.Choose("map", "village")), table.go_on(ana), table.lose(ana)
    table.restart("city")
    ana = table.join("Ana")
    ana.send(m.Choose("map", "chronicle"))
    assert ana.lobby.title.startswith("Night 2 of 5")


@pytest.mark.parametrize("new", [False, True])
def test_a_night_left_for_another_game_goes_on_from_its_turn(table, new):
    ana, bo = table.start("Ana", "Bo")
    for _ in range(2):
        ana.play(), bo.play()
    table.restart("village", new=new)
    for _ in range(3):
        (cy,) = table.start("Cy")
        table.lose(cy), cy.leave(), table.restart("village")
    cy, back = table.join("Cy"), table.join("Bo")
    cy.send(m.Choose("map", "chronicle")), cy.send(m.Start())
    assert "turn 3" in cy.lobby.story[-1] and cy.error.startswith("That game goes on only when Bo is ready.")
    table.go_on(cy, back)
    assert (back.view.seat, back.view.you.pos, cy.view.seat, cy.view.turn) == (2, bo.view.you.pos, 3, 3)
    table.restart("village")
    assert table.join("Bo").view.turn == 3 and table.join("Ana").view.you.pos == ana.view.you.pos


@pytest.mark.parametrize("starts_at", [0, 1])
def test_a_stranger_can_neither_give_up_nor_play_on_a_night_whose_people_are_away(table, starts_at):
    (ana,) = table.start("Ana")
    table.win(ana), table.go_on(ana), ana.play(), ana.leave()
    table.restart(starts_at=starts_at)
    eve = table.join("Eve")
    eve.session.give_up()
    if not starts_at:
        assert "Ana's game, The Chronicle 2/5, waits here" in eve.told
        eve.send(m.Choose(m.CONTINUE, eve.lobby.waiting[0].id))
        assert "waits until one of its people is here" in eve.error
        eve.send(m.Start()), eve.send(m.Start()), eve.play()
        assert table.world.rules.tale.night == 1
    eve.leave()
    assert (table.join("Ana").view, table.world.rules.tale.night) == (ana.view, 2)


def test_a_name_wins_no_gifts_and_a_crowd_of_visitors_pushes_nobody_out(table):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo), table.go_on(ana, bo), table.win(ana, bo)
    before = choice(ana, "gift")
    ana.leave()
    for number, name in enumerate(["ana", *(f"Visitor {number}" for number in range(20))]):
        visitor = table.join(name, token=f"the token of visitor {number}")
        visitor.send(m.Choose("road", "right")), visitor.send(m.Choose("gift", "none")), visitor.leave()
    table.restart()
    ana = table.join("Ana")
    assert (choice(ana, "gift"), choice(ana, "road").value) == (before, "left")


@pytest.mark.parametrize("way", ["reloads", "quits and comes back", "is late", "misses the night"])
def test_a_gift_that_was_picked_is_bought_whatever_becomes_of_the_connection(table, way):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo)
    cheap = choice(bo, "gift").options[0]
    bo.send(m.Choose("gift", cheap)), bo.send(m.Choose("road", "right")), table.go_on(ana)
    bo.leave(on_purpose=way == "quits and comes back")
    assert ana.question.text == "The night waits for Bo."
    if way in ("reloads", "quits and comes back"):
        bo = table.join("Bo")
        assert not table.room.running and choice(bo, "gift").value == cheap
        bo.send(m.Start())
    else:
        table.wait(GRACE)
        assert len(table.world.seats) == 1
        if way == "misses the night":
            table.lose(ana), table.go_on(ana)
        table.join("Bo")
    assert gifts(table)[1] == (cheap,) and table.run.entries[0].won
    assert way == "misses the night" or table.run.road == "right"


def test_a_friend_who_takes_a_bots_seat_brings_their_own_bloodline_and_gifts(table):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo), bo.send(m.Choose("bloodline", "wolf")), table.go_on(ana, bo)
    bos = table.world.seats[1].loadout
    table.lose(ana, bo), bo.leave(), ana.send(m.Choose("bots", "1")), table.go_on(ana), ana.play()
    assert table.world.seats[1].loadout != bos
    bo = table.join("Bo")
    table.restart()
    assert table.join("Bo").view == bo.view and table.world.seats[1].loadout == bos
    assert "wolf" in [action.name for action in bo.view.hud.actions]


@pytest.mark.parametrize("bloodline", BLOODLINES.options)
def test_a_stand_in_kills_no_peasant_buys_nothing_and_casts_no_vote(table, bloodline):
    ana, bo = table.join("Ana"), table.join("Bo", choices={"bloodline": bloodline})
    ana.send(m.Start()), table.go_on(ana, bo)
    while not ana.view.outcome:
        ana.play() if ana.session.awaiting else table.wait(61)
    deeds = ana.session.ending.deeds
    assert deeds["Drained"] == (0, 0) and sum(counts[1] for counts in deeds.values()) > 0
    table.go_on(ana), table.wait(61)
    stand_in = table.run.companions[1]
    assert table.room.running and (stand_in.gifts, stand_in.vote) == ([], "") and not bo.got(m.Error)


def test_beginning_anew_takes_a_yes_and_the_old_run_waits_under_continue(table):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo)
    bo.send(m.Choose("chronicle", "begin-anew"))
    assert "Only the leader" in bo.error
    ana.send(m.Choose("chronicle", "begin-anew"))
    assert choice(ana, "chronicle").value == "go-on" and ana.question.asks_you
    ana.session.answer(True), ana.send(m.Start()), table.go_on(ana, bo), table.lose(ana, bo)
    new, old = ana.lobby.waiting
    ana.send(m.Choose(m.CONTINUE, old.id))
    assert (ana.lobby.continues, "won" in ana.lobby.story[0], new.title) == (old.id, True, old.title)


def test_a_slip_onto_begin_anew_and_an_enter_go_on_with_the_run(table):
    (ana,) = table.start("Ana")
    table.win(ana), ana.send(m.Choose("chronicle", "begin-anew")), table.go_on(ana)
    assert table.world.rules.tale.night == 2


def test_a_program_begins_anew_without_being_asked(table):
    table.win(*table.start("Ana"))
    bot = table.join("Ana", program=True)
    bot.send(m.Choose("chronicle", "begin-anew")), bot.send(m.Start())
    assert table.world.rules.tale.night == 1


def test_a_night_and_its_result_are_one_transaction(table):
    (ana,) = table.start("Ana")
    table.effects.clear()
    table.lose(ana)
    (together,) = ({change.shelf for change in each.changes} for each in table.effects if isinstance(each, Save))
    assert together >= {Shelf.TURNS, Shelf.GAMES, Shelf.ENDINGS, Shelf.CHRONICLES, Shelf.RESULTS}


def test_repeating_a_choice_stores_nothing_more(table):
    (ana,) = table.start("Ana")
    table.win(ana), ana.send(m.Choose("road", "left"))
    size = len(table.stored())
    for road in ["right", "left"] * 100:
        ana.send(m.Choose("road", road))
    assert len(table.stored()) == size


def test_the_seed_is_kept_from_endings_replays_and_the_log_until_the_run_is_over():
    table = CampTable(seed=987654321)
    (ana,) = table.start("Ana")
    seeds = []
    for _ in range(5):
        assert not any("seed" in effect.line for effect in table.effects if isinstance(effect, Log))
        table.lose(ana)
        seeds.append((ana.session.ending.seed, read_replay(table.replay()).ending.seed))
        table.go_on(ana)
    assert seeds == [(0, 0)] * 4 + [(987654321, 987654321)]


def test_someone_who_is_removed_is_no_longer_among_its_people_but_nobody_can_put_out_its_founder(table):
    ana, eve = *table.start("Ana"), table.join("Eve")
    table.lose(ana, eve), ana.leave()
    table.now += PLACE_KEPT
    eve.send(m.Choose("road", "left")), table.join("Ana"), eve.send(m.Remove(2)), eve.leave()
    ana = table.join("Ana")
    assert ana.lobby.waiting[0].people == ("Ana", "Eve")
    table.go_on(ana), table.join("Eve"), ana.send(m.Remove(2)), ana.leave()
    assert [(game.people, game.yours) for game in table.join("Eve").lobby.waiting] == [(("Ana",), False)]


def test_every_night_says_what_giving_it_up_costs_and_forecasts_a_handing_over(table):
    ana, bo = table.start("Ana", "Bo")
    for night in range(1, 6):
        giver, friend = (table.world.body(seat) for seat in table.world.seats)
        table.world.move(friend, next(filter(table.world.is_free, beside(giver.pos))))
        giver.blood = 3
        game = Game(table.room.running.match.game.scenario, table.world)
        remarks = game.forecast(1, game.plan(1, Order("", (Act("give"),))))
        assert "You give 3 blood to {2}." in [remark.text for remark in remarks]
        cost = "That loses the whole chronicle." if night == 5 else "It counts as a lost night."
        ana.send(m.Vote(m.GIVE_UP, True))
        assert cost in bo.session.seating.question.text
        bo.send(m.Vote(m.GIVE_UP, True))
        assert cost in ana.session.ending.text
        table.go_on(ana, bo)


def test_a_gift_that_is_too_dear_says_by_how_much(table):
    (ana,) = table.start("Ana")
    table.lose(ana)
    assert [option.closed for option in choice(ana, "gift").details] == [
        *("", "1 blood short.", "5 blood short.", "5 blood short.", "")
    ]


def test_a_reward_is_paid_to_a_full_purse_and_its_gift_is_named(monkeypatch):
    monkeypatch.setattr(roads, "Job", lambda *cards: Job(*cards[:-1], Reward(blood=3, gift=True)))
    table = CampTable()
    (ana,) = table.start("Ana")
    table.win(ana, spare=9)
    (won,) = table.run.companions[0].gifts
    assert choice(ana, "gift").about.startswith(f"13 blood to spend. Your reward is {GIFTS[won].name}.")


def test_a_night_that_is_given_up_says_what_follows(table):
    (ana,) = table.start("Ana")
    table.lose(ana)
    assert "the next night is 4 turns shorter" in ana.session.ending.advice[0]
