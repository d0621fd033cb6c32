"""Joining a table: showing the secret that holds our seat, and the password if one turns out to be needed."""

import asyncio
import ssl
import sys
from collections.abc import Callable

from msgspec.structs import replace

from bc_client.front_end import FrontEnd, ProgressLines
from bc_client.link.connection import Connection, JoinFailed
from bc_client.records.past import Past
from bc_client.seats.seat_keeper import SeatKeeper
from bc_client.session import Session
from bc_shared.cli import ask_password
from bc_shared.messages import NEW, Hello, Notice
from bc_shared.text import MAX_PASSWORD, clean

FrontEndMaker = Callable[[Session], FrontEnd]


def join(
    url: str,
    hello: Hello,
    make_front: FrontEndMaker,
    seat_key: str,
    trust: ssl.SSLContext | None = None,
    seat_code: str = "",
    *,
    named: bool = True,
) -> None:
    async def attend(hello: Hello) -> FrontEnd:
        past = Past.of_this_user(program=hello.program)
        if past.is_empty and not hello.program and sys.stdin and sys.stdin.isatty():  # a script gets the usual game
            hello = replace(hello, features=(*hello.features, NEW))
        connection = Connection(url, hello, trust, keeper)
        connection.on_delay = ProgressLines(lambda text: print(f"Waiting for the table. {text}", file=sys.stderr)).tell
        await connection.open()
        connection.session.past = past
        front = make_front(connection.session)
        if not (connection.session.seat_is_kept or hello.watch):
            code = connection.session.seat_code
            front.show(Notice(f"Your seat cannot be stored in your data folder. To come back, add --seat-code {code}"))
        await front.run(connection)
        keeper.note("left")
        return front

    keeper = SeatKeeper(seat_key, hello.name, seat_code, named=named)
    try:
        front = asyncio.run(attend(hello))
    except JoinFailed as refusal:
        if refusal.code != "password" or hello.password or hello.program or not sys.stdin.isatty():
            raise
        front = asyncio.run(attend(replace(hello, password=clean(ask_password())[:MAX_PASSWORD])))
    finally:
        keeper.release()
    front.farewell()
