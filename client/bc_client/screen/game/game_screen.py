"""The game screen: the clock above, the map with the panel and the log, and the status and keys below."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bc_client import clock
from bc_client.screen.display import Display
from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.key_hints import Keys, draw_keys
from bc_client.screen.drawing.palette import hour_of
from bc_client.screen.drawing.typeset import Line, Run, line_width, wrapped
from bc_client.screen.game.header import draw_header
from bc_client.screen.game.hints import Hints
from bc_client.screen.game.instruction import draw_instruction, instruction_height
from bc_client.screen.game.layout import FEWEST_LOG_ROWS, Layout, footer, lay_out, layouts
from bc_client.screen.game.message_log import MessageLog, flowed
from bc_client.screen.game.panel import Panel
from bc_client.screen.game.party import seat_tone, vitals
from bc_client.screen.map.animation import FRAME, Animation, still
from bc_client.screen.map.art import has_sunrise
from bc_client.screen.map.mapview import MapView, Overlay, landmarks
from bc_client.screen.map.minimap import Marker
from bc_client.screen.map.stains import spill
from bc_client.screen.map.zoom import extent
from bc_client.session import Session
from bc_client.words.whereabouts import Whereabouts
from bc_client.words.wording import Sentence, damage_taken, healed_since, tell_events
from bc_shared.board import Board
from bc_shared.grid import Pos, within
from bc_shared.legend import Legend
from bc_shared.view import View

PING_SECONDS = 6.0
SUSPENSE = 1.6  # seconds; the panel and the log do not give away the end of an animation longer than this


@dataclass
class ModeDisplay:
    """What the present mode adds to the screen."""

    status: Line
    keys: Keys
    overlay: Overlay = field(default_factory=Overlay)
    caption: list[Sentence] | None = None  # shown instead of the log
    warning: Sequence[Run] = ()  # shown above the log, instead of any hint


def hour_in(legend: Legend, view: View) -> int:
    """Victory holds back the dawn."""
    return hour_of(view.turn, legend.dawn) if has_sunrise(legend) and view.outcome != "victory" else 0


class GameScreen:
    def __init__(self, session: Session, terminal: Display) -> None:
        self.message_log = MessageLog()
        self.hints = Hints()
        self.map = MapView()
        self.whereabouts = Whereabouts()
        self.animation: Animation | None = None
        self.notice = ""  # shown above the log when no hint is
        self._session = session
        self._terminal = terminal
        self._size = (80, 24)
        self._top = 1  # the first row under the header
        self._healed = 0
        self._pings: dict[Pos, float] = {}
        self._unspilt: tuple[Board, View] | None = None  # a turn whose stains wait for its animation
        self._withheld: tuple[View, list[Sentence]] | None = None  # the view before a long turn, and its story

    def new_game(self) -> None:
        self.skip_animation()
        self.message_log.new_game()
        self.map.stains.clear()
        self.whereabouts = Whereabouts()

    def play_out(self, board: Board, before: View, view: View, within: float | None) -> None:
        self.skip_animation()
        now, told = clock.now(), tell_events(board.legend, view, self._session.name)
        self.whereabouts.see(view)
        self._healed = healed_since(board.legend, before, view)
        self._unspilt = board, view
        self.animation = Animation(board.legend, before, view, now, within, self._terminal.leisure)
        if self.animation.seconds > SUSPENSE * self._terminal.leisure:
            self._withheld = before, told
        else:
            self.message_log.add_turn(before.turn, told)
        if not self._terminal.animates:
            self.skip_animation()

    @property
    def in_suspense(self) -> bool:
        return self._withheld is not None and self.animation is not None and clock.now() < self.animation.ends

    def skip_animation(self) -> None:
        if self._withheld:
            self.message_log.add_turn(self._withheld[0].turn, self._withheld[1])
        if self._unspilt:
            spill(self.map.stains, *self._unspilt)
        self.animation = self._withheld = self._unspilt = None

    def ping(self, name: str, pos: Pos) -> None:
        self._pings[pos] = clock.now() + PING_SECONDS
        self.whereabouts.hear_ping(self._session, name, pos)

    def cycle_zoom(self, board: Board) -> str:
        """Returns the new zoom's name. Coming round to the screen's own choice leaves the choice to it again."""
        preferences = self._terminal.preferences
        offered = layouts(board, *self._size, self._top)
        index = (offered.index(lay_out(board, *self._size, preferences.current.zoom, self._top)) + 1) % len(offered)
        preferences.change(zoom=offered[index].zoom.name if index else "")
        return offered[index].zoom.name

    def as_shown(self, view: View) -> View:
        """While a long turn plays out, the view before it."""
        if self.animation and clock.now() >= self.animation.ends:
            self.skip_animation()
        if self._withheld:
            view = replace(self._withheld[0], events=())
        self.whereabouts.see(view)
        return view

    def pings(self) -> list[Pos]:
        now = clock.now()
        self._pings = {pos: ends for pos, ends in self._pings.items() if ends > now}
        for ends in self._pings.values():
            self._terminal.redraw_in(ends - now)
        return list(self._pings)

    def hurt(self, board: Board, view: View) -> str:
        damage = damage_taken(board.legend, view)
        healing = f", then +{self._healed} healed" if self._healed else ""
        return f"You are hurt: -{damage} HP{healing}" if damage else ""

    def draw(self, canvas: Canvas, board: Board, view: View, display: ModeDisplay) -> None:
        view = self.as_shown(view)
        if hour := hour_in(board.legend, view):
            canvas.theme = canvas.theme._replace(hour=hour)
        self._size = canvas.width, canvas.height
        instruction = view.hud.instruction
        self._top = 1 + instruction_height(instruction, *self._size)
        layout = lay_out(board, *self._size, self._terminal.preferences.current.zoom, self._top)
        divide = layout.panels[0].x if layout.is_side_by_side else canvas.width * 9 // 20
        draw_header(canvas, board.legend, view, divide, self._session.par)
        self._draw_map(canvas, layout, board, view, display.overlay)
        log, hint = layout.log, self.hints.line(canvas.theme)
        if instruction:
            draw_instruction(canvas, instruction)
            hint = []  # one thing at a time
        if layout.panels:
            panel = Panel(canvas, self._session, board, view)
            spare = 0 if log else max(FEWEST_LOG_ROWS, layout.panels[0].height // 3)
            left = panel.draw(layout.panels, self._markers(board, view), self.message_log.feed, spare)
            if self.hints.current and self.hints.current.about in panel.explained:
                hint = []
            if log is None:
                log = left._replace(y=left.y + 1, height=left.height - 1) if left.height > FEWEST_LOG_ROWS else left
        else:
            canvas.line(0, self._top, vitals(board, view))
        if log and display.caption is not None:
            canvas.lines(log.x, log.y, flowed(display.caption, log.width)[: max(0, log.height)])
        elif log and log.height > 0:
            self._draw_log(canvas, log, self.hurt(board, view), hint, display.warning)
        status, keys = footer(*self._size)
        fits = status.height == 1 or line_width(display.status) <= status.width
        lines = [display.status] if fits else wrapped(display.status, status.width)[: status.height]
        canvas.lines(status.x, status.bottom - len(lines), lines)
        draw_keys(canvas, keys, display.keys)

    def _draw_map(self, canvas: Canvas, layout: Layout, board: Board, view: View, overlay: Overlay) -> None:
        now = clock.now()
        if self.animation:
            # Tints stay up through a short animation, or they would flicker from turn to turn.
            overlay = Overlay(focus=overlay.focus, centre=overlay.centre, warns=self._withheld is None)
            frame = self.animation.frame(now)
            self._terminal.redraw_in(FRAME)
        else:
            frame = still(view)
        for pos in self.pings():
            overlay.traces[pos], overlay.highlights[pos] = ("!", "white"), "target"
        self.map.area, self.map.zoom = layout.map, layout.zoom
        self.map.draw(canvas, board, view, frame, overlay)
        for pos in self._pings:
            self.map.point_to(canvas, pos, "!", "white")
        for seat, place in self.whereabouts.places.items():
            if seat != view.seat and place.is_current(view) and frame.is_still:
                self.map.point_to(canvas, place.pos, str(seat)[-1], "magenta")

    def _markers(self, board: Board, view: View) -> list[Marker] | None:
        """For the minimap, or None if the whole map is on screen and there is no need of one."""
        left, top, right, bottom = extent(board)
        if within([self.map.window], (left + 1, top + 1)) and within([self.map.window], (right - 1, bottom - 1)):
            return None
        markers: list[Marker] = [((view.chalice.x, view.chalice.y), "C", "gold")] if view.chalice else []
        for seat, place in sorted(self.whereabouts.places.items(), key=lambda item: item[0] != view.seat):
            tone = seat_tone(board, view, seat) if place.is_current(view) else "dim"
            markers.append((place.pos, str(seat)[-1], tone))
        return [*markers, *landmarks(board, view), *((pos, "!", "alarm") for pos in self._pings)]

    def _draw_log(self, canvas: Canvas, area: Rect, hurt: str, hint: Line, warning: Sequence[Run]) -> None:
        if warning:
            above = flowed((Sentence(*run) for run in warning), area.width)
        elif hurt:
            above = wrapped([(hurt, "alarm")], area.width)
        else:
            above = wrapped(hint or [(self.notice, "dim")], area.width)
        above = [line for line in above if line][: area.height if warning else area.height - 1]
        log = self.message_log.recent(area.width, area.height - len(above))
        canvas.lines(area.x, area.y, above)
        canvas.lines(area.x, area.bottom - len(log), log)
