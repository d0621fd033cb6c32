"""Playing: building this turn's plan a key at a time, and giving standing orders."""

from bc_client import clock
from bc_client.screen.canvas import Canvas
from bc_client.screen.draft import DraftPlan, draw_path
from bc_client.screen.game_screen import Keys, ModeDisplay
from bc_client.screen.mapview import Overlay
from bc_client.screen.modes.base import Mode, UiState
from bc_client.screen.modes.common import press_common
from bc_client.screen.modes.cursor import Cursor, CursorPurpose
from bc_client.screen.modes.key_guard import KeyGuard, is_alarming
from bc_client.screen.modes.pages import key_label
from bc_client.screen.typeset import Line, width
from bc_client.wording import listed
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.grid import PAUSE, Pos
from bc_shared.keys import MOVES
from bc_shared.legend import Command
from bc_shared.orders import Act, OrderError
from bc_shared.view import ActionOffer, View

FEW_ACTIONS = 3
DIAGONALS = ("1", "3", "7", "9")


class Planning(Mode):
    def __init__(self, ui: UiState, board: Board, view: View) -> None:
        super().__init__(ui)
        self.board, self.view = board, view
        self._draft = DraftPlan(board, view)
        self._stopped = ""
        self._key_guard = KeyGuard()

    def open_turn(self, view: View, stopped: str) -> None:
        if view.turn != self.view.turn or view.you != self.view.you:
            if stopped or is_alarming(self.board, self.view, view):
                self._key_guard.brake()
            if self.session.missed:
                self._key_guard.turn_missed(clock.now())
            if isinstance(self.ui.modes[-1], Aiming):
                self.ui.close()
            self._draft = DraftPlan(self.board, view)
        elif self.session.awaiting and self._draft.parts:
            self.session.draft(self._draft.order)  # the server may have restarted without it
        self.view, self._stopped = view, stopped

    def press(self, key: str) -> None:
        session, now = self.session, clock.now()
        if self._holds_back(key, now):
            return
        if key in MOVES or (key == PAUSE and self.board.legend.pauses):
            self._step(MOVES.get(key, PAUSE))
        elif key in ("enter", "space"):
            if session.awaiting and (self._draft.parts or not self._key_guard.is_habit(now)):
                session.play(self._draft.order)
        elif key in ("backspace", "escape"):
            self._undo(everything=key == "escape")
        elif command := next((c for c in self.board.legend.commands if c.key == key), None):
            self._command(command)
        elif session.awaiting and (action := next((a for a in self._draft.offered() if a.key == key), None)):
            self._act(action)
        elif session.awaiting and (action := next((a for a in self.view.hud.actions if a.key == key), None)):
            self._add(Act(action.name))  # to be told why not
        elif key in DIAGONALS:
            self.ui.remark("There are no diagonal steps. On the keypad, use 8, 4, 6 and 2.")
        elif key in ("x", "!"):
            purpose = (
                CursorPurpose("look") if key == "x" else CursorPurpose("ping", lambda pos: session.send(m.Ping(pos)))
            )
            self.ui.open(Cursor(self.ui, purpose, self.board, self.view, on_something=True))
        elif key == "p":
            session.send(m.Pause(not session.seating.paused_by))
        else:
            press_common(self.ui, key)

    def _holds_back(self, key: str, now: float) -> bool:
        """Whether the key would give an order for a turn that the player has not taken in."""
        screen, guard = self.ui.screen, self._key_guard
        offers: tuple[Command | ActionOffer, ...] = (*self.board.legend.commands, *self.view.hud.actions)
        is_step, is_offer = key in MOVES or key == PAUSE, any(offer.key == key for offer in offers)
        held = guard.is_held_into_danger(key, now, double_tap_is_meant=is_offer)
        unseen = screen.in_suspense
        screen.skip_animation()
        if not (is_step or is_offer or key in ("enter", "space")):
            return False
        if held:
            self.ui.remark("Look out! Let go of the key, then choose.")
        elif guard.is_for_the_missed_turn(now) or (self.session.doing == m.BOT and not self.session.given):
            guard.brake()
        else:
            return unseen and not is_step
        return True

    def click(self, x: int, y: int) -> None:
        travel = next((command for command in self.board.legend.commands if command.aimed), None)
        if travel and self.view.you and (pos := self.ui.screen.map.tile_under(x, y)) and self.board.glyph(pos):
            self._stand(travel, pos)

    def _step(self, letter: str) -> None:
        if self.session.standing:
            self.session.take_back()
            self._key_guard.brake()
        elif self.session.awaiting:
            self._add(letter)

    def _add(self, part: str | Act) -> None:
        try:
            self._draft.add(part)
        except OrderError as error:
            capital = isinstance(part, Act) and any(
                action.name == part.name and action.key.isupper() for action in self.view.hud.actions
            )
            self.ui.remark(f"Is Caps Lock on? {error}" if capital else str(error))
            return
        if self._draft.complete:
            self.session.play(self._draft.order)
            self._key_guard.plan_sent_itself(clock.now())
        else:
            self.session.draft(self._draft.order)

    def _undo(self, *, everything: bool) -> None:
        self._draft.undo(everything=everything)
        if not self.session.awaiting and self.view.you:
            self.session.take_back()
        if self.view.you:
            self.session.draft(self._draft.order)

    def _command(self, command: Command) -> None:
        if self.view.you is None:
            return
        if command.aimed:
            purpose = CursorPurpose(command.name, lambda pos: self._stand(command, pos))
            self.ui.open(Cursor(self.ui, purpose, self.board, self.view, on_something=False))
        else:
            self._stand(command, None)

    def _stand(self, command: Command, at: Pos | None) -> None:
        if at and (tile := self.board.tile(at)).touch == "block":
            self.ui.remark(f"You cannot stand in the {tile.name}.")
            return
        self._draft.undo(everything=True)
        self.session.stand(command.name, at)

    def _act(self, action: ActionOffer) -> None:
        if not action.aimed:
            self._add(Act(action.name))
            return
        draft = self._draft
        purpose = CursorPurpose(
            action.name,
            choose=lambda pos: self._add(Act(action.name, pos)),
            fault=lambda pos: draft.aim_fault(action, pos),
            radius=action.radius,
            under=self._overlay,
            favourites=draft.likely_aims(action) or action.targets,
        )
        if action.targets is not None and len(action.targets) == 1:
            self._add(Act(action.name, action.targets[0]))
        else:
            self.ui.open(Aiming(self.ui, purpose, self.board, self.view, on_something=True))

    def draw(self, canvas: Canvas) -> None:
        self.ui.screen.draw(
            canvas, self.board, self.view, ModeDisplay(self._status(canvas.width), self._keys(), self._overlay())
        )

    def _overlay(self) -> Overlay:
        overlay = Overlay()
        for thing in self.view.things:
            status = self.session.statuses.get(thing.seat)
            if status and status.plan and (thing.seat != self.view.seat or self.session.standing):
                draw_path(overlay, thing.pos, status.plan)
        self._draft.draw(overlay)
        return overlay

    def _status(self, columns: int) -> Line:
        session, view = self.session, self.view
        if self.ui.screen.in_suspense:
            return [("The turn is playing out. Any key skips it.", "dim")]
        if view.outcome:
            return []
        if paused_by := session.seating.paused_by:
            return [(self.ui.urgent() or f"Paused by {paused_by}. Anyone can press p to resume.", "alarm")]
        timer = self.ui.timer()
        if urgent := self.ui.urgent():
            return [*timer, (urgent, "yellow")]
        if session.doing == m.BOT:
            return [("A bot is playing for you. Press any key to take over.", "alarm")]
        slow = session.slow_players()
        if session.awaiting:
            lead = f"Stopped: {self._stopped}." if self._stopped else f"Waiting for {listed(['you', *slow])}."
            summary = self._draft.summary()
            if width(lead + summary) + 7 > columns:  # the plan comes first where both will not fit
                lead = "" if self._draft.parts else self._stopped.capitalize() or "Your move."
            return [(lead, "white"), *timer, (f"  {summary}" if lead else summary, "magenta")]
        doing = session.given.order if isinstance(session.given, m.Stand) else session.doing
        labels = {command.name: f"{command.doing.capitalize()}. " for command in self.board.legend.commands}
        lead = labels.get(doing) or ("Ready. " if view.you else "You are a ghost. " if view.seat else "Watching. ")
        return [(lead, "cyan"), (f"Waiting for {listed(slow)}." if slow else "", "white"), *timer]

    def _keys(self) -> Keys:
        session = self.session
        always = [("x", "look"), ("t", "talk"), ("!", "ping"), ("p", "pause"), ("?", "help")]
        if not self.view.seat:
            return [("x", "look"), ("t", "talk"), ("m", "history"), ("q", "quit"), ("?", "help")]
        commands = [(key_label(command.key), command.name) for command in self.board.legend.commands]
        if session.awaiting:
            actions = [(key_label(action.key), action.name) for action in self._draft.offered()]
            go = [("Enter", "go"), ("Bksp", "undo")] if self._draft.parts else [("Enter", "wait")]
            # The line is cut from the end, and an action is easier to forget than the arrows are.
            arrows = ("←↑↓→", "plan")
            first = [go[0], *actions, arrows, *go[1:]] if len(actions) > FEW_ACTIONS else [arrows, *go, *actions]
            return [*first, *commands[:2], *always[:2], *commands[2:], *always[2:]]
        if self.view.you:
            return [("Esc", "stop" if session.standing else "take back"), *commands[:2], *always]
        return always


class Aiming(Cursor):
    """A cursor that belongs to one turn's plan, and goes when that turn does."""
