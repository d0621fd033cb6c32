"""What this player knows, kept up to date from the server's messages, and the order they have given."""

from collections.abc import Callable

from bc_client import clock
from bc_client.records.past import Past
from bc_shared import messages as m
from bc_shared.billing import Offer
from bc_shared.board import Board
from bc_shared.codec import Malformed
from bc_shared.diff import patched
from bc_shared.errors import Mistake
from bc_shared.grid import Pos
from bc_shared.orders import Order
from bc_shared.view import SPECTATOR, Ending, Remark, View

ACTIVE_SECONDS = 1.0  # between two reports that a person is at the keys


class Session:
    def __init__(self, send: Callable[[m.ClientMessage], None]) -> None:
        self.send = send
        self.seating = m.Seating(SPECTATOR, 0, (), 0, "", None)
        self.game = ""
        self.par: int | None = None
        self.board: Board | None = None
        self.view: View | None = None
        self.ending: Ending | None = None
        self.replay_received = False
        self.missed = False  # the last turn was played while this player was still thinking
        self.statuses: dict[int, m.Status] = {}
        self.deadline: float | None = None
        self.given: m.Play | m.Stand | None = None  # kept until its turn is played, in case it must be sent again
        self.forecast: tuple[Remark, ...] | None = None  # for the latest draft; None until it has come, or if none will
        self.unanswered_draft: m.Draft | None = None  # only in a game that makes forecasts
        self.question_ends = 0.0
        self.proposing = False  # to give the game up or put it aside, and the vote is not over
        self.drawn: Order | None = None  # this turn's plan as the server has it from an earlier connection
        self.progress = m.Progress()  # of whatever the room is busy with
        self.seat_code = ""
        self.seat_is_kept = True  # its secret is stored, for the next run
        self.past = Past()
        self.refreshed = False  # the latest view is a second look at the same turn, as when someone has joined
        self.daily: m.DailyBoard | None = None  # as it was when last asked for
        self.asked_for_board = False
        self.asked_to_watch = False  # a friend's daily town, which comes as a game or as a Recording
        self._drafted: m.Draft | None = None
        self._rejoined = False
        self._unheard: tuple[str, str] | None = None  # a game and what was proposed for it, until the server answers
        self._reported = (m.PRESSING, float("-inf"))

    def receive(self, message: m.ServerMessage) -> None:
        """Raises Malformed if it does not follow from what came before; reconnecting gets a whole view."""
        if isinstance(message, m.Error) or (isinstance(message, m.Table) and not message.seating.question):
            self.proposing = False
        if isinstance(message, m.Error) or (
            isinstance(message, m.Table) and (message.seating.question or message.seating.waits)
        ):
            self._unheard = None
        if isinstance(message, m.Error | m.Terrain):
            self.asked_to_watch = self.asked_for_board = False
        match message:
            case m.Table():
                self.seating = message.seating
                if question := self.seating.question:
                    self.question_ends = clock.now() + question.seconds
                    self._reported = (m.PRESSING, float("-inf"))  # the very next key may be the answer
                if self.seating.lobby and not self.ending:
                    self.game, self.view, self.given, self._unheard = "", None, None, None
            case m.Terrain():
                if message.game != self.game:
                    self.view = self.ending = self.given = None
                    self.replay_received = False
                self.game, self.board, self.par = message.game, Board(message.legend), message.par
                self._rejoined = True
                if message.day and self.seating.you:
                    self.past.note_try(message.game, message.day)
            case m.Whole() if self.board:
                self._open_turn(message.view, message.statuses)
                if self.given and self.doing == m.THINKING and self._rejoined:
                    self.send(self.given)
                self.refreshed, self._rejoined = not self._rejoined, False
                if self._unheard and self._unheard[0] == self.game and not (self.refreshed or message.view.outcome):
                    self.propose(self._unheard[1])
            case m.Change() if self.view and self.view.turn == message.diff.since:
                self._open_turn(patched(self.view, message.diff), message.statuses)
                self.refreshed = False
            case m.Whole() | m.Change():
                raise Malformed("A view came out of order.")
            case m.Pace():
                self.statuses.update((status.seat, status) for status in message.statuses)
                self.deadline = None if message.timer is None else clock.now() + message.timer
            case m.Error() if self.given and self.given.turn == message.turn:
                self.given = None
            case m.Error() if self.unanswered_draft:
                self.unanswered_draft = None
            case m.Forecast() if m.Draft(message.turn, message.steps, message.acts) == self.unanswered_draft:
                self.forecast, self.unanswered_draft = message.remarks, None
            case m.Drawn() if self.view and self.view.turn == message.turn:
                self.drawn = Order(message.steps, message.acts)
            case m.Past():
                self.past.take_from_table(message, lambda game: self.send(m.Recall(game)))
            case m.DailyBoard():
                self.daily, self.asked_for_board = message, False
            case m.Progress():
                self.progress = message
            case m.Over():
                self.ending = message.ending
                if self.board and self.view:
                    self.past.note_ending(self.game, self.board.legend, self.view, self.ending)
            case m.Recording() if message.game == self.game:
                self.replay_received = True

    def _open_turn(self, view: View, statuses: tuple[m.Status, ...]) -> None:
        self.missed = self.awaiting and self.view is not None and self.view.turn != view.turn
        if self._rejoined or self.view is None or self.view.turn != view.turn:
            self.forecast, self.unanswered_draft, self.drawn = view.hud.forecast, None, None
            self._drafted = None
        self.view, self.deadline = view, None
        self.statuses = {status.seat: status for status in statuses}
        if self.given and (self.given.turn != view.turn or view.outcome):
            self.given = None

    def doing_of(self, seat: int) -> str:
        return self.statuses[seat].doing if seat in self.statuses else m.THINKING

    @property
    def doing(self) -> str:
        return self.doing_of(self.view.seat) if self.view else m.THINKING

    @property
    def standing(self) -> bool:
        """This player is following a standing order."""
        return isinstance(self.given, m.Stand) or self.doing not in (m.THINKING, m.READY, m.BOT, m.GHOST)

    @property
    def awaiting(self) -> bool:
        """The game wants an order from this player. It would take one even while a bot minds the seat."""
        view = self.view
        alive = view is not None and view.outcome is None and view.you is not None
        return alive and self.given is None and self.doing in (m.THINKING, m.BOT)

    @property
    def leading(self) -> bool:
        return self.seating.you != SPECTATOR and self.seating.you == self.seating.leader

    @property
    def next_game(self) -> Offer | None:
        """What the last ending offers."""
        return self.ending.billing.next if self.ending and self.ending.billing else None

    @property
    def goes_on(self) -> bool:
        """The table is between two games of a campaign."""
        return self.seating.lobby is not None and self.seating.lobby.goes_on

    @property
    def other_game(self) -> str:
        """At an ending, the title of what the lobby has picked, if starting would be no rematch."""
        lobby, bill = self.seating.lobby, self.ending.billing if self.ending else None
        if not (lobby and bill):
            return ""
        same_map = any((choice.key, choice.value) == ("map", bill.map) for choice in lobby.choices)
        return "" if same_map and not lobby.continues and bill.day in lobby.title else lobby.title

    def choose_game(self, choices: dict[str, str]) -> None:
        if not self.leading:
            raise Mistake("The leader picks the game.")
        for key, value in choices.items():
            self.send(m.Choose(key, value))

    def name(self, seat: int) -> str:
        """In the game being shown; once it is over, the table's seats are renumbered for the next."""
        names = self.ending.names if self.ending else [player.name for player in self.seating.players]
        return names[seat - 1] if 0 < seat <= len(names) else f"Vampire {seat}"

    def slow_players(self) -> list[str]:
        """The others whom the turn is waiting for."""
        others = (player for player in self.seating.players if player.seat != self.seating.you)
        return [player.name for player in others if self.doing_of(player.seat) == m.THINKING]

    def holdouts(self) -> list[m.PlayerInfo]:
        """The people whom a turn or a camp is waiting for, this player included."""
        lobby, people = self.seating.lobby, [player for player in self.seating.players if player.presence != "bot"]
        if lobby:
            is_camp = bool(lobby.ready) and not self.seating.waits
            return [each for each in people if each.seat in lobby.awaited or (is_camp and each.seat not in lobby.ready)]
        is_on = self.view and not self.view.outcome
        thinking = [each for each in people if is_on and self.doing_of(each.seat) == m.THINKING]
        return [each for each in thinking if each.seat != self.seating.you or self.awaiting]

    @property
    def may_go(self) -> bool:
        """The table has all that it needs from this player, and waits for someone who is away."""
        holdouts = self.holdouts() if self.seating.waits and self.seating.you else []
        is_done = all(each.seat != self.seating.you for each in holdouts)
        is_taken = self.seating.lobby is not None or self.doing != m.THINKING
        return is_done and is_taken and any(each.presence == "away" for each in holdouts)

    @property
    def expects_an_answer(self) -> bool:
        return self.proposing or self.asked_for_board or self.asked_to_watch

    def ask_for_board(self) -> None:
        self.asked_for_board = True
        self.send(m.AskForBoard())

    def watch(self, name: str) -> None:
        self.asked_to_watch = True
        self.send(m.Watch(name))

    def play(self, order: Order) -> None:
        if self.view:
            self._give(m.Play(self.view.turn, order.steps, order.acts))

    def stand(self, command: str, at: Pos | None = None) -> None:
        if self.view:
            self._give(m.Stand(self.view.turn, command, at))

    def draft(self, order: Order) -> None:
        if self.view:
            draft, standing_still = m.Draft(self.view.turn, order.steps, order.acts), self.view.hud.forecast
            if standing_still is not None:
                self.forecast, self.unanswered_draft = None if order.steps or order.acts else standing_still, draft
            self._drafted = draft
            self.send(draft)

    def forecast_again(self) -> None:
        """A friend's plan has changed, and it can change what comes of this one."""
        if self.view and self.view.hud.prizes and self.awaiting:
            self.unanswered_draft = self._drafted or m.Draft(self.view.turn, "", ())
            self.send(self.unanswered_draft)

    def check(self, order: Order) -> None:
        """Ask what an order would do, and no more."""
        if self.view is None or self.view.hud.forecast is None:
            raise Mistake("This game makes no forecasts.")
        self.send(m.Check(self.view.turn, order.steps, order.acts))
        self.unanswered_draft = m.Draft(self.view.turn, order.steps, order.acts)

    def friends_plans(self) -> list[m.Status]:
        others = (status for status in self.statuses.values() if self.view and status.seat != self.view.seat)
        return sorted((status for status in others if status.plan or status.targets), key=lambda status: status.seat)

    def take_back(self) -> None:
        if self.view:
            self.given = None
            self.send(m.Cancel(self.view.turn))

    def report_activity(self, doing: str) -> None:
        """So that the table does not take this player for idle."""
        last_doing, last_time = self._reported
        is_news = doing != last_doing or clock.now() - last_time >= ACTIVE_SECONDS
        if is_news and self.seating.you:
            self._reported = doing, clock.now()
            self.send(m.Active(doing))

    def give_up(self) -> None:
        self.propose(m.GIVE_UP)

    def propose(self, topic: str) -> None:
        self.proposing, self._unheard = True, (self.game, topic)
        self.send(m.Vote(topic, True))

    def answer(self, yes: bool) -> None:
        if self.seating.question is None:
            raise Mistake("There is no vote just now.")
        self.send(m.Vote(self.seating.question.topic, yes))

    def _give(self, order: m.Play | m.Stand) -> None:
        if self.doing == m.BOT or (not self.awaiting and not self.standing):
            self.take_back()
        self.given = order
        try:
            self.send(order)
        except Mistake:
            self.given = None
            raise
