"""The SSH server, with the real OpenSSH client."""

import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from bc_shared.cli import data_home
from bc_shared.seat_codes import new_code, token_of_code
from tests.support.processes import eventually, one_line_mistake, run, ssh
from tests.support.terminals import DOWN, ENTER

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is not installed")


def modes_left_on(output):
    """The terminal's private modes that were changed and not changed back."""
    latest = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", output))
    assert b"1049" in latest
    return [int(mode) for mode, state in latest.items() if (state == b"h") != (mode in (b"7", b"25"))]


def has_ended(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def last_words(output):
    return output.rpartition(b"\x1b[?1049l")[2].decode()


def test_a_friend_plays_resizes_and_quits_cleanly(serve, pty, tmp_path):
    server = serve("--map", "city", "--ssh-port", 0)
    ana = pty(ssh(server, "Ana")).shows("1 Ana", "Press Enter to start").press(ENTER).shows("Turn 1/400")
    ana.press(DOWN + ENTER).shows("Turn 2/400")
    ana.resize(120, 40).until(lambda: "help" in ana.rows[-1] and any("Ana (you)" in row[80:] for row in ana.rows))
    assert ana.press("qy").exit_status() == 0
    assert not (tmp_path / "data").exists()
    assert modes_left_on(ana.raw) == [] and "failed" not in last_words(ana.raw)
    assert all(re.fullmatch(r"[\d :-]{19} INFO .+", line) for line in server.log.splitlines())


def test_a_guests_records_and_replays_are_kept_at_the_table_and_apart_from_the_hosts(serve, pty):
    fixtures = Path(__file__).parents[1] / "fixtures"
    shutil.copytree(fixtures / "replays", data_home() / "replays")
    shutil.copy(fixtures / "records" / "v1.jsonl", data_home() / "records.jsonl")
    hosts = {path: path.read_bytes() for path in data_home().rglob("*.*")}
    server = serve("--map", "city", "--ssh-port", 0)
    ana = pty(ssh(server, "Ana")).shows("New here?").press("v").shows("No replay yet")
    ana.press("q").shows("New here?").press(ENTER).shows("Turn 1/400").press("qgy").shows("Given up", "view replay")
    ana.press("b").shows("You have won 0 of 1 game.", "This table keeps them")
    user = re.search(r"Ana\+[\w-]{19}", ana.raw.decode())[0]
    server.kill(), server.start()
    ana = pty(ssh(server, user)).shows("Given up", "view replay")
    eventually(lambda: ana.press("l").pump(0.2) and "Enter start" in ana.text)
    ana.press("b").shows("You have won 0 of 1 game.").press("q").shows("Enter start")
    ana.press("v").shows("The City", "Given up").press(ENTER).shows("the whole map")
    assert {path: path.read_bytes() for path in data_home().rglob("*.*")} == hosts


@pytest.mark.parametrize(
    ("whom", "number", "reason"),
    [
        ("server", signal.SIGTERM, "The host stopped the server."),
        ("server's terminal", signal.SIGINT, "The host stopped the server."),
    ],
    ids=["server stopped", "ctrl-c at the server"],
)
def test_however_it_ends_the_terminal_is_restored_and_told_why(serve, pty, whom, number, reason):
    server = serve("--ssh-port", 0, "--players", 1, start_new_session=True)
    ana = pty(ssh(server, "Ana")).shows("Turn 1/400")
    (screen,) = map(int, server.children)
    os.kill({"server": server.process.pid, "server's terminal": -server.process.pid}[whom], number)
    assert ana.exit_status() == 1
    assert modes_left_on(ana.raw) == [] and reason in last_words(ana.raw)
    assert server.process.wait(20) == 0 and has_ended(screen)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise ModuleNotFoundError(name='asyncssh')", "needs the ssh extra"),
        ("import some_cipher", "No module named 'some_cipher'"),
        ("raise AttributeError('no more DSA')", "no more DSA"),
    ],
)
def test_a_library_that_does_not_load_is_reported_truly(write, tmp_path, source, cause):
    write("asyncssh.py", source)
    flags = ("--host", "127.0.0.1", "--port", 0, "--ssh-port", 0, "--data-dir", tmp_path, "--new")
    assert cause in one_line_mistake(run("bc-server", *flags, env={**os.environ, "PYTHONPATH": str(tmp_path)}))


