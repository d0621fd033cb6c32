"""The Legged Queen, as the engine sees her."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from bc_server.engine.game import run_turn
from bc_server.engine.maps import Fault, Map
from bc_server.scenarios.queen import hall, legend
from bc_server.scenarios.queen.body import Queen
from bc_server.scenarios.queen.bombs import explode_bombs
from bc_server.scenarios.queen.cycle import rouse_queen, run_ticks
from bc_server.scenarios.queen.guards import move_roaches, move_seeps, move_slayers
from bc_server.scenarios.queen.hud import hud
from bc_server.scenarios.queen.rules import PRESETS, SWITCHES, Fight, QueenRules, QueenState
from bc_server.scenarios.queen.vampires import move_vampires
from bc_server.scenarios.ritual import clock
from bc_server.scenarios.ritual.clock import check_defeat, regenerate
from bc_server.scenarios.ritual.npcs import move_npcs
from bc_server.scenarios.ritual.scenario import RitualBase
from bc_server.scenarios.ritual.vampires import revive
from bc_shared.board import Board
from bc_shared.legend import Legend
from bc_shared.view import Hud, Thing


def check_victory(fight: Fight) -> None:
    if fight.state.slain_on:
        clock.check_victory(fight)


def draw_event(fight: Fight) -> None:
    if streets := hall.village(fight.board, hall.den(fight.stage.map)):
        clock.send_newcomer(fight, streets)


class LeggedQueen(RitualBase[QueenRules, QueenState]):
    name = "queen"
    glyphs: ClassVar[Mapping[str, str]] = {
        **RitualBase.glyphs,
        **hall.PIECES,
        **{glyph: tile.name for glyph, tile in legend.TILES.items()},
    }
    selected_by = hall.QUEEN
    presets = PRESETS
    switches = SWITCHES
    deeds = ("Legs", *RitualBase.deeds)
    rules_type = QueenRules
    state_type = QueenState
    phases = (
        rouse_queen,
        move_vampires,
        check_victory,
        move_npcs,
        move_roaches,
        move_seeps,
        move_slayers,
        explode_bombs,
        check_victory,  # a hook or a blast may have sent her blood into the chalice
        run_ticks,
        regenerate,
        revive,
        draw_event,
        check_defeat,
    )

    def check(self, drawn: Map, rules: QueenRules) -> Iterator[Fault]:
        yield from super().check(drawn, rules)
        yield from hall.faults(drawn, Board(self.describe(drawn, rules)))

    def describe(self, drawn: Map, rules: QueenRules) -> Legend:
        town = super().describe(replace(drawn, rows=hall.terrain(drawn)), rules)
        # Help explains only what this map holds.
        absent = {name.lower() for glyph, name in hall.PIECES.items() if not drawn.find(glyph)}
        looks = {key: look for key, look in legend.looks(rules).items() if key.partition(":")[0] not in absent}
        return replace(
            town,
            story=legend.story(rules),
            help=legend.help_text(rules),
            tiles=town.tiles | {glyph: tile for glyph, tile in legend.TILES.items() if drawn.find(glyph)},
            looks=looks | town.looks,
            phrases=town.phrases | legend.PHRASES,
            commands=legend.COMMANDS,
            barriers=tuple(hall.barriers(drawn)),
        )

    def begin(self, world: Fight) -> None:
        world.state.poured = world.rules.poured
        world.state.awake = world.rules.queen_wakes == "at-once"
        hall.furnish(world)
        super().begin(world)

    def sleep_through_turn(self, world: Fight) -> None:
        run_turn(world, (move_npcs, regenerate, draw_event))

    def hud(self, world: Fight, seat: int, seen: Sequence[Thing]) -> Hud:
        return hud(world, seat, seen)

    def census(self, world: Fight) -> dict[str, int]:
        queen = Queen.of(world)
        return {
            "Chalice": world.state.poured,
            "Legs left": len(queen.legs) - queen.legs_cut if queen else 0,
            "Roaches": len(world.creatures.of_kind("roach")),
        }

    def epilogue(self, world: Fight) -> tuple[str, str]:
        return legend.epilogue(world)


QUEEN = LeggedQueen()
