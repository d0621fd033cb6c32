"""A game in progress at a table: it takes orders, resolves turns when they are due, and tells everyone."""

from bc_server.engine.world import Loadout
from bc_server.rooms.choices import chosen_timer
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.match import Match
from bc_server.rooms.pacing import TYPING_ALLOWANCE, Pacing
from bc_server.rooms.questions import Poll
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.save_records import FORMAT, PlayersRecord, SavedGame, SavedPlayer, StartRecord
from bc_server.rooms.saving import Saver
from bc_server.rooms.state import RoomParts, RoomState
from bc_server.rooms.view_updates import ViewUpdates
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.orders import Order, OrderError

# News of who is ready waits this long, in seconds: if the turn resolves first, it is never sent.
GATHER = 0.2

# Named because a union that is written in place is built anew for every message.
_Ordering = m.Play | m.Draft | m.Stand | m.Cancel
_SignOfLife = m.Active | m.Say | m.Ping | m.Vote


class RunningGame(RoomState):
    def __init__(
        self, parts: RoomParts, start: StartRecord, match: Match, now: float, paused_by: str = "", version: int = FORMAT
    ) -> None:
        """`version` is that of its save."""
        super().__init__(parts)
        self.start = start
        self.match = match
        self.board = match.world.board
        timer = chosen_timer(start.turn_timer, parts.settings.turn_timer, match.game.scenario)
        self.pacing = Pacing(match, self.roster, timer, now)
        self.pacing.paused_by = paused_by
        self._saver = Saver(match, self._players_record(), self.out, version)
        self._tell_at: float | None = None

    def begin(self, played: bytes = b"") -> None:
        self._saver.start(self.start, played)
        self.out.log(f"{self.start.config.map.name} began, for {len(self.roster.players)}")
        self.announce()
        for client in self.roster.clients:
            self.welcome(client, at_ending=False)

    def finish(self) -> FinishedGame:
        world = self.match.world
        self.out.log(f"the game ended on turn {world.turn}: {world.outcome}, seed {world.seed}")
        cut_off = [player.token_hash for player in self.roster.players if player.presence == "away" and player.dropped]
        saved = SavedGame(self.start, self._players_record().seats, self.match)
        self.parts.camp.record(saved)
        finished = FinishedGame(saved, cut_off)
        self.parts.past_games.append(finished)
        self.save_debts()
        return finished

    def save_debts(self) -> None:
        self._saver.players(self._players_record())

    def seat(self, client: Client, returning: Player | None, now: float) -> None:
        match, scenario = self.match, self.match.game.scenario
        capacity = scenario.capacity(match.world.stage) if scenario.takes_latecomers else 0
        player = returning or self.roster.offer_seat(client.name, match.living(), capacity)
        if not self.roster.seated():
            self.pacing.resume(now)
        elif not returning:  # or reconnecting would buy time
            self.pacing.welcome_newcomer(now)
        self.roster.sit(client, player)
        self._saver.players(self._players_record())
        if client.seat > len(match.world.seats):
            camp = self.parts.camp
            in_chronicle = camp.is_playing(self.start.game)
            match.add_seat(camp.latecomers_loadout(player) if in_chronicle else Loadout(dict(player.choices)))
            self._saver.turn()
            self._show_newcomer()

    def _show_newcomer(self) -> None:
        self.announce()  # the name comes before the vampire
        updates = ViewUpdates(self.match, self.roster)
        for client in self.roster.clients:
            # An older program would answer the same turn twice.
            if not client.program or m.REFRESHES in client.features:
                client.view = None
                self.out.send(client, updates.view(client))

    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, _SignOfLife) and not client.program:
            player = self.roster.player(client)
            player.misses = 0
            typing = isinstance(message, m.Say) or message == m.Active(m.TYPING)
            if typing and (client.seat, player) in self.pacing.waiting_for():
                self.pacing.allow(TYPING_ALLOWANCE, now)

    def vacated(self, client: Client, now: float) -> None:
        if (rest := self.roster.seated()) and all(other.program for other in rest):
            self._pause("", now)  # a program may not know to resume

    def evict(self, seat: int, player: Player) -> None:
        if player.client and seat in self.match.orders:  # or the client would send it again from its next seat
            self.out.send(player.client, m.Error("Your order was for the seat that you left.", self.match.world.turn))
        self.match.take_back(seat)
        self.roster.hand_to_bot(player)
        self._saver.players(self._players_record())

    def welcome(self, client: Client, *, at_ending: bool) -> None:
        client.view = None
        self.out.send(client, m.Terrain(self.start.game, self.match.world.board.legend))
        self.out.send(client, ViewUpdates(self.match, self.roster).view(client))

    def allies(self, client: Client) -> list[Client]:
        game = self.match.game
        return [other for other in self.roster.clients if game.scenario.allied(game.world, other.seat, client.seat)]

    def paused_by(self) -> str:
        return self.pacing.paused_by

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, _Ordering):
            self._take_order(client, message, now)
        elif isinstance(message, m.Pause):
            self._pause(client.name if message.on else "", now)
            self.announce()
        elif isinstance(message, m.Vote):
            self._propose_giving_up(client, now)
        else:
            raise Mistake("The game has already begun.")

    def _propose_giving_up(self, client: Client, now: float) -> None:
        if self.parts.question:
            raise Mistake("Another vote is open. Answer that one first.")
        text = f"{client.name} wants to give up this game. {self.match.world.board.legend.forfeit}".strip()
        self.parts.question = poll = Poll(m.GIVE_UP, text, self.roster, self.out, now, self._give_up)
        poll.still_matters = lambda: not self.match.world.outcome
        poll.put(client)
        self.announce()

    def _give_up(self, agreed: bool, now: float) -> None:
        if agreed:
            self.match.give_up()
            self._show_turn(now)

    def _pause(self, by: str, now: float) -> None:
        if by != self.pacing.paused_by:
            self.pacing.paused_by = by
            self.pacing.resume(now)
            self._saver.players(self._players_record())

    def _players_record(self) -> PlayersRecord:
        seats = [SavedPlayer(p.name, p.token_hash, tuple(sorted(p.never_met))) for p in self.roster.players]
        return PlayersRecord(seats, self.pacing.paused_by, self.parts.debts())

    def _take_order(self, client: Client, message: _Ordering, now: float) -> None:
        """Raises OrderError, and then nothing has changed."""
        match, seat, player = self.match, client.seat, self.roster.player(client)
        turn = match.world.turn
        # Turns fly by under a standing order, so whoever interrupts one cannot name the present turn.
        interrupts = seat in match.standing and isinstance(message, m.Stand | m.Cancel)
        on_time = message.turn == turn or interrupts
        given = seat in match.orders and seat not in match.standing
        if isinstance(message, m.Cancel):
            if on_time:
                match.take_back(seat)
                player.draft = ()
            client.statuses[seat] = m.Status(seat, "unknown")  # so that the answer is sent even if nothing changed
            self._tell_at = now
        elif isinstance(message, m.Draft):
            if on_time and not given:
                before, player.draft = player.draft, match.game.plan(seat, Order(message.steps, message.acts))
                if list(player.draft) != list(before) and not client.program:  # a reconnect sends the same again
                    player.misses = 0
                names = [other.name for other in self.roster.players]
                if (remarks := match.forecast(seat, player.draft, names)) is not None:
                    self.out.send(client, m.Forecast(turn, message.steps, message.acts, remarks))
            return
        elif not on_time:
            when = "too late" if message.turn < turn else "too early"
            raise OrderError(f"That order is {when}: it is for turn {message.turn}, and this is turn {turn}.")
        elif given:
            raise OrderError(f"You have already given your order for turn {turn}. Take it back first.")
        elif isinstance(message, m.Stand):
            match.stand(seat, message.order, message.at)
        else:
            match.give(seat, Order(message.steps, message.acts))
        player.misses, player.bot_plays = 0, False

    def advance(self, now: float) -> None:
        """Do whatever is due, but at most one turn, so that other rooms get their share."""
        if self.match.world.outcome:
            return
        self._saver.cancellations()
        due = self.pacing.due(now)
        if due is not None and due <= now:
            for text in self.pacing.expire(now):
                self.out.send_all(self.roster.clients, m.Notice(text))
            if not self.pacing.waiting_for():
                self._resolve(now)
            due = self.pacing.due(now)
            if self.pacing.deadline is not None:
                self._tell_at = now  # someone on a standing order has started the timer already
        if self._tell_at is not None and self._tell_at <= now:
            self._tell_at = None
            updates = ViewUpdates(self.match, self.roster)
            for client in self.roster.clients:
                if pace := updates.pace(client, self.pacing.deadline, now):
                    self.out.send(client, pace)
        if due is None or (self._tell_at is not None and self._tell_at < due):
            due = self._tell_at
        self.wake_at = due

    def schedule_status(self, now: float) -> None:
        """Something may have changed that the table should hear of."""
        if self._tell_at is None:
            self._tell_at = now + GATHER

    def _resolve(self, now: float) -> None:
        self.match.resolve()
        self._show_turn(now)

    def _show_turn(self, now: float) -> None:
        self.pacing.open_turn(now)
        self._saver.turn()
        updates = ViewUpdates(self.match, self.roster)
        for client in self.roster.clients:
            self.out.send(client, updates.view(client))
        self._tell_at = None
