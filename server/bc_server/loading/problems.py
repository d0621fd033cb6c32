"""What is wrong with a file, and where."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bc_shared.text import clean

MOST_ALIKE = 10
MOST_REPORTED = 60


class Problem(NamedTuple):
    """Lines and columns count from 1, as an editor's do. 0 is no place in particular."""

    message: str
    line: int = 0
    column: int = 0
    warning: bool = False
    file: str = ""  # its path within a pack

    def told(self, name: str) -> str:
        """`name` is the file's, or the pack's folder's."""
        file = f"{name}/{self.file}" if self.file else name
        place = [file, f"line {self.line}" if self.line else "", f"column {self.column}" if self.column else ""]
        where = ", ".join(filter(None, place))
        return clean(": ".join(filter(None, [where, "warning" if self.warning else "", self.message])))


class Unreadable(Exception):
    """A problem that leaves nothing else worth checking."""

    def __init__(self, message: str, line: int = 0, column: int = 0) -> None:
        self.problem = Problem(message, line, column)


def digest(problems: Iterable[Problem]) -> list[Problem]:
    """Faults in reading order, then warnings, cut short where there are more than anyone would read."""
    counts: Counter[str] = Counter()
    kept: list[Problem] = []
    last_kept: dict[str, int] = {}
    for problem in problems:
        counts[problem.message] += 1
        if counts[problem.message] <= MOST_ALIKE:
            last_kept[problem.message] = len(kept)
            kept.append(problem)
    for message, index in last_kept.items():
        if counts[message] > MOST_ALIKE:
            kept[index] = kept[index]._replace(message=f"{message} (and {counts[message] - MOST_ALIKE} more like it)")
    kept.sort(key=lambda problem: (problem.warning, problem.line, problem.column))
    if rest := kept[MOST_REPORTED:]:
        kept[MOST_REPORTED:] = [Problem("there is more; mend these and check again", warning=rest[0].warning)]
    return kept


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3].rstrip() + "..."
