"""What the page is sent: JSON arrays, which each start with their type."""

from base64 import b64encode

from msgspec import Struct, json

from bc_client.guest import Guest
from bc_client.records.replay_files import replay_name
from bc_client.session import Session
from bc_shared import messages as m

TITLE = "Blood Chalice"
REPLAY_NOTE = "The table keeps the replay. Download it to have your own."


class _ToPage(Struct, frozen=True, array_like=True):
    pass


class Seated(_ToPage, frozen=True, tag="seated"):
    code: str
    longest_chat: int


class Frame(_ToPage, frozen=True, tag="frame"):
    parts: dict[str, object]  # those that have changed
    wants_answer: bool


class Title(_ToPage, frozen=True, tag="title"):
    text: str


class Said(_ToPage, frozen=True, tag="said"):
    text: str


class Replay(_ToPage, frozen=True, tag="replay"):
    name: str
    base64: str


class Left(_ToPage, frozen=True, tag="left"):
    """The player quit."""


class Page:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self._latest: dict[type[_ToPage], _ToPage] = {}

    def send(self, message: _ToPage | m.Refused) -> int:
        """Returns its size."""
        self._guest.send(data := json.encode(message))
        return len(data)

    def send_if_changed(self, message: _ToPage) -> None:
        if message != self._latest.get(type(message)):
            self._latest[type(message)] = message
            self.send(message)

    def show_title(self, session: Session) -> None:
        question = session.seating.question
        if question and question.asks_you:
            self.send_if_changed(Title(f"● The table is asking you · {TITLE}"))
        elif session.awaiting and not session.seating.paused_by:
            self.send_if_changed(Title(f"● Your move · {TITLE}"))
        else:
            self.send_if_changed(Title(TITLE))

    def offer_replay(self, replay: bytes) -> str:
        """Returns what to tell the player."""
        if not replay:
            return "The server could not make a replay."
        self.send(Replay(replay_name(replay), b64encode(replay).decode()))
        return REPLAY_NOTE
