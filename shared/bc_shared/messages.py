"""Every message on the wire. docs/protocol.md describes them for other languages."""

from typing import Literal

from msgspec import Struct

from bc_shared.diff import Diff
from bc_shared.grid import Pos
from bc_shared.legend import Legend, Look, Picture
from bc_shared.orders import Act
from bc_shared.results import Result
from bc_shared.view import Ending, Remark, View

PROTOCOL = 1
DEFAULT_PORT = 7666
ROOM_NAME = r"[a-z0-9][a-z0-9_-]{0,31}"

# What a seat is doing this turn, when it is not following a standing order.
THINKING, READY, BOT, GHOST = "", "ready", "bot", "ghost"

# A client's `features`.
VOTES = "votes"  # it shows a Question and can answer it
REFRESHES = "refreshes"  # it takes a second Whole for a turn in its stride
PROGRESS = "progress"  # it may be sent Progress at any time after its hello
PAST = "past"  # it keeps no records of its own, and wants those that the table has
NEW = "new"  # its person has finished no game, as far as it knows
RECAP = "recap"  # it wants the turns that were played while it was away
HISTORY = "history"  # it has just started, and wants the table's kept talk though its person has heard it

# What a Question is about.
GIVE_UP, PUT_ASIDE, SEAT_CLAIM, LET_IN, CONFIRM = "give-up", "put-aside", "seat-claim", "let-in", "confirm"
LEAD, REMATCH, STAND_IN = "lead", "rematch", "stand-in"
PROPOSALS = (GIVE_UP, PUT_ASIDE)  # a yes to one of these, with no question open, asks it

# The keys by which to Choose one of a Lobby's waiting games.
CONTINUE, DISCARD = "continue", "discard"

# What a person is doing with their keys.
PRESSING, TYPING, IN_LOBBY = "", "typing", "lobby"

MAKING_THE_REPLAY = "Making the replay"


class _FromClient(Struct, frozen=True, omit_defaults=True):
    """Sent as a map with a "type"."""


class Hello(_FromClient, frozen=True, tag="hello"):
    protocol: int
    name: str = ""
    token: str = ""  # a secret of the client's choosing; whoever shows it again gets the seat again
    password: str = ""
    watch: bool = False
    program: bool = False  # no person is reading, so the game need not slow down for one
    game: str = ""  # when reconnecting, the game that was being played
    choices: dict[str, str] = {}  # the player's own, as if made in the lobby
    features: tuple[str, ...] = ()
    salt: bytes = b""  # with one, the client would rather prove a token than show it: see seat_proof.py
    hints: bytes = b""
    rename: bool = False  # between games, someone whom the table knows takes this name


class Proof(_FromClient, frozen=True, tag="proof"):
    """The answer to a Challenge: a signed key, or one of the hinted tokens, masked, or else a new token."""

    hint: int | None = None
    masked: bytes = b""
    token: str = ""
    key: bytes = b""
    signature: bytes = b""
    also: tuple[tuple[int, bytes], ...] = ()  # more hints and masked tokens, all this one person's


class Start(_FromClient, frozen=True, tag="start"):
    pass


class Choose(_FromClient, frozen=True, tag="choose"):
    key: str
    value: str


class Play(_FromClient, frozen=True, tag="play"):
    turn: int
    steps: str = ""
    acts: tuple[Act, ...] = ()


class Draft(_FromClient, frozen=True, tag="draft"):
    """The plan so far: teammates see it, and a timeout plays it."""

    turn: int
    steps: str = ""
    acts: tuple[Act, ...] = ()


class Check(_FromClient, frozen=True, tag="check"):
    """Asks for a Forecast. Nobody else sees it, and it is never played."""

    turn: int
    steps: str = ""
    acts: tuple[Act, ...] = ()


class Stand(_FromClient, frozen=True, tag="stand"):
    turn: int
    order: str
    at: Pos | None = None


class Cancel(_FromClient, frozen=True, tag="cancel"):
    """Take back an order, stop a standing order, or take the seat back from a bot."""

    turn: int


class Say(_FromClient, frozen=True, tag="say"):
    text: str
    team: bool = False


class Ping(_FromClient, frozen=True, tag="ping"):
    at: Pos


class Pause(_FromClient, frozen=True, tag="pause"):
    on: bool


class Remove(_FromClient, frozen=True, tag="remove"):
    seat: int


class Active(_FromClient, frozen=True, tag="active"):
    """A person is at the keys."""

    doing: str = PRESSING


class Vote(_FromClient, frozen=True, tag="vote"):
    """An answer to the open Question. With none open, a yes to one of the PROPOSALS proposes it."""

    topic: str
    yes: bool


class Recall(_FromClient, frozen=True, tag="recall"):
    """Asks for the Recording of one of the games in a Past."""

    game: str


