"""Which member a client is, and making a member of someone new."""

from bc_server.rooms.kept.records import ANONYMOUS, Member
from bc_server.rooms.table.roster import Client, Refusal
from bc_server.rooms.table.state import RoomParts
from bc_shared import names

MOST_MEMBERS = 500


def member_of(parts: RoomParts, client: Client) -> Member | None:
    """Whom its secret proves it to be, or failing that a member of its name whom the host has freed."""
    proved = (member for id_ in client.ids if (member := parts.members.proved_by(id_)))
    freed = (member for member in parts.members if parts.is_freed(member) and names.is_same(member.name, client.name))
    return next(proved, None) or (next(freed, None) if client.ids else None)


def greet_member(parts: RoomParts, client: Client, member: Member) -> None:
    members, settings = parts.members, parts.settings
    own = next((id_ for id_ in client.ids if members.proved_by(id_) is member), client.ids[0])
    members.add_secret(member, own)
    # The old files knew one person by a new secret each time that a game was set aside.
    for other in members.all_of(client.ids):
        is_apart = member.knows(other) or parts.roster.player_of(other) or parts.roster.client_of(other)
        if other is not member and member.imported and other.imported and not is_apart:
            members.merge(member, other)
    member.freed_in = member.spare_id = ""
    if client.program and not (member.visit and settings.recalls(member.visit)):
        member.choices = {}  # what a script does must not depend on an earlier run
    member.program = member.program and client.program


def enrol(parts: RoomParts, client: Client) -> Member:
    """Raises Refusal."""
    _make_room(parts)
    name = names.distinct(client.name, [member.name for member in _entitled_to_their_names(parts)])
    id_ = client.ids[0] if client.ids else f"{ANONYMOUS}{parts.settings.new_code()[0]}"
    return parts.members.add(Member(id_, name, parts.settings.clock(), program=client.program))


def rename(parts: RoomParts, client: Client, member: Member) -> None:
    """If they ask, or if the name that they always wanted has come free."""
    is_numbered = names.is_numbered(member.name, client.name)
    if is_numbered or (client.hello.rename and not names.is_same(client.name, member.name)):
        taken = [other.name for other in _entitled_to_their_names(parts) if other is not member]
        if (name := names.distinct(client.name, taken)) == client.name or not is_numbered:
            member.name = name


def namesake(parts: RoomParts, name: str) -> Member | None:
    """The member whose name that is."""
    named = (member for member in _entitled_to_their_names(parts) if names.is_same(member.name, name))
    return min(named, key=lambda member: member.joined, default=None)


def has_something_to_lose(member: Member, busy: set[Member]) -> bool:
    return member in busy or bool(member.unread or member.results or member.first_tries)


def _entitled_to_their_names(parts: RoomParts) -> list[Member]:
    busy = parts.archive.busy_members()
    return [member for member in parts.members if _is_about(parts, member) or has_something_to_lose(member, busy)]


def _is_about(parts: RoomParts, member: Member) -> bool:
    return bool(parts.roster.client_of(member) or parts.roster.player_of(member))


def _make_room(parts: RoomParts) -> None:
    """Passers-by are forgotten. At the limit, so is the newest of those with the least to lose."""
    members, busy = parts.members, parts.archive.busy_members()
    idle = [member for member in members if member not in busy and not _is_about(parts, member)]
    for member in idle.copy():
        if not (has_something_to_lose(member, busy) or parts.settings.is_recent(member.visit)):
            members.forget(member)
            idle.remove(member)
    if len(members) >= MOST_MEMBERS:
        if not idle:
            raise Refusal("full", f"{MOST_MEMBERS} people have unfinished games here. Ask the host to discard some.")
        members.forget(min(idle, key=lambda member: (member.results, -member.joined)))
