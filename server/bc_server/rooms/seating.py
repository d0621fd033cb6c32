"""Coming to the table, leaving it, and being removed from it."""

from collections import deque
from collections.abc import Callable
from functools import partial

from bc_server.rooms.questions import Poll
from bc_server.rooms.roster import Client, Player, Refusal
from bc_server.rooms.state import RoomParts, RoomState
from bc_shared import messages as m
from bc_shared.errors import Mistake

REMOVALS_REMEMBERED = 100


class SeatManager:
    def __init__(self, parts: RoomParts, state: Callable[[], RoomState]) -> None:
        self._parts = parts
        self._roster = parts.roster
        self._out = parts.out
        self._state = state
        self._removed: deque[tuple[str, str]] = deque(maxlen=REMOVALS_REMEMBERED)  # a token's hash, and a name

    def known_tokens(self) -> dict[str, str]:
        known = self._parts.camp.known_tokens() | dict(self._removed)
        for game in self._parts.past_games:
            known |= game.names_by_token()
        return known | {player.token_hash: player.name for player in self._roster.players if player.token_hash}

    def admit(self, client: Client, now: float) -> None:
        """Raises Refusal, and then nothing has changed."""
        if client.token_hash in dict(self._removed):
            raise Refusal("removed", "The leader removed you from this table.")
        missed = [game for game in self._parts.past_games if game.was_missed_by(client)]
        held, notice = self._seat_held_for_namesake(client), ""
        claims = held and not missed and not client.program and self._roster.voters() and not self._parts.question
        if claims:
            client.watching = True
        elif not client.watching:
            try:
                self._seat(client, self._roster.held_by(client), now)
                notice = _how_to_get_back(held) if held else ""
            except Refusal:
                if not missed:
                    raise
                client.watching, notice = True, "The next game began without you, and is full. You are watching."
        self._roster.clients.append(client)
        self._out.log(f"{client.name} " + (f"took seat {client.seat}" if client.seat else "is watching"))
        for game in missed:
            game.catch_up(client, self._out)
        if missed:
            self._state().save_debts()
        if held and claims:
            self._ask_the_table(client, held, now)
        self._state().announce()
        self._state().welcome(client, at_ending=bool(missed))
        if notice:
            self._out.send(client, m.Notice(notice))

    def part_with(self, client: Client, now: float, *, on_purpose: bool) -> None:
        self._roster.clients.remove(client)
        if not client.watching:
            player = self._roster.player(client)
            player.client, player.away_since, player.dropped = None, now, not on_purpose
            if on_purpose or not player.token_hash:
                player.bot_plays = True
            self._state().vacated(client, now)

    def remove(self, leader: Client, seat: int, now: float) -> None:
        self._roster.require_leader(leader)
        player = self._roster.players[seat - 1] if 0 < seat <= len(self._roster.players) else None
        if player is None or player.presence == "bot" or seat == leader.seat:
            raise Mistake(f"There is no other player in seat {seat}.")
        if seat < leader.seat:
            raise Mistake(f"You lead only while {player.name} is away, and cannot remove them.")
        news = f"{leader.name} removed {player.name}"
        if player.token_hash:
            self._removed.append((player.token_hash, player.name))
        if player.client:
            self._out.send(player.client, m.Refused("removed", "The leader removed you from the table."))
            self.part_with(player.client, now, on_purpose=True)
        self._state().evict(seat, player)
        self._out.log(news)
        self._out.send_all(self._roster.clients, m.Notice(f"{news}."))
        self._state().announce()

    def _seat(self, client: Client, returning: Player | None, now: float) -> None:
        replaced = returning.client if returning else None
        self._state().seat(client, returning, now)
        if replaced:
            self._out.send(replaced, m.Refused("replaced", "Your seat was taken up from elsewhere."))
            self._roster.clients.remove(replaced)

    def _seat_held_for_namesake(self, client: Client) -> Player | None:
        if client.watching or self._roster.held_by(client):
            return None
        return next((p for p in self._roster.players if p.name == client.name and p.presence == "away"), None)

    def _ask_the_table(self, claimant: Client, held: Player, now: float) -> None:
        """The claimant watches meanwhile."""
        text = f"Someone with no proof says they are {held.name}. Give them that seat?"
        poll = Poll(m.SEAT_CLAIM, text, self._roster, self._out, now, partial(self._decide_claim, claimant, held))
        poll.still_matters = lambda: claimant in self._roster.clients and self._is_held(held)
        self._parts.question = poll
        poll.put()

    def _is_held(self, player: Player) -> bool:
        """Not once its owner has come back or been removed, or the game is over."""
        return player in self._roster.players and player.presence == "away"

    def _decide_claim(self, claimant: Client, held: Player, granted: bool, now: float) -> None:
        if claimant not in self._roster.clients:
            return
        self._roster.clients.remove(claimant)
        claimant.watching = False
        try:
            self._seat(claimant, held if granted else self._roster.held_by(claimant), now)
        except Refusal as refusal:
            self._out.send(claimant, m.Refused(refusal.code, str(refusal)))
            return
        self._roster.clients.append(claimant)
        self._out.log(f"{claimant.name} took seat {claimant.seat}")
        self._state().announce()
        self._state().welcome(claimant, at_ending=False)
        if self._is_held(held):
            self._out.send(claimant, m.Notice(_how_to_get_back(held)))


def _how_to_get_back(held: Player) -> str:
    return (
        f"The seat of {held.name} is held for its owner, so you have another. If it is yours, join from the "
        "computer you used, or with its seat code, or while a friend is here to agree."
    )
