"""When a game in progress is saved, and what is written then."""

from collections.abc import Iterable

from bc_server.rooms.kept.ledger import encode
from bc_server.rooms.kept.records import Holder, KeptGame, Pending
from bc_server.rooms.kept.store import Shelf
from bc_server.rooms.kept.turns import TurnWriter
from bc_server.rooms.match import Match
from bc_server.rooms.table.state import RoomParts


class Saver:
    def __init__(self, parts: RoomParts, kept: KeptGame, match: Match) -> None:
        self._parts = parts
        self._ledger = parts.archive.ledger
        self._kept = kept
        self._match = match
        self._standing = dict(match.standing)  # as the stored turn has them
        self._turns = TurnWriter()

    def turn(self) -> None:
        record, kept = self._match.turn_record(), self._kept
        body = self._turns.body(record.number, record.census, encode(record))
        self._ledger.put(Shelf.TURNS, kept.id, body, record.number)
        self._standing, kept.turn = dict(self._match.standing), self._match.world.turn
        if kept.pending and kept.pending.turn == kept.turn:  # the same turn again, with a newcomer in it
            self.plans()

    def seats(self) -> None:
        players = self._parts.roster.players
        self._kept.seats = [Holder(player.name, player.member.id if player.member else "") for player in players]
        self._ledger.save(self._kept)

    def played_now(self) -> None:
        for kept in (self._kept, self._parts.archive.whole(self._kept)):
            kept.played, kept.launch = self._parts.settings.clock(), self._parts.settings.launch
            self._ledger.save(kept)

    def plans(self) -> None:
        """A program's client sends its own again, so that is worth the writing only if it may go."""
        kept, turn, plans = self._kept, self._match.world.turn, {}
        for seat, player in enumerate(self._parts.roster.players, 1):
            if player.plan and (kept.picks.waits or not (player.client and player.client.program)):
                plans[seat] = player.plan
        halted = tuple(seat for seat, order in self._standing.items() if self._match.standing.get(seat) is not order)
        stored = kept.pending if kept.pending and kept.pending.turn == turn else Pending(turn)
        if (pending := Pending(turn, plans, halted)) != stored:
            kept.pending = pending
            self._ledger.save(kept)

    def seen_by(self, seats: Iterable[int]) -> None:
        self._kept.seen.update(dict.fromkeys(seats, self._match.world.turn))
        self._ledger.save(self._kept)

    def cancellations(self) -> None:
        """At once, or a restart would bring the old order back."""
        if any(self._match.standing.get(seat) is not order for seat, order in self._standing.items()):
            self.plans()
