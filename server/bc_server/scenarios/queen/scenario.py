"""The Legged Queen, as the engine sees her."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.maps import Fault, Map
from bc_server.engine.phases import Phase
from bc_server.engine.world import World
from bc_server.scenarios.pictures.crypt import CRYPT
from bc_server.scenarios.pictures.town import TOWN
from bc_server.scenarios.queen import hall, legend
from bc_server.scenarios.queen.body import Queen
from bc_server.scenarios.queen.bombs import Burning, explode_bombs
from bc_server.scenarios.queen.cycle import rouse_queen, run_ticks
from bc_server.scenarios.queen.forecast import forecast
from bc_server.scenarios.queen.guards import move_roaches, move_seeps, move_slayers
from bc_server.scenarios.queen.hud import hud
from bc_server.scenarios.queen.rules import PRESETS, SWITCHES, Fight, QueenRules, QueenState
from bc_server.scenarios.queen.vampires import enter, strike, turn_crank
from bc_server.scenarios.queen.wounds import Dozing, Stalking
from bc_server.scenarios.ritual import clock
from bc_server.scenarios.ritual.army import army_marks
from bc_server.scenarios.ritual.late_waking import restock
from bc_server.scenarios.ritual.scenario import RitualBase
from bc_server.scenarios.ritual.town import shortfall
from bc_server.scenarios.ritual.vampires import move_vampires, on_creature
from bc_shared.board import Board
from bc_shared.legend import Legend
from bc_shared.view import Hud, Thing

R = TypeVar("R", bound=QueenRules)
S = TypeVar("S", bound=QueenState)


def check_victory(fight: Fight) -> None:
    if fight.state.slain_on:
        clock.check_victory(fight)


def draw_event(fight: Fight) -> None:
    if streets := hall.village(fight.board, hall.den(fight.stage.map)):
        clock.send_newcomer(fight, streets)


class QueenBase(RitualBase[R, S]):
    """What her fight shares with scenarios that add to it."""

    pictures = TOWN | CRYPT
    glyphs: Mapping[str, str] = {
        **RitualBase.glyphs,
        **hall.PIECES,
        **{glyph: tile.name for glyph, tile in legend.TILES.items()},
    }
    deeds: ClassVar[Sequence[str]] = ("Legs", *RitualBase.deeds)
    actions: Sequence[Action] = (
        *RitualBase.actions,
        Action.by_touch("crank", turn_crank),
        *(on_creature(verb, strike) for verb in ("strike", "cut", "light")),
    )
    activities = (*RitualBase.activities, Burning, Dozing, Stalking)
    phases = (
        RitualBase.phases.replacing("move_vampires", partial(move_vampires, enter=enter))
        .replacing("check_victory", check_victory)
        .replacing("draw_event", draw_event)
        .before("move_vampires", Phase("rouse_queen", rouse_queen))
        .after(
            "move_npcs",
            Phase("move_roaches", move_roaches),
            Phase("move_seeps", move_seeps),
            Phase("move_slayers", move_slayers),
            Phase("explode_bombs", explode_bombs),
            Phase("check_victory", check_victory),  # a hook or a blast may have sent her blood into the chalice
            Phase("run_ticks", run_ticks),
        )
    )
    until_she_has_moved = phases.only(
        "move_npcs", "move_roaches", "move_seeps", "move_slayers", "explode_bombs", "run_ticks"
    )

    def check(self, drawn: Map, rules: R) -> Iterator[Fault]:
        yield from super().check(drawn, rules)
        yield from hall.faults(drawn, Board(self.describe(drawn, rules)))

    def shortfall(self, drawn: Map, rules: R) -> str:
        board = Board(self.describe(drawn, rules))
        return shortfall(drawn, board, rules, hall.village(board, hall.den(drawn)), rules.poured + legend.HER_BLOOD)

    def describe(self, drawn: Map, rules: R) -> Legend:
        town = super().describe(replace(drawn, rows=hall.terrain(drawn)), rules)
        # Help explains only what this map holds.
        absent = {name.lower() for glyph, name in hall.PIECES.items() if not drawn.find(glyph)}
        looks = {key: look for key, look in legend.looks(rules).items() if key.partition(":")[0] not in absent}
        tiles = {glyph: tile for glyph, tile in legend.TILES.items() if drawn.find(glyph)}
        return replace(
            town,
            story=legend.story(rules),
            help=legend.help_text(rules),
            tiles=town.tiles | tiles,
            looks=looks | town.looks,
            phrases=town.phrases | legend.PHRASES,
            commands=legend.COMMANDS,
            aim="Kill the Queen" * (rules.spoils == "chalice" and rules.poured + legend.HER_BLOOD >= rules.goal),
            barriers=tuple(hall.barriers(drawn)),
        )

    def begin(self, world: World[R, S]) -> None:
        world.state.poured = world.rules.poured
        world.state.awake = world.rules.queen_wakes == "at-once"
        hall.furnish(world)
        super().begin(world)

    def restock(self, world: World[R, S]) -> None:
        village = hall.village(world.board, hall.den(world.stage.map))
        restock(world, village, world.rules.goal - world.rules.poured - legend.HER_BLOOD)

    def resume(self, world: World[R, S]) -> None:
        for creature in world.creatures:
            if creature.activity is None and creature.kind == "slayer":
                creature.begin(Dozing() if creature.state == Dozing.state else Stalking())
            elif creature.activity is None and creature.state == Burning.state:
                creature.begin(Burning(world.turn))

    def hud(self, world: World[R, S], seat: int, seen: Sequence[Thing]) -> Hud:
        shown = hud(world, seat, seen, forecast(world, seat, seen, self.until_she_has_moved))
        return replace(shown, marks=(*shown.marks, *army_marks(world, seen)))

    def census(self, world: World[R, S]) -> dict[str, int]:
        queen = Queen.of(world)
        return {
            "Chalice": world.state.poured,
            "Legs left": len(queen.legs) - queen.legs_cut if queen else 0,
            "Roaches": len(world.creatures.of_kind("roach")),
        }

    def epilogue(self, world: World[R, S]) -> tuple[str, str]:
        return legend.epilogue(world)


class LeggedQueen(QueenBase[QueenRules, QueenState]):
    name = "queen"
    selected_by = hall.QUEEN
    presets = PRESETS
    switches = SWITCHES
    rules_type = QueenRules
    state_type = QueenState


QUEEN = LeggedQueen()
