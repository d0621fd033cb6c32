"""bc-play: host and play in one terminal."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from bc_client.cli.join import add_player_flags, choose_front, greeting
from bc_client.cli.joining import join
from bc_client.cli.own_server import OwnServer, own_server, tend_games
from bc_client.front_end import FrontEnd
from bc_client.link.address import link_password, websocket_url
from bc_client.session import Session
from bc_shared.cli import Parser, data_home, reporting_mistakes
from bc_shared.links import printable_qr
from bc_shared.text import clean

SERVER_PATIENCE = 5.0  # it is on this machine, so if it does not answer it is gone


def _ways_in(args: Namespace, server: OwnServer) -> list[str]:
    addresses = server.addresses[-1:] if args.share or args.public_url else server.addresses[1:3] or server.addresses
    return [*(f"bc-client {address}" for address in addresses), *server.links[:1]]


def _print_invitation(args: Namespace, server: OwnServer) -> None:
    """On the terminal's own screen, where a long link can be copied whole."""
    ways = [f"  {way}" for way in _ways_in(args, server)]
    if others := [f"  {link}" for link in server.links[1:]]:
        ways += ["If that link does not open, try this computer's other addresses:", *others]
    print("Friends join with:", *ways, sep="\n")
    for row in printable_qr(server.links[0], other_rows=3 + len(others) + bool(others)) if server.links else []:
        print(row)
    if args.share or args.public_url:
        with suppress(EOFError):
            input("Send them the link, then press Enter to take your own seat. ")


def _notice(args: Namespace, server: OwnServer) -> str:
    has_screen = not (args.json or args.plain)
    if has_screen and server.links and (args.share or args.public_url):
        return "Press i for the link that friends join with."  # it is too long for a notice
    notice = "Friends join with: " + " or ".join(_ways_in(args, server))
    return f"{notice} (press i for a QR code)" if has_screen and server.links else notice


def main() -> None:
    parser = Parser(
        "bc-play",
        "Host Blood Chalice and play, in one terminal. The same command resumes an unfinished game.",
        ["bc-play", "bc-play --map village --bots 1", "bc-play --open", "bc-play --share"],
    )
    add = parser.add_argument
    add("--open", action="store_true", help="let friends join; the lobby shows them how")
    add("--share", action="store_true", help="--open, with a link that works from anywhere; needs cloudflared")
    add("--public-url", metavar="URL", help="--open, behind your own tunnel or proxy at this address")
    add("--no-password", action="store_true", help="with --open, let in anyone who can reach this computer")
    add("--no-web", action="store_true", help="with --open, serve no page for browsers")
    add("--map", metavar="NAME|FILE", help="see bc-map list (default: your latest game, or city)")
    add("--rules", metavar="NAME|FILE", help="easy, normal (the default), hard, a preset or a TOML file")
    add("--seed", metavar="N", help="default: a random one")
    add("--bots", metavar="N", help="fill up to N spare seats")
    add("--players", metavar="N", help="skip the lobby once N people sit")
    add("--turn-timer", metavar="SECONDS", help="0 waits for ever (default: the game's own)")
    add("--wait-for-absent", action="store_true", help="play over days: no bot takes the seat of one who leaves")
    add("--notify", metavar="URL", default=os.environ.get("BC_NOTIFY", ""), help="as for bc-server; or BC_NOTIFY")
    add("--port", help="with --open (default: 7666)")
    add("--data-dir", default=data_home() / "play", metavar="FOLDER", help="default: %(default)s")
    add("--new", action="store_true", help="start another game; unfinished ones wait under Continue")
    add("--free-seats", action="store_true", help="resume, and let whoever comes take the held seats")
    add("--games", action="store_true", help="list everyone's unfinished games, and do not play")
    add("--discard", metavar="ID", help="delete one of those for good, and do not play")
    add_player_flags(parser)
    args = parser.parse_args()
    if args.games or args.discard is not None:
        sys.exit(tend_games(args))
    args.open = args.open or args.share or bool(args.public_url)
    if args.json and not args.open and args.players is None:
        args.players = 1
    with reporting_mistakes("bc-play"):
        make_front, hello = choose_front(args), greeting(args)
        if args.share:
            print("Asking Cloudflare for a tunnel...", file=sys.stderr)
        with own_server(args, hello.password) as server:
            hello = replace(hello, password=hello.password or link_password(server.addresses[0]), rename=True)
            if not (args.json or args.plain):  # the screen has room for only the last of them
                for news in server.news_so_far():
                    print(clean(news), file=sys.stderr)
                if args.open:
                    _print_invitation(args, server)

            def hosting_front(session: Session) -> FrontEnd:
                front = make_front(session)
                front.patience = SERVER_PATIENCE
                server.pass_news_to(front.post_up)
                if args.open:
                    front.link = server.links[0] if server.links else ""
                    front.post_up(_notice(args, server))
                return front

            seat_key = f"bc-play {Path(args.data_dir).resolve()}"
            join(websocket_url(server.addresses[0]), hello, hosting_front, seat_key)


if __name__ == "__main__":
    main()
