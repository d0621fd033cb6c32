"""A game in progress at a table: it takes orders, resolves turns when they are due, and tells everyone."""

from bc_server.rooms.effects import Effect, Save, Send
from bc_server.rooms.match import Match
from bc_server.rooms.pacing import Pacing
from bc_server.rooms.roster import Client, Roster
from bc_server.rooms.save_records import OrderCancelled, StartRecord, framed
from bc_server.rooms.view_updates import ViewUpdates
from bc_shared.messages import Cancel, Draft, Notice, Play, Stand, Status, Terrain
from bc_shared.orders import Order, OrderError

# News of who is ready waits this long, in seconds: if the turn resolves first, it is never sent.
GATHER = 0.2


class RunningGame:
    def __init__(
        self, start: StartRecord, match: Match, roster: Roster, out: list[Effect], turn_timer: float, now: float
    ) -> None:
        self.start = start
        self.match = match
        self.pacing = Pacing(match, roster, turn_timer, now)
        self.wake_at: float | None = None
        self._roster = roster
        self._out = out
        self._tell_at: float | None = None
        self._saved_standing = dict(match.standing)

    def save_turn(self) -> None:
        self._saved_standing = dict(self.match.standing)
        self._out.append(Save(framed(self.match.turn_record())))

    def welcome(self, client: Client) -> None:
        client.view = None
        self._out.append(Send(client, Terrain(self.start.game, self.match.world.board.legend)))
        self._out.append(Send(client, ViewUpdates(self.match, self._roster).view(client)))

    def take(self, client: Client, message: Play | Draft | Stand | Cancel, now: float) -> None:
        """Raises OrderError, and then nothing has changed."""
        match, seat, player = self.match, client.seat, self._roster.player(client)
        turn = match.world.turn
        # Turns fly by under a standing order, so whoever interrupts one cannot name the present turn.
        interrupts = seat in match.standing and isinstance(message, Stand | Cancel)
        on_time = message.turn == turn or interrupts
        given = seat in match.orders and seat not in match.standing
        if isinstance(message, Cancel):
            if on_time:
                match.take_back(seat)
                player.draft = ()
            client.statuses[seat] = Status(seat, "unknown")  # so that the answer is sent even if nothing changed
            self._tell_at = now
        elif isinstance(message, Draft):
            if on_time and not given:
                player.draft = match.game.plan(seat, Order(message.steps, message.acts))
            return  # drafting alone does not show that a player will ever finish
        elif not on_time:
            when = "too late" if message.turn < turn else "too early"
            raise OrderError(f"That order is {when}: it is for turn {message.turn}, and this is turn {turn}.")
        elif given:
            raise OrderError(f"You have already given your order for turn {turn}. Take it back first.")
        elif isinstance(message, Stand):
            match.stand(seat, message.order, message.at)
        else:
            match.give(seat, Order(message.steps, message.acts))
        player.misses, player.bot_plays = 0, False

    def advance(self, now: float) -> None:
        """Do whatever is due, but at most one turn, so that other rooms get their share."""
        self._save_cancellations()
        due = self.pacing.due(now)
        if due is not None and due <= now:
            for text in self.pacing.expire(now):
                self._out.extend(Send(client, Notice(text)) for client in self._roster.clients)
            if not self.pacing.waiting_for():
                self._resolve(now)
            due = self.pacing.due(now)
            if self.pacing.deadline is not None:
                self._tell_at = now  # someone on a standing order has started the timer already
        if self._tell_at is not None and self._tell_at <= now:
            self._tell_at = None
            updates = ViewUpdates(self.match, self._roster)
            for client in self._roster.clients:
                if pace := updates.pace(client, self.pacing.deadline, now):
                    self._out.append(Send(client, pace))
        self.wake_at = due if self._tell_at is None else self._tell_at if due is None else min(due, self._tell_at)

    def schedule_status(self, now: float) -> None:
        """Something may have changed that the table should hear of."""
        if self._tell_at is None:
            self._tell_at = now + GATHER

    def _save_cancellations(self) -> None:
        """Or a restart would bring the old order back. Whatever replaced it, its client will send again."""
        for seat, standing in list(self._saved_standing.items()):
            if self.match.standing.get(seat) is not standing:
                del self._saved_standing[seat]
                self._out.append(Save(framed(OrderCancelled(seat))))

    def _resolve(self, now: float) -> None:
        self.match.resolve()
        self.pacing.open_turn(now)
        self.save_turn()
        updates = ViewUpdates(self.match, self._roster)
        self._out.extend(Send(client, updates.view(client)) for client in self._roster.clients)
        self._tell_at = None
