"""Map files: an optional header, then a grid."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from bc_server.engine.game import AnyScenario
from bc_server.engine.maps import Fault, Map
from bc_server.loading.decoding import LEGACY, decode
from bc_server.loading.grid import Grid, read_grid, telltale
from bc_server.loading.layout import Layout, lay_out
from bc_server.loading.lines import Line, split_lines
from bc_server.loading.pack import Pack
from bc_server.loading.problems import Problem, Unreadable, digest, shortened
from bc_server.loading.rulefile import LABELS, Changes, resolve, rule_problems, rule_words
from bc_server.loading.statements import Statements, miswritten, read_statements
from bc_server.loading.stuck_words import without_stuck_words
from bc_server.scenarios import SCENARIOS
from bc_server.scenarios.town import TOWN
from bc_shared.errors import Mistake
from bc_shared.text import clean

# What the lobby has room for.
LONGEST_NAME = 32
LONGEST_DESCRIPTION = 72
LONGEST_PAR = 9999


class MapError(Mistake):
    """Every fault in a map or a pack, a line each."""

    problems: Sequence[Problem] = ()

    @classmethod
    def of(cls, file: str, problems: Sequence[Problem]) -> "MapError":
        error = cls("\n".join(problem.told(file) for problem in problems))
        error.problems = problems
        return error


@dataclass(frozen=True)
class MapFile:
    scenario: AnyScenario
    map: Map
    changes: Changes  # the header's rules
    warnings: tuple[str, ...] = ()
    named: bool = False  # by its header, rather than after its title or its file
    par: int | None = None  # the turn by which a good player wins it alone
    fixed_rules: bool = False  # no preset or rule file may change them
    seed: int | None = None  # if it is always played with this one
    day: str = ""  # of a daily town, as 2026-12-25
    yields_to_presets: bool = False  # they were balanced on it, and outrank its header
    sized: Callable[[int], "MapFile"] | None = None  # the map for a party of so many, if that differs
    problems: Sequence[Problem] = ()  # the warnings, with their places
    pack: Pack | None = None  # if this is only the title page of a campaign
    unlisted: int = 0  # how many more warnings there are, which those listed only sum up

    def for_party(self, players: int) -> "MapFile":
        return self.sized(players) if self.sized else self


def parse_map(saved: bytes | str, name: str, usual: AnyScenario = TOWN, *below: Changes) -> MapFile:
    """`name` is what to call the file in messages, and the map if nothing in the file names it.

    `usual` is the scenario of a map that selects no other, and its header then lies on the rules `below`.
    """
    try:
        text, guessed = decode(saved)
        lines, stuck = without_stuck_words(split_lines(text), set().union(*map(telltale, SCENARIOS.values())))
        scenario, layout = _recognise(lines, usual)
        if not layout.drawing:
            raise Unreadable("there is no map here; draw one with # for wall, C for the chalice and 1 for a start")
        grid = read_grid(layout.drawing, scenario)
    except Unreadable as error:
        raise MapError.of(name, [error.problem]) from None

    header = read_statements(layout.header)
    given_name = _take_label(header, "name", LONGEST_NAME)
    description = _take_label(header, "description", LONGEST_DESCRIPTION)
    par = _take_par(header)
    title = given_name or one_line(layout.title())
    drawn = Map(shortened(title or _stem(name), LONGEST_NAME), description, grid.rows)
    below = below if scenario is usual else ()
    header_problems = rule_problems(header, scenario, *below)
    header_is_sound = all(problem.warning for problem in header_problems)
    rules = resolve(scenario, *below, header.values if header_is_sound else {})
    found = list(
        chain(
            header_problems,
            miswritten([*layout.above, *layout.below], {*LABELS, *rule_words(scenario)}),
            stuck,
            layout.problems,
            grid.problems,
            map(grid.placed, scenario.check(drawn, rules)),
            map(grid.placed, filter(None, [scenario.misfit(drawn, rules) if header_is_sound else None])),
        )
    )
    problems = digest(found)
    unlisted = len(found) - len(problems)
    failed = not all(problem.warning for problem in problems)
    if guessed and (failed or not (title + description).isascii()):
        message = f"this is not UTF-8, so it is read as {LEGACY}; if any letters look wrong, save it as UTF-8"
        problems.append(Problem(message, warning=True))
    if failed:
        raise MapError.of(name, [*problems, *_why_this_scenario(scenario, drawn, grid)])
    warnings = tuple(problem.told(name) for problem in problems)
    return MapFile(
        scenario, drawn, header.values, warnings, bool(given_name), par, problems=problems, unlisted=unlisted
    )


def _recognise(lines: Sequence[Line], default: AnyScenario) -> tuple[AnyScenario, Layout]:
    """Only the drawing selects a scenario; a Q in the title does not."""
    for scenario in (other for other in SCENARIOS.values() if other.selected_by):
        layout = lay_out(lines, telltale(scenario))
        if any(scenario.selected_by in line.text for line in layout.drawing):
            return scenario, layout
    return default, lay_out(lines, telltale(default))


def _why_this_scenario(scenario: AnyScenario, drawn: Map, grid: Grid) -> Iterator[Problem]:
    """One stray letter can select a scenario, and then the other messages would make no sense."""
    for pos in drawn.find(scenario.selected_by)[:1] if scenario.selected_by else ():
        message = f"this {scenario.selected_by} makes it a {scenario.name} map, and it was checked as one"
        yield grid.placed(Fault(message, pos, warning=True))


def _take_label(header: Statements, key: str, longest: int) -> str:
    value = header.values.pop(key, "")
    if not isinstance(value, str):
        header.problems.append(header.problem(f"'{key}' must be text in quotes", (key,)))
        return ""
    text = one_line(value)
    if len(text) > longest:
        message = f"'{key}' is cut short at {longest} characters; shorten it"
        header.problems.append(header.problem(message, (key,), warning=True))
    return shortened(text, longest)


def _take_par(header: Statements) -> int | None:
    par = header.values.pop("par", None)
    if par is None or (type(par) is int and 1 <= par <= LONGEST_PAR):
        return par
    header.problems.append(header.problem(f"'par' must be a turn: a whole number from 1 to {LONGEST_PAR}", ("par",)))
    return None


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", clean(re.sub(r"\s", " ", text))).split())


def _stem(file: str) -> str:
    """Players see a map's name, and should not learn the host's folders from it."""
    return one_line(re.sub(r"(?i)(\.txt)+$", "", re.split(r"[/\\]", file)[-1])) or "Nameless"
