"""What is said at a table that waits for the absent. A line is kept only for those who had places when it was said."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bc_server.rooms.kept.archive import Archive
from bc_server.rooms.kept.records import KeptGame, KeptLine
from bc_server.rooms.table.roster import Client, Player
from bc_shared import messages as m

HEARD_KEPT, MOST_KEPT = 20, 200  # lines


def keep(
    archive: Archive,
    message: m.Chat | m.Pinged | m.Notice,
    players: Sequence[Player],
    game: KeptGame | None,
    time: float,
) -> None:
    hearers = [player.member.id for player in players if player.member]
    unheard = [player.member.id for player in players if player.member and not player.client]
    if isinstance(message, m.Chat):
        line = KeptLine(replace(message, time=int(time)), hearers, unheard)
    elif unheard:
        line = KeptLine(message, [], unheard, game.id if game and isinstance(message, m.Pinged) else "")
    else:
        return
    lines = [*archive.table.talk, line]
    older, latest = lines[:-HEARD_KEPT], lines[-HEARD_KEPT:]
    archive.table.talk = [*(each for each in older if each.unheard), *latest][-MOST_KEPT:]
    archive.ledger.save(archive.table)


def missed_by(archive: Archive, client: Client, game: KeptGame | None) -> Iterator[m.Chat | m.Pinged | m.Notice]:
    """From then on they count as heard."""
    ids = set(client.member.ids if client.member else ())
    for line in archive.table.talk:
        if ids.intersection(line.unheard):
            line.unheard = [id_ for id_ in line.unheard if id_ not in ids]
            archive.ledger.save(archive.table)
            if line.game in ("", game and game.id):
                yield line.message


def heard_by(archive: Archive, client: Client) -> Iterator[m.Chat]:
    ids = set(client.member.ids if client.member else ())
    for line in archive.table.talk:
        if isinstance(line.message, m.Chat) and ids.intersection(line.hearers) and ids.isdisjoint(line.unheard):
            yield replace(line.message, heard=True)
