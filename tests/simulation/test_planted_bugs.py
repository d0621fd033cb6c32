"""The simulation can fail: each of its checks catches a bug that is planted for it."""

from math import inf

from bc_server.engine import views
from bc_server.files.flushing import Flusher
from bc_server.rooms import pacing
from bc_server.rooms.effects import Outbox, Save
from bc_server.rooms.roster import Roster
from tests.simulation.simulation import simulate


def first_check_to_fail():
    failures = (simulate(seed, spells=1).failure for seed in range(1, 40))
    return next(filter(None, failures)).check


def test_sending_a_turn_before_it_is_saved_is_caught(monkeypatch):
    take = Outbox.take
    monkeypatch.setattr(Outbox, "take", lambda out: sorted(take(out), key=lambda effect: isinstance(effect, Save)))
    assert first_check_to_fail() == "loss"


def test_flushing_a_new_file_but_not_its_folder_is_caught(monkeypatch):
    monkeypatch.setattr(Flusher, "note_new_name", Flusher.note)
    assert first_check_to_fail() == "loss"


def test_showing_one_tile_too_many_to_the_east_is_caught(monkeypatch):
    things_seen = views.things_seen

    def seen_too_far(sight, things):
        return things_seen(tuple((left, top, right + 1, bottom) for left, top, right, bottom in sight), things)

    monkeypatch.setattr(views, "things_seen", seen_too_far)
    assert first_check_to_fail() == "secrecy"


def test_giving_a_held_seat_to_whoever_has_its_name_is_caught(monkeypatch):
    held_by = Roster.held_by

    def by_secret_or_name(roster, client):
        namesakes = (player for player in roster.players if player.presence == "away" and player.name == client.name)
        return held_by(roster, client) or next(namesakes, None)

    monkeypatch.setattr(Roster, "held_by", by_secret_or_name)
    assert first_check_to_fail() == "seat"


def test_waiting_for_ever_for_a_dropped_player_is_caught(monkeypatch):
    monkeypatch.setattr(pacing, "GRACE", inf)
    assert first_check_to_fail() == "stuck"
