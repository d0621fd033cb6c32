"""What cannot be seen from outside the process: flushing, forgetting, and containing a fault."""

import asyncio
import gc
import os
import threading
import weakref

import pytest

from bc_server.net.admission import address_group
from bc_shared import messages as m
from tests.support.hosted import answer, seated


async def test_a_fault_ends_only_its_own_room_and_the_save_survives(room_host):
    async with await seated(room_host, "red") as red, await seated(room_host, "blue") as blue:
        await answer(red, m.Play(1), m.Change)
        room_host.rooms["red"].room.running.match.game.resolve = None
        assert (await answer(red, m.Play(2), m.Refused)).code == "crash"
        assert (await answer(blue, m.Play(1), m.Change)).diff.turn == 2
    async with await seated(room_host, "red") as red:
        assert (await answer(red, m.Play(2), m.Change)).diff.turn == 3


async def leaves_memory(room_host, world):
    while room_host.rooms:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.1)
    gc.collect()
    return world() is None


async def test_an_abandoned_room_leaves_memory(room_host):
    async with await seated(room_host, "red"):
        world = weakref.ref(room_host.rooms["red"].room.running.match.world)
    assert await leaves_memory(room_host, world)


@pytest.mark.parametrize("room_host", [{"rooms": 1, "wait_for_absent": True}], indirect=True)
async def test_a_lone_table_that_waits_for_the_absent_leaves_memory_and_comes_back(room_host):
    async with await seated(room_host, "") as ana:
        await answer(ana, m.Play(1), m.Change)
        world = weakref.ref(room_host.rooms[""].room.running.match.world)
    assert await leaves_memory(room_host, world)
    async with await seated(room_host, "") as ana:
        assert (await answer(ana, m.Play(2), m.Change)).diff.turn == 3


def written_so_far(tmp_path):
    log = (tmp_path / "saves" / "tables.db-wal").stat()
    return log.st_ino, log.st_size


async def test_a_played_turn_is_flushed_to_the_disk_while_the_game_is_still_on(room_host, tmp_path, monkeypatch):
    flushed = set()
    monkeypatch.setattr(os, "fsync", lambda fd: flushed.add((os.fstat(fd).st_ino, os.fstat(fd).st_size)))
    syncing = asyncio.create_task(room_host.keep_synced())
    async with await seated(room_host, "red") as red:
        await answer(red, m.Play(1), m.Change)
        async with asyncio.timeout(30):
            while written_so_far(tmp_path) not in flushed:
                await asyncio.sleep(0.02)
    syncing.cancel()


async def test_stopping_flushes_the_last_turn_without_waiting_for_players_to_go(room_host, tmp_path, monkeypatch):
    flushed = set()
    monkeypatch.setattr(os, "fsync", lambda fd: flushed.add((os.fstat(fd).st_ino, os.fstat(fd).st_size)))
    async with await seated(room_host, "red") as red:
        await answer(red, m.Play(1), m.Change)
        room_host.close()
        assert written_so_far(tmp_path) in flushed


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
