"""The ritual, as the engine sees it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, TypeVar

from bc_server.engine.game import run_turn
from bc_server.engine.maps import FLOOR, STARTS, Fault, Map
from bc_server.engine.scenario import Scenario
from bc_server.engine.world import Seat, World
from bc_server.scenarios.ritual import legend
from bc_server.scenarios.ritual.clock import check_defeat, check_victory, draw_event, regenerate
from bc_server.scenarios.ritual.npcs import arrive, move_npcs
from bc_server.scenarios.ritual.rules import PRESETS, RitualRules, RitualState
from bc_server.scenarios.ritual.town import NPCS, faults, survey
from bc_server.scenarios.ritual.vampires import awaken, move_vampires, revive
from bc_shared.board import Board
from bc_shared.legend import Legend
from bc_shared.view import Chalice

R = TypeVar("R", bound=RitualRules)
S = TypeVar("S", bound=RitualState)


class RitualBase(Scenario[R, S]):
    """What the ritual shares with scenarios that add to it."""

    glyphs: ClassVar[Mapping[str, str]] = {
        **{glyph: tile.name for glyph, tile in legend.TILES.items()},
        **{seat: f"start of seat {seat}" for seat in STARTS},
        **NPCS,
    }
    synonyms: ClassVar[Mapping[str, str]] = {" ": FLOOR, "H": "P"}
    presets = PRESETS
    deeds: ClassVar[Sequence[str]] = ("Drank", "Poured", "Kills", "Wounds", "Deaths")

    def check(self, drawn: Map, rules: R) -> Iterator[Fault]:
        return faults(drawn, Board(self.describe(drawn, rules)))

    def describe(self, drawn: Map, rules: R) -> Legend:
        bare = str.maketrans(dict.fromkeys([*STARTS, *NPCS], FLOOR))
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
        for pos in drawn.find("".join(NPCS)):
            arrive(world, NPCS[drawn.glyph(pos)], pos)
        while world.turn < world.rules.wake:
            self.sleep_through_turn(world)

    def sleep_through_turn(self, world: World[R, S]) -> None:
        run_turn(world, (move_npcs, regenerate, draw_event))

    def admit(self, world: World[R, S], seat: Seat) -> None:
        awaken(world, seat, world.stage.map.starts()[seat.number - 1], world.rules.vampire.blood)

    def steps(self, world: World[R, S], seat: int) -> int:
        return world.rules.vampire.move

    def vision(self, rules: R) -> int:
        return rules.vampire.vision

    def shares_sight(self, rules: R) -> bool:
        return rules.shared_sight

    def chalice(self, world: World[R, S]) -> Chalice:
        return Chalice(*survey(world.board).chalice, world.state.poured, world.rules.goal)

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


class Ritual(RitualBase[RitualRules, RitualState]):
    name = "ritual"
    rules_type = RitualRules
    state_type = RitualState
    phases = (move_vampires, check_victory, move_npcs, regenerate, revive, draw_event, check_defeat)


RITUAL = Ritual()
