"""A room that is in memory, and carrying out what it asks for."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bc_server.files.save_files import SaveFile
from bc_server.net.connection import Connection
from bc_server.net.replay_sender import ReplaySender
from bc_server.net.slicing import Job, Slicer
from bc_server.rooms.effects import Effect, Save, SaveChronicle, Send, SendReplay
from bc_server.rooms.room import Room
from bc_server.rooms.roster import Client, Refusal
from bc_shared.messages import PROGRESS, Change, ClientMessage, Error, Notice, Play, Progress, Stand

log = logging.getLogger(__name__)

SIGN_OF_LIFE_SECONDS = 3
MOST_WAITING = 1000  # inputs to a busy room

_NOT_BUSY = Progress()
_Step = Callable[[float], list[Effect]]  # given the room's time
_Answer = asyncio.Future[Refusal | None]
_Input = tuple[_Step, _Answer | None]


def closing() -> Refusal:
    return Refusal("busy", "This room is closing. Try again shortly.", retry=True)


def _give(answer: _Answer | None, refusal: Refusal | None) -> None:
    if answer and not answer.done():
        answer.set_result(refusal)


def _saving_news(trouble: str) -> str:
    return f"The game cannot be saved ({trouble}), but play goes on." if trouble else "Saving works again."


class LiveRoom:
    """A room with its sockets, its save file and its alarm clock. It takes one input at a time, in order."""

    def __init__(
        self, name: str, room: Room, save_file: SaveFile, slicer: Slicer, on_empty: Callable[[], None]
    ) -> None:
        self.room = room
        self.save_file = save_file
        self.broken = False
        self._label = f"[{name}] " if name else ""
        self._loop = asyncio.get_running_loop()
        self._slicer = slicer
        self._on_empty = on_empty
        self._sockets: dict[Client, Connection] = {}
        self._joining: list[Client] = []  # an older client expects its table before any notice
        self._alarm: asyncio.TimerHandle | None = None
        self._replays = ReplaySender(save_file, slicer, self._label)
        self._inputs: list[_Input] = []  # the first is being worked on
        self._job: Job[list[Effect]] | None = None
        self._stood_still = 0.0  # the room's clock stops while it works, so that its work uses up nobody's time
        self._last_news = _NOT_BUSY
        if running := room.running:
            log.info("%sresuming %s at turn %d", self._label, running.start.config.map.name, running.match.world.turn)

    @property
    def empty(self) -> bool:
        return not (self._sockets or self._inputs)

    def known_tokens(self) -> dict[str, str]:
        """With those that wait to join a busy room, or someone who tried again meanwhile would take a second seat."""
        coming = (client for client in self._sockets if client.token_hash and not client.watching)
        return {client.token_hash: client.name for client in coming} | self.room.known_tokens()

    async def drop_dead_rival(self, client: Client) -> None:
        """Someone who has closed one computer's lid and opened another's should not find their own name taken."""
        rival = self.room.rival_of(client)
        if rival is None or (socket := self._sockets.get(rival)) is None:
            return
        if not await socket.answers_within(SIGN_OF_LIFE_SECONDS) and rival in self._sockets:
            self._run(partial(self.room.leave, rival, on_purpose=False))
            socket.cut_off()

    async def join(self, client: Client, socket: Connection) -> None:
        """Raises Refusal. Call `leave` afterwards either way."""
        if self.broken:
            raise closing()
        self._sockets[client] = socket
        answer: _Answer = self._loop.create_future()
        self._joining.append(client)
        try:
            self._run(partial(self.room.join, client), answer)
            if refusal := await answer:
                raise refusal
        finally:
            self._joining.remove(client)
        self._tell_of_saving()

    def receive(self, client: Client, message: ClientMessage) -> None:
        if len(self._inputs) < MOST_WAITING:
            self._run(partial(self.room.receive, client, message))
        elif socket := self._sockets.get(client):
            turn = message.turn if isinstance(message, Play | Stand) else None
            socket.post(Error("The table is too busy to take that. Try again when it has caught up.", turn))

    def leave(self, client: Client, *, on_purpose: bool) -> None:
        if socket := self._sockets.pop(client, None):
            self._replays.forget(socket)
        if not self.broken:
            self._run(partial(self.room.leave, client, on_purpose=on_purpose))
        elif self.empty:
            self._on_empty()

    def retry_saving(self) -> None:
        self.save_file.notice_deletion()
        self._save(Save(b""))

    def close(self) -> None:
        """Nothing more is played, whoever leaves after this. What has been played can still be saved."""
        self.broken = True
        self._set_alarm(None)
        self._replays.close()
        if self._job:
            self._slicer.drop(self._job)
        inputs, self._inputs, self._job = self._inputs, [], None
        for _, answer in inputs:
            _give(answer, closing())

    def _run(self, step: _Step, answer: _Answer | None = None) -> None:
        if not self.broken:
            self._inputs.append((step, answer))
            if self._job is None:
                self._slicer.start(self._next_job())

    def _next_job(self) -> Job[list[Effect]]:
        self._job = Job(self._step, self._after_step, self._tell_progress)
        return self._job

    def _step(self) -> list[Effect]:
        return self._inputs[0][0](self._loop.time() - self._stood_still)

    def _after_step(self, job: Job[list[Effect]]) -> None:
        if job.began is not None:
            self._stood_still += self._loop.time() - job.began
        if self._last_news.doing:
            self._tell_progress(_NOT_BUSY)
        try:
            for effect in job.result():
                self._carry_out(effect)
        except Refusal as refusal:
            _give(self._inputs.pop(0)[1], refusal)
        except Exception:
            log.exception("%sthe room failed and was closed", self._label)
            for socket in self._sockets.values():
                socket.refuse(Refusal("crash", "The server hit a fault in this room. Its save is kept."))
            self.close()
        else:
            _give(self._inputs.pop(0)[1], None)
        self._job = None
        if not self.broken:
            self._set_alarm(self.room.wake_at)
        if self._inputs:
            self._slicer.queue(self._next_job())
        elif not self._sockets:
            self._on_empty()

    def _tell_progress(self, news: Progress) -> None:
        last, self._last_news = self._last_news, news
        for client, socket in self._sockets.items():
            if PROGRESS in client.features:
                socket.post(news)
            elif news.is_worth_a_line(last) and self.room.has_admitted(client) and client not in self._joining:
                socket.post(Notice(news.text))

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
            if socket := self._sockets.get(effect.client):
                self._replays.send(socket, effect.game)
        else:
            log.info("%s%s", self._label, effect.line)

    def _save(self, save: Save) -> None:
        if save.new_file:
            self.save_file.begin()
        trouble = self.save_file.trouble
        self.save_file.append(save.data)
        if self.save_file.trouble != trouble:
            log.warning("%s%s", self._label, _saving_news(self.save_file.trouble))
            self._tell_of_saving()

    def _tell_of_saving(self) -> None:
        trouble = self.save_file.trouble
        for client, socket in self._sockets.items():
            if client.told_of_trouble != trouble and self.room.has_admitted(client):
                client.told_of_trouble = trouble
                socket.post(Notice(_saving_news(trouble)))

    def _save_chronicle(self, save: SaveChronicle) -> None:
        if save.new_file:
            self.save_file.chronicle.begin()
        self.save_file.chronicle.append(save.record)
        self._save(Save(b""))  # which tells the table of any trouble

    def _set_alarm(self, when: float | None) -> None:
        if self._alarm and (when is None or self._alarm.when() != when + self._stood_still):
            self._alarm.cancel()
            self._alarm = None
        if when is not None and self._alarm is None:
            self._alarm = self._loop.call_at(when + self._stood_still, self._ring, when)

    def _ring(self, when: float) -> None:
        self._alarm = None
        if self._job is None:  # or it is set again when that ends
            self._run(lambda now: self.room.tick(max(now, when)))  # a coarse clock can ring early
