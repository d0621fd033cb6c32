"""Who is at the table: connections, and the chairs that outlast them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

from bc_shared.errors import Mistake
from bc_shared.messages import Hello, Player, Status
from bc_shared.orders import Step
from bc_shared.text import MAX_NAME
from bc_shared.view import SPECTATOR, View

MIN_TOKEN = 16
BOT_NAMES = ("Mircalla", "Ruthven", "Varney", "Clarimonde", "Aurelia")


class Refusal(Mistake):
    """A connection that may not come in, or may not stay."""

    def __init__(self, code: str, message: str, *, retry: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.retry = retry


@dataclass(eq=False, slots=True)
class Guest:
    """One connection."""

    name: str
    token_hash: str
    watching: bool
    program: bool
    rejoining: str  # the id of the game it believes it is in
    seat: int = SPECTATOR
    lingering: bool = False  # still looking at the last game's ending
    # What it was last sent, which the next message is a difference from.
    view: View | None = None
    statuses: dict[int, Status] = field(default_factory=dict)
    deadline: float | None = None

    @classmethod
    def greeted(cls, hello: Hello) -> "Guest":
        name = " ".join(hello.name.split()) or "Vampire"
        if len(name) > MAX_NAME:
            raise Refusal("name", f"That name is too long. Choose one of at most {MAX_NAME} characters.")
        if 0 < len(hello.token) < MIN_TOKEN:
            raise Refusal("hello", f"A token must be at least {MIN_TOKEN} random characters.")
        token_hash = sha256(hello.token.encode()).hexdigest() if hello.token else ""
        return cls(name, token_hash, hello.watch, hello.program, hello.game)


@dataclass(eq=False, slots=True)
class Chair:
    name: str
    token_hash: str = ""  # empty if nobody holds it
    guest: Guest | None = None
    bot_plays: bool = True
    away_since: float = 0.0
    dropped: bool = False  # rather than left
    misses: int = 0
    draft: Sequence[Step] = ()

    @property
    def presence(self) -> Literal["here", "away", "bot"]:
        if self.guest:
            return "here"
        return "away" if self.token_hash else "bot"


class Roster:
    def __init__(self) -> None:
        self.chairs: list[Chair] = []  # seat 1 is the first
        self.guests: list[Guest] = []  # in order of arrival

    def players(self) -> list[Guest]:
        return [guest for guest in self.guests if not guest.watching]

    def leader(self) -> Guest | None:
        """Whoever is here in the first seat, so that reconnecting does not give the lead away."""
        return next((chair.guest for chair in self.chairs if chair.guest), None)

    def chair(self, guest: Guest) -> Chair:
        return self.chairs[guest.seat - 1]

    def held_by(self, guest: Guest) -> Chair | None:
        held = (chair for chair in self.chairs if chair.token_hash == guest.token_hash)
        return next(held, None) if guest.token_hash else None

    def offer_chair(self, name: str, living: Sequence[int], capacity: int) -> Chair:
        """The one that was this name's if the host has freed it, a living bot's, a new one, or a dead bot's."""
        unheld = [(seat, chair) for seat, chair in enumerate(self.chairs, 1) if chair.presence == "bot"]
        choices = [chair for _, chair in unheld if chair.name == name]
        choices += [chair for seat, chair in unheld if seat in living]
        if not choices and len(self.chairs) < capacity:
            return self.add_chair()
        if choices or unheld:
            return choices[0] if choices else unheld[0][1]
        held = any(chair.presence == "away" for chair in self.chairs)
        cure = "If one was yours, have the host restart with --free-seats." if held else "Use --watch to look on."
        raise Refusal("full", f"The table is full: all {len(self.chairs)} seats are taken{' or held' * held}. {cure}")

    def add_chair(self) -> Chair:
        chair = Chair(self._bot_name(len(self.chairs)))
        self.chairs.append(chair)
        return chair

    def sit(self, guest: Guest, chair: Chair) -> None:
        taken = {other.name for other in self.chairs if other is not chair}
        base, count = guest.name, 1
        while guest.name in taken:
            count += 1
            guest.name = f"{base[: MAX_NAME - 2]} {count}"
        chair.name, chair.token_hash, chair.guest = guest.name, guest.token_hash, guest
        chair.bot_plays, chair.misses = False, 0
        guest.seat = self.chairs.index(chair) + 1

    def hand_to_bot(self, chair: Chair) -> None:
        chair.name, chair.token_hash = self._bot_name(self.chairs.index(chair)), ""
        chair.bot_plays = True

    def close_ranks(self) -> None:
        """Between games, only those who are here have chairs."""
        self.chairs = [chair for chair in self.chairs if chair.guest]
        for seat, chair in enumerate(self.chairs, 1):
            if chair.guest:
                chair.guest.seat = seat

    def listing(self) -> tuple[Player, ...]:
        return tuple(Player(seat, chair.name, chair.presence) for seat, chair in enumerate(self.chairs, 1))

    def _bot_name(self, index: int) -> str:
        taken = {chair.name for chair in self.chairs}
        return next(name for name in (*BOT_NAMES[index:], *BOT_NAMES) if name not in taken)
