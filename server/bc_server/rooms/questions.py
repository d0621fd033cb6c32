"""What the whole table is being asked, or is waiting for. There is one such thing at a time, and it has a deadline."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import ceil

from bc_server.rooms.effects import Outbox
from bc_server.rooms.roster import Client, Roster
from bc_shared import messages as m

VOTE_SECONDS = 20


class Question(ABC):
    topic = ""

    def __init__(self, ends: float) -> None:
        self.ends = ends

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def settle(self, now: float) -> bool:
        """If it has been decided, act on that and return True."""

    def asks(self, client: Client) -> bool:
        return False

    def shown_to(self, client: Client, now: float) -> m.Question:
        return m.Question(self.topic, self.text(), max(0, ceil(self.ends - now)), self.asks(client))


class Poll(Question):
    """One no defeats it. It needs a yes from every attentive person whose client can ask them.

    Programs, older clients and those who have wandered off may object, but their silence never defeats it.
    Whoever takes a new seat while it is open has no say.
    """

    def __init__(
        self, topic: str, text: str, roster: Roster, out: Outbox, now: float, then: Callable[[bool, float], None]
    ) -> None:
        super().__init__(now + VOTE_SECONDS)
        self.topic = topic
        self._text = text
        self._roster = roster
        self._out = out
        self._then = then
        # By name, which outlasts a reconnect.
        self._asked = {player.name for player in roster.players if player.presence != "bot"}
        self._agreed: set[str] = set()
        self.backers: list[set[str]] = []  # it needs a spoken yes from one of each
        self._refused = False
        self.still_matters: Callable[[], bool] = lambda: True

    def put(self, proposer: Client | None = None) -> None:
        if proposer:
            self._agreed.add(proposer.name)
        for client in self._roster.clients:
            how = " Say yes or no in the chat." if self.asks(client) and m.VOTES not in client.features else ""
            self._out.send(client, m.Notice(self._text + how))

    def text(self) -> str:
        return self._text

    def asks(self, client: Client) -> bool:
        return self.has_a_say(client) and client.name not in self._agreed

    def has_a_say(self, client: Client) -> bool:
        return not client.watching and client.name in self._asked

    def answer(self, client: Client, yes: bool) -> None:
        if yes:
            self._agreed.add(client.name)
        else:
            self._refused = True
        self._out.send_all(self._roster.clients, m.Notice(f"{client.name} says {'yes' if yes else 'no'}."))

    def settle(self, now: float) -> bool:
        if not self.still_matters():
            self._refused = True
        seated = [client for client in self._roster.seated() if self.has_a_say(client)]
        silent = [client for client in seated if self.asks(client)]
        if silent and not self._refused and now < self.ends:
            return False
        needed = [client for client in silent if client in self._roster.voters()]
        is_backed = len(silent) < len(seated) and all(group & self._agreed for group in self.backers)
        passed = is_backed and not self._refused and not needed
        if not passed and not self._refused:
            self._out.send_all(self._roster.clients, m.Notice("Not everyone agreed in time."))
        self._then(passed, now)
        return True
