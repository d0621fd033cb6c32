"""One player's past: their results and their replays, and what the latest ending added to them."""

import time
from collections.abc import Callable
from contextlib import suppress

from bc_client.records import words
from bc_client.records.book import RecordBook
from bc_client.records.line_files import append_lines, read_lines
from bc_client.records.replay_files import replay_folder
from bc_client.records.shelf import ReplayShelf
from bc_shared import messages as m
from bc_shared.billing import LESSON
from bc_shared.cli import data_home
from bc_shared.legend import Legend
from bc_shared.results import Result
from bc_shared.view import SPECTATOR, Ending, View


class Past:
    """By default it touches no file, so that a guest on the host's machine can neither read nor add to the host's."""

    def __init__(self, book: RecordBook | None = None, shelf: ReplayShelf | None = None) -> None:
        self.book = book or RecordBook()
        self.shelf = shelf or ReplayShelf()
        self._tries_file = self.book.path.with_suffix(".tries") if self.book.path else None
        self.news: list[str] = []
        self.share = ""  # a line, or a few, to paste to friends

    @classmethod
    def of_this_user(cls, *, program: bool = False) -> "Past":
        """A bot's games are no part of its owner's."""
        book = RecordBook(data_home() / ("bot-records.jsonl" if program else "records.jsonl"))
        return cls(book, ReplayShelf(replay_folder()))

    def take_from_table(self, past: m.Past, fetch: Callable[[str], None]) -> None:
        self.book.take(past.results)
        self.shelf.take(past.replays, fetch)

    def note_try(self, game: str, day: str) -> None:
        """A daily town that is begun is a try, whether or not it is finished."""
        if self._tries_file and game not in self._begun(day):
            with suppress(OSError):
                append_lines(self._tries_file, [f"{day} {game}"])

    def note_ending(self, game: str, legend: Legend, view: View, ending: Ending) -> None:
        bill = ending.billing
        self.news, self.share = [], (bill.share or "\n".join(bill.story)) if bill else ""
        if view.seat == SPECTATOR or view.outcome is None:
            return
        result = Result.of(game, legend.title, view, ending, time.time())
        self.book.add(result)
        self.news = [*words.news(self.book.results, result), *filter(None, [self.book.trouble])]
        if bill and bill.share:
            here = {each.game for each in self.book.results if each.day == bill.day} | self._begun(bill.day)
            tries = max([len(here), *bill.tries[view.seat - 1 : view.seat]])
            self.share += f", try {tries}" if tries > 1 else ""

    @property
    def is_empty(self) -> bool:
        return not self.book.results and self.shelf.was_empty

    def should_learn(self, lobby: m.Lobby) -> bool:
        """Whether to suggest the lesson: to someone with no game behind them, where it is on offer but not chosen."""
        games = next((choice for choice in lobby.choices if choice.key == "map"), None)
        on_offer = games is not None and LESSON in games.options and games.value != LESSON
        return on_offer and not (lobby.goes_on or lobby.continues) and self.is_empty

    def _begun(self, day: str) -> set[str]:
        with suppress(OSError):
            lines = read_lines(self._tries_file) if self._tries_file else []
            return {line.partition(" ")[2] for line in lines if line.startswith(f"{day} ")}
        return set()
