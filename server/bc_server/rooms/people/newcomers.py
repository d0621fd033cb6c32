"""Members who are here and want more than they have: a seat in the game, or to be known for who they say they are."""

from dataclasses import dataclass, field
from functools import partial

from bc_server.rooms.kept.records import Member
from bc_server.rooms.leaving import catch_up, send_past
from bc_server.rooms.lobby.in_lobby import InLobby
from bc_server.rooms.people.recognising import has_something_to_lose
from bc_server.rooms.play.running_game import RunningGame
from bc_server.rooms.table.effects import TellHost
from bc_server.rooms.table.roster import Client
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared.names import listed
from bc_shared.seat_proof import hash_of
from bc_shared.view import SPECTATOR


@dataclass
class _Wait:
    """It lasts for one connection, so joining again asks again."""

    intrudes: bool = False  # they were in the lobby when someone came back to this game
    let_in_to: int = SPECTATOR  # the seat that they have been granted
    refused_by: set[Member] = field(default_factory=set)  # who would not let them in
    doubted_by: set[Member] = field(default_factory=set)  # who would not vouch for them
    host_was_told: bool = False


class Newcomers:
    def __init__(self, parts: RoomParts) -> None:
        self._parts = parts
        self._roster = parts.roster
        self._waits: dict[Client, _Wait] = {}
        self._spare_codes: dict[str, str] = {}  # by id. It is shown again, or a stranger's claim could void it.

    def claim(self, client: Client, held: Member) -> None:
        self._parts.claims[client] = held
        self._waits.setdefault(client, _Wait())

    def forget(self, client: Client) -> None:
        self._waits.pop(client, None)
        self._parts.claims.pop(client, None)

    def seat_all(self, *, intruding: bool = False) -> None:
        """After a change of state. Those who hold seats go first."""
        for wait in self._waits.values():
            wait.intrudes, wait.let_in_to, wait.refused_by = False, SPECTATOR, set()
        unseated = [client for client in self._roster.clients if client.member and not client.seat]
        for client in sorted(unseated, key=lambda client: not self._roster.player_of(client.member)):
            self._waits.setdefault(client, _Wait()).intrudes = intruding
            self.seat(client)
        for client in unseated:  # the first to sit may have opened the game to the rest
            if not client.seat:
                self.seat(client)

    def seat(self, client: Client) -> bool:
        """If they cannot have one now, they wait."""
        wait = self._waits.setdefault(client, _Wait())
        if player := self._roster.player_of(client.member):
            seat = self._roster.players.index(player) + 1
        else:
            seat = next(
                (seat for seat, hosts in self._offers(client) if not hosts or seat == wait.let_in_to), SPECTATOR
            )
        if seat:
            client.view = None
            self._parts.state.sit(client, seat)
            self._parts.out.log(f"{client.name} took seat {client.seat}")
            if client not in self._parts.claims:
                del self._waits[client]
        return bool(seat)

    def why_waiting(self, client: Client) -> str:
        """Or, for someone who has a seat, why it is under another name."""
        if held := self._parts.claims.get(client):
            known = f"This table knows another {held.name}{'' if client.seat else ', so you are watching'}."
            if self._friends_of(held, client):
                return f"{known} Their friends are being asked if that is you."
            return f"{known} If that is you, wait for a friend to vouch for you, or ask the host for your seat code."
        if client.seat:
            return ""
        hosts = next((hosts for _, hosts in self._offers(client)), None)
        if hosts is None:
            return "The table is full, so you are watching."
        return f"You are watching until {listed([host.name for host in hosts])} can let you in."

    def tell_those_left_out(self, but: Client | None = None) -> None:
        """After a change of state, which may have cost them the seat that they had in the lobby."""
        for client in self._waits:
            if not client.seat and client is not but:
                self._parts.out.send(client, m.Notice(self.why_waiting(client)))

    def advance(self) -> None:
        """Seat whoever can now be seated, and put the next question if none is open."""
        for client, wait in list(self._waits.items()):
            if client not in self._waits:
                continue
            if not client.seat and self.seat(client):
                self._show_seat(client)
            if held := self._parts.claims.get(client):
                self._advance_claim(client, held, wait)
            if not client.seat and self._parts.question is None:
                self._ask_to_let_in(client, wait)

    def _offers(self, client: Client) -> list[tuple[int, list[Member]]]:
        """The seats that they could have, each with those who would have to agree. Any that need nobody come first."""
        parts, state, wait = self._parts, self._parts.state, self._waits[client]
        if not isinstance(state, RunningGame):
            return [(seat, []) for seat in state.open_seats()]
        assert client.member
        whole, present = parts.archive.whole(state.kept), self._roster.present()
        is_theirs = parts.may_play(whole, client.member)
        if parts.is_spare(client, whole) or not (present or is_theirs):
            return []
        is_a_stranger = wait.intrudes and not is_theirs and not any(map(client.member.knows, present))
        offers = [(seat, state.side_of(seat) or (present if is_a_stranger else [])) for seat in state.open_seats()]
        return sorted((offer for offer in offers if wait.refused_by.isdisjoint(offer[1])), key=lambda o: bool(o[1]))

    def _ask_to_let_in(self, client: Client, wait: _Wait) -> None:
        parts, state, present = self._parts, self._parts.state, self._roster.present()
        seat, hosts = next((offer for offer in self._offers(client) if set(offer[1]).intersection(present)), (0, []))
        if not (seat and isinstance(state, RunningGame)):
            return

        def decided(agreed: bool) -> None:
            if agreed:
                wait.let_in_to = seat
            else:
                wait.refused_by.update(hosts)
                parts.out.send(client, m.Notice("You were not let in, and are watching. Join again to ask again."))

        where = (
            f"{listed([host.name for host in hosts])}'s side, and see its plans" if state.side_of(seat) else "this game"
        )
        poll = parts.ask(m.LET_IN, f"May {client.name} join {where}?", hosts)
        poll.still_matters, poll.then = lambda: client in self._waits and parts.state is state, decided
        poll.put()
        state.announce()

    def _friends_of(self, held: Member, claimant: Client) -> list[Member]:
        """Only they can vouch, or a stranger could take a free seat and vouch for a second connection."""
        friends = (member for member in self._roster.present() if held.knows(member))
        return [friend for friend in friends if friend is not claimant.member]

    def _advance_claim(self, client: Client, held: Member, wait: _Wait) -> None:
        parts = self._parts
        if not self._is_open(client, held):
            return
        if not (friends := [friend for friend in self._friends_of(held, client) if friend not in wait.doubted_by]):
            if not wait.host_was_told:
                wait.host_was_told = True
                self._give_the_host_a_code(held)
        elif parts.question is None:
            assert client.member
            text = f"Someone with no proof says they are {held.name}. Are they?"
            # Someone with a past of their own may well be another person of that name.
            has_a_past = client.seat and has_something_to_lose(client.member, parts.archive.busy_members())
            own = [client.member] if has_a_past else []
            if own:
                text = f"Is {client.name} really {held.name}? If so, the table makes one member of them."
            poll = parts.ask(m.SEAT_CLAIM, text, [*friends, *own])
            poll.backers += [friends, own] if own else []
            poll.still_matters = partial(self._is_open, client, held)
            poll.then = partial(self._close_claim, client, held, friends)
            poll.put()
            parts.state.announce()

    def _is_open(self, client: Client, held: Member) -> bool:
        """Not once the claimant has gone, nor while the member is here."""
        is_away = self._parts.members.get(held.id) is held and not self._roster.client_of(held)
        return self._parts.claims.get(client) is held and is_away

    def _give_the_host_a_code(self, held: Member) -> None:
        if held.spare_id not in self._spare_codes:
            code, token = self._parts.settings.new_code()
            held.spare_id = hash_of(token)
            self._spare_codes[held.spare_id] = code
            self._parts.members.save(held)
        code = self._spare_codes[held.spare_id]
        self._parts.out.append(TellHost(f"Someone says they are {held.name}. If so, give them this seat code: {code}"))

    def _close_claim(self, client: Client, held: Member, friends: list[Member], granted: bool) -> None:
        parts, state, claimant = self._parts, self._parts.state, client.member
        assert claimant
        if not granted:
            self._waits[client].doubted_by.update(friends)
            other = "" if client.seat else " To play as someone else, join under another name."
            parts.out.send(client, m.Notice(f"Nobody vouched for you. Join again to ask again.{other}"))
            return
        player = self._roster.player_of(claimant)
        if player and isinstance(state, RunningGame) and not self._roster.player_of(held):
            player.member, player.name = held, held.name
        elif player:
            state.evict(player)
        parts.members.merge(held, claimant)
        self.forget(client)
        held.visit, held.spare_id, held.freed_in = held.visit or claimant.visit, "", ""
        client.member, client.name, client.seat = held, held.name, SPECTATOR
        send_past(parts, client)
        if catch_up(parts, client) and isinstance(state, InLobby):
            state.at_ending.add(held)
        self.seat(client)
        self._show_seat(client)
        parts.out.send(client, m.Notice(f"You are {held.name} again."))

    def _show_seat(self, client: Client) -> None:
        self._parts.state.announce()
        self._parts.state.welcome(client)
