"""A finished game, kept so that everyone who played it gets its ending and its replay."""

from collections.abc import Iterable

from bc_server.rooms.effects import Effect, Send, SendReplay
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.save_records import SavedGame
from bc_shared.messages import Over, Terrain, Whole
from bc_shared.view import SPECTATOR


class FinishedGame:
    def __init__(self, game: SavedGame, players: Iterable[Player] = ()) -> None:
        self._game = game
        # A client that crashed cannot say which game it was in, so its token must.
        self._owed = {player.token_hash for player in players if player.presence == "away" and player.dropped}

    def ending_for(self, client: Client) -> list[Effect]:
        client.lingering, client.view = True, None
        return [Send(client, Over(self._game.ending())), SendReplay(client, self._game)]

    def catch_up(self, client: Client) -> list[Effect]:
        """The last view and the ending, if this client was cut off before them."""
        game, match = self._game.start.game, self._game.match
        if client.rejoining != game and client.token_hash not in self._owed:
            return []
        self._owed.discard(client.token_hash)
        seats = {player.token_hash: seat for seat, player in enumerate(self._game.players, 1) if player.token_hash}
        last_view = Whole(match.game.view(seats.get(client.token_hash, SPECTATOR)))
        return [
            Send(client, Terrain(game, match.world.board.legend)),
            Send(client, last_view),
            *self.ending_for(client),
        ]
