"""A port that is open to the internet: passwords, TLS, limits, and clients that behave badly."""

import os
import socket
import subprocess
import time
from contextlib import suppress

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.processes import eventually, one_line_mistake, run


def test_the_password_comes_by_flag_or_environment(serve, json_client):
    server = serve("--password", "gärlic", "--players", 1)
    assert "needs a password" in one_line_mistake(run("bc-client", server.address, "--json"))
    assert "is wrong" in one_line_mistake(run("bc-client", server.address, "--json", "--password", "onion"))
    assert '"view"' in run("bc-client", server.address, "--json", env={**os.environ, "BC_PASSWORD": "gärlic"}).stdout
    assert "gärlic" not in server.log + server.banner and "onion" not in server.log


def test_guessing_in_parallel_is_cut_short_and_other_addresses_are_unaffected(serve, raw):
    server = serve("--password", "garlic")
    guessers = [raw(server.url, source="127.0.0.9") for _ in range(12)]
    for number, guesser in enumerate(guessers):
        guesser.hello(password=f"guess {number}")
    assert raw(server.url).hello(password="garlic").receive()[0] == "table"
    assert guessers[-1].next("refused")[:2] == ["busy", "Too many wrong passwords from your address. Wait a little."]


def test_tls_with_a_self_signed_certificate_that_the_client_is_told_to_trust(serve, json_client, tmp_path):
    def certificate(name):
        made = tmp_path / f"{name}.pem", tmp_path / f"{name}.key"
        config = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=blood-chalice"
        subprocess.run([*config.split(), "-out", made[0], "-keyout", made[1]], check=True, capture_output=True)
        return made

    (ours, key), (other, _) = certificate("ours"), certificate("other")
    server = serve("--tls-cert", ours, "--tls-key", key, "--players", 1)
    assert json_client(server.address, "Ana", "--trust", ours).next("view")["awaiting"]
    assert "--trust" in one_line_mistake(run("bc-client", server.address, "--json"))
    assert "do not trust" in one_line_mistake(run("bc-client", server.address, "--json", "--trust", other))
    assert "wss://" in one_line_mistake(run("bc-client", server.address.removeprefix("wss://"), "--json"))


def test_another_protocol_version_is_told_which_side_to_upgrade(serve, raw):
    code, message, retry = raw(serve().url).hello(protocol=2, name=["anything"]).next("refused")
    assert (code, retry) == ("protocol", False) and "Upgrade the server" in message


def test_rubbish_gets_errors_and_the_seat_plays_on(serve, raw):
    server = serve("--players", 1)
    client = raw(server.url).hello()
    deep = b"\x91" * 500 + b"\x00"
    for rubbish, complaint in [
        ("text", "binary frames"),
        (b"\xc1", "not valid msgpack"),
        (deep, "nested too deeply"),
        (msgpack.packb({1: 2}), "not valid msgpack"),
        (msgpack.packb({"type": "\x1b[2Jplay"}), "'[2Jplay'"),
        (msgpack.packb({"type": "play", "turn": "one"}), "$.turn"),
        (msgpack.packb({"type": "say", "text": "x" * 241}), "240 characters"),
    ]:
        client.websocket.send(rubbish)
        assert complaint in client.next("error")[0]
    assert client.send("play", turn=1, steps="S").next("change")[0][:2] == [1, 2]
    assert "\x1b" not in server.log


def test_an_oversized_message_ends_the_connection_with_the_limit(serve, raw):
    client = raw(serve().url).hello().send("say", text="x" * 5000)
    with pytest.raises(ConnectionClosed, match=r"1009.*4096"):
        client.next("chat")


def test_a_silent_connection_is_dropped(serve, raw):
    server = serve()
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as mute:
        assert "No hello came" in raw(server.url).next("refused")[1]
        with suppress(ConnectionResetError):
            assert mute.recv(1) == b""


def test_a_web_page_cannot_connect_and_nothing_is_compressed(serve, raw):
    server = serve()
    with pytest.raises(InvalidStatus, match="403"):
        raw(server.url, origin="http://localhost")
    assert raw(server.url).websocket.protocol.extensions == []


