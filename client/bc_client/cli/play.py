"""bc-play: host and play in one terminal. The server is a child process that stops when we do."""

import os
import re
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from bc_client.address import websocket_url
from bc_client.advice import runnable
from bc_client.cli.join import add_player_flags, choose_front, greeting
from bc_client.front_end import FrontEnd
from bc_client.joining import join
from bc_client.session import Session
from bc_shared.cli import Parser, data_home, reporting_mistakes
from bc_shared.errors import Mistake
from bc_shared.messages import Notice

HANDED_ON = ("map", "rules", "seed", "bots", "players", "turn_timer", "port", "data_dir")
SERVER_PATIENCE = 5.0  # it is on this machine, so if it does not answer it is gone


def _written_to(log: IO[bytes]) -> str:
    log.seek(0)
    return log.read().decode(errors="replace")


@contextmanager
def own_server(args: Namespace, password: str) -> Iterator[tuple[list[str], bool]]:
    """Yields the addresses it can be joined at, loopback first, and whether it resumed a night."""
    flags = [f"--{name.replace('_', '-')}={value}" for name in HANDED_ON if (value := getattr(args, name)) is not None]
    flags += [flag for flag, given in (("--new", args.new), ("--free-seats", args.free_seats)) if given]
    if not args.open:
        flags = ["--host=127.0.0.1", "--port=0", *flags]
    command = [sys.executable, "-P", "-m", "bc_server.cli.host", "--until-input-ends", *flags]
    # Settings meant for bc-server, such as TLS or rooms, would only lock this client out.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("BC_")}
    environment |= {"BC_PASSWORD": password, "PYTHONUTF8": "1"}
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile() as log,
        # In a session of its own, so that friends play on while this client is suspended.
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=log, env=environment, encoding="utf-8", start_new_session=True
        ) as server,
    ):
        assert server.stdout and server.stdin
        banner = ""
        for line in server.stdout:
            banner += line
            if line.startswith("Ctrl-C"):
                break
        if not (addresses := re.findall(r"bc-client (\S+)", banner)):
            server.wait()
            complaint = _written_to(log).strip().removeprefix("bc-server: ")
            raise Mistake(complaint.replace("bc-server --help", "bc-play --help") or "the server did not start.")
        try:
            yield addresses, "unfinished night" in banner
        finally:
            server.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                server.wait(5)
            server.kill()
            if server.returncode == 1:  # it stopped with turns that it could not save
                _, found, loss = f"{_written_to(log)}\n{server.stdout.read()}".rpartition("bc-server: ")
                raise Mistake(loss.strip().split("\n")[0] if found else "the server failed.")


def main() -> None:
    parser = Parser(
        "bc-play",
        "Host Blood Chalice and play, in one terminal. The same command resumes an unfinished night.",
        ["bc-play", "bc-play --map village --bots 1", "bc-play --open --password"],
    )
    add = parser.add_argument
    add("--open", action="store_true", help="let friends join; the lobby shows them how")
    add("--map", metavar="NAME|FILE", help="see bc-map list (default: city)")
    add("--rules", metavar="NAME|FILE", help="a preset or a TOML file (default: classic)")
    add("--seed", metavar="N", help="default: a random one")
    add("--bots", metavar="N", help="fill up to N spare seats")
    add("--players", metavar="N", help="skip the lobby once N people sit")
    add("--turn-timer", metavar="SECONDS", help="0 waits for ever (default: 20)")
    add("--port", help="with --open (default: 7666)")
    add("--data-dir", default=data_home() / "play", metavar="FOLDER", help="default: %(default)s")
    add("--new", action="store_true", help="set any saved game aside and start afresh")
    add("--free-seats", action="store_true", help="resume, and let whoever comes take the held seats")
    add_player_flags(parser)
    args = parser.parse_args()
    if args.json and not args.open and args.players is None:
        args.players = 1
    with reporting_mistakes("bc-play"):
        make_front, hello = choose_front(args), greeting(args)
        with own_server(args, hello.password) as (addresses, resumed):

            def hosting_front(session: Session) -> FrontEnd:
                front = make_front(session)
                front.patience = SERVER_PATIENCE
                if resumed:
                    front.show(Notice(f"Your unfinished night goes on. To start afresh: {runnable('bc-play')} --new"))
                if args.open:
                    front.post_up(
                        "Friends join with: " + " or ".join(f"bc-client {a}" for a in addresses[1:3] or addresses)
                    )
                return front

            join(websocket_url(addresses[0]), hello, hosting_front, seat_key=f"bc-play {Path(args.data_dir).resolve()}")


if __name__ == "__main__":
    main()
