"""The chronicle's nights drawn as pictures. In a town, h is a hound and T a priest."""

from bc_server.engine.world import Loadout
from bc_server.scenarios import SCENARIOS
from bc_server.scenarios.ritual.npcs import arrive
from bc_shared.orders import Act, Order
from tests.support.boards import NO_EVENTS, STILL, Drawn, rows

TOWN = {
    "curfew": True, "dawn": 60, "goal": 30, "refill": 6, "quota": {"townsfolk": 0}, "peasant": {"vision": 3},
    "knight": {"attack": 3}, "alarm": {"vanguard_turns": 0}, "priest": {"move": 0},
}  # fmt: skip
ANSWERS = {"h": "hound", "T": "priest"}


def equipped(drawn, gifts, bloodline):
    for seat in drawn.world.seats:
        seat.loadout = Loadout({"bloodline": bloodline}, gifts)
    drawn.refresh()
    return drawn


def town(picture, *gifts, bloodline="bat", blood=0, **rules):
    bare = picture.translate(str.maketrans(dict.fromkeys(ANSWERS, ".")))
    known = {"posted": {"squad_hounds": 1, "priests": 1 if "T" in picture else 0}}
    layers = (TOWN, NO_EVENTS, STILL, known, {"vampire": {"blood": blood}}, rules)
    drawn = Drawn(bare, SCENARIOS["chronicle"], *layers, hidden_rows=() if "C" in picture else ("#", "C"))
    for y, row in enumerate(rows(picture)):
        for x, glyph in enumerate(row):
            if glyph in ANSWERS:
                arrive(drawn.world, ANSWERS[glyph], (x, y))
    return equipped(drawn, gifts, bloodline)


def act(name, at=None, steps=""):
    return Order(steps, (Act(name, at, 0),))
