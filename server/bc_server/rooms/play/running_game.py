"""A game in progress at a table: it takes orders, resolves turns when they are due, and tells everyone."""

from contextlib import suppress

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.rooms.campaign.finding import campaign_of
from bc_server.rooms.kept import first_tries
from bc_server.rooms.kept.records import KeptGame, Member, Motion, Plan
from bc_server.rooms.kept.turns import SavedGame
from bc_server.rooms.play.pacing import TYPING_ALLOWANCE, Pacing
from bc_server.rooms.play.recap import recap
from bc_server.rooms.play.saving import Saver
from bc_server.rooms.play.view_updates import ViewUpdates
from bc_server.rooms.table.choices import chosen_timer
from bc_server.rooms.table.roster import Client, Player
from bc_server.rooms.table.state import RoomParts, RoomState
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.orders import Order, OrderError

# News of who is ready waits this long, in seconds: if the turn resolves first, it is never sent.
GATHER = 0.2

# Named because a union that is written in place is built anew for every message.
_Ordering = m.Play | m.Draft | m.Stand | m.Cancel
_SignOfLife = m.Active | m.Say | m.Ping | m.Vote | m.Check


class RunningGame(RoomState):
    kept: KeptGame

    def __init__(self, parts: RoomParts, kept: KeptGame, saved: SavedGame) -> None:
        """The roster must already have a player for each seat."""
        super().__init__(parts)
        self.kept, self.saved, self.match = kept, saved, saved.match
        self.day = saved.opening.billing.day if saved.opening.billing else ""
        self._par = saved.opening.billing.par if saved.opening.billing else None
        self.is_put_aside = False  # its people have agreed to leave it for later
        if parts.settings.waits_in(kept):  # and so it does from now on, whatever the host's flags
            kept.picks = replace(kept.picks, waits=True)
        timer = chosen_timer(kept.picks.timer, parts.settings.turn_timer, self.match.game.scenario)
        self.pacing = Pacing(kept, self.match, self.roster, timer, parts.now)
        self.saver = Saver(parts, kept, self.match)
        self._tell_at: float | None = None
        self._restore_plans()
        if kept.picks.waits:
            self.saver.seen_by([seat for seat in range(1, len(self.roster.players) + 1) if seat not in kept.seen])
            self.let_bots_stand_in()

    def let_bots_stand_in(self) -> None:
        archive = self.parts.archive
        for player in self.roster.players:
            player.bot_plays |= archive.is_stood_in_for(archive.whole(self.kept), player.member)

    def holdouts(self) -> list[Player]:
        return [player for _, player in self.pacing.waiting_for()]

    def open_seats(self) -> list[int]:
        """One that the host has freed, a living bot's, a new one, or a dead bot's."""
        match, scenario, players = self.match, self.match.game.scenario, dict(enumerate(self.roster.players, 1))
        capacity = scenario.capacity(match.world.stage) if scenario.takes_latecomers else 0
        freed = [seat for seat, player in players.items() if player.member and self.parts.is_freed(player.member)]
        bots, living = [seat for seat, player in players.items() if not player.member], match.living()
        added = [len(players) + 1] if len(players) < capacity else []
        return [*freed, *(seat for seat in bots if seat in living), *added, *(s for s in bots if s not in living)]

    def side_of(self, seat: int) -> list[Member]:
        """The people whose plans that seat would see, in a game where some may not."""
        game, players = self.match.game, self.roster.players
        allies = [each for other, each in enumerate(players, 1) if game.scenario.allied(game.world, seat, other)]
        people = (ally.member for ally in allies if ally.member and len(allies) < len(players))
        return [member for member in people if not self.parts.is_freed(member)]

    def sit(self, client: Client, seat: int) -> None:
        assert client.member
        now, roster = self.parts.now, self.roster
        player = roster.players[seat - 1] if seat <= len(roster.players) else roster.add_bot()
        is_new = player.member is not client.member
        if not any(other.client for other in roster.players):
            self.pacing.resume(now)
        elif is_new:  # or reconnecting would buy time
            self.pacing.welcome_newcomer(now)
        roster.sit(client, player)
        self.let_bots_stand_in()
        self.parts.members.introduce(roster.present())
        self.saver.seats()
        self.saver.played_now()
        if is_new:
            self.saver.seen_by([seat])
            self.count_try(client.member)
            self._outfit(seat, player)

    def count_try(self, member: Member) -> None:
        if self.day:
            first_tries.note_beginning(member, self.day, self.kept)
            self.parts.members.save(member)

    def _outfit(self, seat: int, player: Player) -> None:
        """Whoever had the seat before, a newcomer plays with what is their own."""
        match, campaign = self.match, campaign_of(self.parts, self.parts.archive.whole(self.kept))
        had = match.world.seats[seat - 1].loadout if seat <= len(match.world.seats) else None
        loadout = campaign.enlist(player, match, had or Loadout())
        if had is None:
            match.add_seat(loadout)
        elif loadout != had:
            match.outfit(seat, loadout)
        else:
            return
        self.saver.turn()
        self._show_newcomer()

    def _show_newcomer(self) -> None:
        onlookers = [client for client in self.roster.clients if client.view]
        if onlookers:
            self.announce()  # the name comes before the vampire
        updates = ViewUpdates(self.match, self.roster)
        for client in onlookers:
            if not client.program or m.REFRESHES in client.hello.features:  # or it would answer the turn twice
                client.view = None
                self.out.send(client, updates.view(client))

    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, _SignOfLife) and not client.program:
            player = self.roster.player(client)
            player.misses = 0
            typing = isinstance(message, m.Say) or message == m.Active(m.TYPING)
            if typing and (client.seat, player) in self.pacing.waiting_for():
                self.pacing.allow(TYPING_ALLOWANCE, now)

    def vacated(self, player: Player) -> None:
        self.saver.plans()
        self.saver.seen_by([self.roster.players.index(player) + 1])
        self.saver.played_now()
        if (rest := self.roster.seated()) and all(other.program for other in rest):
            self._pause("", self.parts.now)  # a program may not know to resume

    def evict(self, player: Player) -> None:
        seat = self.roster.players.index(player) + 1
        if player.client and seat in self.match.orders:  # or the client would send it again from its next seat
            self.out.send(player.client, m.Error("Your order was for the seat that you left.", self.match.world.turn))
        self.match.take_back(seat)
        self.roster.hand_to_bot(player)
        self.saver.seats()
        self.saver.plans()

    def welcome(self, client: Client, *, resumed: bool = False) -> None:
        client.view = None
        self.out.send(client, m.Terrain(self.kept.id, self.match.world.board.legend, self.day, resumed, self._par))
        self.out.send(client, ViewUpdates(self.match, self.roster).view(client))
        if client.seat in self.kept.seen:
            self._recap(client)
        if self.parts.settings.is_past(self.day):
            self.out.send(client, m.Notice(f"This is the daily town of {self.day}. Today's is in the lobby."))
        plan = self.roster.player(client).plan if client.seat else None
        if isinstance(plan, m.Draft | m.Play) and (plan.steps or plan.acts):
            self.out.send(client, m.Drawn(plan.turn, plan.steps, plan.acts))

    def _recap(self, client: Client) -> None:
        store = self.parts.archive.ledger.store
        if m.RECAP in client.hello.features and (missed := recap(store, self.kept, self.match.game, client.seat)):
            self.out.send(client, missed)
        self.saver.seen_by([client.seat])
        if not self.kept.picks.waits:  # then it is not kept up turn by turn
            del self.kept.seen[client.seat]

    def allies(self, client: Client) -> list[Client]:
        game = self.match.game
        return [other for other in self.roster.clients if game.scenario.allied(game.world, other.seat, client.seat)]

    def teammates(self, client: Client) -> list[Player]:
        game, players = self.match.game, enumerate(self.roster.players, 1)
        return [player for seat, player in players if game.scenario.allied(game.world, seat, client.seat)]

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, _Ordering):
            self._take_order(client, message, now)
        elif isinstance(message, m.Check):
            if message.turn != self.match.world.turn:
                raise OrderError(f"That check is for turn {message.turn}, and this is turn {self.match.world.turn}.")
            self._forecast(client, message)
        elif isinstance(message, m.Ping):
            if not self.match.world.board.glyph(message.at):
                raise Mistake("That tile is not on the map.")
            if client.seat:
                self.match.ping(client.seat, message.at)
            self.parts.tell_the_absent_too(m.Pinged(client.name, message.at), client)
        elif isinstance(message, m.Pause):
            self._pause(client.name if message.on else "", now)
            self.announce()
        elif isinstance(message, m.Vote):
            self._propose(client, message.topic)
        else:
            raise Mistake("The game has already begun.")

    def _propose(self, client: Client, topic: str) -> None:
        if topic == m.GIVE_UP:
            text = f"{client.name} wants to give up this game. {self.match.world.board.legend.forfeit}".strip()
        else:
            text = f"{client.name} wants to leave this game for later, and go to the lobby."
        self._ask(topic, text, client.member)

    def _offer_to_end_a_lost_game(self) -> None:
        game = self.match.game
        if not (self.kept.offered_to_end or self.parts.question) and game.scenario.is_hopeless(game.world):
            self.kept.offered_to_end = True
            self.parts.archive.ledger.save(self.kept)
            self._ask(m.GIVE_UP, "This night can no longer be won. End it now?", None)

    def _ask(self, topic: str, text: str, proposer: Member | None) -> None:
        people = [player.member for player in self.roster.players if player.member]
        if topic == m.GIVE_UP and self.kept.picks.waits:
            self.parts.propose(Motion(topic, text, [proposer.id] if proposer else []))
        else:
            poll = self.parts.ask(topic, text, self.roster.present() if self.kept.picks.waits else people)
            poll.still_matters = lambda: self.parts.state is self
            poll.then = self.give_up if topic == m.GIVE_UP else self._put_aside
            poll.put(proposer)
        self.announce()

    def give_up(self, agreed: bool = True) -> None:
        if agreed and self.roster.present():  # nothing ends at an empty table
            self.match.give_up()
            self._show_turn(self.parts.now)

    def _put_aside(self, agreed: bool) -> None:
        self.is_put_aside = agreed

    def _pause(self, by: str, now: float) -> None:
        if by != self.kept.paused_by:
            self.kept.paused_by = by
            self.pacing.resume(now)
            self.parts.archive.ledger.save(self.kept)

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
                player.plan, player.draft = None, ()
            _tell_again(client, seat)  # as the answer
            self._tell_at = now
        elif isinstance(message, m.Draft):
            if on_time and not given:
                before = list(player.draft)
                self._take_plan(seat, message)
                if list(player.draft) != before and not client.program:  # a reconnect sends the same again
                    player.misses = 0
                    for friend in (each for each in self.allies(client) if each.seat != seat and seat in each.statuses):
                        _tell_again(friend, seat)  # one more sip looks the same, but changes their forecast
                self._forecast(client, message)
            return
        elif not on_time:
            when = "too late" if message.turn < turn else "too early"
            raise OrderError(f"That order is {when}: it is for turn {message.turn}, and this is turn {turn}.")
        elif given:
            raise OrderError(f"You have already given your order for turn {turn}. Take it back first.")
        else:
            self._take_plan(seat, message)
        if player.bot_plays:
            self.parts.archive.end_standing_in(self.parts.archive.whole(self.kept), player.member)
        player.misses, player.bot_plays = 0, False

    def _take_plan(self, seat: int, plan: Plan) -> None:
        """Raises OrderError, and then nothing has changed."""
        player = self.roster.players[seat - 1]
        if isinstance(plan, m.Play):
            self.match.give(seat, Order(plan.steps, plan.acts))
        elif isinstance(plan, m.Stand):
            self.match.stand(seat, plan.order, plan.at)
        else:
            player.draft = self.match.game.plan(seat, Order(plan.steps, plan.acts))
        player.plan = plan

    def _restore_plans(self) -> None:
        pending = self.kept.pending
        if pending and pending.turn == self.match.world.turn:
            for seat in pending.halted:
                self.match.take_back(seat)
            for seat, plan in pending.plans.items():
                with suppress(OrderError):  # a newcomer may since have appeared in its way
                    if seat <= len(self.roster.players):
                        self._take_plan(seat, plan)

    def _forecast(self, client: Client, asked: m.Draft | m.Check) -> None:
        match, seat = self.match, client.seat
        is_drawn = isinstance(asked, m.Draft)
        steps = self.roster.player(client).draft if is_drawn else match.game.plan(seat, Order(asked.steps, asked.acts))
        drafts = {other: player.draft for other, player in enumerate(self.roster.players, 1) if player.draft}
        if (
            remarks := match.forecast(seat, steps, [player.name for player in self.roster.players], drafts)
        ) is not None:
            self.out.send(client, m.Forecast(asked.turn, asked.steps, asked.acts, remarks))

    def advance(self, now: float) -> None:
        """Do whatever is due, but at most one turn, so that other rooms get their share."""
        if self.match.world.outcome or self.is_put_aside:
            return
        self.saver.cancellations()
        due = self.pacing.due(now)
        if due is not None and due <= now:
            for text in self.pacing.expire(now):
                self.parts.tell_all(text)
            if not self.pacing.waiting_for():
                self.match.resolve([seat for seat, player in enumerate(self.roster.players, 1) if player.member])
                self._show_turn(now)
                self._offer_to_end_a_lost_game()
            due = self.pacing.due(now)
            if self.pacing.deadline is not None:
                self._tell_at = now  # someone on a standing order has started the timer already
        if self._tell_at is not None and self._tell_at <= now:
            self._tell_at = None
            self.saver.plans()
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

    def _show_turn(self, now: float) -> None:
        self.pacing.open_turn(now)
        self.saver.turn()
        if self.kept.picks.waits:
            self.saver.seen_by(client.seat for client in self.roster.seated())
        updates = ViewUpdates(self.match, self.roster)
        for client in self.roster.clients:
            self.out.send(client, updates.view(client))
        self._tell_at = None


def _tell_again(client: Client, seat: int) -> None:
    """Have that seat's status sent, even if it has not changed."""
    client.statuses[seat] = m.Status(seat, "unknown")
