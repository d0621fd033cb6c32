"""Rule files: each lists only what it changes, and is laid over the rules before it."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

import msgspec

from bc_server.engine.game import AnyScenario
from bc_shared.errors import Mistake, suggestion

Changes = Mapping[str, Any]


class RuleError(Mistake):
    pass


def parse_rules(text: str) -> Changes:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise RuleError(f"this is not TOML: {error}") from None


def resolve(scenario: AnyScenario, *layers: Changes) -> Any:
    """The scenario's defaults with each layer applied in turn. A layer may name a preset as its `base`."""
    rules = msgspec.to_builtins(scenario.rules_type())
    for layer in layers:
        changes = dict(layer)
        base = changes.pop("base", "classic")
        if not isinstance(base, str) or base not in scenario.presets:
            raise RuleError(f"'base' names no preset. {suggestion(str(base), scenario.presets)}")
        _overlay(rules, scenario.presets[base].changes)
        _overlay(rules, changes)
    try:
        return msgspec.convert(rules, scenario.rules_type)
    except msgspec.ValidationError as error:
        raise RuleError(_in_plain_words(str(error), scenario)) from None


def _overlay(rules: dict[str, Any], changes: Changes, prefix: str = "") -> None:
    for key, value in changes.items():
        if key not in rules:
            raise RuleError(f"'{prefix}{key}' is not a rule. {suggestion(key, rules)}")
        if not isinstance(rules[key], dict):
            rules[key] = value
        elif isinstance(value, Mapping):
            _overlay(rules[key], value, f"{prefix}{key}.")
        else:
            raise RuleError(f"'{prefix}{key}' is a section; write [{key}] with its rules below it")


def _in_plain_words(complaint: str, scenario: AnyScenario) -> str:
    """Turn msgspec's complaint into what the key may hold."""
    where = re.search(r" - at `\$\.([\w.-]+)`$", complaint)
    if not where:
        return complaint
    kind = msgspec.inspect.type_info(scenario.rules_type)
    for name in where[1].split("."):
        fields = kind.fields if isinstance(kind, msgspec.inspect.StructType) else ()
        kind = next((field.type for field in fields if field.encode_name == name), kind)
    match kind:
        case msgspec.inspect.IntType(ge=least, le=most):
            return f"'{where[1]}' must be a whole number from {least} to {most}"
        case msgspec.inspect.BoolType():
            return f"'{where[1]}' must be true or false"
        case msgspec.inspect.LiteralType(values=values):
            return f"'{where[1]}' must be one of " + ", ".join(f'"{value}"' for value in values)
    return f"'{where[1]}': {complaint[: where.start()]}"
