"""What the group's own channel is told: whose turn it is, at most once a turn, and how a game ended."""

import unicodedata

from bc_server.rooms.kept.records import KeptGame
from bc_server.rooms.table.effects import Alert
from bc_server.rooms.table.state import RoomParts
from bc_shared.names import listed
from bc_shared.view import Ending

PATIENCE = 120.0  # seconds that friends are kept waiting by someone who is connected, before the channel hears of it


def inert(text: str) -> str:
    """Only letters, digits and hyphens, since each chat service has its own marks for mentions, links and markup."""
    kept = (char if unicodedata.category(char)[0] in "LMN" or char == "-" else " " for char in text.replace("'", ""))
    return " ".join("".join(kept).split())


class Alerts:
    def __init__(self, parts: RoomParts) -> None:
        self.wake_at: float | None = None
        self._parts = parts
        self._timed = ("", 0)  # the game and the turn that `wake_at` is for

    def advance(self) -> None:
        parts, kept = self._parts, self._parts.at
        people = [player for player in parts.roster.players if player.member]
        is_news = kept and len(people) > 1 and kept.alerted != kept.progress
        holdouts = parts.state.holdouts() if is_news and not (parts.state.kept and parts.state.kept.paused_by) else []
        are_away = parts.waits and not any(player.client for player in holdouts)
        if not (kept and holdouts and (are_away or len(holdouts) < len(people))):
            self.wake_at = None
            return
        if self.wake_at is None or self._timed != (kept.id, kept.progress):
            self.wake_at, self._timed = parts.now + PATIENCE, (kept.id, kept.progress)
        if are_away or parts.now >= self.wake_at:
            self.wake_at, kept.alerted = None, kept.progress
            parts.archive.ledger.save(kept)
            what = (
                f"Turn {kept.turn} of {inert(kept.title)}"
                if isinstance(kept, KeptGame)
                else f"The camp before night {kept.progress}"
            )
            parts.out.append(
                Alert(f"{what} waits for {listed([inert(each.name) or 'a vampire' for each in holdouts])}.")
            )

    def tell_of_ending(self, game: KeptGame, ending: Ending) -> None:
        """Not of one that only programs played, since they can play hundreds."""
        parts = self._parts
        people = [member for member in parts.archive.people(game) if not member.program]
        if parts.settings.notifies and (people or game.picks.waits):
            names = listed([inert(holder.name) or "a vampire" for holder in game.seats if holder.member])
            score = "" if ending.score is None else f", score {ending.score}"
            parts.out.append(Alert(f"{inert(game.title)} is over for {names}: {inert(ending.headline)}{score}."))
