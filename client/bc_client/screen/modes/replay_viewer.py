"""Watching a replay: the game screen, driven by recorded views instead of a server."""

from collections.abc import Callable
from itertools import pairwise

from bc_client import clock
from bc_client.screen.display import Display
from bc_client.screen.drawing.canvas import Canvas
from bc_client.screen.game.game_screen import ModeDisplay
from bc_client.screen.map.mapview import Overlay
from bc_client.screen.map.stains import spill
from bc_client.screen.modes.base import MapMode, UiState
from bc_client.screen.modes.key_guard import why_not_a_key
from bc_client.screen.modes.pages import History
from bc_client.session import Session
from bc_client.words.wording import Sentence, tell_events
from bc_shared.board import Board
from bc_shared.grid import Pos
from bc_shared.replay import Replay, ReplayError
from bc_shared.view import SPECTATOR, View

SPEEDS = (1, 2, 4, 8, 16, 32)  # turns a second
SEEKS = {"left": -1, "right": 1, "pageup": -10, "pagedown": 10, "[": -10, "]": 10, "home": -(10**6), "end": 10**6}
PANS = {"w": (0, -5), "s": (0, 5), "a": (-10, 0), "d": (10, 0)}
LOG_TURNS = 40
RECALLED_TURNS = 400  # after a seek, whose stains are shown: a usual night, so that a longer one seeks no slower


def open_viewer(ui: UiState, read: Callable[[], Replay], leave: Callable[[], None]) -> None:
    try:
        ui.open(Viewer(read(), ui.terminal, SPECTATOR, leave))
    except ReplayError as error:
        ui.remark(f"That replay cannot be shown: {error}.")


class Viewer(MapMode):
    def __init__(self, replay: Replay, terminal: Display, seat: int, leave: Callable[[], None]) -> None:
        session = Session(send=lambda message: None)
        session.ending = replay.ending
        super().__init__(UiState(session, terminal))
        self.ui.modes.append(self)
        self._replay = replay
        self._leave = leave
        self.board = Board(replay.legend)
        self._frames = replay.frames()
        self._seat = seat
        self._index = 0
        self.view = self._view(seat, 0)
        self._speed = 2
        self._next_at: float | None = clock.now() + 1  # None while paused
        self._typed = ""  # a turn to go to
        self._focus: Pos | None = None

    def _view(self, seat: int, index: int) -> View:
        return self._replay.seen_by(seat, index, self._frames[index])

    def _go(self, index: int, seat: int | None = None) -> None:
        index, seat = max(0, min(len(self._frames) - 1, index)), self._seat if seat is None else seat
        try:
            view = self._view(seat, index)
            if index == self._index + 1:
                self.ui.screen.play_out(self.board, self.view, view, 0.9 / SPEEDS[self._speed])
            else:
                self._recall(seat, index)
        except ReplayError as error:
            self._next_at = None
            self.ui.remark(f"That turn cannot be shown: {error}.")
        else:
            self._seat, self._index, self.view = seat, index, view

    def _recall(self, seat: int, index: int) -> None:
        """Put on the screen what the turns before this frame would have left there."""
        screen, outlines = self.ui.screen, self._frames.outlines(max(0, index - RECALLED_TURNS), index + 1)
        views = [self._replay.seen_by(seat, *outline) for outline in outlines]
        screen.new_game()
        for view in views[1:]:
            spill(screen.map.stains, self.board, view)
            screen.whereabouts.see(view)
        for before, view in pairwise(views[-LOG_TURNS - 2 :]):
            screen.message_log.add_turn(before.turn, tell_events(self.board.legend, view, self.session.name))

    def press(self, key: str) -> None:
        if self.ui.modes[-1] is not self:
            self.ui.modes[-1].press(key)
            return
        self.ui.remark("")
        typed, self._typed = self._typed, ""
        if key in ("q", "c-c", "escape") and not typed:
            self._leave()
        elif key == "space":
            if self._index == len(self._frames) - 1:
                self._go(0)
            self._next_at = clock.now() if self._next_at is None else None
        elif key in SEEKS or (key == "enter" and typed):
            self._next_at = None
            self._go(self._index + SEEKS[key] if key in SEEKS else int(typed) - self._replay.first.turn)
        elif key in ("up", "+", "=", "down", "-"):
            self._speed = max(0, min(len(SPEEDS) - 1, self._speed + (-1 if key in ("down", "-") else 1)))
        elif key in ("tab", "v"):
            self._focus = None
            self._go(self._index, (self._seat + 1) % (len(self._replay.ending.names) + 1))
        elif key in PANS:
            self._pan(*PANS[key])
        elif key == "m":
            self.ui.open(History(self.ui))
        elif key in tuple("0123456789"):
            self._typed = (typed + key)[-5:]
        elif key == "z":
            self.ui.screen.cycle_zoom(self.board)
        else:
            self.ui.remark(why_not_a_key(key))

    def click_tile(self, pos: Pos) -> None:
        if self.ui.modes[-1] is self:
            self._focus = pos

    def _pan(self, dx: int, dy: int) -> None:
        left, top, right, bottom = self.ui.screen.map.window
        x, y = self._focus or ((left + right) // 2, (top + bottom) // 2)
        self._focus = max(0, min(self.board.width, x + dx)), max(0, min(self.board.height, y + dy))

    def draw(self, canvas: Canvas) -> None:
        if self.ui.modes[-1] is self:
            super().draw(canvas)
        else:
            self.ui.modes[-1].draw(canvas)

    def display(self, columns: int) -> ModeDisplay:
        self._keep_playing()
        ending, over = self._replay.ending, self._index == len(self._frames) - 1
        seed = "" if ending.billing and ending.billing.goes_on else f" Seed {ending.seed}."
        eyes = "the whole map" if self._seat == SPECTATOR else f"{self.session.name(self._seat)}'s sight"
        state = "The end" if over else "Paused" if self._next_at is None else "Playing"
        status = f"{state}. Showing {eyes}, at {SPEEDS[self._speed]} turns a second."
        keys = [("space", "pause" if self._next_at else "play "), ("left right", "step"), ("up down", "speed")]
        keys += [("[ ]", "seek"), ("tab", "sight"), ("z", "zoom"), ("w a s d", "pan"), ("0-9", "go to a turn")]
        return ModeDisplay(
            [(f"Go to turn {self._typed}, then Enter." if self._typed else self.ui.urgent() or status, "white")],
            [*keys, ("q", "quit")],
            Overlay(centre=self._focus),
            [Sentence(f"{ending.headline}.", "gold"), Sentence(f"{ending.text}{seed}")] if over else None,
        )

    def _keep_playing(self) -> None:
        if self._next_at is not None and clock.now() >= self._next_at:
            self._next_at = clock.now() + 1 / SPEEDS[self._speed] if self._index < len(self._frames) - 2 else None
            self._go(self._index + 1)
        if self._next_at is not None:
            self.ui.terminal.redraw_in(self._next_at - clock.now())
