"""prompt_toolkit reads the terminal on every system; what it reads is decoded here instead of by its key bindings."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from prompt_toolkit import input as terminal_input
from prompt_toolkit.keys import Keys

from bc_client import clock
from bc_client.screen.display import Later
from bc_client.screen.tty.key_decoder import PASTE_END, PASTE_START, Click, Input, KeyDecoder

ESCAPE_SECONDS = 0.05  # an Esc that nothing follows for this long is the key, and not the start of a sequence
_CONSOLE_WHEEL = {"SCROLL_UP": "wheel-up", "SCROLL_DOWN": "wheel-down"}


def _console_mouse(report: str) -> list[Input]:
    """An old Windows console's mouse events are not text. Other terminals send theirs among the keys."""
    button, event, x, y = report.split(";")
    if event in _CONSOLE_WHEEL:
        return [_CONSOLE_WHEEL[event]]
    return [Click(int(x), int(y))] if (button, event) == ("LEFT", "MOUSE_DOWN") else []


class Keyboard:
    def __init__(
        self,
        source: terminal_input.Input,
        deliver: Callable[[list[Input]], None],
        on_close: Callable[[], None],
        later: Later,
    ) -> None:
        self._later = later
        self._source = source
        self._deliver = deliver
        self._on_close = on_close
        self._decoder = KeyDecoder()
        self._pause: asyncio.TimerHandle | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        with self._source.raw_mode(), self._source.attach(self._read):
            try:
                yield
            finally:
                if self._pause:
                    self._pause.cancel()

    def _read(self) -> None:
        text, mouse_events = "", []
        for press in [*self._source.read_keys(), *self._source.flush_keys()]:
            if press.key == Keys.WindowsMouseEvent:
                mouse_events += _console_mouse(press.data)
            elif press.key == Keys.BracketedPaste:
                text += f"{PASTE_START}{press.data}{PASTE_END}"
            else:
                text += press.data
        self.take(text, mouse_events)
        if self._source.closed:
            self._on_close()

    def take(self, text: str, mouse_events: Sequence[Input] = ()) -> None:
        self._deliver([*self._decoder.feed(text, clock.now()), *mouse_events])
        if self._pause:
            self._pause.cancel()
        self._pause = self._later(ESCAPE_SECONDS, lambda: self._deliver(self._decoder.pause(clock.now())))
