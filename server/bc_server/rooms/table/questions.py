"""What the whole table is being asked, or is waiting for. There is one such thing at a time, and it has a deadline."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from math import ceil

from bc_server.rooms.kept.records import Member
from bc_server.rooms.table.effects import Outbox
from bc_server.rooms.table.roster import Client, Player, Roster
from bc_shared import messages as m

VOTE_SECONDS = 20


class Question(ABC):
    topic = ""

    def __init__(self, ends: float, text: Callable[[], str]) -> None:
        self.ends = ends
        self.text = text

    @abstractmethod
    def settle(self, now: float) -> bool:
        """If it has been decided, act on that and return True."""

    def asks(self, client: Client) -> bool:
        return False

    def shown_to(self, client: Client, now: float) -> m.Question:
        return m.Question(self.topic, self.text(), max(0, ceil(self.ends - now)), self.asks(client))


class Poll(Question):
    """A question to some members, whether or not each stays connected. One no defeats it.

    It needs a yes from each who is attending, with a client that can ask them. Programs and those who have wandered off
    may object, but their silence never defeats it.
    """

    def __init__(
        self, topic: str, text: str, voters: Collection[Member], roster: Roster, out: Outbox, now: float
    ) -> None:
        super().__init__(now + VOTE_SECONDS, lambda: text)
        self.topic = topic
        self.backers: list[Collection[Member]] = [voters]  # it needs a spoken yes from one of each
        self.still_matters: Callable[[], bool] = lambda: True
        self.then: Callable[[bool], None] = lambda passed: None
        self.refused = False
        self._roster = roster
        self._out = out
        self._voters = set(voters)
        self.agreed: set[Member] = set()
        players = [(member, player) for member in voters if (player := roster.player_of(member))]
        players = [(member, each) for member, each in players if each.client or self._waits_for_absent(each)]
        self._awaited = {member for member, _ in players}
        self.needed = {member for member, player in players if player.can_vote and not player.bot_plays}

    def _waits_for_absent(self, player: Player) -> bool:
        """Giving up cannot be undone, so it also waits for someone who has yet to come to a game just resumed."""
        return not player.bot_plays and (player.dropped or self.topic == m.GIVE_UP)

    def put(self, proposer: Member | None = None) -> None:
        if proposer:
            self.agreed.add(proposer)
        for client in self._roster.clients:
            how = " Say yes or no in the chat." if self.asks(client) and m.VOTES not in client.hello.features else ""
            self._out.send(client, m.Notice(self.text() + how))

    def asks(self, client: Client) -> bool:
        return self.has_a_say(client) and client.member not in self.agreed

    def has_a_say(self, client: Client) -> bool:
        return bool(client.seat) and client.member in self._voters

    def answer(self, client: Client, yes: bool) -> None:
        if yes and client.member:
            self.agreed.add(client.member)
        else:
            self.refused = True
        self._out.send_all(self._roster.clients, m.Notice(f"{client.name} says {'yes' if yes else 'no'}."))

    def settle(self, now: float) -> bool:
        if not self.still_matters():
            return True
        silent = self._voters.intersection([*self._awaited, *self._roster.present()]) - self.agreed
        if silent and not self.refused and now < self.ends:
            return False
        is_backed = all(self.agreed.intersection(group) for group in self.backers)
        passed = is_backed and not self.refused and self.needed <= self.agreed
        if not passed and not self.refused:
            self._out.send_all(self._roster.clients, m.Notice("Not everyone agreed in time."))
        self.then(passed)
        return True
