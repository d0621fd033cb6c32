"""Odd keys play no turn, and the terminal is always handed back as it was found."""

import re
import shutil
import signal
import subprocess
import termios
from pathlib import Path

import pytest

from tests.support.processes import command, eventually
from tests.support.terminals import ENTER, ESC

QUIET = "events = {knight = 0, zombie = 0, peasant = 0}\npeasant.move = 0\ngoal = 3"
MAP = "############\n#C1.......P#\n#..........#\n############"


@pytest.fixture
def client(serve, write):
    server = serve("--map", write("map.txt", MAP), "--rules", write("rules.toml", QUIET), "--players", 1)
    return command("bc-client", server.address, "--name", "Ana")


def is_restored(terminal):
    modes = {int(mode): state for mode, state in re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.raw)}
    return {mode for mode, state in modes.items() if state == b"h"} == {7, 25}  # wrapping and the cursor


def echoes(terminal):
    return termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO


def test_editing_keys_the_keypad_and_other_layouts_play_no_turn_by_accident(client, pty):
    ana = pty(client).shows("Turn 1/400")
    ana.press("tto the cup\x1b\x7fchal\x03").shows("Quit?").press("dddddn").shows("Say: to the chal")
    ana.press("ice\r\n").shows("Ana: to the chalice")
    ana.press("\x1bOv6\x1b[97;5u\x1bd\x1b]11;rgb:dddd/dddd/dddd\x07").shows("Steps 2/5")
    ana.press("\x1bOq").shows("no diagonal steps")
    ana.press("S").shows("Is Caps Lock on? 'S'").press("R").shows("Is Caps Lock on? A capital R")
    ana.press("в").shows("keyboard layout", "Turn 1/400")
    ana.press("?").shows("Pour 3 blood").press("\x1b[<65;9;9M").until(lambda: "Pour 3 blood" not in ana.text)
    ana.shows("Help").press(ESC).shows("Steps 2/5")
    ana.press("\x1bOM").shows("Turn 2/400").press("z").shows("#C··1")
    ana.screen.reset()
    ana.press("\x0c").shows("Turn 2/400", "#C··1")


@pytest.mark.parametrize(
    "number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT], ids=lambda number: number.name
)
def test_a_killed_client_restores_the_terminal_and_says_why(client, pty, number):
    ana = pty(client).shows("Turn 1/400")
    assert not is_restored(ana) and not echoes(ana)
    ana.child.kill(number)
    assert ana.exit_status() == 128 + number
    assert is_restored(ana) and echoes(ana) and f"stopped by {number.name}" in ana.text


def test_so_does_one_killed_while_it_asks_for_the_password(pty):
    ana = pty(command("bc-client", "127.0.0.1:1", "--password")).shows("Password:")
    ana.child.kill(signal.SIGTERM)
    assert ana.exit_status() == 128 + signal.SIGTERM and echoes(ana)


@pytest.mark.skipif(not shutil.which("bash") or not Path("/proc").exists(), reason="it needs bash and /proc")
def test_suspending_hands_the_terminal_to_the_shell_and_fg_takes_it_back(client, pty):
    shell = pty(["bash", "--norc", "--noediting"], PS1="ready> ").shows("ready>")
    shell.press(" ".join(client) + ENTER).shows("Turn 1/400")
    (pid,) = Path(f"/proc/{shell.child.pid}/task/{shell.child.pid}/children").read_text().split()
    for steps, way in enumerate(["Ctrl-Z", "-TSTP", "-STOP"], 1):
        stops = shell.raw.count(b"Stopped")
        if way == "Ctrl-Z":
            shell.press("\x1a")
        else:
            subprocess.run(["bash", "-c", f"kill {way} {pid}"], check=True)
        shell.until(lambda stops=stops: shell.raw.count(b"Stopped") > stops)
        assert is_restored(shell) or way == "-STOP"  # which no program can see coming
        shell.screen.reset()
        shell.press("fg\n\nddddd").shows("Turn 1/400")
        eventually(lambda: not echoes(shell))
        shell.press("\x1b[C").shows(f"Steps {steps}/5")
    shell.press("qy").until(lambda: is_restored(shell))


def test_the_command_for_the_replay_can_be_pasted(client, pty):
    ana = pty(client, PATH="/usr/bin:/bin").shows("Turn 1/400").press("A" + ENTER).shows("holds enough")
    ana.press("c" + ENTER)
    assert ana.shows("Victory", "bc-replay").press("qy").exit_status() == 0
    pty(["sh", "-c", ana.raw.decode().splitlines()[-1]], PATH="/usr/bin:/bin").shows("the whole map")