class StandIn(_FromClient, frozen=True, tag="stand-in"):
    """Proposes that a bot plays for someone whom the table is waiting for."""

    seat: int


class AskForBoard(_FromClient, frozen=True, tag="board"):
    pass


class PlayDaily(_FromClient, frozen=True, tag="daily"):
    """To a side table, for today's town alone."""


class Watch(_FromClient, frozen=True, tag="watch"):
    """Someone on the DailyBoard: at their side table if they are playing, and otherwise as a Recording."""

    name: str


ClientMessage = (
    Hello | Proof | Start | Choose | Play | Draft | Check | Stand | Cancel
    | Say | Ping | Pause | Remove | Active | Vote | Recall | StandIn | AskForBoard | PlayDaily | Watch
)  # fmt: skip
# The messages that a client can do without.
TAKES = ("active", "vote", "check", "recall", "stand-in", "board", "daily", "watch")


class PlayerInfo(Struct, frozen=True):
    seat: int
    name: str
    presence: Literal["here", "away", "bot"]


class Option(Struct, frozen=True, omit_defaults=True):
    """What to show for one of a choice's options."""

    title: str
    about: str
    scenario: str = ""  # of a map
    closed: str = ""  # why it cannot be chosen just now, in a word or two
    game: str = ""  # of a map on the menu's first page: its name there
    further: str = ""  # its heading on the page of maps and variations


class Preview(Struct, frozen=True):
    """The chosen map's terrain, small enough to send whatever its size."""

    width: int
    height: int
    scale: int  # each glyph stands for a square of tiles with this side
    rows: tuple[str, ...]
    tiles: dict[str, Look]
    sample: bool = False  # the map is made anew for each game, so this is only one like it
    pictures: dict[str, Picture] = {}


class Choice(Struct, frozen=True, omit_defaults=True):
    """Something to pick in the lobby."""

    key: str
    label: str
    value: str
    options: tuple[str, ...]
    about: str
    personal: bool = False  # each player picks their own; the others are the leader's to pick
    details: tuple[Option, ...] = ()  # one for each option, or none if they are plain numbers
    listed: bool = False  # its options are to be compared, so show them all; `about` is then how things stand
    further: bool = False  # a variation, which the first page leaves out while it is at its first option


class WaitingGame(Struct, frozen=True):
    """An unfinished game or chronicle."""

    id: str
    title: str
    people: tuple[str, ...]
    played: int  # when last, in seconds since 1970
    turn: int  # 0 between a chronicle's nights
    yours: bool  # you may discard it
    open: bool  # one of its people is here, so the leader may pick it


class Lobby(Struct, frozen=True, omit_defaults=True):
    title: str
    story: tuple[str, ...]
    choices: tuple[Choice, ...]
    seats: int
    starts_at: int  # so many people start the game without the leader; 0 is never
    preview: Preview | None = None
    goes_on: bool = False  # the next game goes on from earlier ones
    warnings: tuple[str, ...] = ()  # those paragraphs of the story that must be seen, however little room there is
    waiting: tuple[WaitingGame, ...] = ()  # the latest first
    continues: str = ""  # the id of the one that starting goes on with
    company: tuple[str, ...] = ()  # by seat, what each player brings: a bloodline, and any gifts
    ready: tuple[int, ...] = ()  # the seats that have said so, where a start waits for that
    awaited: tuple[int, ...] = ()  # at a table that waits for the absent, the seats that it cannot start without


class Question(Struct, frozen=True):
    """What the table is being asked, or is waiting for."""

    topic: str
    text: str
    seconds: int
    asks_you: bool


class Seating(Struct, frozen=True, omit_defaults=True):
    you: int
    leader: int
    players: tuple[PlayerInfo, ...]
    watchers: int
    paused_by: str
    lobby: Lobby | None  # None while a game is on
    question: Question | None = None
    takes: tuple[str, ...] = ()
    waits: bool = False  # for the absent
    aside: bool = False  # this is a side table, for the daily town; a yes to PUT_ASIDE leads back from it


class Status(Struct, frozen=True, array_like=True, gc=False):
    seat: int
    doing: str = THINKING
    plan: str = ""  # a teammate's steps, while you know where that teammate stands
    targets: tuple[Pos, ...] = ()  # what that plan drinks, strikes or aims at


class _FromServer(Struct, frozen=True, array_like=True):
    """Sent as an array that starts with the type, which saves most of a small message's bytes."""


class Refused(_FromServer, frozen=True, tag="refused"):
    """The last message of a connection."""

    code: str
    message: str
    retry: bool = False


class Error(_FromServer, frozen=True, tag="error"):
    """A message changed nothing."""

    message: str
    turn: int | None = None  # set if it was an order


