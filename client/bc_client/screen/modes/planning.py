"""Playing. Arrows, clicks and Tab only draw a plan, and Enter sends it."""

from collections.abc import Callable
from functools import partial

from bc_client import clock
from bc_client.screen.game.draft import DraftPlan, draw_path, may_travel
from bc_client.screen.game.game_screen import ModeDisplay
from bc_client.screen.game.journey import Journey
from bc_client.screen.game.route import district_of, somewhere_to_look
from bc_client.screen.map.mapview import Overlay
from bc_client.screen.modes.base import MapMode, UiState
from bc_client.screen.modes.common import press_common
from bc_client.screen.modes.cursor import Cursor, CursorPurpose
from bc_client.screen.modes.key_guard import AFTERTHOUGHT, DOUBLE_TAP
from bc_client.screen.modes.plan_line import GO, HOME, REST, TARGET, key_hints, status_line, travel_keys
from bc_client.table_actions import on_key
from bc_client.words.forecast import as_planned
from bc_client.words.wording import prizes_from
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.grid import PAUSE, Pos, letters_between, manhattan
from bc_shared.keys import MOVES
from bc_shared.orders import Act, Order, OrderError
from bc_shared.view import ActionOffer, View

DIAGONALS = ("1", "3", "7", "9")
ORDER_GIVEN = "Your order is given. Esc takes it back."
TRAVEL_PACE = 0.2  # seconds a turn


