"""Full pages of text that scroll: help, and the message history."""

from abc import abstractmethod

from bc_client.screen.canvas import Canvas, Rect, Theme
from bc_client.screen.game_screen import key_line
from bc_client.screen.mapview import symbol_of
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.typeset import Line, padded, wrapped
from bc_shared.legend import Look

_KEYS = (
    ("arrows", "plan a step (wasd, hjkl, keypad); a full plan or a blow goes at once"),
    ("Enter", "go, or wait a turn (also Space)"),
    ("Backspace", "undo a step"),
    ("Esc", "take your order back, or stop a standing order"),
    ("x", "look at anything: its numbers, and where it could reach"),
    ("t  T  !", "talk, talk to your team, ping a tile"),
    ("p  m  q", "pause, message history, quit"),
    ("R", "remove a player (the leader only)"),
)


def key_label(key: str) -> str:
    return key.capitalize() if len(key) > 1 else key


def _shared_name(looks: list[Look]) -> str:
    """North arrow and south arrow go by "arrow"."""
    words = [word for word in looks[0].name.split() if all(word in look.name.split() for look in looks)]
    return " ".join(words) or looks[0].name


class Page(Mode):
    title = ""

    def __init__(self, ui: UiState, top: int = 0) -> None:
        super().__init__(ui)
        self._top = top
        self._rows = 1

    @abstractmethod
    def lines(self, columns: int, theme: Theme) -> list[Line]: ...

    def draw(self, canvas: Canvas) -> None:
        lines = self.lines(canvas.width - 2, canvas.theme)
        self._rows = max(1, canvas.height - 2)
        self._top = max(0, min(self._top, len(lines) - self._rows))
        canvas.clear()
        canvas.fill(Rect(0, 0, canvas.width, 1), ground="horizon")
        hurry = "  The others are waiting for you!" if self.session.awaiting and self.session.deadline else ""
        canvas.line(1, 0, [(self.title, "white"), (hurry, "yellow")], "horizon")
        canvas.lines(1, 1, lines[self._top : self._top + self._rows])
        more = [("Space", "more")] if self._top + self._rows < len(lines) else []
        canvas.line(1, canvas.height - 1, key_line([*more, ("↑↓", "scroll"), ("Esc", "back")], canvas.width - 2))

    def press(self, key: str) -> None:
        far, page = 10**6, self._rows
        scroll = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -page, "pagedown": page, "space": page}
        scroll |= {"home": -far, "end": far, "wheel-up": -3, "wheel-down": 3, "8": -1, "2": 1}
        if key in scroll:
            self._top += scroll[key]
        else:
            self.ui.close()


class History(Page):
    title = "History"

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, top=10**6)

    def lines(self, columns: int, theme: Theme) -> list[Line]:
        return self.ui.screen.message_log.history(columns)


class Help(Page):
    title = "Help"

    def lines(self, columns: int, theme: Theme) -> list[Line]:
        def entry(label: Line, indent: int, text: str) -> list[Line]:
            first, *rest = wrapped([(text, "plain")], columns - indent)
            return [[*label, *first], *([(" " * indent, "plain"), *line] for line in rest)]

        board, view = self.session.board, self.session.view
        keys, lines = list(_KEYS), []
        if board and view:
            lines = [line for paragraph in board.legend.help for line in wrapped([(paragraph, "plain")], columns)]
            lines.append([])
            keys[4:4] = [
                (key_label(command.key), f"{command.name}: {command.about}") for command in board.legend.commands
            ]
            keys[4:4] = [(key_label(action.key), f"{action.name}: {action.about}") for action in view.hud.actions]
        for key, does in keys:
            lines += entry([(padded(key, 11), "white")], 11, does)
        if board and view:
            lines.append([])
            alike: dict[str, list[Look]] = {}
            for look in (*board.legend.looks.values(), *board.legend.tiles.values()):
                alike.setdefault(look.about, []).append(look)
            for about, looks in alike.items():
                if about:
                    glyphs = "".join(dict.fromkeys(symbol_of(look, theme) for look in looks)) or " "
                    name = padded(f" {_shared_name(looks)}", 18 - len(glyphs))
                    lines += entry([(glyphs, looks[0].tone), (f"{name} ", "white")], 19, about)
        return lines
