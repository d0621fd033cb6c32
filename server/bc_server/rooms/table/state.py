"""What a room is doing, and the parts that it keeps from one state to the next."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bc_server.rooms.kept.archive import Archive
from bc_server.rooms.kept.records import Kept, KeptGame, Member, Motion, Picks, Visit
from bc_server.rooms.table import talk
from bc_server.rooms.table.effects import Outbox
from bc_server.rooms.table.questions import Poll, Question
from bc_server.rooms.table.roster import Client, Player, Roster
from bc_server.rooms.table.settings import RoomSettings
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.text import MAX_CHAT

DAMAGE_TOLD_FOR = 90 * 86_400  # seconds


class RoomParts:
    """Of one sitting: the main table, or a side table."""

    state: "RoomState"

    def __init__(self, settings: RoomSettings, archive: Archive, now: float, main: "RoomParts | None" = None) -> None:
        self.is_aside = main is not None
        self.in_the_room: list[RoomParts] = main.in_the_room if main else [self]
        self.out: Outbox = main.out if main else Outbox()
        self.settings = settings
        self.archive = archive
        self.members = archive.members
        self.now = now  # of the input that is being handled
        self.roster = Roster()
        self.question: Question | None = None
        self.choices = settings.first_choices()
        self.continues = ""  # the id of the waiting game that the lobby has picked
        self.settled = False  # those in the lobby have chosen something, or played together
        self.claims: dict[Client, Member] = {}  # those who came under an absent member's name, with no proof

    @property
    def picks(self) -> Picks:
        return replace(self.choices.picks, continues=self.continues, settled=self.settled)

    @property
    def picked(self) -> Kept | None:
        """The waiting game that starting would go on with."""
        kept = self.archive.find_waiting(self.continues)
        return kept if kept and self.is_open(kept) else None

    @property
    def at(self) -> Kept | None:
        """The game that is being played, or else the one that the lobby has picked."""
        return self.state.kept or self.archive.find_waiting(self.continues)

    @property
    def waits(self) -> bool:
        """For the absent."""
        return self.settings.waits_in(kept) if (kept := self.at) else bool(self.choices.waits)

    def is_being_played(self, kept: Kept) -> bool:
        game = self.archive.game_of(kept)
        return game is not None and any(parts.state.kept is game for parts in self.in_the_room)

    def may_open(self, kept: Kept) -> bool:
        """Otherwise its people must go to a side table for it."""
        return (self.is_aside or not kept.is_daily) and not self.is_being_played(kept)

    @property
    def is_at_the_daily_town(self) -> bool:
        return self.is_aside and (self.state.kept or self.choices).is_daily

    def has_abandoned(self, kept: Kept, member: Member) -> bool:
        """So that it can be given up or discarded without their yes."""
        is_gone = member not in self.roster.present() and self.settings.has_stopped_coming(member.visit)
        return is_gone and self.archive.is_stood_in_for(kept, member)

    def is_open(self, kept: Kept) -> bool:
        """One of its people has a place."""
        return any(player.member and self.may_play(kept, player.member) for player in self.roster.players)

    def restore(self, picks: Picks | None) -> None:
        first = self.settings.first_choices()
        self.choices = first.restored(picks) if picks else first
        self.continues, self.settled = (picks.continues, picks.settled) if picks else ("", False)

    def pick(self, kept: Kept) -> None:
        if picks := kept.lobby_picks(self.settings.bots):
            self.restore(picks)
        self.continues, self.settled = kept.id, True

    def is_freed(self, member: Member) -> bool:
        return member.freed_in == self.settings.launch

    def may_play(self, kept: Kept, member: Member) -> bool:
        """It is theirs, or it is nobody's, or the host has freed a seat in it."""
        people = self.archive.people(kept)
        return member in people or not people or any(map(self.is_freed, people))

    def is_spare(self, client: Client, kept: Kept) -> bool:
        """They say that they are one of its people, so a seat of their own there would be a second."""
        people = self.archive.people(kept)
        return self.claims.get(client) in people and client.member not in people

    def note_visit(self, member: Member, *, cut_off: bool = True) -> None:
        """Where they are now, for when they come back."""
        settings, game = self.settings, self.state.kept
        rank = member.visit.rank if member.visit else max(self._ranks(), default=0) + 1
        playing = game.id if game and self.roster.player_of(member) else ""
        seen = settings.clock() // 60 * 60  # or it would be stored again at every word
        member.visit = Visit(rank, seen, settings.launch, settings.command, self.picks, playing, cut_off)
        self.members.save(member)

    def put_first(self, members: Sequence[Member]) -> None:
        """In the order of the lobby's seats."""
        for rank, member in enumerate(members, min(self._ranks(), default=0) - len(members)):
            if member.visit:
                member.visit = replace(member.visit, rank=rank)
                self.members.save(member)

    def _ranks(self) -> list[int]:
        return [member.visit.rank for member in self.members if member.visit]

    def ask(self, topic: str, text: str, voters: Collection[Member]) -> Poll:
        """The caller completes it, and then puts it. Raises Mistake."""
        if self.question:
            raise Mistake(f"Another question comes first. {self.question.text()}")
        self.question = poll = Poll(topic, text, voters, self.roster, self.out, self.now)
        return poll

    def propose(self, motion: Motion) -> None:
        """At a table that waits for the absent. To propose what is open already is to agree to it."""
        kept = self.at
        assert kept
        if same := next(
            (each for each in kept.motions if (each.topic, each.about) == (motion.topic, motion.about)), None
        ):
            same.agreed = list(dict.fromkeys([*same.agreed, *motion.agreed]))
        else:
            kept.motions.append(motion)
        self.archive.ledger.save(kept)

    def tell_of_damage(self, client: Client) -> None:
        if member := client.member:
            since = max(member.told_of_damage, self.settings.clock() - DAMAGE_TOLD_FOR)
            for damage in sorted(self.archive.damage, key=lambda damage: damage.found):
                if damage.found > since:
                    self.out.send(client, m.Notice(damage.text))
                    member.told_of_damage = damage.found
                    self.members.save(member)

    def tell_all(self, text: str) -> None:
        self.out.send_all(self.roster.clients, m.Notice(text))

    def tell_the_absent_too(self, message: m.Chat | m.Pinged | m.Notice, client: Client | None = None) -> None:
        """With `client`, only their team is told."""
        state = self.state
        self.out.send_all(state.allies(client) if client else self.roster.clients, message)
        if self.waits and not self.is_at_the_daily_town:
            players = state.teammates(client) if client else self.roster.players
            talk.keep(self.archive, message, players, state.kept, self.settings.clock())


