"""Which rooms are in memory, and seeing that what they played reaches the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from bc_server.hosting.live_room import Hooks, LiveRoom, closing, saving_news
from bc_server.hosting.slicing import Slicer
from bc_server.logs import ONCE
from bc_server.rooms.kept.store import Store
from bc_server.rooms.room import Room
from bc_server.rooms.table.roster import Refusal
from bc_server.rooms.table.settings import RoomSettings
from bc_server.storage.data_folder import DataFolder
from bc_shared.messages import Progress

log = logging.getLogger(__name__)

SYNC_SECONDS = 0.5

OnNews = Callable[[Progress], None]
T = TypeVar("T")


def _stopping() -> Refusal:
    return Refusal("busy", "The server is stopping.", retry=True)


class RoomHost:
    """An empty room leaves memory: what the database keeps is all there is to it."""

    def __init__(
        self,
        settings: RoomSettings,
        folder: DataFolder,
        max_rooms: int,
        tell_host: Callable[[str], None],
        played: Callable[[str], None] = lambda name: None,
        make_room: Callable[[RoomSettings, Store, float], Room] = Room,
        alert: Callable[[str], None] = lambda line: None,
    ) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._settings = settings
        self._folder = folder
        self._database = folder.database
        self._max_rooms = max_rooms
        self._hooks = partial(Hooks, saved=self._tell_of_saving, tell_host=tell_host, played=played, alert=alert)
        self._make_room = make_room
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._slicer = Slicer()
        self._opening: dict[str, asyncio.Task[Refusal | None]] = {}
        self._entering: dict[str, list[OnNews | None]] = {}  # one for each client that is on its way into a room
        self._thread = ThreadPoolExecutor(1)
        self._flushing: Future[None] | None = None
        self._known_trouble = ""
        if max_rooms == 1:
            self._keep("", self._load(""))
        self._tell_of_saving()

    @asynccontextmanager
    async def entering(self, name: str, on_news: OnNews | None = None) -> AsyncIterator[LiveRoom]:
        """The room stays in memory meanwhile. `on_news` hears how opening it goes, if slowly. Raises Refusal."""
        self._check_way_in(name)
        self._entering.setdefault(name, []).append(on_news)
        try:
            if name not in self.rooms:
                if name not in self._opening:
                    self._opening[name] = asyncio.create_task(self._open(name))
                if refusal := await asyncio.shield(self._opening[name]):
                    raise refusal
            yield self.rooms[name]
        finally:
            self._entering[name].remove(on_news)
            if not self._entering[name]:
                del self._entering[name]
                self._vacate(name)

    async def keep_synced(self) -> None:
        while True:
            await asyncio.sleep(SYNC_SECONDS)
            if self._flushing is None or self._flushing.done():
                self._database.retry()
                self._tell_of_saving()
                if self._database.has_work:
                    self._flushing = self._thread.submit(self._database.flush)

    async def in_slices(self, work: Callable[[], T]) -> T:
        """Work that is no room's, and must hold none up."""
        return await self._slicer.finish(work, lambda news: None)

    def refresh_lobbies(self) -> None:
        for room in list(self.rooms.values()):
            room.refresh_lobby()

    def close(self) -> None:
        self._closed = True
        for room in self.rooms.values():
            room.stop()
        self._thread.shutdown()
        self._database.retry()
        self._database.flush()  # now, since seeing everyone off can take seconds

    def _check_way_in(self, name: str) -> None:
        if name and self._max_rooms == 1:
            raise Refusal("room", "This server has only one table. Leave the /room off its address.")
        if self._closed:
            raise _stopping()
        if name in self.rooms:
            if self.rooms[name].broken:
                raise closing()
        elif name not in self._opening and len(self.rooms) + len(self._opening) >= self._max_rooms:
            raise Refusal("busy", f"All {self._max_rooms} rooms are in use. Try again later.", retry=True)

    async def _open(self, name: str) -> Refusal | None:
        try:
            on_news = partial(self._tell_progress, name)
            make_space = partial(self._folder.make_space_for, name, lambda: {*self.rooms, *self._opening})
            if not await self._slicer.finish(make_space, on_news):
                return self._no_space()
            room = await self._slicer.finish(partial(self._load, name), on_news)
        except sqlite3.Error as error:
            log.error("cannot read %s: %s", self._database.path, error, extra=ONCE)
            return Refusal("room", "The host's database cannot be read just now. Tell the host.", retry=True)
        finally:
            del self._opening[name]
        if self._closed:
            return _stopping()
        self._keep(name, room)
        return None

    def _no_space(self) -> Refusal:
        most, advice = self._folder.max_saved_rooms, "See --games and --discard, or raise --max-saved-rooms"
        log.warning("new rooms are refused: %d are open or hold unfinished games. %s", most, advice, extra=ONCE)
        return Refusal("room", "This server has no space for a new room. Use one that you played in, or tell the host.")

    def _load(self, name: str) -> Room:
        return self._make_room(self._settings, self._database.room(name), self._loop.time())

    def _keep(self, name: str, room: Room) -> None:
        hooks = self._hooks(emptied=partial(self._vacate, name))
        self.rooms[name] = LiveRoom(name, room, self._database, self._slicer, hooks)

    def _tell_of_saving(self) -> None:
        if self._database.trouble != self._known_trouble:
            self._known_trouble = self._database.trouble
            log.warning("%s", saving_news(self._known_trouble))
            for room in self.rooms.values():
                room.tell_of_saving()

    def _tell_progress(self, name: str, news: Progress) -> None:
        for on_news in filter(None, self._entering.get(name, ())):
            on_news(news)

    def _vacate(self, name: str) -> None:
        room = self.rooms.get(name)
        if self._closed or room is None or not room.empty or name in self._entering:
            return
        if room.broken or self._max_rooms > 1 or room.room.waits:  # otherwise a lone table is soon wanted again
            del self.rooms[name]
            room.close()
