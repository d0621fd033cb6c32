"""Between games: a lobby in which some still look at the ending, and whose next game takes on what the last left."""

from bc_server.loading.game_config import GameConfig
from bc_server.rooms.effects import Save
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.lobby import InLobby
from bc_server.rooms.questions import Question
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.save_records import PlayersRecord, framed
from bc_server.rooms.state import RoomParts
from bc_shared import messages as m

REMATCH_SECONDS = 20


class RematchWait(Question):
    topic = m.REMATCH

    def __init__(self, state: "BetweenGames") -> None:
        super().__init__(state.parts.now + REMATCH_SECONDS)
        self._state = state
        self._leader = state.roster.leader()

    def text(self) -> str:
        return f"The rematch waits for {' and '.join(client.name for client in self._state.lingering())}."

    def settle(self, now: float) -> bool:
        if self._state.roster.leader() is not self._leader:
            return True
        if now >= self.ends or not self._state.lingering():
            self._state.leader_said_start = True
        return self._state.leader_said_start


class BetweenGames(InLobby):
    def __init__(self, parts: RoomParts, last_game: FinishedGame) -> None:
        super().__init__(parts)
        self._last_game = last_game
        self._at_ending: set[Client] = set()

    def show_ending(self) -> None:
        for client in self.roster.clients:
            self._last_game.send_ending(client, self.out)
        self._at_ending.update(self.roster.clients)
        for player in self.roster.players:
            player.bot_plays, player.misses = False, 0
        self.roster.close_ranks()
        self.announce()

    def welcome(self, client: Client, *, at_ending: bool) -> None:
        self._at_ending.intersection_update(self.roster.clients)
        if at_ending:
            self._at_ending.add(client)

    def save_debts(self) -> None:
        self.out.append(Save(framed(PlayersRecord(self._last_game.players, owed=self.parts.debts()))))

    def lingering(self) -> list[Client]:
        """The people, other than the leader, who are still reading the ending or watching the replay."""
        others = (client for client in self.roster.seated() if client is not self.roster.leader())
        return [client for client in others if client in self._at_ending and not client.program]

    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        super().note_activity(client, message, now)
        # A table that starts itself would take this for a wish to play.
        if message == m.Active(m.IN_LOBBY) and client in self._at_ending and not self.parts.settings.starts_at:
            self._at_ending.remove(client)
            self._announce_the_wait()

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, m.Start) and client in self._at_ending and client is not self.roster.leader():
            self._at_ending.remove(client)
            self._announce_the_wait()
            if not client.program:
                self._ask_for_the_lead(client)
            self.out.send_all(self.roster.clients, m.Notice(f"{client.name} is ready for a rematch."))
        else:
            super().handle(client, message, now)

    def _announce_the_wait(self) -> None:
        if isinstance(self.parts.question, RematchWait) and self.lingering():
            self.announce()

    def _leader_starts(self) -> None:
        """Saying it a second time ends the wait."""
        if isinstance(self.parts.question, RematchWait) or not self.lingering():
            self.leader_said_start = True
        else:
            self.parts.question = wait = RematchWait(self)
            self.announce()
            for client in self.roster.clients:
                if m.VOTES not in client.features:  # its screen does not show questions
                    self.out.send(client, m.Notice(f"{wait.text()} It starts within {REMATCH_SECONDS} seconds."))

    def _keen(self) -> list[Client]:
        return [client for client in self.roster.seated() if client not in self._at_ending]

    def _carried_by(self, player: Player, config: GameConfig) -> dict[str, int]:
        return self._last_game.left_to(player, config.scenario)
