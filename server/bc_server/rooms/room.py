"""A room: the lobby, then a game, then between games. Each input returns the effects to carry out."""

from dataclasses import replace

from bc_server.rooms import chat
from bc_server.rooms.between_games import BetweenGames
from bc_server.rooms.billing import USUAL_RULES
from bc_server.rooms.choices import GameChoices
from bc_server.rooms.chronicle.camp import Camp
from bc_server.rooms.chronicle.records import Shelf
from bc_server.rooms.effects import Effect, Outbox
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.lobby import InLobby
from bc_server.rooms.questions import Poll
from bc_server.rooms.roster import Client, Player, Roster
from bc_server.rooms.running_game import RunningGame
from bc_server.rooms.save_records import SavedGame
from bc_server.rooms.seating import SeatManager
from bc_server.rooms.state import RoomParts, RoomSettings, RoomState
from bc_shared import messages as m
from bc_shared.billing import CHRONICLE
from bc_shared.errors import Mistake
from bc_shared.orders import OrderError


class Room:
    def __init__(
        self,
        settings: RoomSettings,
        now: float,
        saved: SavedGame | None = None,
        previous: SavedGame | None = None,
        shelf: Shelf | None = None,
    ) -> None:
        """`previous` is the game before the saved one, for those who missed its ending."""
        timer = saved.start.turn_timer if saved else None
        choices = GameChoices.first(settings.menu, settings.bots, settings.turn_timer, timer)
        roster, out = Roster(), Outbox()
        camp = Camp(shelf or Shelf(), settings.menu.places, roster, out)
        is_a_night = saved and saved.start.billing and saved.start.billing.map == CHRONICLE
        if saved and not saved.match.world.outcome:
            roster.players = [
                Player(p.name, p.token_hash, bot_plays=not p.token_hash, never_met=set(p.never_met))
                for p in saved.players
            ]
            if is_a_night:
                camp.catch_up_with(saved)
        if is_a_night and camp.kept:
            choices = replace(choices, map=CHRONICLE, rules=USUAL_RULES, bots=max(choices.bots, camp.kept.bots))
        self._parts = parts = RoomParts(settings, choices, now, roster, out, camp)
        self._seats = SeatManager(parts, lambda: self.state)
        self.state: RoomState = InLobby(parts)
        owed = saved.owed if saved else {}
        if previous and previous.match.world.outcome:
            parts.past_games.append(FinishedGame(previous, owed.get(previous.start.game, ())))
        if saved and saved.match.world.outcome:
            camp.record(saved)  # in case the server stopped between saving the two
            parts.past_games.append(FinishedGame(saved, owed.get(saved.start.game, ())))
            self.state = BetweenGames(parts, parts.past_games[-1])
        elif saved:
            self.state = RunningGame(parts, saved.start, saved.match, now, saved.paused_by, saved.version)

    @property
    def running(self) -> RunningGame | None:
        return self.state if isinstance(self.state, RunningGame) else None

    @property
    def wake_at(self) -> float | None:
        """When to call `tick`. Calling it at any other time does no harm."""
        question, due = self._parts.question, self.state.wake_at
        if question is None:
            return due
        return question.ends if due is None else min(due, question.ends)

    def known_tokens(self) -> dict[str, str]:
        """The hash of every token that means something here, with its owner's name."""
        return self._seats.known_tokens()

    def seated_tokens(self) -> set[str]:
        """Those of them that hold a seat now, which between games may be in a night that waits."""
        seated = {player.token_hash for player in self._parts.roster.players if player.token_hash}
        return seated if self.running else seated.union(self._parts.camp.waiting_tokens())

    def has_admitted(self, client: Client) -> bool:
        return client in self._parts.roster.clients

    def rival_of(self, client: Client) -> Client | None:
        """A person's connection that has the name which this one wants, and may be the same person's dead link."""
        namesake = self._parts.roster.namesake(client)
        rival = namesake.client if namesake else None
        return rival if rival and not rival.program and not client.program else None

    def join(self, client: Client, now: float) -> list[Effect]:
        """Raises Refusal, and then nothing has changed."""
        self._parts.now = now
        self._seats.admit(client, now)
        return self._after_input(now)

    def leave(self, client: Client, now: float, *, on_purpose: bool) -> list[Effect]:
        self._parts.now = now
        if self.has_admitted(client):
            self._parts.out.log(f"{client.name} " + ("left" if on_purpose else "lost their connection"))
            self._seats.part_with(client, now, on_purpose=on_purpose)
            self.state.announce()
        return self._after_input(now)

    def receive(self, client: Client, message: m.ClientMessage, now: float) -> list[Effect]:
        self._parts.now = now
        if self.has_admitted(client):
            try:
                self._handle(client, message, now)
            except Mistake as mistake:
                turn = message.turn if isinstance(message, m.Play | m.Stand) else None
                self._parts.out.send(client, m.Error(str(mistake), turn))
        return self._after_input(now)

    def tick(self, now: float) -> list[Effect]:
        self._parts.now = now
        self._settle_question(now)
        if isinstance(self.state, InLobby):
            self.state.wait_for_stragglers()
            if self.state.is_ready():
                self.state = self.state.start(now)
        if running := self.running:
            running.advance(now)
            if running.match.world.outcome:
                self._finish(running, now)
        return self._parts.out.take()

    def _finish(self, running: RunningGame, now: float) -> None:
        self.state = BetweenGames(self._parts, running.finish())
        self.state.show_ending()
        self._settle_question(now)

    def _settle_question(self, now: float) -> None:
        if question := self._parts.question:
            self._parts.question = None  # so that what it decides is announced without it
            if question.settle(now):
                self.state.announce()
            else:
                self._parts.question = question
        self._seats.advance_claims(now)

    def _after_input(self, now: float) -> list[Effect]:
        if running := self.running:
            running.schedule_status(now)
        return self.tick(now)

    def _handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if not client.watching:
            self.state.note_activity(client, message, now)
        poll = self._parts.question if isinstance(self._parts.question, Poll) else None
        match message:
            case m.Active():
                pass
            case m.Say():
                chat.say(client, message, self.state)
                word = message.text.strip(" .!").lower()
                if poll and poll.asks(client) and m.VOTES not in client.features and word in ("yes", "no"):
                    poll.answer(client, word == "yes")
            case _ if client.watching:
                raise OrderError("You are only watching.")
            case m.Vote() if poll and poll.topic == message.topic:
                if not poll.has_a_say(client):
                    raise Mistake("This vote began before you came.")
                if poll.asks(client) or not message.yes:
                    poll.answer(client, message.yes)
                    self.state.announce()
            case m.Vote() if message != m.Vote(m.GIVE_UP, True):
                raise Mistake("There is no such vote just now.")
            case m.Ping():
                chat.ping(client, message, self.state)
            case m.Remove():
                self._seats.remove(client, message.seat, now)
            case m.Hello() | m.Proof():
                raise Mistake("You have already said hello.")
            case _:
                self.state.handle(client, message, now)
