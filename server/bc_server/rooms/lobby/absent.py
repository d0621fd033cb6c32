"""A lobby that waits for the absent: the setting, whose places it holds, and whom it cannot start without.

Held places are worked out afresh from what is stored, and only while someone is there to see them.
"""

import dataclasses
from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from bc_server.rooms.campaign.finding import campaign_of
from bc_server.rooms.kept.records import Gathering, KeptGame, Member
from bc_server.rooms.table.choices import require_option
from bc_server.rooms.table.roster import Player
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.legend import MAX_SEATS
from bc_shared.names import listed

ABSENT, BOT, WAIT = "absent", "bot", "wait"
GATHERS_FOR = 14 * 86_400  # seconds that a place is held before any game has begun

_OPTIONS = {
    BOT: m.Option("Bot plays", "A bot plays for anyone who leaves."),
    WAIT: m.Option("Wait", "Play over days: each turn waits for everyone, and you can leave once your order is in."),
}


def among(parts: RoomParts, choices: tuple[m.Choice, ...]) -> tuple[m.Choice, ...]:
    """The setting goes before the timer, which a table that waits does not have."""
    value = WAIT if parts.waits else BOT
    own = m.Choice(ABSENT, "Absent", value, tuple(_OPTIONS), _OPTIONS[value].about, details=tuple(_OPTIONS.values()))
    at = next((index for index, choice in enumerate(choices) if choice.key == "timer"), len(choices))
    return *choices[:at], own, *choices[at + parts.waits :]


def choose(parts: RoomParts, value: str) -> None:
    """Raises Mistake, and then nothing has changed."""
    require_option(value, _OPTIONS)
    archive, kept, waits = parts.archive, parts.picked, value == WAIT
    if kept and parts.waits and not waits:
        away = [each for each in archive.people(kept) if each not in parts.roster.present()]
        if names := [each.name for each in away if not archive.is_stood_in_for(kept, each)]:
            raise Mistake(f"That game waits for {listed(names)}. Change it with them here, or let a bot stand in.")
    for each in filter(None, [kept, kept and archive.game_of(kept)]):
        each.picks = replace(each.picks, waits=waits)
        if not waits:
            each.motions, each.stood_in = [], []
        archive.ledger.save(each)
    if not isinstance(kept, KeptGame):
        parts.choices = dataclasses.replace(parts.choices, waits=waits)
        if not waits and campaign_of(parts, kept).is_gathering:
            archive.gather(None)


def _holds_places(parts: RoomParts) -> bool:
    """Not for a game that has its seats already; nor for the daily town, where it would spend their first try."""
    kept = parts.at
    return parts.waits and not (parts.is_aside or (parts.archive.game_of(kept) if kept else parts.choices.is_daily))


def gather(parts: RoomParts, members: Iterable[Member]) -> None:
    if _holds_places(parts) and campaign_of(parts, parts.at).is_gathering:
        ids = dict.fromkeys(each.id for each in (*_gathered(parts), *members) if not each.is_anonymous)
        parts.archive.gather(Gathering(parts.picks, parts.settings.command, tuple(ids)[:MAX_SEATS]))


def _gathered(parts: RoomParts) -> list[Member]:
    now = parts.settings.clock()
    return [each for each in parts.archive.gathered() if each.visit and now - each.visit.seen < GATHERS_FOR]


def gathering_for(parts: RoomParts, member: Member) -> Gathering | None:
    """The lobby that they would come into."""
    gathering, gathered = parts.archive.table.gathering, _gathered(parts)
    fits = gathered and (member in gathered or len(gathered) < MAX_SEATS)
    return gathering if gathering and fits and gathering.command == parts.settings.command else None


def hold_places(parts: RoomParts, capacity: int) -> None:
    roster, kept, wanted = parts.roster, parts.at, []
    if roster.present() and _holds_places(parts):
        wanted = _gathered(parts) if campaign_of(parts, kept).is_gathering else []
        wanted += parts.archive.people(kept) if kept else []
    for member in wanted:
        if not roster.player_of(member) and len(roster.players) < capacity:
            roster.hold_place(member)
    for player in roster.players:
        player.is_held = not player.client and player.member in wanted
    staying = [each for each in roster.players if each.client or each.is_held or each.away_since > -inf]
    # Whoever happens to look in, each keeps their seat's number, and so its bloodline.
    staying.sort(key=lambda player: wanted.index(player.member) if player.member in wanted else len(wanted))
    if staying != roster.players:
        roster.reseat(staying)


def holdouts(parts: RoomParts) -> list[Player]:
    """In a camp, all who are not ready. Elsewhere, those who have yet to see how the last game ended."""
    if not _holds_places(parts):
        return []
    kept, players = parts.at, parts.roster.players
    campaign = campaign_of(parts, kept)
    if not (kept and campaign.ballots):
        return [player for player in players if player.is_held and player.member and player.member.unread]

    def is_excused(player: Player) -> bool:
        starts_itself = player.client and player.client.program and parts.settings.starts_at
        return bool(starts_itself) or campaign.is_spare(player) or parts.archive.is_stood_in_for(kept, player.member)

    return [each for each in players if each.member and not (campaign.is_ready(each.member) or is_excused(each))]
