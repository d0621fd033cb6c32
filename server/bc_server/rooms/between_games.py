"""Between games: a lobby in which some still look at the ending."""

from bc_server.rooms.effects import Save
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.lobby import InLobby
from bc_server.rooms.questions import Question
from bc_server.rooms.roster import Client
from bc_server.rooms.save_records import PlayersRecord, framed
from bc_server.rooms.state import RoomParts
from bc_shared import messages as m

REMATCH_SECONDS = 20
CHOOSING_SECONDS = 60  # for a friend who is picking a gift


class RematchWait(Question):
    topic = m.REMATCH

    def __init__(self, state: "BetweenGames", seconds: int, *, by_leader: bool) -> None:
        super().__init__(state.parts.now + seconds)
        self._state = state
        self._leader = state.roster.leader()
        self.by_leader = by_leader  # or else enough people are ready for the table to start itself

    def text(self) -> str:
        names = " and ".join(client.name for client in self._state.lingering())
        return f"The {self._state.what_comes} waits for {names}."

    def settle(self, now: float) -> bool:
        if self._state.roster.leader() is not self._leader or not (self.by_leader or self._state.starts_itself()):
            return True
        if now >= self.ends or not self._state.lingering():
            self._state.leader_said_start = True
        return self._state.leader_said_start


class BetweenGames(InLobby):
    def __init__(self, parts: RoomParts, last_game: FinishedGame) -> None:
        super().__init__(parts)
        self._last_game = last_game
        self._last_map = parts.choices.map
        self._at_ending: set[Client] = set()

    @property
    def goes_on(self) -> bool:
        return self.parts.choices.is_chronicle and self.parts.camp.has_ballots

    @property
    def what_comes(self) -> str:
        if self.goes_on:
            return "night"
        return "rematch" if self.parts.choices.map == self._last_map else "next game"

    def show_ending(self) -> None:
        for client in self.roster.clients:
            self._last_game.send_ending(client, self.out)
        self._at_ending.update(self.roster.clients)
        for player in self.roster.players:
            player.bot_plays, player.misses = False, 0
        self.roster.close_ranks()
        self.announce()

    def welcome(self, client: Client, *, at_ending: bool) -> None:
        self._at_ending.intersection_update(self.roster.clients)
        if at_ending:
            self._at_ending.add(client)

    def save_debts(self) -> None:
        self.out.append(Save(framed(PlayersRecord(self._last_game.players, owed=self.parts.debts()))))

    def lingering(self) -> list[Client]:
        """The people who are still at the ending or its replay, or choosing a gift."""
        busy = self._at_ending.union(self._pondering())
        if (leader := self.roster.leader()) in self._ready:
            busy.discard(leader)
        return [client for client in self.roster.seated() if client in busy and not client.program]

    def wait_for_stragglers(self) -> None:
        is_waiting = isinstance(self.parts.question, RematchWait)
        if self.starts_itself() and self.lingering() and not is_waiting and not self.leader_said_start:
            self._begin_the_wait(by_leader=False)

    def is_ready(self) -> bool:
        return self.leader_said_start or (self.starts_itself() and not self.lingering())

    def _pondering(self) -> list[Client]:
        """An older client's screen never asks its player to say that they are ready."""
        return [client for client in self.still_choosing() if client.features]

    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        super().note_activity(client, message, now)
        # A table that starts itself would take this for a wish to play.
        is_safe = self.goes_on or not self.parts.settings.starts_at
        chooses = self.goes_on and isinstance(message, m.Choose) and not client.program
        if (message == m.Active(m.IN_LOBBY) or chooses) and client in self._at_ending and is_safe:
            self._at_ending.remove(client)
            self._announce_the_wait()

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        starts_at_ending = isinstance(message, m.Start) and client in self._at_ending
        if starts_at_ending and self.goes_on and not client.program:
            self._at_ending.remove(client)
            self.announce()
            self.out.send(client, m.Notice("Choose your gift and your road, and then start."))
        elif starts_at_ending and client is not self.roster.leader():
            self._at_ending.remove(client)
            self._announce_the_wait()
            if not client.program and not self.starts_itself():
                self._ask_for_the_lead(client)
            self.out.send_all(self.roster.clients, m.Notice(f"{client.name} is ready for a rematch."))
        else:
            super().handle(client, message, now)
            if isinstance(message, m.Start) and client is not self.roster.leader():
                self._announce_the_wait()

    def _announce_the_wait(self) -> None:
        if isinstance(self.parts.question, RematchWait) and self.lingering():
            self.announce()

    def _leader_starts(self) -> None:
        """Saying it a second time ends the wait."""
        wait = self.parts.question
        if not self.lingering() or (isinstance(wait, RematchWait) and wait.by_leader):
            self.leader_said_start = True
        elif isinstance(wait, RematchWait):
            wait.by_leader = True
            self.announce()
        else:
            self._begin_the_wait(by_leader=True)

    def _begin_the_wait(self, *, by_leader: bool) -> None:
        seconds = CHOOSING_SECONDS if self._pondering() else REMATCH_SECONDS
        self.parts.question = wait = RematchWait(self, seconds, by_leader=by_leader)
        self.announce()
        for client in self.roster.clients:
            if m.VOTES not in client.features:  # its screen does not show questions
                self.out.send(client, m.Notice(f"{wait.text()} It starts within {seconds} seconds."))

    def _keen(self) -> list[Client]:
        return [client for client in super()._keen() if client not in self._at_ending]