def test_connections_are_limited_by_address_and_in_all(serve, raw):
    server = serve("--max-per-address", 2, "--max-connections", 3)
    first, _ = (raw(server.url).hello(watch=True) for _ in range(2))
    assert "Your address has too many" in one_line_mistake(run("bc-client", server.address, "--json"))
    raw(server.url, source="127.0.0.2").hello(watch=True)
    with pytest.raises(InvalidStatus, match="429"):
        raw(server.url, source="127.0.0.3")
    first.kill()
    eventually(lambda: "left" in server.log)
    assert raw(server.url, source="127.0.0.3").hello().receive()[0] == "table"


def test_only_a_trusted_proxy_is_believed_and_only_its_own_entry(serve, raw):
    server = serve("--max-per-address", 1, "--trusted-proxy", "127.0.0.1")

    def forwarded(addresses, **options):
        return raw(server.url, additional_headers={"X-Forwarded-For": addresses}, **options)

    forwarded("127.0.0.21"), forwarded("127.0.0.22"), forwarded("127.0.0.23", source="127.0.0.2")
    for addresses, source in [("127.0.0.24, 127.0.0.21", None), ("127.0.0.25", "127.0.0.2")]:
        with pytest.raises(InvalidStatus, match="429"):
            forwarded(addresses, source=source)


def bare_watcher(server, name):
    """A socket that no library reads from or answers on."""
    bare = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13"
    bare.sendall(f"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n{key}\r\n\r\n".encode())
    bare.recv(1000)
    hello = msgpack.packb({"type": "hello", "protocol": 1, "name": name, "watch": True})
    bare.sendall(bytes([0x82, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
    eventually(lambda: f"{name} is watching" in server.log)
    return bare


@pytest.mark.parametrize("frame", [b"\x82\x81\0\0\0\0\xc1", b"\x89\xfd" + bytes(129)], ids=["messages", "pings"])
def test_a_flood_is_refused_and_the_table_plays_on(serve, raw, frame):
    """The flood is half a minute's allowance, so that a slow server cannot earn it back while reading it."""
    server = serve("--players", 1)
    ana, heard = raw(server.url).hello("Ana"), b""
    with bare_watcher(server, "Pest") as pest:
        with suppress(ConnectionError):
            pest.sendall(frame * 2400)
        while msgpack.packb("refused") + msgpack.packb("flood") not in heard:
            heard += (more := pest.recv(65536))
            assert more, "it was cut off with no reason"
    assert ana.send("play", turn=1, steps="").next("change")


def test_a_client_that_stops_reading_is_cut_off_while_the_rest_play_on(serve, raw, write):
    """Each rematch sends the terrain again, a quarter of a megabyte of it, which soon fills every buffer."""
    vast = write("vast.txt", "\n".join(["#" * 500, "#C1".ljust(500, "#"), *["#" * 500] * 498]))
    server = serve("--map", vast, "--rules", write("blink.toml", "dawn = 1"))
    ana = raw(server.url).hello("Ana", program=True)
    with bare_watcher(server, "Deaf"):
        for _ in range(60):
            ana.send("start").send("play", turn=1).next("over")
            time.sleep(0.01)
            if "Deaf lost their connection" in server.log:
                break
        else:
            pytest.fail("15 MB were queued for a client that reads nothing")


def test_a_refusal_too_long_for_a_close_frame_still_arrives(serve, raw):
    code, message, _ = raw(serve().url).send("血" * 100).next("refused")
    assert code == "hello" and len(message.encode()) > 123


def test_messages_are_heard_in_order_however_they_are_split_or_bunched(serve, raw):
    client = raw(serve().url).hello()
    client.next("table")
    for number in range(0, 60, 3):
        first, second, third = (msgpack.packb({"type": "say", "text": str(number + n)}) for n in range(3))
        client.websocket.send([first[:5], first[5:]])
        client.websocket.socket.sendall(b"".join(bytes([0x82, 0x80 | len(m), 0, 0, 0, 0]) + m for m in (second, third)))
    assert [client.next("chat")[1] for _ in range(60)] == [str(number) for number in range(60)]
