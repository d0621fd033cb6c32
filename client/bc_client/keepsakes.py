"""What the client keeps on disk: the tokens that hold its seats, and replays."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from bc_shared.commands import data_home


@contextmanager
def seat_token(seat_key: str) -> Iterator[str]:
    """The token this command used last time, unless a client that is still running holds it.

    Each running client locks one slot. The system frees the lock if the client crashes, and its
    slot stays marked as in use, so the next client takes that one first.
    """
    with ExitStack() as stack:
        try:
            folder = data_home() / "seats" / sha256(ascii(seat_key).encode()).hexdigest()[:16]
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            slot = _free_slot(folder, stack)
            token = _token_in(slot)
            slot.with_suffix(".in-use").touch()
        except OSError:
            slot, token = None, secrets.token_hex(16)  # still good for reconnecting, though not after a crash
        yield token
        if slot:
            with suppress(OSError):
                slot.with_suffix(".in-use").unlink()
                slot.touch()


def _free_slot(folder: Path, stack: ExitStack) -> Path:
    used = sorted(folder.glob("*.token"), key=lambda p: (p.with_suffix(".in-use").exists(), p.stat().st_mtime))
    for number in count():
        slot = used.pop() if used else folder / f"{number}.token"
        with suppress(Timeout):
            stack.enter_context(FileLock(slot.with_suffix(".lock"), timeout=0))
            break
    return slot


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
    path.write_bytes(replay)
    return path
