"""A finished game, kept so that everyone who played it gets its ending and its replay."""

from collections.abc import Iterable

from bc_server.rooms.effects import Outbox, SendReplay
from bc_server.rooms.roster import Client
from bc_server.rooms.save_records import SavedGame
from bc_shared.messages import Over, Terrain, Whole
from bc_shared.view import SPECTATOR


class FinishedGame:
    def __init__(self, game: SavedGame, owed: Iterable[str]) -> None:
        self.id = game.start.game
        self.players = game.players
        self.owed = set(owed)  # a client that crashed cannot say which game it was in, so its token must
        self._game = game
        self._seats = {player.token_hash: seat for seat, player in enumerate(game.players, 1) if player.token_hash}

    def names_by_token(self) -> dict[str, str]:
        return {player.token_hash: player.name for player in self.players if player.token_hash}

    def was_missed_by(self, client: Client) -> bool:
        return client.rejoining == self.id or client.token_hash in self.owed

    def send_ending(self, client: Client, out: Outbox) -> None:
        client.view = None
        out.send(client, Over(self._game.ending()))
        out.append(SendReplay(client, self._game))

    def catch_up(self, client: Client, out: Outbox) -> None:
        """Send the last view and the ending to a client that was cut off before them."""
        match = self._game.match
        self.owed.discard(client.token_hash)
        out.send(client, Terrain(self.id, match.world.board.legend))
        out.send(client, Whole(match.game.view(self._seats.get(client.token_hash, SPECTATOR))))
        self.send_ending(client, out)
