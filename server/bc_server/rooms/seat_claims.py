"""Asking friends whether someone with no proof is the owner of a held seat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bc_server.rooms.questions import Poll
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.state import RoomParts
from bc_shared import messages as m


@dataclass(eq=False)
class Claim:
    """Meanwhile the claimant watches, or plays another seat."""

    claimant: Client
    held: Player


class SeatClaims:
    """A claim waits until a friend is there to be asked, and no other question is open."""

    def __init__(self, parts: RoomParts, decided: Callable[[Claim, bool, float], None]) -> None:
        self._parts = parts
        self._roster = parts.roster
        self._decided = decided
        self.waiting: list[Claim] = []
        self._last_asked: Claim | None = None

    def friends_of(self, held: Player) -> list[Client]:
        """Only they can vouch, or a stranger could take a free seat and vouch for a second connection."""
        roster = self._roster
        seat = roster.players.index(held) + 1
        return [client for client in roster.attentive() if seat not in roster.player(client).never_met]

    def is_open(self, claim: Claim) -> bool:
        """Not once the owner has come back or been removed, the game is over, or the claimant has gone."""
        is_held = claim.held in self._roster.players and claim.held.presence == "away"
        return is_held and claim.claimant in self._roster.clients

    def earlier_connections(self, client: Client) -> list[Client]:
        """Those with this client's token that are watching until their claim is decided."""
        claimants = (claim.claimant for claim in (self._last_asked, *self.waiting) if claim)
        watchers = (other for other in claimants if other.watching and other in self._roster.clients)
        return [other for other in watchers if client.token_hash and other.token_hash == client.token_hash]

    def advance(self, now: float) -> bool:
        """Returns whether it has put a question."""
        has_asked = False
        for claim in list(self.waiting):
            if not self.is_open(claim):
                self.waiting.remove(claim)
                self._decided(claim, False, now)
            elif self._parts.question is None and (friends := self._others_who_know(claim)):
                self.waiting.remove(claim)
                self._ask(claim, {friend.name for friend in friends}, now)
                has_asked = True
        return has_asked

    def unheard(self) -> list[Claim]:
        """Those whose claimants are watching for the sake of a friend who has gone."""
        return [claim for claim in self.waiting if claim.claimant.watching and not self.friends_of(claim.held)]

    def _others_who_know(self, claim: Claim) -> list[Client]:
        return [friend for friend in self.friends_of(claim.held) if friend is not claim.claimant]

    def _ask(self, claim: Claim, friends: set[str], now: float) -> None:
        claimant, owner = claim.claimant, claim.held.name
        if claimant.watching:
            text = f"Someone with no proof says they are {owner}. Give them that seat?"
        else:
            text = f"Is {claimant.name} really {owner}, whose seat is held? If so, they move to it."
        poll = Poll(m.SEAT_CLAIM, text, self._roster, self._parts.out, now, partial(self._decided, claim))
        poll.still_matters = lambda: self.is_open(claim)
        poll.backers.append(friends)
        if not claimant.watching:  # they may be another person of that name
            poll.backers.append({claimant.name})
        self._parts.question, self._last_asked = poll, claim
        poll.put()
