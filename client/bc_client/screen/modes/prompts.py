"""One-line questions at the foot of the screen. Play goes on behind them."""

from abc import abstractmethod

from bc_client.screen.canvas import Canvas, Rect
from bc_client.screen.line_editor import LineEditor
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.key_guard import why_not_a_key
from bc_client.screen.typeset import Line, cells
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.text import MAX_CHAT
from bc_shared.view import SPECTATOR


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
        self._editor = LineEditor(MAX_CHAT)

    def line(self, columns: int) -> Line:
        label = "Team: " if self._team else "Say: "
        text, cursor = self._editor.text, self._editor.cursor
        before = "".join(cells(text[:cursor])[-max(1, columns - len(label) - 2) :])
        caret = (text[cursor], "you") if cursor < len(text) else ("█", "plain")
        hint = "" if text else "  Enter sends, Esc cancels"
        return [(label, "cyan"), (before, "white"), caret, (text[cursor + 1 :], "white"), (hint, "dim")]

    def press(self, key: str) -> None:
        if key == "enter" and self.ui.trouble:
            return  # it would be lost; it can be sent once the connection is back
        if key == "enter" and self._editor.text.strip():
            self.session.send(m.Say(self._editor.text, self._team))
        if key in ("enter", "escape"):
            self.ui.close()
        else:
            self._editor.press(key)

    def paste(self, text: str) -> None:
        self._editor.insert(text)


class Quit(Prompt):
    """It stays until it is answered, so that the rest of a sentence typed into it plays no turn."""

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui)
        self._interrupted = ui.modes[-1]

    def line(self, columns: int) -> Line:
        return [("Quit? y/n", "alarm"), (" Or g: give up the game, for everyone." if self._playing else "", "plain")]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._playing and not self.ui.urgent():
            code = self.session.seat_code
            elsewhere = f" Elsewhere: --seat-code {code}" if code else ""
            canvas.fill(Rect(0, canvas.height - 2, canvas.width, 1))
            canvas.text(1, canvas.height - 2, f"The same command brings you back.{elsewhere}")

    @property
    def _playing(self) -> bool:
        view = self.session.view
        return view is not None and view.seat != SPECTATOR and not view.outcome

    def press(self, key: str) -> None:
        if key in ("y", "Y", "c-c"):
            self.ui.terminal.quit()
        elif key == "g" and self._playing:
            self.ui.open(GiveUp(self.ui))
        elif key in ("n", "N", "escape", "enter", "backspace") and isinstance(self._interrupted, Talk):
            self.ui.open(self._interrupted)
        elif key in ("n", "N", "escape", "enter", "backspace"):
            self.ui.close()
        else:
            self.ui.remark(why_not_a_key(key))


class GiveUp(Prompt):
    def line(self, columns: int) -> Line:
        return [("Give up the game? y/n", "alarm"), (" Any others at the table must agree.", "plain")]

    def press(self, key: str) -> None:
        self.ui.close()
        if key in ("y", "Y"):
            try:
                self.session.give_up()
            except Mistake as mistake:
                self.ui.remark(str(mistake))


class RemovePlayer(Prompt):
    def line(self, columns: int) -> Line:
        return [("Remove which player?", "alarm"), (" Their seat number, or Esc. (Is Caps Lock on?)", "plain")]

    def press(self, key: str) -> None:
        if key in ("1", "2", "3", "4"):
            self.session.send(m.Remove(int(key)))
        self.ui.close()
