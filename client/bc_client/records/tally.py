"""What the results add up to: bests, wins and streaks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from bc_shared.results import Result


class Contest(NamedTuple):
    """Games whose results can fairly be compared."""

    map: str
    rules: str
    variations: tuple[str, ...]
    alone: bool

    @classmethod
    def of(cls, result: Result) -> "Contest":
        return cls(result.map, result.rules, result.variations, result.party == 1)


class Tally(NamedTuple):
    played: int
    won: int
    best_score: int | None
    best_turn: int | None  # of a win
    par: int | None

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Tally":
        """Two seats in one game are one game."""
        wins = [result for result in results if result.won]
        return cls(
            len({result.game for result in results}),
            len({result.game for result in wins}),
            max((result.score for result in results if result.score is not None), default=None),
            min((result.turn for result in wins if not result.helped), default=None),
            next((result.par for result in reversed(results) if result.par), None),
        )


class Streak(NamedTuple):
    days: int  # up to today, or to yesterday while today's is still to play
    longest: int


def today() -> date:
    return datetime.now(UTC).date()


def own_today() -> date:
    return date.today()


def wins_by_bloodline(results: Iterable[Result]) -> Counter[str]:
    wins = dict.fromkeys((result.game, result.bloodline) for result in results if result.won and result.bloodline)
    return Counter(bloodline for _, bloodline in wins)


def streak(results: Iterable[Result], now: date) -> Streak:
    """By the towns' dates or by the player's own days, whichever is longer.

    A day counts once a town is played to the end, won or lost. A game that is given up has no score.
    """
    towns, own_days = set(), set()
    for result in results:
        if result.day and result.score is not None:
            with suppress(ValueError, OverflowError, OSError):
                towns.add(date.fromisoformat(result.day))
                own_days.add(datetime.fromisoformat(result.ended).astimezone().date())
    by_town, by_own_day = _run_of(towns, now), _run_of(own_days, own_today())
    return Streak(max(by_town.days, by_own_day.days), max(by_town.longest, by_own_day.longest))


def _run_of(days: set[date], now: date) -> Streak:
    run_to: dict[int, int] = {}
    for day in sorted(map(date.toordinal, days)):
        run_to[day] = run_to.get(day - 1, 0) + 1
    # The server's clock may be past midnight before ours is.
    current = (run_to[day] for day in (now.toordinal() + 1, now.toordinal(), now.toordinal() - 1) if day in run_to)
    return Streak(next(current, 0), max(run_to.values(), default=0))
