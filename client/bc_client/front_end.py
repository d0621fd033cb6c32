"""What every front end shares: running beside the link, and keeping the replay."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from bc_client.link.connection import Connection, Connectivity
from bc_client.link.loop_errors import report_all_but_lost_connections
from bc_client.records.replay_files import command_to_watch, keep_replay
from bc_client.session import Session
from bc_shared.messages import Notice, Progress, Recording, ServerMessage

CHATTER_SECONDS = 0.025  # between piped lines that are not orders, to stay within the server's rate limit


class ProgressLines:
    """For where each line stays to be read."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._last = Progress()

    def tell(self, progress: Progress) -> None:
        if progress.is_worth_a_line(self._last):
            self._write(progress.text)
        self._last = progress


class FrontEnd(ABC):
    patience: float | None = None  # seconds to keep reconnecting for
    keeps_replays = True
    link = ""  # that friends join by, if this player is the host

    def __init__(self, session: Session) -> None:
        self.session = session
        self.replay: Path | None = None
        self.replay_note = ""
        self._changed = asyncio.Event()

    @abstractmethod
    def show(self, message: ServerMessage | Connectivity) -> None:
        """The session has already taken the message in."""

    @abstractmethod
    async def interact(self) -> None:
        """Returns when the player is done."""

    def post_up(self, notice: str) -> None:
        """Tell the player something that stays true, such as how friends can join."""
        self.show(Notice(notice))

    def farewell(self) -> None:  # noqa: B027 (most have nothing to add)
        """Last words, once the terminal is back to normal."""

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def until_the_table_has_spoken(self) -> None:
        """Before it has, a player looks like a watcher, with no game and no vote open."""
        await self.until(lambda: self.session.view or self.session.seating.lobby)

    async def run(self, connection: Connection) -> None:
        asyncio.get_running_loop().set_exception_handler(report_all_but_lost_connections)
        tasks = [asyncio.create_task(connection.run(self._hear, self.patience)), asyncio.create_task(self.interact())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if any(task.exception() for task in done):  # a window that is closed is not a player who has left
                connection.drop()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await connection.close()
        done.pop().result()

    def _hear(self, message: ServerMessage | Connectivity) -> None:
        if isinstance(message, Recording):
            if self.keeps_replays:
                self._keep(message.replay)
            if not self.replay:
                self.session.past.shelf.hold(message.game, message.replay)
        self.show(message)
        self._changed.set()

    def _keep(self, replay: bytes) -> None:
        self.replay, self.replay_note = None, "The server could not make a replay."
        if replay:
            try:
                self.replay = keep_replay(replay)
                self.replay_note = f"Watch it again: {command_to_watch(self.replay)}"
            except OSError as error:
                self.replay_note = f"The replay could not be kept: {error.strerror}."
