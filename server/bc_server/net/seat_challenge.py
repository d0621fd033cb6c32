"""The server's half of proving a seat's token. bc_shared/seat_proof.py says why."""

import secrets
from collections.abc import Collection, Mapping

from bc_server.rooms.roster import Refusal
from bc_shared import seat_proof
from bc_shared.messages import Challenge, ClientMessage, Hello, Proof
from bc_shared.seat_proof import HINT_BYTES, MOST_HINTS, Seal


class SeatChallenge:
    def __init__(self, hello: Hello, known_tokens: Mapping[str, str], seated_tokens: Collection[str]) -> None:
        """`known_tokens` has each owner's name, by their token's hash."""
        ours = {seat_proof.hint(token_hash, hello.salt): token_hash for token_hash in known_tokens}
        theirs = (hello.hints[place * HINT_BYTES : (place + 1) * HINT_BYTES] for place in range(MOST_HINTS))
        self._hashes = {place: ours[hint] for place, hint in enumerate(theirs) if hint in ours}
        nonce = secrets.token_bytes(seat_proof.NONCE_BYTES)
        self._handshake = seat_proof.handshake(nonce, hello.salt, hello.name)
        known = tuple((place, known_tokens[token_hash]) for place, token_hash in self._hashes.items())
        seated = tuple(place for place, token_hash in self._hashes.items() if token_hash in seated_tokens)
        self.message = Challenge(nonce, known, seated)

    def check(self, answer: ClientMessage) -> tuple[str, Seal | None]:
        """The client's token, and the seal that its messages must bear. Raises Refusal."""
        if not isinstance(answer, Proof):
            raise Refusal("hello", "A challenge must be answered with a proof.")
        if answer.hint is None:
            return answer.token, None
        if token_hash := self._hashes.get(answer.hint):
            token = seat_proof.masked(answer.masked, token_hash, self._handshake).decode(errors="replace")
            if seat_proof.hash_of(token) == token_hash:
                return token, Seal(token, self._handshake)
        raise Refusal("hello", "That proof of a seat is wrong.")
