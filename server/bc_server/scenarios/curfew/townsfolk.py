"""What the living see, and what they do about it."""

from collections.abc import Container

from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.paths import LONGEST_CHASE, chase
from bc_server.engine.world import Mind
from bc_server.scenarios.curfew.content import GUARDS, PREY, WARY, AnyNight
from bc_server.scenarios.curfew.contents import contents, kinds, sip_of
from bc_server.scenarios.curfew.rules import Curfew
from bc_server.scenarios.curfew.town import drawn_at
from bc_server.scenarios.ritual.npcs import NOTICES, WANDERING, Chasing, Fleeing
from bc_shared.board import FAR
from bc_shared.grid import Pos, box_around, tiles_in
from bc_shared.long_work import unhurried
from bc_shared.sight import Vision

CHOKE = 2  # a tile with no more exits than this is a door or an alley
ROOM_TO_LEAVE = 3  # steps; a thrall stands in no door this near his master


class Swooning(Activity, frozen=True, tag="swooning"):
    state = "swooned"


class Answering(Activity, frozen=True, tag="answering"):
    cry: Pos

    def carry_on(self, night: Curfew, knight: Creature) -> None:
        chase(night, knight, self.cry, night.stage.kinds[knight.kind].move)
        if not 1 < night.board.distances_to(self.cry)[knight.pos] < FAR:
            knight.begin(WANDERING)


class Pursuing(Chasing, frozen=True, tag="pursuing"):
    cry: Pos | None  # where he will go on to if he loses sight of his prey


class Entranced(Activity, frozen=True, tag="entranced"):
    state = "entranced"
    master: int  # a seat
    last_turn: int

    def carry_on(self, night: Curfew, thrall: Creature) -> None:
        # Not a mark, or one could be led home and would feed the party all night.
        is_common = thrall.kind in kinds(night, PREY) and sip_of(night.stage, thrall.kind) == 1
        if is_common and (self.last_turn - night.turn) % night.rules.powers.trance_refill == 0:
            thrall.blood = min(thrall.blood + 1, night.stage.kinds[thrall.kind].blood)
        if master := night.body(night.seats[self.master - 1]):
            _follow(night, thrall, master.pos)


def _follow(night: Curfew, thrall: Creature, master: Pos) -> None:
    """He stops short of a doorway rather than shut his master in."""
    board, distances = night.board, night.board.distances_to(master)
    routes = board.routes(thrall.pos, night.rules.vampire.move, night.creatures.at)

    def drawback(pos: Pos) -> int:
        steps = distances.up_to(LONGEST_CHASE, pos)
        return steps + ROOM_TO_LEAVE if steps <= ROOM_TO_LEAVE and len(board.exits[pos]) <= CHOKE else steps

    end = min(routes, key=drawback)
    if routes[end]:
        night.move(thrall, end, routes[end])


def fog(night: AnyNight) -> frozenset[Pos]:
    usual = night.rules.powers.mist_radius
    clouds = (each for each in night.state.clouds if each.last_turn >= night.turn)
    boxes = (box_around(cloud.centre, usual if cloud.radius is None else cloud.radius) for cloud in clouds)
    return frozenset(pos for box in boxes for pos in tiles_in(box) if night.board.walkable(pos))


def is_bitten(night: AnyNight, npc: Creature) -> bool:
    return npc.kind in kinds(night, PREY) and npc.blood < night.stage.kinds[npc.kind].blood


def is_blind(night: Curfew, npc: Creature) -> bool:
    return isinstance(npc.activity, Entranced) or is_bitten(night, npc)


def is_on_guard(night: Curfew, guard: Creature, against: Container[int]) -> bool:
    """`against` are the ids of vampires."""
    if (watched := night.state.watching.get(guard.id)) is not None:
        return watched in against
    return guard.kind in kinds(night, WARY) and is_in_place(night, guard) and not is_blind(night, guard)


def is_in_place(night: AnyNight, npc: Creature) -> bool:
    return npc.pos == drawn_at(night.stage).get(npc.id)


def vision_of(night: Curfew, npc: Creature) -> Vision:
    return Vision(night.stage.kinds[npc.kind].vision, stopped_by_walls=True)


def nearest_seen(night: Curfew, npc: Creature, noticed: Container[str] = NOTICES["peasant"]) -> Creature | None:
    if is_blind(night, npc):
        return None
    return night.nearest_seen(npc.pos, vision_of(night, npc), noticed, fog(night))


def unless_entranced(mind: Mind) -> Mind:
    return lambda night, npc: npc.activity if isinstance(npc.activity, Entranced) else mind(night, npc)


def peasant_mind(night: Curfew, peasant: Creature) -> Activity:
    if is_blind(night, peasant):
        return Swooning()
    seen = nearest_seen(night, peasant)
    is_fooled = seen and seen.seat and any(each.fools(peasant.kind) for each in contents(night.stage).shared)
    return Fleeing(seen.id) if seen and not is_fooled else WANDERING


def keep_watch(night: Curfew) -> None:
    """Trances and clouds run out, the refilled wake, and each guard picks whom to watch."""
    night.state.clouds = [cloud for cloud in night.state.clouds if cloud.last_turn > night.turn]
    night.state.watching = {}
    for npc in unhurried(night.creatures.of_kind(*kinds(night, PREY), *kinds(night, GUARDS))):
        if isinstance(npc.activity, Entranced):
            if npc.activity.last_turn > night.turn:
                continue
            npc.begin(WANDERING)
        if npc.kind in kinds(night, GUARDS):
            if seen := nearest_seen(night, npc):
                night.state.watching[npc.id] = seen.id
        elif is_blind(night, npc):
            npc.begin(Swooning())
        elif isinstance(npc.activity, Swooning):
            npc.begin(WANDERING)
