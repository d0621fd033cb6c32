"""What a mode is, and what all modes work on."""

from abc import ABC, abstractmethod
from math import ceil

from bc_client import clock
from bc_client.screen.display import Display
from bc_client.screen.drawing.canvas import Canvas
from bc_client.screen.drawing.typeset import Line
from bc_client.screen.game.game_screen import GameScreen, ModeDisplay
from bc_client.screen.game.layout import footer
from bc_client.session import Session
from bc_shared.board import Board
from bc_shared.grid import Pos
from bc_shared.view import View

REMARK_SECONDS = 4.0


class Mode(ABC):
    is_the_lobby = False

    def __init__(self, ui: "UiState") -> None:
        self.ui = ui
        self.session = ui.session

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    def paste(self, text: str) -> None:  # noqa: B027 (pasted text must never be taken for orders)
        pass

    def click(self, x: int, y: int) -> None:  # noqa: B027
        pass


class MapMode(Mode):
    """One that shows the game."""

    board: Board
    view: View

    @abstractmethod
    def display(self, columns: int) -> ModeDisplay:
        """With a status of no more than so many columns."""

    @abstractmethod
    def click_tile(self, pos: Pos) -> None: ...

    def foreseen(self) -> View:
        """The view, with whatever a plan will change on the map."""
        return self.view

    def draw(self, canvas: Canvas) -> None:
        room = footer(canvas.width, canvas.height)[0]
        # Wrapping onto a second row wastes a few columns.
        display = self.display(room.width if room.height == 1 else 2 * room.width - 10)
        self.ui.screen.draw(canvas, self.board, self.foreseen(), display)

    def click(self, x: int, y: int) -> None:
        if pos := self.ui.screen.map.tile_under(x, y):
            self.click_tile(pos)
        else:
            self.ui.screen.skip_animation()


class UiState:
    """The lobby, the game or the ending is at the bottom of `modes`; a prompt or a page may lie on top."""

    def __init__(self, session: Session, terminal: Display) -> None:
        self.session = session
        self.terminal = terminal
        self.screen = GameScreen(session, terminal)
        self.modes: list[Mode] = []
        self.trouble = ""  # with the connection
        self.replay = b""
        self.replay_note = ""
        self._remark = ""
        self._remark_ends = 0.0

    def open(self, mode: Mode) -> None:
        self.modes[1:] = [mode]

    def close(self) -> None:
        del self.modes[1:]

    def remark(self, text: str) -> None:
        """Say why a key did nothing. It goes at the next key, or soon."""
        self._remark, self._remark_ends = text, clock.now() + REMARK_SECONDS

    def cycle_zoom(self, board: Board) -> None:
        self.remark(f"Zoom: {self.screen.cycle_zoom(board)} tiles.")

    def countdown(self, ends: float) -> int:
        """The seconds left. The screen is drawn again when that changes."""
        if left := max(0.0, ends - clock.now()):
            self.terminal.redraw_in(left % 1 or 1)
        return ceil(left)

    def timer(self) -> Line:
        if self.session.deadline is None:
            return []
        left = self.countdown(self.session.deadline)
        return [(f" {left}s ", "alarm" if left <= 5 and self.session.awaiting else "yellow")]

    def urgent(self) -> str:
        """What should be shown in place of the usual status."""
        if self._remark and (left := self._remark_ends - clock.now()) > 0:
            self.terminal.redraw_in(left)
            return self.trouble or self._remark
        return self.trouble
