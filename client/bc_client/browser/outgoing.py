"""What the page is sent: JSON arrays, which each start with their type."""

from base64 import b64encode

from msgspec import Struct, json

from bc_client.attention import CALL, waits_for_you_alone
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


class Ring(_ToPage, frozen=True, tag="ring"):
    text: str = CALL


class Said(_ToPage, frozen=True, tag="said"):
    text: str


class Replay(_ToPage, frozen=True, tag="replay"):
    name: str
    base64: str


class Left(_ToPage, frozen=True, tag="left"):
    """The player quit."""


def title_for(session: Session) -> str:
    question = session.seating.question
    if question and question.asks_you:
        return f"● The table is asking you · {TITLE}"
    is_wanted = (session.awaiting and not session.seating.paused_by) or waits_for_you_alone(session)
    return f"● Your move · {TITLE}" if is_wanted else TITLE


class Page:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self._title = ""

    def send(self, message: _ToPage | m.Refused) -> int:
        """Returns its size."""
        self._guest.send(data := json.encode(message))
        return len(data)

    def show_title(self, session: Session) -> None:
        if (title := title_for(session)) != self._title:
            self._title = title
            self.send(Title(title))

    def offer_replay(self, replay: bytes) -> str:
        """Returns what to tell the player."""
        if not replay:
            return "The server could not make a replay."
        self.send(Replay(replay_name(replay), b64encode(replay).decode()))
        return REPLAY_NOTE
