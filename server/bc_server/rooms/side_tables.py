"""Side tables, and going to and fro.

The daily town is always played at one, so that it holds up no other game and is given away to nobody. A game that
waits for the absent opens at one while the main table is busy.
"""

import dataclasses

from bc_server.rooms.kept.records import Kept, Member
from bc_server.rooms.leaving import move_on
from bc_server.rooms.lobby.in_lobby import InLobby
from bc_server.rooms.people.door import REPLACED
from bc_server.rooms.people.recognising import member_of
from bc_server.rooms.sitting import Sitting
from bc_server.rooms.table.board import Board
from bc_server.rooms.table.effects import SendReplay
from bc_server.rooms.table.roster import Client
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared.billing import DAILY
from bc_shared.errors import Mistake
from bc_shared.names import listed

_OF_THE_BOARD = m.AskForBoard | m.PlayDaily | m.Watch
_GOING_BACK = m.Vote(m.PUT_ASIDE, True)
_IN_THE_LOBBY, _GOING_ON = m.Active(m.IN_LOBBY), m.Start | m.Choose  # from an ending
_ANOTHER_GAME = ("map", m.CONTINUE, m.DISCARD)


class SideTables:
    def __init__(self, main: Sitting) -> None:
        self.sittings = [main]
        self._main = main
        self._watchers: dict[Client, Member] = {}  # a side table takes them for spectators, who have no member

    def sitting_of(self, client: Client) -> Sitting | None:
        for sitting in self.sittings:
            if client in sitting.parts.roster.clients:
                return sitting
        return None

    def admit(self, client: Client) -> Sitting:
        """Raises Refusal, and then nothing has changed."""
        member = None if client.hello.watch else member_of(self._main.parts, client)
        sitting = self._sitting_for(member) if member else self._main
        sitting.door.admit(client)
        self._keep(sitting)
        for earlier in [each for each, theirs in self._watchers.items() if theirs is member]:
            if side := self.sitting_of(earlier):
                self._release([earlier], side)
                side.parts.out.send(earlier, m.Refused("replaced", REPLACED))
        return sitting

    def handle(self, sitting: Sitting, client: Client, message: m.ClientMessage) -> bool:
        """Says whether the message was about the board, or led back to the main table. Raises Mistake."""
        if isinstance(message, _OF_THE_BOARD):
            self._use_the_board(sitting, client, message)
            return True
        if sitting is self._main or (sitting.running and client.seat):
            return False
        is_daily = sitting.parts.is_at_the_daily_town
        if is_daily and isinstance(message, m.Start) and client.seat:  # by then it may be a new day's town
            self._bring_back([each for each in sitting.parts.roster.clients if not each.member], sitting)
        elif (
            isinstance(message, m.Choose) and message.key in _ANOTHER_GAME and not (is_daily and message.value == DAILY)
        ):
            self._bring_back([client], sitting, to_the_lobby=True)
            self._main.handle(client, message, self._main.parts.now)
        elif message == _GOING_BACK or (not is_daily and (isinstance(message, _GOING_ON) or message == _IN_THE_LOBBY)):
            self._bring_back([client], sitting)
        return self.sitting_of(client) is not sitting

    def start_aside(self) -> None:
        """For those in the main table's lobby."""
        main, lobby = self._main.parts, self._main.state
        assert isinstance(lobby, InLobby)
        picked, choices = main.picked, main.choices
        willing = (client for client in main.roster.seated() if client not in lobby.unwilling())
        party = [each for each in willing if each.member and (not picked or main.may_play(picked, each.member))]
        main.continues = ""
        if not party:
            return
        self._step_aside(party, self._main)
        side = self._side_for(picked)
        self._keep(side)
        if picked:
            for client in party:
                side.door.take_in(client, picked)
        else:
            side.parts.choices, side.parts.roster.clients = choices, party
            for client in party:
                side.parts.roster.sit(client, side.parts.roster.add_bot())
            side.start()
        side.tick(main.now)

    def tick(self, now: float) -> None:
        """A side table is cleared away once it has no player, or they have left its game for later."""
        for side in self.sittings[1:]:
            if side.tick(now):  # its lobby would start what is not for this table
                self._bring_back(side.parts.roster.clients.copy(), side)
            running, roster = side.running, side.parts.roster
            if not roster.present() or (running and running.is_put_aside):
                self.sittings.remove(side)
                side.parts.in_the_room.remove(side.parts)
                self._bring_back(roster.clients.copy(), side)
        self._watchers = {client: member for client, member in self._watchers.items() if self.sitting_of(client)}

    def _sitting_for(self, member: Member) -> Sitting:
        for sitting in self.sittings:
            if sitting.parts.roster.client_of(member):
                return sitting
        for side in self.sittings[1:]:
            if side.parts.roster.player_of(member) and not side.running:
                return side
        return self._table_for(self._main.door.game_to_return_to(member), member)

    def _table_for(self, kept: Kept | None, member: Member) -> Sitting:
        main = self._main
        game = main.parts.archive.game_of(kept) if kept else None
        if kept is None or game is None or game is main.state.kept:
            return main
        is_busy = main.parts.roster.present() and not (main.running and main.parts.roster.player_of(member))
        is_held_up = is_busy and kept in main.door.games_that_wait_for(member) and main.door.needs(kept, member)
        return self._side_for(kept) if is_held_up or not main.parts.may_open(kept) else main

    def _side_for(self, kept: Kept | None) -> Sitting:
        main = self._main.parts
        game = main.archive.game_of(kept) if kept else None
        playing = (side for side in self.sittings[1:] if game and side.state.kept is game)
        return next(playing, None) or Sitting(RoomParts(main.settings, main.archive, main.now, main))

    def _keep(self, sitting: Sitting) -> None:
        if sitting not in self.sittings:
            self.sittings.append(sitting)
            sitting.parts.in_the_room.append(sitting.parts)

    def _use_the_board(self, sitting: Sitting, client: Client, message: _OF_THE_BOARD) -> None:
        board, member, out = Board(sitting.parts), client.member or self._watchers.get(client), sitting.parts.out
        if isinstance(message, m.AskForBoard):
            out.send(client, board.shown_to(member))
        elif member is None:
            raise Mistake("You are only watching. Join the table as a player for that.")
        elif isinstance(message, m.PlayDaily):
            self._play_alone(sitting, client, member, board.unfinished(member))
        elif (game := board.game_to_watch(member, message.name)).is_over:
            out.append(SendReplay(client, game.id))
        elif (side := self._side_for(game)) is not sitting:
            self._require_freedom(sitting, client)
            self._step_aside([client], sitting)
            self._watchers[client], client.member = member, None
            side.door.show_in_a_watcher(client, side.state)
        else:
            raise Mistake("You are at that game already.")

    def _play_alone(self, sitting: Sitting, client: Client, member: Member, unfinished: Kept | None) -> None:
        if unfinished and sitting.state.kept is unfinished:
            raise Mistake("You are playing today's town now.")
        self._require_freedom(sitting, client)
        self._step_aside([client], sitting)
        side = self._side_for(unfinished)
        self._keep(side)
        if unfinished is None:
            side.parts.choices = dataclasses.replace(side.parts.choices, map=DAILY, bots=0, switches={}, waits=False)
            side.parts.settled = True
        side.door.take_in(client, unfinished)

    def _require_freedom(self, sitting: Sitting, client: Client) -> None:
        if client.seat and sitting.running and not sitting.parts.waits and len(sitting.parts.roster.present()) > 1:
            raise Mistake("Your friends are in this game with you. Finish it first, or leave it for later.")

    def _step_aside(self, clients: list[Client], sitting: Sitting) -> None:
        self._release(clients, sitting)
        if sitting is self._main:
            sitting.parts.tell_all(f"{listed([client.name for client in clients])} went to a side table.")

    def _release(self, clients: list[Client], sitting: Sitting) -> None:
        sitting.door.let_go(clients)
        sitting.state.announce()
        for client in clients:
            client.member = self._watchers.pop(client, client.member)

    def _bring_back(self, clients: list[Client], side: Sitting, *, to_the_lobby: bool = False) -> None:
        """To the game that they came from or that waits for them, or else to the lobby."""
        main, left = self._main, side.state.kept
        self._release(clients, side)
        for client in clients:
            member = client.member
            assert member
            move_on(main.parts, client)
            kept = None if to_the_lobby else self._game_to_come_back_to(member, left)
            table = self._table_for(kept, member)
            self._keep(table)
            if kept is None and left and left.is_daily and member in main.parts.archive.people(left):
                kept = left  # the lobby only picks it
            table.door.take_in(client, kept)
            if running := table.running:
                running.schedule_status(main.parts.now)
            if table is not main:
                table.tick(main.parts.now)

    def _game_to_come_back_to(self, member: Member, left: Kept | None) -> Kept | None:
        main, archive = self._main, self._main.parts.archive
        if main.state.kept and main.parts.roster.player_of(member):
            return archive.whole(main.state.kept)
        others = (
            kept for kept in main.door.games_that_wait_for(member) if not left or archive.game_of(kept) is not left
        )
        return next(others, None)
