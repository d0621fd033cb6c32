"""What every command has in common: --help with examples, --version, and one-line mistakes."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from getpass import getpass
from pathlib import Path
from shutil import which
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
    return user_data_path("blood-chalice", appauthor=False)


@contextmanager
def reporting_mistakes(program: str) -> Iterator[None]:
    """Wraps a command's work, so that what a person can cause never shows a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        yield
        sys.stdout.flush()
    except Mistake as mistake:
        sys.exit(f"{program}: " + "\n".join(map(clean, str(mistake).split("\n"))))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Whoever was reading has gone; without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def ask_password() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Mistake("there is no terminal to ask for the password on. Set BC_PASSWORD instead.")
    try:
        return getpass("Password: ")
    except EOFError:
        raise Mistake("no password was given.") from None


def runnable(command: str) -> str:
    """How to start one of our commands from here; `make play` puts none of them on the PATH."""
    beside_us = Path(sys.argv[0]).parent / command
    if which(command) or not beside_us.is_file():
        return command
    return str(beside_us.relative_to(Path.cwd()) if beside_us.is_relative_to(Path.cwd()) else beside_us)
