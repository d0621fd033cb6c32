"""The page of someone who is also hosting: the link for friends, and its QR code."""

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.colour import BLACK, WHITE
from bc_client.screen.drawing.key_hints import draw_keys
from bc_client.screen.drawing.palette import cell
from bc_client.screen.modes.base import Mode, UiState
from bc_shared.links import qr_rows

INVITE = "i"


class Invitation(Mode):
    def __init__(self, ui: UiState, link: str) -> None:
        super().__init__(ui)
        self._link = link
        self._code = qr_rows(link)

    def press(self, key: str) -> None:
        self.ui.close()

    def draw(self, canvas: Canvas) -> None:
        columns = max(1, canvas.width)
        lines = [[(self._link[start : start + columns], "white")] for start in range(0, len(self._link), columns)]
        if len(lines) + len(self._code) + 1 != canvas.height:  # unless it would take the code's last row
            lines.insert(0, [("Friends open this link, in a browser or with bc-client:", "plain")])
        y = canvas.lines(0, 0, lines)
        fits = len(self._code) < canvas.height - y and len(self._code[0]) <= canvas.width
        if not canvas.theme.ascii_only and fits:
            left, top = (canvas.width - len(self._code[0])) // 2, y + (canvas.height - 1 - y - len(self._code)) // 2
            for offset, row in enumerate(self._code):
                canvas.paste(left, top + offset, [cell(canvas.theme, char, WHITE, BLACK) for char in row])
        elif not canvas.theme.ascii_only:
            canvas.text(0, y + 1, "A larger window would show its QR code.", "dim")
        draw_keys(canvas, Rect(1, canvas.height - 1, canvas.width - 1, 1), [("escape", "back")])
