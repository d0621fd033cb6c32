"""What the lobby says between nights."""

from collections.abc import Iterator, Sequence

from bc_server.rooms.chronicle.offers import partners
from bc_server.rooms.chronicle.run import NO_GIFT, Chronicle, Companion
from bc_server.scenarios.chronicle.ending import name_of
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.objectives import OBJECTIVES, Haul, SlayTheQueen
from bc_server.scenarios.chronicle.places import CRYPT, Road, dawn, remembered, the_dead
from bc_server.scenarios.chronicle.rules import FULLEST_PURSE, TURNS_FOR_A_LOSS
from bc_server.scenarios.curfew.content import Gift
from bc_shared.legend import MAX_SEATS
from bc_shared.messages import Choice, Option

GIFT, ROAD, RUN, RANK = "gift", "road", "chronicle", "rank"
GO_ON, ANEW = "go-on", "begin-anew"


def title(run: Chronicle, road: Road) -> str:
    return f"Night {run.night} of {run.nights}: {road.place.words.name}"


def story(run: Chronicle, road: Road, party: int) -> Iterator[str]:
    """What a small screen can best do without comes last."""
    words = road.place.words
    if run.entries:
        yield " > ".join(_journey(run, road)) + "."
    facts = [_task(run, road, party)]
    if not run.entries and not run.is_last:
        facts.append("Any more buys gifts.")
    if run.entries and not run.entries[-1].won:
        facts.append(f"Last night's loss cost {TURNS_FOR_A_LOSS} turns.")
    if killed := the_dead(run.entries):
        when = "tonight" if run.is_last else f"on night {run.nights}"
        facts.append(f"{killed} killed: alarm {remembered(run.entries, road)} {when}.")
    yield " ".join(facts)
    if told := f"{words.story} {'' if words.job else words.about}".strip():  # a job's is in the vote
        yield told


def _task(run: Chronicle, road: Road, party: int) -> str:
    place = road.place
    task = SlayTheQueen.task if place.scenario == CRYPT else OBJECTIVES.get(place.objective, Haul).task
    return f"{task.format(goal=place.goal[party - 1])} by turn {dawn(road, run.entries, is_last=run.is_last)}."


def _journey(run: Chronicle, road: Road) -> Iterator[str]:
    for entry in run.entries:
        yield f"{name_of(entry)} {'won' if entry.won else 'lost'}"
    yield road.place.words.name.upper()
    for roads in map(run.roads_to, range(run.night, run.nights)):
        yield " or ".join(dict.fromkeys(each.place.words.name if each.place.map else "a job" for each in roads))


def whole_story(run: Chronicle) -> tuple[str, ...]:
    """To paste to friends."""
    rank = f", rank {run.rank}" if run.pack and run.pack.manifest.ranks else ""
    result, score = "won" if run.entries[-1].won else "lost", sum(entry.score for entry in run.entries)
    nights = (
        f"{number}. {name_of(entry)}{f' ({entry.job})' * bool(entry.job)}: {'won' if entry.won else 'lost'}"
        for number, entry in enumerate(run.entries, 1)
    )
    party = (f"{each.name}: {brought_by(each)}" for each in run.companions[:MAX_SEATS] if not each.removed)
    return f"Blood Chalice, {run.title}{rank}: {result}, score {score}, seed {run.seed}", *nights, *party


def brought_by(companion: Companion) -> str:
    return ", ".join([companion.bloodline, *(GIFTS[id_].name for id_ in companion.gifts)])


def gift_choice(run: Chronicle, companion: Companion, wish: str) -> Choice:
    offers, bought = run.offers(companion), run.purchase(companion, wish)
    details = [_offer(run, companion, gift) for gift in offers]
    keeps = (
        "Wake carrying half of what you do not spend."
        if run.is_last
        else f"Save it. A night fills your purse only up to {FULLEST_PURSE}."
    )
    held = f" You have {', '.join(GIFTS[id_].name for id_ in companion.gifts)}." if companion.gifts else ""
    if companion.gifts and (reward := run.entries[-1].reward) and reward.gift:
        won = GIFTS[companion.gifts[-1]]
        held = f" Your reward is {won.name}. {won.offered_as(companion.bloodline)}"
    status = f"{companion.purse} blood to spend.{held}"
    return Choice(
        GIFT,
        "Gift",
        bought.id if bought else NO_GIFT,
        (*(gift.id for gift in offers), NO_GIFT),
        status,
        personal=True,
        details=(*details, Option("Keep the blood", keeps)),
        listed=True,
    )


def _offer(run: Chronicle, companion: Companion, gift: Gift) -> Option:
    about = gift.offered_as(companion.bloodline)
    if others := partners(gift, companion.gifts):
        about += f" Goes with {others[0].name}."
    if run.roads[0].place.scenario == CRYPT and not gift.in_the_crypt:
        about += " Not in the crypt."
    closed = f"{gift.price - companion.purse} blood short." if gift.price > companion.purse else ""
    return Option(f"{gift.name} ({gift.price})", about, closed=closed)


def road_choice(run: Chronicle, vote: str, ballots: Sequence[tuple[str, str]], party: int) -> Choice:
    """`ballots` are names and votes, in seat order."""
    roads, elected = run.roads, run.elected([vote for _, vote in ballots])
    tally = [
        f"{road.name}: {', '.join(voters)}."
        for road in roads
        if (voters := [name for name, theirs in ballots if theirs == road.id])
    ]
    is_a_job = not elected.place.map
    usual = (
        ("Most votes win, and the lowest seat breaks a tie." if len(ballots) > 1 else "Pick one.")
        if is_a_job
        else f"{elected.name}: {elected.about}"
    )
    status = " ".join(tally) if tally and len(ballots) > 1 else usual
    ids = tuple(road.id for road in roads)
    details = tuple(Option(road.name, _job(run, road, party) if is_a_job else road.about) for road in roads)
    value = vote if vote in ids else elected.id
    return Choice(ROAD, "Job" if is_a_job else "Road", value, ids, status, True, details, listed=True)


def _job(run: Chronicle, road: Road, party: int) -> str:
    return f"{road.place.words.name}. {_task(run, road, party)} {road.about} Reward: {road.reward}."


def rank_choice(run: Chronicle, highest: int) -> Choice:
    ranks = run.pack.manifest.ranks[:highest] if run.pack else ()
    details = tuple(Option(f"{number}: {rank.name}", rank.about) for number, rank in enumerate(ranks, 1))
    about = details[run.rank - 1].about + " And every hardship before it." * (run.rank > 1)
    return Choice(RANK, "Rank", str(run.rank), tuple(map(str, range(1, len(ranks) + 1))), about, details=details)


def run_choice(run: Chronicle, *, anew: bool) -> Choice:
    details = (
        Option("Go on", f"Go on with your chronicle, at night {run.night}."),
        Option("Begin anew", f"Start again at night 1. The one at night {run.night} waits under Continue."),
    )
    value, about = (ANEW, details[1].about) if anew else (GO_ON, details[0].about)
    return Choice(RUN, "Chronicle", value, (GO_ON, ANEW), about, details=details)
