"""What is stored of a table, its members and its games. Add fields only with a default. Times are since 1970."""

from typing import Any, ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from bc_server.engine.game import Game
from bc_server.rooms.chronicle.pages import whole_story
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.rooms.kept.store import Shelf
from bc_server.scenarios.chronicle.first_places import PLACES
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_shared.billing import DAILY
from bc_shared.legend import Legend
from bc_shared.messages import Chat, Draft, Notice, Pinged, Play, Stand
from bc_shared.view import Ending, View

ANONYMOUS = "anonymous "  # begins the id of someone who brought no secret, and is forgotten on leaving

Plan = Draft | Play | Stand


class Record(Struct, eq=False, omit_defaults=True):
    shelf: ClassVar[Shelf]
    id: str


class Picks(Struct, frozen=True, omit_defaults=True):
    """A lobby's choices."""

    map: str
    rules: str
    bots: int = 0
    timer: float | None = None
    switches: dict[str, Any] = {}
    continues: str = ""
    settled: bool = False
    waits: bool | None = None  # for the absent; None leaves that to the host's flag


class Visit(Struct, frozen=True):
    """Where a member is, or last was."""

    rank: int  # the lower sits first, and so leads
    seen: float
    launch: str
    command: str
    picks: Picks
    game: str  # empty for the lobby
    cut_off: bool  # true while they are here, since the server may be killed


class FirstTry(Struct, frozen=True):
    """At a daily town."""

    game: str
    result: str = ""  # in a few words, once it is over
    score: int | None = None


class Member(Record, eq=False, omit_defaults=True):
    """Their id is what the table keeps of their first secret: its hash, or its public key."""

    shelf = Shelf.MEMBERS
    name: str
    joined: float
    other_ids: list[str] = field(default_factory=list)  # of their other secrets, by which games may name them too
    program: bool = False  # no person has ever come with their secret
    imported: bool = False
    friends: list[str] = field(default_factory=list)  # the ids of those who have sat at a game while they were there
    choices: dict[str, str] = field(default_factory=dict)  # their own, such as a bloodline
    visit: Visit | None = None
    unread: list[str] = field(default_factory=list)  # games whose endings they have not moved on from
    results: int = 0
    tries: dict[str, int] = field(default_factory=dict)  # at the latest daily towns, by day
    freed_in: str = ""  # the launch that had --free-seats, until they come
    spare_id: str = ""  # of a code that the host was given for them
    told_of_damage: float = 0.0  # up to this time
    ranks: dict[str, int] = field(default_factory=dict)  # by a campaign's title, the highest that they have won
    first_tries: dict[str, FirstTry] = field(default_factory=dict)  # at the latest daily towns, by day
    streak: int = 0  # of daily towns that they have played to the end
    streak_ends: str = ""  # the day of the last of those

    @property
    def ids(self) -> list[str]:
        return [self.id, *self.other_ids]

    @property
    def is_anonymous(self) -> bool:
        return self.id.startswith(ANONYMOUS)

    def knows(self, other: "Member") -> bool:
        return any(id_ in self.friends for id_ in other.ids)


class Origin(Struct, frozen=True):
    """What the host's flags are compared with, to tell whether a game is the one that they mean."""

    map: str  # a built-in map's name, or a digest of a file's
    rules: tuple[str, ...]  # each name or digest that they go by
    seed: int | None  # None if the game takes no notice of --seed
    command: str


class Motion(Struct, eq=False):
    """A proposal that waits for the answers of people who are away."""

    topic: str
    text: str
    agreed: list[str]  # members' ids
    about: str = ""  # the id of the member for whom a bot is to stand in


class _Waiting(Record, eq=False, kw_only=True):
    """What a game or a campaign remembers while it waits for the absent."""

    motions: list[Motion] = field(default_factory=list)
    stood_in: list[str] = field(
        default_factory=list
    )  # the ids of those for whom a bot plays; a campaign's, for its games
    alerted: int = 0  # the last `progress` that the group's channel was told of


class Kept(_Waiting, eq=False, omit_defaults=True):
    """A game, or a campaign of them."""

    origin: Origin
    picks: Picks
    played: float
    launch: str  # the last in which it was played
    starter: str  # the id of the member whose share it counts against; empty if it was imported

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        raise NotImplementedError

    @property
    def progress(self) -> int:
        """Its turn, or its night."""
        raise NotImplementedError

    @property
    def is_daily(self) -> bool:
        return self.origin.map == DAILY

    @property
    def playing(self) -> str:
        """The id of the game that it is at."""
        return self.id

    @property
    def company(self) -> list["Holder"]:
        """Those who belong to it even between its games."""
        return []

    def lobby_picks(self, fewest_bots: int) -> Picks | None:
        """None leaves the lobby's choices alone, until it is taken up."""
        return None

    def conclude(self, game_id: str, game: Game, ending: Ending) -> Ending:
        """Take note that one of its games is over. Returns the ending that players are to see."""
        return _in_its_tale(ending, game)

    def honour(self, member: Member) -> None:
        """They have played in the game that is over."""


