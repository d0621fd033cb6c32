"""Records in words, for the screen and --plain alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bc_client.grammar import counted
from bc_client.records import tally
from bc_client.records.book import RecordBook
from bc_client.records.tally import Contest, Tally
from bc_shared.billing import CHRONICLE, DAILY, LESSON
from bc_shared.messages import Lobby
from bc_shared.results import Result

NO_RECORDS = "No games yet. Finish one, and it is remembered here."


class Row(NamedTuple):
    game: str
    won: str
    best: str


def _against_par(turn: int, par: int) -> str:
    if turn == par:
        return f"turn {turn}, on par"
    return f"turn {turn}, {abs(turn - par)} {'under' if turn < par else 'over'} par {par}"


def _best(sums: Tally) -> str:
    if sums.best_score is not None:
        return f"score {sums.best_score}"
    if sums.best_turn is None:
        return f"par {sums.par}" if sums.par else ""
    return _against_par(sums.best_turn, sums.par) if sums.par else f"turn {sums.best_turn}"


def news(results: Sequence[Result], latest: Result) -> Iterator[str]:
    """What a game that has just ended did to the records."""
    contest = Contest.of(latest)
    before = Tally.of([result for result in results if Contest.of(result) == contest and result.game != latest.game])
    if latest.won and latest.helped:
        yield "The autopilot helped, so this win earns no mark."
    elif latest.won and not latest.goes_on and latest.map != LESSON:
        yield f"Win number {before.won + 1} here." if before.won else "Your first win here!"
    if latest.score is not None and before.best_score is not None:
        is_best = latest.score > before.best_score
        yield f"A new best score! It was {before.best_score}." if is_best else f"Best score: {before.best_score}."
    if latest.won and latest.par and not latest.helped:
        yield f"{_against_par(latest.turn, latest.par).capitalize()}."
        if before.best_turn is not None:
            is_best = latest.turn < before.best_turn
            yield f"A new best! It was turn {before.best_turn}." if is_best else f"Best: turn {before.best_turn}."
    if latest.day and (days := tally.streak(results, tally.today()).days):
        yield f"Daily streak: {counted(days, 'day')}."


def _on_map(results: Sequence[Result], map_name: str) -> list[Result]:
    """For the daily town, only today's."""
    day = tally.today().isoformat() if map_name == DAILY else ""
    return [result for result in results if result.map == map_name and result.day == day and not result.goes_on]


def marks(results: Sequence[Result]) -> dict[str, str]:
    """By each map that has been won: "won", or "par" for a trial that was won alone within its par."""
    earned = {}
    for map_name in {result.map for result in results}:
        if wins := [result for result in _on_map(results, map_name) if result.won and not result.helped]:
            within_par = any(win.par and win.party == 1 and win.turn <= win.par for win in wins)
            earned[map_name] = "par" if within_par else "won"
    return earned


def about_map(results: Sequence[Result], map_name: str, lobby: Lobby) -> str:
    """One line for the lobby, which has its own names for the rules."""
    presets = [choice for choice in lobby.choices if choice.key == "rules"]
    titles = {name: it.title.lower() for each in presets for name, it in zip(each.options, each.details, strict=False)}
    here, parts = _on_map(results, map_name), []
    if here and map_name == LESSON:
        return "You have done the lesson." if Tally.of(here).won else ""
    if here:
        sums, rules = Tally.of(here), dict.fromkeys(result.rules for result in here if result.won)
        names = ", ".join(titles.get(name, name) for name in rules)
        which = f" ({names})" if map_name != DAILY and set(rules) - {"classic", ""} else ""
        parts.append(f"{'Today you' if map_name == DAILY else 'You'} won {sums.won} of {sums.played}{which}.")
        for_par = [result for result in here if result.par and result.party == 1 and result.won and not result.helped]
        if for_par or sums.best_score is not None:
            parts.append(f"Best: {_best(Tally.of(for_par or here))}.")
    if map_name == DAILY and (days := tally.streak(results, tally.today()).days):
        parts.append(f"Streak: {counted(days, 'day')}.")
    return " ".join(parts)


def table(results: Sequence[Result]) -> list[Row]:
    """The latest played comes first."""
    contests: dict[Contest, list[Result]] = {}
    for result in reversed(results):
        contests.setdefault(Contest.of(result), []).append(result)
    rows = []
    for contest, group in contests.items():
        sums, title = Tally.of(group[::-1]), "The Daily Town" if contest.map == DAILY else group[0].title
        rules = [] if contest.rules in ("", "classic") or contest.map == DAILY else [contest.rules]
        variations = [variation.replace("=", " ").replace("_", " ") for variation in contest.variations]
        variations = [variation for variation in variations if variation not in title.lower()]
        if contest.map == CHRONICLE and not group[0].goes_on:  # its last night stands for the whole
            title, variations = "The Chronicle", []
        name = ", ".join([title, *rules, *variations, *([] if contest.alone else ["in company"])])
        rows.append(Row(name, f"{sums.won} of {sums.played}", _best(sums)))
    return rows


def summary(book: RecordBook) -> Iterator[str]:
    results = book.read_again()
    sums, streak = Tally.of(results), tally.streak(results, tally.today())
    yield f"You have won {sums.won} of {counted(sums.played, 'game')}." if results else NO_RECORDS
    if wins := tally.wins_by_bloodline(results):
        yield f"Wins by bloodline: {', '.join(f'{name} {count}' for name, count in wins.most_common())}."
    if streak.longest:
        yield f"Daily streak: {counted(streak.days, 'day')}. The longest was {streak.longest}."
    if book.path is None:
        yield "This table keeps them for you."
    elif book.trouble:
        yield f"{book.trouble} The file is {book.path}"
