"""The game screen: clock and chalice above, map and panel between, log and keys below."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from bc_client import clock
from bc_client.screen import panel
from bc_client.screen.animation import FRAME, Animation, still
from bc_client.screen.canvas import Canvas, Rect
from bc_client.screen.hints import Hints
from bc_client.screen.mapview import MapView, Overlay
from bc_client.screen.message_log import MessageLog
from bc_client.screen.palette import hour_of
from bc_client.screen.terminal import Terminal
from bc_client.screen.typeset import Line, bar, width, wrapped
from bc_client.session import Session
from bc_client.wording import Sentence, damage_taken, healed_since, tell_events
from bc_shared.board import Board
from bc_shared.grid import Pos
from bc_shared.view import View

PING_SECONDS = 6.0
SUSPENSE = 1.6  # seconds; the panel and the log do not give away the end of an animation longer than this
NARROWEST_WITH_PANEL = 60
LOWEST_WITH_PANEL = 12

Keys = list[tuple[str, str]]  # a key, and what it does


@dataclass
class ModeDisplay:
    """What the present mode adds to the screen."""

    status: Line
    keys: Keys
    overlay: Overlay = field(default_factory=Overlay)
    caption: list[Sentence] | None = None  # shown instead of the log


def key_line(keys: Keys, columns: int) -> Line:
    """As many as fit. The last, which is the way to more help or the way out, always does."""
    shown = list(keys)
    while len(shown) > 1 and sum(width(key) + width(does) + 3 for key, does in shown) - 2 > columns:
        del shown[-2]
    return [run for key, does in shown for run in ((key, "white"), (f" {does}  ", "dim"))]


class GameScreen:
    def __init__(self, session: Session, terminal: Terminal) -> None:
        self.message_log = MessageLog()
        self.hints = Hints()
        self.map = MapView()
        self.animation: Animation | None = None
        self.notice = ""  # shown on the dividing line when no hint is
        self._session = session
        self._terminal = terminal
        self._healed = 0
        self._pings: dict[Pos, float] = {}
        self._withheld: tuple[View, list[Sentence]] | None = None  # the view before a long turn, and its story

    def play_out(self, board: Board, before: View, view: View, within: float | None) -> None:
        self.skip_animation()
        now, told = clock.now(), tell_events(board.legend, view, self._session.name)
        self._healed = healed_since(board.legend, before, view)
        self.animation = Animation(board.legend, before, view, now, within)
        if self.animation.ends - now > SUSPENSE:
            self._withheld = before, told
        else:
            self.message_log.add_turn(before.turn, told)

    @property
    def in_suspense(self) -> bool:
        return self._withheld is not None and self.animation is not None and clock.now() < self.animation.ends

    def skip_animation(self) -> None:
        if self._withheld:
            self.message_log.add_turn(self._withheld[0].turn, self._withheld[1])
        self.animation = self._withheld = None

    def ping(self, pos: Pos) -> None:
        self._pings[pos] = clock.now() + PING_SECONDS

    def draw(self, canvas: Canvas, board: Board, view: View, display: ModeDisplay) -> None:
        if self.animation and clock.now() >= self.animation.ends:
            self.skip_animation()
        if self._withheld:
            view = replace(self._withheld[0], events=())
        if view.chalice:
            canvas.theme = canvas.theme._replace(hour=hour_of(view.turn, board.legend.dawn))
        columns, rows = canvas.width, canvas.height
        roomy = columns >= NARROWEST_WITH_PANEL and rows >= LOWEST_WITH_PANEL
        log_rows = 0 if rows < 9 else 1 if rows < 16 else 3 if rows < 30 else 5
        footer = log_rows + (3 if rows >= 9 else 1)
        top = 1 if roomy else 2
        area = Rect(0, top, columns - panel.WIDTH - 2 if roomy else columns, max(0, rows - top - footer))
        canvas.fill(Rect(area.width, top, columns, area.height))
        canvas.fill(Rect(0, top + area.height, columns, footer))
        self._draw_header(canvas, board, view, roomy)
        self._draw_map(canvas, area, board, view, display.overlay)
        if roomy:
            canvas.fill(Rect(area.width, top, 1, area.height), "rule", glyph="│")
            lines = panel.panel(self._session, board, view, self.message_log, canvas.theme, area.height)
            canvas.lines(area.width + 2, top, lines)
        if rows >= 9:
            self._draw_divider(canvas, top + area.height, board, view)
            if display.caption is None:
                log = self.message_log.recent(columns - 2, log_rows)
            else:
                log = wrapped(((s.text, s.tone) for s in display.caption), columns - 2)[:log_rows]
            canvas.lines(1, rows - 2 - log_rows, log)
            canvas.line(1, rows - 1, key_line(display.keys, columns - 2))
        canvas.line(1 if roomy else 0, rows - 2 if rows >= 9 else rows - 1, display.status)

    def _draw_header(self, canvas: Canvas, board: Board, view: View, roomy: bool) -> None:
        legend, chalice = board.legend, view.chalice
        clock = f"{legend.clock} {view.turn}/{legend.dawn}"
        cup = f"Chalice {chalice.blood}/{chalice.goal}" if chalice else legend.title
        canvas.fill(Rect(0, 0, canvas.width, 1), ground="horizon")
        if not roomy:
            if width(f"{clock} {cup}") > canvas.width and chalice:
                cup = f"C{chalice.blood}/{chalice.goal}"
            if width(f"{clock} {cup}") > canvas.width and chalice:
                clock = f"{legend.clock[:1]}{view.turn}/{legend.dawn}"
            canvas.text(0, 0, f"{clock} {cup}", "white", "horizon")
            canvas.fill(Rect(0, 1, canvas.width, 1))
            canvas.line(0, 1, panel.vitals(board, view))
            return
        length = min(30, (canvas.width - 46) // 2)
        night = [
            (f"{clock}  ", "white"),
            (legend.deadline, "plain"),
            (bar(view.turn - 1, legend.dawn, length), "yellow"),
        ]
        canvas.line(1, 0, night, "horizon")
        blood = [(cup, "white"), (bar(chalice.blood, chalice.goal, length) if chalice else "", "red")]
        canvas.line(canvas.width - 1 - sum(width(text) for text, _ in blood), 0, blood, "horizon")

    def _draw_map(self, canvas: Canvas, area: Rect, board: Board, view: View, overlay: Overlay) -> None:
        now = clock.now()
        if self.animation:
            frame, overlay = self.animation.frame(now), Overlay(focus=overlay.focus)
            self._terminal.redraw_in(FRAME)
        else:
            frame = still(view)
        self._pings = {pos: ends for pos, ends in self._pings.items() if ends > now}
        for pos, ends in self._pings.items():
            overlay.traces[pos], overlay.highlights[pos] = ("!", "white"), "target"
            self._terminal.redraw_in(ends - now)
        self.map.draw(canvas, area, board, view, frame, overlay)
        for pos in self._pings:
            self.map.point_to(canvas, pos, "!", "white")

    def _draw_divider(self, canvas: Canvas, y: int, board: Board, view: View) -> None:
        if damage := damage_taken(board.legend, view):
            canvas.fill(Rect(0, y, canvas.width, 1), "alarm", glyph="!")
            healing = f", then +{self._healed} healed" if self._healed else ""
            canvas.text(2, y, f" You are hurt: -{damage} HP{healing} ", "alarm")
            return
        canvas.fill(Rect(0, y, canvas.width, 1), "rule", glyph="─")
        if self.map.area.width < canvas.width:
            canvas.text(self.map.area.width, y, "┴", "rule")
        if hint := self.hints.line(canvas.theme) or ([(self.notice, "dim")] if self.notice else []):
            canvas.line(0, y, [(" ", "plain"), *hint, (" ", "plain")])
