"""The Order's answers: hounds, priests, and on the last night the army itself. And who raises the alarm."""

from bc_server.bots.chronicle import traits as t
from bc_server.bots.chronicle.street import is_by_a_wall
from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.paths import can_strike, chase
from bc_server.scenarios.chronicle import gifts
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.curfew import alarm, townsfolk
from bc_server.scenarios.curfew.town import streets
from bc_server.scenarios.ritual.clock import send_newcomer
from bc_server.scenarios.ritual.npcs import WANDERING, Chasing, Fleeing, arrive
from bc_server.scenarios.ritual.vampires import wound
from bc_shared.board import FAR
from bc_shared.grid import chebyshev

BAYING, REMEMBERED = "baying", "remembered"
POSTED_BEYOND = 12  # tiles from every start


class Tracking(Activity, frozen=True, tag="tracking"):
    prey: int

    def carry_on(self, night: TownNight, hound: Creature) -> None:
        prey, kind = night.creatures.by_id[self.prey], night.rules.hound
        if chase(night, hound, prey.pos, kind.move) and can_strike(night.board, hound.pos, prey.pos):
            night.tell("bays", hound, amount=night.rules.bay, public=True)
            alarm.cry_out(night, BAYING, night.rules.bay, prey.pos)
            wound(night, prey, kind.attack, by=hound)


def hound_mind(night: TownNight, hound: Creature) -> Activity:
    """It goes by scent, which neither walls nor mist stop."""
    distances, scent = night.board.distances_to(hound.pos), night.rules.hound.vision
    steps, prey = min(((distances.up_to(scent, v.pos), v.id) for v in night.vampires()), default=(FAR, 0))
    return Tracking(prey) if steps < FAR else WANDERING


def priest_mind(night: TownNight, priest: Creature) -> Activity:
    seen = night.nearest_seen(priest.pos, townsfolk.vision_of(night, priest), ("vampire",), townsfolk.fog(night))
    return Chasing(seen.id) if seen else WANDERING


def peasant_mind(night: TownNight, peasant: Creature) -> Activity:
    """At the fair he takes a vampire for one more mask."""
    doing = townsfolk.peasant_mind(night, peasant)
    if night.rules.twist == t.FAIR and isinstance(doing, Fleeing) and night.creatures.by_id[doing.threat].seat:
        return WANDERING
    return doing


def post_guards(night: TownNight) -> None:
    posted, starts = night.rules.posted, night.stage.map.starts()
    far = (pos for pos in streets(night.board) if all(chebyshev(pos, start) > POSTED_BEYOND for start in starts))
    places = [pos for pos in far if night.is_free(pos)]
    for kind in (["priest"] * posted.priests + ["hound"] * posted.hounds + ["knight"] * posted.knights)[: len(places)]:
        arrive(night, kind, places.pop(night.rng.below(len(places))))


def spot_vampires(night: TownNight) -> None:
    kinds = ("knight", "priest") if night.rules.twist == t.FAIR else ("knight", "priest", "peasant")
    mist, amount = townsfolk.fog(night), night.rules.alarm.seen
    watchers = [npc for npc in night.creatures.of_kind(*kinds) if not townsfolk.is_blind(night, npc)]
    for vampire in night.vampires():
        if not any(townsfolk.vision_of(night, npc).sees(night.board, npc.pos, vampire.pos, mist) for npc in watchers):
            continue
        if gifts.can_use(night, vampire.seat, t.SHADOW) and is_by_a_wall(night.board, vampire.pos):
            gifts.use(night, vampire.seat, t.SHADOW)
        else:
            night.tell("spotted", vampire, amount=amount, public=True)
            night.credit(vampire, "Seen")
            alarm.cry_out(night, alarm.SEEN, amount, vampire.pos)


def send_squad(night: TownNight) -> None:
    first_newcomer = night.next_id
    alarm.send_squad(night)
    if leader := night.creatures.by_id.get(first_newcomer):
        for _ in range(night.rules.posted.squad_hounds):
            if pos := night.nearest_free(leader.pos):
                arrive(night, "hound", pos)


def front(night: TownNight) -> int:
    """The westmost column that the army will hold by the end of this turn."""
    siege, east_wall = night.rules.siege, night.board.width - 1
    if night.rules.twist != t.SIEGE or night.turn <= siege.begins:
        return FAR
    marched = (east_wall - siege.last_column) * (night.turn - siege.begins)
    return east_wall - -(-marched // max(1, night.rules.dawn - siege.begins))


def advance_army(night: TownNight) -> None:
    column = front(night)
    if column < FAR and night.turn == night.rules.siege.begins + 1:
        night.tell("army-enters", public=True)
    for creature in [creature for creature in night.creatures if creature.pos[0] >= column]:
        if creature.seat:
            wound(night, creature, night.rules.siege.damage, by=None, event="speared")
        elif creature.kind in ("peasant", "zombie"):
            night.remove(creature)


def draw_event(night: TownNight) -> None:
    if night.turn % night.rules.arrivals == 0:
        column = front(night)
        send_newcomer(night, [pos for pos in streets(night.board) if pos[0] < column])
