"""The room in which programs play for bc-sim. Its flags choose the game, and it starts only when all are seated."""

from collections.abc import Mapping

from msgspec.structs import replace

from bc_server.engine.game import Game
from bc_server.rooms.chronicle.pages import GIFT, ROAD
from bc_server.rooms.kept.records import Kept
from bc_server.rooms.kept.store import Store
from bc_server.rooms.room import Room
from bc_server.rooms.table.effects import Effect, Send
from bc_server.rooms.table.roster import Client, Refusal
from bc_server.rooms.table.settings import RoomSettings
from bc_shared import messages as m

_FIXED = m.Error("In bc-sim, only your own choices can be made.")


class SimRoom(Room):
    def __init__(
        self, settings: RoomSettings, store: Store, now: float, *, seats: int, rank: int, choices: Mapping[str, str]
    ) -> None:
        super().__init__(settings, store, now)
        self._parts = self.sittings[0].parts
        self.finished: list[Game] = []
        self.whole: Kept | None = None  # the game, or its campaign
        self.deserted = False  # someone left in the middle of a game
        self.last_refusal = ""  # of this turn
        self._seats, self._rank, self._choices = seats, rank, choices
        self._may_start = self._is_asked_to_start = False

    @property
    def seated(self) -> int:
        return sum(len(sitting.parts.roster.seated()) for sitting in self.sittings)

    def open_lobby(self) -> None:
        """For one game."""
        self._may_start, self._is_asked_to_start = True, False

    def start_unasked(self) -> None:
        self._is_asked_to_start = True

    def join(self, client: Client, now: float) -> list[Effect]:
        """A copy is known by its place and not by its secret, so it has its gifts whatever it remembers."""
        client.program = True
        if not client.hello.watch:
            taken = {other.ids for other in self._parts.roster.clients}
            free = [ids for seat in range(self._seats) if (ids := (f"program {seat}",)) not in taken]
            if not free:
                self.last_refusal = "Each copy of the command takes one seat."
                raise Refusal("full", self.last_refusal)
            client.ids, client.hello = free[0], replace(client.hello, choices={**client.hello.choices, **self._choices})
        effects = super().join(client, now)
        if client.member and (pack := self._parts.choices.pack):
            client.member.ranks[pack.manifest.name] = self._rank - 1
        return effects

    def leave(self, client: Client, now: float, *, on_purpose: bool) -> list[Effect]:
        self.deserted |= bool(self.running and client.seat)  # or a built-in bot would play on for it
        return super().leave(client, now, on_purpose=on_purpose)

    def receive(self, client: Client, message: m.ClientMessage, now: float) -> list[Effect]:
        effects: list[Effect]
        if isinstance(message, m.Start):
            self._is_asked_to_start |= client is self._parts.roster.leader()
            effects = self.tick(now)
        elif isinstance(message, m.Remove | m.PlayDaily) or (
            isinstance(message, m.Choose) and not self._is_own(message.key)
        ):
            effects = [Send(client, _FIXED)]
        else:
            effects = super().receive(client, message, now)
        for effect in effects:
            if isinstance(effect, Send) and isinstance(effect.message, m.Error | m.Change):
                self.last_refusal = effect.message.message if isinstance(effect.message, m.Error) else ""
        return effects

    def tick(self, now: float) -> list[Effect]:
        leader = self._parts.roster.leader()
        if leader and self._may_start and self._is_asked_to_start and self.seated == self._seats:
            self._may_start = False
            return super().receive(leader, m.Start(), now)
        if running := self.running:
            self.whole = self.archive.whole(running.kept)
        effects = super().tick(now)
        if running and running.match.world.outcome:
            self.finished.append(running.match.game)
        return effects

    def _is_own(self, key: str) -> bool:
        scenario, _ = self._parts.choices.config_of(self._parts.choices.source(0)).staged()
        return key not in self._choices and key in (GIFT, ROAD, *(each.key for each in scenario.personal_choices))