class Challenge(_FromServer, frozen=True, tag="challenge"):
    nonce: bytes
    known: tuple[tuple[int, str], ...]  # the place of each hint that is of a token known here, and its owner's name
    seated: tuple[int, ...] = ()  # the places of those that hold a seat now
    key: bytes = b""  # the server's public key, for this connection alone


class Table(_FromServer, frozen=True, tag="table"):
    seating: Seating


class Terrain(_FromServer, frozen=True, tag="terrain"):
    game: str
    legend: Legend
    day: str = ""  # of a daily town
    resumed: bool = False  # the game was waiting, and your coming took it up
    par: int | None = None


class Whole(_FromServer, frozen=True, tag="whole"):
    view: View
    statuses: tuple[Status, ...] = ()  # a seat that is not listed is thinking
    stopped: str = ""  # why this player's standing order ended


class Change(_FromServer, frozen=True, tag="change"):
    diff: Diff
    statuses: tuple[Status, ...] = ()
    stopped: str = ""


class Pace(_FromServer, frozen=True, tag="pace"):
    statuses: tuple[Status, ...]  # only those that changed
    timer: int | None = None  # seconds left to those still thinking


class Forecast(_FromServer, frozen=True, tag="forecast"):
    """What a Draft would do, in a game that makes forecasts."""

    turn: int
    steps: str
    acts: tuple[Act, ...]
    remarks: tuple[Remark, ...]


class Drawn(_FromServer, frozen=True, tag="drawn"):
    """The plan that you had drawn or given before this connection. It follows a Whole."""

    turn: int
    steps: str
    acts: tuple[Act, ...]


class Recap(_FromServer, frozen=True, tag="recap"):
    """What you would have seen while you were away. It follows a Whole."""

    since: int  # the turn that you last saw
    views: tuple[View, ...]  # the latest before that Whole's, the oldest first


class Chat(_FromServer, frozen=True, tag="chat"):
    name: str
    text: str
    team: bool = False
    time: int = 0  # in seconds since 1970, if it was said before this connection
    heard: bool = False  # it has been sent to this person before


class Pinged(_FromServer, frozen=True, tag="pinged"):
    name: str
    at: Pos


class Notice(_FromServer, frozen=True, tag="notice"):
    text: str


class Progress(_FromServer, frozen=True, tag="progress"):
    """The room is busy with something long. What is sent to it meanwhile is dealt with afterwards."""

    doing: str = ""  # empty once it is over
    percent: int | None = None
    seconds: int = 0  # so far

    @property
    def text(self) -> str:
        return f"{self.doing}: {self.seconds} s so far." if self.percent is None else f"{self.doing}: {self.percent}%."

    def is_worth_a_line(self, last: "Progress") -> bool:
        """Where each stays to be read, only the first is, and then one every five seconds."""
        return self._says_something and (not last._says_something or self.seconds // 5 != last.seconds // 5)

    @property
    def _says_something(self) -> bool:
        return bool(self.doing) and (self.percent is not None or self.seconds > 0)


class Over(_FromServer, frozen=True, tag="over"):
    ending: Ending


class RecordingProgress(_FromServer, frozen=True, tag="recording_progress"):
    """A Recording is on its way. The room plays on meanwhile."""

    game: str
    percent: int | None = None
    seconds: int = 0  # so far

    @property
    def progress(self) -> Progress:
        return Progress(MAKING_THE_REPLAY, self.percent, self.seconds)


class Recording(_FromServer, frozen=True, tag="recording"):
    game: str  # which may no longer be the one being played
    replay: bytes  # empty if none could be made


class PastGame(Struct, frozen=True):
    game: str
    ended: int  # in seconds since 1970
    title: str
    result: str
    names: tuple[str, ...]


class Past(_FromServer, frozen=True, tag="past"):
    """What the table keeps for you."""

    results: tuple[Result, ...]  # the oldest first
    replays: tuple[PastGame, ...]  # the latest first


class Placing(Struct, frozen=True):
    """One member's first tries at the daily town."""

    name: str
    you: bool
    today: str  # in a few words; empty if they have not begun it
    score: int | None
    week: int  # their scores since Monday, added up
    days: int  # of those
    streak: int
    watch: Literal["", "live", "replay"]  # what a Watch would show you


class DailyBoard(_FromServer, frozen=True, tag="board"):
    day: str
    standings: tuple[Placing, ...]  # the best first
    has_played: bool  # so you may watch
    goes_on: bool  # you have a try that is unfinished


ServerMessage = (
    Refused | Error | Challenge | Table | Terrain | Whole | Change | Pace | Forecast | Drawn | Recap
    | Chat | Pinged | Notice | Progress | Over | RecordingProgress | Recording | Past | DailyBoard
)  # fmt: skip
