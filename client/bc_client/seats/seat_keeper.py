"""The secrets that hold this computer's seats, and choosing which one to use.

Each command line (an address and a name) has a folder under seats/. A `.key` file there holds a seat code that is only
ever proved as a key, so no server learns it. The table that it is for has seen what is in a `.code` or a `.token` file,
and knows it by its hash.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from bc_client.seats.seat_locks import SeatLocks
from bc_shared import names
from bc_shared.atomic import replacing
from bc_shared.cli import data_home
from bc_shared.errors import Mistake
from bc_shared.seat_codes import new_code, token_of_code
from bc_shared.seat_keys import SeatKey, identity_of
from bc_shared.seat_proof import MOST_HINTS, hash_of

CODES_KEPT = 200  # for one command line; a bot may play thousands of games
MOST_AT_ONCE = 32  # secrets, that one message can prove
# How a secret's last use ended. A crash comes first, since after one the same command must get that seat back.
STANDINGS = {b"seated": 3, b"left": 2, b"passed over": 1}


class Secret(NamedTuple):
    token: str
    code: str = ""
    slot: Path | None = None  # where it is kept, if it could be
    is_key: bool = False

    @property
    def id(self) -> str:
        """What a table keeps of it."""
        return identity_of(SeatKey(self.token).public) if self.is_key else hash_of(self.token)


class Known(NamedTuple):
    """A secret that the server recognises."""

    secret: Secret
    owner: str
    holds_a_seat: bool  # in a game that is not over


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
        self._seated = False
        self.in_use: Secret | None = None

    @property
    def overtaken(self) -> bool:
        """This client was frozen, and another has taken its seat over."""
        slot = self.in_use.slot if self.in_use else None
        return slot is not None and self._locks.was_overtaken(slot)

    def candidates(self) -> list[Secret]:
        """The secrets that the server may know. Once seated, a client keeps to its own."""
        if self._seated and self.in_use:
            return [self.in_use]
        slots = [slot for slot in self._folder.parent.glob("*/*") if slot.suffix in (".key", ".code", ".token")]
        slots.sort(key=lambda slot: (self._is_filed_as_ours(slot), _last_use(slot).time, slot.name), reverse=True)
        typed = [self._typed._replace(is_key=True), self._typed] if self._typed else []
        return [*typed, *(secret for slot in slots[:MOST_HINTS] if (secret := _read(slot)))][:MOST_HINTS]

    async def choose(self, known: Sequence[Known]) -> Secret:
        """This player's: the likeliest that no running client is using, or else a new one. Raises Mistake."""
        if self._seated:
            self.in_use = known[0].secret if known else self._fresh()
        elif self._typed:
            self.in_use = self._take_typed(known)
        else:
            self.in_use = await self._likeliest(known) or await self._unanswered() or self._fresh()
        return self.in_use

    def also_ours(self, known: Sequence[Known]) -> list[Secret]:
        """Other tokens under the same name as the one in use, which the table may have taken for another person's."""
        owner = next((entry.owner for entry in known if entry.secret == self.in_use), "")
        others = (entry.secret for entry in known if names.is_same(entry.owner, owner) and entry.secret != self.in_use)
        return [secret for secret in others if not secret.is_key][:MOST_AT_ONCE]

    def note(self, state: Literal["seated", "left"]) -> None:
        """A secret that was never let in gets no note, and so is the last to be tried again."""
        self._seated = True
        if self.in_use and self.in_use.slot and not self.overtaken:
            _note(self.in_use.slot, state)

    def release(self) -> None:
        self._locks.release()

    def _ours(self, known: Sequence[Known]) -> dict[Path, Known]:
        return {entry.secret.slot: entry for entry in known if entry.secret.slot and self._may_be_ours(entry)}

    def _take_typed(self, known: Sequence[Known]) -> Secret:
        typed = next((entry.secret for entry in known if entry.secret.slot is None), None)
        if typed is None:
            raise Mistake("no seat at this table has that code. Check it, or leave --seat-code off for a new seat.")
        for slot in self._ours(known):  # a seat that was taken for want of the code must not come back in its place
            _note(slot, "passed over")
        return self._stored(typed)

    async def _likeliest(self, known: Sequence[Known]) -> Secret | None:
        ours = self._ours(known)
        for slot in sorted(ours, key=lambda slot: self._likelihood(slot, ours[slot]), reverse=True):
            with suppress(OSError):
                if await asyncio.to_thread(self._locks.take, slot):
                    return ours[slot].secret
        return None

    async def _unanswered(self) -> Secret | None:
        """A key whose client died before it was let in. Its proof may yet arrive, and take a seat."""
        if self.in_use:
            return None
        for slot in sorted(self._folder.glob(f"{self._label}-*.key")):
            with suppress(OSError):
                is_unanswered = not _last_use(slot).standing
                if is_unanswered and (secret := _read(slot)) and await asyncio.to_thread(self._locks.take, slot):
                    return secret
        return None

    def _fresh(self) -> Secret:
        """A key can safely be offered again, and then a hello that was only slow takes no second seat."""
        if self.in_use and self.in_use.is_key:
            return self.in_use
        code = new_code()
        return self._stored(Secret(token_of_code(code), code, is_key=True))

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

    def _stored(self, secret: Secret) -> Secret:
        slot = self._folder / f"{self._label}-{_short_hash(secret.token)}.{'key' if secret.is_key else 'code'}"
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._locks.take(slot)
            if _read(slot) is None:
                with replacing(slot, 0o600) as file:
                    file.write(secret.code.encode())
            others = (other for other in self._folder.glob("*.key") if other != slot)
            for old in sorted(others, key=lambda other: _last_use(other).time)[:-CODES_KEPT]:
                for path in self._folder.glob(f"{old.stem}.*"):
                    path.unlink()
        except OSError:
            return secret
        return secret._replace(slot=slot)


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
        text = slot.read_text("utf-8-sig").strip()
        if slot.suffix != ".token":
            return Secret(token_of_code(text), text, slot, slot.suffix == ".key")
        if len(token := bytes.fromhex(text).hex()) == 32:
            return Secret(token, slot=slot)
    return None
