"""The terminal: keys and clicks in, a canvas out. prompt_toolkit's input and output hide the system's differences."""

import asyncio
import errno
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.output import Output, create_output

from bc_client import clock
from bc_client.screen.display import Display, Scene, click
from bc_client.screen.drawing.canvas import Canvas
from bc_client.screen.drawing.palette import Colours, Theme
from bc_client.screen.tty import key_decoder
from bc_client.screen.tty.keyboard import Keyboard
from bc_client.screen.tty.painter import Painter
from bc_shared.cli import Killed, ending_signals, handling
from bc_shared.errors import Mistake

SIZE_POLL_SECONDS = 0.5  # Windows has no signal for a resize
WIDEST, TALLEST = 500, 200  # that is drawn on, whatever size a terminal claims
# A terminal that knows these shows a frame only once it is whole; the rest ignore them.
FRAME_START, FRAME_END = "\x1b[?2026h", "\x1b[?2026l"
KEEP_TITLE, RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"
TYPED_AHEAD_SECONDS = 0.35  # an Enter that comes this soon after `fg` was meant for the shell
_JOB_SIGNALS = () if sys.platform == "win32" else (signal.SIGTSTP, signal.SIGCONT)
_RESIZE_SIGNALS = () if sys.platform == "win32" else (signal.SIGWINCH,)
_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "alacritty", "ghostty", "wezterm", "foot")
_HUNG_UP = "the terminal has closed."
_NO_TERMINAL = "this needs a terminal. Run it in one (on Windows, Windows Terminal); bc-client --plain needs none."


def colours_for(environment: Mapping[str, str]) -> Colours:
    term, colour_term = environment.get("TERM", ""), environment.get("COLORTERM", "")
    if environment.get("NO_COLOR") or term.startswith("vt"):
        return "none"
    says_true = colour_term in ("truecolor", "24bit") or "WT_SESSION" in environment
    if says_true or any(sign in term for sign in _TRUE_COLOUR_TERMS):
        return "true"
    return "256" if not term or colour_term or "256" in term else "16"


