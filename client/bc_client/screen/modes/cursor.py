"""A cursor on the map, for looking, travelling, pinging and aiming."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from bc_client.screen.canvas import Canvas
from bc_client.screen.game_screen import Dressing
from bc_client.screen.mapview import Overlay
from bc_client.screen.modes.base import MOVES, Desk, Mode
from bc_client.screen.sketch import draw_blast
from bc_client.wording import Sentence, bearing, describe_tile
from bc_shared.board import Board
from bc_shared.grid import Pos, manhattan, step, within
from bc_shared.view import View

LEAP = 5
FURTHEST_SHOWN = 30
_LEAPS = {f"s-{key}" if len(key) > 1 else key.upper(): letter for key, letter in MOVES.items()}


@dataclass(frozen=True)
class Errand:
    """Why there is a cursor."""

    name: str
    choose: Callable[[Pos], None] | None = None
    fault: Callable[[Pos], str] = lambda pos: ""
    radius: int = 0
    under: Callable[[], Overlay] = Overlay
    favourites: Sequence[Pos] | None = None  # what Tab goes round; by default, everything in sight


class Cursor(Mode):
    def __init__(self, desk: Desk, errand: Errand, board: Board, view: View, *, on_something: bool) -> None:
        super().__init__(desk)
        self._errand = errand
        self._board = board
        self._view = view
        players = sorted((thing for thing in view.things if thing.seat), key=lambda thing: thing.seat != view.seat)
        self._home = self._pos = players[0].pos if players else view.grave or (0, 0)
        if on_something:
            self._cycle(1)

    def draw(self, canvas: Canvas) -> None:
        board, errand, pos = self._board, self._errand, self._pos
        view = self._view = self.session.view or self._view
        overlay = errand.under()
        overlay.focus = pos
        if errand.radius:
            draw_blast(overlay, pos, errand.radius)
        elif errand.choose is None:
            self._show_reach(overlay, view)
        overlay.highlights[pos] = "cursor"
        caption = describe_tile(board, view, pos, self.session.name)
        if not within(view.sight, pos):
            caption.append(Sentence("Out of sight.", "dim"))
        place = f" ({pos[0]}, {pos[1]})  {bearing(self._home, pos)}  "
        fault = self.desk.urgent() or errand.fault(pos)
        status = [(errand.name.capitalize(), "cyan"), (place, "plain"), *self.desk.timer(), (fault, "yellow")]
        status += [(" Paused ", "alarm")] * bool(self.session.seating.paused_by)
        keys = [("←↑↓→", "move"), *[("Enter", errand.name)] * bool(errand.choose), ("Tab", "next"), ("Shift", "leap")]
        self.desk.screen.draw(canvas, board, view, Dressing(status, [*keys, ("Esc", "back")], overlay, caption))

    def _show_reach(self, overlay: Overlay, view: View) -> None:
        for thing in view.things:
            if thing.pos == self._pos:
                look = self._board.look(thing)
                for ring in islice(self._board.rings(thing.pos), 1, min(look.move, FURTHEST_SHOWN) + 1):
                    overlay.highlights.update(
                        dict.fromkeys(ring, "danger" if look.attack and not thing.seat else "reach")
                    )

    def press(self, key: str) -> None:
        if key in MOVES or key in _LEAPS:
            for _ in range(1 if key in MOVES else LEAP):
                to = step(self._pos, MOVES.get(key) or _LEAPS[key])
                self._pos = to if self._board.glyph(to) else self._pos
        elif key in ("tab", "backtab"):
            self._cycle(1 if key == "tab" else -1)
        elif key in ("enter", "space"):
            self._confirm()
        elif key in ("escape", "x", "q", "backspace"):
            self.desk.close()

    def click(self, x: int, y: int) -> None:
        if (pos := self.desk.screen.map.tile_under(x, y)) and self._board.glyph(pos):
            self._pos = pos
            if self._errand.choose:
                self._confirm()

    def _confirm(self) -> None:
        if not self._errand.fault(self._pos):
            self.desk.close()
            if self._errand.choose:
                self._errand.choose(self._pos)

    def _cycle(self, direction: int) -> None:
        places = self._errand.favourites
        if places is None:
            you = self._view.you
            places = [thing.pos for thing in self._view.things if thing is not you and self._board.look(thing).layer]
        if ring := sorted(set(places), key=lambda pos: (manhattan(pos, self._home), pos)):
            self._pos = ring[(ring.index(self._pos) + direction) % len(ring) if self._pos in ring else 0]
