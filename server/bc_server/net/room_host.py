"""Which rooms are in memory, and seeing that what they played reaches the disk."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

from bc_server.files.save_files import DataFolder, SaveFile
from bc_server.files.shortage import TRY_AGAIN, report_shortage
from bc_server.logs import ONCE
from bc_server.net.live_room import LiveRoom, closing
from bc_server.net.slicing import Slicer
from bc_server.rooms.room import Room
from bc_server.rooms.roster import Refusal
from bc_server.rooms.state import RoomSettings
from bc_shared.errors import Mistake
from bc_shared.messages import Progress

log = logging.getLogger(__name__)

SYNC_SECONDS = 0.5
ROOMS_AT_A_TIME = 50  # whose saves are looked at between two looks at the sockets

OnNews = Callable[[Progress], None]


def _stopping() -> Refusal:
    return Refusal("busy", "The server is stopping.", retry=True)


class RoomHost:
    """An empty room leaves memory as soon as it is saved: its save is all there is to it."""

    def __init__(self, settings: RoomSettings, folder: DataFolder, max_rooms: int, *, free_seats: bool = False) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._settings = settings
        self._folder = folder
        self._max_rooms = max_rooms
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._slicer = Slicer()
        self._opening: dict[str, asyncio.Task[Refusal | None]] = {}
        self._entering: dict[str, list[OnNews | None]] = {}  # one for each client that is on its way into a room
        # Each save that was there at the start has its seats freed once, when it is first opened.
        self._to_free = set(folder.saves()) if free_seats else set()
        if max_rooms == 1:  # now, so that the host hears of a damaged save before anyone joins
            save_file = folder.save_file("")
            self._keep("", self._load(save_file), save_file)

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
        flusher = self._folder.flusher
        with ThreadPoolExecutor(1) as thread:
            flushing = thread.submit(flusher.flush)
            while True:
                await asyncio.sleep(SYNC_SECONDS)
                for count, name in enumerate(list(self.rooms), 1):
                    if room := self.rooms.get(name):
                        room.retry_saving()
                        self._vacate(name)
                    if count % ROOMS_AT_A_TIME == 0:
                        await asyncio.sleep(0)
                if flushing.done() and flusher.has_work:
                    flushing = thread.submit(flusher.flush)

    def close(self) -> None:
        self._closed = True
        for room in self.rooms.values():
            room.close()
            room.retry_saving()
            room.save_file.close()
        self._folder.flusher.flush()  # now, since seeing everyone off can take seconds

    def losses(self) -> list[str]:
        """After `close`, a sentence for each game that the disk would not take."""
        files = (room.save_file for room in self.rooms.values())
        return [f"could not save {file.path} ({file.trouble}): {file.unsaved()}." for file in files if file.trouble]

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
            save_file = self._folder.save_file(name)
            on_news = partial(self._tell_progress, name)
            if not await self._slicer.finish(partial(self._make_space_for, name), on_news):
                return self._no_space()
            room = await self._slicer.finish(partial(self._load, save_file), on_news)
        except OSError:
            report_shortage()
            return Refusal("busy", TRY_AGAIN, retry=True)
        except Mistake as mistake:
            log.error("%s", mistake, extra=ONCE)
            return Refusal("room", "This room's save cannot be opened. Tell the host, or use another.")
        finally:
            del self._opening[name]
        if self._closed:
            return _stopping()
        self._keep(name, room, save_file)
        return None

    def _make_space_for(self, name: str) -> bool:
        return self._folder.saved_rooms.make_space_for(name, lambda: {*self.rooms, *self._opening})

    def _no_space(self) -> Refusal:
        most = self._folder.saved_rooms.most
        advice = f"Delete some from {self._folder.path}, or raise --max-saved-rooms"
        log.warning("new rooms are refused: %d are open or hold unfinished games. %s", most, advice, extra=ONCE)
        return Refusal("room", "This server has no space for a new room. Use one that you played in, or tell the host.")

    def _load(self, save_file: SaveFile) -> Room:
        saved = save_file.load(self._settings.resumes)
        for player in saved.players if saved and save_file.path in self._to_free else ():
            player.token_hash = ""
        shelf = save_file.chronicle.load(saved.start.game if saved else "")
        previous = save_file.load_previous()
        return Room(self._settings, self._loop.time(), saved, previous, shelf)

    def _keep(self, name: str, room: Room, save_file: SaveFile) -> None:
        self.rooms[name] = LiveRoom(name, room, save_file, self._slicer, partial(self._vacate, name))
        self._to_free.discard(save_file.path)

    def _tell_progress(self, name: str, news: Progress) -> None:
        for on_news in self._entering.get(name, ()):
            if on_news:
                on_news(news)

    def _vacate(self, name: str) -> None:
        room = self.rooms.get(name)
        if self._closed or room is None or not room.empty or name in self._entering:
            return
        room.retry_saving()
        # A game that the disk would not take exists only here, and a lone table costs nothing to keep.
        if not room.save_file.trouble and (room.broken or self._max_rooms > 1):
            del self.rooms[name]
            room.close()
            room.save_file.close()
