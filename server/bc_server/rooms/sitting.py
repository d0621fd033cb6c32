"""Some people together at a lobby, or at one of its games: a room's main table, or a side table."""

from bc_server.rooms import leaving
from bc_server.rooms.alerts import Alerts
from bc_server.rooms.beginning import begin_game, take_up
from bc_server.rooms.lobby.in_lobby import InLobby
from bc_server.rooms.people import motions
from bc_server.rooms.people.door import Door
from bc_server.rooms.people.newcomers import Newcomers
from bc_server.rooms.play.running_game import RunningGame
from bc_server.rooms.table.questions import Poll
from bc_server.rooms.table.roster import Client
from bc_server.rooms.table.state import RoomParts, RoomState
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.orders import OrderError

_MOVES_ON = m.Start | m.Choose | m.Play | m.Draft | m.Stand  # from an ending


class Sitting:
    def __init__(self, parts: RoomParts) -> None:
        self.parts = parts
        parts.state = InLobby(parts)
        self._newcomers = Newcomers(parts)
        self._alerts = Alerts(parts)
        self.door = Door(parts, self._newcomers)

    @property
    def state(self) -> RoomState:
        return self.parts.state

    @property
    def running(self) -> RunningGame | None:
        return self.parts.state if isinstance(self.parts.state, RunningGame) else None

    @property
    def wake_at(self) -> float | None:
        question, due = self.parts.question, self.parts.state.wake_at
        if question is None and self._alerts.wake_at is None:
            return due
        return min(
            when for when in (due, self._alerts.wake_at, question.ends if question else None) if when is not None
        )

    def tick(self, now: float) -> bool:
        """Says whether a game is to start that needs a side table, which the room must see to."""
        parts = self.parts
        parts.now = now
        if isinstance(lobby := parts.state, InLobby):
            lobby.advance(now)
        self._settle_question(now)
        if isinstance(lobby := parts.state, InLobby) and lobby.should_start():
            if not parts.may_open(picked) if (picked := parts.picked) else parts.choices.is_daily != parts.is_aside:
                return True
            self.start()
        if running := self.running:
            running.advance(now)
            if running.match.world.outcome:
                lobby, ending = leaving.finish(parts, running)
                self._alerts.tell_of_ending(running.kept, ending)
                self._enter(lobby)
            elif not parts.is_aside and (running.is_put_aside or self._gives_way()):
                self._enter(leaving.put_aside(parts, running))
            elif running.kept.motions:
                motions.advance(parts)  # the turn may have brought one, or made one needless
        if parts.settings.notifies:
            self._alerts.advance()
        return False

    def stop(self) -> None:
        """The server is stopping, between two inputs."""
        for member in self.parts.roster.present():
            self.parts.note_visit(member)
        if running := self.running:
            running.saver.plans()
            if self.parts.roster.present():
                running.saver.played_now()

    def _gives_way(self) -> bool:
        """None of the game's people is at it, and someone else is here to play."""
        clients = self.parts.roster.clients
        return not any(client.seat for client in clients) and any(client.member for client in clients)

    def start(self) -> None:
        parts, picked, lobby = self.parts, self.parts.picked, self.state
        assert isinstance(lobby, InLobby)
        game = parts.archive.game_of(picked) if picked else None
        if game and game is not picked:
            game.picks = parts.picks  # a campaign's lobby offers the timer
        if game is None:
            begin_game(parts)
        elif not take_up(parts, game):
            parts.continues = picked.id if picked and picked is not game else ""
            lobby.undecided.update(parts.roster.present())
            parts.out.send_all(parts.roster.seated(), m.Error(f"{game.title} cannot be opened."))
        self._enter(parts.state)

    def _enter(self, state: RoomState) -> None:
        parts = self.parts
        self._newcomers.seat_all()
        if isinstance(state, InLobby):
            state.undecided.update(client.member for client in parts.claims if client.member)
            state.advance(parts.now)
        if parts.question and parts.question.settle(parts.now):
            parts.question = None
        state.announce()
        for client in parts.roster.clients:
            state.welcome(client)
        self._newcomers.tell_those_left_out()
        self._newcomers.advance()
        if isinstance(state, InLobby) and parts.settings.starts_at:
            state.wake_at = parts.now  # those who were waiting for a seat may be enough

    def _settle_question(self, now: float) -> None:
        if question := self.parts.question:
            self.parts.question = None  # so that what it decides is announced without it
            if question.settle(now):
                self.state.announce()
            else:
                self.parts.question = question
        self._newcomers.advance()
        motions.advance(self.parts)

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        """Raises Mistake."""
        parts, member = self.parts, client.member
        if client.seat:
            self.state.note_activity(client, message, now)
        if member and member.unread and (isinstance(message, _MOVES_ON) or message == m.Active(m.IN_LOBBY)):
            leaving.move_on(parts, client)
        poll = parts.question if isinstance(parts.question, Poll) else None
        match message:
            case m.Play() | m.Draft() if client.seat:  # first, since nearly every message is one
                self.state.handle(client, message, now)
            case m.Active():
                pass
            case m.Say():
                self.state.say(client, message)
                word = message.text.strip(" .!").lower()
                if poll and poll.asks(client) and m.VOTES not in client.hello.features and word in ("yes", "no"):
                    poll.answer(client, word == "yes")
            case m.Recall():
                leaving.recall(parts, client, message.game)
            case _ if not client.seat:
                raise OrderError("You are only watching.")
            case m.Vote() if poll and poll.topic == message.topic:
                if not poll.has_a_say(client):
                    raise Mistake("This question is not for you to answer.")
                if poll.asks(client) or not message.yes:
                    poll.answer(client, message.yes)
                    self.state.announce()
            case m.Vote() if not (message.yes and message.topic in m.PROPOSALS):
                raise Mistake("There is no such vote just now.")
            case m.Remove():
                self.door.remove(client, message.seat)
            case m.StandIn():
                motions.propose_a_stand_in(parts, client, message.seat)
            case m.Hello() | m.Proof():
                raise Mistake("You have already said hello.")
            case _:
                self.state.handle(client, message, now)
