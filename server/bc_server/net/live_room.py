"""A room that is in memory, and carrying out what it asks for."""

import asyncio
import logging
from collections.abc import Callable

from websockets.exceptions import ConnectionClosed

from bc_server.files.save_files import SaveFile
from bc_server.files.shortage import is_shortage
from bc_server.net.connection import LimitedConnection
from bc_server.rooms.effects import Effect, Save, SaveChronicle, Send, SendReplay
from bc_server.rooms.replays import make_replay
from bc_server.rooms.room import Room
from bc_server.rooms.roster import Client, Refusal
from bc_server.rooms.save_records import SavedGame
from bc_server.rooms.state import RoomSettings
from bc_shared.messages import Change, ClientMessage, Notice, Recording

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
SIGN_OF_LIFE_SECONDS = 3


def _saving_news(trouble: str) -> str:
    return f"The game cannot be saved ({trouble}), but play goes on." if trouble else "Saving works again."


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
        self._replay: tuple[str, asyncio.Task[Recording]] | None = None
        self.broken = False
        saved = save_file.load(settings.resumes)
        for player in saved.players if saved and free_seats else ():
            player.token_hash = ""
        shelf = save_file.chronicle.load(saved.start.game if saved else "")
        self.room = Room(settings, self._loop.time(), saved, save_file.load_previous(), shelf)
        if saved and self.room.running:
            title, turn = saved.start.config.map.name, saved.match.world.turn
            log.info("%sresuming %s at turn %d", self._label, title, turn)

    @property
    def empty(self) -> bool:
        return not self._sockets

    async def drop_dead_rival(self, client: Client) -> None:
        """Someone who has closed one computer's lid and opened another's should not find their own name taken."""
        rival = self.room.rival_of(client)
        if rival is None or (socket := self._sockets.get(rival)) is None:
            return
        try:
            async with asyncio.timeout(SIGN_OF_LIFE_SECONDS):
                await (await socket.ping())
        except (TimeoutError, ConnectionClosed):
            if rival in self._sockets:
                self._run(lambda now: self.room.leave(rival, now, on_purpose=False))
                socket.transport.abort()

    def join(self, client: Client, socket: LimitedConnection) -> None:
        """Raises Refusal. Call `leave` afterwards either way."""
        self._sockets[client] = socket
        trouble = self.save_file.trouble
        self._run(lambda now: self.room.join(client, now))
        if trouble and self.save_file.trouble == trouble:  # any change has been announced already
            socket.post(Notice(_saving_news(trouble)))

    def receive(self, client: Client, message: ClientMessage) -> None:
        self._run(lambda now: self.room.receive(client, message, now))

    def leave(self, client: Client, *, on_purpose: bool) -> None:
        del self._sockets[client]
        self._run(lambda now: self.room.leave(client, now, on_purpose=on_purpose))
        if self.empty:
            self._on_empty()

    def retry_saving(self) -> None:
        self.save_file.notice_deletion()
        self._save(Save(b""))

    def close(self) -> None:
        """Nothing more is played, whoever leaves after this. What has been played can still be saved."""
        self.broken = True
        self._set_alarm(None)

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
        elif isinstance(effect, SaveChronicle):
            self._save_chronicle(effect)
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
            news = _saving_news(self.save_file.trouble)
            log.warning("%s%s", self._label, news)
            for socket in self._sockets.values():
                socket.post(Notice(news))

    def _save_chronicle(self, save: SaveChronicle) -> None:
        if save.new_file:
            self.save_file.chronicle.begin()
        self.save_file.chronicle.append(save.record)
        self._save(Save(b""))  # which tells the table of any trouble

    def _send_replay(self, socket: LimitedConnection, finished: SavedGame) -> None:
        if self._replay is None or self._replay[0] != finished.start.game:
            self._replay = finished.start.game, self._loop.create_task(self._make_replay(finished))

        def send(made: asyncio.Task[Recording]) -> None:
            if not made.cancelled():
                socket.post(made.result())

        self._replay[1].add_done_callback(send)

    async def _make_replay(self, finished: SavedGame) -> Recording:
        try:
            frames = make_replay(await self._save_of(finished), finished)
            while True:
                next(frames)
                await asyncio.sleep(0)
        except StopIteration as done:
            return Recording(finished.start.game, done.value)
        except Exception:
            log.exception("%sno replay could be made", self._label)
            return Recording(finished.start.game, b"")

    async def _save_of(self, finished: SavedGame) -> bytes:
        while True:
            try:
                return self.save_file.contents_of(finished.start.game)
            except OSError as error:
                if not is_shortage(error):
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    def _set_alarm(self, when: float | None) -> None:
        if self._alarm and self._alarm.when() != when:
            self._alarm.cancel()
            self._alarm = None
        if when is not None and self._alarm is None:
            self._alarm = self._loop.call_at(when, self._ring, when)

    def _ring(self, when: float) -> None:
        self._alarm = None
        self._run(lambda now: self.room.tick(max(now, when)))  # a coarse clock can ring early
