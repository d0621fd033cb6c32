"""The lobby: players gather and choose, until the leader starts or enough have come."""

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match
from bc_server.rooms.roster import Client, Player
from bc_server.rooms.running_game import RunningGame
from bc_server.rooms.save_records import StartRecord
from bc_server.rooms.state import NO_GAME, RoomState
from bc_shared import messages as m
from bc_shared.orders import OrderError


class InLobby(RoomState):
    _leader_said_start = False

    def handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        if isinstance(message, m.Start):
            self.roster.require_leader(client)
            self._leader_said_start = True
        elif isinstance(message, m.Choose):
            self._choose(client, message.key, message.value)
        else:
            raise OrderError(NO_GAME)

    def seat(self, client: Client, returning: Player | None, now: float) -> None:
        self.roster.sit(client, returning or self.roster.offer_seat(client.name, [], self.parts.choices.capacity))

    def vacated(self, now: float) -> None:
        self.roster.close_ranks()

    def lobby_for(self, client: Client) -> m.Lobby:
        own = self.roster.player(client).choices if client.seat else {}
        lobby = self.parts.choices.lobby(len(self.roster.players), self.parts.settings.starts_at, client.seat, own)
        return replace(lobby, preview=None) if client.program else lobby

    def is_ready(self) -> bool:
        return self._leader_said_start or 0 < self.parts.settings.starts_at <= len(self._keen())

    def start(self, now: float) -> RunningGame:
        settings, choices, roster = self.parts.settings, self.parts.choices, self.roster
        seed = settings.entropy() if settings.seed is None else settings.seed
        start = StartRecord(f"{settings.entropy():016x}", choices.config(seed), seed, settings.menu.signature)
        for _ in range(len(roster.players), choices.party_size(len(roster.players))):
            roster.add_bot()
        party = [Loadout(dict(player.choices), self._carried_by(player, start.config)) for player in roster.players]
        running = RunningGame(self.parts, start, Match.new(start.config, seed, party), now)
        running.begin()
        return running

    def _keen(self) -> list[Client]:
        return self.roster.seated()

    def _carried_by(self, player: Player, config: GameConfig) -> dict[str, int]:
        return {}

    def _choose(self, client: Client, key: str, value: str) -> None:
        if self.parts.choices.is_personal(key, value):
            self.roster.player(client).choices[key] = value
        else:
            self.roster.require_leader(client)
            self.parts.choices = self.parts.choices.choosing(key, value, len(self.roster.players))
        self.announce()
