"""Maps and packs in the data folder, at a real server."""

import os
import shutil
from pathlib import Path

import pytest

from bc_server.files import own_maps
from bc_server.files.packs import write_starter
from tests.support.processes import eventually, hunt_then_pour

PLAYED = Path(__file__).parents[1] / "fixtures" / "played"


def lane(name, row="#C1.P.#"):
    return f'name = "{name}"\ngoal = 3\n\n#######\n{row}\n#######\n'


@pytest.fixture
def maps(tmp_path):
    """The folder of the first server that a test starts."""
    folder = tmp_path / "server-0" / "saves" / "maps"
    folder.mkdir(parents=True)
    return folder


def menu_when(client, condition=lambda offered, picked: True):
    while True:
        games = client.next("lobby")["lobby"]["choices"][0]
        offered = dict(zip(games["options"], games["details"], strict=True))
        if condition(offered, games["value"]):
            return offered


def titles(offered, heading="The host's maps"):
    return {name: detail["title"] for name, detail in offered.items() if detail.get("further") == heading}


def pick(client, name):
    client.send(order="choose", key="map", value=name)
    return menu_when(client, lambda _, picked: picked == name)


def test_a_map_comes_is_edited_and_goes_while_a_lobby_has_it_picked(serve, json_client, maps):
    server = serve()
    ana = json_client(server.address, "Ana")
    assert titles(menu_when(ana)) == {}
    (maps / "lane.txt").write_text(lane("Mill Lane"))
    write_starter(maps / "tale")
    offered = menu_when(ana, lambda offered, _: len(titles(offered)) == 2)
    assert titles(offered) == {"lane.txt": "Mill Lane", "tale": "My Campaign"}
    pick(ana, "lane.txt")
    (maps / "lane.txt").write_text(lane("Mill Road", "#C1P..#"))
    manifest = maps / "tale" / "pack.toml"
    manifest.write_text(manifest.read_text().replace("My Campaign", "Ghouls"))
    menu_when(ana, lambda offered, _: titles(offered) == {"lane.txt": "Mill Road", "tale": "Ghouls"})
    shutil.rmtree(maps)
    menu_when(ana, lambda offered, picked: (picked, titles(offered)) == ("lane.txt", {"lane.txt": "Mill Road"}))
    ana.send(order="start")
    assert ana.next("terrain")["title"] == "Mill Road"
    assert ana.play(hunt_then_pour)["outcome"] == "victory"
    assert str(maps.parent) not in str(ana.lines)
    assert titles(menu_when(json_client(server.address, "Bo"))) == {}


def test_an_edit_may_turn_the_picked_map_into_another_game(serve, json_client, maps):
    (maps / "lane.txt").write_text(lane("Mill Lane"))
    ana = json_client(serve().address, "Ana")
    pick(ana, "lane.txt")
    ana.send(order="choose", key="rules", value="dusk")
    while ana.next("lobby")["lobby"]["choices"][1]["value"] != "dusk":
        pass
    shutil.copy(Path(__file__).parents[2] / "maps" / "trial-pen.txt", maps / "lane.txt")
    menu_when(ana, lambda offered, _: offered["lane.txt"]["scenario"] == "queen")
    assert [each["value"] for each in ana.lines[-1]["lobby"]["choices"][:2]] == ["lane.txt", "classic"]


