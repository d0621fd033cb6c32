"""Whatever the screen is shown on: a terminal, or a page in a browser."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Protocol

from bc_client.link.loop_errors import is_lost_connection
from bc_client.preferences import PreferenceStore
from bc_client.screen.drawing.canvas import Canvas

Later = Callable[[float, Callable[[], None]], asyncio.TimerHandle]


class Scene(Protocol):
    def draw(self, canvas: Canvas) -> None: ...
    def press(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def click(self, x: int, y: int) -> None: ...


class Display(ABC):
    way_back = "The same command brings you back."
    way_back_elsewhere = "--seat-code"
    leisure = 1.0  # how much longer than usual a turn takes to play out

    def __init__(self) -> None:
        self.preferences = PreferenceStore()
        self.animates = True
        self._scene: Scene | None = None  # while it has the screen
        self._leaving = asyncio.Event()
        self._quitting = False
        self._fault: BaseException | None = None
        self._drawing: asyncio.Handle | None = None
        self._alarm: asyncio.TimerHandle | None = None

    @abstractmethod
    async def run(self, scene: Scene) -> None:
        """Show the scene and give it the player's input, until `quit`."""

    @abstractmethod
    def _draw(self, scene: Scene) -> None: ...

    def ring(self) -> None:  # noqa: B027
        """Call the player back."""

    def set_title(self, title: str) -> None:  # noqa: B027
        """Empty gives the window its own again."""

    def redraw(self) -> None:
        if self._scene and self._drawing is None:
            self._drawing = asyncio.get_running_loop().call_soon(self._guarded, self._draw_if_shown)

    def redraw_in(self, seconds: float) -> None:
        """Nothing is drawn unless it is asked for, so an idle game uses no CPU."""
        when = asyncio.get_running_loop().time() + seconds
        if self._alarm is None or when < self._alarm.when():
            if self._alarm:
                self._alarm.cancel()
            self._alarm = self.later(seconds, self._ring)

    def later(self, seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle:
        """If it fails, this display ends, and no other in the process."""
        return asyncio.get_running_loop().call_later(seconds, self._guarded, work)

    def quit(self) -> None:
        self._quitting = True
        self._leaving.set()

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as fault:
            self._fail(fault)

    def _draw_if_shown(self) -> None:
        self._drawing = None
        if self._scene:
            self._draw(self._scene)

    def _ring(self) -> None:
        self._alarm = None
        self.redraw()

    def _stop_on_fault(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if "exception" in context and not is_lost_connection(context):
            self._fail(context["exception"])

    def _fail(self, fault: BaseException) -> None:
        """`run` raises the first."""
        self._fault = self._fault or fault
        self.quit()


def click(scene: Scene, shown: Canvas, x: int, y: int) -> None:
    """On a button it is a press of that button's key."""
    if key := shown.key_at(x, y):
        scene.press(key)
    else:
        scene.click(x, y)
