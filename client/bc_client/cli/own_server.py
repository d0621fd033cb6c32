"""bc-play's server: a child process that stops when we do."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from bc_shared.errors import Mistake

HANDED_ON = ("map", "rules", "seed", "bots", "players", "turn_timer", "port", "data_dir", "public_url")
SWITCHES = ("new", "free_seats", "share", "no_web")
COMPLAINT = "bc-server: "


class OwnServer:
    """What it prints: how to join, and after that only news that the host must hear."""

    def __init__(self, output: IO[str]) -> None:
        banner = ""
        for line in output:
            banner += line
            if line.startswith("Ctrl-C"):
                break
        self.addresses: list[str] = re.findall(r"bc-client (\S+)", banner)  # loopback first, and a public one last
        self.links: list[str] = re.findall(r"^  (https?://\S+)", banner, re.MULTILINE)
        self.resumed = "unfinished night" in banner
        self._news: list[str] = []
        self._tell: Callable[[str], object] | None = None
        self._reader = threading.Thread(target=self._read_news, args=(output,), daemon=True)
        self._reader.start()

    def pass_news_to(self, tell: Callable[[str], None]) -> None:
        loop = asyncio.get_running_loop()
        self._tell = lambda line: loop.call_soon_threadsafe(tell, line)
        for line in self._news:
            self._tell(line)

    def last_words(self) -> str:
        """Once it has ended."""
        self._reader.join()
        return "\n".join(self._news)

    def _read_news(self, output: IO[str]) -> None:
        for line in output:
            self._news.append(line.strip())
            if self._tell:
                with suppress(RuntimeError):  # the screen has closed
                    self._tell(line.strip())


def _written_to(log: IO[bytes]) -> str:
    log.seek(0)
    return log.read().decode(errors="replace")


def _flags(args: Namespace) -> list[str]:
    flags = [f"--{name.replace('_', '-')}={value}" for name in HANDED_ON if (value := getattr(args, name)) is not None]
    flags += [f"--{name.replace('_', '-')}" for name in SWITCHES if getattr(args, name)]
    return flags if args.open else ["--host=127.0.0.1", "--port=0", "--no-web", *flags]


@contextmanager
def own_server(args: Namespace, password: str) -> Iterator[OwnServer]:
    command = [sys.executable, "-P", "-m", "bc_server.cli.host", "--until-input-ends", *_flags(args)]
    # Settings meant for bc-server, such as TLS or rooms, would only lock this client out.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("BC_")}
    environment |= {"BC_PASSWORD": password, "PYTHONUTF8": "1"}
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile() as log,
        # In a session of its own, so that friends play on while this client is suspended.
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=log, env=environment, encoding="utf-8", start_new_session=True
        ) as process,
    ):
        assert process.stdout and process.stdin
        server = OwnServer(process.stdout)
        if not server.addresses:
            process.wait()
            complaint = _written_to(log).strip().removeprefix(COMPLAINT)
            raise Mistake(complaint.replace("bc-server --help", "bc-play --help") or "the server did not start.")
        try:
            yield server
        finally:
            process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
            process.kill()
            last_words = server.last_words()
            if process.returncode == 1:  # it stopped with turns that it could not save
                _, found, loss = f"{_written_to(log)}\n{last_words}".rpartition(COMPLAINT)
                raise Mistake(loss.strip().split("\n")[0] if found else "the server failed.")
