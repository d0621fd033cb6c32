"""How well a night stands, for one vampire and their party."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bc_server.bots.heist import worth
from bc_server.bots.heist.lures import Larder, Lure, Pull
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.curfew.content import GUARDS
from bc_server.scenarios.curfew.contents import contents, gifts_of, kinds
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR
from bc_shared.grid import Pos
from bc_shared.view import Prize


@dataclass
class Prospect:
    """The night after some turns. Friends have left it, since where they will go is not known."""

    night: DryRun
    larder: Larder
    friends: dict[int, Pos]  # by seat, where each was last
    lead: int  # the steps that they have had since
    theirs: int  # the blood that they carry
    may_go: Callable[[int, Pos], bool]  # whether that friend might go to that tile
    # As the search began: the key of the lure that drew most, and how far off home was.
    aim: object = None
    was_away: float = 0.0
    had_blood: bool = False
    unshared: float = 0.0  # blood that they have missed

    @property
    def is_alive(self) -> bool:
        return self.night.you.hp > 0

    @cached_property
    def held(self) -> int:
        return int(self.night.state.poured) + self.theirs + self.is_alive * self.night.you.blood

    @cached_property
    def has_enough(self) -> bool:
        return bool(self.held >= self.night.state.goal) and not self.errand

    @cached_property
    def errand(self) -> Prize | None:
        return contents(self.night.stage).objective.errand(self.night)

    @cached_property
    def turns_left(self) -> int:
        return int(self.night.rules.dawn) - self.night.turn + 1

    def lures(self) -> list[Lure]:
        night = self.night
        price = contents(night.stage).objective.price(night)
        if self.errand is None or night.you.blood < price:
            return self.larder.lures(night)
        errand = Lure(self.errand.at, worth.ERRAND_DRAWS)
        return [errand] if self.held >= night.state.goal + price else [errand, *self.larder.lures(night)]

    @cached_property
    def _pull(self) -> Pull:
        lures = [] if self.has_enough else self.lures()
        walks_home = True not in self._homing
        return Pull(self.night, lures, self._steps_of_friends, self.aim, self._wanted, walks_home=walks_home)

    @property
    def _wanted(self) -> float:
        """What there is still to gain by drinking."""
        beyond = contents(self.night.stage).objective.price(self.night) if self.errand else worth.ENOUGH
        return float(max(0, self.night.state.goal - self.held) + beyond)

    def _steps_of_friends(self, to: Pos) -> list[int]:
        distances = self.night.board.distances_to(to)
        return sorted(max(0, distances[at] - self.lead) for seat, at in self.friends.items() if self.may_go(seat, to))

    def as_the_start(self) -> Self:
        you = self.night.you
        return replace(self, aim=self._pull.strongest(you.pos), was_away=self._away(you.pos), had_blood=you.blood > 0)

    def _away(self, pos: Pos) -> float:
        """From the chalice, in turns."""
        steps = survey(self.night.board).way_home[pos]
        return min(steps / max(1, int(self.night.rules.vampire.move)), 1 if True in self._homing else FAR)

    @cached_property
    def _homing(self) -> list[bool]:
        """For each gift of its own that takes it home from anywhere, whether that is ready."""
        night, seat = self.night, self.night.view.seat
        return [gift.is_ready(night, seat) for gift in gifts_of(night, seat) if gift.homing]

    def of_standing(self, pos: Pos) -> float:
        """Danger aside. The way home counts from where the search began, or the last bite would seem a loss."""
        draw, load, away = self._pull.at(pos), self.night.you.blood, self._away(pos)
        value = draw - worth.HASTE * self._pull.steps_to_aim(pos)
        objective = contents(self.night.stage).objective
        load = load or objective.gathers
        if not draw and (load or self.had_blood):
            value += worth.WAY_HOME * (self.was_away - away)
        margin = worth.HOME_MARGIN if self.has_enough else worth.LAST_CHANCE
        if load and (late := away + margin - self.turns_left) > 0:
            value -= min(late / 4, 1) * load + late
        return value

    @cached_property
    def value(self) -> float:
        night, state, you = self.night, self.night.state, self.night.you
        if night.outcome == "victory":
            return float(state.goal + worth.VICTORY - night.turn)
        value = state.poured + worth.CARRIED * (min(self.held, state.goal) - state.poured)
        value += worth.SPARE * max(0, min(self.held - state.goal, worth.MOST_SPARE)) + worth.ENOUGH * self.has_enough
        if self.errand:
            value -= worth.ERRAND + contents(night.stage).objective.price(night)
        future = min(1, (4 if self.has_enough else self.turns_left) / worth.FUTURE_TURNS)
        value -= future * worth.HOMING * self._homing.count(False)
        value -= future * (worth.ALARM * sum(state.causes.values()) + worth.UNSHARED * self.unshared)
        for knight in night.creatures.of_kind(*kinds(night, GUARDS)):
            value -= future * worth.KNIGHT * (0.5 + 0.1 * knight.hp)
            value -= worth.WATCHED * (state.watching.get(knight.id) == you.id)
        if not self.is_alive:
            return float(value - worth.DEATH * (1 if self.friends else 4))
        lost = night.rules.vampire.hp - you.hp
        return float(value + self.of_standing(you.pos) - worth.WOUND * lost * (1 + 0.12 * lost))
