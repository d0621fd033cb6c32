"""The terminal: keys and clicks in, a canvas out. The only module that runs prompt_toolkit's application."""

import asyncio
import errno
import gc
import os
import signal
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output, create_output

from bc_client.loop_errors import is_lost_connection
from bc_client.screen import key_decoder
from bc_client.screen.canvas import Canvas, Theme
from bc_client.screen.keyboard import Keyboard
from bc_client.screen.palette import Colours
from bc_shared.cli import Killed, ending_signals, handling
from bc_shared.errors import Mistake

ESCAPE_SECONDS = 0.05  # an Esc that nothing follows for this long is the key, and not the start of a sequence
_JOB_SIGNALS = () if sys.platform == "win32" else (signal.SIGTSTP, signal.SIGCONT)
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_DEPTHS = {"none": ColorDepth.MONOCHROME, "16": ColorDepth.ANSI_COLORS_ONLY, "many": ColorDepth.DEPTH_8_BIT}
_NO_TERMINAL = "this needs a terminal. Run it in one (on Windows, Windows Terminal); bc-client --plain needs none."


class Scene(Protocol):
    def draw(self, canvas: Canvas) -> None: ...
    def press(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def click(self, x: int, y: int) -> None: ...


def colours_for(environment: Mapping[str, str]) -> Colours:
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR") or term.startswith("vt"):
        return "none"
    modern = not term or environment.get("COLORTERM") or any(sign in term for sign in _MANY_COLOURS)
    return "many" if modern else "16"


_MANY_COLOURS = ("256", "direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")


class _Surface(Window):
    def __init__(self, scene: Scene, theme: Theme) -> None:
        super().__init__(always_hide_cursor=True)
        self._scene = scene
        self._theme = theme

    def write_to_screen(
        self, screen: Screen, mouse_handlers: MouseHandlers, write_position: WritePosition, *_: object, **__: object
    ) -> None:
        width, height = write_position.width, write_position.height
        self._scene.draw(Canvas(screen, width, height, self._theme))
        screen.height, screen.show_cursor = height, False
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, 1, self._mouse)
        rows = mouse_handlers.mouse_handlers
        rows.update(dict.fromkeys(range(height), rows[0]))

    def _mouse(self, event: MouseEvent) -> object:
        """Only an old Windows console's events come this way. Other terminals send theirs as text."""
        if event.event_type in _WHEEL:
            self._scene.press(_WHEEL[event.event_type])
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT:
            self._scene.click(event.position.x, event.position.y)
        else:
            return NotImplemented  # or every twitch of the mouse would redraw the screen
        return None


class Terminal:
    def __init__(self, keys: Input, output: Output, theme: Theme, *, has_shell: bool = False) -> None:
        """With `has_shell`, there is one to go back to on Ctrl-Z."""
        self._keys = keys
        self._output = output
        self._theme = theme
        self._has_shell = has_shell
        self._quitting = False
        self._suspend: Callable[[], None] | None = None
        self._fault: BaseException | None = None
        self._app: Application[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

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
        self._app = app = Application[None](
            Layout(_Surface(scene, self._theme)),
            full_screen=True,
            mouse_support=True,
            color_depth=_DEPTHS[self._theme.colours],
            max_render_postpone_time=None,
            include_default_pygments_style=False,
            # Windows has no signal for a resize.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
            input=Keyboard(self._keys, partial(self._deliver, scene)),
            output=self._output,
        )
        app.ttimeoutlen = ESCAPE_SECONDS
        gc.freeze()
        asyncio.get_running_loop().set_exception_handler(self._stop_on_fault)
        while not self._quitting:
            await self._take_the_screen(app)
            if self._suspend and not self._quitting:
                self._suspend()  # returns after `fg`
                self._suspend = None
        if self._fault:
            raise self._fault

    async def _take_the_screen(self, app: Application[None]) -> None:
        loop = asyncio.get_running_loop()
        signals = [*ending_signals(), *(_JOB_SIGNALS if self._has_shell else ())]
        try:
            with handling(signals, lambda number: loop.call_soon_threadsafe(self._on_signal, number)):
                await app.run_async(set_exception_handler=False, handle_sigint=False)
        except EOFError:  # the terminal has gone
            self._quitting = True
        except OSError as error:
            if error.errno != errno.EIO:  # the same, found out by writing
                raise
            self._quitting = True
        finally:
            with suppress(OSError):  # prompt_toolkit leaves these as they are if its last drawing fails
                self._output.reset_attributes()
                self._output.enable_autowrap()
                self._output.flush()

    def _deliver(self, scene: Scene, inputs: list[key_decoder.Input]) -> None:
        for given in inputs:
            if self._quitting or self._suspend:
                return
            if isinstance(given, key_decoder.Paste):
                scene.paste(given.text)
            elif isinstance(given, key_decoder.Click):
                scene.click(given.x, given.y)
            elif given == "c-l":
                self._wipe()
            elif given == "c-z" and self._has_shell and sys.platform != "win32":
                # The whole job, or a shell that is waiting for make or uvx would not wake.
                self._suspend = partial(os.killpg, os.getpgrp(), signal.SIGTSTP)
                self._leave_the_screen()
            else:
                scene.press(given)
        if inputs:
            self.redraw()

    def _on_signal(self, number: int) -> None:
        if number not in _JOB_SIGNALS:
            self._fault = self._fault or Killed(number)
            self._quitting = True
        elif number == signal.SIGTSTP:
            self._suspend = partial(signal.raise_signal, number)
        # After SIGCONT the screen is taken afresh, because the shell has had the terminal meanwhile.
        self._leave_the_screen()

    def _stop_on_fault(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if "exception" in context and not is_lost_connection(context):
            self._fault = self._fault or context["exception"]
            self.quit()

    def _wipe(self) -> None:
        """The next drawing is then a whole one."""
        if self._app:
            self._app.renderer.erase(leave_alternate_screen=False)
            self._output.erase_screen()
            self._output.cursor_goto(0, 0)

    def redraw(self) -> None:
        if self._app:
            self._app.invalidate()

    def redraw_in(self, seconds: float) -> None:
        """Nothing is drawn unless it is asked for, so an idle game uses no CPU."""
        loop = asyncio.get_running_loop()
        when = loop.time() + seconds
        if self._alarm is None or when < self._alarm.when():
            if self._alarm:
                self._alarm.cancel()
            self._alarm = loop.call_at(when, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        self.redraw()

    def quit(self) -> None:
        self._quitting = True
        self._leave_the_screen()

    def _leave_the_screen(self) -> None:
        if self._app and self._app.future and not self._app.future.done():
            self._app.exit()
