"""What --plain says of past games: the records, the list of replays, and a replay told in words."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from bc_client.plain.typed import take_number
from bc_client.records import words
from bc_client.records.past import Past
from bc_client.records.replay_files import command_to_watch
from bc_client.records.shelf import Kept
from bc_client.words.wording import tell_events
from bc_shared.errors import Mistake
from bc_shared.messages import Lobby
from bc_shared.names import listed
from bc_shared.replay import ReplayError

AT_A_TIME = 10  # replays in the list, and turns of a replay


def in_the_lobby(past: Past, lobby: Lobby) -> Iterator[str]:
    if past.should_learn(lobby):
        yield "New here? The lesson takes five minutes. The leader picks it by typing lesson."
    for games in (choice for choice in lobby.choices if choice.key == "map"):
        if won := [name for name in games.options if name in words.marks(past.book.results)]:
            yield f"You have won: {listed(won)}."
        if line := words.about_map(past.book.results, games.value, lobby):
            yield line


def records(past: Past) -> Iterator[str]:
    yield from words.summary(past.book)
    for row in words.table(past.book.results):
        yield f"{row.game}: won {row.won}." + (f" Best: {row.best}." if row.best else "")


def _described(kept: Kept) -> str:
    return ". ".join(filter(None, (kept.when, *kept.label))) + "."


def replays(past: Past, rest: list[str]) -> Iterator[str]:
    first, listing = max(1, take_number(rest, "a number to list from")) if rest else 1, past.shelf.listing()
    for number, kept in list(enumerate(listing, 1))[first - 1 : first - 1 + AT_A_TIME]:
        yield f"{number}: {_described(kept)}"
    if len(listing) >= first + AT_A_TIME:
        yield f"Type replays {first + AT_A_TIME} for more."
    yield f"Type replay and a number, from 1 to {len(listing)}, to hear one." if listing else "There is no replay yet."


def newest(past: Past, path: Path | None, game: str) -> Iterator[str]:
    """How to hear the replay that has just come."""
    for number, kept in enumerate(past.shelf.listing(), 1):
        if kept.game == game or (path and kept.path == path):
            yield f"Type replay {number} to hear it."
            return


def chosen_replay(past: Past, rest: list[str]) -> Kept:
    number, listing = take_number(rest, "a number from the list that replays gives"), past.shelf.listing()
    if not 1 <= number <= len(listing):
        raise Mistake(f"There is no replay {number}. Type replays for the list.")
    return listing[number - 1]


def replay(kept: Kept, rest: list[str]) -> Iterator[str]:
    number = take_number(rest, "a number")
    first = take_number(rest, "a turn to start from") if rest else 0
    try:
        yield from _told(kept, number, first)
    except ReplayError as error:
        raise Mistake(f"That replay cannot be told: {error}.") from None


def _told(kept: Kept, number: int, first: int) -> Iterator[str]:
    game = kept.open()
    if not first:
        yield _described(kept)
        if kept.path:
            yield f"To see it: {command_to_watch(kept.path)}"
    names, frames, told = dict(enumerate(game.ending.names, 1)), game.frames(), 0
    start = max(0, min(first - game.first.turn, len(frames) - 1))
    for (_, before), (_, frame) in pairwise(frames.outlines(start, len(frames))):
        events = tell_events(game.legend, frame, lambda seat: names.get(seat, f"Vampire {seat}"))
        if story := [s.text for s in events if s.place in ("log", "feed")]:
            if told == AT_A_TIME:
                yield f"Type replay {number} {before.turn} to go on."
                return
            told += 1
            yield f"{game.legend.clock} {before.turn}: {' '.join(story)}"
    yield f"{game.ending.headline}. {game.ending.text}"
