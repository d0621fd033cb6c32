"""The rooms that are in memory, and carrying out what they ask for."""

import asyncio
import logging
from collections.abc import Callable

from bc_server.files.journal import DataFolder, Journal, sync
from bc_server.net.connection import Guarded
from bc_server.rooms.effects import Effect, Save, Send, SendReplay
from bc_server.rooms.replays import make_replay
from bc_server.rooms.room import HouseRules, Room
from bc_server.rooms.roster import Guest, Refusal
from bc_server.rooms.saves import Saved
from bc_shared.errors import Mistake
from bc_shared.messages import Change, ClientMessage, Notice, Recording

log = logging.getLogger(__name__)

SYNC_SECONDS = 0.5


class LiveRoom:
    """A room with its sockets, its save file and its alarm clock."""

    def __init__(
        self, name: str, house: HouseRules, journal: Journal, free_seats: bool, on_empty: Callable[[], None]
    ) -> None:
        self.journal = journal
        self._label = f"[{name}] " if name else ""
        self._loop = asyncio.get_running_loop()
        self._on_empty = on_empty
        self._sockets: dict[Guest, Guarded] = {}
        self._alarm: asyncio.TimerHandle | None = None
        self._replay: tuple[Saved, asyncio.Task[Recording]] | None = None
        self.broken = False
        saved = journal.load(house.resumes)
        for holder in saved.holders if saved and free_seats else ():
            holder.token_hash = ""
        self.room = Room(house, self._loop.time(), saved)
        if saved and self.room.sitting:
            title, turn = saved.opening.recipe.map.name, saved.match.world.turn
            log.info("%sresuming %s at turn %d", self._label, title, turn)

    @property
    def empty(self) -> bool:
        return not self._sockets

    def join(self, guest: Guest, socket: Guarded) -> None:
        """Raises Refusal. Call `leave` afterwards either way."""
        self._sockets[guest] = socket
        self._run(lambda now: self.room.join(guest, now))

    def receive(self, guest: Guest, message: ClientMessage) -> None:
        self._run(lambda now: self.room.receive(guest, message, now))

    def leave(self, guest: Guest, *, on_purpose: bool) -> None:
        del self._sockets[guest]
        self._run(lambda now: self.room.leave(guest, now, on_purpose=on_purpose))
        if self.empty:
            self._on_empty()

    def retry_saving(self) -> None:
        if self.journal.trouble and not self.broken:
            self._save(Save(b""))

    def close(self) -> None:
        """Nothing more is played or saved, whoever leaves after this."""
        self.retry_saving()
        self.broken = True
        self._set_alarm(None)
        self.journal.close()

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
            if socket := self._sockets.get(effect.guest):
                socket.post(effect.message)
                if isinstance(effect.message, Change):
                    socket.turn_played()
        elif isinstance(effect, Save):
            self._save(effect)
        elif isinstance(effect, SendReplay):
            self._send_replay(self._sockets[effect.guest], effect.game)
        else:
            log.info("%s%s", self._label, effect.line)

    def _save(self, save: Save) -> None:
        if save.new_file:
            self.journal.begin()
        trouble = self.journal.trouble
        self.journal.append(save.data)
        if self.journal.trouble != trouble:
            trouble = self.journal.trouble
            news = f"The game cannot be saved ({trouble}), but play goes on." if trouble else "Saving works again."
            log.warning("%s%s", self._label, news)
            for socket in self._sockets.values():
                socket.post(Notice(news))

    def _send_replay(self, socket: Guarded, finished: Saved) -> None:
        if self._replay is None or self._replay[0] is not finished:
            try:
                # After a restart, a rematch may have replaced the save before anyone asked for its replay.
                save = b"" if self.room.sitting else self.journal.contents()
            except OSError:
                save = b""
            self._replay = finished, self._loop.create_task(self._make_replay(save, finished))

        def send(made: asyncio.Task[Recording]) -> None:
            if not made.cancelled():
                socket.post(made.result())

        self._replay[1].add_done_callback(send)

    async def _make_replay(self, save: bytes, finished: Saved) -> Recording:
        frames = make_replay(save, finished)
        try:
            while True:
                next(frames)
                await asyncio.sleep(0)
        except StopIteration as done:
            return Recording(finished.opening.game, done.value)
        except Exception:
            log.exception("%sno replay could be made", self._label)
            return Recording(finished.opening.game, b"")

    def _set_alarm(self, when: float | None) -> None:
        if self._alarm and self._alarm.when() != when:
            self._alarm.cancel()
            self._alarm = None
        if when is not None and self._alarm is None:
            self._alarm = self._loop.call_at(when, self._ring, when)

    def _ring(self, when: float) -> None:
        self._alarm = None
        self._run(lambda now: self.room.tick(max(now, when)))  # a coarse clock can ring early


class Hall:
    """An empty room leaves memory at once: its save is all there is to it."""

    def __init__(self, house: HouseRules, folder: DataFolder, max_rooms: int, *, free_seats: bool = False) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._house = house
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
            if descriptors := [fd for room in self.rooms.values() for fd in room.journal.take_unsynced()]:
                await asyncio.to_thread(sync, descriptors)

    def close(self) -> None:
        for room in self.rooms.values():
            room.close()

    def _open(self, name: str) -> LiveRoom:
        journal = self._folder.journal(name)
        self.rooms[name] = LiveRoom(
            name, self._house, journal, journal.path in self._to_free, lambda: self._vacate(name)
        )
        self._to_free.discard(journal.path)
        return self.rooms[name]

    def _vacate(self, name: str) -> None:
        room = self.rooms[name]
        # A game that the disk would not take exists only here, and a lone table costs nothing to keep.
        if room.broken or not (self._max_rooms == 1 or (room.journal.trouble and room.room.sitting)):
            self.rooms.pop(name).close()
