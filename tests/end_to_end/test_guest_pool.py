"""Guests share a process, and one's trouble is not another's."""

import asyncio
import os
import shutil
import signal
import socket
from contextlib import closing, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from bc_client.guest import Guest
from bc_shared.relay import Press, Visit
from tests.support.pages import link_of
from tests.support.processes import ssh
from tests.support.terminals import DOWN

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is not installed")

# In the guests' process, a key can fail at once, fail in a timer, or never end; and one guest cannot even begin.
BAD_KEYS = """
    import sys
    import bc_shared.relay
    bc_shared.relay.STALL_SECONDS = {stall}
    if "bc_client.cli.guests" in sys.orig_argv:
        from bc_client.screen.front_end import ScreenMode
        usual = ScreenMode.press
        def press(self, key):
            if key == "@":
                raise KeyError("private words")
            if key == "#":
                self.ui.terminal.later(0, lambda: 1 / 0)
            while key == "$":
                pass
            usual(self, key)
        ScreenMode.press = press
        from bc_client.guest import Guest
        begin = Guest.__init__
        Guest.__init__ = lambda self, visit, writer: 1 / 0 if visit.name == "Jinx" else begin(self, visit, writer)
"""


@pytest.fixture
def with_bad_keys(serve, write, tmp_path):
    def start(stall=20):
        write("sitecustomize.py", BAD_KEYS.format(stall=stall))
        return serve("--ssh-port", 0, "--turn-timer", 0, env={**os.environ, "PYTHONPATH": str(tmp_path)})

    return start


def test_a_fault_ends_only_that_guest(with_bad_keys, bare_page, pty):
    server = with_bad_keys()
    ana, bo = (bare_page(link_of(server)).knock(name).shows(name) for name in ("Ana", "Bo"))
    cy = pty(ssh(server, "Cy")).shows("3 Cy")
    (process,) = server.children
    assert bo.send("Press", key="@").next("refused")[0] == "fault"
    assert cy.press("#").exit_status() == 1
    assert b"Your screen on the host failed." in cy.raw.rpartition(b"\x1b[?1049l")[2]
    assert bare_page(link_of(server)).knock("Jinx").next("refused")[0] == "fault"
    lost = pty(ssh(server, "Di/no[room"))
    assert lost.exit_status() == 1 and b"letters, digits" in lost.raw
    ana.send("Line", text="still here", key="t").shows("Ana: still here")
    assert server.children == [process]
    assert "Bo failed: KeyError" in server.log and "Cy failed: ZeroDivisionError" in server.log
    assert "private words" not in server.log


def test_a_flood_of_keys_ends_only_that_guest(serve, bare_page):
    server = serve("--players", 2)
    ana, pest = (bare_page(link_of(server)).knock(name) for name in ("Ana", "Pest"))
    pest.shows("Turn 1/")
    (process,) = server.children
    with suppress(ConnectionClosed):
        for key in ("?", "escape") * 1000:
            pest.send("Press", key=key)
    assert "a second" in pest.next("refused")[1]
    ana.send("Line", text="still here", key="t").shows("Ana: still here")
    assert server.children == [process]


async def test_a_guest_who_has_had_their_share_of_the_process_is_made_to_wait(monkeypatch):
    now, (ours, theirs) = [0.0], socket.socketpair()
    monkeypatch.setattr("bc_client.clock.now", lambda: now[0])
    monkeypatch.setattr("bc_client.guest.thread_time", lambda: now[0])
    _, writer = await asyncio.open_connection(sock=ours)
    with theirs, closing(writer):
        guest = Guest(Visit("127.0.0.1:1", "", "Pest", ""), writer)
        for seconds, pause in ((0.5, 0), (0.5, 0), (1, 2.5)):
            with guest.working():
                now[0] += seconds
            assert guest.pause == pause
        guest.waiting.put_nowait(Press("x"))
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(anext(guest.inputs()), 0.01)
        now[0] += 2.5
        assert await anext(guest.inputs()) == Press("x")
        guest.send(bytes(10**7))  # which is never read
        assert guest.pause > 0


@pytest.mark.parametrize("how", ["killed", "stuck"])
def test_if_a_process_dies_its_guests_come_back_by_themselves(with_bad_keys, bare_page, pty, how):
    server = with_bad_keys(stall=4 if how == "stuck" else 20)
    ana = bare_page(link_of(server)).knock().shows("Ana")
    bo = pty(ssh(server, "Bo")).shows("2 Bo")
    ana.send("Press", key="enter").shows("Turn 1/")
    bo.shows("Turn 1/").resize(120, 40).press(DOWN).shows("Steps 1/")
    (process,) = server.children
    os.kill(int(process), signal.SIGKILL) if how == "killed" else ana.send("Press", key="$")
    ana.next("seated")
    ana.shows("Turn 1/")
    bo.until(lambda: bo.raw.count(b"\x1b[?1049h") == 2).shows("Steps 1/", "Bo (you)").until(
        lambda: "help" in bo.rows[-1]
    )
    ana.send("Line", text="hello again", key="t")
    bo.shows("Ana: hello again")
    assert process not in server.children


def test_the_process_serves_nobody_but_the_server(serve, bare_page):
    server = serve()
    bare_page(link_of(server)).knock().shows("Ana")
    (process,) = server.children
    sockets = {link.readlink().name for link in Path(f"/proc/{process}/fd").iterdir()}
    listed = (line.split() for line in Path(f"/proc/{process}/net/tcp").read_text().splitlines())
    (address,) = (row[1] for row in listed if row[3] == "0A" and f"socket:[{row[9]}]" in sockets)
    host, port = address.split(":")
    assert host == "0100007F"
    with socket.create_connection(("127.0.0.1", int(port, 16)), timeout=30) as stranger, suppress(ConnectionResetError):
        stranger.sendall(
            b'{"address": "127.0.0.1:%d", "password": "guess", "name": "Eve", "token": ""}\n' % server.port
        )
        assert stranger.recv(1) == b""
