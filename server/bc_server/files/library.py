"""Finding maps and rule files, by built-in name or by path."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

import msgspec

from bc_server.recipes.mapfile import MapFile, parse_map
from bc_server.recipes.recipe import MapSource, Menu, Recipe
from bc_server.recipes.rulefile import Changes, RuleError, parse_rules
from bc_shared.errors import Mistake, suggestion


def built_in_names() -> list[str]:
    return sorted(entry.name[:-4] for entry in files("bc_maps").iterdir() if entry.name.endswith(".txt"))


@cache
def _built_in(name: str) -> MapFile:
    return parse_map((files("bc_maps") / f"{name}.txt").read_text("utf-8"), name)


def find_map(name_or_path: str) -> MapSource:
    if name_or_path in built_in_names():
        return lambda seed: _built_in(name_or_path)
    if not Path(name_or_path).exists():
        raise Mistake(f"there is no map '{name_or_path}'. {suggestion(name_or_path, built_in_names())}")
    source = parse_map(Path(name_or_path).read_text("utf-8"), name_or_path)
    return lambda seed: source


def find_rules(name_or_path: str, source: MapFile) -> Changes:
    presets = source.scenario.presets
    if name_or_path not in presets and not Path(name_or_path).exists():
        raise Mistake(f"there is no preset or rule file '{name_or_path}'. {suggestion(name_or_path, presets)}")
    try:
        is_preset = name_or_path in presets
        changes = {"base": name_or_path} if is_preset else parse_rules(Path(name_or_path).read_text("utf-8"))
        Recipe.of(source, changes)
    except RuleError as error:
        raise RuleError(f"{name_or_path}: {error}") from None
    return changes


def menu(map_name: str, rules_name: str) -> Menu:
    """The host's map first, then every built-in one. Players see a file's name but not its folder."""
    chosen = find_map(map_name)
    maps = {Path(map_name).name: chosen}
    for name in built_in_names():
        maps.setdefault(name, find_map(name))
    source = chosen(0)
    rules = find_rules(rules_name, source)
    # A built-in map goes by name, so that an upgrade which redraws it still resumes the night.
    drawn = map_name if map_name in built_in_names() else (source.map.rows, source.changes)
    signature = sha256(msgspec.json.encode((drawn, rules), order="sorted")).hexdigest()
    return Menu(maps, Path(rules_name).name, rules, signature)
