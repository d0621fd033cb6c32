"""Between games: a lobby in which some still look at the ending, and whose next game takes on what the last left."""

from bc_server.loading.game_config import GameConfig
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.lobby import InLobby
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.state import RoomParts
from bc_shared import messages as m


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

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, m.Start) and client in self._at_ending and client is not self.roster.leader():
            self._at_ending.remove(client)
            self.out.send_all(self.roster.clients, m.Notice(f"{client.name} is ready for a rematch."))
        else:
            super().handle(client, message, now)

    def _keen(self) -> list[Client]:
        return [client for client in self.roster.seated() if client not in self._at_ending]

    def _carried_by(self, player: Player, config: GameConfig) -> dict[str, int]:
        return self._last_game.left_to(player, config.scenario)
