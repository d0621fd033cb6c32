"""How one game went for one seat. A client keeps these as its records, and a table keeps them for its guests."""

from datetime import UTC, date, datetime, timedelta

from msgspec import Struct

from bc_shared.billing import Billing
from bc_shared.view import Ending, View

FORMAT = 1


class Result(Struct, frozen=True, omit_defaults=True):
    """Add fields only with a default."""

    version: int
    game: str  # its id
    seat: int
    ended: str  # in UTC, as 2026-12-25T21:04:00Z
    map: str  # as the lobby names it
    title: str
    outcome: str
    turn: int
    party: int
    rules: str = ""
    variations: tuple[str, ...] = ()
    bloodline: str = ""
    score: int | None = None
    par: int | None = None
    day: str = ""  # of a daily town
    goes_on: bool = False  # it was one part of a longer game
    helped: bool = False  # by the autopilot

    @classmethod
    def of(cls, game: str, title: str, last: View, ending: Ending, time: float) -> "Result":
        bill = ending.billing or Billing(title, "")  # a save of version 1 may not say which game it is
        own = bill.own[last.seat - 1] if 0 < last.seat <= len(bill.own) else {}
        return cls(
            FORMAT, game, last.seat, f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%M:%SZ}", bill.map, title,
            last.outcome or "", last.turn, len(ending.names), bill.rules, bill.variations, own.get("bloodline", ""),
            ending.score if bill.total is None else bill.total, bill.par, bill.day, bill.goes_on, bill.helped,
        )  # fmt: skip

    @property
    def won(self) -> bool:
        return self.outcome == "victory"


def day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(1)).isoformat()


def monday_of(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(date.fromisoformat(day).weekday())).isoformat()
