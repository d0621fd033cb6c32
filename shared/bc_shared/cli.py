"""What every command has in common: --help with examples, --version, and one-line mistakes."""

import argparse
import errno
import io
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from getpass import getpass
from pathlib import Path
from typing import Any, NoReturn

from platformdirs import user_data_path

from bc_shared.errors import Mistake
from bc_shared.text import clean

MAX_SEED = 2**64 - 1
ASK = "\0"  # the value of --password when it is given none


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import, and rarely wanted

        print(parser.prog.split()[0], version("blood-chalice"))
        parser.exit()


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str = "", examples: Sequence[str] = (), **more: Any) -> None:
        super().__init__(
            prog,
            description=description,
            epilog="\n  ".join(["examples:", *examples]) if examples else None,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
            **more,
        )
        self.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {clean(message)}. See {self.prog} --help.\n")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 30 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least} to {most}")
        return int(text)

    return parse


def data_home() -> Path:
    return Path(os.environ.get("BC_DATA_HOME") or user_data_path("blood-chalice", appauthor=False))


class Killed(Mistake):
    """A signal told the program to end."""

    def __init__(self, number: int) -> None:
        super().__init__(f"stopped by {signal.Signals(number).name}.")
        self.status = 128 + number


def ending_signals() -> list[signal.Signals]:
    """Those that people and systems send to end a program, as far as this system has them."""
    names = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGXCPU")
    return [signal.Signals[name] for name in names if hasattr(signal, name)]


@contextmanager
def handling(signals: Iterable[signal.Signals], handle: Callable[[int], object]) -> Iterator[None]:
    """A signal that we were started to ignore, as by nohup, stays ignored."""
    before = {number: signal.getsignal(number) for number in signals if signal.getsignal(number) != signal.SIG_IGN}
    for number in before:
        signal.signal(number, lambda number, _: handle(number))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def reporting_mistakes(program: str) -> Iterator[None]:
    """Wraps a command's work, so that what a person can cause never shows a traceback."""
    # Windows would write to a pipe in its old code page, which has few of the world's letters.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        yield
        sys.stdout.flush()
    except Killed as killed:
        with suppress(OSError):  # a terminal that has hung up
            print(f"{program}: {killed}", file=sys.stderr)
        sys.exit(killed.status)
    except Mistake as mistake:
        sys.exit(f"{program}: " + "\n".join(map(clean, str(mistake).split("\n"))))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # Whoever was reading has gone; without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _end(number: int) -> NoReturn:
    raise Killed(number)


def ask_password() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Mistake("there is no terminal to ask for the password on. Set BC_PASSWORD instead.")
    try:
        with handling(ending_signals(), _end):  # or the terminal would be left without echo
            return getpass("Password: ")
    except EOFError:
        raise Mistake("no password was given.") from None
