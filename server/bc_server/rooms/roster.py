"""Who is at the table: clients, and the players who hold seats whether or not they are connected."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from bc_shared import names
from bc_shared.errors import Mistake
from bc_shared.messages import VOTES, Hello, PlayerInfo, Status
from bc_shared.orders import Step
from bc_shared.seat_proof import hash_of
from bc_shared.text import MAX_NAME
from bc_shared.view import SPECTATOR, View

MIN_TOKEN = 16
MISSES_FOR_A_BOT = 2
BOT_NAMES = ("Mircalla", "Ruthven", "Varney", "Clarimonde", "Aurelia")
_IF_YOURS = (
    "If one was yours, join under its name from the computer you used, or with its seat code, or while a friend is "
    "there to agree. Failing those, have the host restart with --free-seats."
)


class Refusal(Mistake):
    """A connection that may not come in, or may not stay."""

    def __init__(self, code: str, message: str, *, retry: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.retry = retry


@dataclass(eq=False, slots=True)
class Client:
    """One connection."""

    name: str
    token_hash: str
    watching: bool
    program: bool
    rejoining: str  # the id of the game it believes it is in
    choices: dict[str, str]  # those that it came with
    features: tuple[str, ...]
    arrival: int  # a connection that was opened later has a higher number
    seat: int = SPECTATOR
    # What it was last sent, which the next message is a difference from.
    view: View | None = None
    statuses: dict[int, Status] = field(default_factory=dict)
    deadline: float | None = None
    told_of_trouble: str = ""  # with saving

    @classmethod
    def greeted(cls, hello: Hello, arrival: int = 0) -> "Client":
        name = " ".join(hello.name.split()) or "Vampire"
        if len(name) > MAX_NAME:
            raise Refusal("name", f"That name is too long. Choose one of at most {MAX_NAME} characters.")
        if 0 < len(hello.token) < MIN_TOKEN:
            raise Refusal("hello", f"A token must be at least {MIN_TOKEN} random characters.")
        token_hash = hash_of(hello.token) if hello.token else ""
        return cls(name, token_hash, hello.watch, hello.program, hello.game, hello.choices, hello.features, arrival)


@dataclass(eq=False, slots=True)
class Player:
    name: str
    token_hash: str = ""  # empty if nobody holds it
    client: Client | None = None
    bot_plays: bool = True
    away_since: float = 0.0
    dropped: bool = False  # rather than left
    misses: int = 0  # turns in a row that the table waited for them in vain
    draft: Sequence[Step] = ()
    choices: dict[str, str] = field(default_factory=dict)  # their own; one that the game does not offer is ignored
    never_met: set[int] = field(default_factory=set)  # the seats whose owners have been away ever since they came

    @property
    def presence(self) -> Literal["here", "away", "bot"]:
        if self.client:
            return "here"
        return "away" if self.token_hash else "bot"


class Roster:
    def __init__(self) -> None:
        self.players: list[Player] = []  # seat 1 is the first
        self.clients: list[Client] = []  # in order of arrival
        self.lead_taken_by: Player | None = None  # from an idle leader, until the game starts

    def seated(self) -> list[Client]:
        return [client for client in self.clients if not client.watching]

    def attentive(self) -> list[Client]:
        """The people who are attending to the game."""
        return [client for client in self.seated() if not client.program and not self.player(client).bot_plays]

    def voters(self) -> list[Client]:
        """Those of them whose clients can put a question to them."""
        return [client for client in self.attentive() if VOTES in client.features]

    def leader(self) -> Client | None:
        """Whoever is here in the first seat, so that reconnecting does not give the lead away."""
        in_line = [self.lead_taken_by, *self.players]
        return next((player.client for player in in_line if player and player.client), None)

    def require_leader(self, client: Client) -> None:
        if (leader := self.leader()) and leader is not client:
            raise Mistake(f"Only the leader, {leader.name}, can do that.")

    def player(self, client: Client) -> Player:
        return self.players[client.seat - 1]

    def held_by(self, client: Client) -> Player | None:
        held = (player for player in self.players if player.token_hash == client.token_hash)
        return next(held, None) if client.token_hash else None

    def namesake(self, client: Client) -> Player | None:
        """Whoever has the name that an arriving client wants, unless it is only reconnecting."""
        own = self.held_by(client)
        if client.watching or (own and (client.rejoining or not names.is_numbered(own.name, client.name))):
            return None
        people = (player for player in self.players if player.presence != "bot")
        return next((player for player in people if names.is_same(player.name, client.name)), None)

    def offer_seat(self, name: str, living: Sequence[int], capacity: int) -> Player:
        """The one that was this name's if the host has freed it, a living bot's, a new one, or a dead bot's."""
        unheld = [(seat, player) for seat, player in enumerate(self.players, 1) if player.presence == "bot"]
        choices = [player for _, player in unheld if names.is_same(player.name, name)]
        choices += [player for seat, player in unheld if seat in living]
        if not choices and len(self.players) < capacity:
            return self.add_bot()
        if choices or unheld:
            return choices[0] if choices else unheld[0][1]
        held = any(player.presence == "away" for player in self.players)
        cure = _IF_YOURS if held else "Use --watch to look on."
        raise Refusal(
            "full", f"The table is full: all {len(self.players)} seats are taken{' or held' if held else ''}. {cure}"
        )

    def add_bot(self) -> Player:
        player = Player(self._bot_name(len(self.players)))
        self.players.append(player)
        return player

    def sit(self, client: Client, player: Player) -> None:
        returns = player is self.held_by(client)
        if returns and client.features:  # an older program may rely on being renamed
            client.name = player.name
        else:
            client.name = names.distinct(client.name, [other.name for other in self.players if other is not player])
        if not returns:  # a client reconnects by itself, which shows nobody to be there
            player.misses = 0
            others = ((seat, other) for seat, other in enumerate(self.players, 1) if other is not player)
            player.never_met = {seat for seat, other in others if other.presence == "away"}
        player.name, player.token_hash, player.client = client.name, client.token_hash, client
        player.bot_plays = player.misses >= MISSES_FOR_A_BOT
        player.choices = player.choices or dict(client.choices)
        client.seat = self.players.index(player) + 1
        for other in self.players:
            if other.client:
                other.never_met.discard(client.seat)
                player.never_met.discard(other.client.seat)

    def hand_to_bot(self, player: Player) -> None:
        player.name, player.token_hash = self._bot_name(self.players.index(player)), ""
        player.client, player.bot_plays = None, True

    def close_ranks(self) -> None:
        """Between games, only those who are here have seats."""
        self.players = [player for player in self.players if player.client]
        for seat, player in enumerate(self.players, 1):
            player.never_met.clear()
            if player.client:
                player.client.seat = seat

    def listing(self) -> tuple[PlayerInfo, ...]:
        return tuple(PlayerInfo(seat, player.name, player.presence) for seat, player in enumerate(self.players, 1))

    def _bot_name(self, index: int) -> str:
        taken = {player.name for player in self.players}
        return next(name for name in (*BOT_NAMES[index:], *BOT_NAMES) if name not in taken)
