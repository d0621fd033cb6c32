"""What a room asks of the outside world. They must be carried out in order: it saves before it sends."""

from collections.abc import Iterable
from typing import NamedTuple

from bc_server.rooms.kept.store import Change
from bc_server.rooms.table.roster import Client
from bc_shared.messages import ServerMessage


class Send(NamedTuple):
    client: Client
    message: ServerMessage  # after a Refused, hang up


class Save(NamedTuple):
    changes: list[Change]  # all or none


class SendReplay(NamedTuple):
    client: Client
    game: str


class Log(NamedTuple):
    line: str


class TellHost(NamedTuple):
    line: str  # it may hold a secret, so it is not for the log


class Played(NamedTuple):
    map: str  # by its name in the menu


class Alert(NamedTuple):
    line: str  # for the group's own channel


Effect = Send | Save | SendReplay | Log | TellHost | Played | Alert


class Outbox(list[Effect]):
    """The effects of the input that is being handled."""

    def send(self, client: Client, message: ServerMessage) -> None:
        self.append(Send(client, message))

    def send_all(self, clients: Iterable[Client], message: ServerMessage) -> None:
        self.extend(Send(client, message) for client in clients)

    def log(self, line: str) -> None:
        self.append(Log(line))

    def take(self, changes: list[Change]) -> list[Effect]:
        effects: list[Effect] = [Save(changes), *self] if changes else self.copy()
        self.clear()
        return effects
