"""bc-sim --program: each game has a real server on loopback, and a copy of the command in every seat."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bc_server.cli.host import code_and_token
from bc_server.cli.process import allow_many_sockets, run_server_loop
from bc_server.cli.sim_keeper import ENDED_WELL
from bc_server.cli.sim_process import BotProcess
from bc_server.cli.sim_result import Result
from bc_server.cli.sim_room import SimRoom
from bc_server.hosting.live_room import LiveRoom
from bc_server.hosting.room_host import RoomHost
from bc_server.loading.game_config import Menu
from bc_server.net.addresses import listen, port_of
from bc_server.net.admission import Admission
from bc_server.net.websocket import WebSocketServer
from bc_server.rooms.kept.records import KeptChronicle
from bc_server.rooms.table.settings import RoomSettings
from bc_server.storage.data_folder import DataFolder
from bc_shared.cli import Killed, ending_signals, handling
from bc_shared.errors import Mistake

LOOK_SECONDS = 0.02
LOBBY_SECONDS = 2  # for a leader that never says start
PARTING_SECONDS = 5  # for a command to end by itself


@dataclass(frozen=True)
class Trial:
    command: str
    patience: int  # seconds to take a seat, or to give an order
    menu: Menu
    players: int
    rank: int
    choices: Mapping[str, str]  # for every seat


def play_all(trial: Trial, seeds: Sequence[int], at_once: int, count_one: Callable[[], object]) -> list[Result]:
    """Raises Mistake at the first game that goes wrong."""
    signals: list[int] = []
    results: dict[int, Result] = {}

    async def play_some(unplayed: Iterator[int]) -> None:
        for seed in unplayed:
            results[seed] = await _play(trial, seed)
            count_one()

    async def supervise() -> None:
        unplayed = iter(seeds)
        tables = [asyncio.create_task(play_some(unplayed)) for _ in range(at_once)]
        everything = asyncio.gather(*tables)
        while not (everything.done() or signals):
            await asyncio.wait([everything], timeout=LOOK_SECONDS * 5)
        for table in tables:
            table.cancel()
        outcome, *_ = await asyncio.gather(everything, *tables, return_exceptions=True)
        if signals:
            raise Killed(signals[0])
        if isinstance(outcome, BaseException):
            raise outcome

    allow_many_sockets(40 * at_once + 1024)
    with handling(ending_signals(), signals.append):  # only noted, so that clearing up is never cut short
        run_server_loop(supervise())
    return [results[seed] for seed in seeds]


async def _play(trial: Trial, seed: int) -> Result:
    """One game, or every night of one run."""
    async with AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="bc-sim-", ignore_cleanup_errors=True)))
        folder = DataFolder(scratch / "server")
        stack.callback(folder.release)
        entropy = partial(secrets.randbits, 64)
        settings = RoomSettings(
            trial.menu, entropy, time.time, code_and_token, "sim", seed, turn_timer=0, names_map=True
        )
        make_room = partial(SimRoom, seats=trial.players, rank=trial.rank, choices=trial.choices)
        host = RoomHost(settings, folder, 1, lambda line: None, make_room=make_room)
        sockets, live = listen("127.0.0.1", 0), host.rooms[""]
        await stack.enter_async_context(WebSocketServer(host, Admission(), sockets[0]))
        stack.callback(host.close)
        room, address = live.room, f"127.0.0.1:{port_of(sockets)}"
        assert isinstance(room, SimRoom)
        while not (room.whole and room.whole.is_over):
            night = len(room.finished) + 1
            where = f"night {night} of seed {seed}" if settings.first_choices().pack else f"the game of seed {seed}"
            await _Sitting(trial, live, room, where).play(address, scratch / f"night-{night}")
    return Result.of(room.finished, room.whole.run if isinstance(room.whole, KeptChronicle) else None)


class _Sitting:
    """One game, from starting the command's copies to ending them."""

    def __init__(self, trial: Trial, live: LiveRoom, room: SimRoom, where: str) -> None:
        self._trial, self._live, self._room, self._where = trial, live, room, where
        self._games_before = len(room.finished)
        self._bots: list[BotProcess] = []

    async def play(self, address: str, scratch: Path) -> None:
        """Raises Mistake."""
        self._room.open_lobby()
        try:
            for seat in range(self._trial.players):
                self._bots.append(BotProcess(self._trial.command, address, scratch / str(seat)))
            stall = await self._follow()
            if not stall:  # they may be saving what they have learnt
                await _until(lambda: all(bot.fate for bot in self._bots), PARTING_SECONDS)
            elif self._room.deserted:  # its status says more than its leaving does
                await _until(lambda: any(bot.fate for bot in self._bots), PARTING_SECONDS)
            fates = {bot: bot.fate for bot in self._bots if bot.fate and (stall or bot.fate != ENDED_WELL)}
        finally:
            for bot in self._bots:
                bot.end()
        if stall or fates:
            raise self._complaint(stall, fates)
        if not await _until(lambda: self._live.empty, self._trial.patience):
            raise self._complaint("kept its seat after it was ended", {})

    @property
    def _is_over(self) -> bool:
        return len(self._room.finished) > self._games_before

    @property
    def _turn(self) -> int:
        return running.match.world.turn if (running := self._room.running) else 0

    @property
    def _is_broken_off(self) -> bool:
        return self._room.deserted or self._live.broken or any(bot.fate for bot in self._bots)

    async def _follow(self) -> str:
        """Returns how the game stalled, if it did."""
        room, patience = self._room, self._trial.patience
        if not await _until(lambda: room.seated == self._trial.players or self._is_broken_off, patience):
            return f"took no seat within {patience} s. It must join the address that is its last argument"
        if not await self._moves_on_from(0, LOBBY_SECONDS):
            room.start_unasked()
            self._live.refresh_lobby()
        while not self._is_over:
            turn = self._turn
            if self._is_broken_off:
                return f"left on turn {turn}" if turn else "left before the game began"
            if not await self._moves_on_from(turn, patience):
                stall = f"gave no order for turn {turn}" if turn else "stayed in the lobby"
                return f"{stall} in {patience} s. If it is only slow, raise --patience"
        return ""

    async def _moves_on_from(self, turn: int, seconds: float) -> bool:
        return await _until(lambda: self._turn != turn or self._is_over or self._is_broken_off, seconds)

    def _complaint(self, stall: str, fates: Mapping[BotProcess, str]) -> Mistake:
        if self._live.broken:
            return Mistake(f"in {self._where}, the server hit a fault.")
        bot = next(iter(fates), None) or max(self._bots, key=lambda bot: len(bot.last_words()))
        fate = fates.get(bot, stall)
        if fate == ENDED_WELL:
            fate = "ended before the game did"
        lines = [f"in {self._where}, '{self._trial.command}' {fate}."]
        if self._room.last_refusal:
            lines.append(f"The server's last answer: {self._room.last_refusal}")
        if printed := bot.last_words():
            lines += ["The last that it printed:", *(f"  {line}" for line in printed)]
        return Mistake("\n".join(lines))


async def _until(condition: Callable[[], object], seconds: float) -> bool:
    ends = time.monotonic() + seconds
    while not condition() and time.monotonic() < ends:
        await asyncio.sleep(LOOK_SECONDS)
    return bool(condition())
