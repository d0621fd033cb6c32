"""One copy of the command that bc-sim was given."""

import threading
from contextlib import suppress
from pathlib import Path
from subprocess import TimeoutExpired

from bc_server.helpers import start_helper

KEPT_BYTES, SHOWN_LINES, SHOWN_COLUMNS = 4096, 8, 200
ENDING_SECONDS = 5


class BotProcess:
    """Threads read its pipes, since the loop cannot on Windows."""

    def __init__(self, command: str, address: str, data_home: Path) -> None:
        self.fate = ""  # in words, once it has ended
        self._printed = b""
        self._keeper = start_helper("bc_server.cli.sim_keeper", command, address, str(data_home))
        self._readers = [threading.Thread(target=read, daemon=True) for read in (self._read_fate, self._read_output)]
        for reader in self._readers:
            reader.start()

    def end(self) -> None:
        """And all that it has started."""
        assert self._keeper.stdin
        self._keeper.stdin.close()
        with suppress(TimeoutExpired):
            self._keeper.wait(ENDING_SECONDS)
        for reader in self._readers:
            reader.join(1)

    def last_words(self) -> list[str]:
        lines = self._printed.decode(errors="replace").splitlines()
        return [line[:SHOWN_COLUMNS] for line in lines if line.strip()][-SHOWN_LINES:]

    def _read_fate(self) -> None:
        assert self._keeper.stdout
        with self._keeper.stdout as pipe:
            self.fate = pipe.readline().decode(errors="replace").strip() or "was stopped"

    def _read_output(self) -> None:
        assert self._keeper.stderr
        with self._keeper.stderr as pipe:
            while chunk := pipe.read(65536):
                self._printed = (self._printed + chunk)[-KEPT_BYTES:]
