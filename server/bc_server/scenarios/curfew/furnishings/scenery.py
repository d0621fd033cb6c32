"""Terrain with no rule of its own, and laying terrain."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bc_server.scenarios.curfew.content import Content
from bc_shared.grid import Pos
from bc_shared.legend import Legend, Look
from bc_shared.long_work import unhurried

HALL = ","
_LOW = "It stops a step, but hides nobody."


class Scenery(Content):
    tiles = {
        HALL: Look("hall floor", ".", "lit", "It is always lit, and no bat can land under its roof.", fancy="·"),
        "&": Look(
            "tree", "&", "leaf", touch="block", fancy="♣", figure=("..####..", ".##++##.", "..####..", "...bb...")
        ),
        "=": Look("table", "=", "brown", _LOW, "block", opaque=False, wide="══", figure=("", "########", ".-....-.")),
        "~": Look("water", "~", "water", _LOW, "block", opaque=False, wide="~~", figure=("", ".##..##.", "#..##..#")),
    }


def laid(legend: Legend, tiles: Iterable[Pos], glyph_for: Callable[[str], str]) -> Legend:
    """`glyph_for` is given the terrain that is there."""
    rows = list(map(list, unhurried(legend.rows, 16)))
    for x, y in unhurried(tiles, 1024):
        rows[y][x] = glyph_for(rows[y][x])
    return replace(legend, rows=tuple(map("".join, rows)))


def explained(legend: Legend, paragraph: str) -> Legend:
    """Help goes before what it says of powers and death."""
    return replace(legend, help=(*legend.help[:-2], paragraph, *legend.help[-2:]))
