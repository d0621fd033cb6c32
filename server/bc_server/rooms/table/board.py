"""The table's board for the daily town, and who may watch whom on it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from bc_server.rooms.billing import GAVE_UP
from bc_server.rooms.kept.records import KeptGame, Member
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared import names
from bc_shared.billing import DAILY
from bc_shared.errors import Mistake
from bc_shared.results import day_before, monday_of

MOST_LISTED = 50
IN_THE_LOBBY = 4  # of the best


class Board:
    """Made afresh whenever it is wanted. Raises Mistake."""

    def __init__(self, parts: RoomParts) -> None:
        self._parts, self._games = parts, parts.archive.games
        self.day = parts.settings.today()
        if not self.day:
            raise Mistake("This table has no daily town.")
        self.town = parts.settings.menu.maps[DAILY](0).map.name

    def shown_to(self, reader: Member | None) -> m.DailyBoard:
        has_played = self.has_played(reader)
        standings = [self._standing(member, reader, may_watch=has_played) for member in self._members()]
        standings.sort(key=lambda each: (each.score is None, -(each.score or 0), not each.today, -each.week))
        listed = (each for place, each in enumerate(standings) if place < MOST_LISTED or each.you)
        return m.DailyBoard(self.day, tuple(listed), has_played, bool(reader and self.unfinished(reader)))

    def news_for(self, party: Iterable[Member]) -> Iterator[str]:
        """For a lobby in which today's town is chosen."""
        if best := [each for each in self.shown_to(None).standings if each.score is not None][:IN_THE_LOBBY]:
            yield f"Today here: {', '.join(f'{each.name} {each.score}' for each in best)}."
        for member in party:
            if self.day in member.first_tries and not self.has_played(member):
                yield f"{member.name}'s first try waits under Continue. Starting again gives it up."

    def has_played(self, member: Member | None) -> bool:
        """Their first try at today's town is behind them."""
        first = member.first_tries.get(self.day) if member else None
        return first is not None and (bool(first.result) or first.game not in self._games)

    def unfinished(self, member: Member) -> KeptGame | None:
        """Their first try, or else their latest."""
        archive, first = self._parts.archive, member.first_tries.get(self.day)
        games = [kept for kept in archive.waiting() if isinstance(kept, KeptGame) and self.is_todays(kept)]
        theirs = (game for game in games if member in archive.people(game))
        return max(theirs, key=lambda game: bool(first and first.game == game.id), default=None)

    def is_todays(self, game: KeptGame) -> bool:
        return game.is_daily and game.title == self.town

    def game_to_watch(self, reader: Member | None, name: str) -> KeptGame:
        if not self.has_played(reader):
            raise Mistake("Play today's town to its end first. Then you can watch the others.")
        named = [member for member in self._members() if names.is_same(member.name, name.strip())]
        if game := next(filter(None, map(self._watchable, named)), None):
            return game
        raise Mistake(
            f"{named[0].name} has no game of today's to watch." if named else "Nobody on the board is so named."
        )

    def _members(self) -> list[Member]:
        since = min(monday_of(self.day), day_before(self.day))
        return [member for member in self._parts.members if member.first_tries and max(member.first_tries) >= since]

    def _watchable(self, member: Member) -> KeptGame | None:
        """The one that they are playing, or else their first try if that is over."""
        for parts in self._parts.in_the_room:
            if (game := parts.state.kept) and self.is_todays(game) and member in parts.roster.present():
                return game
        first = member.first_tries.get(self.day)
        game = self._games.get(first.game) if first else None
        return game if game and game.is_over else None

    def _standing(self, member: Member, reader: Member | None, *, may_watch: bool) -> m.Placing:
        first, game = member.first_tries.get(self.day), self._watchable(member)
        today = ""
        if first:
            today = first.result or (GAVE_UP if self.has_played(member) else "playing" if game else "unfinished")
        watch: Literal["", "live", "replay"] = ""
        if game and may_watch and (game.is_over or member is not reader):
            watch = "replay" if game.is_over else "live"
        week = [each.score for day, each in member.first_tries.items() if monday_of(self.day) <= day <= self.day]
        scores = [score for score in week if score is not None]
        streak = member.streak if member.streak_ends >= day_before(self.day) else 0
        score = first.score if first else None
        return m.Placing(member.name, member is reader, today, score, sum(scores), len(scores), streak, watch)
