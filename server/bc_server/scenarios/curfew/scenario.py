"""Curfew, as the engine sees it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.maps import Fault, Map
from bc_server.engine.phases import Phase
from bc_server.engine.world import Seat, Stage, World
from bc_server.scenarios.curfew import alarm, ending, furnishings, hud, legend, town, townsfolk, vampires
from bc_server.scenarios.curfew.bloodlines import ALL_BLOODLINES
from bc_server.scenarios.curfew.content import MUSTERS, Bloodline, Content, Drawn, Enemy, Folk
from bc_server.scenarios.curfew.contents import Contents, choice_of, kinds
from bc_server.scenarios.curfew.enemies import ENEMIES
from bc_server.scenarios.curfew.forecast import forecast_among_friends
from bc_server.scenarios.curfew.marching import Marching
from bc_server.scenarios.curfew.minds import MINDS, Scent, Tracking
from bc_server.scenarios.curfew.objective import FillTheChalice
from bc_server.scenarios.curfew.powers import action_of
from bc_server.scenarios.curfew.rules import PRESETS, CurfewState, TownRules
from bc_server.scenarios.ritual.rules import Kind
from bc_server.scenarios.ritual.scenario import RitualBase
from bc_server.scenarios.ritual.town import CHALICE, NPCS, faults
from bc_server.scenarios.ritual.vampires import on_creature
from bc_shared.board import Board
from bc_shared.legend import Legend
from bc_shared.orders import Plans, Step
from bc_shared.view import Chalice, Hud, Remark, SeatInfo, Thing, View

R = TypeVar("R", bound=TownRules)
S = TypeVar("S", bound=CurfewState)

IN_EVERY_TOWN = (*ALL_BLOODLINES, *ENEMIES, Scent())


class CurfewBase(RitualBase[R, S]):
    """A night in a town, composed from content."""

    presets = PRESETS
    turn_timer = 60.0
    deeds = ("Poured", "Drained", "Seen", "Ambushes", "Powers", "Deaths")
    activities = (
        *RitualBase.activities,
        townsfolk.Swooning,
        townsfolk.Answering,
        townsfolk.Pursuing,
        townsfolk.Entranced,
        Tracking,
        Marching,
        *furnishings.ACTIVITIES,
    )
    phases = (
        RitualBase.phases.replacing("move_vampires", vampires.move_vampires)
        .without("check_victory")  # the objective does that
        .replacing("draw_event", town.draw_event)
        .before("move_npcs", Phase("raise_friends", vampires.raise_friends), Phase("spot", alarm.spot_vampires))
        .after("move_npcs", Phase("town_has_moved", town.town_has_moved))
        .after("regenerate", Phase("keep_watch", townsfolk.keep_watch))
        .after("draw_event", Phase("send_squad", alarm.send_squad))
        .before("check_defeat", Phase("turn_opens", town.turn_opens))
    )

    def __init__(self, *content: Content) -> None:
        self.content = content
        self.personal_choices = (choice_of(content),)
        self.enemies = {each.id: each for each in content if isinstance(each, Enemy)}
        minds = {"peasant": townsfolk.peasant_mind} | {id_: MINDS[each.mind] for id_, each in self.enemies.items()}
        minds |= {each.id: each.mind for each in content if isinstance(each, Folk)}
        self.minds = {kind: townsfolk.unless_entranced(mind) for kind, mind in minds.items()}
        self._numbers = {each.id: each.numbers for each in content if isinstance(each, Drawn)}
        self.drawn_as = NPCS | {each.glyph: each.id for each in content if each.glyph}
        self.actions = (
            *RitualBase.actions,
            Action.by_touch("drink", vampires.drink),
            on_creature("strike", vampires.strike),
            *(action_of(each) for each in content if isinstance(each, Bloodline)),
            vampires.GIVE,
            *(action for each in content for action in each.actions),
        )

    def content_of(self, drawn: Map, rules: R) -> list[Content]:
        return [each for each in self.content if each.is_in(drawn, rules)]

    def contents(self, drawn: Map, rules: R) -> Contents:
        return Contents(self.state_type, FillTheChalice(), *self.content_of(drawn, rules))

    def check(self, drawn: Map, rules: R) -> Iterator[Fault]:
        board = Board(self.describe(drawn, rules))
        yield from faults(drawn, board)
        for each in self.contents(drawn, rules).all if drawn.holds(CHALICE) else ():
            yield from each.faults(drawn, board)

    def numbers(self, rules: R, kind: str) -> Kind:
        if kind in self._numbers:
            return self._numbers[kind]
        return self.enemies[kind].numbers_under(rules) if kind in self.enemies else getattr(rules, kind)

    def shortfall(self, drawn: Map, rules: R) -> str:
        return ""  # squads find room in any town, and bring blood

    def describe(self, drawn: Map, rules: R) -> Legend:
        usual, contents = super().describe(drawn, rules), self.contents(drawn, rules)
        described = replace(
            usual,
            tiles=usual.tiles | {glyph: look for each in contents.all for glyph, look in each.tiles.items()},
            story=legend.STORY,
            help=legend.help_text(rules),
            looks=contents.looks(rules, legend.looks(rules, usual.looks)),
            phrases=usual.phrases | legend.PHRASES | contents.phrases,
            commands=legend.COMMANDS,
        )
        for each in contents.all:
            described = each.describe(described, drawn, rules)
        return described

    def begin(self, world: World[R, S]) -> None:
        super().begin(world)
        town.settle(world)
        town.post_guards(world)

    def admit(self, world: World[R, S], seat: Seat) -> None:
        super().admit(world, seat)
        town.turn_opens(world)

    def steps(self, world: World[R, S], seat: int) -> int:
        return vampires.steps_of(world, seat)

    def seat_info(self, world: World[R, S], seat: Seat) -> SeatInfo:
        return hud.with_kit(world, super().seat_info(world, seat))

    def chalice(self, world: World[R, S]) -> Chalice:
        return replace(super().chalice(world), goal=world.state.goal)

    def things(self, world: World[R, S], seat: int, seen: list[Thing]) -> list[Thing]:
        return [hud.as_seen_by(world, seat, thing) for thing in seen]

    def hud(self, world: World[R, S], seat: int, seen: Sequence[Thing]) -> Hud:
        return hud.hud(world, seat, seen, self.steps(world, seat))

    def forecast(self, stage: Stage[R], view: View, steps: Sequence[Step], plans: Plans) -> tuple[Remark, ...]:
        return forecast_among_friends(stage, view, steps, plans)

    def census(self, world: World[R, S]) -> dict[str, int]:
        usual, knights = super().census(world), world.creatures.of_kind(*kinds(world, MUSTERS))
        return {label: usual[label] for label in ("Chalice", "Carried")} | {"Knights": len(knights)}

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


CURFEW = UnderCurfew(*IN_EVERY_TOWN, *furnishings.FURNISHINGS)
