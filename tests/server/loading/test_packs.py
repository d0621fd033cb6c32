"""Packs: written, checked, played and stored, even when they come from a stranger."""

import os
import shutil
from itertools import product
from pathlib import Path

import pytest

from bc_server.engine.world import Loadout
from bc_server.files.library import find_map
from bc_server.files.packs import LARGEST_FILE, MOST_FILES, write_starter
from bc_server.loading.packs.roads import unfit_pieces
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.rooms.match import Match
from bc_shared import messages as m
from bc_shared.errors import Mistake
from tests.server.chronicle.tables import CampTable, choice
from tests.support.screens import screen_of

FIRST_FORMAT = Path(__file__).parents[2] / "fixtures" / "packs" / "v1"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(FIRST_FORMAT, tmp_path / "ghouls"))


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def pack_in(folder):
    return find_map(str(folder))(0).pack


def faults(folder):
    with pytest.raises(Mistake) as raised:
        pack_in(folder)
    return str(raised.value).replace(f"{folder}/", "")


def night(folder, index=0):
    run = Chronicle(0, pack=pack_in(folder))
    return Match.new(run.config(run.roads_to(index)[0], 1, {}), 0, [Loadout()])


def test_the_starter_is_faultless_and_is_not_written_over_anything(tmp_path):
    write_starter(new := tmp_path / "deep" / "new")
    assert not find_map(str(new))(0).warnings and not unfit_pieces(pack_in(new))
    with pytest.raises(Mistake, match="is not empty"):
        write_starter(new)


def test_format_1_has_its_own_creature_map_and_piece_and_the_games_hound(folder):
    churchyard, last = night(folder).world, night(folder, 2).world
    assert [ghoul.hp for ghoul in churchyard.creatures.of_kind("ghoul")] == [3, 3]
    assert (churchyard.state.goal, churchyard.rules.dawn) == (12, 25)
    assert last.creatures.of_kind("ghoul") and last.creatures.of_kind("hound") and "the Undertaker" in last.rules.marks


def test_a_map_may_draw_the_games_hound(folder):
    edit(folder / "churchyard.txt", "..u..&", "..h..&")
    assert len(night(folder).world.creatures.of_kind("hound")) == 1


def test_a_run_goes_on_when_its_pack_is_gone(folder):
    table = CampTable()
    table.restart(str(folder))
    (ana,) = table.start("Ana")
    ana.play(), shutil.rmtree(folder), table.restart("city")
    ana = table.join("Ana")
    ana.send(m.Choose(m.CONTINUE, ana.lobby.waiting[0].id)), ana.send(m.Start())
    assert ana.view.turn == 2 and table.world.creatures.of_kind("ghoul")
    table.lose(ana), ana.send(m.Active(m.IN_LOBBY))
    assert ana.lobby.title.startswith("Night 2 of 3") and len(choice(ana, "road").options) == 2
    table.go_on(ana)
    assert len(table.world.creatures.of_kind("ghoul")) == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("pack.toml", "format = 1", "format = 2", "line 1, column 1: this pack needs a newer Blood Chalice"),
        ("pack.toml", "format = 1\n", "", "the pack needs format"),
        ("pack.toml", "hp = 3", "hit = 3", "line 12, column 1: 'creatures.ghoul.hit' is not a key"),
        ("pack.toml", "hp = 3", 'hp = "3"', "'creatures.ghoul.hp' must be a whole number from 1 to 99, without quotes"),
        ("pack.toml", '"shambles"', '"shuffles"', "line 9, column 1: 'creatures.ghoul.mind' must be one of"),
        ("pack.toml", '"shambles"', '"stalks"', 'add "watches" to his nature'),
        ("pack.toml", '"shambles"', "shambles", 'text needs quotes; write mind = "shambles"'),
        ("pack.toml", 'glyph = "u"', 'glyph = "G"', "line 6, column 1: 'glyph' must be a letter that is free"),
        ("pack.toml", "creatures.ghoul", "creatures.vampire", "the id 'vampire' is the game's own word"),
        ("pack.toml", "ghoul = 2", "ghool = 2", "line 27, column 1: there is no creature 'ghool'. Did you mean"),
        ("pack.toml", "dawn = 30", "rules = { knight.atack = 1 }", "line 26, column 1: 'knight.atack' is not a rule"),
        ("pack.toml", "dawn = 30", "rules = { tale.nights = 1 }", "'tale' cannot be set"),
        ("pack.toml", "[24, 46, 66, 82]", "[24, 46]", "line 25, column 1: 'nights.2.goal' must be a list of 4"),
        ("pack.toml", '"churchyard.txt"', '"../secret.txt"', "the pack has no map '../secret.txt'"),
        ("pack.toml", "goal = 12", 'goal = 12\nobjective = "bell"', "the objective 'bell' needs a B on the map"),
        ("churchyard.txt", "..u..&", "..y..&", "churchyard.txt, line 14, column 15: unknown glyph 'y'"),
        ("churchyard.txt", "dawn = 25", "creatures = []", "'creatures' is not for a map's header"),
        ("pieces/charnel-house.txt", "#,,,,,,,#\n", "", "line 4, column 1: this is 9 by 4; a piece is 5 or 6 rows"),
        ("pieces/charnel-house.txt", "the Undertaker", "{0}", 'write marks = ["the Abbot"]'),
    ],
)
def test_a_fault_is_named_and_placed(folder, file, old, new, told):
    edit(folder / file, old, new)
    assert told in faults(folder) and faults(folder).startswith(file)