def test_what_cannot_be_offered_is_logged_once_and_the_rest_is_offered(serve, json_client, maps, write):
    (maps / "bad.txt").write_text(lane("Bad", "#.1.P.#"))
    (maps / "big.txt").write_text("#" * 100_001)
    (maps / "link.txt").symlink_to(write("outside.txt", lane("Outside")))
    write_starter(maps.parent / "outside")
    (maps / "linked").symlink_to(maps.parent / "outside")
    (maps / "packed.zip").write_bytes(b"PK")
    (maps / "empty").mkdir()
    os.mkfifo(maps / "pipe.txt")
    write_starter(maps / "city")
    (maps / "odd\x1b[2J.txt").write_text(lane(r"Odd\u001b[2J"))
    server = serve()
    ana = json_client(server.address, "Ana")
    offered = menu_when(ana)
    assert titles(offered) == {"city-2": "My Campaign", "odd[2J.txt": "Odd[2J"}
    assert offered["city"]["game"] == "The Classic Night"
    (maps / "bad.txt").touch()
    (maps / "good.txt").write_text(lane("Good"))
    menu_when(ana, lambda offered, _: "good.txt" in offered)
    reasons = {"bad.txt": "chalice", "big.txt": "over 100 KB", "link.txt": "a link", "linked": "a link"}
    reasons |= {"packed.zip": "Unpack", "empty": "no pack.toml", "pipe.txt": "not a plain file"}
    for name, reason in reasons.items():
        (line,) = (line for line in server.log.splitlines() if f"{name}' is left out" in line)
        assert reason in line
    (maps / "bad.txt").write_text(lane("Mended"))
    menu_when(ana, lambda offered, _: "bad.txt" in offered)


def test_a_map_that_was_played_is_offered_again_and_an_edit_given_again_wins(serve, json_client, maps, write):
    def offered_with(*flags):
        server.kill()
        server.flags = flags
        server.start()
        offered = menu_when(visitor := json_client(server.address, "Visitor", "--watch"))
        visitor.kill()
        return offered

    (maps / "lane.txt").write_text(lane("A namesake"))
    original = write("lane.txt", lane("Mill Lane"))
    server = serve("--map", original)
    assert titles(offered_with(), "Played here before") == {}
    server.kill()
    server.start("--map", original, "--players", 1)
    assert json_client(server.address, "Ana").play(hunt_then_pour)["outcome"] == "victory"
    eventually((maps.parent / "played" / "lane.txt.copy").exists)
    original.unlink()
    assert titles(offered_with(), "Played here before") == {"lane.txt-2": "Mill Lane"}
    assert titles(offered_with("--map", write("lane.txt", lane("Mill Road"))), "Played here before") == {}
    assert titles(offered_with(), "Played here before") == {"lane.txt-2": "Mill Road"}
    assert (maps / "lane.txt").read_text() == lane("A namesake")


def test_stored_copies_open_and_a_damaged_one_is_left_alone(serve, json_client, maps):
    played = shutil.copytree(PLAYED, maps.parent / "played")
    (played / "torn.copy").write_bytes((played / "starter.copy").read_bytes()[:99])
    server = serve()
    ana = json_client(server.address, "Ana")
    assert titles(pick(ana, "starter"), "Played here before") == {"lane.txt": "Mill Lane", "starter": "My Campaign"}
    ana.send(order="start")
    assert "Churchyard" in ana.next("terrain")["title"]
    assert "torn.copy' is left out of the lobby: it is damaged" in server.log and (played / "torn.copy").exists()


def test_both_folders_are_bounded_and_only_copies_are_ever_deleted(maps):
    data = maps.parent
    (data / "played").mkdir()
    (data / "played" / "notes.txt").write_text("mine")
    for number in range(60):
        (maps / f"{number:02}.txt").write_text(lane(number))
        own_maps.keep(data, own_maps.Copy.of(str(maps / f"{number:02}.txt")))
        os.utime(data / "played" / f"{number:02}.txt.copy", (number, number))
    listing = own_maps.list_maps(data)
    assert [path.stem for path in listing.stamps] == [f"{number:02}" for number in range(50)]
    assert "at most 50" in listing.trouble
    kept = sorted(path.name for path in (data / "played").iterdir())
    assert kept == [*(f"{number}.txt.copy" for number in range(40, 60)), "notes.txt"]


def test_the_folder_itself_may_not_be_a_link(maps, tmp_path):
    (maps / "lane.txt").write_text(lane("Mill Lane"))
    (tmp_path / "maps").symlink_to(maps)
    listing = own_maps.list_maps(tmp_path)
    assert not listing.stamps and "is a link" in listing.trouble