def _in_its_tale(ending: Ending, game: Game) -> Ending:
    """What a night's ending shows of its chronicle. It needs no run: a night from an old file may have lost its own."""
    bill, tale = ending.billing, getattr(game.world.rules, "tale", None)
    if bill and tale and tale.is_last and ending.score is not None:
        return replace(ending, billing=replace(bill, total=tale.total_score(ending.score)))
    return replace(ending, seed=0) if bill and bill.goes_on else ending  # the seed would give away the nights to come


class Holder(Struct, frozen=True, array_like=True):
    name: str
    member: str = ""  # an id; empty for a bot


def holders_of(stored: list[Holder], seats: int) -> list[Holder]:
    """After damage, the list may be from before or after a latecomer."""
    return stored[:seats] + [Holder(f"Vampire {seat}") for seat in range(len(stored) + 1, seats + 1)]


class Pending(Struct, frozen=True):
    """What has been said since a turn was stored."""

    turn: int
    plans: dict[int, Plan] = {}  # by seat
    halted: tuple[int, ...] = ()  # the seats whose stored standing orders were taken back


class KeptGame(Kept, eq=False, omit_defaults=True):
    """Its opening, turns, ending and replay are rows of their own."""

    shelf = Shelf.GAMES
    title: str
    seats: list[Holder]
    turn: int = 0
    chronicle: str = ""  # the id of the one that it is a night of
    paused_by: str = ""
    pending: Pending | None = None
    result: str = ""  # in a few words, once it is over
    seen: dict[int, int] = field(default_factory=dict)  # by seat, the last turn that someone who may be away was shown
    offered_to_end: bool = False  # since it could no longer be won

    @property
    def name(self) -> str:
        return self.title

    @property
    def progress(self) -> int:
        return self.turn

    @property
    def is_over(self) -> bool:
        return bool(self.result)


class KeptChronicle(Kept, eq=False, omit_defaults=True):
    shelf = Shelf.CHRONICLES
    run: Chronicle
    ready: list[str] = field(default_factory=list)  # in a camp that waits for the absent: the ids of those who are

    @property
    def progress(self) -> int:
        return self.run.night

    @property
    def name(self) -> str:
        return f"{self.run.title} {self.run.night}/{self.run.nights}"

    @property
    def is_over(self) -> bool:
        return self.run.is_over

    @property
    def playing(self) -> str:
        return self.run.playing

    @property
    def company(self) -> list[Holder]:
        joining = (each for each in self.run.visitors if each.member in self.ready)
        return [Holder(each.name, each.member) for each in (*self.run.companions, *joining) if not each.removed]

    @property
    def is_playable(self) -> bool:
        """A later version may have given it gifts or places that this one lacks."""
        gifts = {gift for companion in self.run.companions for gift in companion.gifts}
        gifts.update(self.run.pack.manifest.gifts if self.run.pack else ())
        return gifts <= set(GIFTS) and all(entry.name or entry.place in PLACES for entry in self.run.entries)

    def lobby_picks(self, fewest_bots: int) -> Picks:
        return replace(self.picks, bots=max(fewest_bots, self.run.bots))

    def conclude(self, game_id: str, game: Game, ending: Ending) -> Ending:
        if self.run.playing == game_id:
            self.run.record(game)
        ending = _in_its_tale(ending, game)
        if self.is_over and ending.billing:
            ending = replace(ending, billing=replace(ending.billing, story=whole_story(self.run)))
        return replace(ending, seed=self.run.seed if self.is_over else 0)

    def honour(self, member: Member) -> None:
        run = self.run
        if run.is_over and run.entries[-1].won:
            member.ranks[run.title] = max(run.rank, member.ranks.get(run.title, 0))


class Gathering(Struct, frozen=True):
    """A lobby that waits for the absent, and those who have places in it."""

    picks: Picks
    command: str
    members: tuple[str, ...]  # ids


class KeptLine(Struct):
    """Something that was said at a table that waits for the absent."""

    message: Chat | Pinged | Notice
    hearers: list[str]  # members' ids
    unheard: list[str]
    game: str = ""  # in which a ping was made


class KeptTable(Record, eq=False, omit_defaults=True):
    """Enough to judge a room by without opening it, and what belongs to none of its games."""

    shelf = Shelf.TABLES
    launch: str = ""
    played: float = 0.0
    has_unfinished: bool = False
    has_results: bool = False
    gathering: Gathering | None = None
    talk: list[KeptLine] = field(default_factory=list)


class Damage(Record, eq=False):
    """Each member is told of it once."""

    shelf = Shelf.DAMAGE
    found: float
    text: str


class KeptEnding(Struct, frozen=True):
    legend: Legend
    views: tuple[View, ...]  # the last of a spectator, and then of each seat
    ending: Ending
