"""The lobby: players gather and choose, until the leader starts or enough have come."""

from msgspec.structs import replace

from bc_server.rooms.beginning import begin_game
from bc_server.rooms.chronicle.pages import GIFT, ROAD, RUN
from bc_server.rooms.questions import Question
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.running_game import RunningGame
from bc_server.rooms.state import NO_GAME, RoomParts, RoomState
from bc_server.scenarios.chronicle.rules import NIGHTS
from bc_shared import messages as m
from bc_shared.billing import CHRONICLE
from bc_shared.orders import OrderError

LEAD_SECONDS = 30


class LeadRequest(Question):
    """Someone wants to get on, and takes the lead unless its holder shows a sign of life."""

    topic = m.LEAD

    def __init__(self, parts: RoomParts, asker: Client, leader: Client) -> None:
        super().__init__(parts.now + LEAD_SECONDS)
        self.leader = leader
        self.answered = False
        self._parts = parts
        self._asker = asker

    def text(self) -> str:
        return f"{self._asker.name} is ready, and takes the lead if {self.leader.name} stays idle."

    def settle(self, now: float) -> bool:
        roster = self._parts.roster
        if self.answered or roster.leader() is not self.leader or self._asker not in roster.clients:
            return True
        if now < self.ends:
            return False
        roster.lead_taken_by = roster.player(self._asker)
        self._parts.out.send_all(roster.clients, m.Notice(f"{self.leader.name} is idle, so {self._asker.name} leads."))
        return True


class InLobby(RoomState):
    def __init__(self, parts: RoomParts) -> None:
        super().__init__(parts)
        self.leader_said_start = False
        self._ready: set[Client] = set()

    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(request := self.parts.question, LeadRequest) and client is request.leader:
            request.answered = True

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, m.Start) and client in self.still_choosing() and client is not self.roster.leader():
            self._ready.add(client)
            self._ask_for_the_lead(client)
            self.out.send_all(self.roster.clients, m.Notice(f"{client.name} is ready for the night."))
        elif isinstance(message, m.Start):
            self._require_leader(client)
            self._ready.add(client)
            self._leader_starts()
        elif isinstance(message, m.Choose):
            self._choose(client, message.key, message.value)
        else:
            raise OrderError(NO_GAME)

    def seat(self, client: Client, returning: Player | None, now: float) -> None:
        self.roster.sit(client, returning or self.roster.offer_seat(client.name, [], self.parts.choices.capacity))

    def vacated(self, client: Client, now: float) -> None:
        how = "lost their connection" if self.roster.player(client).dropped else "left"
        self.roster.close_ranks()
        self.out.send_all(self.roster.clients, m.Notice(f"{client.name} {how}."))

    def lobby_for(self, client: Client) -> m.Lobby:
        self.parts.choices = self.parts.choices.up_to_date()
        own = self.roster.player(client).choices if client.seat else {}
        lobby = self.parts.choices.lobby(len(self.roster.players), self.parts.settings.starts_at, client.seat, own)
        if self.parts.choices.is_chronicle:
            party = max(1, self.parts.choices.party_size(len(self.roster.players)))
            lobby = self.parts.camp.lobby(lobby, self.roster.player(client) if client.seat else None, party)
        if run := self.parts.camp.under_way:
            lobby = replace(lobby, choices=tuple(_with_progress(choice, run.night) for choice in lobby.choices))
        return replace(lobby, preview=None) if client.program else lobby

    def wait_for_stragglers(self) -> None:
        """Called before `is_ready`. Only after a game can anyone be busy elsewhere."""

    def is_ready(self) -> bool:
        return self.leader_said_start or self.starts_itself()

    def starts_itself(self) -> bool:
        return 0 < self.parts.settings.starts_at <= len(self._keen())

    def start(self, now: float) -> RunningGame:
        self.parts.question = self.roster.lead_taken_by = None
        return begin_game(self.parts, now, on_leaders_word=self.leader_said_start)

    def still_choosing(self) -> list[Client]:
        """Between a chronicle's nights, the people who have not said that they are ready."""
        if not (self.parts.choices.is_chronicle and self.parts.camp.has_ballots):
            return []
        return [client for client in self.roster.seated() if not client.program and client not in self._ready]

    def _leader_starts(self) -> None:
        self.leader_said_start = True

    def _keen(self) -> list[Client]:
        return [client for client in self.roster.seated() if client not in self.still_choosing()]

    def _require_leader(self, client: Client) -> None:
        self._ask_for_the_lead(client)
        self.roster.require_leader(client)

    def _ask_for_the_lead(self, client: Client) -> None:
        leader = self.roster.leader()
        if leader and leader is not client and self.parts.question is None:
            self.parts.question = LeadRequest(self.parts, client, leader)
            self.announce()
            for other in self.roster.clients:
                if m.VOTES not in other.features:  # its screen does not show questions
                    self.out.send(other, m.Notice(f"{self.parts.question.text()} That takes {LEAD_SECONDS} seconds."))

    def _choose(self, client: Client, key: str, value: str) -> None:
        player, camp, in_camp = self.roster.player(client), self.parts.camp, self.parts.choices.is_chronicle
        if in_camp and key in (GIFT, ROAD):
            camp.choose(player, key, value)
        elif self.parts.choices.is_personal(key, value):
            player.choices[key] = value
            if in_camp:
                camp.choose(player, key, value)
        elif in_camp and key == RUN:
            self._require_leader(client)
            camp.choose_whether(value)
        else:
            self._require_leader(client)
            self.parts.choices = self.parts.choices.choosing(key, value, len(self.roster.players))
            self.parts.question = None  # a leader who is still choosing is neither idle nor starting
        self.announce()


def _with_progress(choice: m.Choice, night: int) -> m.Choice:
    """The menu of games shows that a chronicle is waiting, whichever game is picked."""
    if choice.key != "map":
        return choice
    details = (
        replace(detail, title=f"{detail.title} {night}/{NIGHTS}") if name == CHRONICLE else detail
        for name, detail in zip(choice.options, choice.details, strict=True)
    )
    return replace(choice, details=tuple(details))
