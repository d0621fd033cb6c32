"""A table's members. Each is known by a secret, and never by a name."""

from collections.abc import Iterable, Iterator

import msgspec

from bc_server.rooms.kept.ledger import Ledger, encode
from bc_server.rooms.kept.records import Member
from bc_server.rooms.kept.store import Shelf
from bc_shared.results import Result


class Members:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._all = list(ledger.read(Member))
        self._by_id = {id_: member for member in self._all for id_ in member.ids}

    def __iter__(self) -> Iterator[Member]:
        return iter(self._all.copy())

    def __len__(self) -> int:
        return len(self._all)

    def get(self, id: str) -> Member | None:
        return self._by_id.get(id)

    def all_of(self, ids: Iterable[str]) -> list[Member]:
        return list(dict.fromkeys(self._by_id[id_] for id_ in ids if id_ in self._by_id))

    def proved_by(self, id: str) -> Member | None:
        return self.get(id) or next((member for member in self._all if member.spare_id == id), None)

    def secrets(self) -> dict[str, Member]:
        """All that would prove someone."""
        spares = {member.spare_id: member for member in self._all if member.spare_id}
        return spares | {id_: member for id_, member in self._by_id.items() if not member.is_anonymous}

    def add(self, member: Member) -> Member:
        self._all.append(member)
        self._by_id[member.id] = member
        self.save(member)
        return member

    def save(self, member: Member) -> None:
        if not member.is_anonymous and self._by_id.get(member.id) is member:
            self._ledger.save(member)

    def add_secret(self, member: Member, id: str) -> None:
        if id not in member.ids:
            member.other_ids.append(id)
        self._by_id[id] = member
        self.save(member)

    def introduce(self, company: Iterable[Member]) -> None:
        """They are at one game together."""
        known = [member for member in company if not member.is_anonymous]
        for member in known:
            if met := [other.id for other in known if other is not member and not member.knows(other)]:
                member.friends = [id_ for id_ in member.friends if id_ in self._by_id] + met
                self.save(member)

    def merge(self, member: Member, other: Member) -> None:
        """They are one person. Games name members by id, so the other's all become this one's."""
        self._all.remove(other)
        self._ledger.drop(Shelf.MEMBERS, other.id)
        for id_ in other.ids:
            self.add_secret(member, id_)
        member.friends += [id_ for id_ in other.friends if id_ not in member.friends]
        member.unread += [game for game in other.unread if game not in member.unread]
        member.results += other.results
        member.program = member.program and other.program
        member.first_tries = other.first_tries | member.first_tries
        member.streak_ends, member.streak = max((each.streak_ends, each.streak) for each in (member, other))
        for day, tries in other.tries.items():
            member.tries[day] = member.tries.get(day, 0) + tries

    def forget(self, member: Member) -> None:
        self._all.remove(member)
        for id_ in member.ids:
            del self._by_id[id_]
            if member.results:
                self._ledger.drop(Shelf.RESULTS, id_)
        if not member.is_anonymous:
            self._ledger.drop(Shelf.MEMBERS, member.id)

    def add_result(self, member: Member, result: Result) -> None:
        member.results += 1
        self._ledger.put(Shelf.RESULTS, member.id, encode(result), member.results)
        self.save(member)

    def results_of(self, member: Member) -> list[Result]:
        """Those that have been stored, the oldest first."""
        rows = (row for id_ in member.ids for row in self._ledger.store.rows(Shelf.RESULTS, id_))
        return sorted((msgspec.msgpack.decode(row.body, type=Result) for row in rows), key=lambda result: result.ended)
