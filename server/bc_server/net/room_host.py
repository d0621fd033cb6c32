"""The rooms that are in memory, and carrying out what they ask for."""

import asyncio
import logging
from collections.abc import Callable

from bc_server.files.save_files import DataFolder, SaveFile, sync
from bc_server.net.connection import LimitedConnection
from bc_server.rooms.effects import Effect, Save, Send, SendReplay
from bc_server.rooms.replays import make_replay
from bc_server.rooms.room import Room
from bc_server.rooms.roster import Client, Refusal
from bc_server.rooms.save_records import SavedGame
from bc_server.rooms.state import RoomSettings
from bc_shared.errors import Mistake
from bc_shared.messages import Change, ClientMessage, Notice, Recording

log = logging.getLogger(__name__)

SYNC_SECONDS = 0.5


class LiveRoom:
    """A room with its sockets, its save file and its alarm clock."""

    def __init__(
        self, name: str, settings: RoomSettings, save_file: SaveFile, free_seats: bool, on_empty: Callable[[], None]
    ) -> None:
        self.save_file = save_file
        self._label = f"[{name}] " if name else ""
        self._loop = asyncio.get_running_loop()
        self._on_empty = on_empty
        self._sockets: dict[Client, LimitedConnection] = {}
        self._alarm: asyncio.TimerHandle | None = None
        self._replay: tuple[SavedGame, asyncio.Task[Recording]] | None = None
        self.broken = False
        saved = save_file.load(settings.resumes)
        for player in saved.players if saved and free_seats else ():
            player.token_hash = ""
        self.room = Room(settings, self._loop.time(), saved)
        if saved and self.room.running:
            title, turn = saved.start.config.map.name, saved.match.world.turn
            log.info("%sresuming %s at turn %d", self._label, title, turn)

    @property
    def empty(self) -> bool:
        return not self._sockets

    def join(self, client: Client, socket: LimitedConnection) -> None:
        """Raises Refusal. Call `leave` afterwards either way."""
        self._sockets[client] = socket
        self._run(lambda now: self.room.join(client, now))

    def receive(self, client: Client, message: ClientMessage) -> None:
        self._run(lambda now: self.room.receive(client, message, now))

    def leave(self, client: Client, *, on_purpose: bool) -> None:
        del self._sockets[client]
        self._run(lambda now: self.room.leave(client, now, on_purpose=on_purpose))
        if self.empty:
            self._on_empty()

    def retry_saving(self) -> None:
        if self.save_file.trouble and not self.broken:
            self._save(Save(b""))

    def close(self) -> None:
        """Nothing more is played or saved, whoever leaves after this."""
        self.retry_saving()
        self.broken = True
        self._set_alarm(None)
        self.save_file.close()

    def _run(self, step: Callable[[float], list[Effect]]) -> None:
        if self.broken:
            return
        try:
            for effect in step(self._loop.time()):
                self._carry_out(effect)
            self._set_alarm(self.room.wake_at)
        except Refusal:
            raise
        except Exception:
            log.exception("%sthe room failed and was closed", self._label)
            self.close()
            for socket in self._sockets.values():
                socket.refuse(Refusal("crash", "The server hit a fault in this room. Its save is kept."))

    def _carry_out(self, effect: Effect) -> None:
        if isinstance(effect, Send):
            if socket := self._sockets.get(effect.client):
                socket.post(effect.message)
                if isinstance(effect.message, Change):
                    socket.turn_played()
        elif isinstance(effect, Save):
            self._save(effect)
        elif isinstance(effect, SendReplay):
            self._send_replay(self._sockets[effect.client], effect.game)
        else:
            log.info("%s%s", self._label, effect.line)

    def _save(self, save: Save) -> None:
        if save.new_file:
            self.save_file.begin()
        trouble = self.save_file.trouble
        self.save_file.append(save.data)
        if self.save_file.trouble != trouble:
            trouble = self.save_file.trouble
            news = f"The game cannot be saved ({trouble}), but play goes on." if trouble else "Saving works again."
            log.warning("%s%s", self._label, news)
            for socket in self._sockets.values():
                socket.post(Notice(news))

    def _send_replay(self, socket: LimitedConnection, finished: SavedGame) -> None:
        if self._replay is None or self._replay[0] is not finished:
            try:
                # After a restart, a rematch may have replaced the save before anyone asked for its replay.
                save = b"" if self.room.running else self.save_file.contents()
            except OSError:
                save = b""
            self._replay = finished, self._loop.create_task(self._make_replay(save, finished))

        def send(made: asyncio.Task[Recording]) -> None:
            if not made.cancelled():
                socket.post(made.result())

        self._replay[1].add_done_callback(send)

    async def _make_replay(self, save: bytes, finished: SavedGame) -> Recording:
        frames = make_replay(save, finished)
        try:
            while True:
                next(frames)
                await asyncio.sleep(0)
        except StopIteration as done:
            return Recording(finished.start.game, done.value)
        except Exception:
            log.exception("%sno replay could be made", self._label)
            return Recording(finished.start.game, b"")

    def _set_alarm(self, when: float | None) -> None:
        if self._alarm and self._alarm.when() != when:
            self._alarm.cancel()
            self._alarm = None
        if when is not None and self._alarm is None:
            self._alarm = self._loop.call_at(when, self._ring, when)

    def _ring(self, when: float) -> None:
        self._alarm = None
        self._run(lambda now: self.room.tick(max(now, when)))  # a coarse clock can ring early


class RoomHost:
    """An empty room leaves memory at once: its save is all there is to it."""

    def __init__(self, settings: RoomSettings, folder: DataFolder, max_rooms: int, *, free_seats: bool = False) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._settings = settings
        self._folder = folder
        self._max_rooms = max_rooms
        # Each save that was there at the start has its seats freed once, when it is first opened.
        self._to_free = set(folder.saves()) if free_seats else set()
        if max_rooms == 1:
            self._open("")  # now, so that the host hears of a damaged save before anyone joins

    def room(self, name: str) -> LiveRoom:
        """Raises Refusal."""
        if name and self._max_rooms == 1:
            raise Refusal("room", "This server has only one table. Leave the /room off its address.")
        if name in self.rooms:
            if self.rooms[name].broken:
                raise Refusal("busy", "This room is closing. Try again shortly.", retry=True)
            return self.rooms[name]
        if len(self.rooms) >= self._max_rooms:
            raise Refusal("busy", f"All {self._max_rooms} rooms are in use. Try again later.", retry=True)
        try:
            return self._open(name)
        except Mistake as mistake:
            log.error("%s", mistake)
            raise Refusal("room", "This room's save cannot be opened. Tell the host, or use another.") from None

    async def keep_synced(self) -> None:
        while True:
            await asyncio.sleep(SYNC_SECONDS)
            for room in self.rooms.values():
                room.retry_saving()
            if descriptors := [fd for room in self.rooms.values() for fd in room.save_file.take_unsynced()]:
                await asyncio.to_thread(sync, descriptors)

    def close(self) -> None:
        for room in self.rooms.values():
            room.close()

    def _open(self, name: str) -> LiveRoom:
        save_file = self._folder.save_file(name)
        self.rooms[name] = LiveRoom(
            name, self._settings, save_file, save_file.path in self._to_free, lambda: self._vacate(name)
        )
        self._to_free.discard(save_file.path)
        return self.rooms[name]

    def _vacate(self, name: str) -> None:
        room = self.rooms[name]
        # A game that the disk would not take exists only here, and a lone table costs nothing to keep.
        if room.broken or not (self._max_rooms == 1 or (room.save_file.trouble and room.room.running)):
            self.rooms.pop(name).close()
