"""A standing order that can get no further stops and says why, and does not stand until dawn."""

import pytest

from bc_shared import messages as m
from tests.server.curfew.nights import AS_DRAWN
from tests.support.boards import STILL
from tests.support.tables import Table

FED = AS_DRAWN | STILL | {"vampire": {"blood": 3}, "refill": 30}


@pytest.mark.parametrize(("command", "at"), [("chalice", None), ("go", (1, 0))])
def test_it_stops_on_coming_to_a_swooner_in_an_alley(command, at):
    table = Table("C......P1.......", FED)
    (ana,) = table.start("Ana")
    ana.play("WWEEE")
    ana.session.stand(command, at)
    table.wait(10)
    assert (ana.view.turn, ana.view.you.pos) == (3, (8, 0))
    assert ana.got(m.Change)[-1].stopped == "a swooner bars the way"


def test_it_waits_only_one_turn_for_watched_tiles_to_clear():
    table = Table("C...P.............1\n" + "." * 19, FED | {"peasant": {"move": 0, "vision": 8}})
    (ana,) = table.start("Ana")
    ana.session.stand("chalice")
    table.wait(10)
    assert (ana.view.turn, ana.view.you.pos) == (3, (13, 0))
    assert ana.got(m.Change)[-1].stopped == "it can get no further safely"


def test_resting_stands_still_until_healed():
    table = Table("C1....", FED)
    (ana,) = table.start("Ana")
    next(iter(table.world.creatures.of_kind("vampire"))).hp = 5
    ana.play("")
    ana.session.stand("rest")
    table.wait(10)
    assert ana.view.you.hp == 10
