"""The lesson, the daily town and the records, through the real commands."""

import json
import re
import resource
import shutil
import zlib
from concurrent.futures import ThreadPoolExecutor

import msgspec

from bc_shared.cli import data_home
from bc_shared.replay import FILE_HEADER
from tests.support.old_files import FIXTURES
from tests.support.processes import run

LESSON = (
    "eee,neeee,see,eeee,ees,ee,e,ee,wssss,sssse,wwww,nnwww,sswww,wwww,nnnn,knock ssse,nnne,eeeee,bat 17 4,ee,"
).replace(",", "\n")


def recorded(name="records.jsonl"):
    return [json.loads(line) for line in (data_home() / name).read_text().splitlines()]


def test_plain_takes_the_lesson_and_remembers_it():
    said = run("bc-play", "--plain", input=f"lesson\nstart\n{LESSON}next\n").stdout
    assert "New here? The lesson takes five minutes." in said
    assert "6 of 8: Knock. Knock, and he comes to this tile." in said
    assert said.index("Lesson learnt") < said.index("Type next to pick it") < said.index("Difficulty: easy.")
    said = run("bc-play", "--plain", input="records\nreplays\nreplay 1\nreplay 7\nquit\n").stdout
    for words in ("The Lesson: won 1 of 1.", "The Lesson. Lesson learnt.", "kills a guard", "There is no replay 7."):
        assert words in said
    assert "The Lesson  Lesson learnt" in run("bc-replay", "--list").stdout


def test_two_programs_finish_the_daily_together_and_leave_their_owners_records_alone(serve, json_client):
    server = serve("--map", "daily", "--players", 2)
    ana, bo = json_client(server.address, "Ana"), json_client(server.address, "Bo")
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda client: client.play(lambda view: {"steps": ""}), (ana, bo)))
    for ending in (ana.lines[-2], bo.lines[-2]):
        assert re.fullmatch(r"Blood Chalice \d{4}-\d\d-\d\d: \w+ at 0/\d+, score 0, party of 2", ending["share"])
        assert ending["records"] == ["Daily streak: 1 day."]
    assert sorted(line["seat"] for line in recorded("bot-records.jsonl")) == [1, 2]
    assert not (data_home() / "records.jsonl").exists()


def test_records_that_cannot_be_kept_do_not_stop_the_game():
    (data_home() / "records.jsonl").mkdir(parents=True)
    played = run("bc-play", "--plain", "--map", "lesson", "--players", 1, input=LESSON)
    assert played.returncode == 0
    assert "Lesson learnt" in played.stdout and "Your records could not be saved" in played.stdout


def test_a_replay_that_holds_more_than_any_game_is_refused_and_the_rest_are_listed():
    folder = shutil.copytree(FIXTURES / "replays", data_home() / "replays")
    sound = sorted(folder.iterdir())
    data, count = sound[0].read_bytes(), 20_000_000
    parts = msgspec.msgpack.decode(zlib.decompress(data[len(FILE_HEADER) :]), type=dict[str, msgspec.Raw])
    parts["ending"] = msgspec.Raw(b"\xdd" + count.to_bytes(4) + b"\x90" * count)
    (folder / "huge.bcreplay").write_bytes(FILE_HEADER + zlib.compress(msgspec.msgpack.encode(parts)))
    listed = run("bc-replay", "--list", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29)))
    assert (listed.returncode, listed.stderr) == (0, "") and "Cannot be read" in listed.stdout
    assert len(listed.stdout.splitlines()) > len(sound) and listed.stdout.count("Cannot be read") == 1


def test_plain_puts_a_game_aside_goes_on_with_it_and_discards_it():
    said = run("bc-play", "--plain", "--map", "village", input="start\nwait\nwait\nput aside\nquit\n").stdout
    assert "Turn 3" in said
    said = run("bc-play", "--plain", "--new", input="continue 1\nstart\nquit\n").stdout
    assert "The Village" in said and "Turn 3" in said and "Turn 1 " not in said
    assert "The Village" in run("bc-play", "--games").stdout
    run("bc-play", "--plain", "--new", input="discard 1\nno\nquit\n")
    assert "The Village" in run("bc-play", "--games").stdout
    run("bc-play", "--plain", "--new", input="discard 1\nyes\nquit\n")
    assert "The Village" not in run("bc-play", "--games").stdout


def test_a_try_at_the_daily_town_counts_though_it_was_left_at_another_table(tmp_path):
    run("bc-play", "--plain", "--map", "daily", "--data-dir", tmp_path / "elsewhere", input="start\nwait\nquit\n")
    said = run("bc-play", "--plain", "--map", "daily", input="start\n" + "wait\n" * 70).stdout
    assert ", try 2" in said


def test_an_order_that_names_a_turn_that_has_gone_is_not_played(serve, json_client):
    server = serve("--players", 2, "--turn-timer", 1)
    ana = json_client(server.address, "Ana")
    ana.next("lobby")
    bo = json_client(server.address, "Bo")
    start = ana.next("view", turn=1)["you"]
    for turn in (1, 2):
        bo.next("view", turn=turn)
        if turn == 2:
            ana.send(steps="S", turn=1)
            assert "turn" in ana.next("error")["message"].lower()
        bo.send(steps="")
    assert ana.next("view", turn=3)["you"] == start
