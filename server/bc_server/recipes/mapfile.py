"""Map files: an optional header, then a grid."""

from dataclasses import dataclass

from bc_server.engine.game import AnyScenario
from bc_server.engine.maps import FLOOR, Fault, Map
from bc_server.recipes.rulefile import Changes, parse_rules, resolve
from bc_server.scenarios import SCENARIOS
from bc_shared.errors import Mistake


class MapError(Mistake):
    """Every fault in a map, a line each."""


@dataclass(frozen=True)
class MapFile:
    scenario: AnyScenario
    map: Map
    changes: Changes  # the header's rules
    warnings: tuple[str, ...] = ()


def parse_map(text: str, name: str) -> MapFile:
    """`name` is what to call the file in messages, and the map if its header does not."""
    lines = text.splitlines()
    top = next((index for index, line in enumerate(lines) if line.startswith("#")), 0)
    header = dict(parse_rules("\n".join(lines[:top])))
    grid = [line.rstrip() for line in lines[top:] if line.strip()]
    default, *others = SCENARIOS.values()
    scenario = next((other for other in others if any(other.selected_by in row for row in grid)), default)
    width = max(map(len, grid), default=0)
    rows = tuple(row.translate(str.maketrans(dict(scenario.synonyms))).ljust(width, FLOOR) for row in grid)
    drawn = Map(header.pop("name", name), header.pop("description", ""), rows)
    unknown = "".join({glyph for row in rows for glyph in row} - set(scenario.glyphs))
    faults = [Fault(f"unknown glyph {drawn.glyph(pos)!a}", pos) for pos in drawn.find(unknown)]
    faults = faults or list(scenario.check(drawn, resolve(scenario, header)))

    def placed(fault: Fault) -> str:
        place = f", line {top + fault.at[1] + 1}, column {fault.at[0] + 1}" if fault.at else ""
        return f"{name}{place}: {fault.message}"

    if not all(fault.warning for fault in faults):
        raise MapError("\n".join(map(placed, faults)))
    return MapFile(scenario, drawn, header, tuple(map(placed, faults)))
