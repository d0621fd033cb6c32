"""Playing: building this turn's plan a key at a time, and giving standing orders."""

from time import monotonic

from bc_client.screen.canvas import Canvas
from bc_client.screen.game_screen import Dressing, Keys
from bc_client.screen.mapview import Overlay
from bc_client.screen.modes.base import MOVES, Desk, Mode
from bc_client.screen.modes.common import press_common
from bc_client.screen.modes.cursor import Cursor, Errand
from bc_client.screen.modes.pages import key_label
from bc_client.screen.modes.reflexes import Reflexes, is_alarming
from bc_client.screen.sketch import Sketch, draw_path
from bc_client.screen.typeset import Line, width
from bc_client.wording import listed
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.grid import PAUSE, Pos
from bc_shared.orders import Act, OrderError
from bc_shared.setting import Command
from bc_shared.view import Action, View

FEW_ACTIONS = 3


class Planning(Mode):
    def __init__(self, desk: Desk, board: Board, view: View) -> None:
        super().__init__(desk)
        self.board, self.view = board, view
        self._sketch = Sketch(board, view)
        self._stopped = ""
        self._reflexes = Reflexes()

    def open_turn(self, view: View, stopped: str) -> None:
        if view.turn != self.view.turn or view.you != self.view.you:
            if stopped or is_alarming(self.board, self.view, view):
                self._reflexes.brake()
            if self.session.missed:
                self._reflexes.turn_missed(monotonic())
            if isinstance(self.desk.modes[-1], Aiming):
                self.desk.close()
            self._sketch = Sketch(self.board, view)
        elif self.session.awaiting and self._sketch.parts:
            self.session.draft(self._sketch.order)  # the server may have restarted without it
        self.view, self._stopped = view, stopped

    def press(self, key: str) -> None:
        session, now = self.session, monotonic()
        if self._holds_back(key, now):
            return
        if key in MOVES or (key == PAUSE and self.board.setting.pauses):
            self._step(MOVES.get(key, PAUSE))
        elif key in ("enter", "space"):
            if session.awaiting and (self._sketch.parts or not self._reflexes.is_habit(now)):
                session.play(self._sketch.order)
        elif key in ("backspace", "escape"):
            self._undo(everything=key == "escape")
        elif command := next((c for c in self.board.setting.commands if c.key == key), None):
            self._command(command)
        elif session.awaiting and (action := next((a for a in self._sketch.offered() if a.key == key), None)):
            self._act(action)
        elif session.awaiting and (action := next((a for a in self.view.hud.actions if a.key == key), None)):
            self._add(Act(action.name))  # to be told why not
        elif key in ("x", "!"):
            errand = Errand("look") if key == "x" else Errand("ping", lambda pos: session.send(m.Ping(pos)))
            self.desk.open(Cursor(self.desk, errand, self.board, self.view, on_something=True))
        elif key == "p":
            session.send(m.Pause(not session.seating.paused_by))
        else:
            press_common(self.desk, key)

    def _holds_back(self, key: str, now: float) -> bool:
        """Whether the key would give an order for a turn that the player has not taken in."""
        screen, reflexes = self.desk.screen, self._reflexes
        offers: tuple[Command | Action, ...] = (*self.board.setting.commands, *self.view.hud.actions)
        is_step, is_offer = key in MOVES or key == PAUSE, any(offer.key == key for offer in offers)
        held = reflexes.is_held_into_danger(key, now, double_tap_is_meant=is_offer)
        unseen = screen.in_suspense
        screen.skip_animation()
        if not (is_step or is_offer or key in ("enter", "space")):
            return False
        if held:
            self.desk.remark("Look out! Let go of the key, then choose.")
        elif reflexes.is_for_the_missed_turn(now) or (self.session.doing == m.BOT and not self.session.given):
            reflexes.brake()
        else:
            return unseen and not is_step
        return True

    def click(self, x: int, y: int) -> None:
        travel = next((command for command in self.board.setting.commands if command.aimed), None)
        if travel and self.view.you and (pos := self.desk.screen.map.tile_under(x, y)) and self.board.glyph(pos):
            self._stand(travel, pos)

    def _step(self, letter: str) -> None:
        if self.session.standing:
            self.session.take_back()
            self._reflexes.brake()
        elif self.session.awaiting:
            self._add(letter)

    def _add(self, part: str | Act) -> None:
        try:
            self._sketch.add(part)
        except OrderError as error:
            self.desk.remark(str(error))
            return
        if self._sketch.complete:
            self.session.play(self._sketch.order)
            self._reflexes.plan_sent_itself(monotonic())
        else:
            self.session.draft(self._sketch.order)

    def _undo(self, *, everything: bool) -> None:
        self._sketch.undo(everything=everything)
        if not self.session.awaiting and self.view.you:
            self.session.take_back()
        if self.view.you:
            self.session.draft(self._sketch.order)

    def _command(self, command: Command) -> None:
        if self.view.you is None:
            return
        if command.aimed:
            errand = Errand(command.name, lambda pos: self._stand(command, pos))
            self.desk.open(Cursor(self.desk, errand, self.board, self.view, on_something=False))
        else:
            self._stand(command, None)

    def _stand(self, command: Command, at: Pos | None) -> None:
        if at and (tile := self.board.tile(at)).touch == "block":
            self.desk.remark(f"You cannot stand in the {tile.name}.")
            return
        self._sketch.undo(everything=True)
        self.session.stand(command.name, at)

    def _act(self, action: Action) -> None:
        if not action.aimed:
            self._add(Act(action.name))
            return
        sketch = self._sketch
        errand = Errand(
            action.name,
            choose=lambda pos: self._add(Act(action.name, pos)),
            fault=lambda pos: sketch.aim_fault(action, pos),
            radius=action.radius,
            under=self._overlay,
            favourites=sketch.likely_aims(action) or action.targets,
        )
        if action.targets is not None and len(action.targets) == 1:
            self._add(Act(action.name, action.targets[0]))
        else:
            self.desk.open(Aiming(self.desk, errand, self.board, self.view, on_something=True))

    def draw(self, canvas: Canvas) -> None:
        self.desk.screen.draw(
            canvas, self.board, self.view, Dressing(self._status(canvas.width), self._keys(), self._overlay())
        )

    def _overlay(self) -> Overlay:
        overlay = Overlay()
        for thing in self.view.things:
            status = self.session.statuses.get(thing.seat)
            if status and status.plan and (thing.seat != self.view.seat or self.session.standing):
                draw_path(overlay, thing.pos, status.plan)
        self._sketch.draw(overlay)
        return overlay

    def _status(self, columns: int) -> Line:
        session, view = self.session, self.view
        if self.desk.screen.in_suspense:
            return [("The turn is playing out. Any key skips it.", "dim")]
        if view.outcome:
            return []
        if paused_by := session.seating.paused_by:
            return [(self.desk.urgent() or f"Paused by {paused_by}. Anyone can press p to resume.", "alarm")]
        timer = self.desk.timer()
        if urgent := self.desk.urgent():
            return [*timer, (urgent, "yellow")]
        if session.doing == m.BOT:
            return [("A bot is playing for you. Press any key to take over.", "alarm")]
        slow = session.slow_players()
        if session.awaiting:
            lead = f"Stopped: {self._stopped}." if self._stopped else f"Waiting for {listed(['you', *slow])}."
            summary = self._sketch.summary()
            if width(lead + summary) + 7 > columns:  # the plan comes first where both will not fit
                lead = "" if self._sketch.parts else self._stopped.capitalize() or "Your move."
            return [(lead, "white"), *timer, (f"  {summary}" if lead else summary, "magenta")]
        doing = session.given.order if isinstance(session.given, m.Stand) else session.doing
        labels = {command.name: f"{command.doing.capitalize()}. " for command in self.board.setting.commands}
        lead = labels.get(doing) or ("Ready. " if view.you else "You are a ghost. " if view.seat else "Watching. ")
        return [(lead, "cyan"), (f"Waiting for {listed(slow)}." * bool(slow), "white"), *timer]

    def _keys(self) -> Keys:
        session = self.session
        always = [("x", "look"), ("t", "talk"), ("!", "ping"), ("p", "pause"), ("?", "help")]
        if not self.view.seat:
            return [("x", "look"), ("t", "talk"), ("m", "history"), ("q", "quit"), ("?", "help")]
        commands = [(key_label(command.key), command.name) for command in self.board.setting.commands]
        if session.awaiting:
            actions = [(key_label(action.key), action.name) for action in self._sketch.offered()]
            go = [("Enter", "go"), ("Bksp", "undo")] if self._sketch.parts else [("Enter", "wait")]
            # The line is cut from the end, and an action is easier to forget than the arrows are.
            arrows = ("←↑↓→", "plan")
            first = [go[0], *actions, arrows, *go[1:]] if len(actions) > FEW_ACTIONS else [arrows, *go, *actions]
            return [*first, *commands[:2], *always[:2], *commands[2:], *always[2:]]
        if self.view.you:
            return [("Esc", "stop" if session.standing else "take back"), *commands[:2], *always]
        return always


class Aiming(Cursor):
    """A cursor that belongs to one turn's plan, and goes when that turn does."""
