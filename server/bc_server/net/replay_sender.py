"""Making a room's replays beside its play, and sending each to those who wait for it."""

import asyncio
import logging
from functools import partial

from bc_server.files.save_files import SaveFile
from bc_server.files.shortage import is_shortage
from bc_server.net.connection import Connection
from bc_server.net.slicing import Slicer
from bc_server.rooms.replays import make_replay
from bc_server.rooms.save_records import SavedGame
from bc_shared.messages import Progress, Recording, RecordingProgress

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


class ReplaySender:
    """A replay is made once, however many ask for it meanwhile. Only the latest is kept."""

    def __init__(self, save_file: SaveFile, slicer: Slicer, label: str) -> None:
        self._save_file = save_file
        self._slicer = slicer
        self._label = label
        self._making: dict[str, tuple[asyncio.Task[None], list[Connection]]] = {}  # by game, with those who wait
        self._latest: Recording | None = None

    def send(self, socket: Connection, finished: SavedGame) -> None:
        game = finished.start.game
        if self._latest and self._latest.game == game:
            # Later, like one that has to be made, so that it follows the rest of what the room has to say.
            asyncio.get_running_loop().call_soon(socket.post, self._latest)
        elif game in self._making:
            self._making[game][1].append(socket)
        else:
            self._making[game] = asyncio.create_task(self._make_and_send(finished)), [socket]

    def forget(self, socket: Connection) -> None:
        """It has gone. The work goes on, since its player may be reconnecting."""
        for _, waiting in self._making.values():
            waiting[:] = [other for other in waiting if other is not socket]

    def close(self) -> None:
        for task, _ in self._making.values():
            task.cancel()

    async def _make_and_send(self, finished: SavedGame) -> None:
        game = finished.start.game
        try:
            replay = await self._make(finished)
        except Exception:
            log.exception("%sno replay could be made", self._label)
            replay = b""
        self._latest = Recording(game, replay)
        for socket in self._making.pop(game)[1]:
            socket.post(self._latest)

    async def _make(self, finished: SavedGame) -> bytes:
        game = finished.start.game

        def work() -> bytes:
            return make_replay(self._save_file.contents_of(game), finished)

        while True:
            try:
                return await self._slicer.finish(work, partial(self._tell_progress, game))
            except OSError as error:
                if not is_shortage(error):
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    def _tell_progress(self, game: str, news: Progress) -> None:
        for socket in self._making[game][1]:
            socket.post(RecordingProgress(game, news.percent, news.seconds))
