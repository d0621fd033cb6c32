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
from bc_shared import names
from bc_shared.cli import data_home
from bc_shared.errors import Mistake
from bc_shared.seat_codes import new_code, token_of_code
from bc_shared.seat_proof import MOST_HINTS

CODES_KEPT = 200  # for one command line; a bot may play thousands of games
# How a secret's last use ended. A crash comes first, since after one the same command must get that seat back.
STANDINGS = {b"seated": 3, b"left": 2, b"passed over": 1}


class Secret(NamedTuple):
    token: str
    code: str = ""
    slot: Path | None = None  # where it is kept, if it could be


class Known(NamedTuple):
    """A secret that the server recognises."""

    secret: Secret
    owner: str
    holds_a_seat: bool  # rather than being from a game that is over


class LastUse(NamedTuple):
    standing: int
    time: float


class SeatKeeper:
    def __init__(self, command: str, name: str, seat_code: str = "", *, named: bool = True) -> None:
        """`named` is whether the command gave the name. Raises Mistake if `seat_code` is not one."""
        self._named = named
        self._name = " ".join(name.split()) or "Vampire"
        self._label = _short_hash(self._name.casefold() if named else "")  # which begins the names of its files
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

    @property
    def brings_a_code(self) -> bool:
        """One was typed, and has yet to get its seat."""
        return self._typed is not None and not self._seated

    def candidates(self) -> list[Secret]:
        """The secrets that the server may know. Once seated, a client keeps to its own."""
        if self._seated:
            return [*self._used, self.for_old_servers][:MOST_HINTS]
        slots = [*self._folder.parent.glob("*/*.code"), *self._folder.parent.glob("*/*.token")]
        slots.sort(key=lambda slot: (self._is_filed_as_ours(slot), _last_use(slot).time), reverse=True)
        stored = [secret for slot in slots[:MOST_HINTS] if (secret := _read(slot))]
        return [self._typed, *stored][:MOST_HINTS] if self._typed else stored

    async def choose(self, known: Sequence[Known]) -> Secret | None:
        """The one that is this player's: the likeliest that no running client is using. Raises Mistake."""
        if self._seated:
            return self._use(known[0].secret) if known else None
        ours = {entry.secret.slot: entry for entry in known if entry.secret.slot and self._may_be_ours(entry)}
        if self._typed:
            if not any(entry.secret == self._typed for entry in known):
                raise Mistake("no seat at this table has that code. Check it, or leave --seat-code off for a new seat.")
            for slot in ours:  # a seat that was taken for want of the code must not come back in its place
                _note(slot, "passed over")
            return self._use(self._stored(self._typed.code))
        for slot in sorted(ours, key=lambda slot: self._likelihood(slot, ours[slot]), reverse=True):
            with suppress(OSError):
                if await asyncio.to_thread(self._locks.take, slot):
                    return self._use(ours[slot].secret)
        return None

    def fresh(self) -> Secret:
        """For a new seat. A secret that some other server has had is never given again."""
        return self._use(self._stored(new_code()))

    def note(self, state: Literal["seated", "left"]) -> None:
        """A secret that was never let in gets no note, and so is the last to be tried again."""
        self._seated = True
        if self.in_use.slot and not self.overtaken:
            _note(self.in_use.slot, state)

    def release(self) -> None:
        self._locks.release()

    def _is_filed_as_ours(self, slot: Path) -> bool:
        """It was got by this command, or by one that differs only in its address."""
        return slot.parent == self._folder or slot.stem.startswith(self._label)

    def _may_be_ours(self, entry: Known) -> bool:
        slot, owner = entry.secret.slot, entry.owner
        has_our_name = names.is_same(owner, self._name) or names.is_numbered(owner, self._name)
        return has_our_name or (slot is not None and self._is_filed_as_ours(slot))

    def _likelihood(self, slot: Path, entry: Known) -> tuple[bool, bool, int, bool, float]:
        # With no name given, ours is only the last that anyone gave on this computer, and proves less.
        is_for_this_command = self._named or slot.stem.startswith(self._label)
        standing, time = _last_use(slot)
        return entry.holds_a_seat, is_for_this_command, standing, names.is_same(entry.owner, self._name), time

    def _use(self, secret: Secret) -> Secret:
        self._used = [secret, *(other for other in self._used if other != secret)]
        return secret

    def _stored(self, code: str) -> Secret:
        token = token_of_code(code)
        slot = self._folder / f"{self._label}-{_short_hash(token)}.code"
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
        used = sorted(self._folder.glob("*.token"), key=_last_use)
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


def _note(slot: Path, state: str) -> None:
    with suppress(OSError):
        slot.with_suffix(".state").write_text(state)


def _last_use(slot: Path) -> LastUse:
    try:
        state = slot.with_suffix(".state")
        return LastUse(STANDINGS.get(state.read_bytes(), 0), state.stat().st_mtime)
    except OSError:
        return LastUse(0, 0)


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
