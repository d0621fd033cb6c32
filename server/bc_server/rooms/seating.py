"""Coming to the table, leaving it, and being removed from it."""

from collections import deque
from collections.abc import Callable

from bc_server.rooms.roster import Client, Player, Refusal
from bc_server.rooms.seat_claims import Claim, SeatClaims
from bc_server.rooms.state import RoomParts, RoomState
from bc_shared import messages as m
from bc_shared.errors import Mistake

REMOVALS_REMEMBERED = 100
_REPLACED = "Your seat was taken up from elsewhere."
_WITH_PROOF = "join with its seat code, or from the computer that you last used"


class SeatManager:
    def __init__(self, parts: RoomParts, state: Callable[[], RoomState]) -> None:
        self._parts = parts
        self._roster = parts.roster
        self._out = parts.out
        self._state = state
        self._claims = SeatClaims(parts, self._close_claim)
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
        if self._is_outdated(client):
            raise Refusal("replaced", _REPLACED)
        missed = [game for game in self._parts.past_games if game.was_missed_by(client)]
        namesake, notice = self._roster.namesake(client), ""
        claim = Claim(client, namesake) if namesake and namesake.presence == "away" and not client.program else None
        if claim and not missed and self._watches_meanwhile(claim):
            client.watching = True
            notice = f"The seat of {claim.held.name} is held. You watch while the others are asked if it is yours."
        elif not client.watching:
            try:
                self._seat(client, self._roster.held_by(client), now)
                notice = _why_renamed(client, namesake, will_ask=claim is not None) if namesake else ""
            except Refusal:
                if not missed:
                    raise
                client.watching, claim = True, None
                notice = "The next game began without you, and is full. You are watching."
        for earlier in self._claims.earlier_connections(client):
            self._replace(earlier)
        self._roster.clients.append(client)
        self._out.log(f"{client.name} " + (f"took seat {client.seat}" if client.seat else "is watching"))
        for game in missed:
            game.catch_up(client, self._out)
        if missed:
            self._state().save_debts()
        if claim:
            self._claims.waiting.append(claim)
        self._state().announce()
        self._state().welcome(client, at_ending=bool(missed))
        if notice:
            self._out.send(client, m.Notice(notice))

    def advance_claims(self, now: float) -> None:
        if self._claims.advance(now):
            self._state().announce()
        for claim in self._claims.unheard():
            if self._reseat(claim.claimant, now):
                self._out.send(claim.claimant, m.Notice(_why_renamed(claim.claimant, claim.held, will_ask=True)))
            else:
                self._claims.waiting.remove(claim)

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

    def _is_outdated(self, client: Client) -> bool:
        """The hello of a client that has since been restarted can arrive after its successor's."""
        would_replace = self._claims.earlier_connections(client)
        if not client.watching and (player := self._roster.held_by(client)) and player.client:
            would_replace.append(player.client)
        return any(other.arrival > client.arrival for other in would_replace)

    def _seat(self, client: Client, returning: Player | None, now: float) -> None:
        replaced = returning.client if returning else None
        self._state().seat(client, returning, now)
        if replaced:
            self._replace(replaced)

    def _replace(self, client: Client) -> None:
        self._out.send(client, m.Refused("replaced", _REPLACED))
        self._roster.clients.remove(client)

    def _watches_meanwhile(self, claim: Claim) -> bool:
        """Rather than add a vampire for nothing. Among older clients alone, a newcomer is seated as it always was."""
        friends = self._claims.friends_of(claim.held)
        any_is_new = any(m.VOTES in client.features for client in (claim.claimant, *friends))
        return bool(friends) and any_is_new and not self._roster.held_by(claim.claimant)

    def _close_claim(self, claim: Claim, granted: bool, now: float) -> None:
        claimant, held = claim.claimant, claim.held
        if claimant not in self._roster.clients:
            return
        if granted:
            if claimant.seat:
                self._state().evict(claimant.seat, self._roster.player(claimant))
            held.token_hash, held.misses, claimant.name = claimant.token_hash, 0, held.name
            self._reseat(claimant, now)
            self._out.send(claimant, m.Notice(f"You are {held.name} again. This seat's code has changed."))
        elif (claimant.seat or self._reseat(claimant, now)) and held in self._roster.players and held.token_hash:
            self._out.send(claimant, m.Notice(_why_renamed(claimant, held, will_ask=False)))

    def _reseat(self, client: Client, now: float) -> bool:
        """Seat a client that is already here. If there is no room, it is sent away."""
        self._roster.clients.remove(client)
        client.watching = False
        try:
            self._seat(client, self._roster.held_by(client), now)
        except Refusal as refusal:
            self._out.send(client, m.Refused(refusal.code, str(refusal)))
            self._state().announce()
            return False
        self._roster.clients.append(client)
        self._out.log(f"{client.name} took seat {client.seat}")
        self._state().announce()
        self._state().welcome(client, at_ending=False)
        return True


def _why_renamed(client: Client, namesake: Player, *, will_ask: bool) -> str:
    if namesake.client:
        why = f"{namesake.name} is here already, so you are {client.name}."
        return f"{why} If that is you, quit there and join again here."
    why = f"The seat of {namesake.name} is held, so you are {client.name}."
    if will_ask:
        return f"{why} If it is yours, stay until a friend from this game can agree, or {_WITH_PROOF}."
    if client.program:
        return f"{why} If it is yours, {_WITH_PROOF}."
    return f"{why} If it is yours, join again to ask again, or {_WITH_PROOF}."