def test_every_fault_is_told_at_once(folder):
    edit(folder / "pack.toml", "hp = 3", "hp = 0"), edit(folder / "pack.toml", "dawn = 35", "dwan = 35")
    assert len(faults(folder).splitlines()) == 2


def test_a_piece_that_no_town_can_hold_is_found_and_stops_no_night(folder):
    edit(folder / "pieces" / "charnel-house.txt", "##*#G####", "##*######")
    assert unfit_pieces(pack_in(folder)) == [0] and "the Undertaker" not in night(folder, 1).world.rules.marks


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")])
def test_it_is_the_same_as_windows_saves_it(folder, encoding, newline):
    edit(folder / "pack.toml", "My Campaign", "Café “Noir”")
    clean = pack_in(folder)
    for file in (file for file in folder.rglob("*.*")):
        file.write_text(file.read_text("utf-8"), encoding, newline=newline)
    (folder / "pack.toml").rename(folder / "Pack.toml.txt")
    (folder / "._churchyard.txt").write_bytes(b"\0\5\x16\7")
    assert pack_in(folder) == clean


@pytest.mark.parametrize("name", ["pack.toml", "churchyard.txt", "pieces"])
def test_nothing_is_read_through_a_link(folder, tmp_path, name):
    outside = (folder / name).rename(tmp_path / name)
    (folder / name).symlink_to(outside)
    assert "is a link" in faults(folder)


def test_a_pipe_a_large_file_and_a_crowd_of_files_are_refused(folder):
    os.mkfifo(pipe := folder / "pipe.txt")
    assert "wrong kind" in faults(folder)
    pipe.unlink(), pipe.write_text("#" * (LARGEST_FILE + 1))
    assert "is over 100 KB" in faults(folder)
    for number in range(MOST_FILES):
        (folder / f"{number}.txt").touch()
    assert "holds over 200 files" in faults(folder)


def test_its_words_stay_text(folder):
    hostile = r"{0.x} \u001b[2J{rules}"
    edit(folder / "pack.toml", "Slow, and", hostile), edit(folder / "pack.toml", "The sexton", hostile)
    edit(folder / "pack.toml", 'colour = "green"', r'name = "{9}\u001b\n{"')
    legend = night(folder).world.board.legend
    assert legend.looks["ghoul"].name == "(9) (" and legend.looks["ghoul"].about.startswith("(0.x) [2J(rules)")
    assert legend.story[0].startswith("(0.x) [2J(rules)")


NATURES = (["watches"], ["watches", "guards"], ["watches", "guards", "musters", "wary"], ["carrion"])


def test_every_creature_that_passes_the_check_is_drawn_and_can_be_played_against(folder):
    original, played = (folder / "pack.toml").read_text(), 0
    edit(folder / "churchyard.txt", "#.3.4...&", "#.3.4..u&")
    for mind, nature in product(("patrols", "marches", "stalks", "shambles", "tracks"), NATURES):
        (folder / "pack.toml").write_text(original.replace('"shambles"', f'"{mind}"\nnature = {nature}'))
        try:
            match = night(folder)
        except Mistake:
            continue
        assert "ghoul" in screen_of(match.game)
        for _ in range(5):
            match.resolve()
        played += 1
    assert played == 10
