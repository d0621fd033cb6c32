"""Each gift is promised by the forecast before it is delivered."""

import pytest

from bc_server.files.built_in_maps import own_pack
from bc_server.rooms.chronicle.run import FOR_THE_BUILD, Chronicle, Companion
from bc_server.scenarios.chronicle import first_places
from bc_server.scenarios.chronicle.gifts import GIFTS, PRICES
from bc_server.scenarios.chronicle.rules import Entry
from bc_server.scenarios.curfew.content import Gift
from bc_server.storage.old_files.formats import read_chronicle
from bc_shared.orders import Order
from tests.server.chronicle.drawn import act, town
from tests.server.curfew.nights import alarm, forecast, marks
from tests.support.old_files import FIXTURES


def says(drawn, order):
    return [remark.text for remark in drawn.game.forecast(1, drawn.game.plan(1, order))]


def offers(drawn):
    return {action.name: action for action in drawn.game.view(1).hud.actions}


def test_there_is_a_new_gift_at_each_price_before_every_night():
    for deck in (own_pack().manifest.gifts, first_places.DECK):
        alone = [GIFTS[id_] for id_ in deck if not GIFTS[id_].needs_a_friend]
        assert all(sum(gift.price == price for gift in alone) >= 4 for price in PRICES)


def test_a_silent_drain_is_unheard_uncounted_and_rich_but_must_rest():
    drawn = town("P1P", "silent-drain")
    assert forecast(drawn, "EEE")[0] == "silent-drain"
    drawn.play({1: "EEEW"})
    assert (alarm(drawn), drawn.vampire().blood, drawn.world.seats[0].deeds.get("Drained")) == (0, 6, None)
    assert "Silent Drain: in 9" in drawn.game.view(1).hud.notes and forecast(drawn, "WW")[:2] == ["kills", "remembered"]
    assert alarm(drawn.play({1: "WW"})) == 4


def test_second_blood_adds_a_power_but_an_order_holds_only_one():
    assert set(offers(town("1..P", blood=2))) == {"bat"}
    drawn = town("1..P", "second-blood", blood=2)
    assert {name: (action.key, action.slot) for name, action in offers(drawn).items()} == {
        "bat": ("f", "power"), "mesmer": ("v", "power"),
    }  # fmt: skip
    assert drawn.play({1: act("mesmer", (3, 0))}).only("peasant").state == "entranced"


def test_old_blood_pays_for_a_first_flight():
    drawn = town("C1#..\n.....", "old-blood")
    assert "old-blood" in forecast(drawn, act("bat", (4, 0)))
    drawn.play({1: act("bat", (4, 0))})
    assert (drawn.vampire().pos, offers(drawn)["bat"].blood) == ((4, 0), 1)
    assert offers(drawn.play(turns=9))["bat"].blood == 0


def test_a_light_foot_goes_further_until_it_is_laden():
    drawn = town("1.......P", "light-foot", blood=9).play({1: "E" * 7})
    assert drawn.vampire().pos == (7, 0) and "light-foot" in forecast(drawn, "E")
    assert drawn.play({1: "E"}).game.view(1).steps == 5


def test_a_shadow_by_a_wall_raises_no_alarm():
    drawn = town("#######\n..1.P..\n.......\n.......", "shadow")
    assert (2, 1) not in marks(drawn, "watched") and forecast(drawn, "") == ["shadow"] and alarm(drawn.play()) == 0
    assert (2, 2) in marks(drawn, "watched") and forecast(drawn, "S") == ["seen"] and alarm(drawn.play({1: "S"})) == 1


def test_sweet_venom_refills_twice_as_fast_and_cures_the_plague():
    assert town("1P").play({1: "EE"}).play(turns=6).only("peasant").blood == 2
    drawn = town("1P", "sweet-venom", twist="plague", refill=9999)
    assert "sweet-venom" in forecast(drawn, "EE")
    assert drawn.play({1: "EE"}).play(turns=6).only("peasant").blood == 3


def test_carrion_and_heart_eater_feed_on_kills():
    for gift, picture, blood in (("carrion", "1Z", 1), ("heart-eater", "1K", 3)):
        drawn = town(picture, gift)
        assert GIFTS[gift].name in drawn.game.forecast(1, drawn.game.plan(1, Order("E")))[1].text
        assert drawn.play({1: "E"}).vampire().blood == blood


