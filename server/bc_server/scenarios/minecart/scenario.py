"""Minecart Massacre, as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from bc_server.engine.maps import Fault, Map
from bc_server.engine.phases import Phase, Phases
from bc_server.engine.scenario import Scenario
from bc_server.engine.world import Seat, Stage
from bc_server.scenarios.minecart import hud, legend, sides
from bc_server.scenarios.minecart.actions import ACTIONS, TAKEN_FIRST
from bc_server.scenarios.minecart.arena import CART, LAVA, RAIL, ledges, survey
from bc_server.scenarios.minecart.carts import build_cart
from bc_server.scenarios.minecart.faults import faults
from bc_server.scenarios.minecart.laps import run_carts
from bc_server.scenarios.minecart.lever import install_lever, release_lever
from bc_server.scenarios.minecart.plumes import cool_plumes, erupt_plumes
from bc_server.scenarios.minecart.pushes import burn, collapse_track
from bc_server.scenarios.minecart.rules import MODES, PRESETS, Fighter, Mine, MineRules, MineState
from bc_server.scenarios.minecart.sides import check_victory
from bc_server.scenarios.minecart.substeps import open_round, play_orders
from bc_server.scenarios.minecart.vampires import appear, regenerate, respawn, steps_for
from bc_server.scenarios.pictures.mine import MINE
from bc_server.scenarios.pictures.town import TOWN
from bc_shared.board import Board
from bc_shared.grid import manhattan
from bc_shared.legend import MAX_SEATS, Legend
from bc_shared.orders import Act, Order, OrderError, Step, trace
from bc_shared.view import Hud, SeatInfo, Thing, View

DUELLISTS = 2


class Minecart(Scenario[MineRules, MineState]):
    name = "minecart"
    pictures = TOWN | MINE
    glyphs: Mapping[str, str] = {**{glyph: tile.name for glyph, tile in legend.TILES.items()}, CART: "cart"}
    synonyms: ClassVar[Mapping[str, str]] = {" ": LAVA}
    selected_by = CART
    presets = PRESETS
    switches = (MODES,)
    deeds = ("Kills", "Deaths", "Damage", "Rides", "Barrels", "Levers")
    rules_type = MineRules
    state_type = MineState
    takes_latecomers = False
    actions = ACTIONS
    phases = Phases(
        Phase("open_round", open_round),
        Phase("erupt_plumes", erupt_plumes),
        Phase("play_orders", play_orders),
        Phase("collapse_track", collapse_track),
        Phase("run_carts", run_carts),
        Phase("burn", burn),
        Phase("regenerate", regenerate),
        Phase("cool_plumes", cool_plumes),
        Phase("release_lever", release_lever),
        Phase("check_victory", check_victory),
        Phase("respawn", respawn),
    )

    def check(self, drawn: Map, rules: MineRules) -> Iterator[Fault]:
        return faults(drawn, Board(self.describe(drawn, rules)))

    def describe(self, drawn: Map, rules: MineRules) -> Legend:
        return Legend(
            scenario=self.name,
            title=drawn.name,
            story=legend.STORY,
            help=legend.help_text(rules),
            dawn=rules.rounds,
            rows=tuple(row.replace(CART, RAIL) for row in drawn.rows),
            tiles=legend.TILES,
            looks=legend.looks(rules),
            phrases=legend.PHRASES,
            barriers=ledges(drawn),
            out_of_reach=tuple((above, below) for below, above in ledges(drawn)),
            pauses=True,
            clock="Round",
            deadline="whistle",
        )

    def begin(self, world: Mine) -> None:
        for front in world.stage.map.find(CART)[1::2]:
            build_cart(world, front)
        install_lever(world)
        world.state.lot = world.rng.below(len(world.seats))

    def admit(self, world: Mine, seat: Seat) -> None:
        world.state.fighters.append(Fighter(action_points=world.rules.action_points))
        appear(world, seat, [pad for pad in survey(world.board).pads if world.is_free(pad)])

    def capacity(self, stage: Stage[MineRules]) -> int:
        return DUELLISTS if stage.rules.mode == "1v1" else MAX_SEATS

    def party_size(self, stage: Stage[MineRules], wanted: int) -> int:
        return max(wanted, DUELLISTS) if stage.rules.mode == "auto" else self.capacity(stage)

    def allied(self, world: Mine, seat: int, other: int) -> bool:
        return sides.allied(world, seat, other)

    def winners(self, world: Mine) -> list[int]:
        return list(sides.ranking(world)[0]) if world.outcome else []

    def steps(self, world: Mine, seat: int) -> int:
        body = world.body(world.seats[seat - 1])
        return steps_for(body) if body else 0

    def plan(self, stage: Stage[MineRules], view: View, order: Order) -> Sequence[Step]:
        acts = sorted((_completed(act, view) for act in order.acts), key=lambda act: act.name not in TAKEN_FIRST)
        plan = trace(stage.board, view, Order(order.steps, tuple(acts)), wasting=True)
        at, arena = plan.start, survey(stage.board)
        for step in plan.steps:
            if step.touch == "pass":
                at = step.pos
            elif step.verb == "throw" and stage.board.walkable(step.pos) and arena.divides(at, step.pos):
                raise OrderError("You cannot throw between the platform and the rotten track.")
        return plan.steps

    def seat_info(self, world: Mine, seat: Seat) -> SeatInfo:
        return hud.seat_info(world, seat)

    def things(self, world: Mine, seat: int, seen: list[Thing]) -> list[Thing]:
        return [hud.as_seen_by(world, seat, thing) for thing in seen]

    def hud(self, world: Mine, seat: int, seen: Sequence[Thing]) -> Hud:
        return hud.hud(world, seat)

    def census(self, world: Mine) -> dict[str, int]:
        deed = "Kills" if sides.mode(world) == "free-for-all" else "Deaths"
        labels = {f"{deed}: " + ", ".join(f"{{{seat}}}" for seat in side): side for side in sides.sides(world)}
        return {label: sides.tally(world, side, deed) for label, side in labels.items()}

    def epilogue(self, world: Mine) -> tuple[str, str]:
        return legend.epilogue(world)


def _completed(act: Act, view: View) -> Act:
    """What a typed order may leave unsaid: free actions come first, and a hunt is for the nearest enemy."""
    if act.name in TAKEN_FIRST and act.after is None:
        return replace(act, after=0)
    if act.name == "hunt" and act.at is None and (you := view.you):
        prey = [pos for action in view.hud.actions if action.name == "hunt" for pos in action.targets or ()]
        return replace(act, at=min(prey, key=lambda pos: manhattan(pos, you.pos), default=None))
    return act


MINECART = Minecart()
