"""The lobby: a menu of games, the chosen one's map and settings, and who is here."""

from collections.abc import Callable
from functools import partial

from bc_client.records import words
from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.key_hints import Keys, draw_keys, keys_width
from bc_client.screen.drawing.typeset import Run, line_width, paragraphs, wrapped
from bc_client.screen.game.layout import footer
from bc_client.screen.lobby.camp import Spot, draw_camp, open_options, title_of
from bc_client.screen.lobby.chosen_game import draw_game
from bc_client.screen.lobby.game_menu import GAME, MENU, PAGE, Entry, draw_menu, entries, roomiest, settings_of
from bc_client.screen.lobby.logo import draw_logo
from bc_client.screen.lobby.players import players_lines
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.common import press_common
from bc_client.screen.modes.past_games import RECORDS, REPLAYS, Records, ReplayBrowser
from bc_client.table_actions import STAND_IN_KEY, act, on_key
from bc_client.words.waiting_games import described, free_to_go
from bc_shared import messages as m
from bc_shared.billing import CHRONICLE, DAILY, DIFFICULTIES, LESSON
from bc_shared.keys import BOARD, MOVES
from bc_shared.names import listed

WIDEST_LOBBY, WIDEST_CAMP = 156, 110
NARROWEST_IN_TWO = 66  # columns, for the menu to stand beside the chosen game
WIDEST_MENU = 76  # columns, for the lines about the games as well as their titles
NEXT = "n"  # the key that picks the game that is suggested
DISCARD, MORE = "x", "o"
MARKS = {"won": "✓", "par": "✓✓"}


