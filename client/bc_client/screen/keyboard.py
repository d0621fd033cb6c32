"""prompt_toolkit reads the terminal on every system; what it reads is decoded here instead of by its key bindings."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from prompt_toolkit import input as terminal_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from bc_client import clock
from bc_client.screen.key_decoder import PASTE_END, PASTE_START, Input, KeyDecoder


class Keyboard(terminal_input.Input):
    def __init__(self, source: terminal_input.Input, deliver: Callable[[list[Input]], None]) -> None:
        self._source = source
        self._deliver = deliver
        self._decoder = KeyDecoder()

    def read_keys(self) -> list[KeyPress]:
        """Returns only the mouse events of an old Windows console, which are not text."""
        text, mouse_events = "", []
        for press in [*self._source.read_keys(), *self._source.flush_keys()]:
            if press.key == Keys.WindowsMouseEvent:
                mouse_events.append(press)
            elif press.key == Keys.BracketedPaste:
                text += f"{PASTE_START}{press.data}{PASTE_END}"
            else:
                text += press.data
        self._deliver(self._decoder.feed(text, clock.now()))
        return mouse_events

    def flush_keys(self) -> list[KeyPress]:
        self._deliver(self._decoder.pause(clock.now()))
        return []

    def fileno(self) -> int:
        return self._source.fileno()

    def typeahead_hash(self) -> str:
        return self._source.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self._source.closed

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._source.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._source.detach()
