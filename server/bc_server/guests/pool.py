"""The few processes that run all the guests' clients. Each client has a loopback connection of its own to us."""

import asyncio
import logging
import os
import subprocess
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from bc_server.files.shortage import is_shortage
from bc_server.helpers import start_helper
from bc_shared.relay import PARCEL, STALL_SECONDS, Ended, Resize, Visit

log = logging.getLogger(__name__)

GUESTS_A_PROCESS = 16  # before another is started
MOST_PROCESSES = min(4, os.cpu_count() or 1)
IDLE_SECONDS = 300  # that a process with no guest is kept for the next
MOST_LOSSES, SETTLED_SECONDS = 10, 30  # a guest is given up who keeps being cut off sooner than this
FAULT = "Your screen on the host failed. Your seat is kept."
STUCK = f"Your screen was stuck for {STALL_SECONDS} seconds. Your seat is kept."

Inputs = Callable[[], Awaitable[Struct]]
Output = Callable[[bytes], Awaitable[None]]


async def first_of(*endings: asyncio.Future[Any]) -> set[asyncio.Future[Any]]:
    """Returns those that ended. The rest are cancelled."""
    try:
        done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        return done
    finally:
        for ending in endings:
            ending.cancel()
        await asyncio.gather(*endings, return_exceptions=True)


class _Process:
    def __init__(self, password: str) -> None:
        self.child = start_helper("bc_client.cli.guests", errors=subprocess.DEVNULL)
        self.guests = 0
        self.retiring: asyncio.TimerHandle | None = None
        # In a thread, because on Windows the server's loop cannot watch a pipe.
        self.port = asyncio.ensure_future(asyncio.to_thread(self._introduce, password))

    def _introduce(self, password: str) -> int:
        """0 if it did not start."""
        assert self.child.stdin and self.child.stdout
        with suppress(OSError, ValueError):
            self.child.stdin.write(f"{password}\n".encode())
            return int(self.child.stdout.readline())
        return 0


class _Dropped(Exception):
    """One guest's connection to the process has ended. Trying again shows whether it is only theirs."""


class _Lost(_Dropped):
    """The process has died, or does not answer."""


class GuestPool:
    def __init__(self, password: str) -> None:
        self._password = password
        self._processes: list[_Process] = []

    def warm_up(self) -> None:
        """Someone may be about to come, and need not then wait for Python to start."""
        if not self._processes:
            with suppress(OSError):
                self._retire_when_idle(self._roomiest())

    async def attend(self, visit: Visit, inputs: Inputs, output: Output) -> Ended:
        """Runs a client until it ends, and again if its process dies. To the table, cancelling is a dropped link.

        Raises TimeoutError if the client stops reading.
        """
        loop, losses = asyncio.get_running_loop(), 0

        async def noting_size() -> Struct:
            nonlocal visit
            if isinstance(given := await inputs(), Resize):
                visit = replace(visit, size=given)
            return given

        ended = Ended(1, "it kept being cut off")
        while losses < MOST_LOSSES:
            process, began = self._roomiest(), loop.time()
            process.guests += 1
            self._retire_when_idle(process)
            try:
                ended = await _run(process, visit, noting_size, output)
                break
            except _Dropped as loss:
                losses = losses + 1 if loop.time() - began < SETTLED_SECONDS else 1
                if process in self._processes and (isinstance(loss, _Lost) or process.child.poll() is not None):
                    log.warning("a process of the guests' screens was lost; starting another")
                    self._end(process)
            finally:
                process.guests -= 1
                self._retire_when_idle(process)
        if ended.fault:
            log.warning("the screen of %s failed: %s", visit.name, ended.fault)
        return ended

    def close(self) -> None:
        for process in list(self._processes):
            self._end(process)

    def _roomiest(self) -> _Process:
        roomy = [process for process in self._processes if process.guests < GUESTS_A_PROCESS]
        if roomy:
            return roomy[0]
        if len(self._processes) < MOST_PROCESSES:
            self._processes.append(_Process(self._password))
        return min(self._processes, key=lambda process: process.guests)

    def _retire_when_idle(self, process: _Process) -> None:
        """Called whenever a guest comes or goes."""
        if process.retiring:
            process.retiring.cancel()
        if not process.guests:
            process.retiring = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._end, process)

    def _end(self, process: _Process) -> None:
        if process in self._processes:
            self._processes.remove(process)
            with process.child:
                process.child.kill()


async def _run(process: _Process, visit: Visit, inputs: Inputs, output: Output) -> Ended:
    writer = None
    try:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                if not (port := await asyncio.shield(process.port)):
                    raise _Lost
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(json.encode(visit) + b"\n")
                await _parcel(reader)
        except OSError as error:
            raise error if is_shortage(error) else _Lost from None
        showing = asyncio.create_task(_pass_output(reader, output))
        done = await first_of(showing, asyncio.create_task(_pass_inputs(inputs, writer)))
        ended: Ended = (showing if showing in done else done.pop()).result()
        return ended
    finally:
        if writer:
            writer.transport.abort()


async def _parcel(reader: asyncio.StreamReader) -> tuple[bool, bytes]:
    try:
        is_last, length = PARCEL.unpack(await reader.readexactly(PARCEL.size))
        return is_last, await reader.readexactly(length)
    except (asyncio.IncompleteReadError, ConnectionError):
        raise _Dropped from None


async def _pass_output(reader: asyncio.StreamReader, output: Output) -> Ended:
    while True:
        is_last, data = await _parcel(reader)
        if is_last:
            return json.decode(data, type=Ended)
        await output(data)


async def _pass_inputs(inputs: Inputs, writer: asyncio.StreamWriter) -> None:
    while True:
        writer.write(json.encode(await inputs()) + b"\n")
        if writer.transport.get_write_buffer_size():
            with suppress(ConnectionError):  # the reader reports it
                await asyncio.wait_for(writer.drain(), STALL_SECONDS)
