"""How a night goes into the chronicle, and how its ending is told."""

from bc_server.scenarios.chronicle.first_places import PLACES
from bc_server.scenarios.chronicle.objectives import spare_blood
from bc_server.scenarios.chronicle.places import remembered
from bc_server.scenarios.chronicle.rules import (
    FULLEST_PURSE,
    LOSERS_SHARE,
    TURNS_FOR_A_LOSS,
    WINNERS_SHARE,
    Entry,
    Tale,
    Words,
)
from bc_server.scenarios.curfew.content import AnyNight
from bc_server.scenarios.curfew.contents import contents
from bc_server.scenarios.curfew.ending import count


def words_of(tale: Tale) -> Words:
    return tale.words or PLACES[tale.place].words


def name_of(entry: Entry) -> str:
    return entry.name or PLACES[entry.place].words.name


def entry(night: AnyNight, score: int) -> Entry:
    won = night.outcome == "victory"
    spare = spare_blood(night) if won else 0
    killed = sum(seat.deeds.get("Drained", 0) for seat in night.seats)
    tale, words = night.rules.tale, words_of(night.rules.tale)
    return Entry(tale.place, won, killed, spare, score, words.name, words.job, tale.reward if won else None)


def epilogue(night: AnyNight) -> tuple[str, str]:
    tale, lacking = night.rules.tale, contents(night.stage).objective.lacking(night)
    if night.outcome == "victory":
        return "The sun goes out" if tale.is_last else f"Night {tale.night} is won", words_of(tale).won
    how = "Dawn comes" if night.outcome == "dawn" else "The last of you falls"
    if tale.is_last:
        return "The sun rises", f"{how} with {lacking}. The Order takes the chalice, and the chronicle ends here."
    return f"Night {tale.night} is lost", f"{how} with {lacking}. You crawl away, and the chronicle goes on."


def tip(night: AnyNight) -> str:
    return f"Next time: {words_of(night.rules.tale).tip}"


def consequences(night: AnyNight, tonight: Entry) -> str:
    entries = (*night.rules.tale.so_far, tonight)
    if night.rules.tale.is_last:
        killed, score = sum(each.killed for each in entries), night.rules.tale.total_score(tonight.score)
        won = sum(each.won for each in entries)
        return f"{won} of {count(len(entries), 'night')} won, and {killed} killed. Total score: {score}."
    usual, spare = WINNERS_SHARE if tonight.won else LOSERS_SHARE, f" and {tonight.spare} spare" * bool(tonight.spare)
    words = [f"Each of you gains {usual} blood{spare} for gifts, up to {FULLEST_PURSE}."]
    if tonight.reward:
        words.append(f"Your reward: {tonight.reward}.")
    if not tonight.won:
        words.append(f"The army gains on you: the next night is {TURNS_FOR_A_LOSS} turns shorter.")
    if tonight.killed and (alarm := remembered(entries)):
        words.append(f"You killed {tonight.killed}: the last night will begin with alarm {alarm}.")
    return " ".join(words)
