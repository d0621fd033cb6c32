"""The TOML of a rule file or a map's header, read so that every slip is found and placed."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from bc_server.loading.lines import Line
from bc_server.loading.problems import Problem, shortened

Key = tuple[str, ...]

MOST_SLIPS = 20
MOST_CHARACTERS = 50_000  # each slip costs another reading of them all

_STATEMENT = re.compile(r"""(?:\[ *(?P<section>[\w. "'-]+)\]\s*(?:#|$)|(?P<key>[\w"'][\w. \t"'-]+)=)""")
_LISTED = re.compile(r"\[\[ *(?P<section>\w+) *\]\]")
_WHERE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_OUTER_QUOTES = re.compile(r"""(?<==)\s*["“”„«‘’'](.*)["“”»‘’']""")
_STRAIGHT_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
_BEFORE_EQUALS = re.compile(r"\b(\w+) ?=")
_WITHOUT_EQUALS = re.compile(r"(?:[-*•] +)?([\w.]+)\s*(:?)\s*(.*)")
_PLAIN_VALUE = re.compile(r"""\d+|true|false|["“].*""", re.IGNORECASE)


@dataclass
class Statements:
    values: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    lines: dict[Key, Line] = field(default_factory=dict)  # where each key was set

    def problem(self, message: str, key: Key, warning: bool = False) -> Problem:
        """At the line that set the key, or its section."""
        while key and key not in self.lines:
            key = key[:-1]
        return self.lines[key].problem(message, warning=warning) if key else Problem(message, warning=warning)


def is_statement(line: Line) -> bool:
    """`key = value` or `[section]`."""
    match = _STATEMENT.match(line.in_ascii().body)
    return match is not None and len((match["key"] or match["section"]).strip()) > 1


def read_statements(lines: Sequence[Line]) -> Statements:
    """A line that is not TOML becomes a problem, and the rest are read without it."""
    read = Statements()
    if sum(len(line.text) for line in lines) > MOST_CHARACTERS:
        read.problems.append(Problem(f"the rules run to over {MOST_CHARACTERS} characters; list only what changes"))
        return read
    texts = [_repaired(line) for line in lines]
    while len(read.problems) < MOST_SLIPS:
        try:
            read.values = tomllib.loads("\n".join(texts) + "\n")
            break
        except (ValueError, RecursionError) as error:
            where = _WHERE.search(str(error))
            if where and where[1]:
                index, offset, reason = int(where[1]) - 1, int(where[2]) - 1, str(error)[: where.start()]
            else:
                index, offset, reason = next((i for i, text in enumerate(texts) if not _is_toml(text)), -1), 0, ""
            if not 0 <= index < len(texts) or not texts[index]:
                read.problems.append(Problem("this is not TOML; write one rule a line, such as dawn = 300"))
                break
            line = lines[index]
            read.problems.append(line.problem(_cure(texts[index], reason), len(line.margin) + offset))
            texts[index] = ""
    read.lines = _where_each_key_is(lines, texts)
    return read


def _where_each_key_is(lines: Sequence[Line], texts: Sequence[str]) -> dict[Key, Line]:
    """In a list of tables, written [[nights]], the key of each has its place, counted from 1."""
    found: dict[Key, Line] = {}
    section: Key = ()
    counts: Counter[str] = Counter()
    for line, text in zip(lines, texts, strict=True):
        listed = _LISTED.match(text)
        if match := listed or _STATEMENT.match(text):
            key = tuple(part.strip(" \t\"'") for part in (match["section"] or match["key"]).split("."))
            if listed:
                counts[key[0]] += 1
            if match["section"]:
                section, key = ((key[0], str(counts[key[0]]), *key[1:]) if key[0] in counts else key), ()
            found.setdefault(section + key, line)
    return found


def miswritten(notes: Sequence[Line], keys: Collection[str]) -> Iterator[Problem]:
    """Lines that would pass for a title or a remark, but were meant as rules."""
    for line in notes:
        text = line.in_ascii().body
        if not text.startswith("#") and any(word.lower() in keys for word in _BEFORE_EQUALS.findall(text)):
            yield line.problem("this looks like a rule; give each a line of its own, with nothing before it")
        elif match := _WITHOUT_EQUALS.fullmatch(text):
            word, sign, value = match.groups()
            near = get_close_matches(word.lower()[:40].rpartition(".")[2], keys, n=1, cutoff=0.75)
            terse = " " not in value
            labelled = sign and word.lower() in keys and (terse or word.lower() in ("name", "description"))
            if labelled or (word in keys and terse) or (near and (sign or word.islower()) and _is_plain(value)):
                value = value if _is_plain(value) else f'"{value or "..."}"'
                key = word.lower() if "." in word else near[0]
                yield line.problem(f"this looks like a rule; write it as {shortened(f'{key} = {value}', 60)}")


def _is_plain(value: str) -> bool:
    return _PLAIN_VALUE.fullmatch(value) is not None


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _repaired(line: Line) -> str:
    """Undo a word processor's curly quotes and an input method's wide letters, but only where they do harm."""
    text = line.body
    if text.isascii():
        return text
    narrow = line.in_ascii().body
    attempts = (text, _OUTER_QUOTES.sub(r' "\1"', text, 1), narrow, narrow.translate(_STRAIGHT_QUOTES))
    return next(filter(_is_toml, attempts), text)


def _cure(text: str, reason: str) -> str:
    key, equals, value = (part.strip() for part in text.partition("="))
    key = shortened(key, 40)
    if reason.startswith(("Cannot overwrite", "Cannot declare")):
        return f"'{key}' is given twice; keep one"
    if text.startswith("["):
        return "a section is one word in square brackets on a line of its own, such as [events]"
    if not equals:
        return "this is not a rule; write it as key = value, or begin a remark with #"
    if not _is_toml(f"{key} = 0"):
        return f"'{key}' is not a key; a key is one word, such as shared_sight"
    if not value or value.startswith("#"):
        return f"'{key}' has no value; give it one, or delete the line"
    if value.lower() in ("true", "false", "yes", "no", "on", "off"):
        return f"write {key} = {'true' if value.lower() in ('true', 'yes', 'on') else 'false'}"
    if value[0].isalpha():
        return f'text needs quotes; write {key} = "{shortened(value, 40)}"'
    if value[0] in "\"'“‘":
        return f"the text of '{key}' needs one quote at each end, and a backslash before any \" or \\ inside"
    return f"cannot read the value of '{key}'; write a plain number such as 1200, true, false, or text in quotes"
