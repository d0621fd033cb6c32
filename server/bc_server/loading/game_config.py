"""All that is needed to set a game up: a scenario, a map and every rule."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import Any

import msgspec

from bc_server.engine.game import AnyScenario, set_stage
from bc_server.engine.maps import Map
from bc_server.engine.world import Stage
from bc_server.loading.mapfile import MapFile
from bc_server.loading.rulefile import Changes, RuleError, resolve
from bc_server.scenarios import SCENARIOS

# A map, given the game's seed. Only a generated one depends on it.
MapSource = Callable[[int], MapFile]


class GameConfig(msgspec.Struct, frozen=True):
    """Saves hold one, so a game goes on the same whatever becomes of the files it was made from."""

    scenario: str
    map: Map
    rules: dict[str, Any]

    @classmethod
    def of(cls, source: MapFile, *changes: Changes) -> "GameConfig":
        """Raises RuleError."""
        rules = resolve(source.scenario, source.changes, *changes, in_turn=source.yields_to_presets)
        if source.fixed_rules and rules != resolve(source.scenario, source.changes):
            raise RuleError("its rules are the same for everyone")
        if misfit := source.scenario.misfit(source.map, rules):
            raise RuleError(misfit.message)
        return cls(source.scenario.played_as(rules).name, source.map, msgspec.to_builtins(rules))

    def shortfall(self) -> str:
        scenario = SCENARIOS[self.scenario]
        return scenario.shortfall(self.map, resolve(scenario, self.rules))

    def staged(self) -> tuple[AnyScenario, Stage[Any]]:
        rules = resolve(SCENARIOS[self.scenario], self.rules)
        scenario = SCENARIOS[self.scenario].played_as(rules)
        return scenario, _stage(scenario, self.map, rules)


# Games on one map share a stage, and with it every path that has been worked out.
_stage = lru_cache(maxsize=8)(set_stage)


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="sorted")).hexdigest()


def contents_of(source: MapFile) -> object:
    """What a file is recognised by, wherever it is moved."""
    return source.pack or (source.map.rows, source.changes)


@dataclass(frozen=True, eq=False)
class Find:
    """A map or a pack that was found in the host's data folder."""

    file: MapFile
    scenario: str
    key: str  # as a menu's `map_key`
    was_played: bool  # rather than put there

    @classmethod
    def of(cls, file: MapFile, *, was_played: bool) -> "Find":
        """Raises RuleError if a lobby could not pick it."""
        return cls(file, GameConfig.of(file, {"base": "classic"}).scenario, digest(contents_of(file)), was_played)


@dataclass(eq=False)
class Finds:
    """The part of a menu that changes. `now` is replaced and never altered, so a lobby can hold on to one."""

    now: Mapping[str, Find] = field(default_factory=dict)


@dataclass(frozen=True)
class Menu:
    """What a host offers: the lobby starts at the first map and picks among them all."""

    maps: Mapping[str, MapSource]
    rules_name: str
    rules: Changes
    map_key: str  # the first map's name if it is built in, and else a digest of what its file says
    signature: str  # of that map and the rules together, which is all that an imported game has to go by
    places: Mapping[str, MapSource] = field(default_factory=dict)  # the first chronicle's maps
    finds: Finds = field(default_factory=Finds)  # none has a name that is in `maps`
