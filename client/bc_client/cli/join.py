"""bc-client: join a game."""

import getpass
import os
import re
import ssl
import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from msgspec.structs import replace

from bc_client.cli.joining import FrontEndMaker, join
from bc_client.cli.recent_servers import Destination, ask_for_server, remember
from bc_client.cli.screen_flags import add_screen_flags, open_terminal
from bc_client.front_end import FrontEnd
from bc_client.link.address import link_password, websocket_url
from bc_client.preferences import PreferenceStore
from bc_client.session import Session
from bc_shared.cli import ASK, Parser, ask_password, reporting_mistakes
from bc_shared.errors import Mistake
from bc_shared.messages import PROTOCOL, Hello
from bc_shared.text import MAX_NAME, MAX_PASSWORD, clean

_WORD = r"[\w-]{1,30}"


def _bloodline(text: str) -> str:
    """The server knows which there are."""
    if not re.fullmatch(_WORD, text):
        raise ArgumentTypeError("write one word, such as bat")
    return text


def _choice(text: str) -> tuple[str, str]:
    if not re.fullmatch(f"{_WORD}={_WORD}", text):
        raise ArgumentTypeError("write a choice and its option, such as bloodline=bat")
    key, _, value = text.partition("=")
    return key, value


def add_player_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--name", help="what others see (default: the last one you gave, or your user name)")
    add("--password", nargs="?", const=ASK, default=os.environ.get("BC_PASSWORD", ""), help="also BC_PASSWORD")
    add("--bloodline", type=_bloodline, metavar="NAME", help="your power in Curfew; the lobby lists them")
    add("--choose", type=_choice, action="append", default=[], metavar="KEY=VALUE", help="any choice of your own")
    add_screen_flags(parser)
    one_of = parser.add_mutually_exclusive_group().add_argument
    one_of("--plain", action="store_true", help="sentences and typed commands, for screen readers")
    one_of("--json", action="store_true", help="one JSON object a line, for bots")


def choose_front(args: Namespace) -> FrontEndMaker:
    """Only the chosen one is imported, which makes a bot start sooner."""
    if args.json:
        from bc_client.json.front_end import JsonMode

        return JsonMode
    if args.plain:
        from bc_client.plain.front_end import PlainMode

        return PlainMode
    from bc_client.screen.front_end import ScreenMode

    terminal = open_terminal(args)
    return lambda session: ScreenMode(session, terminal)


def greeting(args: Namespace, *, watch: bool = False, address: str = "") -> Hello:
    name = _name(args, address)
    password = clean(ask_password() if args.password == ASK else args.password)
    if len(password) > MAX_PASSWORD:
        raise Mistake(f"a password is at most {MAX_PASSWORD} characters.")
    choices = dict(args.choose) | ({"bloodline": args.bloodline} if args.bloodline else {})
    return Hello(PROTOCOL, name, password=password, watch=watch, program=args.json, choices=choices)


def _name(args: Namespace, address: str) -> str:
    """Only the screen remembers it, so that what a script does never depends on an earlier run."""
    preferences = PreferenceStore() if args.json or args.plain else PreferenceStore.of_this_user()
    if args.name is None:
        return clean(preferences.usual_name(address, _user_name())).strip()[:MAX_NAME]
    name = clean(args.name).strip()
    if len(name) > MAX_NAME:
        raise Mistake(f"that name is too long. Choose a --name of at most {MAX_NAME} characters.")
    preferences.change(name=name)
    return name


def _user_name() -> str:
    try:
        return getpass.getuser()[:MAX_NAME]
    except (OSError, KeyError, ImportError):
        return ""


def _trusting(certificate: str) -> ssl.SSLContext:
    """Trusts that certificate alone, under whatever name or address the host is reached by."""
    try:
        context = ssl.create_default_context(cafile=certificate)
    except OSError as error:
        reason = "it is not a PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise Mistake(f"cannot trust {certificate}: {reason}. Ask the host for their certificate file.") from None
    context.check_hostname = False
    context.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
    return context


def main() -> None:
    parser = Parser(
        "bc-client",
        "Join a game of Blood Chalice. After a crash, the same command gets your seat back.",
        [
            "bc-client 192.168.1.20:7666 --name Ana",
            "bc-client https://some-words.trycloudflare.com/#KEY.PASSWORD",
            "bc-client example.org:7666/friday --watch",
            "bc-client wss://example.org:7666 --trust cert.pem",
        ],
    )
    parser.add_argument("address", nargs="?", help="the host's link, host:port or host:port/room; without one, it asks")
    add_player_flags(parser)
    parser.add_argument("--watch", action="store_true", help="look on without taking a seat")
    parser.add_argument("--seat-code", default="", metavar="CODE", help="get your seat back on another computer")
    parser.add_argument("--trust", metavar="FILE", help="use TLS, and trust the host's self-signed certificate")
    args = parser.parse_args()
    if args.address is None and (args.json or not (sys.stdin and sys.stdin.isatty())):
        parser.error("the following arguments are required: address")
    with reporting_mistakes("bc-client"):
        server = ask_for_server() if args.address is None else Destination(args.address)
        certificate = args.trust or server.trust
        url = websocket_url(server.address, secure=bool(certificate))
        trust = _trusting(certificate) if certificate else None
        make_front, hello = choose_front(args), greeting(args, watch=args.watch, address=url)
        hello = replace(hello, password=link_password(server.address) or hello.password)

        def admitted(session: Session) -> FrontEnd:
            if not args.json:
                remember(Destination(url, str(Path(certificate).absolute()) if certificate else ""))
            return make_front(session)

        join(url, hello, admitted, f"{url} {hello.name}", trust, args.seat_code, named=args.name is not None)


if __name__ == "__main__":
    main()
