"""All that a room asks of a campaign. The answers here are those for a game that stands alone."""

from typing import NamedTuple

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.rooms.billing import opening_bill
from bc_server.rooms.kept.records import KeptGame, Member, Origin
from bc_server.rooms.kept.turns import Opening
from bc_server.rooms.match import Match
from bc_server.rooms.table.roster import Client, Player
from bc_server.rooms.table.state import RoomParts
from bc_shared.messages import Lobby


class Outset(NamedTuple):
    opening: Opening
    party: list[Loadout]
    origin: Origin
    campaign: str = ""  # the id under which it is kept


class Campaign:
    """Made afresh whenever it is wanted. Choosing raises Mistake, and then nothing has changed."""

    way_out = "pick another"  # for a leader who may not go on with what is picked

    def __init__(self, parts: RoomParts) -> None:
        self._parts = parts

    @property
    def ballots(self) -> str:
        """What everyone is asked to choose before the next game starts, if anything."""
        return ""

    def lobby(self, usual: Lobby, client: Client) -> Lobby:
        seated = enumerate(self._parts.roster.players, 1)
        own = ((seat, player.member.choices if player.member else {}) for seat, player in seated)
        return replace(usual, company=tuple(self._parts.choices.brought_by(*each) for each in own))

    def chosen(self) -> None:
        """The leader has just picked it from the menu of games."""

    def make_camp(self) -> bool:
        """A person has asked to start. Says whether there is now something to choose first."""
        return False

    def choose_own(self, client: Client, key: str, value: str) -> bool:
        """Says whether it was a choice that anyone may make."""
        assert client.member
        if is_personal := self._parts.choices.is_personal(key, value):
            client.member.choices[key] = value
        return is_personal

    def choose_for_all(self, leader: Client, key: str, value: str) -> bool:
        """Says whether it was one of the campaign's own choices."""
        return False

    def greet(self, client: Client) -> None:
        """They have sat down in the lobby, and their hello brought choices."""

    def confirm(self, player: Player) -> None:
        """They are ready, with the ballots as they stand."""

    @property
    def is_gathering(self) -> bool:
        """Its party is whoever has come to the lobby."""
        return True

    def is_ready(self, member: Member) -> bool:
        """They have confirmed their ballots, in a lobby that waits for the absent."""
        return False

    def is_spare(self, player: Player) -> bool:
        """They claim to be one of its people, and so get no seat of their own."""
        return False

    def set_out(self, game: str, seed: int, starter: Member, time: float) -> Outset:
        """Everyone has their seat."""
        parts, choices = self._parts, self._parts.choices
        source = choices.source(seed).for_party(len(parts.roster.players))
        seed = seed if source.seed is None else source.seed
        bill = opening_bill(source, choices.map, choices.rules, choices.switches)
        party = [Loadout(dict(player.member.choices) if player.member else {}) for player in parts.roster.players]
        return Outset(Opening(choices.config_of(source), seed, bill), party, parts.settings.origin(choices, bill, seed))

    def enlist(self, player: Player, match: Match, usual: Loadout) -> Loadout:
        """What someone brings who joins a game that has begun."""
        assert player.member
        chosen, keys = player.member.choices, [switch.key for switch in match.game.scenario.personal_choices]
        return replace(usual, choices=usual.choices | {key: chosen[key] for key in keys if key in chosen})

    def remove(self, member: Member, by: Member) -> None:
        """The leader has put them out of the table."""

    def cut_loose(self, game: KeptGame) -> str:
        """That game of it cannot be opened. Says what happens instead."""
        return ""
