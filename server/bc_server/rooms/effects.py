"""What a room asks of the outside world. They must be carried out in order: it saves before it sends."""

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


class SendReplay(NamedTuple):
    client: Client
    game: SavedGame


class Log(NamedTuple):
    line: str


Effect = Send | Save | SendReplay | Log
