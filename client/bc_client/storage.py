"""What the client keeps on disk: the tokens that hold its seats, and replays."""

import os
import secrets
from contextlib import ExitStack, suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from bc_shared.cli import data_home


class SeatKeeper:
    """Holds the token this command used last time, unless a client that is still running has it.

    Each running client locks one slot. The system frees the lock if the client crashes, and its
    slot stays marked as seated, so the next client takes that one first.
    """

    def __init__(self, seat_key: str) -> None:
        self._lock = ExitStack()
        self._slot: Path | None = None
        try:
            folder = data_home() / "seats" / sha256(ascii(seat_key).encode()).hexdigest()[:16]
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            slot = self._free_slot(folder)
            self.token, self._slot = _token_in(slot), slot
        except OSError:
            self.token = secrets.token_hex(16)  # still good for reconnecting, though not after a crash

    def note(self, state: Literal["seated", "left"]) -> None:
        """A slot that was never let in gets no note, and so is the last to be tried again."""
        if self._slot:
            with suppress(OSError):
                self._slot.with_suffix(".state").write_text(state)

    def release(self) -> None:
        self._lock.close()

    def _free_slot(self, folder: Path) -> Path:
        used = sorted(folder.glob("*.token"), key=_claim)
        for number in count():
            slot = used.pop() if used else folder / f"{number}.token"
            with suppress(Timeout):
                self._lock.enter_context(FileLock(slot.with_suffix(".lock"), timeout=0))
                break
        return slot


def _claim(slot: Path) -> tuple[bool, float]:
    try:
        state = slot.with_suffix(".state")
        return state.read_bytes() == b"seated", state.stat().st_mtime
    except OSError:
        return False, 0


def _token_in(slot: Path) -> str:
    with suppress(FileNotFoundError, ValueError):
        if len(token := bytes.fromhex(slot.read_text("ascii")).hex()) == 32:
            return token
    token = secrets.token_hex(16)
    with os.fdopen(os.open(slot, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(token)
    return token


def replay_folder() -> Path:
    return data_home() / "replays"


def keep_replay(replay: bytes) -> Path:
    """Raises OSError."""
    folder = replay_folder()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{datetime.now():%Y-%m-%d-%H%M}-{sha256(replay).hexdigest()[:6]}.bcreplay"
    # Two clients of one account write the same file at the same moment.
    partial = path.with_suffix(f".{os.getpid()}.part")
    partial.write_bytes(replay)
    partial.replace(path)
    return path
