"""Watching a replay: the game screen, driven by recorded views instead of a server."""

from collections.abc import Callable

from bc_client import clock
from bc_client.screen.canvas import Canvas
from bc_client.screen.display import Display
from bc_client.screen.game_screen import ModeDisplay
from bc_client.screen.map.stains import spill
from bc_client.screen.mapview import Overlay
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.key_guard import why_not_a_key
from bc_client.screen.modes.pages import History
from bc_client.session import Session
from bc_client.wording import Sentence, tell_events
from bc_shared.board import Board
from bc_shared.grid import Pos
from bc_shared.replay import Replay
from bc_shared.view import SPECTATOR, View

SPEEDS = (1, 2, 4, 8, 16, 32)  # turns a second
SEEKS = {"left": -1, "right": 1, "pageup": -10, "pagedown": 10, "[": -10, "]": 10, "home": -(10**6), "end": 10**6}
PANS = {"w": (0, -5), "s": (0, 5), "a": (-10, 0), "d": (10, 0)}
LOG_TURNS = 40


class Viewer(Mode):
    def __init__(self, replay: Replay, terminal: Display, seat: int, leave: Callable[[], None]) -> None:
        session = Session(send=lambda message: None)
        session.ending = replay.ending
        super().__init__(UiState(session, terminal))
        self.ui.modes.append(self)
        self._replay = replay
        self._leave = leave
        self._board = Board(replay.legend)
        self._frames = replay.frames()
        self._seat = seat
        self._index = 0
        self._speed = 2
        self._next_at: float | None = clock.now() + 1  # None while paused
        self._typed = ""  # a turn to go to
        self._focus: Pos | None = None

    def _view(self, index: int) -> View:
        return self._replay.seen_by(self._seat, index, self._frames[index])

    def _go(self, index: int) -> None:
        screen, index = self.ui.screen, max(0, min(len(self._frames) - 1, index))
        if index == self._index + 1:
            screen.play_out(self._board, self._view(index - 1), self._view(index), 0.9 / SPEEDS[self._speed])
        else:
            screen.new_game()
            for earlier in range(1, index + 1):
                view = self._view(earlier)
                spill(screen.map.stains, self._board, view)
                screen.whereabouts.see(view)
                if earlier >= index - LOG_TURNS:
                    told = tell_events(self._board.legend, view, self.session.name)
                    screen.message_log.add_turn(self._frames[earlier - 1].turn, told)
        self._index = index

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
            self._go(self._index + SEEKS[key] if key in SEEKS else int(typed) - self._frames[0].turn)
        elif key in ("up", "+", "=", "down", "-"):
            self._speed = max(0, min(len(SPEEDS) - 1, self._speed + (-1 if key in ("down", "-") else 1)))
        elif key in ("tab", "v"):
            self._seat, self._focus = (self._seat + 1) % (len(self._replay.ending.names) + 1), None
            self._go(self._index)
        elif key in PANS:
            self._pan(*PANS[key])
        elif key == "m":
            self.ui.open(History(self.ui))
        elif key in tuple("0123456789"):
            self._typed = (typed + key)[-5:]
        elif key == "z":
            self.ui.screen.cycle_zoom(self._board)
        else:
            self.ui.remark(why_not_a_key(key))

    def click(self, x: int, y: int) -> None:
        if self.ui.modes[-1] is self:
            self._focus = self.ui.screen.map.tile_under(x, y) or self._focus

    def _pan(self, dx: int, dy: int) -> None:
        left, top, right, bottom = self.ui.screen.map.window
        x, y = self._focus or ((left + right) // 2, (top + bottom) // 2)
        self._focus = max(0, min(self._board.width, x + dx)), max(0, min(self._board.height, y + dy))

    def draw(self, canvas: Canvas) -> None:
        if self.ui.modes[-1] is not self:
            self.ui.modes[-1].draw(canvas)
            return
        self._keep_playing()
        ending, over = self._replay.ending, self._index == len(self._frames) - 1
        eyes = "the whole map" if self._seat == SPECTATOR else f"{self.session.name(self._seat)}'s sight"
        state = "The end" if over else "Paused" if self._next_at is None else "Playing"
        status = f"{state}. Showing {eyes}, at {SPEEDS[self._speed]} turns a second."
        keys = [("space", "pause"), ("left right", "step"), ("up down", "speed"), ("[ ]", "seek"), ("tab", "sight")]
        display = ModeDisplay(
            [(f"Go to turn {self._typed}, then Enter." if self._typed else self.ui.urgent() or status, "white")],
            [*keys, ("z", "zoom"), ("w a s d", "pan"), ("0-9", "go to a turn"), ("q", "quit")],
            Overlay(centre=self._focus),
            [Sentence(f"{ending.headline}.", "gold"), Sentence(f"{ending.text} Seed {ending.seed}.")] if over else None,
        )
        self.ui.screen.draw(canvas, self._board, self._view(self._index), display)

    def _keep_playing(self) -> None:
        if self._next_at is not None and clock.now() >= self._next_at:
            self._go(self._index + 1)
            self._next_at = clock.now() + 1 / SPEEDS[self._speed] if self._index < len(self._frames) - 1 else None
        if self._next_at is not None:
            self.ui.terminal.redraw_in(self._next_at - clock.now())
