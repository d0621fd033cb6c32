"""Furnished maps: drawn by anyone, and put together from pieces."""

from importlib.resources import files

import pytest

from bc_server.files.library import find_map, find_rules
from bc_server.loading.game_config import GameConfig
from bc_server.loading.mapfile import MapError, parse_map
from bc_server.loading.pieces import BLOCK, SIDE, read_piece
from bc_server.loading.printing import with_legend
from bc_server.loading.rulefile import RuleError
from bc_server.rooms.match import Match
from bc_server.scenarios.curfew.town import drawn_at
from bc_server.scenarios.town import TOWN

CURFEW = 'base = "curfew"\n\n'


def begun(town, players, preset="curfew"):
    return Match.new(GameConfig.of(town.for_party(players), {"base": preset}), 0, players)


def test_every_piece_is_read_as_it_is_drawn_and_each_hall_names_its_mark():
    drawn = list((files("bc_maps") / "chronicle" / "pieces").iterdir())
    assert len(drawn) >= 20
    for file in drawn:
        piece, _ = read_piece(file.read_bytes(), TOWN)
        assert piece.rows == tuple(file.read_text().split("\n\n")[1].split()) and len(piece.rows) in (SIDE, BLOCK)
        assert bool(piece.mark) == (piece.use == "hall")


@pytest.mark.parametrize(("players", "halls"), [(1, 3), (2, 3), (3, 4), (4, 5)])
def test_a_town_is_sized_to_the_party_and_holds_more_than_the_hardest_goal(players, halls):
    towns = [find_map("heist")(seed) for seed in range(4)]
    assert len({town.for_party(players).map.rows for town in towns}) == len(towns)
    for town in towns:
        world = (match := begun(town, players, "inquisition")).world
        prizes = match.game.view(1).hud.prizes
        assert len({prize.name for prize in prizes}) == len(world.creatures.of_kind("patrol")) == halls
        quiet = sum(npc.blood - 1 for npc in world.creatures.of_kind("sleeper", "peasant"))
        assert quiet + players * sum(prize.blood for prize in prizes) > 1.25 * world.state.goal


@pytest.mark.parametrize(("name", "players"), [("heist", 1), ("heist", 4), ("abbey", 1), ("harbour", 1)])
def test_each_patrol_keeps_to_a_round_of_his_own(name, players):
    world = (match := begun(find_map(name)(3), players)).world
    for vampire in world.vampires():
        world.remove(vampire)
    patrols = {npc: set() for npc in world.creatures.of_kind("patrol")}
    for _ in range(20):
        for patrol, tiles in patrols.items():
            tiles.update(world.stage.minds["patrol"](world, patrol).way(world, patrol))
        match.game.scenario.phases.only("move_npcs").run_turn(world)
    assert all(drawn_at(world.stage)[patrol.id] in tiles and len(tiles) > 20 for patrol, tiles in patrols.items())
    assert sum(map(len, patrols.values())) == len(set().union(*patrols.values()))


@pytest.mark.parametrize("name", ["heist", "abbey"])
def test_a_town_that_is_shown_reads_back_the_same(name):
    town = find_map(name)(1)
    again = parse_map(with_legend(town), "copy.txt")
    assert GameConfig.of(again) == GameConfig.of(town) and not again.warnings


def test_each_difficulty_has_its_own_goal():
    goals = [begun(find_map("abbey")(0), 2, preset).world.state.goal for preset in ("dusk", "curfew", "inquisition")]
    assert goals == sorted(set(goals))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("C1.G.$", "line 1, column 4: 'G' (guard) is only for Curfew; put base = \"curfew\" above the map"),
        (CURFEW + "C1.+...", "column 4: nobody could answer this door"),
        (CURFEW + "C1.+.S\n......", "column 4: a door must be the one way"),
        (CURFEW + "C1.+.S\n...+..", "a door must be the one way"),
        (CURFEW + "C1.+.S2", "start 2 is inside a home"),
        (CURFEW + "1.+.S", "there is no chalice"),
        ("dark = true\n\nC1.P", "'dark' counts only in Curfew"),
        *((f"marks = [{name}]\n{CURFEW}C1.$", "'marks'") for name in (r'"\u001b[2J"', '"{0}"', '"a\\n"', "7")),
    ],
)
def test_a_fault_is_named(text, complaint):
    with pytest.raises(MapError) as raised:
        parse_map(text, "m")
    assert complaint in str(raised.value) and "\x1b" not in str(raised.value)


@pytest.mark.parametrize(
    ("drawing", "warning"), [("C1.R.", "no round"), ("C1#$", "this mark"), ("C1#S", "this sleeper")]
)
def test_a_warning_is_given(drawing, warning):
    assert warning in parse_map(CURFEW + drawing, "m").warnings[0]


@pytest.mark.parametrize("title", ["***", "* * *", "~~~~", "+++", "$$$", "SSSR", "::: Town :::", "=== G ==="])
def test_a_title_made_of_the_new_glyphs_is_still_a_title(title):
    assert parse_map(f"{title}\n\n#####\n#C1P#\n#####\n\n{title}\n", "m").map.rows == ("#####", "#C1P#", "#####")


def test_a_rule_file_cannot_turn_curfew_off_under_a_furnished_map(tmp_path):
    (tmp_path / "off.toml").write_text('base = "classic"\ncurfew = false\ngoal = 9\narrivals = 1\n')
    with pytest.raises(RuleError, match="only for Curfew"):
        find_rules(str(tmp_path / "off.toml"), parse_map(CURFEW + "C1.$", "m"))


@pytest.mark.parametrize("name", ["abbey", "harbour"])
@pytest.mark.parametrize("preset", ["dusk", "curfew", "inquisition"])
def test_a_drawn_heist_has_a_generated_ones_rules_at_every_difficulty(name, preset):
    drawn, generated = (GameConfig.of(find_map(each)(0), {"base": preset}).rules for each in (name, "heist"))
    assert drawn | {"marks": ()} == generated | {"marks": ()}
