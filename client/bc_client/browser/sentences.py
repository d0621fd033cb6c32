"""--plain's sentences and commands, on a page, for a screen reader."""

import io
import sys
from contextvars import ContextVar

from bc_client.browser.outgoing import Page, Ring, Said
from bc_client.guest import Guest
from bc_client.link.connection import Connection, Connectivity
from bc_client.plain.front_end import PlainMode
from bc_shared import messages as m
from bc_shared.relay import Line
from bc_shared.text import clean

_listener: ContextVar[Page] = ContextVar("listener")


class _Speech(io.StringIO):
    """Sends what is printed to the guest whose task printed it."""

    def write(self, text: str) -> int:
        if text.strip() and (page := _listener.get(None)):
            page.send(Said(text))
        return len(text)


class PageSentences(PlainMode):
    def __init__(self, guest: Guest, page: Page) -> None:
        super().__init__(guest.connection.session)
        self._typed = True
        self._page = page
        self._guest = guest

    async def run(self, connection: Connection) -> None:
        sys.stdout = _Speech()
        _listener.set(self._page)
        await super().run(connection)

    def show(self, message: m.ServerMessage | Connectivity) -> None:
        if isinstance(message, m.Recording):
            self.replay_note = self._page.offer_replay(message.replay)
        super().show(message)
        self._page.show_title(self.session)

    def ring(self) -> None:
        self._page.send(Ring())

    async def interact(self) -> None:
        async for given in self._guest.inputs():
            line = clean(given.text).strip() if isinstance(given, Line) else ""
            if line.lower() in ("quit", "exit"):
                return
            with self._guest.working():
                await self._take(line)
            self._page.show_title(self.session)
