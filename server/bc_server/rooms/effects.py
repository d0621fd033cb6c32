"""What a room asks of the outside world. They must be carried out in order: it saves before it sends."""

from collections.abc import Iterable
from typing import NamedTuple

from bc_server.rooms.roster import Client
from bc_server.rooms.save_records import SavedGame
from bc_shared.messages import ServerMessage


class Send(NamedTuple):
    client: Client
    message: ServerMessage  # after a Refused, hang up


class Save(NamedTuple):
    data: bytes
    new_file: bool = False


class SaveChronicle(NamedTuple):
    record: bytes
    new_file: bool = False


class SendReplay(NamedTuple):
    client: Client
    game: SavedGame


class Log(NamedTuple):
    line: str


Effect = Send | Save | SaveChronicle | SendReplay | Log


class Outbox(list[Effect]):
    """The effects of the input that is being handled."""

    def send(self, client: Client, message: ServerMessage) -> None:
        self.append(Send(client, message))

    def send_all(self, clients: Iterable[Client], message: ServerMessage) -> None:
        self.extend(Send(client, message) for client in clients)

    def log(self, line: str) -> None:
        self.append(Log(line))

    def take(self) -> list[Effect]:
        effects = self.copy()
        self.clear()
        return effects
