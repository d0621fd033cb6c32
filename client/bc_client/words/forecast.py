"""What a plan will do, and whether it ends in reach of an enemy, in words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from bc_client.words.danger import hazards_at, is_hostile, threats_after
from bc_client.words.wording import Namer, Sentence, with_article
from bc_shared.board import Board
from bc_shared.grid import chebyshev, manhattan
from bc_shared.names import listed
from bc_shared.orders import Plan
from bc_shared.view import Hud, Remark, Thing, View

MOST_NAMED = 2


def as_planned(view: View, remarks: Sequence[Remark]) -> View:
    """With what a plan will change on the map."""
    if not any(remark.marks or remark.paths for remark in remarks):
        return view
    sources: list[Hud | Remark] = [view.hud, *remarks]
    marks = {mark.look: mark for source in sources for mark in source.marks}
    paths = {path.id: path for source in sources for path in source.paths}
    return replace(view, hud=replace(view.hud, marks=tuple(marks.values()), paths=tuple(paths.values())))


def deeds(plan: Plan) -> str:
    """As in "walk 3, drink 2"."""
    verbs = []
    for step in plan.steps:
        if step.touch == "pass":
            verbs.append("walk")
        if step.verb:
            verbs.append(step.verb)
    counted = ((verb, len(list(run))) for verb, run in groupby(verbs))
    return ", ".join(f"{verb} {times}" if times > 1 or verb == "walk" else verb for verb, times in counted)


class Chance(NamedTuple):
    percent: int
    victim: str
    detail: str  # what is rolled

    @property
    def sentence(self) -> Sentence:
        return Sentence(f"{self.percent}% to hit {self.victim}.", "gold")


def chances(view: View, plan: Plan, name: Namer) -> list[Chance]:
    """Of each attack in it hitting, in a game of dice."""
    offers = {action.name: action for action in view.hud.actions}
    told, spent = [], 0
    for step in plan.steps:
        offer = offers.get(step.verb) if step.is_act else None
        # An action that takes the rest of the order first has to get there.
        spent += max(1, manhattan(plan.end, step.pos)) if offer and offer.final else step.cost
        for thing in view.things:
            is_hit = thing.seat and chebyshev(thing.pos, step.pos) <= (offer.radius if offer else 0)
            if is_hit and (odds := view.hud.odds_for(step.verb, thing.pos, max(1, spent))):
                victim = "you" if thing.seat == view.seat else name(thing.seat)
                told.append(Chance(odds.percent, victim, odds.detail))
    return list(dict.fromkeys(told))


def outlook(board: Board, view: View, plan: Plan, name: Namer, *, brief: bool = False) -> list[Sentence]:
    """Nothing while there is nothing in sight to fear. When `brief`, only a warning, in few words."""
    if view.hud.forecast is not None:  # the server's knows better, such as whom an ambush kills
        return []
    ends = "You end" if plan.steps else "You are"
    if hazards := hazards_at(board, view, plan.end):
        return [Sentence("In danger!" if brief else f"{ends} in danger: {hazards[0].name}!", "red")]
    if threats := threats_after(board, view, plan):
        return [Sentence("You can be hit!" if brief else f"{ends} in reach of {_named(board, threats, name)}!", "red")]
    if not brief and any(is_hostile(board.look(thing), thing) for thing in view.things):
        return [Sentence(f"{ends} out of reach.", "green")]
    return []


def _named(board: Board, threats: list[Thing], name: Namer) -> str:
    names = Counter(name(thing.seat) if thing.seat else with_article(board.look(thing).name) for thing in threats)
    if len(threats) > MOST_NAMED or len(names) < len(threats):
        return f"{len(threats)} enemies"
    return listed(list(names))
