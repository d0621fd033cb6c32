"""What makes each of the towns different."""

import pytest
from msgspec import msgpack

from bc_server.cli.sim_chronicle import play_run
from bc_server.engine.world import Loadout
from bc_server.files.built_in_maps import PLACE_MAPS, built_in_names
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.rooms.match import Match, TurnRecord
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.rules import Entry
from tests.server.chronicle.drawn import act, town
from tests.server.curfew.nights import alarm, forecast, marks
from tests.support.chronicles import FIRST_ROADS


def captions(drawn):
    return [text for _, text in drawn.game.view(1).hud.captions]


def test_the_chronicles_own_maps_are_faultless_and_offered_nowhere_else():
    assert all(source(0).warnings == () for source in PLACE_MAPS.values())
    assert set(PLACE_MAPS).intersection(built_in_names()) == {"city"} and "chronicle" in built_in_names()


def test_at_the_fair_only_a_bite_that_is_seen_raises_the_alarm():
    drawn = town("1P..P#P", twist="fair")
    assert not marks(drawn, "watched") and captions(drawn) == ["in view", "in view", "alone"]
    assert alarm(drawn.play()) == 0 and forecast(drawn, "EE") == ["witnessed"]
    assert alarm(drawn.play({1: "EE"})) == 3 and captions(drawn) == ["in view", "alone", "alone"]


def test_in_the_plague_a_drain_is_unheard_and_the_spared_rise():
    drawn = town("P1P", twist="plague", refill=9999, alarm={"drained": 0})
    assert forecast(drawn, "EEEW") == ["kills-quietly", "remembered", "sickens", "unseen"]
    assert alarm(drawn.play({1: "EEEW"})) == 0 and captions(drawn) == ["rises in 4"]
    assert drawn.play(turns=3).picture() == "p1." and drawn.play().picture() == "Z1."


def test_a_hound_tracks_round_walls_and_through_mist_and_bays_when_it_bites():
    drawn = town("1.#h\n..#.\n....", bloodline="mist", blood=1)
    assert forecast(drawn, act("mist", (0, 0))) == ["unseen", "scented"] and captions(drawn) == ["scents you"]
    drawn.play({1: act("mist", (0, 0))})
    assert (0, 0) in marks(drawn, "reach") and "bayed" in forecast(drawn, "")
    assert alarm(drawn.play()) == 2 and drawn.world.seats[0].deeds["Wounds"] == 1


def test_a_priest_raises_the_alarm_and_cannot_be_ambushed_or_entranced():
    drawn = town("1.T", bloodline="mesmer", blood=1)
    assert drawn.game.view(1).hud.actions[0].targets == () and forecast(drawn, "EE") == ["wounds", "seen"]
    assert (drawn.play({1: "EE"}).only("priest").hp, alarm(drawn)) == (3, 1)


def test_the_army_takes_the_marked_column_and_all_behind_it():
    drawn = town("C.....1.P.#", twist="siege", dawn=8, siege={"begins": 0, "last_column": 2}).play(turns=2)
    assert drawn.picture() == "C.....1...#" and marks(drawn, "front") == {(7, 0)}
    assert (7, 0) in marks(drawn, "reach") and (6, 0) not in marks(drawn, "reach")
    assert forecast(drawn, "") == ["unseen"] and forecast(drawn, "E") == ["overrun", "unseen", "struck"]
    assert drawn.play().vampire().hp == 10 and drawn.play().vampire().hp == 7


def test_the_pour_that_wins_says_what_will_be_spare():
    drawn = town("C1", blood=7, goal=4)
    assert "Spare for gifts: 3" in drawn.game.view(1).hud.notes and forecast(drawn, "W") == ["wins"]


def test_no_more_is_promised_for_gifts_than_a_purse_holds():
    drawn = town("C1", blood=30, goal=4)
    assert "Spare for gifts: 6" in drawn.game.view(1).hud.notes


def test_a_sip_after_the_pour_is_not_counted_towards_the_win():
    drawn = town("C1P", blood=3, goal=4)
    assert "wins" in forecast(drawn, "EW") and "wins" not in forecast(drawn, "WE")


def last_night(road, *entries):
    config = Chronicle(0, list(entries)).config(FIRST_ROADS[road][1], 1, PLACE_MAPS)
    return Match.new(config, 0, [Loadout()]).world


def test_the_dead_and_a_lost_night_follow_you_to_the_city():
    clean, bloody, lost = Entry("hamlet", True, 0, 0, 0), Entry("hamlet", True, 3, 0, 0), Entry("crypt", False, 0, 0, 0)
    easy, hard = last_night("gate", *[clean] * 4), last_night("gate", bloody, bloody, clean, lost)
    assert (easy.state.alarm, hard.state.alarm, last_night("sewers", bloody, bloody, clean, clean).state.alarm) == (
        0,
        12,
        6,
    )
    assert hard.rules.dawn == easy.rules.dawn - 4


@pytest.mark.parametrize("road", FIRST_ROADS)
def test_a_night_goes_on_the_same_from_its_save(road):
    earlier, way = FIRST_ROADS[road]
    config = Chronicle(0, [Entry("hamlet", True, 1, 0, 0)] * earlier).config(way, 2, PLACE_MAPS)
    played, restored = (Match.new(config, 3, [Loadout({}, tuple(GIFTS), 3)] * 2) for _ in range(2))
    for _ in range(14):
        saved = msgpack.decode(msgpack.encode(restored.turn_record()), type=TurnRecord)
        restored = Match.restored(config, 3, saved, {})
        played.resolve(), restored.resolve()
        assert restored.game.view(1) == played.game.view(1)
        if played.world.outcome:
            break


def test_a_run_of_the_first_chronicle_is_the_same_for_a_seed_and_buys_a_gift_before_each_later_night():
    first, again = play_run(Chronicle(5), 1), play_run(Chronicle(5), 1)
    assert first == again and len(first.entries) == 5 and len(set(first.gifts)) == 4
