"""Curfew drawn as pictures. Nobody is added to the picture, and nobody moves unless a test says so."""

from bc_server.engine.world import Loadout
from bc_server.scenarios import SCENARIOS
from bc_shared.orders import Act, Order
from tests.support.boards import NO_EVENTS, STILL, Drawn

AS_DRAWN = {"base": "curfew", "goal": 30, "quota": {"townsfolk": 0}} | NO_EVENTS


def night(picture, *changes, bloodline="bat", blood=0, still=True):
    """If the picture has no chalice, one is walled in below it."""
    rules = (AS_DRAWN, STILL if still else {}, {"vampire": {"blood": blood}}, *changes)
    drawn = Drawn(picture, SCENARIOS["curfew"], *rules, hidden_rows=() if "C" in picture else ("#", "C"))
    for seat in drawn.world.seats:
        seat.loadout = Loadout({"bloodline": bloodline})
    drawn.refresh()
    return drawn


def power(name, at, steps=""):
    return Order(steps, (Act(name, at, 0),))


def forecast(drawn, order, seat=1):
    order = Order(order) if isinstance(order, str) else order
    return [remark.id for remark in drawn.game.forecast(seat, drawn.game.plan(seat, order))]


def alarm(drawn):
    return drawn.game.view(1).hud.gauges[0].value


def marks(drawn, look, seat=1):
    return {pos for mark in drawn.game.view(seat).hud.marks if mark.look == look for pos in mark.tiles}
