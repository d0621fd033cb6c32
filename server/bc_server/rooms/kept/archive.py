"""A table's games and chronicles: whose each is, which are waiting, and how many are kept."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from bc_server.rooms.billing import billed, daily_result
from bc_server.rooms.kept import first_tries
from bc_server.rooms.kept.ledger import Ledger, encode
from bc_server.rooms.kept.members import Members
from bc_server.rooms.kept.records import (
    ANONYMOUS,
    Damage,
    Gathering,
    Holder,
    Kept,
    KeptChronicle,
    KeptEnding,
    KeptGame,
    KeptTable,
    Member,
)
from bc_server.rooms.kept.store import Shelf, Store, body_of
from bc_server.rooms.kept.turns import SavedGame, decoded
from bc_shared.results import Result

SHARE = 20  # unfinished games and chronicles that one member may have begun
REPLAYS_EACH = 10  # finished games that are kept for each person
LATEST_KEPT = 2  # and for the table, whoever played them


class Archive:
    def __init__(self, store: Store) -> None:
        self.ledger = ledger = Ledger(store)
        self.table = next(ledger.read(KeptTable), None) or KeptTable("")
        self.members = Members(ledger)
        self.games = {game.id: game for game in ledger.read(KeptGame)}
        stored = list(ledger.read(KeptChronicle))
        self.chronicles = {kept.id: kept for kept in stored if kept.is_playable}
        ledger.unreadable += len(stored) - len(self.chronicles)
        self.damage = list(ledger.read(Damage))
        for game in self.games.values():
            if not game.result:
                game.turn = store.last_part(Shelf.TURNS, game.id) or game.turn  # it is not stored again every turn
        self._recover_members()

    def waiting(self) -> list[Kept]:
        """The latest first. A night is a part of its chronicle."""
        games = (game for game in self.games.values() if not game.result and game.chronicle not in self.chronicles)
        chronicles = (kept for kept in self.chronicles.values() if not kept.is_over)
        return sorted([*games, *chronicles], key=lambda kept: kept.played, reverse=True)

    def find_waiting(self, id: str) -> Kept | None:
        if chronicle := self.chronicles.get(id):
            return None if chronicle.is_over else chronicle
        game = self.games.get(id)
        return self.whole(game) if game and not game.result else None

    def whole(self, game: KeptGame) -> Kept:
        return self.chronicles.get(game.chronicle, game)

    def game_of(self, kept: Kept) -> KeptGame | None:
        """Itself, or a chronicle's unfinished night."""
        game = self.games.get(kept.playing)
        return game if game and (game is kept or not game.result) else None

    def people(self, kept: Kept) -> list[Member]:
        game = self.game_of(kept)
        return self.members.all_of([holder.member for holder in (*(game.seats if game else ()), *kept.company)])

    def busy_members(self) -> set[Member]:
        """Those who have something unfinished, or a place in a lobby that waits for them."""
        return {*self.gathered(), *(member for kept in self.waiting() for member in self.people(kept))}

    def gathered(self) -> list[Member]:
        return self.members.all_of(self.table.gathering.members) if self.table.gathering else []

    def gather(self, gathering: Gathering | None) -> None:
        self.table.gathering = gathering if gathering and gathering.members else None
        self.ledger.save(self.table)

    def stop_gathering(self, members: Collection[Member]) -> None:
        if gathering := self.table.gathering:
            self.gather(replace(gathering, members=tuple(each.id for each in self.gathered() if each not in members)))

    def is_stood_in_for(self, kept: Kept, member: Member | None) -> bool:
        return member in self.members.all_of(kept.stood_in)

    def end_standing_in(self, kept: Kept, member: Member | None) -> None:
        if member and self.is_stood_in_for(kept, member):
            kept.stood_in = [id_ for id_ in kept.stood_in if id_ not in member.ids]
            self.ledger.save(kept)

    def has_used_their_share(self, member: Member) -> bool:
        def payer(kept: Kept) -> Member | None:
            people, starter = self.people(kept), self.members.get(kept.starter)
            return starter if starter in people else next(iter(people), None)

        # Games that belong to nobody count against all who bring no secret.
        payers = Counter(payer(kept) for kept in self.waiting() if kept.starter)
        return payers[None if member.is_anonymous else member] >= SHARE

    def finished_by(self, member: Member) -> list[KeptGame]:
        """The latest first."""
        return [game for game in self._finished() if member in self.people(game)]

    def add(self, kept: KeptGame | KeptChronicle) -> None:
        if isinstance(kept, KeptGame):
            self.games[kept.id] = kept
        else:
            self.chronicles[kept.id] = kept
        self.ledger.save(kept)
        self.sum_up(kept.played)

    def finish(self, game: KeptGame, saved: SavedGame, tries: tuple[int, ...] = ()) -> KeptEnding:
        """A night and what it does to its chronicle are stored together."""
        match, whole = saved.match, self.whole(game)
        ending = billed(
            match.ending([holder.name for holder in game.seats]), saved.opening.billing, match.game, tries, match.helped
        )
        ending = whole.conclude(game.id, match.game, ending)
        self.ledger.save(whole)
        views = tuple(match.game.view(seat) for seat in range(len(game.seats) + 1))
        kept = KeptEnding(match.world.board.legend, views, ending)
        game.result = ending.headline if ending.score is None else f"{ending.headline}, {ending.score}"
        game.pending, game.motions, game.seen = None, [], {}
        self.ledger.save(game)
        self.ledger.put(Shelf.ENDINGS, game.id, encode(kept))
        for holder, view in zip(game.seats, views[1:], strict=True):
            if member := self.members.get(holder.member):
                whole.honour(member)
                if ending.billing and (day := ending.billing.day):
                    first_tries.note_ending(member, day, game, ending, daily_result(ending, match.game))
                self.members.save(member)
            if member and not (member.program or member.is_anonymous):
                self.members.add_result(member, Result.of(game.id, game.title, view, ending, game.played))
        self.sum_up(game.played)
        return kept

    def ending_of(self, game: KeptGame) -> KeptEnding:
        """Raises SaveError."""
        return decoded(body_of(self.ledger.store, Shelf.ENDINGS, game.id), KeptEnding)

    def discard(self, kept: Kept) -> None:
        if game := self.game_of(kept):
            self._drop_game(game)
        if self.chronicles.pop(kept.id, None):
            self.ledger.drop(Shelf.CHRONICLES, kept.id)
        self.sum_up(self.table.played)

    def thin_out(self) -> None:
        """Drops the finished games that are no longer among anyone's latest."""
        counts = Counter[Member]()
        on_the_board = {each.first_tries[max(each.first_tries)].game for each in self.members if each.first_tries}
        for place, game in enumerate(self._finished()):
            keepers = [member for member in self.people(game) if not member.program or game.id in member.unread]
            counts.update(keepers)
            is_old = place >= LATEST_KEPT and all(counts[member] > REPLAYS_EACH for member in keepers)
            if is_old and game.id not in on_the_board:
                self._drop_game(game)
        in_use = {game.chronicle for game in self.games.values()}
        for kept in [kept for kept in self.chronicles.values() if kept.is_over and kept.id not in in_use]:
            self.discard(kept)

    def report_damage(self, text: str, time: float) -> None:
        if not any(damage.text == text for damage in self.damage):
            self.damage.append(Damage(f"{time} {len(self.damage)}", time, text))
            self.ledger.save(self.damage[-1])

    def sum_up(self, time: float) -> None:
        table = self.table
        table.played = max(table.played, time)
        table.has_unfinished = bool(self.waiting() or self.ledger.unreadable)
        table.has_results = any(member.results for member in self.members)
        self.ledger.save(table)

    def _finished(self) -> list[KeptGame]:
        return sorted((game for game in self.games.values() if game.result), key=lambda game: game.played)[::-1]

    def _drop_game(self, game: KeptGame) -> None:
        del self.games[game.id]
        for shelf in (Shelf.GAMES, Shelf.OPENINGS, Shelf.TURNS, Shelf.ENDINGS, Shelf.REPLAYS):
            self.ledger.drop(shelf, game.id)
        for member in self.members:
            if game.id in member.unread:
                member.unread.remove(game.id)
                self.members.save(member)

    def _recover_members(self) -> None:
        """A member whose own row is lost must not leave their games to whoever comes."""
        named: list[tuple[Holder, Kept]] = [
            *((holder, game) for game in self.games.values() if not game.is_over for holder in game.seats),
            *((holder, kept) for kept in self.chronicles.values() if not kept.is_over for holder in kept.company),
        ]
        for holder, kept in named:
            if holder.member and not holder.member.startswith(ANONYMOUS) and not self.members.get(holder.member):
                self.members.add(Member(holder.member, holder.name, kept.played))
