"""What cannot be seen from outside the process: flushing, forgetting, and containing a fault."""

import asyncio
import gc
import os
import threading
import weakref
from itertools import count

import pytest
from websockets.asyncio.client import connect

from bc_server.files.library import menu
from bc_server.files.save_files import DataFolder
from bc_server.net.addresses import listen, port_of
from bc_server.net.admission import Admission, address_group
from bc_server.net.room_host import RoomHost
from bc_server.net.websocket import serve_websockets
from bc_server.rooms.state import RoomSettings
from bc_shared import messages as m
from bc_shared.codec import decode_from_server, encode


@pytest.fixture
async def room_host(tmp_path):
    folder = DataFolder(tmp_path / "saves")
    room_host = RoomHost(RoomSettings(menu("city", "classic"), count().__next__, starts_at=1), folder, max_rooms=5)
    sockets = listen("127.0.0.1", 0)
    room_host.url = f"ws://127.0.0.1:{port_of(sockets)}/"
    async with await serve_websockets(room_host, Admission(), sockets[0]):
        yield room_host
    room_host.close()
    folder.release()


async def answer(websocket, message, *kinds):
    await websocket.send(encode(message))
    while not isinstance(reply := decode_from_server(await websocket.recv()), kinds):
        pass
    return reply


async def seated(room_host, room):
    websocket = await connect(room_host.url + room, proxy=None)
    await answer(websocket, m.Hello(m.PROTOCOL, token="a token of some length"), m.Whole)
    return websocket


async def test_a_fault_ends_only_its_own_room_and_the_save_survives(room_host):
    async with await seated(room_host, "red") as red, await seated(room_host, "blue") as blue:
        await answer(red, m.Play(1), m.Change)
        room_host.rooms["red"].room.running.match.game.resolve = None
        assert (await answer(red, m.Play(2), m.Refused)).code == "crash"
        assert (await answer(blue, m.Play(1), m.Change)).diff.turn == 2
    async with await seated(room_host, "red") as red:
        assert (await answer(red, m.Play(2), m.Change)).diff.turn == 3


async def test_an_abandoned_room_leaves_memory(room_host):
    async with await seated(room_host, "red"):
        world = weakref.ref(room_host.rooms["red"].room.running.match.world)
    while room_host.rooms:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.1)
    gc.collect()
    assert world() is None


async def test_a_played_turn_is_flushed_to_the_disk_while_the_game_is_still_on(room_host, monkeypatch):
    flushed = set()
    monkeypatch.setattr(os, "fsync", lambda fd: flushed.add((os.fstat(fd).st_ino, os.fstat(fd).st_size)))
    syncing = asyncio.create_task(room_host.keep_synced())
    async with await seated(room_host, "red") as red:
        await answer(red, m.Play(1), m.Change)
        save = room_host.rooms["red"].save_file.path
        async with asyncio.timeout(30):
            while not {(path.stat().st_ino, path.stat().st_size) for path in (save, save.parent)} <= flushed:
                await asyncio.sleep(0.02)
    syncing.cancel()


async def test_a_disk_that_is_slow_to_flush_holds_up_no_room(room_host, monkeypatch):
    flushers = set()
    monkeypatch.setattr(os, "fsync", lambda fd: flushers.add(threading.current_thread()))
    syncing = asyncio.create_task(room_host.keep_synced())
    async with await seated(room_host, "red") as red:
        await answer(red, m.Play(1), m.Change)
    async with asyncio.timeout(30):
        while room_host.rooms or not flushers:
            await asyncio.sleep(0.02)
    syncing.cancel()
    assert threading.current_thread() not in flushers


def test_one_household_is_one_visitor():
    assert address_group("2001:db8::1") == address_group("2001:db8::ffff") != address_group("2001:db8:0:1::1")
    assert address_group("::ffff:192.0.2.1") == address_group("192.0.2.1") != address_group("192.0.2.2")