class RoomState(ABC):
    wake_at: float | None = None
    kept: KeptGame | None = None  # while a game is on

    def __init__(self, parts: RoomParts) -> None:
        self.parts = parts
        self.roster = parts.roster
        self.out = parts.out

    @abstractmethod
    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        """A seated client's message. Raises Mistake, and then nothing has changed."""

    @abstractmethod
    def open_seats(self) -> list[int]:
        """Those that someone who holds none could be given, the best first. One may be a seat to add."""

    @abstractmethod
    def sit(self, client: Client, seat: int) -> None:
        """In their own seat, or an open one."""

    @abstractmethod
    def vacated(self, player: Player) -> None:
        """Their client has gone."""

    @abstractmethod
    def evict(self, player: Player) -> None:
        """They are not coming back to that seat."""

    @abstractmethod
    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        """Called with every message of a seated client, before it is handled."""

    def welcome(self, client: Client, *, resumed: bool = False) -> None:  # noqa: B027 (the lobby is all in its table)
        """Tell a newcomer what is going on. `resumed`: their coming took up a waiting game."""

    def allies(self, client: Client) -> list[Client]:
        """Who hears a seated client's team talk and pings."""
        return self.roster.clients

    def teammates(self, client: Client) -> list[Player]:
        return self.roster.players

    @abstractmethod
    def holdouts(self) -> list[Player]:
        """The people without whom the table cannot go on."""

    def say(self, client: Client, message: m.Say) -> None:
        if len(message.text) > MAX_CHAT:
            raise Mistake(f"That is too long to say: keep it to {MAX_CHAT} characters.")
        if text := message.text.strip():
            if client.seat:
                self.parts.tell_the_absent_too(
                    m.Chat(client.name, text, message.team), client if message.team else None
                )
            else:
                hearers = (other for other in self.roster.clients if not (message.team and other.seat))
                self.out.send_all(hearers, m.Chat(f"{client.name} (watching)", text, message.team))

    def lobby_for(self, client: Client) -> m.Lobby | None:
        return None

    def announce(self) -> None:
        parts, roster, leader = self.parts, self.roster, self.roster.leader()
        players, watchers = roster.listing(), len(roster.clients) - len(roster.seated())
        paused_by = self.kept.paused_by if self.kept else ""
        for client in roster.clients:
            if client.member:
                parts.note_visit(client.member)
            lobby = self.lobby_for(client)
            question = parts.question.shown_to(client, parts.now) if parts.question else None
            seating = m.Seating(
                client.seat, leader.seat if leader else 0, players, watchers, paused_by, lobby, question, m.TAKES,
                parts.waits, parts.is_aside,
            )  # fmt: skip
            self.out.send(client, m.Table(seating))
