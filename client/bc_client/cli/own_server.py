"""bc-play's server: a child process that stops when we do."""

import asyncio
import json
import os
import subprocess
import sys
import threading
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from bc_shared.errors import Mistake

HANDED_ON = ("map", "rules", "seed", "bots", "players", "turn_timer", "port", "data_dir", "public_url")
SWITCHES = ("new", "free_seats", "share", "no_web", "no_password", "wait_for_absent")
SERVER = (sys.executable, "-P", "-m", "bc_server.cli.host")
COMPLAINT = "bc-server: "
LOG_LINES = 500


class OwnServer:
    """How to join it, and the news that its host must hear: what it prints, and the warnings in its log."""

    def __init__(self, output: IO[str], errors: IO[str]) -> None:
        self._log: deque[str] = deque(maxlen=LOG_LINES)  # in memory, since the disk may be full
        self._news: deque[str] = deque(maxlen=LOG_LINES)
        self._tell: Callable[[str], object] | None = None
        self._lock = threading.Lock()
        self._readers = [_reading(errors, self._hear_log)]
        handover = json.loads(next((line for line in output if line.startswith("{")), "{}"))
        self.addresses: list[str] = handover.get("addresses", [])  # loopback first, and a public one last
        self.links: list[str] = handover.get("links", [])
        for note in handover.get("notes", []):
            self._hear(note)
        self._readers.append(_reading(output, self._hear))

    def news_so_far(self) -> list[str]:
        with self._lock:
            return list(self._news)

    def pass_news_to(self, tell: Callable[[str], None]) -> None:
        loop = asyncio.get_running_loop()
        with self._lock:
            self._tell = lambda line: loop.call_soon_threadsafe(tell, line)
            for line in self._news:
                tell(line)

    def last_words(self) -> str:
        """Its log and any complaint, once it has ended."""
        for reader in self._readers:
            reader.join()
        return "\n".join([*self._log, *(line for line in self._news if line.startswith(COMPLAINT))])

    def _hear_log(self, line: str) -> None:
        self._log.append(line)
        match line.split(" ", 3):
            case [_date, _time, "WARNING" | "ERROR", message]:
                self._hear(message)

    def _hear(self, news: str) -> None:
        with self._lock, suppress(RuntimeError):  # the screen may have closed
            self._news.append(news)
            if self._tell:
                self._tell(news)


def _reading(stream: IO[str], hear: Callable[[str], None]) -> threading.Thread:
    def read() -> None:
        for line in stream:
            hear(line.rstrip())

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    return reader


def _flags(args: Namespace) -> list[str]:
    flags = [f"--{name.replace('_', '-')}={value}" for name in HANDED_ON if (value := getattr(args, name)) is not None]
    flags += [f"--{name.replace('_', '-')}" for name in SWITCHES if getattr(args, name)]
    if args.open:
        return flags if args.no_password else ["--private", *flags]
    return ["--host=127.0.0.1", "--port=0", "--no-web", *flags]


def _environment() -> dict[str, str]:
    """Settings meant for bc-server, such as TLS or rooms, would only lock this client out."""
    return {key: value for key, value in os.environ.items() if not key.startswith("BC_")} | {"PYTHONUTF8": "1"}


def tend_games(args: Namespace) -> int:
    """--games and --discard. Returns the exit status."""
    task = "--games" if args.games else f"--discard={args.discard}"
    return subprocess.run([*SERVER, f"--data-dir={args.data_dir}", task], env=_environment()).returncode


@contextmanager
def own_server(args: Namespace, password: str) -> Iterator[OwnServer]:
    command = [*SERVER, "--until-input-ends", *_flags(args)]
    environment = _environment() | {"BC_PASSWORD": password, "BC_NOTIFY": args.notify}
    pipe = subprocess.PIPE
    # In a session of its own, so that friends play on while this client is suspended.
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, encoding="utf-8", start_new_session=True
    ) as process:
        assert process.stdout and process.stdin and process.stderr
        server = OwnServer(process.stdout, process.stderr)
        if not server.addresses:
            process.wait()
            complaint = server.last_words().split(COMPLAINT, 1)[-1].strip()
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
                _, found, loss = last_words.rpartition(COMPLAINT)
                raise Mistake(loss.strip().split("\n")[0] if found else "the server failed.")
