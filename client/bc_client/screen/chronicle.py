"""Everything the player has been told: the last few lines under the map, and the whole history."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from bc_client.screen.typeset import Line, wrapped
from bc_client.wording import Sentence

MOST_ENTRIES = 3000
FEED_LENGTH = 4


class Entry(NamedTuple):
    turn: int  # 0 for chat and notices
    sentences: tuple[Sentence, ...]


class Chronicle:
    def __init__(self) -> None:
        self.feed: deque[Sentence] = deque(maxlen=FEED_LENGTH)
        self._entries: deque[Entry] = deque(maxlen=MOST_ENTRIES)
        self._latest_turn: Entry | None = None
        self._wrapped: dict[tuple[str, int, int], list[Line]] = {}

    def new_game(self) -> None:
        """Talk carries over; the last game's turns do not."""
        self._entries = deque((entry for entry in self._entries if not entry.turn), MOST_ENTRIES)
        self.feed.clear()
        self._wrapped.clear()

    def add_turn(self, turn: int, sentences: Iterable[Sentence]) -> None:
        self._latest_turn = entry = Entry(turn, tuple(sentences))
        self.feed.extend(sentence for sentence in entry.sentences if sentence.place == "feed")
        self._add(entry)

    def add(self, text: str, tone: str = "plain") -> None:
        self._add(Entry(0, (Sentence(text, tone),)))

    def _add(self, entry: Entry) -> None:
        self._wrapped.clear()
        if entry.sentences:
            self._entries.append(entry)

    def recent(self, columns: int, rows: int) -> list[Line]:
        """Earlier turns fade. If the latest will not fit, what is alarming goes last, where it shows."""
        if ("recent", columns, rows) not in self._wrapped:
            lines: list[Line] = []
            for entry in reversed(self._entries):
                if len(lines) >= rows:
                    break
                latest = entry is self._latest_turn
                shown = [s for s in entry.sentences if s.place in ("log", "feed") or (latest and s.place == "rumour")]
                if len(wrapped(((s.text, s.tone) for s in shown), columns)) > rows:
                    shown.sort(key=lambda s: (s.tone == "alarm", s.place == "feed", s.place != "rumour"))
                if shown:
                    lines[:0] = wrapped(
                        ((s.text, s.tone if latest or not entry.turn else "dim") for s in shown), columns
                    )
            self._wrapped["recent", columns, rows] = lines[-rows:] if rows else []
        return self._wrapped["recent", columns, rows]

    def talk(self, columns: int, rows: int) -> list[Line]:
        """The latest chat and notices alone."""
        said = [entry for entry in self._entries if not entry.turn][-rows:]
        return [line for entry in said for line in wrapped(((s.text, s.tone) for s in entry.sentences), columns)][
            -rows:
        ]

    def history(self, columns: int) -> list[Line]:
        if ("history", columns, 0) not in self._wrapped:
            self._wrapped["history", columns, 0] = [
                [(f"{entry.turn if entry.turn and not row else '':>4} ", "dim"), *line]
                for entry in self._entries
                for row, line in enumerate(wrapped(((s.text, s.tone) for s in entry.sentences), columns - 5))
            ]
        return self._wrapped["history", columns, 0]
