"""A room: the lobby, then a game, then between games. Each input returns the effects to carry out."""

from bc_server.rooms import chat
from bc_server.rooms.between_games import BetweenGames
from bc_server.rooms.choices import GameChoices
from bc_server.rooms.effects import Effect
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.lobby import InLobby
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.running_game import RunningGame
from bc_server.rooms.save_records import SavedGame
from bc_server.rooms.seating import SeatManager
from bc_server.rooms.state import RoomParts, RoomSettings, RoomState
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.orders import OrderError


class Room:
    def __init__(self, settings: RoomSettings, now: float, saved: SavedGame | None = None) -> None:
        self._parts = parts = RoomParts(settings, GameChoices.first(settings.menu, settings.bots))
        self._seats = SeatManager(parts.roster, parts.out)
        self._last_game: FinishedGame | None = None  # kept through the next, for those who missed its ending
        self.state: RoomState = InLobby(parts)
        if saved and saved.match.world.outcome:
            self._last_game = FinishedGame(saved)
            self.state = BetweenGames(parts, self._last_game)
        elif saved:
            parts.roster.players = [Player(p.name, p.token_hash, bot_plays=not p.token_hash) for p in saved.players]
            self.state = RunningGame(parts, saved.start, saved.match, now, saved.paused_by)

    @property
    def running(self) -> RunningGame | None:
        return self.state if isinstance(self.state, RunningGame) else None

    @property
    def wake_at(self) -> float | None:
        """When to call `tick`. Calling it at any other time does no harm."""
        return self.state.wake_at

    def join(self, client: Client, now: float) -> list[Effect]:
        """Raises Refusal, and then nothing has changed."""
        self._seats.admit(client, self.state, now)
        missed_the_ending = self._last_game is not None and self._last_game.catch_up(client, self._parts.out)
        self.state.announce()
        self.state.welcome(client, at_ending=missed_the_ending)
        return self._after_input(now)

    def leave(self, client: Client, now: float, *, on_purpose: bool) -> list[Effect]:
        if client in self._parts.roster.clients:
            self._parts.out.log(f"{client.name} " + ("left" if on_purpose else "lost their connection"))
            self._seats.part_with(client, self.state, now, on_purpose=on_purpose)
            self.state.announce()
        return self._after_input(now)

    def receive(self, client: Client, message: m.ClientMessage, now: float) -> list[Effect]:
        if client in self._parts.roster.clients:
            try:
                self._handle(client, message, now)
            except Mistake as mistake:
                turn = message.turn if isinstance(message, m.Play | m.Stand) else None
                self._parts.out.send(client, m.Error(str(mistake), turn))
        return self._after_input(now)

    def tick(self, now: float) -> list[Effect]:
        if running := self.running:
            running.advance(now)
            if running.match.world.outcome:
                self._last_game = running.finish()
                self.state = BetweenGames(self._parts, self._last_game)
                self.state.show_ending()
        return self._parts.out.take()

    def _after_input(self, now: float) -> list[Effect]:
        if isinstance(self.state, InLobby) and self.state.is_ready():
            self.state = self.state.start(now)
        if running := self.running:
            running.schedule_status(now)
        return self.tick(now)

    def _handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        match message:
            case m.Say():
                chat.say(client, message, self.state)
            case _ if client.watching:
                raise OrderError("You are only watching.")
            case m.Ping():
                chat.ping(client, message, self.state)
            case m.Remove():
                self._seats.remove(client, message.seat, self.state, now)
            case m.Hello():
                raise Mistake("You have already said hello.")
            case _:
                self.state.handle(client, message, now)
