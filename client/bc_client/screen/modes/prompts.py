"""One-line questions at the foot of the screen. Play goes on behind them."""

from abc import abstractmethod

from bc_client.screen.canvas import Canvas, Rect
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.typeset import Line, cells
from bc_shared import messages as m
from bc_shared.text import MAX_CHAT, clean


class Prompt(Mode):
    @abstractmethod
    def line(self, columns: int) -> Line: ...

    def draw(self, canvas: Canvas) -> None:
        self.ui.modes[0].draw(canvas)
        canvas.fill(Rect(0, canvas.height - 1, canvas.width, 1))
        canvas.line(1, canvas.height - 1, self.line(canvas.width - 2))


class Talk(Prompt):
    def __init__(self, ui: UiState, *, team: bool = False) -> None:
        super().__init__(ui)
        self._team = team
        self._text = ""

    def line(self, columns: int) -> Line:
        label = "Team: " if self._team else "Say: "
        tail = "".join(cells(self._text)[-max(1, columns - len(label) - 2) :])
        hint = "" if tail else "  Enter sends, Esc cancels"
        return [(label, "cyan"), (tail, "white"), ("█", "plain"), (hint, "dim")]

    def press(self, key: str) -> None:
        if key == "enter" and self.ui.trouble:
            return  # it would be lost; it can be sent once the connection is back
        if key == "enter" and self._text.strip():
            self.session.send(m.Say(self._text, self._team))
        if key in ("enter", "escape"):
            self.ui.close()
        elif key == "backspace":
            self._text = self._text[:-1]
        elif key == "c-w":
            self._text = self._text[: self._text.rstrip().rfind(" ") + 1]
        elif key == "c-u":
            self._text = ""
        elif key == "space" or len(key) == 1:
            self.paste(" " if key == "space" else key)

    def paste(self, text: str) -> None:
        self._text = (self._text + clean(" ".join(text.splitlines())))[:MAX_CHAT]


class Quit(Prompt):
    def line(self, columns: int) -> Line:
        keeps_seat = self.session.view and self.session.view.seat and not self.session.view.outcome
        comfort = " The same command brings you back to your seat." if keeps_seat else ""
        return [("Quit? y/n", "alarm"), (comfort, "plain")]

    def press(self, key: str) -> None:
        if key in ("y", "Y", "c-c"):
            self.ui.terminal.quit()
        self.ui.close()


class RemovePlayer(Prompt):
    def line(self, columns: int) -> Line:
        return [("Remove which player?", "alarm"), (" Press their seat number, or Esc.", "plain")]

    def press(self, key: str) -> None:
        if key in ("1", "2", "3", "4"):
            self.session.send(m.Remove(int(key)))
        self.ui.close()
