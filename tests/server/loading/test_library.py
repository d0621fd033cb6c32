import os
from dataclasses import replace

import pytest

from bc_server.files.built_in_maps import MADE_MAPS, built_in_names
from bc_server.files.library import MOST_BYTES, find_map, find_rules, menu
from bc_server.loading.mapfile import parse_map
from bc_server.loading.printing import with_legend
from bc_shared.errors import Mistake


def refusal(name):
    with pytest.raises(Mistake) as raised:
        find_map(str(name))
    return str(raised.value)


def test_the_lobby_offers_the_hosts_map_then_the_rest_in_a_newcomers_order(write):
    offered = list(menu(str(write("lane.txt", "C1P")), "classic").maps)
    first = [
        "lane.txt",
        "lesson",
        "heist",
        "city",
        "village",
        "tanners-row",
        "cloisters",
        "walled-town",
        "random",
        "daily",
        "chronicle",
    ]
    assert offered[: len(first)] == first
    trials = [name for name in offered if name.startswith("trial-")]
    assert offered[len(first) :] == sorted(set(offered[len(first) :]) - set(trials)) + sorted(trials)


@pytest.mark.parametrize("name", [name for name in built_in_names() if name not in MADE_MAPS])
def test_a_built_in_map_is_described_faultless_and_can_be_copied_from_show(name):
    source = find_map(name)(0)
    assert source.named
    assert source.map.description
    assert source.warnings == ()
    assert parse_map(with_legend(source), "copy") == replace(source, yields_to_presets=False)


@pytest.mark.parametrize(("typed", "meant"), [("vilage", "village"), ("City", "city"), ("walled.txt", "walled-town")])
def test_a_mistyped_name_suggests_the_nearest(typed, meant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert refusal(typed) == f"there is no map '{typed}'. Did you mean '{meant}'?"


@pytest.mark.parametrize("typed", ["old-lane", "old-lane.txt", "old-lnae.txt.txt"])
def test_a_file_whose_extension_windows_hides_is_suggested(typed, write, tmp_path):
    meant = write("old-lane.txt.txt", "C1P")
    assert refusal(tmp_path / typed).endswith(f"Did you mean '{meant}'?")


def test_a_mistyped_preset_suggests_the_nearest():
    with pytest.raises(Mistake, match=r"no preset or rule file 'crusad'\. Did you mean 'crusade'"):
        find_rules("crusad", find_map("city")(0))


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 5000, "\x1b[2Jno\nwhere"])
def test_a_name_that_no_file_could_have_gets_one_clean_line(name):
    message = refusal(name)
    assert message.startswith(("there is no map", "cannot read"))
    assert message.isprintable()


def test_a_folder_is_refused(tmp_path):
    assert "is a folder" in refusal(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_for_a_writer(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "is a device or a pipe" in refusal(tmp_path / "pipe")


def test_a_huge_file_is_refused_unopened(tmp_path, monkeypatch):
    huge = tmp_path / "huge.txt"
    with huge.open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    monkeypatch.setattr(type(huge), "open", lambda *_: pytest.fail("it was opened"))
    assert "is over 5 MB; the largest map is 1000 by 1000" in refusal(huge)


def test_saving_a_map_another_way_resumes_the_night_but_changing_it_does_not(tmp_path):
    def signature(saved, rules="classic"):
        (tmp_path / "m.txt").write_bytes(saved)
        return menu(str(tmp_path / "m.txt"), rules).signature

    plain = signature(b"C 1 P\n")
    assert signature("  C.1.H\r\n".encode("utf-16")) == plain
    assert len({plain, signature(b"C1  P"), signature(b"goal = 3\nC 1 P"), signature(b"C 1 P", "crusade")}) == 4
