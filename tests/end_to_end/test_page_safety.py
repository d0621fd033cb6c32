"""Who is let in through the page, and what is served to anyone else."""

import json
import os
from contextlib import suppress
from http.client import HTTPConnection
from importlib import resources
from itertools import cycle

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from bc_shared.seat_codes import new_code
from tests.support.pages import link_of
from tests.support.processes import eventually, one_line_mistake, run


def get(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def test_only_the_pages_own_files_are_served_and_they_are_small(serve):
    server = serve()
    _, headers, page = get(server, "/")
    files = [get(server, f"/{file.name}") for file in (resources.files("bc_server") / "page").iterdir()]
    assert all(status == 200 for status, _, _ in files) and sum(len(body) for _, _, body in files) < 200_000
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    own = f"127.0.0.1:{server.port}"  # Safari 15 needs it spelt out
    assert policy.endswith(f"connect-src 'self' ws://{own} wss://{own}")
    assert get(server, "/", Host="a; script-src *")[1]["Content-Security-Policy"].endswith("connect-src 'self'")
    assert get(server, "/friday?from=chat")[2] == page
    for path in ("/../logs.py", "/%2e%2e/logs.py", "/page/page.js", "//page.js", "/tables.db", "/__init__.py"):
        assert get(server, path)[0] == 404


def test_no_client_starts_without_the_key_and_the_password(serve, bare_page):
    server = serve("--password", "garlic")
    link = link_of(server)
    assert "garlic" not in link
    for fields, cause in [
        ({"key": "", "password": "garlic"}, "key"),
        ({"key": "é" * 22, "password": "garlic"}, "key"),
        ({}, "password"),
        ({"password": "onion"}, "password"),
        ({"password": "garlic", "code": "oops"}, "code"),
        ({"password": "garlic", "code": new_code(), "typed_code": True}, "code"),
        ({"password": "garlic", "watch": "yes"}, "hello"),
    ]:
        assert bare_page(link).knock(**fields).receive()[:2] == ["refused", cause]
    bare_page(link).knock("Bo", password="garlic").next("frame")
    eventually(lambda: "Bo took seat 1" in server.log)
    assert "Ana" not in server.log and link.partition("#")[2] not in server.log


def test_a_foreign_page_is_refused_even_with_the_key(serve, bare_page, raw):
    server = serve("--public-url", "HTTPS://Game.Example.org:443/")
    assert link_of(server).startswith("https://game.example.org/#")
    link = link_of(server).replace("https://game.example.org", f"http://127.0.0.1:{server.port}")
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1", "https://game.example.org.example"):
        with pytest.raises(InvalidStatus, match="403"):
            bare_page(link, origin=origin, additional_headers={"X-Forwarded-Host": origin.partition("//")[2]})
    with pytest.raises(InvalidStatus, match="403"):  # nor may our own page speak the game's protocol, keyless
        raw(server.url, origin=f"http://127.0.0.1:{server.port}")
    bare_page(link, origin="https://game.example.org").knock().next("seated")


def test_a_trusted_proxy_need_not_say_which_host_was_asked_for_but_is_believed_if_it_does(serve, bare_page):
    link, origin = link_of(serve("--trusted-proxy", "127.0.0.1")), "https://game.example.org"
    for headers in ({}, {"X-Forwarded-Host": "game.example.org"}):
        assert bare_page(link, origin=origin, additional_headers=headers).knock(key="").receive()[1] == "key"
    with pytest.raises(InvalidStatus, match="403"):
        bare_page(link, origin=origin, additional_headers={"X-Forwarded-Host": "other.example.org"})


def test_each_limit_is_stated_and_a_closed_tab_makes_room(serve, bare_page, raw):
    server = serve("--max-browsers", 1, "--max-per-address", 1)
    link = link_of(server)
    ana = bare_page(link).knock().shows("Ana")
    assert "Your address has too many" in bare_page(link).receive()[2]
    assert "room for only 1 in browsers" in bare_page(link, "127.0.0.2").knock("Bo").receive()[2]
    with pytest.raises(InvalidStatus, match="429"):
        raw(server.url)
    with suppress(ConnectionClosed):
        for _ in range(2000):
            ana.send("Pulse")
    assert "50 messages a second" in ana.next("refused")[1]
    for name, source in (("Bo", "127.0.0.3"), ("Cy", "127.0.0.4")):

        def seated(name=name, source=source):
            return (page := bare_page(link, source).knock(name)).receive()[0] == "seated" and page

        eventually(seated).kill()


def test_a_page_that_falls_behind_is_sent_the_latest_screen_and_not_a_backlog(serve, bare_page):
    page, unanswered = bare_page(link_of(serve("--players", 1))).knock().shows("Turn 1/"), 0
    for key in cycle(["?", "escape"]):
        unanswered += page.send("Press", key=key).next("frame")[1]
        if unanswered == 3:
            break
    for key in ("escape", "m", "escape", "q"):
        page.send("Press", key=key)
    assert "Quit?" in json.dumps(page.send("Painted").next("frame"))


def test_the_link_outlives_a_restart_and_no_web_turns_it_off(serve, bare_page):
    server = serve()
    link, key_file = link_of(server), server.folder / "saves" / "web_key"
    assert len(link.partition("#")[2]) >= 22 and key_file.stat().st_mode & 0o077 == 0
    server.kill()
    server.start()
    assert link_of(server) == link and len(server.children) == 1
    server.kill()
    server.start("--no-web")
    assert "http" not in server.banner and get(server, "/")[0] == 426 and not server.children
    with pytest.raises(InvalidStatus, match="403"):
        bare_page(link)
    server.kill()
    key_file.write_text("")
    flags = ("--host", "127.0.0.1", "--port", 0, "--data-dir", key_file.parent)
    assert "web_key is damaged" in one_line_mistake(run("bc-server", *flags))
    assert "16 to 128" in one_line_mistake(run("bc-server", *flags, env={**os.environ, "BC_WEB_KEY": "short"}))
