"""What the library's own asyncio layer would do, were we using it: pings, closing, and failing."""

import asyncio

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from bc_server.net.admission import Admission
from bc_server.net.limited_connection import PING_SECONDS, PONG_SECONDS
from bc_shared import messages as m
from bc_shared.codec import encode
from tests.support.hosted import answer, heard, seated

UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(first_byte, payload):
    return bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload


async def bare(room_host, sent):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(room_host.url.split(":")[2].strip("/")))
    writer.write(sent)
    return reader, writer


async def all_replies_to(room_host, sent):
    reader, writer = await bare(room_host, sent)
    try:
        return await reader.read()
    finally:
        writer.close()


async def test_pings_go_on_while_they_are_answered_and_a_wrong_answer_is_none(room_host, skip):
    reader, writer = await bare(room_host, UPGRADE + frame(0x82, encode(m.Hello(m.PROTOCOL, watch=True))))
    await reader.readuntil(b"table")
    for right in (True, True, False):
        await skip(PING_SECONDS)
        await reader.readuntil(b"\x89\x04")
        ping = await reader.readexactly(4)
        writer.write(frame(0x8A, ping if right else b"guess") + frame(0x89, b"heard?"))
        await reader.readuntil(b"heard?")
    await skip(PONG_SECONDS)
    assert (await reader.read())[2:] == (1011).to_bytes(2) + b"keepalive ping timeout"
    writer.close()


@pytest.mark.parametrize(
    ("sent", "code"),
    [(frame(0x81, b"\xff"), 1007), (frame(0x80, b"no beginning"), 1002), (frame(0x88, (4000).to_bytes(2)), 4000)],
    ids=["bad text", "bad fragment", "goodbye"],
)
async def test_a_connection_ends_with_the_right_code(room_host, sent, code):
    websocket = await seated(room_host, "a")
    websocket.transport.write(sent)
    with pytest.raises(ConnectionClosed) as closed:
        await heard(websocket, m.Change)
    assert closed.value.rcvd.code == code


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"not HTTP\r\n\r\n", b""),
        (UPGRADE.replace(b"Version: 13", b"Version: 8"), b"HTTP/1.1 400"),
        (b"GET /" + b"x" * 9000, b"HTTP/1.1 414"),
    ],
    ids=["rubbish", "old version", "long line"],
)
async def test_a_bad_request_is_hung_up_on(room_host, sent, status):
    assert (await all_replies_to(room_host, sent))[:12] == status


async def test_what_comes_with_the_request_is_heard_before_a_goodbye_is(room_host):
    host = await seated(room_host, "", "Ana")
    hello = frame(0x82, encode(m.Hello(m.PROTOCOL, "Bo", watch=True)))
    reader, writer = await bare(room_host, UPGRADE + hello)
    await reader.readuntil(b"whole")
    writer.write(frame(0x82, encode(m.Say("one"))) + frame(0x82, encode(m.Say("two"))) + frame(0x88, b"\x03\xe8"))
    writer.write_eof()
    assert [(await heard(host, m.Chat)).text for _ in range(2)] == ["one", "two"]
    assert (await heard(host, m.Table)).seating.watchers == 0
    writer.close()


async def test_a_seated_client_has_no_task(room_host):
    await answer(await seated(room_host, "a"), m.Say("hello"), m.Chat)
    assert not [task for task in asyncio.all_tasks() if "bc_server" in task.get_coro().cr_code.co_filename]


async def test_a_fault_in_a_greeting_closes_that_connection(room_host, monkeypatch, caplog):
    monkeypatch.setattr(Admission, "check_password", None)
    async with connect(room_host.url, proxy=None) as websocket:
        with pytest.raises(ConnectionClosed, match="1011"):
            await answer(websocket, m.Hello(m.PROTOCOL), m.Table)
    assert "a connection failed" in caplog.text
