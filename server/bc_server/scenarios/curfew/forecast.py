"""What a plan will do: the vampires' own phases, played on what the planner's view shows."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bc_server.engine.dry_run import DryRun
from bc_server.engine.world import Loadout, Stage
from bc_server.scenarios.curfew.alarm import ALARM, spot, spot_vampires
from bc_server.scenarios.curfew.content import GUARDS, WARY
from bc_server.scenarios.curfew.contents import contents, in_view, kinds
from bc_server.scenarios.curfew.marching import Marching
from bc_server.scenarios.curfew.street import Street
from bc_server.scenarios.curfew.townsfolk import Entranced, is_in_place, nearest_seen
from bc_server.scenarios.curfew.vampires import move_vampires, raise_friends
from bc_shared.grid import within
from bc_shared.names import listed
from bc_shared.orders import NO_PLANS, Plans, Step
from bc_shared.view import Remark, View

SOMEONE_UNSEEN = -1  # in place of an id


def recall(dry: DryRun) -> None:
    """What the crypt's views and the town's both show."""
    view = dry.view
    dry.state.poured = view.chalice.blood if view.chalice else 0
    steady = {gift.name: gift.id for gift in contents(dry.stage).gifts.values() if not gift.rest}
    for info in (info for info in view.party if info.seat != view.seat):  # those that rest may not be ready
        dry.seats[info.seat - 1].loadout = Loadout(gifts=tuple(steady[name] for name in info.kit if name in steady))
    for info, grave in zip((info for info in view.party if not info.hp), view.marked("grave"), strict=False):
        dry.seats[info.seat - 1].grave = grave
    for each in in_view(dry.stage, view.hud.traits):
        each.recall(dry)


def as_shown(stage: Stage[Any], view: View, steps: Sequence[Step] = ()) -> DryRun:
    assert view.chalice
    dry = DryRun(stage, contents(stage).state_type(goal=view.chalice.goal, alarm=view.gauge(ALARM)), view, steps)
    for npc in dry.creatures:
        if npc.state == Entranced.state:
            npc.begin(Entranced(view.seat, view.turn))
        elif not npc.state and npc.kind in kinds(dry, GUARDS):
            dry.state.watching[npc.id] = dry.you.id
        elif npc.kind in kinds(dry, WARY) and is_in_place(dry, npc):  # he is off guard, so he watches someone
            watched = nearest_seen(dry, npc)
            dry.state.watching[npc.id] = watched.id if watched and watched is not dry.you else SOMEONE_UNSEEN
    for path in view.hud.paths:
        dry.creatures.by_id[path.id].activity = Marching(path.steps[:1], path.answers)
    recall(dry)
    return dry


def play_out(stage: Stage[Any], view: View, steps: Sequence[Step], plans: Plans = NO_PLANS) -> DryRun:
    """As far as the end of the planner's own moves."""
    dry = as_shown(stage, view, steps)
    dry.orders = {**plans, **dry.orders}
    move_vampires(dry)
    return dry


def raise_only_friends(dry: DryRun) -> None:
    """Those whom the planner raises, and then forget all but the planner."""
    dry.forget_friends()
    raise_friends(dry)
    dry.forget_friends()


def forecast(dry: DryRun) -> tuple[Remark, ...]:
    """`dry` has been played out."""
    if dry.outcome or not within(dry.view.sight, dry.you.pos):
        return tuple(dry.remarks)
    content = in_view(dry.stage, dry.view.hud.traits)
    raise_only_friends(dry)
    for first in (each for each in content if each.comes_first):
        first.foresee(dry)
    spot_vampires(dry)
    street = Street.of(dry, dry.view.seat)
    if dry.has_foretold("unseen") and (passer := street.passer_by(dry.you.pos)):
        dry.remarks = [remark for remark in dry.remarks if remark.id != "unseen"]
        spot(dry, dry.you, f"A {dry.board.look(passer).name} will see you")
    dry.warn_of(street.damage_at(dry.you.pos))
    for other in (each for each in content if not each.comes_first):
        other.foresee(dry)
    if dry.state.causes and dry.state.alarm >= dry.rules.alarm.limit:
        dry.foretell("squad", "A squad will come!", "red")
    return tuple(dry.remarks)


def forecast_among_friends(stage: Stage[Any], view: View, steps: Sequence[Step], plans: Plans) -> tuple[Remark, ...]:
    """In a town with marks their plans are played too, and whatever hangs on those says so."""
    alone = forecast(play_out(stage, view, steps))
    if not (plans and view.hud.prizes):
        return alone
    remarks, anyway = list(forecast(play_out(stage, view, steps, plans))), {remark.id for remark in alone}
    whose = listed([f"{{{seat}}}'s" for seat in sorted(plans)])
    for index, remark in enumerate(remarks):
        if remark.id not in anyway and "{" not in remark.text:  # one that names a friend says so already
            remarks[index] = replace(remark, text=f"With {whose} plan, {remark.text[0].lower()}{remark.text[1:]}")
            break
    return tuple(remarks)
