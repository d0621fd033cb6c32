"""Who is at the table: clients, and the players who hold seats whether or not they are connected."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from bc_server.rooms.kept.records import Member, Motion, Plan
from bc_server.scenarios import SCENARIOS
from bc_shared import names
from bc_shared.errors import Mistake, suggestion
from bc_shared.messages import VOTES, Hello, PlayerInfo, Status
from bc_shared.orders import Step
from bc_shared.seat_keys import SeatKey, identity_of
from bc_shared.seat_proof import hash_of
from bc_shared.text import MAX_NAME
from bc_shared.view import SPECTATOR, View

MIN_TOKEN = 16
MISSES_FOR_A_BOT = 2
BOT_NAMES = ("Mircalla", "Ruthven", "Varney", "Clarimonde", "Aurelia")


class Refusal(Mistake):
    """A connection that may not come in, or may not stay."""

    def __init__(self, code: str, message: str, *, retry: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.retry = retry


def ids_of(token: str) -> tuple[str, ...]:
    """What a table may know the holder of a token by. Raises Refusal."""
    if 0 < len(token) < MIN_TOKEN:
        raise Refusal("hello", f"A token must be at least {MIN_TOKEN} random characters.")
    return (hash_of(token), identity_of(SeatKey(token).public)) if token else ()


@dataclass(eq=False, slots=True)
class Client:
    """One connection."""

    name: str
    hello: Hello
    ids: tuple[str, ...]  # of the secrets that it has proved
    arrival: int  # a connection that was opened later has a higher number
    program: bool
    member: Member | None = None  # None for a spectator
    seat: int = SPECTATOR  # a member has none while they wait for one
    # What it was last sent, which the next message is a difference from.
    view: View | None = None
    statuses: dict[int, Status] = field(default_factory=dict)
    deadline: float | None = None
    told_of_trouble: str = ""  # with saving
    endings: set[str] = field(default_factory=set)  # the games whose endings it has been sent
    asked: list[Motion] = field(default_factory=list)  # each is put to a connection once

    @classmethod
    def greeted(cls, hello: Hello, arrival: int = 0, ids: tuple[str, ...] | None = None) -> "Client":
        """Without `ids`, the hello's own token counts. Raises Refusal."""
        name = " ".join(hello.name.split()) or "Vampire"
        if len(name) > MAX_NAME:
            raise Refusal("name", f"That name is too long. Choose one of at most {MAX_NAME} characters.")
        for switch in (switch for scenario in SCENARIOS.values() for switch in scenario.personal_choices):
            if (value := hello.choices.get(switch.key)) is not None and value not in switch.options:
                raise Refusal("hello", f"There is no such {switch.key}. {suggestion(value, switch.options)}")
        return cls(name, hello, ids_of(hello.token) if ids is None else ids, arrival, hello.program)

    @property
    def can_vote(self) -> bool:
        """It puts a question to a person."""
        return VOTES in self.hello.features and not self.program


@dataclass(eq=False, slots=True)
class Player:
    name: str
    member: Member | None = None  # None for a bot
    client: Client | None = None
    bot_plays: bool = True
    can_vote: bool = True  # as their last client could
    away_since: float = 0.0
    dropped: bool = False  # rather than left
    is_held: bool = False  # they are away, and a lobby that waits for the absent keeps their place
    misses: int = 0  # turns in a row that the table waited for them in vain
    plan: Plan | None = None  # the last that they sent this turn
    draft: Sequence[Step] = ()

    @property
    def presence(self) -> Literal["here", "away", "bot"]:
        if self.client:
            return "here"
        return "away" if self.member else "bot"


class Roster:
    def __init__(self) -> None:
        self.players: list[Player] = []  # seat 1 is the first
        self.clients: list[Client] = []  # in order of arrival
        self.lead_taken_by: Member | None = None  # from an idle leader, until the game starts

    def seated(self) -> list[Client]:
        return [client for client in self.clients if client.seat]

    def present(self) -> list[Member]:
        """Those who are in their seats, in seat order."""
        return [player.member for player in self.players if player.member and player.client]

    def leader(self) -> Client | None:
        """Whoever is here in the first seat, so that reconnecting does not give the lead away."""
        in_line = [self.player_of(self.lead_taken_by), *self.players]
        return next((player.client for player in in_line if player and player.client), None)

    def require_leader(self, client: Client) -> None:
        if (leader := self.leader()) and leader is not client:
            raise Mistake(f"Only the leader, {leader.name}, can do that.")

    def player(self, client: Client) -> Player:
        return self.players[client.seat - 1]

    def player_of(self, member: Member | None) -> Player | None:
        return next((player for player in self.players if member and player.member is member), None)

    def client_of(self, member: Member) -> Client | None:
        return next((client for client in self.clients if client.member is member), None)

    def add_bot(self) -> Player:
        player = Player(self._bot_name(len(self.players)))
        self.players.append(player)
        return player

    def hold_place(self, member: Member) -> None:
        name = names.distinct(member.name, [other.name for other in self.players])
        self.players.append(Player(name, member, bot_plays=False, can_vote=not member.program, away_since=-inf))

    def sit(self, client: Client, player: Player) -> None:
        assert client.member
        if player.member is not client.member:  # a client reconnects by itself, which shows nobody to be there
            others = [other.name for other in self.players if other is not player]
            player.name, player.member, player.misses = names.distinct(client.member.name, others), client.member, 0
        player.client, player.can_vote, player.bot_plays = client, client.can_vote, player.misses >= MISSES_FOR_A_BOT
        player.is_held = False
        client.name, client.seat = player.name, self.players.index(player) + 1

    def hand_to_bot(self, player: Player) -> None:
        player.name, player.member = self._bot_name(self.players.index(player)), None
        player.client, player.bot_plays, player.plan, player.draft = None, True, None, ()

    def reseat(self, players: list[Player]) -> None:
        """A client that is none of theirs is left without a seat. Everyone's next view is sent whole."""
        self.players = players
        for client in self.clients:
            client.seat, client.view = SPECTATOR, None
        for seat, player in enumerate(players, 1):
            if player.client:
                player.client.seat = seat

    def listing(self) -> tuple[PlayerInfo, ...]:
        return tuple(PlayerInfo(seat, player.name, player.presence) for seat, player in enumerate(self.players, 1))

    def _bot_name(self, index: int) -> str:
        taken = {player.name for player in self.players}
        return next(name for name in (*BOT_NAMES[index:], *BOT_NAMES) if name not in taken)
