"""Coming to the table, leaving it, and being removed from it."""

from bc_server.rooms.beginning import take_up
from bc_server.rooms.campaign.finding import campaign_of
from bc_server.rooms.kept.records import Kept, Member
from bc_server.rooms.leaving import catch_up, move_on, put_aside, send_endings, send_past
from bc_server.rooms.lobby import absent
from bc_server.rooms.lobby.in_lobby import InLobby
from bc_server.rooms.people import recognising
from bc_server.rooms.people.newcomers import Newcomers
from bc_server.rooms.play.running_game import RunningGame
from bc_server.rooms.table import talk
from bc_server.rooms.table.roster import Client, Refusal
from bc_server.rooms.table.state import RoomParts, RoomState
from bc_shared import messages as m
from bc_shared import names
from bc_shared.errors import Mistake
from bc_shared.legend import MAX_SEATS
from bc_shared.view import SPECTATOR

MOST_CHOICES = 16  # that a hello may bring
REPLACED = "Your seat was taken up from elsewhere."


class Door:
    def __init__(self, parts: RoomParts, newcomers: Newcomers) -> None:
        self._parts = parts
        self._roster = parts.roster
        self._out = parts.out
        self._newcomers = newcomers
        self._removed: dict[Member, Member] = {}  # and by whom

    def doubtful_links(self, client: Client) -> list[Client]:
        """Connections which, if they have died unnoticed, would change how this client is met."""
        if client.hello.watch:
            return []
        member, rival = recognising.member_of(self._parts, client), None
        if member and self._roster.player_of(member):
            return []
        if not client.program and (named := recognising.namesake(self._parts, client.name)) and named is not member:
            rival = self._roster.client_of(named)
        others = self._roster.seated() if self._parts.state.kept else []
        return [other for other in dict.fromkeys([rival, *others]) if other and not other.program]

    def admit(self, client: Client) -> None:
        """Raises Refusal."""
        if client.hello.watch:
            self._admit_spectator(client)
            return
        parts, roster = self._parts, self._roster
        member = self._let_through(client)
        client.member = member
        self._removed.pop(member, None)
        returning = self.game_to_return_to(member)
        if earlier := roster.client_of(member):
            self._out.send(earlier, m.Refused("replaced", REPLACED))
            roster.clients.remove(earlier)
            self._newcomers.forget(earlier)
        before = parts.state
        if not earlier:
            self._set_the_table(client, member, returning)
        namesake = self._name(client, member)
        send_past(parts, client)
        for said in talk.heard_by(parts.archive, client) if m.HISTORY in client.hello.features else ():
            self._out.send(client, said)
        has_ending = catch_up(parts, client)
        self._show_in(client, member, before, has_ending=has_ending, namesake=namesake)

    def take_in(self, client: Client, kept: Kept | None) -> None:
        """A member who comes over from another sitting, for that game or for the lobby. Nothing starts by itself."""
        member, before = client.member, self._parts.state
        assert member
        if kept or not self._parts.is_aside:
            self._set_the_table(client, member, kept)
        unseen = [] if self._parts.is_aside else [game for game in member.unread if game not in client.endings]
        self._show_in(client, member, before, has_ending=send_endings(self._parts, client, unseen))
        if isinstance(state := self._parts.state, InLobby):
            state.undecided.add(member)

    def let_go(self, clients: list[Client]) -> None:
        """To another sitting."""
        players = [self._roster.player(client) for client in clients if client.seat]
        for client in clients:
            self._roster.clients.remove(client)
            self._newcomers.forget(client)
            client.seat, client.view = SPECTATOR, None
        for player in players:
            player.client, player.away_since, player.dropped = None, self._parts.now, False
        for player in players:
            if isinstance(state := self._parts.state, InLobby):
                state.evict(player)
            else:
                state.vacated(player)

    def _show_in(
        self, client: Client, member: Member, before: RoomState, *, has_ending: bool, namesake: Member | None = None
    ) -> None:
        parts, roster = self._parts, self._roster
        roster.clients.append(client)
        if not (member.visit and parts.settings.is_recent(member.visit)) and not roster.player_of(member):
            member.visit = None  # they go to the back of the line
        if member.visit is None:
            parts.note_visit(member)
        self._seat(client, member, changed=parts.state is not before, has_ending=has_ending)
        parts.state.announce()
        for other in roster.clients if parts.state is not before else [client]:
            parts.state.welcome(other, resumed=other is client and parts.state is not before and not client.hello.game)
        self._explain(client, member, namesake)
        if not parts.is_at_the_daily_town:
            for said in talk.missed_by(parts.archive, client, parts.state.kept):
                self._out.send(client, said)
        if parts.state is not before:
            self._newcomers.tell_those_left_out(but=client)

    def part_with(self, client: Client, *, on_purpose: bool) -> None:
        parts, member = self._parts, client.member
        self._roster.clients.remove(client)
        self._newcomers.forget(client)
        if member is None:
            return
        parts.note_visit(member, cut_off=not on_purpose)
        if on_purpose and member not in self._removed:
            move_on(parts, client)
        if client.seat:
            player = self._roster.player(client)
            player.client, player.away_since, player.dropped = None, parts.now, not on_purpose
            player.bot_plays = player.bot_plays or (on_purpose and not parts.waits)
            parts.state.vacated(player)
            if member.is_anonymous and player in self._roster.players:
                parts.state.evict(player)
        if member.is_anonymous:
            parts.members.forget(member)

    def remove(self, leader: Client, seat: int) -> None:
        parts, players = self._parts, self._roster.players
        self._roster.require_leader(leader)
        player = players[seat - 1] if 0 < seat <= len(players) else None
        if player is None or player.member is None or leader.member is None or seat == leader.seat:
            raise Mistake(f"There is no other player in seat {seat}.")
        if seat < leader.seat:
            raise Mistake(f"You lead only while {player.name} is away, and cannot remove them.")
        news, member = f"{leader.name} removed {player.name}", player.member
        self._removed[member] = leader.member
        campaign_of(parts, parts.archive.find_waiting(parts.continues)).remove(member, leader.member)
        parts.archive.stop_gathering([member])
        if parts.waits and not player.client:
            talk.keep(parts.archive, m.Notice(f"{leader.name} removed you from the game."), [player], None, 0)
        if player.client:
            self._out.send(player.client, m.Refused("removed", "The leader removed you from the table."))
            self.part_with(player.client, on_purpose=True)
        if player.member and player in self._roster.players:
            parts.state.evict(player)
        self._out.log(news)
        parts.tell_all(f"{news}.")
        parts.state.announce()

    def _admit_spectator(self, client: Client) -> None:
        """At an empty table they are shown the game that its people would come back to."""
        parts, roster, before = self._parts, self._roster, self._parts.state
        catch_up(parts, client)
        public = [kept for kept in parts.archive.waiting() if parts.may_open(kept)]
        if not (roster.players or roster.clients) and (kept := parts.settings.latest_meant(public)):
            if game := parts.archive.game_of(kept):
                take_up(parts, game)
            else:
                parts.pick(kept)
        self.show_in_a_watcher(client, before)

    def show_in_a_watcher(self, client: Client, before: RoomState) -> None:
        self._roster.clients.append(client)
        self._out.log(f"{client.name} is watching")
        self._parts.state.announce()
        for other in self._roster.clients if self._parts.state is not before else [client]:
            self._parts.state.welcome(other)

    def _let_through(self, client: Client) -> Member:
        """Raises Refusal, and then nothing has changed."""
        parts, roster = self._parts, self._roster
        member = recognising.member_of(parts, client)
        remover = self._removed.get(member) if member else None
        if remover and any(other is remover or other.knows(remover) for other in roster.present()):
            raise Refusal("removed", "The leader removed you from this table.")
        earlier = member and roster.client_of(member)
        if earlier and earlier.arrival > client.arrival:  # a restarted client's hello can overtake its forerunner's
            raise Refusal("replaced", REPLACED)
        is_occupied = bool(roster.present() if parts.state.kept else roster.players)
        if is_occupied and not parts.state.open_seats() and not self._has_business_here(client, member):
            held = " or held" if any(player.presence == "away" for player in roster.players) else ""
            seats = f"all {len(roster.players)} seats are taken{held}"
            raise Refusal("full", f"The table is full: {seats}. Use --watch to look on.")
        if member:
            recognising.greet_member(parts, client, member)
        member = member or recognising.enrol(parts, client)
        member.choices.update(list(client.hello.choices.items())[:MOST_CHOICES])
        member.choices = dict(list(member.choices.items())[-MOST_CHOICES:])
        return member

    def _has_business_here(self, client: Client, member: Member | None) -> bool:
        parts = self._parts
        if member and (self._roster.player_of(member) or self._roster.client_of(member) or member.unread):
            return True
        if member and isinstance(parts.state, InLobby) and member in parts.state.expected:
            return True
        named = parts.archive.games.get(client.hello.game)
        return bool(named and named.result) or self._claimed_by(client, member) is not None

    def _claimed_by(self, client: Client, member: Member | None) -> Member | None:
        """The absent member whom they might be."""
        parts, named = self._parts, recognising.namesake(self._parts, client.name)
        if named is None or named is member or client.program or not client.ids or self._roster.client_of(named):
            return None
        is_another = member is not None and (member.knows(named) or not names.is_numbered(member.name, client.name))
        is_worth_it = recognising.has_something_to_lose(named, parts.archive.busy_members())
        return named if is_worth_it and not is_another else None

    def game_to_return_to(self, member: Member) -> Kept | None:
        """Where they were cut off. Or, of those that the host's flags mean, one that needs them, or the latest."""
        parts, visit, games = self._parts, member.visit, self._parts.archive.games
        waiting = [kept for kept in parts.archive.waiting() if self._has_a_place(kept, member)]
        needing = parts.settings.latest_meant(
            [each for each in self.games_that_wait_for(member) if self.needs(each, member)]
        )
        if visit and visit.cut_off and parts.settings.recalls(visit):
            is_recent = parts.settings.is_recent(visit)
            if (kept := parts.archive.find_waiting(visit.game)) in waiting and (is_recent or not needing):
                return kept
            if not visit.game and is_recent and not needing:
                return None
        if needing:
            return needing
        own = [kept for kept in waiting if member in parts.archive.people(kept)]
        kept = parts.settings.latest_meant(own) or parts.settings.latest_meant(waiting)
        if kept and parts.archive.game_of(kept):  # it must not hide an ending that came after it
            return None if any(games[id_].played > kept.played for id_ in member.unread if id_ in games) else kept
        return kept

    def games_that_wait_for(self, member: Member) -> list[Kept]:
        """Those of theirs that wait for the absent. The latest first."""
        archive, settings = self._parts.archive, self._parts.settings
        waiting = (kept for kept in archive.waiting() if settings.waits_in(kept) and not kept.is_daily)
        return [kept for kept in waiting if member in archive.people(kept) and len(archive.people(kept)) > 1]

    def needs(self, kept: Kept, member: Member) -> bool:
        """As far as is stored, they have not given this turn's order, or are not ready in camp."""
        if (game := self._parts.archive.game_of(kept)) is None:
            return not campaign_of(self._parts, kept).is_ready(member)
        plans = game.pending.plans if game.pending and game.pending.turn == game.turn else {}
        seats = (seat for seat, holder in enumerate(game.seats, 1) if holder.member in member.ids)
        return any(not isinstance(plans.get(seat), m.Play | m.Stand) for seat in seats)

    def _has_a_place(self, kept: Kept, member: Member) -> bool:
        parts, game = self._parts, self._parts.archive.game_of(kept)
        holders = [parts.members.get(holder.member) for holder in game.seats] if game else []
        has_room = len(holders) < MAX_SEATS or any(each is None or parts.is_freed(each) for each in holders)
        return parts.may_play(kept, member) and (member in holders or has_room)

    def _set_the_table(self, client: Client, member: Member, kept: Kept | None) -> None:
        """A game that nobody is at gives way, to theirs or to the lobby."""
        parts, roster, state, visit = self._parts, self._roster, self._parts.state, member.visit
        game = parts.archive.game_of(kept) if kept else None
        if isinstance(state, RunningGame):
            if roster.present() or state.kept is game:
                return
            state = put_aside(parts, state)
        assert isinstance(state, InLobby)
        is_expected = state.expected.pop(member, None) is not None
        if roster.player_of(member) or (roster.players and parts.settled and not is_expected):
            return
        is_recalled = visit is not None and parts.settings.recalls(visit)
        was_cut_off = bool(visit and game and is_recalled and visit.cut_off and visit.game == game.id)
        if game and (was_cut_off or not roster.players) and parts.may_open(game) and take_up(parts, game):
            return
        ranks = [player.member.visit.rank for player in roster.players if player.member and player.member.visit]
        leads = visit is not None and parts.settings.is_recent(visit) and all(visit.rank < rank for rank in ranks)
        if leads or not ranks:
            is_fresh = visit and is_recalled and (leads or visit.launch == parts.settings.launch)
            gathering = absent.gathering_for(parts, member) if not (ranks or kept or parts.is_aside) else None
            parts.restore(gathering.picks if gathering else visit.picks if visit and is_fresh else None)
        if kept and (not roster.players or member in parts.archive.people(kept)):
            parts.pick(kept)
            member.visit = visit if leads else None
            parts.note_visit(member)
            parts.put_first([member] if ranks else [])

    def _name(self, client: Client, member: Member) -> Member | None:
        """Returns whoever has the name that they wanted, if they did not get it."""
        if not self._roster.player_of(member) or self._parts.state.kept is None:
            recognising.rename(self._parts, client, member)
        if held := self._claimed_by(client, member):
            self._newcomers.claim(client, held)
        is_numbered = names.is_numbered(member.name, client.name)
        namesake = recognising.namesake(self._parts, client.name) if is_numbered else None
        client.name = member.name
        return namesake

    def _seat(self, client: Client, member: Member, *, changed: bool, has_ending: bool) -> None:
        parts, state = self._parts, self._parts.state
        if not self._newcomers.seat(client):
            self._out.log(f"{client.name} is watching")
        if changed:
            self._newcomers.seat_all(intruding=True)
        if isinstance(state, InLobby):
            state.at_ending.update([member] if has_ending else [])
            state.undecided.update(
                other.member for other in parts.claims if other.member and (changed or other is client)
            )

    def _explain(self, client: Client, member: Member, namesake: Member | None) -> None:
        parts, state = self._parts, self._parts.state
        lines = [self._newcomers.why_waiting(client)]
        if namesake and client not in parts.claims and not client.hello.game:
            is_here = self._roster.client_of(namesake) is not None
            why = f"{namesake.name} is here already" if is_here else f"This table knows another {namesake.name}"
            how = "quit there and join again here" if is_here else "join with your seat code"
            lines.append(f"{why}, so you are {client.name}. If that is you, {how}.")
        if isinstance(state, InLobby):
            lines.insert(0, state.picking.whose_games_wait(member))
        elif (
            (kept := parts.archive.find_waiting(client.hello.game))
            and parts.archive.game_of(kept) is not state.kept
            and member in parts.archive.people(kept)
        ):
            lines.append(f"The table is at another game. Yours, {kept.name}, waits under Continue.")
        if parts.is_at_the_daily_town:
            needing = (kept.name for kept in self.games_that_wait_for(member) if self.needs(kept, member))
            lines += [f"{name} is waiting for you at the main table." for name in needing][:1]
        parts.tell_of_damage(client)
        for line in filter(None, lines):
            self._out.send(client, m.Notice(line))
