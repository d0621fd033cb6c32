"""An SSH guest's terminal."""

import codecs
import io

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from bc_client.guest import Guest
from bc_client.screen.display import Scene
from bc_client.screen.drawing.palette import Theme
from bc_client.screen.front_end import ScreenMode
from bc_client.screen.guest_display import GuestDisplay
from bc_client.screen.tty.terminal import Terminal, colours_for
from bc_shared.errors import Mistake
from bc_shared.relay import Ended, FromGuest, Keys, Resize
from bc_shared.text import clean


class _Stream(io.StringIO):
    def __init__(self, guest: Guest) -> None:
        super().__init__()
        self._guest = guest

    def write(self, text: str) -> int:
        self._guest.send(text.encode(errors="replace"))
        return len(text)


class RemoteTerminal(GuestDisplay, Terminal):
    def __init__(self, guest: Guest) -> None:
        visit = guest.visit
        self.guest, self.way_back = guest, visit.way_back
        self._size = visit.size or Resize(80, 24)
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        output = Vt100_Output(_Stream(guest), lambda: Size(self._size.rows, self._size.columns), enable_cpr=False)
        super().__init__(DummyInput(), output, Theme(colours_for(visit.environment), ascii_only=False))

    async def run(self, scene: Scene) -> None:
        self._keyboard = self._keyboard_for(scene)
        with self._full_screen(scene):
            await self._until_quit(scene)

    def _take(self, scene: Scene, given: FromGuest) -> None:
        if isinstance(given, Keys):
            self._keyboard.take(self._decode(given.data))
        elif isinstance(given, Resize):
            self._size = given
            self.redraw()


async def visit_by_ssh(guest: Guest) -> Ended:
    try:
        await guest.connection.open()
        front = ScreenMode(guest.connection.session, RemoteTerminal(guest))
        front.post_up(guest.visit.notice)
        guest.send(f"{guest.visit.notice}\r\n".encode())
        await guest.play(front)
    except Mistake as mistake:
        guest.send(f"{clean(str(mistake))}\r\n".encode())
        return Ended(1)
    return Ended()
