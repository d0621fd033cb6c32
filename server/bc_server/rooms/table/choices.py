"""What is picked for the next game, and what else is on offer."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from msgspec import structs

from bc_server.engine.game import AnyScenario
from bc_server.loading.game_config import Find, GameConfig, Menu
from bc_server.loading.mapfile import MapFile
from bc_server.loading.pack import Pack
from bc_server.loading.rulefile import Changes, RuleError
from bc_server.rooms.kept.records import Picks
from bc_server.rooms.menu_words import finds_on_offer, games_on_offer, rules_label, rules_on_offer
from bc_server.rooms.table.previews import PREVIEW_SEED, preview
from bc_shared.errors import Mistake, suggestion
from bc_shared.messages import Choice, Lobby, Option

TIMERS = (0, 10, 20, 30, 60, 120)


def chosen_timer(by_lobby: float | None, by_host: float | None, scenario: AnyScenario) -> float:
    return next(seconds for seconds in (by_lobby, by_host, scenario.turn_timer) if seconds is not None)


def require_option(value: str, options: Collection[str]) -> None:
    if value not in options:
        raise Mistake(f"That is not on offer. {suggestion(value, options)}")


def _timer_name(seconds: float) -> str:
    return f"{seconds:g}" if seconds else "off"


def _choice(key: str, label: str, value: str, options: Mapping[str, tuple[Any, str]], own: bool = False) -> Choice:
    details = tuple(Option(name.replace("-", " ").capitalize(), about) for name, (_, about) in options.items())
    return Choice(key, label, value, tuple(options), options[value][1], own, details)


@dataclass(frozen=True)
class GameChoices:
    menu: Menu
    map: str
    rules: str
    bots: int
    hosts_timer: float | None
    timer: float | None = None  # if the lobby chose one
    switches: dict[str, Any] = field(default_factory=dict)
    finds: Mapping[str, Find] = field(default_factory=dict)  # the menu's, as this lobby last saw them
    waits: bool | None = None  # for the absent

    @property
    def picks(self) -> Picks:
        return Picks(self.map, self.rules, self.bots, self.timer, self.switches, waits=self.waits)

    def restored(self, picks: Picks) -> "GameChoices":
        """As far as they are still on offer."""
        waits = self.waits if picks.waits is None else picks.waits
        again = replace(self, bots=picks.bots, timer=picks.timer, waits=waits)
        if picks.map not in self.menu.maps and picks.map not in self.finds:
            return again
        again = replace(again, map=picks.map)
        offered = {switch.key for switch in again._source.scenario.switches}
        switches = {key: value for key, value in picks.switches.items() if key in offered}
        rules = picks.rules if picks.rules in again._rule_options else "classic"
        suit = again._fits(again._rule_options[rules][0], switches)  # the map may have been edited
        return replace(again, rules=rules, switches=switches if suit else {})

    @property
    def rule_changes(self) -> Changes:
        return self._rule_options[self.rules][0]

    def config_of(self, source: MapFile) -> GameConfig:
        return GameConfig.of(source, self.rule_changes, self.switches)

    def source(self, seed: int) -> MapFile:
        return self.finds[self.map].file if self.map in self.finds else self.menu.maps[self.map](seed)

    def with_latest_finds(self) -> "GameChoices":
        """The one that is picked stays on offer here, though its file has gone."""
        finds, picked = self.menu.finds.now, self.finds.get(self.map)
        if picked and self.map not in finds:
            finds = {**finds, self.map: picked}
        if finds == self.finds:
            return self
        latest = replace(self, finds=finds)
        return latest if finds.get(self.map) is picked else latest.restored(self.picks)

    def up_to_date(self) -> "GameChoices":
        """The daily town changes at midnight, under a lobby that may have stood for days."""
        return (self if self.source(PREVIEW_SEED).day == self._source.day else replace(self)).with_latest_finds()

    @property
    def pack(self) -> Pack | None:
        return self._source.pack

    @property
    def is_daily(self) -> bool:
        return bool(self._source.day)

    @cached_property
    def capacity(self) -> int:
        scenario, stage = self._preview.staged()
        return scenario.capacity(stage)

    def party_size(self, people: int) -> int:
        scenario, stage = self._preview.staged()
        return scenario.party_size(stage, min(people + self.bots, self.capacity))

    def choosing(self, key: str, value: str, people: int) -> "GameChoices":
        choices = {choice.key: choice for choice in self._choices(people)}
        if key not in choices:
            raise Mistake(f"There is no such choice. {suggestion(key, choices)}")
        require_option(value, choices[key].options)
        picks = self._with(key, value)
        if picks.capacity < people:
            raise Mistake(f"That seats only {picks.capacity}, and there are {people} of you.")
        return picks

    def lobby(self, people: int, starts_at: int, seat: int, own: Mapping[str, str]) -> Lobby:
        scenario, stage = self._preview.staged()
        choices = list(self._choices(people))
        for switch in scenario.personal_choices if seat else ():
            choices.append(_choice(switch.key, switch.label, switch.picked_by(seat, own), switch.options, own=True))
        legend = stage.board.legend
        return Lobby(
            legend.title, legend.story, tuple(choices), self.capacity, starts_at, preview(stage.board, self._varies)
        )

    def brought_by(self, seat: int, own: Mapping[str, str]) -> str:
        return ", ".join(switch.picked_by(seat, own) for switch in self._preview.staged()[0].personal_choices)

    def is_personal(self, key: str, value: str) -> bool:
        """Raises Mistake if it is, but has no such option."""
        switch = next((switch for switch in self._preview.staged()[0].personal_choices if switch.key == key), None)
        if switch:
            require_option(value, switch.options)
        return switch is not None

    def _with(self, key: str, value: str) -> "GameChoices":
        if key == "map":
            picks = replace(self, map=value, switches={})
            return picks if self.rules in picks._rule_options else replace(picks, rules="classic")
        if key == "rules":
            return replace(self, rules=value)
        if key == "bots":
            return replace(self, bots=int(value))
        if key == "timer":
            return replace(self, timer=0 if value == "off" else float(value))
        switch = next(switch for switch in self._source.scenario.switches if switch.key == key)
        return replace(self, switches={**self.switches, key: switch.options[value][0]})

    def _choices(self, people: int) -> tuple[Choice, ...]:
        maps = games_on_offer(self.menu) | finds_on_offer(self.finds)
        description = self._source.map.description if self._source.day else maps[self.map].about
        if par := self._source.par:
            description = f"{description} Par {par}.".strip()
        choices = [Choice("map", "Map", self.map, tuple(maps), description, details=tuple(maps.values()))]
        if not self._source.fixed_rules:
            choices.append(self._rules_choice())
        for switch in self._source.scenario.switches:
            for name, (value, _) in switch.options.items():
                if value == self._preview.rules[switch.key]:
                    choice = _choice(switch.key, switch.label, name, switch.options)
                    choices.append(structs.replace(choice, further=isinstance(value, bool)))
        spare = max(0, self.capacity - people)
        bots = self.party_size(people) - people
        needed = f"This game needs {bots}. " if bots > self.bots else ""
        late = "Nobody can join once it has begun." if self.is_daily else "A friend who comes late takes a bot's seat."
        about = f"{needed}{late}"
        counts = tuple(map(str, range(spare + 1)))
        return (*choices, Choice("bots", "Bots", str(min(self.bots, spare)), counts, about), self._timer_choice())

    def _rules_choice(self) -> Choice:
        scenario = GameConfig.of(self._source).scenario
        offered = rules_on_offer(scenario, {name: about for name, (_, about) in self._rule_options.items()})
        about, details = offered[self.rules].about, tuple(offered.values())
        return Choice("rules", rules_label(scenario), self.rules, tuple(offered), about, details=details)

    def _timer_choice(self) -> Choice:
        seconds = chosen_timer(self.timer, self.hosts_timer, self._preview.staged()[0])
        options = tuple(map(_timer_name, sorted({*TIMERS, seconds, self.hosts_timer or 0})))
        about = "Seconds to finish a turn once a friend is ready." if seconds else "A turn waits for everyone."
        return Choice("timer", "Timer", _timer_name(seconds), options, about)

    @cached_property
    def _varies(self) -> bool:
        return self.source(PREVIEW_SEED + 1).map.rows != self._source.map.rows

    @cached_property
    def _source(self) -> MapFile:
        return self.source(PREVIEW_SEED)

    @cached_property
    def _preview(self) -> GameConfig:
        return self.config_of(self._source)

    @cached_property
    def _rule_options(self) -> dict[str, tuple[Changes, str]]:
        """The presets, and the host's own file, as far as they make sense on this map."""
        presets = self._source.scenario.presets
        options: dict[str, tuple[Changes, str]] = {
            name: ({"base": name}, preset.about) for name, preset in presets.items()
        }
        if self.menu.rules != {"base": self.menu.rules_name}:
            options[self.menu.rules_name] = self.menu.rules, "The host's own rules."
        return {name: option for name, option in options.items() if self._fits(option[0])}

    def _fits(self, *changes: Changes) -> bool:
        try:
            GameConfig.of(self._source, *changes)
        except RuleError:
            return False
        return True
