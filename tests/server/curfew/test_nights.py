"""Whole nights, and the rules that set them up."""

import msgspec
import pytest

from bc_server.bots.ritual import RitualTactics
from bc_server.engine.world import Loadout
from bc_server.files.library import find_map, find_rules
from bc_server.loading.game_config import GameConfig
from bc_server.loading.mapfile import parse_map
from bc_server.loading.rulefile import RuleError, parse_rules
from bc_server.rooms.match import Match, TurnRecord
from bc_shared import messages as m
from bc_shared.grid import within
from tests.server.curfew.nights import AS_DRAWN
from tests.support.boards import STILL
from tests.support.tables import Table


def config(name, **rules):
    return GameConfig.of(find_map(name)(3), {"base": "curfew"} | rules)


@pytest.mark.parametrize(
    ("name", "players", "goal", "peasants"),
    [
        ("city", 1, 30, 18),
        ("city", 2, 52, 18),
        ("city", 3, 70, 18),
        ("city", 4, 88, 18),
        ("cloisters", 4, 93, 18),
        ("village", 1, 15, 9),
    ],
)
def test_the_goal_and_the_peasants_follow_the_party_and_the_town(name, players, goal, peasants):
    match = Match.new(config(name), 0, players)
    assert (match.game.view(1).chalice.goal, len(match.world.creatures.of_kind("peasant"))) == (goal, peasants)


def test_a_latecomer_does_not_move_the_goal_and_a_rule_file_may_fix_it():
    match = Match.new(config("city"), 0, 1)
    match.add_seat(Loadout())
    assert match.game.view(2).chalice.goal == 30
    assert Match.new(config("city", goal=7), 0, 4).game.view(1).chalice.goal == 7


def test_seats_default_to_the_bloodlines_in_turn_and_know_where_each_other_are():
    match = Match.new(config("city"), 0, 4)
    views = [match.game.view(seat) for seat in range(1, 5)]
    assert [view.hud.actions[0].name for view in views] == ["bat", "mist", "mesmer", "wolf"]
    assert [info.at for info in views[0].party] == [view.you.pos for view in views]


@pytest.mark.parametrize("preset", ["dusk", "curfew", "inquisition"])
@pytest.mark.parametrize("name", ["crypt", "mine"])
def test_other_games_refuse_its_presets(name, preset):
    with pytest.raises(RuleError, match=f"{preset} is a preset for ritual maps"):
        find_rules(preset, find_map(name)(0))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[alarm]\nlimit = 3", "'alarm' counts only in Curfew"),
        ("goal = 0", "'goal' must be a whole number from 1"),
        ('base = "curfew"\n[knight]\nvision = 21', "at most 20"),
        ('base = "curfew"\n[alarm]\nnearest = 30', "'alarm.nearest' must not be more"),
    ],
)
def test_a_rule_that_would_do_nothing_or_cannot_work_is_an_error(text, complaint):
    with pytest.raises(RuleError, match=complaint):
        parse_rules(text, "house.toml", find_map("city")(0).scenario)


@pytest.mark.parametrize("picture", ["C1", "C1P", "C12#P\n#34##", "C1" + "." * 60 + "K"])
def test_it_can_be_played_to_its_end_on_any_ritual_map(picture):
    source = parse_map(picture, "odd")
    match = Match.new(GameConfig.of(source, {"base": "inquisition"}), 0, len(source.map.starts()))
    while not match.world.outcome:
        match.resolve()
    assert match.ending(["Ana"] * 4).score >= 0


@pytest.mark.parametrize(("name", "seed"), [("tanners-row", 1), ("cloisters", 2)])
def test_a_night_restored_at_every_turn_is_the_same_and_never_shows_the_unseen(name, seed):
    rules = config(name, dawn=35)
    match = Match.new(rules, seed, 4)
    while not match.world.outcome:
        saved = msgspec.msgpack.decode(msgspec.msgpack.encode(match.turn_record()), type=TurnRecord)
        twin = Match.restored(rules, seed, saved, {})
        match.resolve(), twin.resolve()
        assert msgspec.msgpack.encode(twin.turn_record()) == msgspec.msgpack.encode(match.turn_record())
        for view in map(match.game.view, range(1, 5)):
            assert {id_ for id_, _ in view.hud.captions} <= {thing.id for thing in view.things}
            assert all(within(view.sight, pos) for action in view.hud.actions for pos in action.targets or ())


def test_the_ending_names_what_raised_the_alarm_and_what_to_try():
    match = Match.new(config("city"), 0, 1, RitualTactics)
    while not match.world.outcome:
        match.resolve()
    ending, drained = match.ending(["Ana"]), match.world.seats[0].deeds["Drained"]
    assert f"{4 * drained} from screams" in ending.advice[0] and "last sip" in ending.advice[1]
    assert ending.score == max(0, 500 * match.world.state.poured // 30 - 50 * match.world.state.squads)


@pytest.mark.parametrize(("command", "at"), [("hunt", None), ("explore", None), ("rest", None), ("go", (9, 0))])
def test_a_standing_order_never_bites_strikes_or_spends(command, at):
    table = Table("C1.PZ....K", AS_DRAWN | STILL | {"vampire": {"blood": 3}})
    (ana,) = table.start("Ana")
    for turn in range(1, 6):
        assert ana.view.turn >= turn
        ana.session.stand(command, at)
        table.wait(1)
    assert [(c.kind, c.hp, c.blood) for c in table.world.creatures] == [
        ("peasant", 2, 3), ("zombie", 2, 0), ("knight", 5, 1), ("vampire", 10, 3),
    ]  # fmt: skip


def test_hunt_travels_and_stops_with_a_target_in_reach_and_chalice_pours():
    table = Table("C1" + "." * 20 + "#\n" + "#" * 20 + ".P#", AS_DRAWN | STILL | {"vampire": {"blood": 3}})
    (ana,) = table.start("Ana")
    ana.session.stand("hunt")
    table.wait(5)
    assert ana.got(m.Change)[-1].stopped and ana.view.hud.suggestions and ana.view.turn > 3
    ana.session.stand("chalice")
    table.wait(5)
    assert ana.view.chalice.blood == 3


def test_going_home_stops_short_of_an_enemys_reach():
    table = Table(
        "C......1\n##.#####\n##Z#####", AS_DRAWN | {"zombie": {"move": 3, "vision": 2}, "vampire": {"blood": 3}}
    )
    (ana,) = table.start("Ana")
    ana.session.stand("chalice")
    assert not table.room.running.match.game.forecast(1, table.room.running.match.orders[1])[1:]


def test_a_bot_leaves_alone_the_prey_and_the_path_of_a_person():
    table = Table("C......\n.1..P..\n...2...", AS_DRAWN | STILL, bots=1)
    (ana,) = table.start("Ana")
    ana.play("EEEE")
    assert (ana.view.you.pos, [info.blood for info in ana.view.party]) == ((3, 1), [2, 0])
