import re
from hashlib import sha256

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.loading.mapfile import parse_map
from bc_server.loading.towns.town import LEAST_HEIGHT, LEAST_WIDTH, town_text
from bc_server.scenarios.ritual.town import survey
from bc_shared.cli import MAX_SEED
from bc_shared.legend import MAX_SIDE

seeds = st.integers(0, MAX_SEED)


@settings(max_examples=40)
@given(seeds, st.integers(LEAST_WIDTH, 100), st.integers(LEAST_HEIGHT, 40))
@example(0, LEAST_WIDTH, LEAST_HEIGHT)
@example(0, MAX_SIDE, LEAST_HEIGHT)
@example(0, LEAST_WIDTH, MAX_SIDE)
def test_a_town_of_any_size_is_walled_peopled_and_all_connected(seed, width, height):
    town = parse_map(town_text(seed, width, height), "town")
    rows = town.map.rows
    assert (len(rows[0]), len(rows), town.warnings) == (width, height, ())
    assert set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"#"}
    assert [town.map.glyph(start) for start in town.map.starts()] == list("1234")
    assert set("PKZ") <= set("".join(rows))

    board = GameConfig.of(town).staged()[1].board
    reached = {pos for ring in board.rings(town.map.starts()[0]) for pos in ring}
    assert reached == set(town.map.find(".1234PKZ"))
    assert set(town.map.find("PKZ")) <= set(survey(board).streets), "nobody begins in the lair"


@settings(max_examples=30)
@given(seeds)
def test_a_town_has_a_high_street_a_square_and_houses(seed):
    rows = [re.sub("[PKZ]", ".", row) for row in find_map("random")(seed).map.rows]
    assert sum(row[1:-1] == "." * (len(row) - 2) for row in rows) >= 2
    assert any("...##..." in row for row in rows), "the well"
    assert sum(len(re.findall(r"(?=##\.\.?##)", row)) for row in rows) >= 8, "front doors"


def test_each_seed_gives_its_own_town_and_tells_nobody():
    towns = [find_map("random")(seed).map for seed in (0, 1, 2**32, MAX_SEED)]
    assert len({town.rows for town in towns}) == 4
    assert len({(town.name, town.description) for town in towns}) == 1


def test_a_seed_means_the_same_town_everywhere():
    """People share towns by seed. Change this only along with a deliberate change to the generator."""
    assert sha256(town_text(7).encode()).hexdigest()[:16] == "bb224b19490b139d"
