"""Past games' replays, to browse."""

from collections import deque
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path

from bc_shared.replay import MAX_BYTES, Replay, ReplayError, read_replay
from bc_shared.text import clean

KEPT_FOR_A_GUEST = 3


class Kept:
    """One replay, in a file or only in memory. It is not opened until someone looks at it."""

    def __init__(self, ended: datetime, source: Path | bytes) -> None:
        self.when = f"{ended:%Y-%m-%d %H:%M}"
        self.path = source if isinstance(source, Path) else None
        self._source = source

    def open(self) -> Replay:
        """Raises ReplayError."""
        return read_replay(self._bytes())

    @cached_property
    def label(self) -> tuple[str, str, str]:
        """The game, how it ended, and who played."""
        try:
            replay = self.open()
        except ReplayError:
            return clean(self.path.name) if self.path else "", "Cannot be read", ""
        title, ending = replay.legend.title, replay.ending
        score = "" if ending.score is None else f", {ending.score}"
        return title, f"{ending.headline}{score}", ", ".join(ending.names)

    def _bytes(self) -> bytes:
        if isinstance(self._source, bytes):
            return self._source
        try:
            with self._source.open("rb") as file:
                return file.read(MAX_BYTES)
        except OSError as error:
            raise ReplayError(f"its file cannot be opened ({error.strerror})") from None


class ReplayShelf:
    """Without a folder it holds only the last few games of this visit."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._held: deque[Kept] = deque(maxlen=KEPT_FOR_A_GUEST)

    def hold(self, replay: bytes) -> None:
        """One that is in no file."""
        self._held.appendleft(Kept(datetime.now(), replay))

    def listing(self) -> list[Kept]:
        """The latest first."""
        files = []
        with suppress(OSError):
            for path in self._folder.glob("*.bcreplay") if self._folder else ():
                with suppress(OSError, ValueError, OverflowError):
                    if path.is_file():
                        files.append((datetime.fromtimestamp(path.stat().st_mtime), path))
        return [*self._held, *(Kept(ended, path) for ended, path in sorted(files, reverse=True))]

    @cached_property
    def was_empty(self) -> bool:
        return not self.listing()
