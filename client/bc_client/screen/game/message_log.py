"""Everything the player has been told: the last few lines beside the map, and the whole history."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from bc_client.screen.drawing.typeset import Line, clipped_line, line_width, wrapped
from bc_client.words.wording import Sentence

MOST_ENTRIES = 3000
FEED_LENGTH = 4
MOST_FOLDED = 99  # entries
TURNS_SHOWN = 8  # older news is only in the history, where it has its turn beside it
MOST_SENTENCES = 60  # of one turn, in the log
MORE = ("… m for more", "dim")


class Entry(NamedTuple):
    turn: int  # 0 for chat and notices
    sentences: tuple[Sentence, ...]
    lasting: bool = False  # it is kept from one game to the next


def flowed(sentences: Iterable[Sentence], columns: int) -> list[Line]:
    """A sentence shares a line with the one before only if it fits there whole."""
    lines: list[Line] = []
    for sentence in sentences:
        own = wrapped([(sentence.text, sentence.tone)], columns)
        if lines and len(own) == 1 and line_width(lines[-1]) + 1 + line_width(own[0]) <= columns:
            lines[-1] += [(" ", "plain"), *own[0]]
        else:
            lines += own
    return lines


def _folded(entries: Iterable[list[Sentence]]) -> list[list[Sentence]]:
    """Newest first. A sentence, or a whole turn, that is repeated straight after is told once, with its count."""
    folded: list[list[Sentence]] = []
    for sentences in entries:
        later = folded[-1] if folded else []
        told = [index for index, sentence in enumerate(later) if sentence.place != "rumour"]
        if [later[index].once for index in told] == [sentence.once for sentence in sentences]:
            repeats, sentences = list(zip(told, sentences, strict=True)), []
        elif told and later[told[0]].once == sentences[-1].once:
            repeats, sentences = [(told[0], sentences[-1])], sentences[:-1]
        else:
            repeats = []
        for index, sentence in repeats:
            later[index] = later[index].repeated(later[index].times + sentence.times)
        if sentences:
            folded.append(sentences)
    return folded


def _cut(lines: list[Line], columns: int, rows: int) -> list[Line]:
    """The first rows, ending in a sign if there are more."""
    if not 0 < rows < len(lines):
        return lines[: max(0, rows)]
    last = clipped_line(lines[rows - 1], columns - line_width([MORE]))
    return [*lines[: rows - 1], [*((text.removesuffix("…"), tone) for text, tone in last), MORE]]


def _fitted(sentences: list[Sentence], columns: int, rows: int, *, insist: bool) -> list[Line]:
    """Drops the earliest of the sentences that matter least. If none fits whole, blank lines, unless we insist."""

    def matters(sentence: Sentence) -> tuple[bool, ...]:
        # Your wounds are totalled above the log, so they give way to your deeds.
        _, tone, place, _, role = sentence
        is_news = tone == "alarm" and role != "wound"
        return place != "rumour", is_news, role == "deed", role == "wound", place == "feed", tone != "plain"

    kept = sentences[-MOST_SENTENCES:]
    while len(lines := flowed(kept, columns)) > rows and len(kept) > 1:
        kept.remove(min(kept, key=matters))
    return _cut(lines, columns, rows) if len(lines) <= rows or insist else [[]] * rows


class MessageLog:
    def __init__(self) -> None:
        self.feed: deque[Sentence] = deque(maxlen=FEED_LENGTH)
        self.entries: deque[Entry] = deque(maxlen=MOST_ENTRIES)
        self.said: deque[Sentence] = deque(maxlen=FEED_LENGTH)
        self._latest_turn: Entry | None = None
        self._wrapped: dict[tuple[str, int, int], list[Line]] = {}

    def new_game(self) -> None:
        """Talk carries over; the last game's turns and notices do not."""
        self.entries = deque((entry for entry in self.entries if entry.lasting), MOST_ENTRIES)
        self.feed.clear()
        self.said.clear()
        self._latest_turn = None
        self._wrapped.clear()

    def add_turn(self, turn: int, sentences: Iterable[Sentence]) -> None:
        self.feed = deque((sentence._replace(tone="dim") for sentence in self.feed), FEED_LENGTH)
        self._latest_turn = entry = Entry(turn, tuple(sentences))
        self.feed.extend(sentence for sentence in entry.sentences if sentence.place == "feed")
        self._add(entry)

    def add(self, text: str, tone: str = "plain", *, lasting: bool = False) -> None:
        self.said.append(said := Sentence(text, tone, role="talk"))
        self._add(Entry(0, (said,), lasting))

    def add_to_history(self, text: str, tone: str, *, lasting: bool = False) -> None:
        """For what the screen shows in another way for as long as it matters."""
        self._add(Entry(0, (Sentence(text, tone, place="history"),), lasting))

    def _add(self, entry: Entry) -> None:
        self._wrapped.clear()
        if entry.sentences:
            self.entries.append(entry)

    def recent(self, columns: int, rows: int) -> list[Line]:
        """Earlier turns fade. Talk leaves room for what you have just done."""
        if ("recent", columns, rows) not in self._wrapped:
            lines: list[Line] = []
            latest = self._shown(self._latest_turn) if self._latest_turn else []
            held = min(rows // 2, len(flowed((s for s in latest if s.role == "deed"), columns)))
            for shown in self.latest(MOST_FOLDED):
                is_talk = shown[0].role == "talk"
                held = held if is_talk else 0
                lines[:0] = _fitted(shown, columns, rows - held - len(lines), insist=is_talk or not lines)
                if len(lines) >= rows:
                    break
            self._wrapped["recent", columns, rows] = lines[:rows]
        return self._wrapped["recent", columns, rows]

    def latest(self, entries: int) -> list[list[Sentence]]:
        """Newest first."""
        return _folded(islice(filter(None, map(self._shown, reversed(self.entries))), entries))

    def _shown(self, entry: Entry) -> list[Sentence]:
        latest = entry is self._latest_turn
        if entry.turn and self._latest_turn and self._latest_turn.turn - entry.turn >= TURNS_SHOWN:
            return []
        shown = [s for s in entry.sentences if s.place in ("log", "feed") or (latest and s.place == "rumour")]
        return [sentence._replace(tone="dim") for sentence in shown] if entry.turn and not latest else shown

    def talk(self, columns: int, rows: int) -> list[Line]:
        """The latest chat and notices since the last game."""
        lines: list[Line] = []
        for said in reversed(self.said):
            lines[:0] = _cut(flowed([said], columns), columns, rows - len(lines))
        return lines

    def history(self, columns: int) -> list[Line]:
        if ("history", columns, 0) not in self._wrapped:
            self._wrapped["history", columns, 0] = [
                [(f"{entry.turn if entry.turn and not row else '':>4} ", "dim"), *line]
                for entry in self.entries
                for row, line in enumerate(wrapped(((s.text, s.tone) for s in entry.sentences), columns - 5))
            ]
        return self._wrapped["history", columns, 0]
