"""One-line questions at the foot of the screen. Play goes on behind them."""

from abc import abstractmethod

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.key_hints import Keys, draw_keys, keys_width
from bc_client.screen.drawing.typeset import Line, cells, clipped, clipped_line, wrapped
from bc_client.screen.game.layout import footer
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.key_guard import why_not_a_key
from bc_client.table_actions import TableAction, act
from bc_shared import messages as m
from bc_shared.text import MAX_CHAT
from bc_shared.view import SPECTATOR

_PROPOSALS = {m.PUT_ASIDE: "Leave this game for later?", m.GIVE_UP: "Give up the game?"}


class Prompt(Mode):
    @abstractmethod
    def line(self, columns: int) -> Line: ...

    @abstractmethod
    def key_list(self) -> Keys: ...

    def draw(self, canvas: Canvas) -> None:
        """Its keys go beside it, or under it where the key hints have two rows."""
        self.ui.modes[0].draw(canvas)
        canvas.buttons.clear()  # or a click on one would type its key
        rows, keys = max(1, footer(canvas.width, canvas.height)[1].height), self.key_list()
        canvas.fill(Rect(0, canvas.height - rows, canvas.width, rows))
        is_beside = rows == 1 and canvas.width >= 2 * keys_width(keys)
        start = canvas.width - 1 - keys_width(keys) if is_beside else 1
        room = start - 3 if is_beside else canvas.width - 2
        canvas.line(1, canvas.height - rows, clipped_line(self.line(room), room))
        if is_beside or rows > 1:
            draw_keys(canvas, Rect(start, canvas.height - 1, canvas.width - start, 1), keys)


class Talk(Prompt):
    def __init__(self, ui: UiState, action: TableAction[str]) -> None:
        # Not at the top: a browser has its own line of talk, and should not wait for prompt_toolkit.
        from bc_client.screen.modes.line_editor import LineEditor

        super().__init__(ui)
        self._action = action
        self._editor = LineEditor(MAX_CHAT)

    def line(self, columns: int) -> Line:
        text, cursor = self._editor.text, self._editor.cursor_position
        label = f"{self._action.name.capitalize()}{' (full)' if len(text) >= MAX_CHAT else ''}: "
        before = "".join(cells(text[:cursor])[-max(1, columns - len(label) - 2) :])
        caret = (text[cursor], "you") if cursor < len(text) else ("█", "plain")
        return [(label, "cyan"), (before, "white"), caret, (text[cursor + 1 :], "white")]

    def key_list(self) -> Keys:
        return [("enter", "send"), ("escape", "cancel")]

    def press(self, key: str) -> None:
        if key == "enter" and self.ui.trouble:
            return  # it would be lost; it can be sent once the connection is back
        if key == "enter" and self._editor.text.strip():
            self._action.do(self.session, self._editor.text)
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
        return [("Quit? y/n", "alarm")]

    def key_list(self) -> Keys:
        back = [("l", "main table")] if self.session.seating.aside else [("l", "lobby")] * self._playing
        return [("y", "quit"), *back, *[("g", "give up")] * self._playing, ("n", "stay")]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.session.seating.you and not self.ui.urgent() and canvas.height >= 9:
            area = footer(canvas.width, canvas.height)[0]
            lines = wrapped([(self.way_back(), "plain")], area.width)
            canvas.fill(area)
            canvas.lines(area.x, area.y, lines[: area.height])

    def way_back(self) -> str:
        code, display = self.session.seat_code, self.ui.terminal
        by_code = f"{display.way_back_elsewhere} {code}"
        if not self.session.seat_is_kept:
            return f"To come back: {by_code}"
        return f"{display.way_back} Elsewhere: {by_code}" if code else display.way_back

    @property
    def _playing(self) -> bool:
        view = self.session.view
        return view is not None and view.seat != SPECTATOR and not view.outcome

    def press(self, key: str) -> None:
        if key in ("y", "Y", "c-c"):
            self.ui.terminal.quit()
        elif key == "l" and self._playing:
            self.ui.open(Proposal(self.ui, m.PUT_ASIDE))
        elif key == "l" and self.session.seating.aside:
            self.ui.close()
            act(self.session, m.PUT_ASIDE)
        elif key == "g" and self._playing:
            self.ui.open(Proposal(self.ui, m.GIVE_UP))
        elif key in ("n", "N", "escape", "enter", "backspace") and isinstance(self._interrupted, Talk):
            self.ui.open(self._interrupted)
        elif key in ("n", "N", "escape", "enter", "backspace"):
            self.ui.close()
        else:
            self.ui.remark(why_not_a_key(key))


class Proposal(Prompt):
    def __init__(self, ui: UiState, topic: str) -> None:
        super().__init__(ui)
        self._topic = topic

    def line(self, columns: int) -> Line:
        line, board = [(f"{_PROPOSALS[self._topic]} y/n", "alarm")], self.session.board
        if self._topic == m.GIVE_UP and board and board.legend.forfeit:
            return [*line, (f" {board.legend.forfeit}", "yellow")]
        people = [player for player in self.session.seating.players if player.presence != "bot"]
        return [*line, (" The others must agree.", "plain")] if len(people) > 1 else line

    def key_list(self) -> Keys:
        return [("y", "yes"), ("n", "no")]

    def press(self, key: str) -> None:
        self.ui.close()
        if key in ("y", "Y"):
            act(self.session, self._topic)


class WhichPlayer(Prompt):
    def __init__(self, ui: UiState, action: TableAction[int]) -> None:
        super().__init__(ui)
        self._action = action

    def line(self, columns: int) -> Line:
        return [(self._action.asks, "alarm"), (" (Is Caps Lock on?)" * (self._action.name == "remove"), "plain")]

    def key_list(self) -> Keys:
        others = (player for player in self._action.seats(self.session) if player.seat != self.session.seating.you)
        return [*((str(player.seat), clipped(player.name, 6)) for player in others), ("escape", "back")]

    def press(self, key: str) -> None:
        if key in ("1", "2", "3", "4"):
            self._action.do(self.session, int(key))
        self.ui.close()
