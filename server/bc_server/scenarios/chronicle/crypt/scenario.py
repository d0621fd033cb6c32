"""The chronicle's night in the crypt: the Legged Queen, with plated legs and a brain that mends them."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bc_server.engine.creatures import Creature
from bc_server.engine.maps import Map
from bc_server.engine.phases import Phase
from bc_server.engine.world import Seat, Stage
from bc_server.scenarios.chronicle import ending
from bc_server.scenarios.chronicle.crypt.forecast import forecast, play_out
from bc_server.scenarios.chronicle.crypt.hud import hud
from bc_server.scenarios.chronicle.crypt.legend import described
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.hopeless import will_outlive_the_night
from bc_server.scenarios.chronicle.objectives import SlayTheQueen
from bc_server.scenarios.chronicle.places import CRYPT
from bc_server.scenarios.chronicle.rules import PRESETS, CryptNight, CryptRules, CryptState
from bc_server.scenarios.curfew.bloodlines import ALL_BLOODLINES, BLOODLINES
from bc_server.scenarios.curfew.contents import Contents
from bc_server.scenarios.curfew.ending import FULL_CHALICE, SPARE_TURN, WIN
from bc_server.scenarios.curfew.hud import with_kit
from bc_server.scenarios.curfew.powers import action_of
from bc_server.scenarios.curfew.town import town_has_moved
from bc_server.scenarios.curfew.vampires import GIVE, might_of, move_vampires, raise_friends, steps_of
from bc_server.scenarios.queen import vampires as hall
from bc_server.scenarios.queen.body import LEG, RED, TORSO, Queen
from bc_server.scenarios.queen.cycle import run_ticks
from bc_server.scenarios.queen.rules import CYCLE_TURNS, TICKS_A_TURN
from bc_server.scenarios.queen.scenario import QueenBase
from bc_server.scenarios.ritual.vampires import on_creature
from bc_shared.legend import Legend
from bc_shared.orders import Plans, Step
from bc_shared.view import Hud, Remark, SeatInfo, Thing, View

CRACKED = "cracked"
WANDERING = 8  # tiles west of where the map draws her, at most

POWERS = tuple(bloodline.in_the_crypt() for bloodline in ALL_BLOODLINES)


def cut(fight: CryptNight, vampire: Creature, leg: Creature) -> None:
    blows = might_of(fight, vampire)
    if leg.state != RED and leg.hp > blows:
        leg.hp -= blows
        fight.tell("crack", vampire, leg, amount=leg.hp)
    else:
        hall.strike(fight, vampire, leg)


def light(fight: CryptNight, vampire: Creature, bomb: Creature) -> None:
    fight.credit(vampire, "Bombs")
    hall.strike(fight, vampire, bomb)


def take_her_turn(fight: CryptNight) -> None:
    for leg in fight.creatures.of_kind(LEG):
        if leg.state == RED:
            leg.hp = 1  # without the brain it may heal, but its plates do not grow back
    if fight.state.held_on == fight.turn:
        return
    run_ticks(fight)
    queen = Queen.of(fight)
    mends = fight.state.awake and fight.state.tick == 0 and fight.creatures.of_kind("brain")
    if queen and mends and any(leg.hp < fight.rules.blows for leg in queen.legs):
        fight.tell("brain-mends", public=True)
        for leg in queen.legs:
            leg.state, leg.hp = "", fight.rules.blows


class ChronicleCrypt(QueenBase[CryptRules, CryptState]):
    name = CRYPT
    presets = PRESETS
    personal_choices = (BLOODLINES,)
    turn_timer = 60.0
    deeds = ("Bombs", "Kills", "Powers", "Deaths")
    rules_type = CryptRules
    state_type = CryptState
    actions = (
        *QueenBase.actions,
        on_creature("cut", cut),
        on_creature("light", light),
        GIVE,
        *map(action_of, POWERS),
    )
    phases = (
        QueenBase.phases.replacing("move_vampires", partial(move_vampires, enter=hall.enter))
        .replacing("run_ticks", take_her_turn)
        .without("march_army")
        .before("move_npcs", Phase("raise_friends", raise_friends))
        .after("run_ticks", Phase("town_has_moved", town_has_moved))
    )

    def contents(self, drawn: Map, rules: CryptRules) -> Contents:
        return Contents(CryptState, SlayTheQueen(), *POWERS, *(gift for gift in GIFTS.values() if gift.in_the_crypt))

    def describe(self, drawn: Map, rules: CryptRules) -> Legend:
        return described(super().describe(drawn, rules), rules, self.contents(drawn, rules))

    def begin(self, world: CryptNight) -> None:
        super().begin(world)
        for leg in world.creatures.of_kind(LEG):
            leg.hp = world.rules.blows
        for slayer in () if world.rules.slayer else world.creatures.of_kind("slayer"):
            world.remove(slayer)
        # Nothing else down here is left to chance, and a second chronicle should not be the same puzzle.
        world.state.tick = TICKS_A_TURN * world.rng.below(CYCLE_TURNS)
        if queen := Queen.of(world):
            x, y = queen.torso.pos
            queen.take(queen.neutral_at((x - world.rng.below(WANDERING + 1), y)))
        for part in world.creatures.of_kind(TORSO, LEG):
            part.trail = ""

    def steps(self, world: CryptNight, seat: int) -> int:
        return steps_of(world, seat)

    def seat_info(self, world: CryptNight, seat: Seat) -> SeatInfo:
        return with_kit(world, super().seat_info(world, seat))

    def things(self, world: CryptNight, seat: int, seen: list[Thing]) -> list[Thing]:
        def is_cracked(thing: Thing) -> bool:
            return thing.kind == LEG and not thing.state and thing.hp < world.rules.blows

        return [replace(thing, state=CRACKED) if is_cracked(thing) else thing for thing in seen]

    def hud(self, world: CryptNight, seat: int, seen: Sequence[Thing]) -> Hud:
        return hud(world, seat, seen, super().hud(world, seat, seen), self.steps(world, seat))

    def forecast(
        self, stage: Stage[CryptRules], view: View, steps: Sequence[Step], plans: Plans
    ) -> tuple[Remark, ...] | None:
        return forecast(play_out(stage, view, steps), view)

    def epilogue(self, world: CryptNight) -> tuple[str, str]:
        return ending.epilogue(world)

    def score(self, world: CryptNight) -> int:
        if queen := Queen.of(world):
            return FULL_CHALICE * queen.legs_cut // len(queen.parts)
        return FULL_CHALICE + WIN + SPARE_TURN * (world.rules.dawn - world.turn)

    def is_hopeless(self, world: CryptNight) -> bool:
        return will_outlive_the_night(world)

    def consequences(self, world: CryptNight) -> tuple[str, ...]:
        return (ending.consequences(world, ending.entry(world, self.score(world))),)

    def advice(self, world: CryptNight) -> tuple[str, ...]:
        return () if world.outcome == "victory" else (ending.tip(world),)


CHRONICLE_CRYPT = ChronicleCrypt()
