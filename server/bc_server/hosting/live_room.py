"""A room that is in memory, and carrying out what it asks for."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bc_server.hosting.connection import Connection
from bc_server.hosting.replay_sender import ReplaySender
from bc_server.hosting.slicing import Job, Slicer
from bc_server.rooms.alerts import inert
from bc_server.rooms.room import Room
from bc_server.rooms.table.effects import Alert, Effect, Played, Save, Send, SendReplay, TellHost
from bc_server.rooms.table.roster import Client, Refusal
from bc_server.storage.database import Database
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


def saving_news(trouble: str) -> str:
    return f"The game cannot be saved ({trouble}), but play goes on." if trouble else "Saving works again."


class Hooks(NamedTuple):
    emptied: Callable[[], None]
    saved: Callable[[], None]  # or tried to
    tell_host: Callable[[str], None]
    played: Callable[[str], None]  # that map
    alert: Callable[[str], None]


class LiveRoom:
    """A room with its sockets, its rows in the database and its alarm clock. It takes one input at a time, in order."""

    def __init__(self, name: str, room: Room, database: Database, slicer: Slicer, hooks: Hooks) -> None:
        self.room = room
        self.broken = False
        self._label = f"[{name}] " if name else ""
        self._loop = asyncio.get_running_loop()
        self._slicer = slicer
        self._name = name
        self._database = database
        self._hooks = hooks
        self._sockets: dict[Client, Connection] = {}
        self._joining: list[Client] = []  # a client's first message is its table, and not a notice
        self._alarm: asyncio.TimerHandle | None = None
        self._replays = ReplaySender(database.room(name), slicer, self._label)
        self._inputs: list[_Input] = []  # the first is being worked on
        self._job: Job[list[Effect]] | None = None
        self._stood_still = 0.0  # the room's clock stops while it works, so that its work uses up nobody's time
        self._last_news = _NOT_BUSY

    @property
    def empty(self) -> bool:
        return not (self._sockets or self._inputs)

    def known_secrets(self) -> dict[str, str]:
        """With those that wait to join a busy room, or someone who tried again meanwhile would take a second seat."""
        coming = (client for client in self._sockets if client.ids and not client.hello.watch)
        return {client.ids[0]: client.name for client in coming} | self.room.known_secrets()

    async def drop_dead_links(self, client: Client) -> None:
        """Someone who has shut their laptop is not there to keep their name, or to have a stranger join them."""

        async def drop_if_dead(other: Client, socket: Connection) -> None:
            if not await socket.answers_within(SIGN_OF_LIFE_SECONDS) and other in self._sockets:
                self._run(partial(self.room.leave, other, on_purpose=False))
                socket.cut_off()

        doubtful = [other for other in self.room.doubtful_links(client) if other in self._sockets]
        if doubtful:
            await asyncio.gather(*(drop_if_dead(other, self._sockets[other]) for other in doubtful))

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
        self.tell_of_saving()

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
            self._hooks.emptied()

    def refresh_lobby(self) -> None:
        if self._sockets and not self.room.sittings[0].running:
            self._run(self.room.tick)

    def tell_of_saving(self) -> None:
        trouble = self._database.trouble
        for client, socket in self._sockets.items():
            if client.told_of_trouble != trouble and self.room.has_admitted(client) and client not in self._joining:
                client.told_of_trouble = trouble
                socket.post(Notice(saving_news(trouble)))

    def stop(self) -> None:
        """The server is stopping. A room that is in the middle of some work is kept as it was before that."""
        if not (self.broken or self._job):
            for effect in self.room.stop():
                self._carry_out(effect)
        self.close()

    def close(self) -> None:
        """Nothing more is played, whoever leaves after this."""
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
                self._slicer.run_slice(self._next_job())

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
                socket.refuse(Refusal("crash", "The server hit a fault in this room. Its games are kept."))
            self.close()
        else:
            _give(self._inputs.pop(0)[1], None)
        self._job = None
        if not self.broken:
            self._set_alarm(self.room.wake_at)
        if self._inputs:
            self._slicer.queue(self._next_job())
        elif not self._sockets:
            self._hooks.emptied()

    def _tell_progress(self, news: Progress) -> None:
        last, self._last_news = self._last_news, news
        for client, socket in self._sockets.items():
            if PROGRESS in client.hello.features:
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
            self._database.write(self._name, effect.changes)
            self._hooks.saved()
        elif isinstance(effect, SendReplay):
            if socket := self._sockets.get(effect.client):
                self._replays.send(socket, effect.game)
        elif isinstance(effect, TellHost):
            self._hooks.tell_host(self._label + effect.line)
        elif isinstance(effect, Alert):
            self._hooks.alert(f"{inert(self._name)}: {effect.line}" if self._name else effect.line)
        elif isinstance(effect, Played):
            self._hooks.played(effect.map)
        else:
            log.info("%s%s", self._label, effect.line)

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
