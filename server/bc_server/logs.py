"""The server's output. It is written by threads, so that a reader who has stopped reading holds up nobody."""

import logging
import os
import threading
import time
import traceback
from collections import deque
from typing import TextIO

from bc_shared.text import clean

MAX_WAITING_LINES = 5000
REPEAT_SECONDS = 60
MAX_REMEMBERED = 1000

# As a log call's `extra`: for trouble that recurs, say it again only after REPEAT_SECONDS without it.
ONCE = {"once": True}


class LineWriter:
    """Writes lines to a stream without ever waiting. If too many pile up, the oldest make way and are counted."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._waiting: deque[str] = deque()
        self._dropped = 0
        self._busy = self._failed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._keep_writing, daemon=True).start()

    def write(self, line: str) -> None:
        with self._changed:
            if len(self._waiting) == MAX_WAITING_LINES:
                self._waiting.popleft()
                self._dropped += 1
            self._waiting.append(line)
            self._changed.notify_all()

    def finish(self, seconds: float) -> bool:
        """Wait at most that long for what is left to be written. Says whether the last line was."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._waiting or self._busy), seconds) and not self._failed

    def _keep_writing(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                lines, dropped = list(self._waiting), self._dropped
                self._waiting.clear()
                self._dropped, self._busy = 0, True
            text = "".join(f"{line}\n" for line in lines)
            if dropped:
                text = _entry("WARNING", f"{dropped} lines are missing here: the log would not take them") + "\n" + text
            written = self._write_out(text)
            with self._changed:
                if not written:
                    self._dropped += dropped + len(lines)
                self._busy, self._failed = False, not written
                self._changed.notify_all()

    def _write_out(self, text: str) -> bool:
        if self._stream is None:
            return False
        data = text.replace("\n", os.linesep).encode(self._stream.encoding, errors="replace")
        try:
            # Unbuffered: a thread stuck inside the stream's own buffer would keep Python from exiting.
            with open(self._stream.fileno(), "wb", buffering=0, closefd=False) as raw:
                while data:
                    if written := raw.write(data):
                        data = data[written:]
                    else:
                        time.sleep(0.05)  # whoever started us left it non-blocking, and it is full
        except OSError:
            return False
        return True


def _entry(level: str, message: str) -> str:
    return clean(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {level} {message}")


class OneLineHandler(logging.Handler):
    def __init__(self, writer: LineWriter) -> None:
        super().__init__()
        self._writer = writer
        self._last_seen: dict[str, float] = {}

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if getattr(record, "once", False) and self._is_repeat(message):
            return
        if record.exc_info and (error := record.exc_info[1]):
            frames = list(traceback.walk_tb(error.__traceback__))[:-4:-1]
            message += f": {error!r} in " + " < ".join(f"{frame.f_code.co_name}:{line}" for frame, line in frames)
        self._writer.write(_entry(record.levelname, message))

    def _is_repeat(self, message: str) -> bool:
        now, before = time.monotonic(), self._last_seen.pop(message, None)
        self._last_seen[message] = now
        if len(self._last_seen) > MAX_REMEMBERED:
            del self._last_seen[next(iter(self._last_seen))]
        return before is not None and now - before < REPEAT_SECONDS


def send_log_to(writer: LineWriter) -> None:
    logging.basicConfig(handlers=[OneLineHandler(writer)], level=logging.WARNING)
    logging.captureWarnings(True)
    logging.getLogger("bc_server").setLevel(logging.INFO)
