"""One player's past: their results and their replays, and what the latest ending added to them."""

from datetime import UTC, datetime

from bc_client.records import words
from bc_client.records.book import FORMAT, RecordBook, Result
from bc_client.records.shelf import ReplayShelf
from bc_client.storage import replay_folder
from bc_shared.billing import LESSON, Billing
from bc_shared.legend import Legend
from bc_shared.messages import Lobby
from bc_shared.view import SPECTATOR, Ending, View


class Past:
    """By default it touches no file, so that a guest on the host's machine can neither read nor add to the host's."""

    def __init__(self, book: RecordBook | None = None, shelf: ReplayShelf | None = None) -> None:
        self.book = book or RecordBook()
        self.shelf = shelf or ReplayShelf()
        self.news: list[str] = []
        self.share = ""  # a line to paste to friends
        self._last_lobby: dict[str, str] = {}

    @classmethod
    def of_this_user(cls, *, program: bool = False) -> "Past":
        return cls(RecordBook.of_this_user(program=program), ReplayShelf(replay_folder()))

    def note_lobby(self, lobby: Lobby) -> None:
        """An older server's ending does not say which game it was."""
        self._last_lobby = {choice.key: choice.value for choice in lobby.choices} | {"title": lobby.title}

    def note_ending(self, game: str, legend: Legend, view: View, ending: Ending) -> None:
        bill = ending.billing or self._guessed_bill(legend)
        self.news, self.share = [], bill.share
        if view.seat == SPECTATOR or view.outcome is None:
            return
        own = bill.own[view.seat - 1] if 0 < view.seat <= len(bill.own) else {}
        result = Result(
            FORMAT, game, view.seat, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", bill.map, legend.title,
            view.outcome, view.turn, len(ending.names), bill.rules, bill.variations, own.get("bloodline", ""),
            ending.score if bill.total is None else bill.total, bill.par, bill.day, bill.goes_on,
        )  # fmt: skip
        self.book.add(result)
        self.news = [*words.news(self.book.results, result), *filter(None, [self.book.trouble])]
        self.share = words.shared_line(bill.share, self.book.results, result)

    def should_learn(self, lobby: Lobby) -> bool:
        """Whether to suggest the lesson: to someone with no game behind them, where it is on offer but not chosen."""
        games = next((choice for choice in lobby.choices if choice.key == "map"), None)
        on_offer = games is not None and LESSON in games.options and games.value != LESSON and not lobby.goes_on
        return on_offer and not self.book.results and self.shelf.was_empty

    def _guessed_bill(self, legend: Legend) -> Billing:
        chosen = self._last_lobby if self._last_lobby.get("title") == legend.title else {}
        return Billing(chosen.get("map", legend.title), chosen.get("rules", ""))
