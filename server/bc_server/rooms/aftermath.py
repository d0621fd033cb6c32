"""A finished game, kept so that everyone who played it gets its ending and its replay."""

from collections.abc import Iterable

from bc_server.rooms.effects import Effect, Send, SendReplay
from bc_server.rooms.roster import Chair, Guest
from bc_server.rooms.saves import Saved
from bc_shared.messages import Over, Terrain, Whole
from bc_shared.view import SPECTATOR


class Aftermath:
    def __init__(self, game: Saved, chairs: Iterable[Chair] = ()) -> None:
        self._game = game
        # A client that crashed cannot say which game it was in, so its token must.
        self._owed = {chair.token_hash for chair in chairs if chair.presence == "away" and chair.dropped}

    def ending_for(self, guest: Guest) -> list[Effect]:
        guest.lingering, guest.view = True, None
        return [Send(guest, Over(self._game.ending())), SendReplay(guest, self._game)]

    def catch_up(self, guest: Guest) -> list[Effect]:
        """The last view and the ending, if this guest was cut off before them."""
        game, match = self._game.opening.game, self._game.match
        if guest.rejoining != game and guest.token_hash not in self._owed:
            return []
        self._owed.discard(guest.token_hash)
        seats = {holder.token_hash: seat for seat, holder in enumerate(self._game.holders, 1) if holder.token_hash}
        last_view = Whole(match.game.view(seats.get(guest.token_hash, SPECTATOR)))
        return [Send(guest, Terrain(game, match.world.board.setting)), Send(guest, last_view), *self.ending_for(guest)]
