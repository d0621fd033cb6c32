"""The ritual, as the engine sees it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Activity
from bc_server.engine.maps import FLOOR, STARTS, Fault, Map
from bc_server.engine.phases import Phase, Phases
from bc_server.engine.rng import Rng
from bc_server.engine.scenario import Scenario
from bc_server.engine.world import Mind, Seat, World
from bc_server.scenarios.pictures.heist import HEIST
from bc_server.scenarios.pictures.town import TOWN
from bc_server.scenarios.ritual import legend
from bc_server.scenarios.ritual.army import army_marks, march_army
from bc_server.scenarios.ritual.clock import check_defeat, check_victory, draw_event, regenerate
from bc_server.scenarios.ritual.late_waking import restock
from bc_server.scenarios.ritual.npcs import NOTICES, Chasing, Fleeing, Wandering, arrive, move_npcs, react
from bc_server.scenarios.ritual.rules import PRESETS, RitualRules, RitualState
from bc_server.scenarios.ritual.town import NPCS, faults, shortfall, survey
from bc_server.scenarios.ritual.vampires import (
    awaken,
    bite,
    move_vampires,
    on_creature,
    pour,
    revive,
    strike,
    turns_to_rise,
)
from bc_shared.board import Board
from bc_shared.legend import Legend
from bc_shared.long_work import report_progress, unhurried
from bc_shared.sight import Vision
from bc_shared.view import Chalice, Hud, SeatInfo, Thing

R = TypeVar("R", bound=RitualRules)
S = TypeVar("S", bound=RitualState)


class RitualBase(Scenario[R, S]):
    """The ritual, for scenarios to build on. `Town` plays it unchanged."""

    pictures = TOWN | HEIST
    glyphs: Mapping[str, str] = {
        **{glyph: tile.name for glyph, tile in legend.TILES.items()},
        **{seat: f"start of seat {seat}" for seat in STARTS},
        **NPCS,
    }
    synonyms: ClassVar[Mapping[str, str]] = {" ": FLOOR, "H": "P"}
    drawn_as: Mapping[str, str] = NPCS  # by its glyph, a kind of creature
    presets = PRESETS
    deeds: ClassVar[Sequence[str]] = ("Drank", "Poured", "Kills", "Wounds", "Deaths")
    actions: Sequence[Action] = (
        Action.by_touch("pour", pour),
        on_creature("drink", bite),
        on_creature("strike", strike),
    )
    minds: Mapping[str, Mind] = dict.fromkeys(NOTICES, react)
    activities: ClassVar[Sequence[type[Activity]]] = (Wandering, Chasing, Fleeing)
    phases = Phases(
        Phase("move_vampires", move_vampires),
        Phase("check_victory", check_victory),
        Phase("move_npcs", move_npcs),
        Phase("regenerate", regenerate),
        Phase("revive", revive),
        Phase("draw_event", draw_event),
        Phase("march_army", march_army),
        Phase("check_defeat", check_defeat),
    )

    def check(self, drawn: Map, rules: R) -> Iterator[Fault]:
        return faults(drawn, Board(self.describe(drawn, rules)))

    def shortfall(self, drawn: Map, rules: R) -> str:
        board = Board(self.describe(drawn, rules))
        return shortfall(drawn, board, rules, survey(board).streets)

    def describe(self, drawn: Map, rules: R) -> Legend:
        bare = str.maketrans(dict.fromkeys([*STARTS, *self.drawn_as], FLOOR))
        return Legend(
            scenario=self.name,
            title=drawn.name,
            story=legend.story(rules),
            help=legend.help_text(rules),
            dawn=rules.dawn,
            rows=tuple(row.translate(bare) for row in drawn.rows),
            tiles=legend.TILES,
            looks=legend.looks(rules),
            phrases=legend.PHRASES,
            commands=legend.COMMANDS,
        )

    def begin(self, world: World[R, S]) -> None:
        drawn = world.stage.map
        for pos in unhurried(drawn.find("".join(self.drawn_as))):
            arrive(world, self.drawn_as[drawn.glyph(pos)], pos)
        while world.turn < world.rules.wake:
            report_progress("The night goes by while you sleep", world.turn, world.rules.wake)
            self.phases.only("move_npcs", "regenerate", "draw_event").run_turn(world)
        if world.rules.wake > 1:
            world.rng = Rng(world.seed, world.turn, "restock")
            self.restock(world)

    def restock(self, world: World[R, S]) -> None:
        restock(world, survey(world.board).streets, world.rules.goal)

    def admit(self, world: World[R, S], seat: Seat) -> None:
        awaken(world, seat, world.stage.map.starts()[seat.number - 1], world.rules.vampire.blood + seat.loadout.blood)

    def steps(self, world: World[R, S], seat: int) -> int:
        return world.rules.vampire.move

    def vision(self, rules: R) -> Vision:
        return Vision(rules.vampire.vision)

    def reveals_all(self, world: World[R, S]) -> bool:
        return world.outcome == "slain"

    def shares_sight(self, rules: R) -> bool:
        return rules.shared_sight

    def seat_info(self, world: World[R, S], seat: Seat) -> SeatInfo:
        info, body = super().seat_info(world, seat), world.body(seat)
        if body is None:
            return replace(info, rises_in=turns_to_rise(world, seat))
        return replace(info, at=body.pos) if world.rules.party_positions else info

    def chalice(self, world: World[R, S]) -> Chalice:
        return Chalice(*survey(world.board).chalice, world.state.poured, world.rules.goal)

    def hud(self, world: World[R, S], seat: int, seen: Sequence[Thing]) -> Hud:
        return Hud(marks=army_marks(world, seen))

    def census(self, world: World[R, S]) -> dict[str, int]:
        kinds = Counter([creature.kind for creature in world.creatures])
        carried = sum(vampire.blood for vampire in world.vampires())
        return {
            "Chalice": world.state.poured,
            "Carried": carried,
            "Peasants": kinds["peasant"],
            "Zombies": kinds["zombie"],
        }

    def epilogue(self, world: World[R, S]) -> tuple[str, str]:
        return legend.epilogue(world)
