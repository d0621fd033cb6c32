"""The records file: a line of JSON for each finished game.

It is only ever appended to. So a line that is damaged, or from a later release, is passed over and stays as it is,
and two clients that finish together both get their line in.
"""

import errno
import os
import stat
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock
from msgspec import MsgspecError, Struct, json

from bc_shared.cli import data_home
from bc_shared.codec import Malformed, decode, encode

FORMAT = 1
MOST_BYTES = 16 * 2**20  # of the file's end, which is about 60,000 games
LOCK_SECONDS = 1.0


class Result(Struct, frozen=True, omit_defaults=True):
    """How one game went for one seat. Add fields only with a default."""

    version: int
    game: str  # its id
    seat: int
    ended: str  # in UTC, as 2026-12-25T21:04:00Z
    map: str  # as the lobby names it
    title: str
    outcome: str
    turn: int
    party: int
    rules: str = ""
    variations: tuple[str, ...] = ()
    bloodline: str = ""
    score: int | None = None
    par: int | None = None
    day: str = ""  # of a daily town
    goes_on: bool = False  # it was one part of a longer game

    @property
    def won(self) -> bool:
        return self.outcome == "victory"


_decode_line = json.Decoder(Result).decode


class RecordBook:
    """Without a path it remembers only this visit, which is how a guest on the host's machine runs."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._results: list[Result] | None = None
        self._unsaved: list[Result] = []
        self._reading_trouble = self._writing_trouble = ""

    @classmethod
    def of_this_user(cls, *, program: bool = False) -> "RecordBook":
        """A bot's games are no part of its owner's."""
        return cls(data_home() / ("bot-records.jsonl" if program else "records.jsonl"))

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

    def add(self, result: Result) -> None:
        """What the disk will not take is kept, and offered to it again with the next game."""
        results = self.read_again()
        if not any((known.game, known.seat) == (result.game, result.seat) for known in results):
            results.append(result)
            self._unsaved.append(result)
        if self.path and self._unsaved:
            try:
                _append(self.path, b"".join(json.encode(each) + b"\n" for each in self._unsaved))
                self._unsaved, self._writing_trouble = [], ""
            except OSError as error:
                self._writing_trouble = f"Your records could not be saved: {error.strerror}."

    def _stored(self, path: Path) -> list[Result]:
        self._reading_trouble = ""
        try:
            _require_a_file(path)
            with path.open("rb") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - MOST_BYTES))
                lines = [line for line in file.read().split(b"\n") if line.strip()]
        except FileNotFoundError:
            return []
        except OSError as error:
            self._reading_trouble = f"Your records could not be read: {error.strerror}."
            return []
        results = [result for result in map(_understood, lines) if result]
        if passed_over := len(lines) - len(results):
            some = "1 line" if passed_over == 1 else f"{passed_over} lines"
            self._reading_trouble = f"{some} of your records could not be read, and will be left alone."
        return results


def _understood(line: bytes) -> Result | None:
    try:
        result = decode(encode(_decode_line(line)), Result)  # the codec cleans every string
    except (MsgspecError, Malformed, ValueError, OverflowError, RecursionError):
        return None
    return result if result.version == FORMAT else None


def _require_a_file(path: Path) -> None:
    """Opening a pipe can wait for ever."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, f"{path.name} is not a file")


def _append(path: Path, lines: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        _require_a_file(path)
    with ExitStack() as stack:
        # Only Windows needs the lock, so a frozen client that holds it is no reason to lose a game.
        with suppress(OSError, NotImplementedError):
            stack.enter_context(FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS))
        with path.open("a+b") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
            is_torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" + lines if is_torn else lines)
