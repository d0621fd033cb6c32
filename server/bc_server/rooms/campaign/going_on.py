"""Whether to go on with a chronicle that is waiting, or to begin anew."""

from msgspec.structs import replace

from bc_server.rooms.chronicle import pages
from bc_server.rooms.kept.records import KeptChronicle
from bc_server.rooms.table.choices import require_option
from bc_server.rooms.table.roster import Client
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared.billing import CHRONICLE
from bc_shared.errors import Mistake


def their_chronicle(parts: RoomParts, name: str = "") -> KeptChronicle | None:
    """Of the campaign with that name in the menu, or of the chosen one.

    It is the one that is picked, or else the latest of the leader's, or of anyone's who is here.
    """
    if isinstance(picked := parts.picked, KeptChronicle) and name in ("", picked.picks.map):
        return picked
    leader, name = parts.roster.leader(), name or parts.choices.map
    chronicles = [
        kept for kept in parts.archive.waiting() if isinstance(kept, KeptChronicle) and kept.picks.map == name
    ]
    for member in filter(None, [leader.member if leader else None, *parts.roster.present()]):
        if found := next((kept for kept in chronicles if parts.may_play(kept, member)), None):
            return found
    return None


def with_progress(parts: RoomParts, lobby: m.Lobby) -> m.Lobby:
    """The menu of games shows that picking the chronicle goes on with one."""
    if (chronicle := their_chronicle(parts, CHRONICLE)) is None:
        return lobby
    games, *others = lobby.choices
    details = (
        replace(detail, title=chronicle.name, game=chronicle.name) if name == CHRONICLE else detail
        for name, detail in zip(games.options, games.details, strict=True)
    )
    return replace(lobby, choices=(replace(games, details=tuple(details)), *others))


def whether(parts: RoomParts) -> m.Choice | None:
    chronicle = their_chronicle(parts)
    return pages.run_choice(chronicle.run, anew=chronicle is not parts.picked) if chronicle else None


def choose_whether(parts: RoomParts, leader: Client, value: str) -> None:
    chronicle = their_chronicle(parts)
    if chronicle is None:
        raise Mistake("There is no chronicle to go on with.")
    require_option(value, (pages.GO_ON, pages.ANEW))

    def begin_anew(agreed: bool) -> None:
        parts.continues = "" if agreed else parts.continues

    if value == pages.GO_ON:
        parts.pick(chronicle)
    elif leader.program or not parts.picked or leader.member is None:  # a program's keys do not slip
        begin_anew(True)
    else:
        text = f"Begin a new chronicle? The one at night {chronicle.run.night} will wait under Continue."
        poll = parts.ask(m.CONFIRM, text, [leader.member])
        poll.still_matters, poll.then = lambda: parts.picked is chronicle, begin_anew
        poll.put()
