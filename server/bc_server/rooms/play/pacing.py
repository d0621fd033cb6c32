"""When a turn resolves: as soon as everyone is ready, and never held up for long by one who is not."""

from math import inf

from bc_server.rooms.kept.records import KeptGame
from bc_server.rooms.match import Match
from bc_server.rooms.table.roster import MISSES_FOR_A_BOT, Player, Roster

STANDING_PACE = 0.2  # seconds a turn, when no person has touched a key
GRACE = 10.0  # seconds that the table waits for a dropped player
TYPING_ALLOWANCE = 10.0  # seconds that the timer is kept from running below, while someone types
MOST_EXTRA = 30.0  # seconds that can be added to one turn's timer


class Pacing:
    def __init__(self, kept: KeptGame, match: Match, roster: Roster, turn_timer: float, now: float) -> None:
        """A game that waits for the absent has no timer, and gives nobody's seat to a bot."""
        self._grace = inf if kept.picks.waits else GRACE
        self.deadline: float | None = None  # of the turn timer, while it runs
        self._last_deadline = 0.0  # which no extra time goes beyond
        self._kept = kept
        self._match = match
        self._roster = roster
        self._turn_timer = 0 if kept.picks.waits else turn_timer
        self._opened_at = self._resumed_at = now

    def open_turn(self, now: float) -> None:
        self._opened_at, self.deadline = now, None
        for player in self._roster.players:
            player.plan, player.draft = None, ()

    def resume(self, now: float) -> None:
        """Time spent paused, or with nobody here, counts against no one."""
        self._resumed_at, self.deadline = now, None

    def allow(self, seconds: float, now: float) -> None:
        """See that a running timer has this long left, as far as this turn's extra time goes."""
        if self.deadline is not None:
            self.deadline = max(self.deadline, min(now + seconds, self._last_deadline))

    def welcome_newcomer(self, now: float) -> None:
        self.allow(self._turn_timer, now)

    def waiting_for(self) -> list[tuple[int, Player]]:
        players, orders = self._roster.players, self._match.orders
        return [
            (seat, players[seat - 1])
            for seat in self._match.living()
            if seat not in orders and not players[seat - 1].bot_plays
        ]

    def due(self, now: float) -> float | None:
        """When something next happens by itself; None if only a player can move things on.

        If that is not in the future, call `expire`.
        """
        attentive = awaited = kept_waiting = False
        grace_ends, orders = inf, self._match.orders
        for seat, player in zip(self._match.world.seats, self._roster.players, strict=False):
            if player.bot_plays:
                if player.client and not seat.creature:
                    attentive = True  # a ghost has nothing to press
            elif seat.creature and seat.number not in orders:
                awaited = True
                if player.client:
                    attentive = True
                else:
                    grace_ends = min(grace_ends, self._grace_ends(player))
            elif player.client:
                attentive = kept_waiting = True
        if self._kept.picks.waits and not awaited:  # the last to give an order may have gone at once
            attentive |= any(player.plan for player in self._roster.players)
        # Bots must not play out the night for a table where everyone has dropped or wandered off.
        if self._kept.paused_by or not attentive:
            self.deadline = None
            return None
        if not awaited:
            self.deadline = None
            return self._opened_at + (STANDING_PACE if self._would_be_a_blur() else 0)
        if not (self._turn_timer and kept_waiting):
            self.deadline = None
            return None if grace_ends == inf else grace_ends
        if self.deadline is None:
            self.deadline = now + self._turn_timer
            self._last_deadline = self.deadline + MOST_EXTRA
        return min(self.deadline, grace_ends)

    def expire(self, now: float) -> list[str]:
        """Deal with those whose time is up. Returns what the table should be told."""
        notices = []
        for seat, player in self.waiting_for():
            if not player.client and now >= self._grace_ends(player):
                player.bot_plays = True
                player.misses += 1
                notices.append(f"A bot plays for {player.name} until they are back.")
            elif self.deadline is not None and now >= self.deadline:
                self._match.give_planned(seat, player.draft)
                player.misses += 1
                player.bot_plays = player.misses >= MISSES_FOR_A_BOT
                takeover = " again; a bot plays until they press a key" if player.bot_plays else ""
                notices.append(f"{player.name} ran out of time{takeover}.")
        return notices

    def _grace_ends(self, player: Player) -> float:
        return max(player.away_since, self._resumed_at) + self._grace

    def _would_be_a_blur(self) -> bool:
        """A person is looking, and none of them has played this turn by hand."""
        people = [client.seat for client in self._roster.clients if not client.program]
        match = self._match
        return bool(people) and not any(seat in match.orders and seat not in match.standing for seat in people)
