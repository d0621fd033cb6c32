"""A cursor on the map, for looking, travelling, pinging and aiming."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from bc_client.screen.drawing.key_hints import ARROW_KEYS
from bc_client.screen.game.draft import draw_blast
from bc_client.screen.game.game_screen import ModeDisplay
from bc_client.screen.map.mapview import Overlay
from bc_client.screen.modes.base import MapMode, UiState
from bc_client.screen.modes.key_guard import why_not_a_key
from bc_client.words.danger import strike_range
from bc_client.words.wording import Sentence, bearing, describe_tile
from bc_shared.board import Board
from bc_shared.grid import Pos, manhattan, step, within
from bc_shared.keys import MOVES
from bc_shared.view import View

LEAP = 5
FURTHEST_SHOWN = 30
_LEAPS = {f"s-{key}" if len(key) > 1 else key.upper(): letter for key, letter in MOVES.items()}


@dataclass(frozen=True)
class CursorPurpose:
    """Why there is a cursor."""

    name: str
    choose: Callable[[Pos], None] | None = None
    fault: Callable[[Pos], str] = lambda pos: ""
    radius: int = 0
    outcome: Callable[[Pos], str] = lambda pos: ""
    allowed: Sequence[Pos] = ()  # tiles to show as within range
    under: Callable[[], Overlay] = Overlay
    favourites: Sequence[Pos] | None = None  # what Tab goes round, in order; by default, everything in sight


class Cursor(MapMode):
    def __init__(self, ui: UiState, purpose: CursorPurpose, board: Board, view: View, *, on_something: bool) -> None:
        super().__init__(ui)
        self._purpose = purpose
        self.board = board
        self.view = view
        players = sorted((thing for thing in view.things if thing.seat), key=lambda thing: thing.seat != view.seat)
        self._home = self._pos = players[0].pos if players else view.grave or (0, 0)
        self._clicked = False
        if on_something:
            self._cycle(1)

    def display(self, columns: int) -> ModeDisplay:
        board, purpose, pos = self.board, self._purpose, self._pos
        view = self.view = self.session.view or self.view
        overlay = purpose.under()
        overlay.focus = pos
        if self._clicked:
            overlay.focus_margin = 0  # or the map might move before the second click
        overlay.in_range = purpose.allowed
        if purpose.radius:
            draw_blast(overlay, pos, purpose.radius)
        elif purpose.choose is None:
            self._show_reach(overlay, view)
        overlay.highlights[pos] = "cursor"
        caption = describe_tile(board, view, pos, self.session.name)
        if not within(view.sight, pos):
            caption.append(Sentence("Out of sight.", "dim"))
        place = f" ({pos[0]}, {pos[1]})  {bearing(self._home, pos)}  "
        fault = purpose.fault(pos)
        fault = self.ui.urgent() or ("Move to a tinted tile." if fault and pos == self._home else fault)
        status = [(purpose.name.capitalize(), "cyan"), (place, "plain"), *self.ui.timer(), (fault, "yellow")]
        if not fault:
            status += [(purpose.outcome(pos), "gold")]
        if self.session.seating.paused_by:
            status.append((" Paused ", "alarm"))
        confirm = [("enter", "choose")] if purpose.choose else []
        keys = [(ARROW_KEYS, "move"), *confirm, ("tab", "next"), ("shift", "faster"), ("escape", "back")]
        return ModeDisplay(status, keys, overlay, caption)

    def _show_reach(self, overlay: Overlay, view: View) -> None:
        for thing in view.things:
            if thing.pos == self._pos:
                move = min(self.board.look(thing).move, FURTHEST_SHOWN)
                walks = [pos for ring in islice(self.board.rings(thing.pos), 1, move + 1) for pos in ring]
                overlay.highlights.update(dict.fromkeys(strike_range(self.board, thing) or walks, "reach"))

    def press(self, key: str) -> None:
        self._clicked = False
        if key in MOVES or key in _LEAPS:
            for _ in range(1 if key in MOVES else LEAP):
                to = step(self._pos, MOVES.get(key) or _LEAPS[key])
                self._pos = to if self.board.glyph(to) else self._pos
        elif key in ("tab", "backtab"):
            self._cycle(1 if key == "tab" else -1)
        elif key in ("enter", "space"):
            self._confirm()
        elif key == "z":
            self.ui.cycle_zoom(self.board)
        elif key in ("escape", "x", "q", "backspace"):
            self.ui.close()
        else:
            self.ui.remark(why_not_a_key(key))

    def click_tile(self, pos: Pos) -> None:
        if self.board.glyph(pos):
            if pos == self._pos and self._purpose.choose:
                self._confirm()
            self._pos, self._clicked = pos, True

    def _confirm(self) -> None:
        if not self._purpose.fault(self._pos):
            self.ui.close()
            if self._purpose.choose:
                self._purpose.choose(self._pos)

    def _cycle(self, direction: int) -> None:
        places = self._purpose.favourites
        if places is None:
            you = self.view.you
            seen = (thing.pos for thing in self.view.things if thing is not you and self.board.look(thing).layer)
            places = sorted(seen, key=lambda pos: (manhattan(pos, self._home), pos))
        if ring := list(dict.fromkeys(places)):
            self._pos = ring[(ring.index(self._pos) + direction) % len(ring) if self._pos in ring else 0]
