"""What players are told of plans: their friends', and what their own would do."""

import json

from bc_client.json.front_end import JsonMode
from bc_client.plain.front_end import PlainMode
from bc_server.scenarios import SCENARIOS
from bc_shared import messages as m
from bc_shared.orders import Order
from bc_shared.view import Hud, Remark
from tests.support.tables import Table


def shown_by(front_end, person):
    person.listeners.append(front_end(person.session).show)


def test_a_friends_plan_names_what_it_will_touch(capsys):
    table = Table("#C1.P.2#")
    ana, bo = table.start("Ana", "Bo")
    shown_by(JsonMode, bo), shown_by(PlainMode, bo)
    ana.play("EEE")
    table.wait(1)
    printed = capsys.readouterr().out.splitlines()
    assert json.loads(printed[0]) == {"type": "plans", "plans": [{"seat": 1, "steps": "E", "targets": [[4, 0]]}]}
    assert "Ana will go e and act on 4 0." in printed


def test_a_draft_is_forecast_to_its_sender_alone_and_only_where_the_game_does_that(monkeypatch):
    ana, bo = Table().start("Ana", "Bo")
    ana.session.draft(Order("S"))
    assert (ana.got(m.Forecast), ana.session.forecast) == ([], None)

    def forecast(self, stage, view, steps, plans):
        return (Remark("steps", f"{len(steps)} steps."),)

    for scenario in SCENARIOS.values():
        monkeypatch.setattr(type(scenario), "forecast", forecast)
        monkeypatch.setattr(type(scenario), "hud", lambda *_: Hud(forecast=()))
    ana, bo = Table().start("Ana", "Bo")
    ana.session.send = (queued := []).append
    ana.session.draft(Order("S")), ana.session.draft(Order("SE"))
    ana.send(queued[0])
    assert ana.session.forecast is None
    ana.send(queued[1])
    assert (ana.session.forecast, bo.got(m.Forecast)) == ((Remark("steps", "2 steps."),), [])
