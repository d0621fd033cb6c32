"""Full pages of text that scroll: help, and the message history."""

from abc import abstractmethod

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.key_hints import draw_keys, key_label
from bc_client.screen.drawing.palette import Theme
from bc_client.screen.drawing.typeset import Line, hanging, padded, paragraphs
from bc_client.screen.map.glyphs import symbol_of
from bc_client.screen.map.warnings import BOTH
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.plan_line import GO, HOME, REST, TARGET, travel_keys
from bc_client.table_actions import keys_taking
from bc_client.words.danger import REACH
from bc_client.words.wording import help_for, worth_explaining
from bc_shared.board import Board
from bc_shared.keys import AUTOPILOT, BOARD
from bc_shared.legend import Look
from bc_shared.view import View

_STEPS = "plan a step (wasd, hjkl, keypad); only Enter sends a plan"
_CLICK = ("click", "plan the way to a tile")
_LINES = {"up": -1, "k": -1, "8": -1, "down": 1, "j": 1, "2": 1, "wheel-up": -3, "wheel-down": 3}  # scrolled by
_PAGES = {"pageup": -1, "left": -1, "pagedown": 1, "right": 1, "space": 1, "home": -(10**6), "end": 10**6}
NOT_KEYS = ("arrows", "click")
_ORDER_KEYS = (
    ("enter", "send the plan, or wait a turn (also Space)"),
    ("backspace", "undo a step"),
    ("escape", "take your order back, or stop on your way"),
)
_TRAVEL = {
    TARGET: "target: plan safe sips, a blow or a pour; again for the next. With none in reach, the way to look for one",
    HOME: "chalice: plan the way home, and the pour",
    GO: "go to: plan the way to any tile",
    REST: "rest: plan to wait, until you are healed or something happens",
    AUTOPILOT: "autopilot: it feeds and fights for you, and a win then earns no mark or par",
}
_GAME_KEYS = (
    ("x", "look at anything: its numbers, and where it could reach"),
    ("z", "zoom: compact, square, or large tiles if there is room"),
    *keys_taking("X Y", "").items(),
)
_TABLE_KEYS = (
    *keys_taking("TEXT").items(),
    ("m", "message history"),
    (BOARD, "the daily town: the table's board, playing it alone, and watching friends"),
    ("q", "quit, leave the game for later, or give it up"),
    *keys_taking("SEAT").items(),
)
_IN_REACH = Look("in reach", "", "red", "An enemy in sight could strike this tile next turn.", tint="danger")
_LOBBY_KEYS = (
    ("o", "other maps, puzzles and variations"),
    ("b", "your records"),
    ("v", "replays of your past games"),
    ("x", "discard the game picked in Continue"),
)
WATCHED_AND_IN_REACH = Look("both", "%", "red", "A tile that is watched and in reach.", fancy=BOTH)


def shared_name(looks: list[Look]) -> str:
    """North arrow and south arrow go by "arrow"."""
    words = [word for word in looks[0].name.split() if all(word in look.name.split() for look in looks)]
    return " ".join(words) or looks[0].name


class Page(Mode):
    title = ""
    _top = 0  # the first line shown
    _rows = 1

    @abstractmethod
    def lines(self, columns: int, theme: Theme) -> list[Line]: ...

    @property
    def hurry(self) -> str:
        return "The others are waiting for you!" if self.session.awaiting and self.session.deadline else ""

    def draw(self, canvas: Canvas) -> None:
        lines = self.lines(canvas.width - 2, canvas.theme)
        self._rows = max(1, canvas.height - 2)
        self._top = max(0, min(self._top, len(lines) - self._rows))
        canvas.fill(Rect(0, 0, canvas.width, 1), ground="horizon")
        canvas.line(1, 0, [(self.title, "white"), (f"  {self.hurry}", "yellow")], "horizon")
        canvas.lines(1, 1, lines[self._top : self._top + self._rows])
        more = [("space", "more")] if self._top + self._rows < len(lines) else []
        keys = [*more, ("up down", "scroll"), ("escape", "back")]
        draw_keys(canvas, Rect(1, canvas.height - 1, canvas.width - 2, 1), keys)

    def press(self, key: str) -> None:
        if key in _LINES or key in _PAGES:
            self._top += _LINES.get(key) or _PAGES[key] * self._rows
        else:
            self.ui.close()


class History(Page):
    title = "History"
    _top = 10**6

    def lines(self, columns: int, theme: Theme) -> list[Line]:
        return self.ui.screen.message_log.history(columns)


class Help(Page):
    """A click on a key's line presses it, so the mouse reaches the keys that the hints have no room for."""

    title = "Help"

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui)
        self._key_on_line: dict[int, str] = {}

    def click(self, x: int, y: int) -> None:
        if 0 < y <= self._rows and (key := self._key_on_line.get(self._top + y - 1)):
            self.ui.close()
            self.ui.modes[0].press(key)

    @property
    def game(self) -> tuple[Board | None, View | None]:
        """In the lobby, the last game's help would mislead."""
        is_in_lobby = self.ui.modes[0].is_the_lobby
        return (None, None) if is_in_lobby else (self.session.board, self.session.view)

    def key_list(self) -> list[tuple[str, str]]:
        """Each with what it does."""
        board, view = self.game
        keys = [("arrows", _STEPS), _CLICK, *_ORDER_KEYS]
        if board and view:
            keys += [(action.key, f"{action.name}: {action.about}") for action in view.hud.actions]
            keys += [(TARGET, _TRAVEL[TARGET])] if board.legend.commands else []
            keys += [(key, _TRAVEL[key]) for key, _ in travel_keys(board)]
        return [*keys, *_GAME_KEYS, *_TABLE_KEYS, *(_LOBBY_KEYS if self.session.seating.lobby else ())]

    def lines(self, columns: int, theme: Theme) -> list[Line]:
        board, view = self.game
        lines: list[Line] = []
        if board and view:
            lines = [*paragraphs(((text, "plain") for text in help_for(board, view)), columns), []]
        self._key_on_line = {}
        for key, does in self.key_list():
            if key not in NOT_KEYS and (view or (key, does) in (*_TABLE_KEYS, *_LOBBY_KEYS)):
                self._key_on_line[len(lines)] = key
            label = key if key in NOT_KEYS else key_label(key)
            lines += hanging([(padded(label, 8), "white")], 8, [(does, "plain")], columns)
        return [*lines, [], *_symbols(board, view, columns, theme)] if board and view else lines


def explained(board: Board, view: View) -> dict[str, list[Look]]:
    """The looks that help lists, by what it says of them."""
    alike: dict[str, list[Look]] = {}
    own = WATCHED_AND_IN_REACH if REACH in board.legend.looks else _IN_REACH
    for look in (*worth_explaining(board, view), *board.legend.tiles.values(), own):
        if look.about:
            alike.setdefault(look.about, []).append(look)
    return alike


def _symbols(board: Board, view: View, columns: int, theme: Theme) -> list[Line]:
    lines = []
    for about, looks in explained(board, view).items():
        glyphs = "".join(dict.fromkeys(symbol_of(look, theme) for look in looks)) or " "
        name = padded(f" {shared_name(looks)}", 18 - len(glyphs))
        lines += hanging([(glyphs, looks[0].tone), (f"{name} ", "white")], 19, [(about, "plain")], columns)
    return lines
