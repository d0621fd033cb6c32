"""A room: its main table, and any side tables. Each input returns the effects to carry out."""

from bc_server.rooms.kept.archive import Archive
from bc_server.rooms.kept.store import Store
from bc_server.rooms.play.running_game import RunningGame
from bc_server.rooms.side_tables import SideTables
from bc_server.rooms.sitting import Sitting
from bc_server.rooms.table.effects import Effect
from bc_server.rooms.table.roster import Client
from bc_server.rooms.table.settings import RoomSettings
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared.errors import Mistake

UNREADABLE = "Some of what this table keeps cannot be read by this version, and is left as it is."


class Room:
    def __init__(self, settings: RoomSettings, store: Store, now: float) -> None:
        self.archive = archive = Archive(store)
        self._main = Sitting(RoomParts(settings, archive, now))
        self._sides = SideTables(self._main)
        self.sittings = self._sides.sittings  # the main table is the first
        if settings.free_seats and archive.table.launch != settings.launch:
            for member in filter(archive.busy_members().__contains__, archive.members):
                member.freed_in = settings.launch
                archive.members.save(member)
        archive.table.launch = settings.launch
        if archive.ledger.unreadable:
            archive.report_damage(UNREADABLE, settings.clock())

    @property
    def running(self) -> RunningGame | None:
        """The game at the latest table that has one."""
        return next((sitting.running for sitting in reversed(self.sittings) if sitting.running), None)

    @property
    def waits(self) -> bool:
        """It has a game that waits for the absent, so it may stand empty for days."""
        return any(map(self._main.parts.settings.waits_in, self.archive.waiting()))

    @property
    def wake_at(self) -> float | None:
        """When to call `tick`. Calling it at any other time does no harm."""
        if len(self.sittings) == 1:
            return self._main.wake_at
        return min((when for sitting in self.sittings if (when := sitting.wake_at) is not None), default=None)

    def known_secrets(self) -> dict[str, str]:
        """What is kept of every secret that means something here, with its owner's name."""
        return {id_: member.name for id_, member in self.archive.members.secrets().items()}

    def seated_secrets(self) -> set[str]:
        """Those of them whose owners have a seat in a game that someone is at, or else in any that waits."""
        rosters = (sitting.parts.roster for sitting in self.sittings if sitting.running)
        playing = [each.member for roster in rosters if roster.present() for each in roster.players if each.member]
        return {id_ for member in playing or self.archive.busy_members() for id_ in member.ids}

    def has_admitted(self, client: Client) -> bool:
        return self._sides.sitting_of(client) is not None

    def doubtful_links(self, client: Client) -> list[Client]:
        return self._main.door.doubtful_links(client)

    def join(self, client: Client, now: float) -> list[Effect]:
        """Raises Refusal, and then nothing has changed."""
        self._set_clocks(now)
        sitting = self._sides.admit(client)
        if client.member:
            self.archive.sum_up(sitting.parts.settings.clock())
        return self._after_input(sitting, now)

    def leave(self, client: Client, now: float, *, on_purpose: bool) -> list[Effect]:
        self._set_clocks(now)
        if sitting := self._sides.sitting_of(client):
            sitting.parts.out.log(f"{client.name} " + ("left" if on_purpose else "lost their connection"))
            sitting.door.part_with(client, on_purpose=on_purpose)
            sitting.state.announce()
        return self._after_input(sitting, now)

    def receive(self, client: Client, message: m.ClientMessage, now: float) -> list[Effect]:
        self._set_clocks(now)
        if sitting := self._sides.sitting_of(client):
            try:
                if not self._sides.handle(sitting, client, message):
                    sitting.handle(client, message, now)
            except Mistake as mistake:
                turn = message.turn if isinstance(message, m.Play | m.Stand) else None
                sitting.parts.out.send(client, m.Error(str(mistake), turn))
        return self._after_input(sitting, now)

    def tick(self, now: float) -> list[Effect]:
        if len(self.sittings) > 1:
            self._set_clocks(now)
            self._sides.tick(now)
        if self._main.tick(now):
            self._sides.start_aside()
        return self._take_effects()

    def stop(self) -> list[Effect]:
        """The server is stopping, between two inputs."""
        for sitting in self.sittings:
            sitting.stop()
        return self._take_effects()

    def _set_clocks(self, now: float) -> None:
        for sitting in self.sittings:
            sitting.parts.now = now

    def _take_effects(self) -> list[Effect]:
        return self._main.parts.out.take(self.archive.ledger.take())

    def _after_input(self, sitting: Sitting | None, now: float) -> list[Effect]:
        if sitting and (running := sitting.running):
            running.schedule_status(now)
        return self.tick(now)
