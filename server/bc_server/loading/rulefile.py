"""Rule files: each lists only what it changes, and is laid over the rules before it."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

import msgspec

from bc_server.engine.game import AnyScenario
from bc_server.loading.decoding import decode
from bc_server.loading.lines import split_lines
from bc_server.loading.problems import Problem, Unreadable, digest, shortened
from bc_server.loading.statements import Key, Statements, is_statement, miswritten, read_statements
from bc_shared.errors import Mistake, suggestion

Changes = Mapping[str, Any]

LABELS = ("name", "description", "par")  # what a map's header may hold besides rules

_AT_KEY = re.compile(r" - at `\$\.([\w.-]+)[^`]*`$")


class RuleError(Mistake):
    """Every fault in some rules, a line each."""


def parse_rules(saved: bytes | str, name: str, scenario: AnyScenario, *below: Changes) -> Changes:
    """A rule file's changes, checked as they will lie on those `below`. `name` is for messages."""
    try:
        lines = split_lines(decode(saved)[0])
    except Unreadable as error:
        raise RuleError(error.problem.told(name)) from None
    # Words above the first rule are a title. With no rule, they are more likely the wrong file.
    top = next((index for index, line in enumerate(lines) if is_statement(line) or "=" in line.text), 0)
    top = next((index for index, line in enumerate(lines[:top]) if line.body.startswith("[")), top)
    read = read_statements(lines[top:])
    problems = [*miswritten(lines[:top], rule_words(scenario)), *rule_problems(read, scenario, *below)]
    if not read.values and sum(line.body.endswith("#") for line in lines) > 2:
        problems = [Problem("this is a map, not a rule file; give it to --map")]
    if problems:
        raise RuleError("\n".join(problem.told(name) for problem in digest(problems)))
    return read.values


def resolve(scenario: AnyScenario, *layers: Changes, in_turn: bool = False) -> Any:
    """The scenario's defaults, then the preset that each layer names as its `base`, then each layer's own keys.

    `in_turn` lets a layer's preset outrank the keys of the layers before it.
    """
    presets, written = [], []
    for layer in layers:
        changes = dict(layer)
        base = changes.pop("base", "classic")
        if not isinstance(base, str) or base not in scenario.presets:
            raise RuleError(f"'base' names no preset. {suggestion(str(base)[:40], scenario.presets)}")
        presets.append(scenario.presets[base].changes)
        written.append(changes)
    rules = _defaults(scenario)
    for each in chain(*zip(presets, written, strict=True)) if in_turn else chain(presets, written):
        _overlay(rules, each)
    try:
        return msgspec.convert(rules, scenario.rules_type)
    except msgspec.ValidationError as error:
        raise RuleError(_in_plain_words(str(error), scenario)) from error


def rule_problems(read: Statements, scenario: AnyScenario, *below: Changes) -> list[Problem]:
    """Each key is tried alone, so that one fault does not hide the next; then the sound ones together."""
    problems = list(read.problems)
    sound: list[Changes] = []
    for key, alone in _each_alone(read.values, _defaults(scenario)):
        try:
            resolve(scenario, alone)
        except RuleError as error:
            if not _is_clash(error, key):
                problems.append(read.problem(str(error), key))
                continue
        sound.insert(0 if key == ("base",) else len(sound), alone)
    try:
        resolve(scenario, *below, *sound)
    except RuleError as error:
        named = (tuple(word.split(".")) for word in re.findall(r"'([\w.]+)'", str(error)))
        problems.append(read.problem(str(error), next((key for key in named if key in read.lines), ("base",))))
    return problems


def rule_words(scenario: AnyScenario) -> set[str]:
    """Every word that may stand before an equals sign."""
    return {"base", *(key[-1] for key, _ in flattened(_defaults(scenario)))}


def flattened(changes: Changes, section: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in changes.items():
        if isinstance(value, Mapping):
            yield from flattened(value, (*section, name))
        else:
            yield (*section, name), value


def _defaults(scenario: AnyScenario) -> dict[str, Any]:
    defaults: dict[str, Any] = msgspec.to_builtins(scenario.rules_type())
    return defaults


def _each_alone(changes: Changes, defaults: Changes) -> Iterator[tuple[Key, Changes]]:
    for name, value in changes.items():
        if isinstance(value, Mapping) and isinstance(defaults.get(name), dict):
            for key, alone in _each_alone(value, defaults[name]):
                yield (name, *key), {name: alone}
        else:
            yield (name,), {name: value}


def _is_clash(error: RuleError, key: Key) -> bool:
    """Whether the value is fine in itself, so that another key of the same file may make it right."""
    if error.__cause__ is None:
        return False
    where = _AT_KEY.search(str(error.__cause__))
    return not where or len(where[1].split(".")) < len(key)


def _overlay(rules: dict[str, Any], changes: Changes, section: Key = (), top: Changes | None = None) -> None:
    top = rules if top is None else top
    for name, value in changes.items():
        key = ".".join((*section, shortened(name, 40)))
        if name not in rules:
            raise RuleError(f"'{key}' is not a rule. {_where_it_belongs(name[:40], rules, section, top)}")
        if not isinstance(rules[name], dict):
            rules[name] = value
        elif isinstance(value, Mapping):
            _overlay(rules[name], value, (*section, name), top)
        else:
            raise RuleError(f"'{key}' is a section; write [{key}] with its rules below it")


def _where_it_belongs(name: str, rules: Changes, section: Key, top: Changes) -> str:
    if section and (name in (*LABELS, "base") or (name in top and not isinstance(top[name], dict))):
        return f"Move '{name}' above the first [section]."
    if name in LABELS:
        return "Only a map's header has one; delete the line."
    homes = [f"[{home}]" for home, inside in rules.items() if isinstance(inside, dict) and name in inside]
    return f"Put it under {' or '.join(homes)}." if homes else suggestion(name, rules)


def _in_plain_words(complaint: str, scenario: AnyScenario) -> str:
    """Turn msgspec's complaint into what the key may hold."""
    where = _AT_KEY.search(complaint)
    if not where:
        return complaint
    kind = msgspec.inspect.type_info(scenario.rules_type)
    for name in where[1].split("."):
        fields = kind.fields if isinstance(kind, msgspec.inspect.StructType) else ()
        kind = next((field.type for field in fields if field.encode_name == name), kind)
    return f"'{where[1]}' {what_it_may_hold(kind, complaint[: where.start()])}"


def what_it_may_hold(kind: msgspec.inspect.Type, complaint: str) -> str:
    """To follow a key's name."""
    match kind:
        case msgspec.inspect.IntType(ge=least, le=most) if least is not None and most is not None:
            bare = ", without quotes" if "got `str`" in complaint else ""
            return f"must be a whole number from {least} to {most}{bare}"
        case msgspec.inspect.BoolType():
            return "must be true or false"
        case msgspec.inspect.LiteralType(values=values):
            return "must be one of " + ", ".join(map(json.dumps, values))
        case msgspec.inspect.StrType(max_length=most):
            return "must be text in quotes" + (f", of up to {most} characters" if most else "")
        case msgspec.inspect.VarTupleType(min_length=least, max_length=most):
            many = f" of {most}" if least == most else f" of {least or 0} to {most}"
            return f"must be a list{many if most else ''}, in square brackets"
        case msgspec.inspect.DictType() | msgspec.inspect.StructType():
            most = getattr(kind, "max_length", None)
            return "must be a table of keys and values" + (f", with up to {most}" if most else "")
    return f"is wrong: {complaint}"
