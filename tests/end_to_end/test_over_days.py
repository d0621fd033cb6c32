"""A game over days, its alerts and the daily board, through the real commands."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from bc_client.attention import CALL
from tests.support.processes import command, eventually, one_line_mistake, run
from tests.support.terminals import DOWN, ENTER, RIGHT

SECRET = "s3cret-hook"


class Channel(ThreadingHTTPServer):
    """A chat service, which `behaves` "well", "fails" or "hangs"."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Post)
        self.behaves, self.heard, self.closing = "well", [], threading.Event()
        self.url = f"json://127.0.0.1:{self.server_port}/{SECRET}"


class Post(BaseHTTPRequestHandler):
    def do_POST(self):
        behaves = self.server.behaves
        self.server.heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"])
        if behaves == "hangs":
            self.server.closing.wait()
        else:
            self.send_response(200 if behaves == "well" else 500)
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def channel():
    with Channel() as channel:
        threading.Thread(target=channel.serve_forever, args=(0.02,), daemon=True).start()
        yield channel
        channel.closing.set()
        channel.shutdown()


@pytest.fixture
def look_in(tmp_path, monkeypatch):
    def look_in(server, name, typed, *flags):
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / name.encode().hex()))
        return run("bc-client", server.address, "--plain", "--name", name, *flags, input=typed).stdout

    return look_in


def test_two_who_never_meet_play_a_night_through_a_kill_and_their_channel_hears_of_it(serve, write, channel, look_in):
    flags = ("--map", "village", "--rules", write("short.toml", "dawn = 3\n"), "--wait-for-absent", "--players", 2)
    server, bo = serve(*flags, "--password", "hunter2", "--notify", channel.url), "@everyone <b>"
    password = ("--password", "hunter2")
    look_in(server, "Ana", "quit\n", *password)
    assert "You can leave: your order is kept" in look_in(server, bo, "say see you\nwait\n", *password)
    eventually(lambda: channel.heard)
    server.kill()
    server.start()
    channel.behaves = "fails"
    said = look_in(server, "Ana", "wait\nwait\n", *password)
    assert f"{bo} said, just now: see you" in said and "Turn 2 of 3" in said
    eventually(lambda: "an alert could not be sent" in server.log)
    channel.behaves = "hangs"
    assert "One turn was played while you were away.\nTurn 1: " in look_in(server, bo, "wait\nwait\n", *password)
    eventually(lambda: len(channel.heard) == 3)
    channel.behaves = "well"
    assert "Seed " in look_in(server, "Ana", "wait\n", *password)
    eventually(lambda: len(channel.heard) == 4)
    assert channel.heard[:3] == [
        "Turn 1 of The Village waits for Ana.",
        "Turn 2 of The Village waits for everyone b.",
        "Turn 3 of The Village waits for Ana.",
    ]
    assert channel.heard[3].startswith("The Village is over for Ana and everyone b: ")
    assert SECRET not in server.log + server.banner and SECRET.encode() not in server.stored


def test_an_address_that_is_none_is_refused_without_being_shown(tmp_path):
    refusal = run("bc-server", "--notify", f"nonsense://{SECRET}", "--data-dir", tmp_path, "--host", "127.0.0.1")
    assert "no address that Apprise knows" in one_line_mistake(refusal) and SECRET not in refusal.stderr


def test_the_terminal_rings_and_sets_its_title_when_it_is_the_last(serve, pty, write, tmp_path):
    write("sitecustomize.py", "import bc_client.attention\nbc_client.attention.QUIET_SECONDS = 0.5\n")
    server = serve("--map", "village", "--players", 2, "--turn-timer", 0)
    ana, bo = (
        pty(command("bc-client", server.address, "--name", name), PYTHONPATH=str(tmp_path)) for name in ("Ana", "Bo")
    )

    def rings(screen):
        return screen.raw.count(b"\a") - screen.raw.count(b"\x1b]2;")

    for screen in (ana, bo):
        screen.shows("Turn 1/")
    assert not bo.screen.title
    ana.press(RIGHT).press(ENTER).shows("Waiting for Bo")
    bo.until(lambda: rings(bo) == 1 and CALL in bo.screen.title).press(ENTER).shows("Turn 2/")
    assert CALL not in bo.screen.title and rings(ana.shows("Turn 2/")) == 0


def test_the_board_is_in_plain_in_json_and_on_the_screen(serve, look_in, json_client, pty):
    server = serve()
    said = look_in(server, "Ana", "daily\nstart\ngive up\nboard\n")
    assert "This is a side table" in said and "Ana: gave up." in said
    bo = json_client(server.address, "Bo")
    bo.send(order="watch", text="Ana")
    assert "Play today's town" in bo.next("error")["message"]
    bo.send(order="board")
    assert [(each["name"], each["today"]) for each in bo.next("board")["standings"]] == [("Ana", "gave up")]
    cy = pty(command("bc-client", server.address, "--name", "Cy"))
    cy.shows("D daily").press("D").shows("Ana", "gave up", "p play alone").press("p").shows("side table")
    cy.press(ENTER).shows("Turn 1/").press("qgy").shows("Given up").press("D").shows("Cy", "You can watch the others")
    cy.press(DOWN).shows("watch replay").press(ENTER).shows("Showing the whole map")
