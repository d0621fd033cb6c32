"""The lobby, before the first game and between games: who has a place in it, and when the next game starts."""

from msgspec.structs import replace

from bc_server.rooms.campaign.finding import next_campaign
from bc_server.rooms.kept.records import KeptGame, Member
from bc_server.rooms.lobby import absent
from bc_server.rooms.lobby.picking import Picking
from bc_server.rooms.lobby.waits import CHOOSING_SECONDS, LEAD_SECONDS, REMATCH_SECONDS, LeadRequest, StartWait
from bc_server.rooms.play.pacing import GRACE
from bc_server.rooms.table.questions import Poll
from bc_server.rooms.table.roster import Client, Player
from bc_server.rooms.table.state import RoomParts, RoomState
from bc_shared import messages as m
from bc_shared.billing import DAILY
from bc_shared.errors import Mistake
from bc_shared.names import listed
from bc_shared.orders import OrderError


class InLobby(RoomState):
    def __init__(self, parts: RoomParts, last_game: KeptGame | None = None) -> None:
        super().__init__(parts)
        self.picking = Picking(parts)
        self.at_ending: set[Member] = set()
        self.undecided: set[Member] = set()  # a table that starts itself does not count them until they say so
        self.expected: dict[Member, float] = {}  # who has just dropped out of another game, and until when
        self._ready: set[Member] = set()
        self._starts = False
        self._last_map = last_game.picks.map if last_game else ""

    # Places.

    def open_seats(self) -> list[int]:
        return [len(self.roster.players) + 1] if len(self.roster.players) < self.picking.capacity else []

    def sit(self, client: Client, seat: int) -> None:
        roster = self.roster
        roster.sit(client, roster.players[seat - 1] if seat <= len(roster.players) else roster.add_bot())
        self.arrange()
        if client.hello.choices:
            next_campaign(self.parts).greet(client)

    def arrange(self) -> None:
        def rank(player: Player) -> int:
            return player.member.visit.rank if player.member and player.member.visit else 0

        self.roster.reseat(sorted(self.roster.players, key=rank))

    def vacated(self, player: Player) -> None:
        """A person's place is held for a moment, unless they have walked out of a lobby that was not waiting."""
        assert player.member
        is_awaited = isinstance(self.parts.question, StartWait) and self._has_ballots
        if player.member.program or not (player.dropped or is_awaited):
            self.evict(player)
        self.parts.tell_all(f"{player.name} {'lost their connection' if player.dropped else 'left'}.")

    def evict(self, player: Player) -> None:
        self.roster.reseat([other for other in self.roster.players if other is not player])
        for group in (self.at_ending, self._ready):
            group.difference_update([player.member])

    def _is_missing(self, player: Player) -> bool:
        return not (player.client or player.is_held)

    def holdouts(self) -> list[Player]:
        return absent.holdouts(self.parts)

    def advance(self, now: float) -> None:
        away = {player: player.away_since + GRACE for player in self.roster.players if self._is_missing(player)}
        lapsed = [player for player, until in away.items() if until <= now]
        for player in lapsed:
            self.evict(player)
        self.expected = {member: until for member, until in self.expected.items() if until > now}
        due = [*away.values(), *self.expected.values()]
        shown = self.parts.choices
        self.parts.choices = shown.with_latest_finds()
        if shown.map == DAILY and self.roster.clients:
            self.parts.choices = shown.up_to_date()
            # On each minute, and not just at midnight, since a computer may sleep through that.
            due.append(now + 60.1 - self.parts.settings.clock() % 60)
        self.wake_at = min((until for until in due if until > now), default=None)
        if lapsed or self.parts.choices is not shown:
            self.announce()

    def announce(self) -> None:
        self.picking.suggest()
        if present := self.roster.present():
            absent.gather(self.parts, present)
        absent.hold_places(self.parts, self.picking.capacity)
        super().announce()

    def lobby_for(self, client: Client) -> m.Lobby:
        seats, campaign, holdouts = list(enumerate(self.roster.players, 1)), next_campaign(self.parts), self.holdouts()
        is_ready = campaign.is_ready if self._musters else self._ready.__contains__
        ready = (seat for seat, player in seats if campaign.ballots and player.member and is_ready(player.member))
        awaited = (seat for seat, player in seats if player in holdouts)
        return replace(self.picking.lobby_for(client), ready=tuple(ready), awaited=tuple(awaited))

    # Messages.

    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(request := self.parts.question, LeadRequest) and client.member is request.leader:
            request.answered = True
        if (kept := self.parts.picked) and self.parts.archive.is_stood_in_for(kept, client.member):
            self.parts.archive.end_standing_in(kept, client.member)
            self.announce()
        is_in_camp = client.member in self.at_ending and self._has_ballots
        chooses = is_in_camp and isinstance(message, m.Choose) and not client.program
        # A table that starts itself would take this for a wish to play.
        looks = message == m.Active(m.IN_LOBBY) and (is_in_camp or not self.parts.settings.starts_at)
        if (looks or chooses) and client.member in self.at_ending:
            self.at_ending.remove(client.member)
            self._announce_the_wait()

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, m.Start):
            self._hear_start(client)
        elif isinstance(message, m.Choose):
            if not self.picking.choose_own(client, message.key, message.value):
                self._require_leader(client)
                if not isinstance(asked := self.parts.question, Poll) or asked.topic == m.CONFIRM:
                    self.parts.question = None  # a leader who is still choosing is neither idle nor starting
                self.picking.choose_for_all(client, message.key, message.value)
            self.announce()
        else:
            raise OrderError("No game is being played just now.")

    def _hear_start(self, client: Client) -> None:
        member, leads = client.member, client is self.roster.leader()
        assert member
        was_at_ending = member in self.at_ending
        self.undecided.discard(member)
        may_begin = leads and not (client.program or self.picking.obstacle())
        if (may_begin and next_campaign(self.parts).make_camp()) or (
            was_at_ending and self._has_ballots and not client.program
        ):
            self.at_ending.discard(member)
            self.announce()
            self.out.send(client, m.Notice(f"Choose {next_campaign(self.parts).ballots}, and then start."))
        elif self._musters:
            was_ready = next_campaign(self.parts).is_ready(member)
            self._is_ready(client, member)
            if not was_ready:  # a program may answer every lobby with a start
                self.announce()
        elif leads:
            if obstacle := self.picking.obstacle() or self._lacking_consent(member) or self._lacking_people():
                raise Mistake(obstacle)
            self._is_ready(client, member)
            self._leader_starts(member)
        elif was_at_ending or self.parts.picked or self._is_for_the_daily_town:
            self._is_ready(client, member)
            self._announce_the_wait()
            if not (was_at_ending and (client.program or self._starts_itself())):
                self._ask_for_the_lead(client)
            what = (
                "the night" if self._has_ballots else "a rematch" if was_at_ending and self._is_rematch else "the game"
            )
            self.parts.tell_all(f"{client.name} is ready for {what}.")
        else:
            self._require_leader(client)

    def _is_ready(self, client: Client, member: Member) -> None:
        self._ready.add(member)
        self.at_ending.discard(member)
        if self._has_ballots:
            next_campaign(self.parts).confirm(self.roster.player(client))

    def _require_leader(self, client: Client) -> None:
        self._ask_for_the_lead(client)
        self.roster.require_leader(client)

    def _ask_for_the_lead(self, client: Client) -> None:
        leader = self.roster.leader()
        if leader and leader is not client and self.parts.question is None:
            self._put(LeadRequest(self.parts, client, leader), f"That takes {LEAD_SECONDS} seconds.")

    def _put(self, question: LeadRequest | StartWait, how_long: str) -> None:
        self.parts.question = question
        self.announce()
        for client in self.roster.clients:
            if m.VOTES not in client.hello.features:  # its screen does not show questions
                self.out.send(client, m.Notice(f"{question.text()} {how_long}"))

    # Starting.

    def should_start(self) -> bool:
        """Asked after every input. It may begin a wait instead."""
        starts, self._starts = self._starts, False
        if self._musters:
            is_wanted = any(map(next_campaign(self.parts).is_ready, self.roster.present())) or self._starts_itself()
            return is_wanted and not self.holdouts()
        if not starts and self._starts_itself():
            starts = not self._awaited()
            if not starts and not isinstance(self.parts.question, StartWait | Poll):
                self._begin_the_wait(None)
        return starts and bool(self.roster.present()) and not self._is_hindered()

    def _is_hindered(self) -> bool:
        return bool(self.picking.obstacle() or self._lacking_consent() or self.holdouts())

    @property
    def _is_for_the_daily_town(self) -> bool:
        return not (self.parts.is_aside or self.parts.picked) and self.parts.choices.is_daily

    def unwilling(self) -> list[Client]:
        """A daily town may be their first try, so it takes only the people who have said start."""
        willing = {*self._ready, *self._keen()}
        seated = self.roster.seated() if self._is_for_the_daily_town else []
        return [client for client in seated if not (client.program or client.member in willing)]

    @property
    def _musters(self) -> bool:
        """It is a camp that waits for the absent, so the night begins when the last of them is ready."""
        return self.parts.waits and self._has_ballots

    def _lacking_people(self) -> str:
        names = listed([player.name for player in self.holdouts()])
        return names and f"The table waits for {names} to see the last ending. Or set Absent to Bot plays."

    @property
    def _has_ballots(self) -> bool:
        return bool(next_campaign(self.parts).ballots)

    def _lacking_consent(self, starter: Member | None = None) -> str:
        """A waiting game goes on only at the word of one of its people."""
        if (kept := self.parts.picked) is None:
            return ""
        willing = {starter, *self._ready, *self._keen(), *(c.member for c in self.roster.seated() if c.program)}
        theirs = [member for member in self.roster.present() if self.parts.may_play(kept, member)]
        if willing.intersection(theirs):
            return ""
        who = " or ".join(member.name for member in theirs) or "its player"
        return f"That game goes on only when {who} is ready. You can {next_campaign(self.parts).way_out}."

    def _choosing(self) -> list[Player]:
        """While there are ballots, the people who have not said that they are ready."""
        campaign = next_campaign(self.parts)
        unready = (player for player in self.roster.players if player.member not in self._ready and campaign.ballots)
        return [p for p in unready if not ((p.client and p.client.program) or campaign.is_spare(p))]

    def _keen(self) -> list[Member]:
        """Those whom a table that starts itself counts."""
        if not self.parts.settings.starts_at:
            return []
        busy = {*self.at_ending, *self.undecided, *(player.member for player in self._choosing())}
        placed = (player.member for player in self.roster.players if player.client or player.is_held)
        return [member for member in placed if member and member not in busy]

    def _starts_itself(self) -> bool:
        is_enough = 0 < self.parts.settings.starts_at <= len(self._keen())
        return is_enough and not self._is_hindered()

    def _awaited(self) -> list[str]:
        """The people who are still at the ending or its replay, choosing a gift, or finding their way back."""
        reading = (player for player in self.roster.players if player.member in self.at_ending)
        busy = {
            *self._choosing(),
            *map(self.roster.player, self.unwilling()),
            *(player for player in reading if not (player.client and player.client.program)),
        }
        names = [
            player.name
            for player in self.roster.players
            if (player in busy and not player.is_held) or self._is_missing(player)
        ]
        return names + [member.name for member in self.expected]

    def _leader_starts(self, leader: Member) -> None:
        """Saying it a second time ends the wait."""
        wait = self.parts.question
        if not self._awaited() or (isinstance(wait, StartWait) and wait.starter is leader):
            self._starts = True
        elif isinstance(wait, StartWait):
            wait.starter = leader
            self.announce()
        else:
            self._begin_the_wait(leader)

    def _begin_the_wait(self, starter: Member | None) -> None:
        seconds = CHOOSING_SECONDS if self._choosing() else REMATCH_SECONDS
        wait = StartWait(self.parts.now + seconds, starter, self._wait_in_words, self._wait_is_over)
        self._put(wait, f"It starts within {seconds} seconds.")

    def _wait_is_over(self, wait: StartWait) -> bool:
        if not (self.roster.player_of(wait.starter) or self._starts_itself()):
            return True
        self._starts = self._starts or self.parts.now >= wait.ends or not self._awaited()
        return self._starts

    @property
    def _is_rematch(self) -> bool:
        return self.parts.choices.map == self._last_map and not self.parts.picked

    def _wait_in_words(self) -> str:
        if self._is_for_the_daily_town:
            return f"The daily town waits for {listed(self._awaited())} to start too, and then goes without them."
        game = "next game" if self._last_map else "game"
        what = "night" if self._has_ballots else "rematch" if self._is_rematch else game
        return f"The {what} waits for {listed(self._awaited())}."

    def _announce_the_wait(self) -> None:
        if isinstance(self.parts.question, StartWait) and self._awaited():
            self.announce()
