"""Jobs: their objectives, twists and rewards; ranks; and a night that is lost before dawn."""

import pytest
from msgspec import msgpack

from bc_server.engine.world import Loadout
from bc_server.files.built_in_maps import PLACE_MAPS, own_pack
from bc_server.loading.packs.roads import dealt
from bc_server.rooms.match import Match, TurnRecord
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.rules import Entry, Reward
from bc_shared import messages as m
from bc_shared.view import Prize
from tests.server.chronicle.drawn import town
from tests.server.chronicle.tables import CampTable, choice
from tests.server.curfew.nights import alarm, forecast
from tests.support.chronicles import after, job, late_night

MANIFEST = own_pack().manifest


def errand(drawn):
    return next((prize for prize in drawn.game.view(1).hud.prizes if prize.is_errand), None)


def test_a_contract_is_not_won_until_the_furthest_mark_is_drained():
    drawn = town("$C1...$", objective="contract", marks=["the Near", "the Far"], goal=1, blood=1)
    assert errand(drawn) == Prize("drain the Far", (6, 0), 0, is_errand=True)
    assert "wins" not in forecast(drawn, "W") and not drawn.play({1: "WEEE"}).world.outcome
    assert "wins" not in forecast(drawn, "EEE") and "wins" in forecast(drawn, "EEEE")
    assert "contract" in forecast(drawn, "EEEE") and "remembered" not in forecast(drawn, "EEEE")
    assert drawn.play({1: "EEEE"}).world.outcome == "victory" and not drawn.world.seats[0].deeds["Drained"]
    assert drawn.world.board.legend.help[0].startswith("TONIGHT: Drain the furthest mark, and pour 1.")


def test_an_errand_out_of_sight_is_still_known_to_be_undone():
    drawn = town("C1" + "." * 20 + "B", objective="bell", goal=1, blood=1)
    assert errand(drawn).at == (22, 0) and "wins" not in forecast(drawn, "W")


def test_a_captive_takes_blood_to_free():
    drawn = town("C1V\n.$.", objective="captive")
    assert forecast(drawn, "E")[0] == "starving" and errand(drawn.play({1: "E"}))
    assert "frees" in forecast(drawn, "SSSE") and drawn.play({1: "SSSE"}).vampire().blood == 3 and not errand(drawn)


@pytest.mark.parametrize(("blood", "spare"), [(35, []), (37, ["Spare for gifts: 1"])])
def test_what_the_captive_will_take_is_not_called_spare(blood, spare):
    notes = town("C1V", objective="captive", blood=blood).game.view(1).hud.notes
    assert [note for note in notes if note.startswith("Spare")] == spare


def test_a_bell_raises_the_alarm_until_it_is_silenced():
    drawn = town("C1B", objective="bell").play(turns=2)
    assert alarm(drawn) == 4 and "To do: silence the bell" in drawn.game.view(1).hud.notes
    assert alarm(drawn.play({1: "E"}).play()) == 4 and not errand(drawn)


def test_a_getaway_leaves_nobody_behind():
    drawn = town("C1....2", objective="getaway", goal=1, blood=1)
    assert "wins" not in forecast(drawn, "W") and not drawn.play({1: "W"}).world.outcome
    assert "wins" in forecast(drawn, "WWWW", seat=2) and drawn.play({2: "WWWW"}).world.outcome == "victory"


@pytest.mark.parametrize("objective", MANIFEST.objectives)
def test_a_bot_does_each_job(objective):
    def outcome(seed):
        match = Match.new(job(objective, "", seed, 1, night=1), seed, [Loadout({"bloodline": "mist"})])
        while not match.world.outcome:
            match.resolve()
        return match.world.outcome

    assert "victory" in map(outcome, range(3))


@pytest.mark.parametrize("twist", [*MANIFEST.twists, "the city"])
def test_a_night_goes_on_the_same_from_its_save(twist):
    index = len(twist) % len(MANIFEST.objectives)
    config = (
        job(list(MANIFEST.objectives)[index], twist, 2, 2) if twist in MANIFEST.twists else late_night("gate", 2, 2)
    )
    config = msgpack.decode(msgpack.encode(config), type=type(config))
    played, restored = (Match.new(config, 3, [Loadout({}, MANIFEST.gifts, 3)] * 2) for _ in range(2))
    for _ in range(3):
        restored = Match.restored(
            config, 3, msgpack.decode(msgpack.encode(restored.turn_record()), type=TurnRecord), {}
        )
        played.resolve(), restored.resolve()
        assert restored.game.view(1) == played.game.view(1)