class Terminal(Display):
    def __init__(self, keys: Input, output: Output, theme: Theme, *, has_shell: bool = False) -> None:
        """With `has_shell`, there is one to go back to on Ctrl-Z."""
        super().__init__()
        self._keys = keys
        self._output = output
        self._theme = theme
        self._has_shell = has_shell
        self._painter = Painter()
        self._canvas: Canvas | None = None  # as last drawn
        self._suspend: Callable[[], None] | None = None
        self._retaken_at = float("-inf")
        self._title = ""

    @classmethod
    def local(cls, *, ascii_only: bool) -> "Terminal":
        attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        if not attached or os.environ.get("TERM") in ("dumb", "unknown"):
            raise Mistake(_NO_TERMINAL)
        try:
            keys, output = create_input(), create_output()
        except Exception:  # on Windows, a class that cannot be imported anywhere else
            raise Mistake(_NO_TERMINAL) from None
        ascii_only = ascii_only or not sys.stdout.encoding.lower().startswith("utf")
        return cls(keys, output, Theme(colours_for(os.environ), ascii_only), has_shell=True)

    async def run(self, scene: Scene) -> None:
        """However it ends, the terminal is left as it was found. Raises Killed if a signal ended it."""
        gc.freeze()
        asyncio.get_running_loop().set_exception_handler(self._stop_on_fault)
        while not self._quitting:
            await self._take_the_screen(scene)
            if self._suspend and not self._quitting:
                self._suspend()  # returns after `fg`
                self._suspend = None
            if not self._quitting:
                self._forget_type_ahead()
        if self._fault:
            raise self._fault

    def ring(self) -> None:
        with suppress(OSError):  # the terminal may have gone
            self._output.bell()

    def set_title(self, title: str) -> None:
        """It goes out with the next frame. A terminal that cannot restore its own title is left with none."""
        if title != self._title and (self._scene or not title):
            self._output.write_raw("" if self._title else KEEP_TITLE)
            self._output.set_title(title)
            self._output.write_raw("" if title else RESTORE_TITLE)
            self._title = title

    def _forget_type_ahead(self) -> None:
        """What was typed while the shell had the terminal was not meant for the game."""
        self._retaken_at = clock.now()
        if sys.platform != "win32":
            import termios

            with suppress(termios.error):
                termios.tcflush(self._keys.fileno(), termios.TCIFLUSH)

    async def _take_the_screen(self, scene: Scene) -> None:
        loop = asyncio.get_running_loop()
        signals = [*ending_signals(), *_RESIZE_SIGNALS, *(_JOB_SIGNALS if self._has_shell else ())]
        self._leaving.clear()
        with (
            handling(signals, lambda number: loop.call_soon_threadsafe(self._on_signal, number)),
            self._keyboard_for(scene).listening(),
            self._full_screen(scene),
        ):
            await self._leaving.wait()

    def _keyboard_for(self, scene: Scene) -> Keyboard:
        return Keyboard(self._keys, partial(self._deliver, scene), lambda: self._fail(Mistake(_HUNG_UP)), self.later)

    @contextmanager
    def _full_screen(self, scene: Scene) -> Iterator[None]:
        output = self._output
        output.enter_alternate_screen()
        output.enable_bracketed_paste()
        output.reset_cursor_key_mode()
        output.disable_autowrap()
        output.hide_cursor()
        if self.preferences.current.mouse:
            output.enable_mouse_support()
        self._scene = scene
        self._wipe()
        try:
            yield
        finally:
            self._scene = None
            with suppress(OSError):  # the terminal may have gone
                self.set_title("")
                output.reset_attributes()
                output.disable_mouse_support()
                output.disable_bracketed_paste()
                output.enable_autowrap()
                output.erase_screen()  # for a terminal with no alternate screen
                output.cursor_goto(0, 0)
                output.quit_alternate_screen()
                output.show_cursor()
                output.flush()

    def _draw(self, scene: Scene) -> None:
        size = self._output.get_size()
        self._canvas = Canvas(min(size.columns, WIDEST), min(size.rows, TALLEST), self._theme)
        scene.draw(self._canvas)
        if changes := self._painter.paint(self._canvas):
            self._output.write_raw(FRAME_START + changes + FRAME_END)
        try:
            self._output.flush()
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            self.quit()  # the terminal has gone
        if sys.platform == "win32":
            self.redraw_in(SIZE_POLL_SECONDS)

    def _deliver(self, scene: Scene, inputs: list[key_decoder.Input]) -> None:
        for given in inputs:
            if self._quitting or self._suspend:
                return
            if given == "enter" and clock.now() - self._retaken_at < TYPED_AHEAD_SECONDS:
                continue
            if isinstance(given, key_decoder.Paste):
                scene.paste(given.text)
            elif isinstance(given, key_decoder.Click):
                if self._canvas:
                    click(scene, self._canvas, given.x, given.y)
            elif given == "c-l":
                self._wipe()
            elif given == "c-z" and self._has_shell and sys.platform != "win32":
                # The whole job, or a shell that is waiting for make or uvx would not wake.
                self._suspend = partial(os.killpg, os.getpgrp(), signal.SIGTSTP)
                self._leaving.set()
            else:
                scene.press(given)
        if inputs:
            self.redraw()

    def _on_signal(self, number: int) -> None:
        if number in _RESIZE_SIGNALS:
            self._painter.forget()  # even at the same size, the terminal may have lost what it showed
            self.redraw()
            return
        if number not in _JOB_SIGNALS:
            self._fail(Killed(number))
        elif number == signal.SIGTSTP:
            self._suspend = partial(signal.raise_signal, number)
        # After SIGCONT the screen is taken afresh, because the shell has had the terminal meanwhile.
        self._leaving.set()

    def _wipe(self) -> None:
        self._output.reset_attributes()
        self._output.erase_screen()
        self._painter.forget()
        self.redraw()
