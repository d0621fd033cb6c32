"""The lobby: players gather and choose, until the leader starts or enough have come."""

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.billing import opening_bill
from bc_server.rooms.match import Match
from bc_server.rooms.questions import Question
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.running_game import RunningGame
from bc_server.rooms.save_records import StartRecord
from bc_server.rooms.state import NO_GAME, RoomParts, RoomState
from bc_shared import messages as m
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
    leader_said_start = False

    def note_activity(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(request := self.parts.question, LeadRequest) and client is request.leader:
            request.answered = True

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, m.Start):
            self._require_leader(client)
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
        return replace(lobby, preview=None) if client.program else lobby

    def is_ready(self) -> bool:
        return self.leader_said_start or 0 < self.parts.settings.starts_at <= len(self._keen())

    def start(self, now: float) -> RunningGame:
        settings, choices, roster = self.parts.settings, self.parts.choices, self.roster
        seed = settings.entropy() if settings.seed is None else settings.seed
        source = choices.source(seed)
        seed = seed if source.seed is None else source.seed
        bill = opening_bill(source, choices.map, choices.rules, choices.switches)
        game = f"{settings.entropy():016x}"
        start = StartRecord(game, choices.config_of(source), seed, settings.menu.signature, choices.timer, bill)
        for _ in range(len(roster.players), choices.party_size(len(roster.players))):
            roster.add_bot()
        party = [Loadout(dict(player.choices), self._carried_by(player, start.config)) for player in roster.players]
        self.parts.question = roster.lead_taken_by = None
        running = RunningGame(self.parts, start, Match.new(start.config, seed, party), now)
        running.begin()
        return running

    def _leader_starts(self) -> None:
        self.leader_said_start = True

    def _keen(self) -> list[Client]:
        return self.roster.seated()

    def _carried_by(self, player: Player, config: GameConfig) -> dict[str, int]:
        return {}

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
        if self.parts.choices.is_personal(key, value):
            self.roster.player(client).choices[key] = value
        else:
            self._require_leader(client)
            self.parts.choices = self.parts.choices.choosing(key, value, len(self.roster.players))
            self.parts.question = None  # a leader who is still choosing is neither idle nor starting
        self.announce()
