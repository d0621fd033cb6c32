"""The content of one night, and which of it applies to whom."""

from collections.abc import Iterable, Sequence
from typing import Any

from bc_server.engine.creatures import Creature
from bc_server.engine.scenario import Switch
from bc_server.engine.world import Stage
from bc_server.scenarios.curfew.content import PREY, AnyNight, Bloodline, Content, Enemy, Folk, Gift, Looks, Objective
from bc_shared.board import Lazy
from bc_shared.grid import Pos
from bc_shared.legend import Phrase
from bc_shared.view import SPECTATOR


def choice_of(content: Iterable[Content]) -> Switch:
    """Of a bloodline, in the lobby."""
    options = {each.id: (each.id, each.about) for each in content if isinstance(each, Bloodline)}
    return Switch("bloodline", "Bloodline", options)


class Contents:
    def __init__(self, state_type: type, objective: Objective, *content: Content) -> None:
        self.state_type = state_type
        self.objective = objective
        self.all = (objective, *content)
        self.shared = [each for each in self.all if not isinstance(each, Gift)]
        # These spare a call for each tile.
        self.barring = [each for each in self.shared if type(each).bars is not Content.bars]
        self.urgent = [each for each in self.shared if type(each).urgency is not Content.urgency]
        self.gifts = {each.id: each for each in content if isinstance(each, Gift)}
        self.enemies = {each.id: each for each in content if isinstance(each, Enemy)}
        self.folk = {each.id: each for each in content if isinstance(each, Folk)}
        self.bloodlines = {each.id: each for each in content if isinstance(each, Bloodline)}
        self.phrases: dict[str, Phrase] = {kind: phrase for each in self.all for kind, phrase in each.phrases.items()}
        self._choice = choice_of(content)
        # By a trait or a mind, the kinds of enemy that have it.
        self.kinds: Lazy[str, tuple[str, ...]] = Lazy(
            lambda name: tuple(id_ for id_, each in self.enemies.items() if name in (each.mind, *each.nature))
        )
        self.kinds[PREY] = ("peasant", *self.folk)

    def owned(self, gifts: Sequence[str]) -> list[Gift]:
        return [self.gifts[id_] for id_ in gifts if id_ in self.gifts]

    def bloodline_of(self, night: AnyNight, seat: int) -> Bloodline:
        return self.bloodlines[self._choice.picked_by(seat, night.seats[seat - 1].loadout.choices)]

    def looks(self, rules: Any, usual: Looks) -> Looks:
        """Creatures first, since the rest may vary theirs."""
        for each in sorted(self.all, key=lambda each: not isinstance(each, Enemy | Folk)):
            usual = usual | each.looks(rules, usual)
        return usual

    def hear(self, night: AnyNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        for each in in_play(night, vampire.seat):
            each.hear(night, vampire, event, target, amount)


def contents(stage: Stage[Any]) -> Contents:
    found: Contents = stage.contents
    return found


def kinds(night: AnyNight, trait: str) -> tuple[str, ...]:
    return contents(night.stage).kinds[trait]


def is_barred(night: AnyNight, pos: Pos) -> bool:
    return any(each.bars(night, pos) for each in contents(night.stage).barring)


def sip_of(stage: Stage[Any], kind: str) -> int:
    """In blood."""
    return folk.sip if (folk := contents(stage).folk.get(kind)) else 1


def gifts_of(night: AnyNight, seat: int) -> list[Gift]:
    return [] if seat == SPECTATOR else contents(night.stage).owned(night.seats[seat - 1].loadout.gifts)


def in_play(night: AnyNight, seat: int) -> list[Content]:
    """All but the gifts that the seat lacks, or that are resting."""
    ready = [gift for gift in gifts_of(night, seat) if not gift.turns_until_ready(night, seat)]
    return [*contents(night.stage).shared, *ready]


def in_view(stage: Stage[Any], traits: Sequence[str]) -> list[Content]:
    """The same, from a view's traits."""
    return [*contents(stage).shared, *contents(stage).owned(traits)]
