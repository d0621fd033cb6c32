"""The drawn maps keep their character. docs/maps.md has the figures from longer runs."""

from statistics import median

from bc_server.cli.sim import play


def games(name, players, count):
    return [play(name, "classic", players, seed) for seed in range(count)]


def test_the_village_is_won_and_soon():
    nights = games("village", 1, 8)
    assert {night.outcome for night in nights} == {"victory"}
    assert median(night.turn for night in nights) < 50


def test_the_walled_town_takes_a_party_to_beat_the_dawn():
    assert "victory" not in {night.outcome for night in games("walled-town", 2, 2)}
    assert any(play("walled-town", "classic", 4, seed).outcome == "victory" for seed in range(6))


def test_random_towns_are_mostly_won():
    assert sum(night.outcome == "victory" for night in games("random", 2, 8)) >= 7
