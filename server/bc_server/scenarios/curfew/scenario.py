"""Curfew, as the engine sees it, and the ritual maps on which it can be played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from bc_server.bots.curfew.street import Street, marked
from bc_server.engine.actions import Action
from bc_server.engine.maps import Map
from bc_server.engine.phases import Phase
from bc_server.engine.scenario import Scenario
from bc_server.engine.world import Mind, Stage, World
from bc_server.scenarios.curfew import alarm, ending, hud, legend, town, townsfolk, vampires
from bc_server.scenarios.curfew.forecast import Forecast, for_friends, for_the_goal
from bc_server.scenarios.curfew.powers import POWERS
from bc_server.scenarios.curfew.rules import BLOODLINES, PRESETS, CurfewState, TownRules
from bc_server.scenarios.ritual.rules import RitualState
from bc_server.scenarios.ritual.scenario import RitualBase
from bc_server.scenarios.ritual.vampires import on_creature
from bc_shared.legend import Legend
from bc_shared.orders import Step
from bc_shared.view import Chalice, Hud, Remark, Thing, View

R = TypeVar("R", bound=TownRules)
S = TypeVar("S", bound=CurfewState)


class CurfewBase(RitualBase[R, S]):
    """What Curfew shares with scenarios that add to it."""

    presets = PRESETS
    personal_choices = (BLOODLINES,)
    turn_timer = 60.0
    deeds = ("Poured", "Drained", "Seen", "Ambushes", "Powers", "Deaths")
    actions: ClassVar[Sequence[Action]] = (
        *RitualBase.actions,
        on_creature("drink", vampires.bite),
        on_creature("strike", vampires.strike),
        *POWERS,
        vampires.GIVE,
    )
    minds: ClassVar[Mapping[str, Mind]] = {
        **RitualBase.minds,
        "peasant": townsfolk.peasant_mind,
        "knight": townsfolk.knight_mind,
    }
    activities = (
        *RitualBase.activities,
        townsfolk.Swooning,
        townsfolk.Answering,
        townsfolk.Pursuing,
        townsfolk.Entranced,
    )
    phases = (
        RitualBase.phases.replacing("check_victory", town.check_victory)
        .replacing("draw_event", town.draw_event)
        .before("move_npcs", Phase("raise_friends", vampires.raise_friends), Phase("spot", alarm.spot_vampires))
        .after("regenerate", Phase("keep_watch", townsfolk.keep_watch))
        .after("draw_event", Phase("send_squad", alarm.send_squad))
    )

    def describe(self, drawn: Map, rules: R) -> Legend:
        usual = super().describe(drawn, rules)
        return replace(
            usual,
            story=legend.story(rules),
            help=legend.help_text(rules),
            looks=legend.looks(rules, usual.looks),
            phrases=usual.phrases | legend.PHRASES,
            commands=legend.COMMANDS,
        )

    def begin(self, world: World[R, S]) -> None:
        super().begin(world)
        town.settle(world)

    def chalice(self, world: World[R, S]) -> Chalice:
        return replace(super().chalice(world), goal=world.state.goal)

    def things(self, world: World[R, S], seat: int, seen: list[Thing]) -> list[Thing]:
        return [hud.as_seen_by(world, seat, thing) for thing in seen]

    def hud(self, world: World[R, S], seat: int, seen: Sequence[Thing]) -> Hud:
        street = Street(world.board, (thing for thing in seen if not thing.seat), townsfolk.fog(world))
        return hud.hud(world, seat, seen, street, self.steps(world, seat))

    def forecast(self, stage: Stage[R], view: View, steps: Sequence[Step]) -> tuple[Remark, ...] | None:
        if view.you is None:
            return None
        npcs = (thing for thing in view.things if not thing.seat)
        street = Street(stage.board, npcs, frozenset(marked(view, "mist")))
        remarks = Forecast(stage.rules, street, view.you, view.hud.gauges[0].value).of(steps)
        return (*remarks, *for_friends(view, view.you, steps), *for_the_goal(view, steps))

    def census(self, world: World[R, S]) -> dict[str, int]:
        usual, kinds = super().census(world), Counter(creature.kind for creature in world.creatures)
        return {label: usual[label] for label in ("Chalice", "Carried")} | {"Knights": kinds["knight"]}

    def epilogue(self, world: World[R, S]) -> tuple[str, str]:
        return ending.epilogue(world)

    def score(self, world: World[R, S]) -> int:
        return ending.score(world)

    def advice(self, world: World[R, S]) -> tuple[str, ...]:
        return ending.advice(world)


class UnderCurfew(CurfewBase[TownRules, CurfewState]):
    name = "curfew"
    rules_type = TownRules
    state_type = CurfewState


class Town(RitualBase[TownRules, RitualState]):
    """A ritual map. Its rules say whether it is played as the classic night or under curfew."""

    name = "ritual"
    presets = PRESETS
    rules_type = TownRules
    state_type = RitualState

    def played_as(self, rules: TownRules) -> Scenario[Any, Any]:
        return CURFEW if rules.curfew else self


CURFEW = UnderCurfew()
TOWN = Town()
