"""bc-sim --program, with real commands."""

import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import command, eventually, run

MANUALS_BOT = re.search(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs" / "bots.md").read_text(), re.S)[1]
LANE = "goal = 6\n\n#########\n#C1.2.P.#\n#....P.P#\n#########\n"
TALE = """
    format = 1
    [[ranks]]
    name = "Plain"
    [[ranks]]
    name = "Hasty"
    turns = -1
    [[nights]]
    map = "lane.txt"
    goal = 1
    dawn = 12
    [[nights]]
    map = "lane.txt"
    goal = 1
    dawn = 12
"""
# It and a child of its own note their process ids, and never join.
SLEEPER = """
    import os, subprocess, sys, time
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(140)"])
    with open("pids", "a") as pids:
        print(os.getpid(), child.pid, file=pids)
    time.sleep(140)
"""


@pytest.fixture
def flags(write, tmp_path, monkeypatch):
    """flags(source) has that bot play one game in the lane."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    write("lane.txt", LANE)

    def flags(source):
        bot = shlex.join([sys.executable, str(write("my bot.py", source))])
        return "--map", "lane.txt", "--games", 1, "--program", bot

    return flags


def report(*flags):
    result = run("bc-sim", *flags, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_the_manuals_bot_is_reported_on_as_a_built_in_one_and_leaves_no_files(flags, tmp_path):
    ours = report(*flags(MANUALS_BOT), "--players", 2, "--games", 3, "--jobs", 2)
    assert ours.keys() == report("--map", "lane.txt", "--games", 1).keys()
    assert (ours["games"], ours["wins_by_seat"], ours["outcomes"]) == (3, [3, 3], {"victory": 3})
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["lane.txt", "my bot.py", "scratch"]


def test_the_flags_choose_the_game_and_the_bot_need_not_start_it(flags, write):
    bot = MANUALS_BOT.replace('"order": "start"', '"order": "choose", "key": "map", "value": "city"')
    bot += '        elif message["type"] == "ending":\n            print(message["seed"], file=open("seeds", "a"))\n'
    rules = write("short.toml", "dawn = 1")
    ours = report(*flags(bot), "--rules", rules, "--seed", 41, "--games", 2, "--jobs", 1)
    assert ours["outcomes"] == {"dawn": 2}
    assert Path("seeds").read_text().split() == ["41", "42"]


def test_the_command_is_run_again_for_each_night_of_one_run(flags, write):
    bot = MANUALS_BOT + (
        '        elif message["type"] == "terrain":\n            print(message["dawn"], file=open("nights", "a"))\n'
    )
    write("pack.toml", TALE)
    write("lane.txt", LANE.removeprefix("goal = 6\n"))
    ours = report(*flags(bot), "--map", ".", "--players", 2, "--rank", 2)
    assert (ours["games"], sum(night["played"] for night in ours["nights"].values())) == (1, 2)
    dawns = Path("nights").read_text().split()
    assert len(dawns) == 4 and dawns[:2] == ["11", "11"]  # as the rank has it


@pytest.mark.parametrize(
    ("source", "more", "words"),
    [
        ("", ("--program", "no-such-command"), ["cannot start (No such file"]),
        ("", ("--program", "python 'bot.py"), ["cannot start (No closing quotation"]),
        ("", (), ["ended before the game did"]),
        (MANUALS_BOT.replace('view["you"],', "1 / 0,"), (), ["failed with status 1", "ZeroDivisionError"]),
        (MANUALS_BOT + "sys.exit(3)", (), ["failed with status 3"]),
        ("while True: print('\\x1b[2Jrubbish ' * 999)", ("--patience", 2), ["took no seat", "rubbish"]),
        (
            MANUALS_BOT.replace("choose(message) |", '{"order": "dance"} |'),
            ("--patience", 8),
            ["gave no order for turn 1", "'dance' is not a standing order"],
        ),
    ],
    ids=["missing", "misquoted", "quits", "crashes", "fails afterwards", "babbles", "is refused"],
)
def test_a_command_that_goes_wrong_gets_a_short_error(flags, source, more, words):
    result = run("bc-sim", *flags(source), "--seed", 7, *more)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("bc-sim: in the game of seed 7, ")
    assert all(each in result.stderr for each in words), result.stderr
    assert len(result.stderr) < 2500 and "\x1b" not in result.stderr


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_it(flags, tmp_path, ending):
    pids = tmp_path / "pids"
    with subprocess.Popen(command("bc-sim", *flags(SLEEPER), "--games", 5, "--jobs", 2), stderr=subprocess.PIPE) as sim:
        eventually(lambda: pids.exists() and len(pids.read_text().split()) == 4)
        assert all(map(is_running, pids.read_text().split()))
        sim.send_signal(ending)
        assert b"Traceback" not in sim.stderr.read()
    eventually(lambda: not any(map(is_running, pids.read_text().split())))
    if ending != signal.SIGKILL:
        assert (sim.returncode, list((tmp_path / "scratch").iterdir())) == (128 + ending, [])
