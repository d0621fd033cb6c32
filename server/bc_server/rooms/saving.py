"""When a game in progress is saved, and what is written then."""

from bc_server.rooms.effects import Outbox, Save
from bc_server.rooms.match import Match
from bc_server.rooms.save_records import FILE_HEADER, OrderCancelled, PlayersRecord, StartRecord, TurnWriter, framed


class Saver:
    def __init__(self, match: Match, players: PlayersRecord, out: Outbox, version: int) -> None:
        self._match = match
        self._out = out
        self._players = players
        self._standing = dict(match.standing)
        self._turns = TurnWriter(version)

    def start(self, start: StartRecord, played: bytes) -> None:
        """`played` is the records that followed the start, if the game is being taken up again."""
        records = framed(start) + played + framed(self._players) + self._turns.framed(self._match.turn_record())
        self._out.append(Save(FILE_HEADER + records, new_file=True))

    def players(self, players: PlayersRecord) -> None:
        if players != self._players:
            self._players = players
            self._out.append(Save(framed(players)))

    def turn(self) -> None:
        self._standing = dict(self._match.standing)
        self._out.append(Save(self._turns.framed(self._match.turn_record())))

    def cancellations(self) -> None:
        """Or a restart would bring the old order back. Whatever replaced it, its client will send again."""
        for seat, standing in list(self._standing.items()):
            if self._match.standing.get(seat) is not standing:
                del self._standing[seat]
                self._out.append(Save(framed(OrderCancelled(seat))))