class Planning(MapMode):
    def __init__(self, ui: UiState, board: Board, view: View) -> None:
        super().__init__(ui)
        self.board, self.view = board, view
        self.draft = DraftPlan(board, view)
        self._stopped = ""
        self._journey: Journey | None = None  # what is left of the one being made
        self._visited: dict[Pos, int] = {}  # by district, the last turn there
        self._turn_missed_at = float("-inf")
        # An Enter that was meant for the screen before must not play this one.
        self._takes_enter_from = clock.now() + (0 if self.session.leading else DOUBLE_TAP)

    @property
    def plays_itself(self) -> bool:
        return self.session.standing or self._journey is not None

    def open_turn(self, view: View, stopped: str) -> None:
        before, self.view = self.view, view
        if view.turn != before.turn or view.you != before.you:
            if self.session.missed:
                self._turn_missed_at = clock.now()
            if isinstance(self.ui.modes[-1], Aiming):
                self.ui.close()
            self.draft = DraftPlan(self.board, view)
            self._stopped = stopped or self._go_on(before)
            if self._stopped:
                self._takes_enter_from = clock.now() + DOUBLE_TAP
        elif self.session.awaiting and self.draft.parts:
            self.session.draft(self.draft.order)  # the server may have restarted without it
        if view.you:
            self._visited[district_of(view.you.pos)] = view.turn

    def _go_on(self, before: View) -> str:
        """With the journey, after a moment. Returns why not, and then draws the way on."""
        if (journey := self._journey) is None:
            return ""
        if not (reason := journey.reason_to_stop(self.board, before, self.view)) and not self.view.outcome:
            self.ui.terminal.later(TRAVEL_PACE, partial(self._take_leg, journey, self.view.turn))
            return ""
        self._journey = None
        if self.session.awaiting and not journey.waits:
            self._redraft(self._draw_to_a_target if journey.seeks else partial(self.draft.route_to, journey.goal))
        return reason

    def _take_leg(self, journey: Journey, turn: int) -> None:
        if journey is self._journey and turn == self.view.turn and self.session.awaiting:
            leg = "" if journey.waits else journey.next_leg(self.board, self.view)
            self._journey = journey.after(leg) if leg or journey.waits else None
            self.session.play(Order(leg))

    def take_up(self, drawn: Order) -> None:
        """A plan from before this client started."""
        if self.draft.is_empty:
            self.draft.redraw(drawn)
            if self.session.awaiting:
                self.session.draft(self.draft.order)

    def press(self, key: str) -> None:
        session = self.session
        if self._holds_back(key):
            return
        if key not in ("enter", "space"):
            self._stopped, self._takes_enter_from = "", 0
        if key in MOVES or (key == PAUSE and self.board.legend.pauses):
            self._step(MOVES.get(key, PAUSE))
        elif key in ("enter", "space"):
            if session.awaiting and not self._journey and clock.now() >= self._takes_enter_from:
                self._go()
        elif key in ("backspace", "escape"):
            self._undo(everything=key == "escape")
        elif key in dict(travel_keys(self.board)) or (key == TARGET and self.board.legend.commands):
            self._draw_for(key)
        elif session.awaiting and (action := next((a for a in self.draft.offered() if a.key == key), None)):
            self._act(action)
        elif session.awaiting and (action := next((a for a in self.view.hud.actions if a.key == key), None)):
            self._add(Act(action.name))  # to be told why not
        elif key in DIAGONALS:
            self.ui.remark("There are no diagonal steps. On the keypad, use 8, 4, 6 and 2.")
        elif key == "x":
            self._point(CursorPurpose("look"))
        elif key == "z":
            self.ui.cycle_zoom(self.board)
        elif (chosen := on_key(session, key)) and chosen.takes == "X Y":
            self._point(CursorPurpose(chosen.name, partial(chosen.do, session), favourites=self._prizes))
        elif chosen and not chosen.takes:
            chosen.do(session, None)
        else:
            press_common(self.ui, key)

    @property
    def _prizes(self) -> list[Pos] | None:
        return [prize.at for prize in prizes_from(self.board, self.view)] or None

    def _point(self, purpose: CursorPurpose, *, on_something: bool = True) -> Cursor:
        self.ui.open(cursor := Cursor(self.ui, purpose, self.board, self.view, on_something=on_something))
        return cursor

    def _route_to(self, pos: Pos) -> None:
        self._redraft(lambda: self.draft.route_to(pos))

    def _holds_back(self, key: str) -> bool:
        """Whether the key was meant for a turn that is over, or would act on one that has not been shown."""
        screen = self.ui.screen
        is_step, is_action = key in MOVES or key == PAUSE, any(action.key == key for action in self.view.hud.actions)
        unseen = screen.in_suspense
        screen.skip_animation()
        if not (is_step or is_action or key in ("enter", "space", TARGET)):
            return False
        is_late = clock.now() - self._turn_missed_at < AFTERTHOUGHT
        return is_late or (self.session.doing == m.BOT and not self.session.given) or (unseen and not is_step)

    def tap(self, pos: Pos) -> None:
        """A finger has no arrows, so a tap beside the end of a plan is one more step, where that can be taken."""
        overlay = self._overlay()
        end, is_mine = overlay.plan_end, overlay.highlights.get(pos)
        is_new_ground = not is_mine and self.board.walkable(pos) and all(thing.pos != pos for thing in self.view.things)
        is_drawing = self.draft.parts and self.session.awaiting and not self.ui.screen.in_suspense
        if is_drawing and end and manhattan(end, pos) == 1 and (is_new_ground or is_mine == "target"):
            try:
                self.draft.add(letters_between(end, pos))
            except OrderError as error:
                if is_mine:
                    return self.ui.remark(str(error))
            else:
                return self.session.draft(self.draft.order)
        return self.click_tile(pos)

    def look_at(self, pos: Pos) -> None:
        self._point(CursorPurpose("look"), on_something=False).click_tile(pos)

    def click_tile(self, pos: Pos) -> None:
        session, screen = self.session, self.ui.screen
        unseen = screen.in_suspense
        screen.skip_animation()
        if unseen or not self.board.glyph(pos) or not self.view.you:
            return
        if self.plays_itself or session.doing == m.BOT:
            self._undo(everything=True)
        elif not session.awaiting:
            self.ui.remark(ORDER_GIVEN)
        else:
            self._stopped, self._takes_enter_from = "", 0
            self._route_to(pos)

    def _redraft(self, change: Callable[[], None]) -> None:
        try:
            change()
        except OrderError as error:
            self.ui.remark(str(error))
        else:
            self.session.draft(self.draft.order)

    def _go(self) -> None:
        if command := self.draft.proposal:
            self.draft.undo(everything=True)
            self.session.stand(command.name)
        elif journey := self.draft.journey:
            self._journey = journey
            self._take_leg(journey, self.view.turn)
        else:
            self.session.play(self.draft.order)

    def _step(self, letter: str) -> None:
        if self.plays_itself:
            self._undo(everything=True)
        elif self.session.awaiting:
            self._add(letter)

    def _add(self, part: str | Act) -> None:
        try:
            self.draft.add(part)
        except OrderError as error:
            capital = isinstance(part, Act) and any(
                action.name == part.name and action.key.isupper() and action.origins is not None
                for action in self.view.hud.actions
            )
            self.ui.remark(f"Is Caps Lock on? {error}" if capital else str(error))
            return
        self.session.draft(self.draft.order)

    def _undo(self, *, everything: bool) -> None:
        self._journey = None
        self.draft.undo(everything=everything)
        if not self.session.awaiting and self.view.you:
            self.session.take_back()
        if self.view.you:
            self.session.draft(self.draft.order)

    def _draw_for(self, key: str) -> None:
        """Tab, and the keys for travel."""
        board, view, draft = self.board, self.view, self.draft
        if not view.you or self.plays_itself:
            return
        if not self.session.awaiting:
            self.ui.remark(ORDER_GIVEN)
        elif key == TARGET:
            self._redraft(self._draw_to_a_target)
        elif key == GO:
            self._point(CursorPurpose("go", self._route_to, favourites=self._prizes), on_something=False)
        elif key == HOME and (chalice := view.chalice):
            self._route_to((chalice.x, chalice.y))
        elif key == REST:
            self._redraft(draft.wait_a_while)
        else:
            self._redraft(lambda: draft.propose(next(each for each in board.legend.commands if each.key == key)))

    def _draw_to_a_target(self) -> None:
        board, view, draft = self.board, self.view, self.draft
        if draft.take_next_target() or not view.you:
            return
        if may_travel(board):
            draft.route_to(somewhere_to_look(board, view, view.you.pos, self._visited), seeks=not self._prizes)
        else:
            draft.propose(board.legend.commands[0])

    def _act(self, action: ActionOffer) -> None:
        if not action.aimed:
            self._add(Act(action.name))
            return
        # A power always asks, so that blood is never spent by habit.
        if action.targets is not None and len(action.targets) == 1 and not action.blood:
            self._add(Act(action.name, action.targets[0]))
            return
        draft = self.draft
        purpose = CursorPurpose(
            action.name,
            choose=lambda pos: self._add(Act(action.name, pos)),
            fault=lambda pos: draft.aim_fault(action, pos),
            radius=action.radius,
            outcome=lambda pos: draft.if_aimed(self.session.name, action, pos),
            allowed=draft.allowed_aims(action) if action.targets or action.range else (),
            under=self._overlay,
            favourites=draft.likely_aims(action) or action.targets,
        )
        self.ui.open(Aiming(self.ui, purpose, self.board, self.view, on_something=not draft.is_aimed_from_self(action)))

    def display(self, columns: int) -> ModeDisplay:
        ui, board, view, draft = self.ui, self.board, self.view, self.draft
        status = status_line(ui, board, view, draft, self._stopped, columns, self._journey)
        keys = key_hints(ui, board, view, draft, self.plays_itself)
        return ModeDisplay(status.line, keys, self._overlay(), warning=status.in_full)

    def foreseen(self) -> View:
        return as_planned(self.view, self.session.forecast or ())

    def _overlay(self) -> Overlay:
        overlay = Overlay()
        places = {info.seat: info.at for info in self.view.party} | {t.seat: t.pos for t in self.view.things if t.seat}
        for seat, status in self.session.statuses.items():
            if (start := places.get(seat)) and (seat != self.view.seat or self.session.standing):
                draw_path(overlay, start, status.plan)
            if seat != self.view.seat:
                overlay.claims += status.targets
        if self._journey:
            draw_path(overlay, self._journey.start, self._journey.letters)
        self.draft.draw(overlay)
        return overlay


class Aiming(Cursor):
    """A cursor that belongs to one turn's plan, and goes when that turn does."""