def test_a_dropped_player_gets_their_own_seat_back(serve, pty):
    server = serve("--ssh-port", 0, "--players", 1)
    ana = pty(ssh(server, "Ana")).shows("Turn 1/400").press(ENTER).shows("Turn 2/400")
    user = re.search(r"Ana\+[\w-]{19}", ana.raw.decode())[0]
    ana.press("q").shows(f"To come back, ssh in as {user}@")
    ana.kill()
    (screens,) = server.children
    server.kill()
    eventually(lambda: has_ended(screens))
    server.start()
    pty(ssh(server, "Ana", strict="yes")).shows("1 Ana 2 (you, leader)")
    pty(ssh(server, user, strict="yes")).shows("1 Ana (you)", "Turn 2/400")


def test_a_seat_taken_with_another_client_opens_to_its_code(serve, pty, raw):
    server, code = serve("--ssh-port", 0, "--players", 1), new_code()
    raw(server.url).hello("Ana", token=token_of_code(code)).send("play", turn=1).next("change")
    pty(ssh(server, f"Ana+{code}")).shows("Turn 2/400", "Ana (you)")
    pty(ssh(server, "Ana+oops")).shows("not a seat code")


def test_the_password_and_the_limits_apply(serve, pty):
    server = serve("--ssh-port", 0, "--password", "garlic", "--max-per-address", 1)
    ana = pty(ssh(server, "Ana")).shows("assword:").press("onion\r")
    ana.until(lambda: ana.text.count("assword:") == 2).press("garlic\r").shows("Press Enter to start")
    pty(ssh(server, "Bo")).shows("has too many")


def test_a_huge_terminal_is_clamped(serve, pty):
    ana = pty(ssh(serve("--ssh-port", 0, "--players", 1), "Ana"), size=(600, 20)).shows("Turn 1/400", "Ana (you)")
    assert all(not row[400:].strip() for row in ana.rows)


def test_there_is_no_shell_no_forwarding_and_no_files(serve, tmp_path):
    server = serve("--ssh-port", 0)
    proof = tmp_path / "proof"
    for more, complaint in [
        (["-tt", f"touch {proof}"], "needs a terminal"),
        (["-T"], "needs a terminal"),
        (["-s", "sftp"], "subsystem request failed"),
        (["-W", f"127.0.0.1:{server.port}"], "open failed"),
        (["-N", "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:127.0.0.1:{server.port}"], "forwarding failed"),
    ]:
        result = subprocess.run(ssh(server, "Ana", *more), input="", capture_output=True, text=True, timeout=30)
        assert result.returncode != 0 and complaint in result.stderr
    assert not proof.exists() and "took seat" not in server.log


@pytest.mark.filterwarnings("ignore:.*deprecated")
async def test_a_flood_ends_that_session_only(serve, pty):
    import asyncssh

    server = serve("--map", "city", "--ssh-port", 0)
    ana = pty(ssh(server, "Ana")).shows("Press Enter to start")
    port = int(re.search(r"ssh -p (\d+)", server.banner)[1])
    bare = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None, "gss_host": None}
    async with asyncssh.connect("127.0.0.1", port, username="Pest", **bare) as pest:
        screen = await pest.create_process(term_type="xterm", encoding=None)
        shown = await screen.stdout.readuntil(b"\x1b[?1049h")
        for _ in range(50):
            pest.send_debug("z" * 10_000)  # unlike keys, these do not wait for the screen to take them
        shown += await screen.stdout.read()
    assert modes_left_on(shown) == [] and "You sent too much" in last_words(shown)
    ana.press(ENTER).shows("Turn 1/400")


def test_a_suspended_ssh_wakes_to_a_restored_terminal(serve, pty, write, tmp_path):
    write("sitecustomize.py", "import bc_server.guests.ssh as ssh; ssh.SILENT_SECONDS, ssh.PING_SECONDS = 4, 0.5")
    server = serve("--ssh-port", 0, "--players", 1, env={**os.environ, "PYTHONPATH": str(tmp_path)})
    ana = pty(ssh(server, "Ana")).shows("Turn 1/400")
    ana.child.kill(signal.SIGSTOP)
    eventually(lambda: "Ana lost their connection" in server.log)
    time.sleep(1.5)  # past the moment that the server gives any client to leave
    ana.child.kill(signal.SIGCONT)
    ana.exit_status()
    assert modes_left_on(ana.raw) == [] and "Nothing came from you" in last_words(ana.raw)
