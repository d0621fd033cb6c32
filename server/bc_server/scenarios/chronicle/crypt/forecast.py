"""What a plan will do in the crypt: the vampires' own phases, played on what the planner's view shows."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bc_server.engine.dry_run import DryRun
from bc_server.engine.world import Stage
from bc_server.scenarios.chronicle.crypt.blasts import drift, legs_in_blast
from bc_server.scenarios.chronicle.rules import CryptState
from bc_server.scenarios.curfew.contents import in_view
from bc_server.scenarios.curfew.ending import count
from bc_server.scenarios.curfew.forecast import raise_only_friends, recall
from bc_server.scenarios.curfew.vampires import move_vampires
from bc_server.scenarios.queen.body import LEG, NEUTRAL, RED, TORSO, Queen
from bc_server.scenarios.queen.vampires import enter
from bc_shared.grid import manhattan
from bc_shared.orders import Step
from bc_shared.view import Event, Remark, Thing, View

OUT_OF_SIGHT = (-9, -9)

_WORDS = {
    "slay": ("slays", "She dies!", "gold"),
    "glance": ("glances", "Not until it is red.", "yellow"),
    "cut": ("cuts", "The leg is cut.", "green"),
    "collapse": ("reddens", "Her torso drops!", "gold"),
    "recut": ("recuts", "It is cut already.", "yellow"),
}


def _with_all_her_parts(view: View) -> View:
    """Her rules count her legs, and the gauge says how many of the unseen ones are cut."""
    torsos, legs = ([thing for thing in view.things if thing.kind == kind] for kind in (TORSO, LEG))
    cut = view.gauge("legs-cut") - sum(leg.state == RED for leg in legs)
    unseen = (Thing(-2 - n, LEG, *OUT_OF_SIGHT, state=RED * (n < cut)) for n in range(len(NEUTRAL) - len(legs)))
    others = (thing for thing in view.things if thing.kind != TORSO)
    return replace(view, things=(*(torsos or [Thing(-1, TORSO, *OUT_OF_SIGHT)]), *others, *unseen))


def play_out(stage: Stage[Any], view: View, steps: Sequence[Step]) -> DryRun:
    """As far as the end of the planner's own moves."""
    dry = DryRun(stage, CryptState(), _with_all_her_parts(view), steps, underfoot=("seep", "pool"))
    recall(dry)
    move_vampires(dry, enter)
    return dry


def forecast(dry: DryRun, view: View) -> tuple[Remark, ...]:
    for news in list(dry.news):
        _put_into_words(dry, view, news.event)
    raise_only_friends(dry)
    if not dry.state.slain_on:
        _warn(dry)
    for each in in_view(dry.stage, view.hud.traits):
        each.foresee(dry)
    return tuple(dry.remarks)


def _put_into_words(dry: DryRun, view: View, event: Event) -> None:
    if event.kind in _WORDS:
        dry.foretell(*_WORDS[event.kind])
    elif event.kind == "kill":
        dry.foretell("slays", f"The {event.target} dies.")
    elif event.kind == "crack":
        dry.foretell("cracks", f"It cracks: {count(event.amount, 'more blow')}.", "yellow")
    elif event.kind == "light" and event.at:
        shift = 0 if dry.state.held_on == dry.turn else drift(dry.board, view, dry.you.pos)
        legs = len(legs_in_blast(dry.board, view.things, event.at, shift))
        dry.foretell("lights", f"The blast should cut {count(legs, 'leg')}. Then run!", "green" if legs else "yellow")
    if event.kind in ("crack", "cut") and view.marked("brain:alive"):
        dry.foretell("mends", "The brain will mend it.", "orange")


def _warn(dry: DryRun) -> None:
    end = dry.you.pos
    if end in dry.view.marked("bomb:blast"):
        dry.foretell("deadly", "You will be in the blast!", "alarm")
        return
    near = [(npc, dry.board.look(npc), manhattan(npc.pos, end)) for npc in dry.creatures if not npc.seat]
    damage = sum(look.attack for npc, look, steps in near if npc.kind != LEG and steps <= look.move)
    queen = Queen.of(dry)
    stamp = 1 if queen and queen.is_neutral else 2  # a leg can recoil from a stride, and begin another
    if dry.state.held_on != dry.turn and any(npc.kind == LEG and steps <= stamp for npc, _, steps in near):
        damage += dry.rules.damage.stomp
    dry.warn_of(damage)
    if not damage:
        dry.foretell("safe", "You are safe there.")
