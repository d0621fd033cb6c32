"""The ending: how it went, what each player did, and a chart of the night."""

from bc_client import clock
from bc_client.screen.canvas import Canvas
from bc_client.screen.game_screen import key_line
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.common import press_common
from bc_client.screen.modes.lobby import WIDEST, LobbyMode
from bc_client.screen.replay_viewer import Viewer
from bc_client.screen.typeset import Line, padded, width, wrapped
from bc_shared import messages as m
from bc_shared.replay import ReplayError, read_replay
from bc_shared.view import SPECTATOR, Ending

LAST_LOOK = 0.7  # seconds that the final board stays up, so that a key meant for it starts no rematch
_BLOCKS = " ▁▂▃▄▅▆▇█"
_TONES = ("red", "magenta", "yellow", "green")


def chart(lines: dict[str, tuple[int, ...]], columns: int, height: int) -> list[Line]:
    drawn: list[Line] = []
    margin = min(22, max(map(width, lines), default=0))
    for index, (label, values) in enumerate(lines.items()):
        if values and columns > margin + 20:
            # "Deaths: Ana" and "Deaths: Bo" count the same thing, so they share a scale.
            alike = [n for other, line in lines.items() if other.split(":")[0] == label.split(":")[0] for n in line]
            low, high, length = min(0, *alike), max(1, *alike), columns - margin - 18
            points = [values[x * (len(values) - 1) // max(1, length - 1)] - low for x in range(length)]
            eighths = [max(1, round(point * 8 * height / (high - low))) for point in points]
            for row in reversed(range(height)):
                bars = "".join(_BLOCKS[max(0, min(8, level - 8 * row))] for level in eighths)
                before, after = (label, f" end {values[-1]}, peak {max(values)}") if row == 0 else ("", "")
                drawn.append(
                    [(padded(before, margin) + " ", "plain"), (bars, _TONES[index % len(_TONES)]), (after, "dim")]
                )
    return drawn


def deeds(ending: Ending, columns: int) -> list[Line]:
    name_width = max(6, min(20, columns - 9 * len(ending.deeds)))
    lines: list[Line] = [[(" " * name_width + "".join(f"{deed:>9}" for deed in ending.deeds), "dim")]]
    for index, name in enumerate(ending.names):
        figures = "".join(f"{counts[index]:>9}" for counts in ending.deeds.values() if index < len(counts))
        lines.append([(padded(name, name_width), "white"), (figures, "plain")])
    return lines


class EndingMode(Mode):
    def __init__(self, ui: UiState, ending: Ending, last_board: Mode) -> None:
        super().__init__(ui)
        self._ending = ending
        self._last_board = last_board
        self._shows_at = max(clock.now(), ui.screen.animation.ends if ui.screen.animation else 0) + LAST_LOOK

    def press(self, key: str) -> None:
        if key in ("r", "l") and clock.now() >= self._shows_at:
            if key == "r" and self.session.seating.you:
                self.session.send(m.Start())
            self.ui.modes[0] = LobbyMode(self.ui)
        elif key == "v" and self.ui.replay:
            try:
                self.ui.open(Viewer(read_replay(self.ui.replay), self.ui.terminal, SPECTATOR, self.ui.close))
            except ReplayError as error:
                self.ui.remark(f"The replay cannot be shown: {error}.")
        else:
            press_common(self.ui, key)

    def draw(self, canvas: Canvas) -> None:
        if (wait := self._shows_at - clock.now()) > 0:
            self._last_board.draw(canvas)
            self.ui.terminal.redraw_in(wait)
            return
        ending, view = self._ending, self.session.view
        columns, rows = min(WIDEST, canvas.width - 2), canvas.height - 1
        won = view is not None and view.outcome == "victory"
        top: list[Line] = [[(ending.headline, "gold" if won else "red")], *wrapped([(ending.text, "plain")], columns)]
        top += [[], *deeds(ending, columns), []]
        facts = f"Seed {ending.seed}."
        if view and self.session.board:
            legend = self.session.board.legend
            cup = f"Chalice {view.chalice.blood}/{view.chalice.goal}. " if view.chalice else ""
            facts = f"{legend.clock} {view.turn}/{legend.dawn}. {cup}{facts}"
        foot: list[Line] = [[], [(facts, "dim")], *wrapped([(self.ui.replay_note, "dim")], columns)]
        foot += [[(urgent, "yellow")]] if (urgent := self.ui.urgent()) else self.ui.screen.message_log.talk(columns, 1)
        height = max(1, min(3, (rows - len(top) - len(foot) - 1) // max(1, len(ending.chart))))
        lines = [*top, *chart(ending.chart, columns, height), *foot]
        left = (canvas.width - columns) // 2
        canvas.clear()
        canvas.lines(left, max(0, min(3, (rows - len(lines)) // 2)), lines[:rows])
        replay = [("v", "view replay")] if self.ui.replay else []
        keys = [("r", "rematch"), ("l", "lobby"), *replay, ("t", "talk"), ("m", "history"), ("q", "quit")]
        canvas.line(left, rows, key_line(keys, columns))
