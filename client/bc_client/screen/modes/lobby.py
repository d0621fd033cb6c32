"""The lobby: the story, who is here, and what the leader has picked."""

from bc_client.screen.canvas import Canvas
from bc_client.screen.game_screen import key_line
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.common import press_common
from bc_client.screen.typeset import Line, clipped, padded, wrapped
from bc_shared import messages as m
from bc_shared.keys import MOVES

WIDEST = 76
CHALICE = (r" \~~~~~~~/ ", r"  \_____/  ", r"    | |    ", r"  __|_|__  ")


class LobbyMode(Mode):
    def __init__(self, ui: UiState) -> None:
        super().__init__(ui)
        self._row = 0
        self._refused = 0  # how many options in a row the server has not moved to, so the next press skips them
        self._asked_from: tuple[str, str, str] | None = None

    def press(self, key: str) -> None:
        lobby, letter = self.session.seating.lobby, MOVES.get(key)
        if key in ("enter", "space"):
            self.session.send(m.Start())
        elif letter and lobby and lobby.choices and self.session.leading:
            self._row = (self._row + {"N": -1, "S": 1}.get(letter, 0)) % len(lobby.choices)
            if letter in "WE":
                self._choose(lobby.choices[self._row], letter)
        else:
            press_common(self.ui, key)

    def _choose(self, choice: m.Choice, letter: str) -> None:
        if choice.value in choice.options:
            asking = (choice.key, choice.value, letter)
            self._refused = self._refused + 1 if asking == self._asked_from else 0
            self._asked_from = asking
            index = choice.options.index(choice.value) + (1 + self._refused) * (1 if letter == "E" else -1)
            self.session.send(m.Choose(choice.key, choice.options[index % len(choice.options)]))

    def draw(self, canvas: Canvas) -> None:
        canvas.clear()
        seating = self.session.seating
        if seating.lobby is None:
            return
        columns = min(WIDEST, canvas.width - 2)
        left, rows = (canvas.width - columns) // 2, canvas.height - 2
        choices = self._choices(seating.lobby, columns)
        essentials = [*self._players(seating, seating.lobby, columns), [], *choices]
        talk = self.ui.screen.message_log.talk(columns, 2)
        lines = [*self._banner(seating.lobby, columns), [], *essentials, [], *talk]
        if len(lines) - 1 - len(talk) > rows:
            lines = [*essentials, *talk] if len(essentials) <= rows else [*choices[2 * self._row :], *essentials]
        elif len(lines) > rows:
            lines = [line for line in lines if line][-rows:]
        canvas.lines(left, max(0, min(3, (rows - len(lines)) // 2)), lines[:rows])
        canvas.text(left, canvas.height - 2, self.ui.urgent() or self._status(seating, seating.lobby), "yellow")
        leading = [("Enter", "start"), ("↑↓←→", "choose")] if self.session.leading else []
        canvas.line(left, canvas.height - 1, key_line([*leading, ("t", "talk"), ("?", "keys"), ("q", "quit")], columns))

    def _banner(self, lobby: m.Lobby, columns: int) -> list[Line]:
        words: list[Line] = [[("B L O O D   C H A L I C E", "red"), (f"    {lobby.title}", "white")]]
        words += [line for paragraph in lobby.story for line in wrapped([(paragraph, "plain")], columns - 13)]
        cup = ["", *CHALICE, *[""] * len(words)]
        words += [[]] * (len(CHALICE) + 1 - len(words))
        return [[(padded(cup[row], 13), "red" if row == 1 else "gold"), *line] for row, line in enumerate(words)]

    def _players(self, seating: m.Seating, lobby: m.Lobby, columns: int) -> list[Line]:
        lines: list[Line] = []
        for player in seating.players:
            tags = [tag for tag, seat in (("you", seating.you), ("leader", seating.leader)) if seat == player.seat]
            mark = (str(player.seat), "you" if player.seat == seating.you else "magenta")
            name = clipped(player.name, columns - 2)
            lines.append([mark, (f" {name}", "white"), (f"  ({', '.join(tags)})" if tags else "", "dim")])
        free = lobby.seats - len(seating.players)
        room = [f"{free} free {'seat' if free == 1 else 'seats'}"] if free > 0 else []
        if seating.watchers:
            room.append(f"{seating.watchers} watching")
        return [*lines, [(f"  {', '.join(room)}", "dim")]] if room else lines

    def _choices(self, lobby: m.Lobby, columns: int) -> list[Line]:
        lines: list[Line] = []
        self._row = min(self._row, max(0, len(lobby.choices) - 1))
        for row, choice in enumerate(lobby.choices):
            picked = row == self._row and self.session.leading
            value = f"‹ {choice.value} ›" if picked else f"  {choice.value}"
            lines.append([(padded(choice.label, 11), "plain"), (value, "you" if picked else "white")])
            if row < 2 or picked:
                lines.append([(clipped(f"  {choice.about}", columns + 2), "dim")])
        return lines

    def _status(self, seating: m.Seating, lobby: m.Lobby) -> str:
        if lobby.starts_at > len(seating.players):
            return f"The game starts when {lobby.starts_at} are seated."
        leader = next((player.name for player in seating.players if player.seat == seating.leader), "a player")
        return "Press Enter to start." if self.session.leading else f"Waiting for {leader} to start."