def test_no_run_is_offered_a_twist_or_a_town_twice_and_no_vote_is_between_two_alike():
    for seed in range(50):
        nights = [dealt(own_pack(), seed, night) for night in range(3)]
        jobs = [each for night in nights for each in night]
        assert len({each.twist for each in jobs}) == len({each.town for each in jobs}) == 6
        assert all(left.objective != right.objective and left.reward != right.reward for left, right in nights)


def test_each_reward_is_paid():
    def paid(reward):
        run = after(3, 0)
        run.enlist(ana := run.newcomer("Ana"))
        ana.purse = 0
        run.add(Entry("crypt", True, 1, 0, 0, "Crypt", reward=reward))
        rules = run.config(run.roads[0], 1, PLACE_MAPS).rules
        return ana.purse, len(ana.gifts), rules["dawn"], rules["alarm"]["start"]

    purse, gifts, dawn, remembered = paid(None)
    assert remembered == 8
    assert paid(Reward(blood=3, turns=2, forgets=True, gift=True)) == (purse + 3, gifts + 1, dawn + 2, 0)


def test_both_jobs_are_shown_before_the_first_night_and_outlast_a_restart():
    table = CampTable()
    ana, bo = table.join("Ana"), table.join("Bo")
    ana.send(m.Start())
    jobs = choice(bo, "road")
    assert not table.room.running and jobs.options == ("left", "right")
    assert all("our" in each.about and "by turn" in each.about and "Reward: " in each.about for each in jobs.details)
    bo.send(m.Choose("road", "right")), bo.send(m.Start())
    assert ana.lobby.ready == (2,)
    table.restart()
    ana, bo = table.join("Ana"), table.join("Bo")
    assert choice(bo, "road").details == jobs.details
    table.go_on(ana, bo)
    assert jobs.details[1].about.startswith(table.world.rules.tale.words.name)


def test_a_program_starts_at_once_or_picks_its_road_first():
    for choices, road in (([], "left"), ([m.Choose("road", "right")], "right")):
        table = CampTable()
        bot = table.join("Bot", program=True)
        for message in (*choices, m.Start()):
            bot.send(message)
        assert table.room.running and table.run.road == road


def play_through(table, ana, *, wins):
    for _ in range(4):
        table.lose(ana), table.go_on(ana)
    table.win(ana) if wins else table.lose(ana)


def test_a_win_opens_the_next_rank_and_a_loss_does_not():
    table = CampTable()
    (ana,) = table.start("Ana")
    play_through(table, ana, wins=False), table.go_on(ana)
    ana.send(m.Choose("rank", "2"))
    assert "not on offer" in ana.error
    table.go_on(ana), play_through(table, ana, wins=True)
    story = ana.session.past.share.splitlines()
    assert story[0].startswith("Blood Chalice, The Chronicle, rank 1: won") and story[5] == "5. The City: won"
    assert story[6].startswith("Ana: bat, ") and any(gift.name in story[6] for gift in GIFTS.values())
    table.restart()
    ana = table.join("Ana")
    ana.send(m.Start())
    assert (choice(ana, "rank").value, choice(ana, "rank").options) == ("2", ("1", "2"))
    ana.send(m.Start())
    assert table.world.creatures.of_kind("hound") and table.run.rank == 2


def test_each_rank_keeps_the_hardships_before_it():
    first, last = (late_night("gate", 0, 1, rank=rank).rules for rank in (1, 5))
    hounds = [next(each["posted"] for each in rules["creatures"] if each["id"] == "hound") for rules in (first, last)]
    assert hounds[1] > hounds[0] and last["dawn"] < first["dawn"] and last["goal"] > first["goal"]
    assert last["alarm"]["squad"] > first["alarm"]["squad"]


def test_a_night_that_cannot_be_won_says_so_and_offers_to_end():
    table = CampTable()
    (ana,) = table.start("Ana")
    table.world.state.goal = 5000
    while not ana.question:
        table.world.body(table.world.seats[0]).hp = 99
        ana.play()
    assert ana.question.text == "This night can no longer be won. End it now?" and ana.question.asks_you
    ana.session.answer(True)
    assert ana.view.outcome == "defeat" and not table.run.entries[0].won


@pytest.mark.parametrize(
    ("picture", "blood", "is_hopeless"),
    [("C1", 0, True), ("C1", 30, False), ("C" + "." * 20 + "1", 30, True), ("C1$\n.$.", 3, False)],
)
def test_hope_goes_by_the_blood_in_reach_and_the_way_home(picture, blood, is_hopeless):
    drawn = town(picture, blood=blood, dawn=2)
    assert drawn.game.scenario.is_hopeless(drawn.world) is is_hopeless
