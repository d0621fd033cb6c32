"""Putting a file out of the way without losing it."""

import logging
from datetime import datetime
from itertools import count
from pathlib import Path

from bc_server.files.flushing import Flusher

log = logging.getLogger(__name__)


def keep_as_old(path: Path, flusher: Flusher) -> None:
    """Raises OSError."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    kind = "" if path.suffix == ".save" else path.suffix
    names = (path.with_suffix(f"{kind}.{stamp}-{n}.old") for n in count(1))
    kept = next(name for name in names if not name.exists())
    flusher.rename(path, kept)
    log.info("kept the earlier %s as %s", path.suffix.removeprefix("."), kept)
