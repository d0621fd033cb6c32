"""Coming to the table, leaving it, and being removed from it."""

from collections import deque

from bc_server.rooms.effects import Outbox
from bc_server.rooms.roster import Client, Refusal, Roster
from bc_server.rooms.state import RoomState
from bc_shared import messages as m
from bc_shared.errors import Mistake

REMOVALS_REMEMBERED = 100


class SeatManager:
    def __init__(self, roster: Roster, out: Outbox) -> None:
        self._roster = roster
        self._out = out
        self._removed: deque[str] = deque(maxlen=REMOVALS_REMEMBERED)

    def admit(self, client: Client, state: RoomState, now: float) -> None:
        """Raises Refusal, and then nothing has changed."""
        if client.token_hash in self._removed:
            raise Refusal("removed", "The leader removed you from this table.")
        if not client.watching:
            returning = self._roster.held_by(client)
            replaced = returning.client if returning else None
            state.seat(client, returning, now)
            if replaced:
                self._out.send(replaced, m.Refused("replaced", "Your seat was taken up from elsewhere."))
                self._roster.clients.remove(replaced)
        self._roster.clients.append(client)
        self._out.log(f"{client.name} " + (f"took seat {client.seat}" if client.seat else "is watching"))

    def part_with(self, client: Client, state: RoomState, now: float, *, on_purpose: bool) -> None:
        self._roster.clients.remove(client)
        if not client.watching:
            player = self._roster.player(client)
            player.client, player.away_since, player.dropped = None, now, not on_purpose
            player.bot_plays |= on_purpose or not player.token_hash
            state.vacated(now)

    def remove(self, leader: Client, seat: int, state: RoomState, now: float) -> None:
        self._roster.require_leader(leader)
        player = self._roster.players[seat - 1] if 0 < seat <= len(self._roster.players) else None
        if player is None or player.presence == "bot" or seat == leader.seat:
            raise Mistake(f"There is no other player in seat {seat}.")
        if seat < leader.seat:
            raise Mistake(f"You lead only while {player.name} is away, and cannot remove them.")
        news = f"{leader.name} removed {player.name}"
        if player.token_hash:
            self._removed.append(player.token_hash)
        if player.client:
            self._out.send(player.client, m.Refused("removed", "The leader removed you from the table."))
            self.part_with(player.client, state, now, on_purpose=True)
        state.evict(seat, player)
        self._out.log(news)
        self._out.send_all(self._roster.clients, m.Notice(f"{news}."))
        state.announce()