def test_dread_calms_the_town_in_time_to_stop_a_squad():
    drawn = town("1KP", "dread", alarm={"start": 7})
    assert forecast(drawn, "E") == ["ambush", "dread", "seen"]
    assert (alarm(drawn.play({1: "E"})), drawn.world.state.squads) == (1, 0)


def test_grave_call_pours_from_anywhere_once():
    drawn = town("C" + "." * 30 + "1", "grave-call", blood=4)
    assert forecast(drawn, act("recall")) == ["grave-call"]
    drawn.play({1: act("recall")})
    assert (drawn.vampire().pos, drawn.world.state.poured) == ((1, 0), 4) and "recall" not in offers(
        drawn.play(turns=30)
    )


def test_heartbeat_marks_one_far_peasant_who_is_worth_the_walk():
    drawn = town("1...........P.P\nP", "heartbeat").play()
    assert marks(drawn, "heartbeat") == {(12, 0)} and "Heartbeat: 12E 0S" in drawn.game.view(1).hud.notes
    drawn.play({1: "EEEEE"}, turns=2)
    assert forecast(drawn, "EEE").count("heartbeat") == 1 and drawn.play({1: "EEE"}).vampire().blood == 4


def test_a_leech_keeps_the_blood_that_heals_it():
    drawn = town("1P", "leech")
    drawn.vampire().hp = 5
    drawn.refresh()
    assert "leech" in forecast(drawn, "EE")
    assert (drawn.play({1: "EE"}).vampire().hp, drawn.vampire().blood) == (8, 2)


def test_a_long_fang_sips_through_a_wall_and_leaves_the_steps():
    drawn = town("1.#P\n....", "long-fang")
    assert forecast(drawn, act("siphon", (3, 0), "SEEE")) == ["unseen"]
    drawn.play({1: act("siphon", (3, 0), "SEEE")})
    assert (drawn.vampire().blood, alarm(drawn)) == (1, 0) and "siphon" not in offers(drawn)


def test_a_riposte_kills_a_watching_knight_only_from_a_standstill():
    drawn = town("1K", "riposte").play()
    assert forecast(drawn, "E")[:2] == ["riposte", "slays"] and not drawn.play({1: "E"}).all("knight")
    drawn = town("1.K", "riposte").play()
    assert forecast(drawn, "EE")[0] == "wounds" and drawn.play({1: "EE"}).only("knight").hp == 2


def test_an_iron_hand_kills_a_watching_knight_on_the_move():
    drawn = town("1.K", "iron-hand").play()
    assert forecast(drawn, "EE")[0] == "slays" and not drawn.play({1: "EE"}).all("knight")


@pytest.mark.parametrize(
    ("gift", "picture", "bloodline", "order", "gained"),
    [
        ("stoop", "C1...P", "bat", act("bat", (4, 0), "EE"), 2),
        ("red-mist", "C1P", "mist", act("mist", (2, 0), "EE"), 3),
        ("tribute", "C1..K", "mesmer", act("mesmer", (4, 0)), 1),
        ("frenzy", "C1KK..", "wolf", act("wolf", (4, 0)), 2),
        ("last-drop", "C1P", "bat", Order("EEE"), 2),
        ("mercy", "C1P", "bat", Order("EE"), 1),
        ("houseguest", "C1+.S", "bat", Order("EE"), 3),
        ("fine-palate", "C1$", "bat", Order("EE"), 2),
    ],
)
def test_a_gift_adds_the_blood_that_its_forecast_promises(gift, picture, bloodline, order, gained):
    with_it, without = (town(picture, *gifts, bloodline=bloodline, blood=1) for gifts in ([gift], []))
    if gift == "houseguest":
        with_it.play({1: "E"}), without.play({1: "E"})
    assert f"{GIFTS[gift].name}: +{gained} blood." in says(with_it, order)
    assert with_it.play({1: order}).vampire().blood == without.play({1: order}).vampire().blood + gained


def test_a_mesmer_takes_no_tribute_twice_from_one_trance():
    drawn = town("C1..K", "tribute", bloodline="mesmer", blood=5).play({1: act("mesmer", (4, 0))})
    assert drawn.play({1: act("mesmer", drawn.only("knight").pos)}).vampire().blood == 4


def carried(drawn):
    return [vampire.blood for vampire in drawn.world.vampires()]


