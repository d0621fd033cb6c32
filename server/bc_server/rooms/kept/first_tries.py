"""What a member keeps of the daily towns. A try counts once it is begun, so giving up earns no second first try."""

from typing import TypeVar

from bc_server.rooms.billing import GAVE_UP
from bc_server.rooms.kept.records import FirstTry, KeptGame, Member
from bc_shared.results import day_before
from bc_shared.view import Ending

DAYS_KEPT = 7

T = TypeVar("T")


def _latest(by_day: dict[str, T], day: str) -> dict[str, T]:
    return {each: by_day[each] for each in (*sorted(by_day)[-DAYS_KEPT:], day)}


def note_beginning(member: Member, day: str, game: KeptGame) -> None:
    member.tries = _latest(member.tries | {day: member.tries.get(day, 0) + 1}, day)
    first = member.first_tries.get(day, FirstTry(game.id))
    if first.game != game.id and not first.result:  # or they could practise, and then go back to it
        first = FirstTry(first.game, GAVE_UP)
    member.first_tries = _latest(member.first_tries | {day: first}, day)


def note_ending(member: Member, day: str, game: KeptGame, ending: Ending, result: str) -> None:
    if member.first_tries.get(day, FirstTry(game.id)) == FirstTry(game.id):
        member.first_tries[day] = FirstTry(game.id, result, ending.score)
    if ending.score is not None and day > member.streak_ends:
        member.streak = member.streak + 1 if member.streak_ends == day_before(day) else 1
        member.streak_ends = day
