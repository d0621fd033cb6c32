"""The secrets that hold this computer's seats, and choosing which one to use.

Each command line (an address and a name) has a folder under seats/. In it, a `.token` file is what is shown to a
server too old for proofs, and so is good at that address alone. A `.code` file is a seat code: it is given once,
to the server that seats it, and from then on is only proved, at whatever address that server is found.
"""

import asyncio
import os
import secrets
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from bc_client.seat_locks import SeatLocks
from bc_shared.cli import data_home
from bc_shared.errors import Mistake
from bc_shared.seat_codes import new_code, token_of_code
from bc_shared.seat_proof import MOST_HINTS
from bc_shared.text import MAX_NAME

CODES_KEPT = 200  # for one command line; a bot may play thousands of games


class Secret(NamedTuple):
    token: str
    code: str = ""
    slot: Path | None = None  # where it is kept, if it could be


class SeatKeeper:
    def __init__(self, command: str, name: str, seat_code: str = "") -> None:
        """Raises Mistake if `seat_code` is not one."""
        self._name = " ".join(name.split()) or "Vampire"
        self._typed = Secret(token_of_code(seat_code), seat_code) if seat_code else None
        self._folder = data_home() / "seats" / _short_hash(command)
        self._locks = SeatLocks()
        self._used: list[Secret] = []  # since this client started, latest first
        self._seated = False
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.for_old_servers = self._free_token()
        except OSError:
            self.for_old_servers = Secret(secrets.token_hex(16))  # good for reconnecting, though not after a crash

    @property
    def in_use(self) -> Secret:
        return self._used[0] if self._used else self.for_old_servers

    @property
    def overtaken(self) -> bool:
        """This client was frozen, and another has taken its seat over."""
        return self.in_use.slot is not None and self._locks.was_overtaken(self.in_use.slot)

    def candidates(self) -> list[Secret]:
        """The secrets that the server may know. Once seated, a client keeps to its own."""
        if self._seated:
            return [*self._used, self.for_old_servers][:MOST_HINTS]
        if self._typed:
            return [self._typed]
        slots = [*self._folder.parent.glob("*/*.code"), *self._folder.parent.glob("*/*.token")]
        mine = _short_hash(self._name)
        slots.sort(key=lambda slot: (self._is_ours(slot) or slot.stem.startswith(mine), _claim(slot)[1]), reverse=True)
        return [secret for slot in slots[:MOST_HINTS] if (secret := _read(slot))]

    async def choose(self, known: Sequence[tuple[Secret, str]]) -> Secret | None:
        """Of the secrets that the server knows, each with its owner's name, the one that is this player's."""
        if self._typed and not self._seated:
            if not known:
                raise Mistake("no seat at this table has that code. Check it, or leave --seat-code off for a new seat.")
            return self._use(self._stored(self._typed.code))
        if self._seated:
            return self._use(known[0][0]) if known else None

        def strength(entry: tuple[Secret, str]) -> tuple[bool, bool, float]:
            crashed, last_used = _claim(entry[0].slot) if entry[0].slot else (False, 0.0)
            return crashed, entry[1] == self._name, last_used

        for secret, owner in sorted(known, key=strength, reverse=True):
            if secret.slot and (self._is_ours(secret.slot) or _is_namesake(owner, self._name)):
                with suppress(OSError):
                    if await asyncio.to_thread(self._locks.take, secret.slot):
                        return self._use(secret)
        return None

    def fresh(self) -> Secret:
        """For a new seat. A secret that some other server has had is never given again."""
        return self._use(self._stored(new_code()))

    def note(self, state: Literal["seated", "left"]) -> None:
        """A secret that was never let in gets no note, and so is the last to be tried again."""
        self._seated = True
        if self.in_use.slot and not self.overtaken:
            with suppress(OSError):
                self.in_use.slot.with_suffix(".state").write_text(state)

    def release(self) -> None:
        self._locks.release()

    def _is_ours(self, slot: Path) -> bool:
        return slot.parent == self._folder

    def _use(self, secret: Secret) -> Secret:
        self._used = [secret, *(other for other in self._used if other != secret)]
        return secret

    def _stored(self, code: str) -> Secret:
        token = token_of_code(code)
        slot = self._folder / f"{_short_hash(self._name)}-{_short_hash(token)}.code"
        try:
            self._locks.take(slot)
            _write_secret(slot, code)
            for old in sorted(self._folder.glob("*.code"), key=lambda kept: kept.stat().st_mtime)[:-CODES_KEPT]:
                for file in self._folder.glob(f"{old.stem}.*"):
                    file.unlink()
        except OSError:
            return Secret(token, code)
        return Secret(token, code, slot)

    def _free_token(self) -> Secret:
        used = sorted(self._folder.glob("*.token"), key=_claim)
        for number in count():
            slot = used.pop() if used else self._folder / f"{number}.token"
            if self._locks.take(slot):
                break
        if secret := _read(slot):
            return secret
        _write_secret(slot, token := secrets.token_hex(16))
        return Secret(token, slot=slot)


def _short_hash(text: str) -> str:
    return sha256(ascii(text).encode()).hexdigest()[:16]


def _is_namesake(owner: str, name: str) -> bool:
    """A table that already had an Ana seated the next one as "Ana 2"."""
    base, _, number = owner.rpartition(" ")
    return owner == name or (base == name[: MAX_NAME - 2] and number.isdigit())


def _claim(slot: Path) -> tuple[bool, float]:
    """Whether its last client ended without leaving the table, and when it was last used."""
    try:
        state = slot.with_suffix(".state")
        return state.read_bytes() == b"seated", state.stat().st_mtime
    except OSError:
        return False, 0


def _read(slot: Path) -> Secret | None:
    with suppress(OSError, ValueError, Mistake):
        text = slot.read_text("ascii")
        if slot.suffix == ".code":
            return Secret(token_of_code(text), text, slot)
        if len(token := bytes.fromhex(text).hex()) == 32:
            return Secret(token, slot=slot)
    return None


def _write_secret(slot: Path, text: str) -> None:
    with os.fdopen(os.open(slot, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(text)
