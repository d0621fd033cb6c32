"""The reader knows scenarios only through their registry, whatever glyphs they bring."""

import pytest

from bc_server.engine.maps import Fault
from bc_server.loading.mapfile import MapError, parse_map
from bc_server.loading.printing import with_legend
from bc_server.scenarios import SCENARIOS
from bc_server.scenarios.ritual.rules import RitualRules
from bc_server.scenarios.ritual.scenario import RitualBase


def scenario(name, selected_by, glyphs):
    def check(self, drawn, rules):
        return (Fault("needs a start") for _ in [0] if not drawn.starts())

    legend = dict.fromkeys("#." + glyphs, "some thing")
    members = {"name": name, "selected_by": selected_by, "glyphs": legend, "synonyms": {" ": "."}, "check": check}
    return type(name, (RitualBase,), members | {"rules_type": RitualRules})()


MADE_UP = {
    "spider": scenario("spider", "Q", "C1234PKZQXB^v<>+*smwn"),
    "lava": scenario("lava", "M", "1MTYLBV~:/o=-x"),
}


@pytest.fixture(autouse=True)
def registry(monkeypatch):
    """The ritual, and two made-up scenarios in place of whichever others there are."""
    for module in ("mapfile", "grid"):
        monkeypatch.setattr(f"bc_server.loading.{module}.SCENARIOS", {"ritual": SCENARIOS["ritual"], **MADE_UP})


@pytest.mark.parametrize(
    "above",
    ["", "Town\n", "# Moon Queen\n\n", "Lava\n----\n\n", 'name = "Q M"\n[knight]\nhp = 3\n', "---\ndawn = 9\n---\n\n"],
)
@pytest.mark.parametrize("margin", ["", "  ", "> "])
@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("spider", "######s#####\ns1.>..Q..<.#\n#w#w#w#w#w##"),
        ("spider", "####m#m#\n#vvvmvm#\n#1.Q+n*#\n########"),
        ("spider", "vvvmvmvm\n>1.Q...<\nsmwnsmwn"),
        ("lava", "########\n#~-TMM=#\n#:/.1ox#\n########"),
        ("lava", "TMM==MMT\n~~~~~~~~\noo=1--xx\n--------"),
        ("ritual", "#####\n#C1P#\n#####"),
    ],
)
def test_the_drawing_alone_selects_the_scenario(name, grid, above, margin):
    read = parse_map("\n".join(margin + line for line in (above + grid).split("\n")), "m")
    assert (read.scenario.name, read.map.rows) == (name, tuple(grid.split("\n")))
    shown = parse_map(with_legend(read), "m")
    assert (shown.map.rows, shown.changes, shown.warnings) == (read.map.rows, read.changes, ())


def test_a_scenario_brings_its_own_legend_and_checks_and_says_why_it_was_chosen():
    with pytest.raises(MapError) as raised:
        parse_map("######\n#CM.P#\n######", "m")
    assert [line.split(";")[0] for line in str(raised.value).split("\n")] == [
        "m: needs a start",
        "m, line 2, column 2: unknown glyph 'C'",
        "m, line 2, column 5: unknown glyph 'P'",
        "m, line 2, column 3: warning: this M makes it a lava map, and it was checked as one",
    ]


def test_a_column_of_arrows_is_not_taken_for_quote_marks():
    with pytest.raises(MapError, match="line 1, column 1: every row begins with >"):
        parse_map(">1.Q\n>...", "m")


def test_a_selecting_glyph_in_the_wrong_case_is_named():
    with pytest.raises(MapError, match="column 4: unknown glyph 'q'; a capital 'Q' would make this a spider map"):
        parse_map("C1.q", "m")
