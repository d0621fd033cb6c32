"""Which game was played, in the lobby's terms. A client keeps its records by this, and offers the next game from it."""

from msgspec import Struct

LESSON, HEIST, DAILY, CHRONICLE = "lesson", "heist", "daily", "chronicle"  # their names in the lobby
DIFFICULTIES = ("Easy", "Normal", "Hard")


class Offer(Struct, frozen=True):
    """A game to go on to."""

    title: str
    choices: dict[str, str]  # what to choose in the lobby, in this order


class Billing(Struct, frozen=True):
    """Saves and replays hold one: add fields only with a default."""

    map: str
    rules: str
    variations: tuple[str, ...] = ()  # "key=option" for each switch that the lobby changed
    day: str = ""  # of a daily town: its UTC date, as 2026-12-25
    par: int | None = None  # the turn by which a good player wins alone
    goes_on: bool = False  # it is one part of a longer game, and winning it does not win that
    # The rest is known only when the game is over.
    own: tuple[dict[str, str], ...] = ()  # by seat, each player's own choices, such as their bloodline
    share: str = ""  # a line to paste to friends
    next: Offer | None = None
    total: int | None = None  # after the last part of a longer game, the score of the whole
    tries: tuple[int, ...] = ()  # by seat, how often its player has begun this daily town at this table
    helped: bool = False  # a standing order fought or fed for someone
    story: tuple[str, ...] = ()  # after the last part of a longer game, a few lines to paste to friends
