"""Which campaign something belongs to."""

from bc_server.rooms.campaign.camp import Camp
from bc_server.rooms.campaign.interface import Campaign
from bc_server.rooms.kept.records import Kept, KeptChronicle
from bc_server.rooms.table.state import RoomParts


def campaign_of(parts: RoomParts, kept: Kept | None) -> Campaign:
    return Camp(parts, kept) if isinstance(kept, KeptChronicle) else Campaign(parts)


def next_campaign(parts: RoomParts) -> Campaign:
    """The one that starting would begin or go on with."""
    picked = parts.picked
    return campaign_of(parts, picked) if picked else Camp(parts, None) if parts.choices.pack else Campaign(parts)
