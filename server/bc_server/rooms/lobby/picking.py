"""What the lobby offers, and what comes of a choice: a new game, a campaign, or a game that is waiting."""

import dataclasses

from msgspec.structs import replace

from bc_server.rooms.campaign.finding import next_campaign
from bc_server.rooms.campaign.going_on import with_progress
from bc_server.rooms.kept.archive import SHARE
from bc_server.rooms.kept.records import Kept, KeptGame, Member
from bc_server.rooms.lobby import absent
from bc_server.rooms.table.board import Board
from bc_server.rooms.table.roster import Client
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared.billing import LESSON
from bc_shared.errors import Mistake
from bc_shared.legend import MAX_SEATS
from bc_shared.names import listed

OTHERS_LISTED = 5  # of the waiting games that are not the reader's own


class Picking:
    def __init__(self, parts: RoomParts) -> None:
        self._parts = parts
        self._roster = parts.roster
        self._archive = parts.archive

    @property
    def capacity(self) -> int:
        return MAX_SEATS if isinstance(self._parts.picked, KeptGame) else self._parts.choices.capacity

    def obstacle(self) -> str:
        """Why the leader cannot begin the new game that is chosen."""
        leader = self._roster.leader()
        if self._parts.picked or not (leader and leader.member):
            return ""
        if self._archive.has_used_their_share(leader.member):
            return f"{leader.name} has {SHARE} unfinished games, which is the limit. Go on with one, or discard one."
        people, seats = len(self._roster.present()), self._parts.choices.capacity
        return f"That seats only {seats}, and there are {people} of you." if people > seats else ""

    def suggest(self) -> None:
        """Until the host or the table has chosen, a leader who is new is shown the lesson."""
        parts, settings, leader = self._parts, self._parts.settings, self._roster.leader()
        if parts.settled or settings.names_map or settings.names_rules or settings.starts_at or parts.waits:
            return
        says_so = leader and m.NEW in leader.hello.features and not leader.program and LESSON in settings.menu.maps
        member = leader.member if leader and says_so else None
        is_new = member and member not in self._archive.busy_members() and not parts.members.results_of(member)
        wanted = LESSON if is_new else next(iter(settings.menu.maps))
        if parts.choices.map != wanted:
            parts.choices = dataclasses.replace(parts.choices, map=wanted)

    def lobby_for(self, client: Client) -> m.Lobby:
        parts, picked = self._parts, self._parts.picked
        parts.choices = choices = parts.choices.up_to_date()
        people, own = len(self._roster.players), client.member.choices if client.member else {}
        lobby = choices.lobby(people, 0 if parts.is_aside else parts.settings.starts_at, client.seat, own)
        if isinstance(picked, KeptGame):
            story = (f"{self._whose(picked)} game goes on from turn {picked.turn}.",)
            lobby = m.Lobby(picked.title, story, lobby.choices[:1], MAX_SEATS, lobby.starts_at)
        elif choices.is_daily and not picked:
            news = tuple(Board(parts).news_for(self._roster.present()))
            lobby = replace(lobby, story=(*lobby.story, *news), warnings=news)
        if parts.is_aside:
            own_choices = tuple(each for each in lobby.choices if each.key not in ("bots", "timer"))
            lobby = replace(lobby, choices=own_choices, seats=people)
        elif lobby.seats > 1:
            lobby = replace(lobby, choices=absent.among(parts, lobby.choices))
        lobby = with_progress(parts, next_campaign(parts).lobby(lobby, client))
        if isinstance(picked, KeptGame):  # its bloodlines were settled when it began
            lobby = replace(lobby, company=())
        if obstacle := self.obstacle():
            lobby = replace(lobby, story=(*lobby.story, obstacle), warnings=(*lobby.warnings, obstacle))
        lobby = replace(lobby, waiting=self._listing(client.member), continues=picked.id if picked else "")
        return replace(lobby, preview=None) if client.program else lobby

    def whose_games_wait(self, member: Member) -> str:
        """For someone who has none: a sentence on the latest of the others'."""
        waiting = self._archive.waiting()
        if (
            not waiting
            or (self._parts.waits and self._parts.picked)
            or any(self._parts.may_play(kept, member) for kept in waiting)
        ):
            return ""
        return f"{self._whose(waiting[0])} game, {waiting[0].name}, waits here. You can start your own."

    def choose_own(self, client: Client, key: str, value: str) -> bool:
        """Says whether it was a choice that anyone may make. Raises Mistake, and then nothing has changed."""
        assert client.member
        if key != m.DISCARD:
            return next_campaign(self._parts).choose_own(client, key, value)
        self._ask_to_discard(client.member, self._find(value))
        return True

    def choose_for_all(self, leader: Client, key: str, value: str) -> None:
        """Raises Mistake, and then nothing has changed."""
        parts = self._parts
        if key == m.CONTINUE:
            if not self._parts.is_open(kept := self._find(value)):
                raise Mistake(f"That is {self._whose(kept)} game, and it waits until one of its people is here.")
            parts.pick(kept)
        elif key == absent.ABSENT:
            absent.choose(parts, value)
        elif not next_campaign(parts).choose_for_all(leader, key, value):
            parts.choices = parts.choices.choosing(key, value, len(self._roster.players))
            if key == "map" or isinstance(self._parts.picked, KeptGame):
                parts.continues = ""
            if key == "map":
                next_campaign(parts).chosen()
        parts.settled = True

    def _find(self, id: str) -> Kept:
        if kept := self._archive.find_waiting(id):
            return kept
        raise Mistake("No such game is waiting.")

    def _whose(self, kept: Kept) -> str:
        return f"{listed([member.name for member in self._archive.people(kept)[:MAX_SEATS]]) or 'Nobody'}'s"

    def _ask_to_discard(self, member: Member, kept: Kept) -> None:
        parts, people = self._parts, self._archive.people(kept)
        if people and member not in people:
            raise Mistake(f"That is {self._whose(kept)} game, so it is not yours to discard.")
        if parts.is_being_played(kept):
            raise Mistake("That game is being played just now.")
        away = [each for each in people if each not in self._roster.present() and not parts.has_abandoned(kept, each)]
        if away and parts.settings.waits_in(kept):
            raise Mistake(
                f"It waits for {listed([each.name for each in away])} too. Go on with it, and propose giving up."
            )

        def discard(agreed: bool) -> None:
            if agreed:
                parts.out.log(f"{member.name} discarded {kept.name}")
                parts.tell_all(f"{kept.name} is discarded.")
                self._archive.discard(kept)

        others = (each.member for each in self._roster.seated() if each.can_vote and each.member in people)
        text = f"Discard {self._whose(kept)} game, {kept.name}, for good?"
        poll = parts.ask(m.CONFIRM, text, {member, *filter(None, others)})
        poll.backers.append([member])
        poll.still_matters = lambda: self._archive.find_waiting(kept.id) is kept and not parts.is_being_played(kept)
        poll.then = discard
        poll.put()

    def _listing(self, reader: Member | None) -> tuple[m.WaitingGame, ...]:
        listing, others = [], 0
        for kept in self._archive.waiting():
            people, game, is_open = self._archive.people(kept), self._archive.game_of(kept), self._parts.is_open(kept)
            is_theirs = reader is not None and (reader in people or not people)
            others += not (is_theirs or is_open)
            if is_theirs or is_open or others <= OTHERS_LISTED:
                title, names = kept.name, tuple(member.name for member in people)
                turn = game.turn if game else 0
                listing.append(m.WaitingGame(kept.id, title, names, int(kept.played), turn, is_theirs, is_open))
        return tuple(listing)
