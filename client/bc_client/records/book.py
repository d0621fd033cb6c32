"""The records file: a line of JSON for each finished game.

It is only ever appended to. So a line that is damaged, or from a later release, is passed over and stays as it is,
and two clients that finish together both get their line in.
"""

from collections.abc import Iterable
from pathlib import Path

from msgspec import MsgspecError, json

from bc_client.grammar import counted
from bc_client.records.line_files import append_lines, read_lines
from bc_shared.codec import Malformed, decode, encode
from bc_shared.results import FORMAT, Result

_decode_line = json.Decoder(Result).decode


class RecordBook:
    """Without a path it holds only what it is given, which for a guest is what the table has kept."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._results: list[Result] | None = None
        self._unsaved: list[Result] = []
        self._understood: dict[str, Result | None] = {}
        self._reading_trouble = self._writing_trouble = ""

    @property
    def results(self) -> list[Result]:
        """Oldest first."""
        return self.read_again() if self._results is None else self._results

    @property
    def trouble(self) -> str:
        return self._writing_trouble or self._reading_trouble

    def read_again(self) -> list[Result]:
        """Another client may have added to the file."""
        stored = self._stored(self.path) if self.path else []
        self._results = list({(result.game, result.seat): result for result in (*stored, *self._unsaved)}.values())
        return self._results

    def take(self, results: Iterable[Result]) -> None:
        self._unsaved, self._results = list(results), None

    def add(self, result: Result) -> None:
        """What the disk will not take is kept, and offered to it again with the next game."""
        results = self.read_again()
        if not any((known.game, known.seat) == (result.game, result.seat) for known in results):
            results.append(result)
            self._unsaved.append(result)
        if self.path and self._unsaved:
            try:
                append_lines(self.path, [json.encode(each).decode() for each in self._unsaved])
                self._unsaved, self._writing_trouble = [], ""
            except OSError as error:
                self._writing_trouble = f"Your records could not be saved: {error.strerror}."

    def _stored(self, path: Path) -> list[Result]:
        self._reading_trouble = ""
        try:
            lines = read_lines(path)
        except FileNotFoundError:
            return []
        except OSError as error:
            self._reading_trouble = f"Your records could not be read: {error.strerror}."
            return []
        known = self._understood  # a long file is read again after every game
        self._understood = {line: known[line] if line in known else _understood(line) for line in lines}
        results = [result for line in lines if (result := self._understood[line])]
        if passed_over := len(lines) - len(results):
            some = counted(passed_over, "line")
            self._reading_trouble = f"{some} of your records could not be read, and will be left alone."
        return results


def _understood(line: str) -> Result | None:
    try:
        result = decode(encode(_decode_line(line)), Result)  # the codec cleans every string
    except (MsgspecError, Malformed, ValueError, OverflowError, RecursionError):
        return None
    return result if result.version == FORMAT else None
