"""bc-server's flags. Each can also come from an environment variable: --turn-timer is BC_TURN_TIMER."""

import argparse
import os
import re
from ipaddress import ip_network
from pathlib import Path

from bc_server.guests.browser import MAX_BROWSERS
from bc_server.net.admission import MAX_CONNECTIONS, MAX_PER_ADDRESS, Network
from bc_server.storage.data_folder import MAX_SAVED_ROOMS
from bc_shared.cli import ASK, MAX_SEED, Parser, data_home, whole_number
from bc_shared.legend import MAX_SEATS
from bc_shared.links import KEY
from bc_shared.messages import DEFAULT_PORT

MAX_TIMER = 86_400


def _seconds(text: str) -> float:
    try:
        if 0 <= float(text) <= MAX_TIMER:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds from 0 to {MAX_TIMER}")


def _networks(text: str) -> list[Network]:
    try:
        return [ip_network(part.strip(), strict=False) for part in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a list of IP addresses or networks") from None


def _yes_or_no(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "0", "false", "no"):
        raise argparse.ArgumentTypeError(f"'{text}' is neither 1 nor 0")
    return text.lower() in ("1", "true", "yes")


def _web_key(text: str) -> str:
    if not re.fullmatch(KEY, text):
        raise argparse.ArgumentTypeError("a key is 16 to 128 letters, digits, - and _, chosen at random")
    return text


def _public_url(text: str) -> str:
    """As a browser writes it in its Origin header."""
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?", text.strip().lower())
    if not found or int(found[3] or 80) not in range(1, 65536):
        raise argparse.ArgumentTypeError(f"'{text}' is not an address like https://game.example.org, with no path")
    scheme, host, port = found.groups()
    is_usual = port is None or (scheme, port) in (("http", "80"), ("https", "443"))
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{port}"


def parse_settings() -> argparse.Namespace:
    parser = Parser(
        "bc-server",
        "Host a game of Blood Chalice. The same command resumes an unfinished game.\n"
        "Every flag for hosting is also an environment variable: --turn-timer is BC_TURN_TIMER.",
        [
            "bc-server --map city",
            "bc-server --share",
            "bc-server --map crypt --rules fledgling --bots 2",
            "bc-server --map my-town.txt --password --turn-timer 30",
        ],
    )
    port, many = whole_number(0, 65535), whole_number(1, 100_000)
    game, net = (parser.add_argument_group("the game").add_argument, parser.add_argument_group("hosting").add_argument)
    flags = [
        game("--map", metavar="NAME|FILE", help="see bc-map list (default: city)"),
        game("--rules", metavar="NAME|FILE", help="easy, normal (the default), hard, a preset or a TOML file"),
        game("--seed", type=whole_number(0, MAX_SEED), metavar="N", help="default: a secret random one"),
        game("--players", type=whole_number(1, MAX_SEATS), metavar="N", help="start as soon as N people sit"),
        game("--bots", type=whole_number(0, MAX_SEATS), default=0, metavar="N", help="fill up to N spare seats"),
        game("--turn-timer", type=_seconds, metavar="SECONDS", help="0 waits for ever (default: the game's own)"),
        game("--wait-for-absent", action="store_true", help="play over days: no bot takes the seat of one who leaves"),
        game("--notify", metavar="URL", help="tell this Apprise address whose turn it is; needs the notify extra"),
        game("--new", action="store_true", help="start another game; unfinished ones wait under Continue"),
        game("--free-seats", action="store_true", help="resume, and let whoever comes take the held seats"),
        net("--share", action="store_true", help="print a link that works from anywhere; needs cloudflared"),
        net("--public-url", type=_public_url, metavar="URL", help="where your own tunnel or proxy is reached"),
        net("--private", action="store_true", help="make up a password and put it in the link, as those two do"),
        net("--no-password", action="store_true", help="make none up: let in anyone who can reach the table"),
        net("--no-web", action="store_true", help="serve no page for browsers"),
        net("--web-key", type=_web_key, metavar="KEY", help="the key in links (default: one kept in --data-dir)"),
        net("--host", metavar="ADDRESS", help="where to listen (default: all interfaces)"),
        net("--port", type=port, default=DEFAULT_PORT, help=f"0 picks one (default: {DEFAULT_PORT})"),
        net("--data-dir", type=Path, default=data_home() / "server", metavar="FOLDER", help="default: %(default)s"),
        net("--password", nargs="?", const=ASK, default="", help="that players must give; with no value, asks"),
        net("--tls-cert", metavar="FILE", help="serve wss:// with this PEM certificate"),
        net("--tls-key", metavar="FILE", help="its key, if that is in a file of its own"),
        net("--rooms", type=many, default=1, metavar="N", help="let host:port/name open up to N tables"),
        net("--max-saved-rooms", type=many, default=MAX_SAVED_ROOMS, metavar="N", help="on disk; default: %(default)s"),
        net("--ssh-port", type=port, metavar="PORT", help="let friends join with plain ssh"),
        net("--max-connections", type=many, default=MAX_CONNECTIONS, metavar="N", help="default: %(default)s"),
        net("--max-per-address", type=many, default=MAX_PER_ADDRESS, metavar="N", help="default: %(default)s"),
        net("--max-browsers", type=many, default=MAX_BROWSERS, metavar="N", help="default: %(default)s"),
        net("--trusted-proxy", type=_networks, default=(), metavar="IP,...", help="believe its X-Forwarded-For"),
    ]
    instead = parser.add_argument_group("instead of hosting").add_mutually_exclusive_group().add_argument
    instead("--games", action="store_true", help="list the unfinished games in --data-dir")
    instead("--discard", metavar="ID", help="delete one of them for good")
    parser.add_argument("--until-input-ends", action="store_true", help=argparse.SUPPRESS)  # for bc-play
    for flag in flags:
        variable = f"BC_{flag.dest.upper()}"
        if text := os.environ.get(variable):
            convert = _yes_or_no if flag.nargs == 0 else flag.type if callable(flag.type) else str
            try:
                flag.default = convert(text)
            except argparse.ArgumentTypeError as error:
                parser.error(f"{variable}: {error}")
    args = parser.parse_args()
    if args.share and args.public_url:
        parser.error("--share makes its own address, so leave --public-url off")
    if args.no_password and (args.password or args.private):
        parser.error("--no-password leaves the table open, so give it no password")
    return args
