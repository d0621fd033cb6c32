"""Which rooms are in memory, and seeing that what they played reaches the disk."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bc_server.files.save_files import DataFolder
from bc_server.files.shortage import TRY_AGAIN, report_shortage
from bc_server.logs import ONCE
from bc_server.net.live_room import LiveRoom
from bc_server.rooms.roster import Refusal
from bc_server.rooms.state import RoomSettings
from bc_shared.errors import Mistake

log = logging.getLogger(__name__)

SYNC_SECONDS = 0.5


class RoomHost:
    """An empty room leaves memory as soon as it is saved: its save is all there is to it."""

    def __init__(self, settings: RoomSettings, folder: DataFolder, max_rooms: int, *, free_seats: bool = False) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._settings = settings
        self._folder = folder
        self._max_rooms = max_rooms
        self._closed = False
        # Each save that was there at the start has its seats freed once, when it is first opened.
        self._to_free = set(folder.saves()) if free_seats else set()
        if max_rooms == 1:
            self._open("")  # now, so that the host hears of a damaged save before anyone joins

    def room(self, name: str) -> LiveRoom:
        """Raises Refusal."""
        if name and self._max_rooms == 1:
            raise Refusal("room", "This server has only one table. Leave the /room off its address.")
        if self._closed:
            raise Refusal("busy", "The server is stopping.", retry=True)
        if name in self.rooms:
            if self.rooms[name].broken:
                raise Refusal("busy", "This room is closing. Try again shortly.", retry=True)
            return self.rooms[name]
        if len(self.rooms) >= self._max_rooms:
            raise Refusal("busy", f"All {self._max_rooms} rooms are in use. Try again later.", retry=True)
        try:
            return self._open(name)
        except OSError:
            report_shortage()
            raise Refusal("busy", TRY_AGAIN, retry=True) from None
        except Mistake as mistake:
            log.error("%s", mistake, extra=ONCE)
            raise Refusal("room", "This room's save cannot be opened. Tell the host, or use another.") from None

    async def keep_synced(self) -> None:
        flusher = self._folder.flusher
        with ThreadPoolExecutor(1) as thread:
            flushing = thread.submit(flusher.flush)
            while True:
                await asyncio.sleep(SYNC_SECONDS)
                for name, room in list(self.rooms.items()):
                    if room.empty:
                        self._vacate(name)
                    else:
                        room.retry_saving()
                if flushing.done() and flusher.has_work:
                    flushing = thread.submit(flusher.flush)

    def close(self) -> None:
        self._closed = True
        for room in self.rooms.values():
            room.close()
            room.retry_saving()
            room.save_file.close()

    def losses(self) -> list[str]:
        """After `close`, a sentence for each game that the disk would not take."""
        files = (room.save_file for room in self.rooms.values())
        return [f"could not save {file.path} ({file.trouble}): {file.unsaved()}." for file in files if file.trouble]

    def _open(self, name: str) -> LiveRoom:
        save_file = self._folder.save_file(name)
        self.rooms[name] = LiveRoom(
            name, self._settings, save_file, save_file.path in self._to_free, lambda: self._vacate(name)
        )
        self._to_free.discard(save_file.path)
        return self.rooms[name]

    def _vacate(self, name: str) -> None:
        if self._closed:
            return
        room = self.rooms[name]
        room.retry_saving()
        # A game that the disk would not take exists only here, and a lone table costs nothing to keep.
        if not room.save_file.trouble and (room.broken or self._max_rooms > 1):
            del self.rooms[name]
            room.close()
            room.save_file.close()