def test_a_toast_and_a_long_table_need_a_friend_at_the_feast():
    assert carried(town("C1$2", "toast").play({1: "E"})) == [5, 5]
    assert carried(town("C1$..2", "toast").play({1: "E"})) == [3, 0]
    assert carried(town("C1$#..2", "long-table").play({1: "E"})) == [3, 3]
    assert carried(town("C1$#...2", "long-table").play({1: "E"})) == [3, 0]


def test_a_silent_drain_of_a_mark_is_a_whole_sip_and_is_shared():
    assert carried(town("C1$2", "silent-drain").play({1: "EEEE"})) == [14, 12]


def test_a_shared_kill_feeds_the_friends_who_are_near():
    assert carried(town("C21.K.......3", "shared-kill", knight={"vision": 0}).play({1: "EE"})) == [1, 1, 0]


def test_a_pack_runs_further_together():
    assert [town(picture, "pack-run").game.view(1).steps for picture in ("C1..2", "C1...2")] == [7, 5]


def test_a_tithe_pours_for_a_friend_out_of_sight_and_the_forecast_knows_that_it_wins():
    drawn = town("C1" + "." * 20 + "2", "tithe", blood=15)
    assert forecast(drawn, "W") == ["tithe", "wins"] and drawn.play({1: "W"}).world.outcome == "victory"


def test_a_summons_crosses_the_town_and_must_rest():
    drawn = town("C1" + "." * 20 + "2", "summons").play({1: act("rejoin")})
    assert drawn.world.vampires()[0].pos == (21, 0) and "rejoin" not in offers(drawn)


def test_a_lone_vampire_is_offered_no_gift_that_needs_a_friend_and_everyone_one_that_suits():
    for party in (1, 2):
        seen = []
        for seed in range(40):
            run = Chronicle(seed, pack=own_pack())
            run.enlist(ana := run.newcomer("Ana"))
            ana.bloodline = "wolf"
            run.add(Entry("haul", True, 0, 0, 0, "Ashby"), party)
            seen += (offer := run.offers(ana))
            assert GIFTS["frenzy"] in offer and any(gift.needs_a_friend for gift in offer) == (party > 1)
        assert len({gift for gift in seen if gift.needs_a_friend}) == (6 if party > 1 else 0)


def test_a_flask_is_carried_into_each_night():
    assert Chronicle(0, pack=own_pack()).loadout(Companion("Ana", gifts=["flask"])).blood == 3


def test_a_bot_buys_for_its_bloodline():
    run = Chronicle(0, [Entry("haul", True, 0, 0, 0, "Ashby")], pack=own_pack())
    bot = Companion("bot", bloodline="wolf", purse=8, offered=["frenzy", "stoop"])
    assert (run.purchase(bot, FOR_THE_BUILD).id, run.purchase(bot, "").id) == ("frenzy", "stoop")


def test_the_first_chronicle_deals_only_its_own_gifts():
    assert {id_ for seed in range(60) for id_ in offered(in_camp(seed))[0]} == set(first_places.DECK)


def offered(run):
    return [[gift.id for gift in run.offers(companion)] for companion in run.companions]


def in_camp(seed):
    run = Chronicle(seed)
    run.enlist(run.newcomer("Ana"))
    run.add(Entry("hamlet", True, 0, 0, 0))
    return run


def test_a_new_gift_takes_only_its_own_place_among_the_offers_and_none_that_were_shown(monkeypatch):
    runs = [in_camp(seed) for seed in range(200)]
    before = list(map(offered, runs))
    monkeypatch.setitem(GIFTS, "new", type("New", (Gift,), {"id": "new", "price": 4})())
    monkeypatch.setattr(first_places, "DECK", (*first_places.DECK, "new"))
    assert list(map(offered, runs)) == before
    changed = [(old, new) for seed, old in enumerate(before) if (new := offered(in_camp(seed))) != old]
    assert changed and all(new == [[old[0][0], "new", old[0][2]]] for old, new in changed)


def test_a_chronicle_of_format_1_keeps_the_offers_that_it_showed():
    run, _ = read_chronicle((FIXTURES / "chronicles" / "v1-between-nights" / "table.chronicle").read_bytes())
    assert offered(run) == [["riposte", "grave-call", "heart-eater"], ["leech", "old-blood", "heart-eater"]]
