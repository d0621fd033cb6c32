"""What a room is doing, and the parts that it keeps from one state to the next."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from bc_server.loading.game_config import Menu
from bc_server.rooms.choices import GameChoices
from bc_server.rooms.chronicle.camp import Camp
from bc_server.rooms.effects import Outbox
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.questions import Question
from bc_server.rooms.roster import Client, Player, Roster
from bc_server.rooms.save_records import SavedGame
from bc_shared import messages as m
from bc_shared.billing import CHRONICLE
from bc_shared.board import Board

NO_GAME = "No game is being played just now."
ENDINGS_KEPT = 2


@dataclass(frozen=True)
class RoomSettings:
    """How the host wants every room run."""

    menu: Menu
    entropy: Callable[[], int]  # 64 secret bits
    seed: int | None = None
    starts_at: int = 0
    bots: int = 0
    turn_timer: float | None = None  # by default, the game's own

    def resumes(self, saved: SavedGame) -> bool:
        start = saved.start
        is_a_night = start.billing is not None and start.billing.map == CHRONICLE
        if is_a_night and GameChoices.first(self.menu, 0).is_chronicle:
            return True
        has_its_own_seed = is_a_night or (start.billing is not None and start.billing.day != "")
        return start.signature == self.menu.signature and (has_its_own_seed or self.seed in (None, start.seed))


@dataclass
class RoomParts:
    settings: RoomSettings
    choices: GameChoices
    now: float  # of the input that is being handled
    roster: Roster
    out: Outbox
    camp: Camp
    question: Question | None = None
    past_games: deque[FinishedGame] = field(default_factory=lambda: deque(maxlen=ENDINGS_KEPT))

    def debts(self) -> dict[str, list[str]]:
        """For each past game, the tokens of those who are still owed its ending."""
        return {game.id: sorted(game.owed) for game in self.past_games if game.owed}


class RoomState(ABC):
    wake_at: float | None = None
    board: Board | None = None  # while a game is on

    def __init__(self, parts: RoomParts) -> None:
        self.parts = parts
        self.roster = parts.roster
        self.out = parts.out

    @abstractmethod
    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        """A seated client's message. Raises Mistake, and then nothing has changed."""

    @abstractmethod
    def seat(self, client: Client, returning: Player | None, now: float) -> None:
        """Raises Refusal, and then nothing has changed."""

    @abstractmethod
    def vacated(self, client: Client, now: float) -> None:
        """A seated client has gone."""

    @abstractmethod
    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        """Called with every message of a seated client, before it is handled."""

    def save_debts(self) -> None:  # noqa: B027 (before the first game there are none)
        """Someone has been given an ending that they were owed."""

    def evict(self, seat: int, player: Player) -> None:  # noqa: B027 (only a game holds a seat for the absent)
        """The player is not coming back."""

    def welcome(self, client: Client, *, at_ending: bool) -> None:  # noqa: B027
        """Tell a newcomer what is going on. `at_ending`: they have just been sent the last game's."""

    def allies(self, client: Client) -> list[Client]:
        """Who hears a seated client's team talk and pings."""
        return self.roster.clients

    def paused_by(self) -> str:
        return ""

    def lobby_for(self, client: Client) -> m.Lobby | None:
        return None

    def announce(self) -> None:
        roster, leader = self.roster, self.roster.leader()
        players, watchers = roster.listing(), len(roster.clients) - len(roster.seated())
        for client in roster.clients:
            lobby = self.lobby_for(client)
            question = self.parts.question.shown_to(client, self.parts.now) if self.parts.question else None
            takes = m.LATER_MESSAGES if client.features else ()
            seating = m.Seating(
                client.seat, leader.seat if leader else 0, players, watchers, self.paused_by(), lobby, question, takes
            )
            self.out.send(client, m.Table(seating))
