"""Who in the lobby sat where in a night that was left unfinished. Both give indices into its players."""

from collections.abc import Sequence

from bc_server.rooms.roster import Player, Roster
from bc_server.rooms.save_records import SavedGame
from bc_shared import names


def seats_by_secret(night: SavedGame, players: Sequence[Player]) -> dict[Player, int]:
    held = {saved.token_hash: index for index, saved in enumerate(night.players) if saved.token_hash}
    return {player: held[player.token_hash] for player in players if player.token_hash in held}


def seats_by_name(night: SavedGame, roster: Roster) -> dict[Player, int]:
    """A name alone wins no seat, so there are none unless the leader has proved their own and can vouch."""
    proved, leader = seats_by_secret(night, roster.players), roster.leader()
    if leader is None or roster.player(leader) not in proved:
        return {}
    return {
        player: index
        for player in roster.players
        for index, saved in enumerate(night.players)
        if player not in proved and index not in proved.values() and names.is_same(saved.name, player.name)
    }