class LobbyMode(Mode):
    is_the_lobby = True

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui)
        self._setting = ""  # the key of the one that the arrows change
        self._browsing = False  # the menu of games stays up, even if it has come to a campaign
        self._on_a_map = False  # the last pick was of a map, though picking the chronicle may go on with one
        self.more = False  # the page of maps and variations is open
        self.turner: Entry | None = None  # the entry that turns the page, while the cursor is on it
        self._refused = 0  # how many options in a row the server has not moved to, so the next press skips them
        self._asked_from: tuple[str, str, int] | None = None
        self._targets: list[tuple[Rect, Callable[[], None]]] = []

    def press(self, key: str) -> None:
        lobby, letter = self.session.seating.lobby, MOVES.get(key, "")
        if key in ("enter", "space") and not self.turner:
            act(self.session, "start")
        elif (
            key in ("enter", "space")
            or (key == "escape" and self.more)
            or (lobby and key == MORE and not self.in_camp(lobby))
        ):
            self.turn_page()
        elif key == "escape" and self.session.seating.aside:
            act(self.session, m.PUT_ASIDE)
        elif lobby and key == "escape" and self.in_camp(lobby) and self.session.leading:
            self._browsing = True
        elif lobby and lobby.goes_on and self._browsing and (letter in ("E", "W") or key in ("tab", "backtab")):
            self._browsing, self.more, self.turner = False, False, None
        elif lobby and letter in ("N", "S") and not self.in_camp(lobby):
            if (games := games_of(lobby)) and self.session.leading:
                self._browsing = True
                menu = entries(lobby, games, more=self.more)
                open_ = [entry for entry in menu if entry.value and entry.title and not entry.closed]
                here = next((entry.value for entry in open_ if self.is_chosen(entry, lobby, games)), "")
                if values := [entry.value for entry in open_]:
                    self.move_to(open_[self._next(GAME, here, values, 1 if letter == "S" else -1)])
            elif games and self.session.seating.you:
                self.ui.remark("The leader picks the game.")
        elif lobby and (letter or key in ("tab", "backtab")):
            moves_on = not letter or (self.in_camp(lobby) and letter in ("E", "W"))
            if (setting := self.picked(lobby)) and not moves_on:
                self._change(setting, 1 if letter in ("E", "S") else -1)
            elif setting:
                yours, direction = self.yours(lobby), 1 if key == "tab" or letter == "E" else -1
                self._setting = yours[(yours.index(setting) + direction) % len(yours)].key
        elif key == NEXT and lobby and self.session.leading and self.session.past.should_learn(lobby):
            self.more, self.turner = False, None
            self.session.choose_game({GAME: LESSON})
        elif key == DISCARD and lobby and (game := _own_pick(lobby)):
            self._asked_from = None
            act(self.session, "choose", (m.DISCARD, game.id))
        elif key in (RECORDS, REPLAYS):
            self.ui.open(Records(self.ui) if key == RECORDS else ReplayBrowser(self.ui))
        else:
            press_common(self.ui, key)

    def click(self, x: int, y: int) -> None:
        if action := next((action for area, action in self._targets if area.holds(x, y)), None):
            action()

    def in_camp(self, lobby: m.Lobby) -> bool:
        return lobby.goes_on and not self._browsing

    def is_chosen(self, entry: Entry, lobby: m.Lobby, games: m.Choice) -> bool:
        if self.turner:
            return entry == self.turner
        if lobby.continues and not (self._on_a_map and lobby.goes_on):
            return (entry.key, entry.value) == (m.CONTINUE, lobby.continues)
        return (entry.key, entry.value) == (GAME, games.value)

    def turn_page(self) -> None:
        self.more, self.turner, self._asked_from = not self.more, None, None
        lobby = self.session.seating.lobby
        if lobby and (games := games_of(lobby)) and self.more and self.session.leading:
            menu = entries(lobby, games, more=True)
            if not any(self.is_chosen(entry, lobby, games) for entry in menu):
                self.move_to(next((entry for entry in menu if entry.value and entry.key == GAME), menu[0]))

    def move_to(self, entry: Entry) -> None:
        self.turner = entry if entry.key == PAGE else None
        if self.turner or (lobby := self.session.seating.lobby) is None:
            return
        self._on_a_map = entry.key == GAME and (self._on_a_map or entry.value == CHRONICLE)
        if entry.key == GAME and _leaves_its_difficulty(lobby, entry.value):
            act(self.session, "choose", ("rules", "classic"))
        act(self.session, "choose", (entry.key, entry.value))

    def choose(self, choice: m.Choice, option: str | None) -> None:
        self._setting = choice.key
        if option:
            act(self.session, "choose", (choice.key, option))

    def yours(self, lobby: m.Lobby) -> list[m.Choice]:
        """The settings that this player may change."""
        seated, leading = self.session.seating.you, self.session.leading
        settings = [] if self.turner else settings_of(lobby, more=self.more)
        return [choice for choice in settings if seated and (leading or choice.personal)]

    def picked(self, lobby: m.Lobby) -> m.Choice | None:
        yours = self.yours(lobby)
        return next((choice for choice in yours if choice.key == self._setting), yours[0] if yours else None)

    def _change(self, choice: m.Choice, direction: int) -> None:
        self._setting = choice.key
        if options := open_options(choice):
            act(self.session, "choose", (choice.key, options[self._next(choice.key, choice.value, options, direction)]))

    def _next(self, key: str, value: str, options: list[str], direction: int) -> int:
        asking = (key, value, direction)
        self._refused = self._refused + 1 if asking == self._asked_from else 0
        self._asked_from = asking
        return ((options.index(value) if value in options else 0) + (1 + self._refused) * direction) % len(options)

    def draw(self, canvas: Canvas) -> None:
        self._targets = []
        seating = self.session.seating
        if (lobby := seating.lobby) is None:
            return
        status, keys = footer(canvas.width, canvas.height)
        columns = min(WIDEST_CAMP if self.in_camp(lobby) else WIDEST_LOBBY, status.width)
        left, top = (canvas.width - columns) // 2, draw_logo(canvas)
        talk = self.ui.screen.message_log.talk(columns, 2 if canvas.height < 30 else 4) if canvas.height >= 12 else []
        warnings = paragraphs(((warning, "orange") for warning in lobby.warnings), columns)
        players = [*warnings[: canvas.height // 4], *players_lines(seating, lobby, columns)]
        body = Rect(left, top, columns, status.y - top - len(talk) - len(players))
        canvas.lines(left, body.bottom, [*players, *talk])
        if self.in_camp(lobby):
            settings = settings_of(lobby, more=False)
            self._offer(draw_camp(canvas, body, lobby, settings, self.picked(lobby)), lobby)
        elif columns >= NARROWEST_IN_TWO:
            menu_width = MENU if columns < 2 * WIDEST_MENU else WIDEST_MENU
            self._draw_menu(canvas, body._replace(width=menu_width), lobby)
            self._draw_game(canvas, body._replace(x=left + menu_width + 2, width=columns - menu_width - 2), lobby)
        else:
            settings = settings_of(lobby, more=self.more)
            rows = max(1, min(max(9, body.height * 2 // 5), body.height - 5 - len(settings)))
            self._draw_menu(canvas, body._replace(height=rows), lobby)
            self._draw_game(canvas, body._replace(y=top + rows + 1, height=body.height - rows - 1), lobby)
        lines = wrapped([(self.ui.urgent() or self.status(seating, lobby), "yellow")], columns)[: status.height]
        canvas.lines(left, status.bottom - len(lines), lines)
        past = [(BOARD, "daily"), (RECORDS, "records"), (REPLAYS, "replays")]
        if lines and line_width(lines[-1]) + 2 + (needed := keys_width(past)) <= columns:
            draw_keys(canvas, Rect(left + columns - needed, status.bottom - 1, needed, 1), past)
        draw_keys(canvas, keys._replace(x=left, width=columns), self.key_list(lobby))

    def _draw_menu(self, canvas: Canvas, area: Rect, lobby: m.Lobby) -> None:
        if (games := games_of(lobby)) is None:
            return
        menu = roomiest(lobby, games, area.height, more=self.more, explained=area.width >= WIDEST_MENU)
        chosen = [entry for entry in menu if self.is_chosen(entry, lobby, games)]
        marks = {name: MARKS[mark] for name, mark in words.marks(self.session.past.book.results).items()}
        for row, entry in draw_menu(canvas, area, menu, chosen, marks):
            if entry.key == PAGE or self.session.leading:
                self._targets.append((row, self.turn_page if entry.key == PAGE else partial(self.move_to, entry)))

    def about(self, lobby: m.Lobby) -> list[Run]:
        """The chosen game's title, the line about it, and any record at it."""
        games, sample = games_of(lobby), " (a sample)" if lobby.preview and lobby.preview.sample else ""
        waiting = next((game for game in lobby.waiting if game.id == lobby.continues), None)
        said = [
            (lobby.title + sample, "white"),
            (described(waiting) if waiting else games.about if games else "", "plain"),
        ]
        if games and not waiting and (record := words.about_map(self.session.past.book.results, games.value, lobby)):
            said.append((record, "green"))
        return said

    def _draw_game(self, canvas: Canvas, area: Rect, lobby: m.Lobby) -> None:
        if self.turner:
            canvas.lines(area.x, area.y, wrapped([(self.turner.about, "plain")], area.width)[: max(0, area.height)])
            return
        settings, yours = settings_of(lobby, more=self.more), self.yours(lobby)
        self._offer(draw_game(canvas, area, lobby, self.about(lobby), settings, yours, self.picked(lobby)), lobby)

    def _offer(self, spots: list[Spot], lobby: m.Lobby) -> None:
        """Those of this player's settings can be clicked."""
        yours = self.yours(lobby)
        for area, choice, option, direction in spots:
            if choice in yours:
                effect = partial(self._change, choice, direction) if direction else partial(self.choose, choice, option)
                self._targets.append((area, effect))

    def status(self, seating: m.Seating, lobby: m.Lobby) -> str:
        if self.turner:
            return "Press Enter to turn the page."
        if self.session.may_go:
            return free_to_go(self.session)
        if lobby.goes_on and seating.waits and seating.you and lobby.awaited:
            others = listed([player.name for player in self.session.holdouts()])
            return "Press Enter when you are ready." if seating.you in lobby.awaited else f"Waiting for {others}."
        if not (self.session.leading or seating.aside or lobby.continues) and seating.you and _is_daily(lobby):
            return "Press Enter to come along. It may be your first try, so nobody starts it for you."
        if seating.aside and self.session.leading:
            return "Press Enter to start. This is a side table: nobody else can join."
        if lobby.starts_at > len(seating.players):
            return f"The game starts when {lobby.starts_at} are seated."
        if self.session.leading and self.session.past.should_learn(lobby):
            return "Press Enter to start. New here? n picks a five-minute lesson."
        leader = next((player.name for player in seating.players if player.seat == seating.leader), "a player")
        return "Press Enter to start." if self.session.leading else f"Waiting for {leader} to start."

    def key_list(self, lobby: m.Lobby) -> Keys:
        in_camp = self.in_camp(lobby)
        keys = [("enter", "open" if self.turner else "start")] if self.session.leading else []
        if self.session.leading and not in_camp:
            keys.append(("up down", "game"))
        if self.session.leading and self.session.past.should_learn(lobby) and not self.session.seating.aside:
            keys.insert(1, (NEXT, "lesson"))
        if self.session.seating.you and not self.session.leading:
            keys.append(("enter", "start" if _is_daily(lobby) else "ask to start"))
        if lobby.goes_on and lobby.awaited and self.session.seating.you:
            keys[0] = ("enter", "ready")
            keys += [(STAND_IN_KEY, "bot")] if self.session.may_go and on_key(self.session, STAND_IN_KEY) else []
        if self.session.seating.aside and not self.more:
            keys.insert(1, ("escape", "main table"))
        elif _is_daily(lobby) and not lobby.continues:
            keys.insert(1, (BOARD, "board"))
        if lobby.goes_on and not in_camp:
            keys.append(("tab", "prepare for it"))
        elif picked := self.picked(lobby):
            keys.append(("up down" if in_camp else "left right", picked.label.lower()))
            if len(self.yours(lobby)) > 1:
                keys.append(("left right", "other choices") if in_camp else ("tab", "next setting"))
        if not in_camp:
            keys.append(("escape", "back") if self.more else (MORE, "more"))
        if self.session.leading and in_camp:
            keys.append(("escape", "games"))
        elif _own_pick(lobby) and not in_camp:
            keys.insert(2, (DISCARD, "discard"))
        return [*keys, ("t", "talk"), ("?", "keys"), ("q", "quit")]


def _own_pick(lobby: m.Lobby) -> m.WaitingGame | None:
    return next((game for game in lobby.waiting if game.id == lobby.continues and game.yours), None)


def games_of(lobby: m.Lobby) -> m.Choice | None:
    return next((choice for choice in lobby.choices if choice.key == GAME), None)


def _is_daily(lobby: m.Lobby) -> bool:
    return (games := games_of(lobby)) is not None and games.value == DAILY


def _leaves_its_difficulty(lobby: m.Lobby, map_name: str) -> bool:
    """Each game has presets of its own: easy Curfew, carried to the city, would be no classic night."""
    games, rules = games_of(lobby), next((choice for choice in lobby.choices if choice.key == "rules"), None)
    if not (games and rules) or rules.value == "classic" or title_of(rules) not in DIFFICULTIES:
        return False
    scenarios = {option: detail.scenario for option, detail in zip(games.options, games.details, strict=False)}
    return scenarios.get(map_name) != scenarios.get(games.value)
