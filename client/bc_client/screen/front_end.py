"""The full-screen front end: it hands messages to the screen, and keys to the mode in charge."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from bc_client import clock
from bc_client.attention import CALL, Attention, waits_for_you_alone
from bc_client.front_end import FrontEnd
from bc_client.link.connection import Connectivity
from bc_client.records.replay_files import command_to_watch
from bc_client.screen.banner import draw_progress, draw_question
from bc_client.screen.display import Display
from bc_client.screen.drawing.canvas import Canvas
from bc_client.screen.drawing.typeset import WIDEST_PROSE, width
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.cursor import Cursor
from bc_client.screen.modes.daily import DailyBoard
from bc_client.screen.modes.ending import EndingMode
from bc_client.screen.modes.invitation import INVITE, Invitation
from bc_client.screen.modes.key_guard import AFTERTHOUGHT, EnterGuard
from bc_client.screen.modes.lobby import LobbyMode
from bc_client.screen.modes.pages import Page
from bc_client.screen.modes.past_games import ReplayBrowser
from bc_client.screen.modes.planning import Planning
from bc_client.screen.modes.prompts import Prompt, Quit, Talk
from bc_client.screen.modes.replay_viewer import Viewer
from bc_client.session import Session
from bc_client.table_actions import act
from bc_client.words.comings_and_goings import ComingsAndGoings
from bc_client.words.waiting_games import time_away, when
from bc_client.words.wording import bearing, prize_at, tell_events
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.view import View

HURRIED_ANIMATION = 0.18  # seconds, to keep up with turns that play themselves


class ScreenMode(FrontEnd):
    def __init__(self, session: Session, terminal: Display) -> None:
        super().__init__(session)
        self.ui = UiState(session, terminal)
        self.ui.modes.append(LobbyMode(self.ui))
        self._ended_aside = False
        self._comings_and_goings = ComingsAndGoings(session)
        self._deaf_until = 0.0
        self._enter_guard = EnterGuard(terminal.later)
        self._attention = Attention(session, terminal.ring, terminal.later)

    async def interact(self) -> None:
        await self.ui.terminal.run(self)

    def post_up(self, notice: str) -> None:
        super().post_up(notice)
        self.ui.screen.notice = notice

    def farewell(self) -> None:
        if self.replay:
            print(f"To watch the game again:\n{command_to_watch(self.replay)}")
        if share := self.session.past.share:
            print(f"To paste to friends:\n{share}")

    def draw(self, canvas: Canvas) -> None:
        self.ui.terminal.set_title(f"{CALL} - Blood Chalice" if waits_for_you_alone(self.session) else "")
        self.ui.modes[-1].draw(canvas)
        draw_question(canvas, self.ui)
        draw_progress(canvas, self.session.progress)

    def press(self, key: str) -> None:
        ui, view = self.ui, self.session.view
        is_an_action = view is not None and any(action.key == key for action in view.hud.actions)
        if key == INVITE and self.link and len(ui.modes) == 1 and not is_an_action:
            ui.open(Invitation(ui, self.link))
            return
        if key.startswith("wheel-"):  # it scrolls a page, and does nothing that a key would
            if isinstance(ui.modes[-1], Page | ReplayBrowser):
                ui.modes[-1].press(key)
            return
        if clock.now() < self._deaf_until:
            return
        mode = ui.modes[-1]
        if key != "enter" and not (key == "space" and isinstance(mode, Planning)):
            self._enter_guard.other_input()
            self._press(key)
        elif isinstance(mode, Planning | EndingMode | LobbyMode):
            self._enter_guard.enter(partial(self._press_if_unchanged, key, mode, self._turn))
        else:
            self._enter_guard.note_enter()
            self._press(key)

    @property
    def _turn(self) -> int:
        return self.session.view.turn if self.session.view else 0

    def _press_if_unchanged(self, key: str, mode: Mode, turn: int) -> None:
        if self.ui.modes[-1] is mode and turn == self._turn:
            self._press(key)
            self.ui.terminal.redraw()

    def _press(self, key: str) -> None:
        ui = self.ui
        ui.remark("")
        question = self.session.seating.question
        if self.session.doing == m.BOT and not self.session.given:
            self.session.take_back()
        if key == "c-c" and not isinstance(ui.modes[-1], Quit):
            ui.open(Quit(ui))
        elif key in ("y", "n") and question and question.asks_you and not isinstance(ui.modes[-1], Prompt):
            act(self.session, "yes" if key == "y" else "no")
        else:
            ui.modes[-1].press(key)
        self._report_activity()

    def _report_activity(self) -> None:
        self._attention.touched()
        if isinstance(self.ui.modes[-1], Talk):
            self.session.report_activity(m.TYPING)
        else:
            self.session.report_activity(m.IN_LOBBY if isinstance(self.ui.modes[0], LobbyMode) else m.PRESSING)

    def paste(self, text: str) -> None:
        self.ui.modes[-1].paste(text)
        self._report_activity()

    def click(self, x: int, y: int) -> None:
        self.point(partial(self.ui.modes[-1].click, x, y))

    def point(self, effect: Callable[[], None]) -> None:
        """What the mouse or a finger does, where it stands for no key."""
        if clock.now() < self._deaf_until:
            return
        self._enter_guard.other_input()
        self.ui.remark("")
        effect()
        self._report_activity()

    def show(self, message: m.ServerMessage | Connectivity) -> None:
        ui, session, message_log = self.ui, self.session, self.ui.screen.message_log
        match message:
            case m.Whole() | m.Change() if session.board and session.view:
                self._open_turn(session.board, session.view, message)
            case m.Table():
                for news in self._comings_and_goings.since_last_table():
                    message_log.add(news, "yellow")
                if session.view is None and not isinstance(ui.modes[0], LobbyMode):
                    self._turn_to(LobbyMode(ui))
                    ui.screen.new_game()
                elif isinstance(board := ui.modes[-1], DailyBoard) and board.is_leaving and message.seating.aside:
                    self._turn_to(LobbyMode(ui))
            case m.Terrain() if session.view is None:
                interrupted = ui.modes[0].ending if isinstance(ui.modes[0], EndingMode) else None
                self._turn_to(LobbyMode(ui))
                ui.replay, ui.replay_note = b"", ""
                ui.screen.new_game()
                if interrupted:  # keys that were meant for the ending or the replay must not play the first turn
                    self._deaf_until = clock.now() + AFTERTHOUGHT
                if interrupted and not (self._ended_aside or session.seating.aside):
                    message_log.add(f"The last game is over ({interrupted.headline}). The next has begun.", "yellow")
                if message.resumed and not session.seating.waits:
                    message_log.add("Your unfinished game goes on. To choose another, press q and then l.", "yellow")
            case m.Over() if isinstance(ui.modes[0], Planning):
                message_log.said.clear()
                self._ended_aside = session.seating.aside
                self._turn_to(EndingMode(ui, message.ending, ui.modes[0]))
            case m.RecordingProgress() if message.game == session.game:
                ui.replay_note = message.progress.text
            case m.Recording():
                if message.game == session.game:
                    ui.replay, ui.replay_note = message.replay, self._short_replay_note()
                if isinstance(browser := ui.modes[-1], ReplayBrowser):
                    browser.open_if_fetched()
                elif isinstance(board := ui.modes[-1], DailyBoard) and session.asked_to_watch:
                    board.show_replay(message.replay)
            case m.Recap() if session.board and session.view and message.views:
                message_log.add(time_away(message, session.view.turn), "yellow")
                for before, view in pairwise(message.views):
                    message_log.add_turn(before.turn, tell_events(session.board.legend, view, session.name))
                ui.screen.play_out(session.board, message.views[-1], session.view, None)
            case m.Drawn() if session.drawn and isinstance(planning := ui.modes[0], Planning):
                planning.take_up(session.drawn)
            case m.Pace() if any(status.seat != session.seating.you for status in message.statuses):
                session.forecast_again()
            case m.Error():
                ui.remark(message.message)
            case m.Chat():
                speaker = f"{message.name} (team)" if message.team else message.name
                said = f"{speaker}{f', {when(message.time)}' if message.time else ''}: {message.text}"
                if message.heard:
                    message_log.add_to_history(said, "dim", lasting=True)
                else:
                    message_log.add(said, "cyan", lasting=True)
            case m.Pinged():
                you = session.view and session.view.you
                place = bearing(you.pos, message.at) if you else f"({message.at[0]}, {message.at[1]})"
                what = prize_at(session.view, message.at) or "a tile"
                message_log.add(f"{message.name} pings {what}: {place}.", "cyan")
                ui.screen.ping(message.name, message.at)
            case m.Notice():
                message_log.add(message.text, "yellow")
            case Connectivity(connected=False):
                ui.trouble = message.text
                message_log.add_to_history(message.text, "yellow")
            case Connectivity():
                ui.trouble = ""
                message_log.add(message.text, "yellow")
        self._attention.check()
        ui.terminal.redraw()

    def _short_replay_note(self) -> str:
        """A command that the screen had to wrap could not be pasted."""
        if not self.replay:
            return self.replay_note
        note = f"Watch it again later: {command_to_watch()}"
        return note if width(note) <= WIDEST_PROSE else "The replay is kept. Quit, and its bc-replay command is shown."

    def _turn_to(self, mode: Mode) -> None:
        """Half-typed talk and open pages carry over from one game to the next; these do not."""
        self.ui.modes[0] = mode
        if isinstance(self.ui.modes[-1], Cursor | Viewer | ReplayBrowser | DailyBoard):
            self.ui.close()

    def _open_turn(self, board: Board, view: View, message: m.Whole | m.Change) -> None:
        ui, planning = self.ui, self.ui.modes[0]
        if not isinstance(planning, Planning):
            planning = ui.modes[0] = Planning(ui, board, view)
        elif isinstance(message, m.Change):
            hurried = planning.plays_itself or (not self.session.awaiting and not self.session.slow_players())
            ui.screen.play_out(board, planning.view, view, HURRIED_ANIMATION if hurried and not view.outcome else None)
        planning.open_turn(view, message.stopped)
        ui.screen.hints.notice(board, view, clock.now())
