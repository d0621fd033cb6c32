"""The terminal: keys and clicks in, a canvas out. The only module that runs prompt_toolkit's application."""

import asyncio
import gc
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output, create_output

from bc_client.screen.canvas import Canvas, Theme
from bc_client.screen.palette import Colours
from bc_shared.errors import Mistake

_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space", "s-tab": "backtab"}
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
        if event.event_type != MouseEventType.MOUSE_UP or event.button not in (MouseButton.LEFT, MouseButton.UNKNOWN):
            return NotImplemented  # or every twitch of the mouse would redraw the screen
        self._scene.click(event.position.x, event.position.y)
        return None


class Terminal:
    def __init__(self, keys: Input, output: Output, theme: Theme) -> None:
        self._keys = keys
        self._output = output
        self._theme = theme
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
        return cls(keys, output, Theme(colours_for(os.environ), ascii_only))

    async def run(self, scene: Scene) -> None:
        bindings = KeyBindings()

        @bindings.add(Keys.Any)
        @bindings.add(Keys.Escape, eager=True)
        def _press(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            name = key.value if isinstance(key, Keys) else key
            scene.press(_KEY_NAMES.get(name, name))

        @bindings.add(Keys.BracketedPaste)
        def _paste(event: KeyPressEvent) -> None:
            scene.paste(event.data)

        self._app = app = Application[None](
            Layout(_Surface(scene, self._theme)),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            color_depth=_DEPTHS[self._theme.colours],
            max_render_postpone_time=None,
            include_default_pygments_style=False,
            # Windows has no signal for a resize.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
            input=self._keys,
            output=self._output,
        )
        app.ttimeoutlen = 0.025
        gc.freeze()
        faults: list[BaseException] = []

        def stop_on_fault(_: asyncio.AbstractEventLoop, context: dict[str, BaseException]) -> None:
            if "exception" in context:
                faults.append(context["exception"])
                self.quit()

        asyncio.get_running_loop().set_exception_handler(stop_on_fault)
        with suppress(EOFError):  # the terminal has gone
            await app.run_async(set_exception_handler=False)
        if faults:
            raise faults[0]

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
        if self._app and self._app.future and not self._app.future.done():
            self._app.exit()
