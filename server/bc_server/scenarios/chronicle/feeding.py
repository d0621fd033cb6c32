"""Bites and blows in the chronicle's towns, where gifts and the night's twist have a say."""

from msgspec.structs import replace

from bc_server.bots.chronicle import traits as t
from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.scenarios.chronicle import gifted, gifts
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.curfew import vampires as curfew
from bc_server.scenarios.curfew.alarm import cry_out
from bc_server.scenarios.curfew.townsfolk import fog, is_blind, vision_of
from bc_server.scenarios.ritual import vampires as ritual
from bc_server.scenarios.ritual.npcs import arrive
from bc_shared.grid import chebyshev
from bc_shared.view import ActionOffer

WITNESSED = "witnessed"


def bite(night: TownNight, vampire: Creature, peasant: Creature) -> None:
    state = night.state
    if night.rules.twist == t.FAIR and state.bitten.get(peasant.id) != night.turn and _is_witnessed(night, peasant):
        night.tell("witnessed", vampire, amount=night.rules.witnessed, public=True)
        cry_out(night, WITNESSED, night.rules.witnessed, peasant.pos)
    state.bitten[peasant.id] = night.turn
    if state.rich.get(vampire.seat) == peasant.id:
        del state.rich[vampire.seat]
        gifted.reward(night, vampire, t.HEARTBEAT, gifts.RICH_BLOOD)
    if peasant.blood == 1 and gifts.can_use(night, vampire.seat, t.HUSH):
        ritual.bite(night, vampire, peasant)
        night.tell("hush", vampire, at=peasant.pos)
        gifted.reward(night, vampire, t.HUSH, gifts.HUSH_BLOOD)
        return
    if peasant.blood == 1 and not night.rules.alarm.drained:
        ritual.bite(night, vampire, peasant)
        night.credit(vampire, "Drained")
        return
    curfew.bite(night, vampire, peasant)
    if not gifts.can_use(night, vampire.seat, t.SWEET):
        state.sweetened.discard(peasant.id)
        if night.rules.twist == t.PLAGUE:
            state.rising_on.setdefault(peasant.id, night.turn + night.rules.sickness)
    elif peasant.blood:
        gifts.use(night, vampire.seat, t.SWEET)
        state.sweetened.add(peasant.id)
        state.rising_on.pop(peasant.id, None)
        peasant.refills_on = night.turn + gifts.SWEET_REFILL


def _is_witnessed(night: TownNight, victim: Creature) -> bool:
    mist = fog(night)
    others = (npc for npc in night.creatures.of_kind("peasant") if npc is not victim and not is_blind(night, npc))
    return any(vision_of(night, other).sees(night.board, other.pos, victim.pos, mist) for other in others)


def listen_for_heartbeats(night: TownNight) -> None:
    """Each who has the gift, and no peasant picked, gets the nearest unbitten one that is out of their sight."""
    rich = night.state.rich
    for vampire in night.vampires():
        if gifts.can_use(night, vampire.seat, t.HEARTBEAT) and rich.get(vampire.seat) not in night.creatures.by_id:
            unbitten = (npc for npc in night.creatures.of_kind("peasant") if npc.blood >= night.rules.peasant.blood)
            gaps = ((chebyshev(npc.pos, vampire.pos), npc.id) for npc in unbitten if npc.id not in rich.values())
            if afar := [(gap, id_) for gap, id_ in gaps if gap > night.rules.vampire.vision]:
                rich[vampire.seat] = min(afar)[1]


def strike(night: TownNight, vampire: Creature, enemy: Creature) -> None:
    damage = night.rules.vampire.attack
    curfew.hurt(night, vampire, enemy, 2 * damage if gifts.blow_counts_double(night, vampire.seat) else damage)


def tend_the_bitten(night: TownNight) -> None:
    """The sweetened refill sooner, and the sick rise."""
    state, living = night.state, night.creatures.by_id
    state.bitten = {}
    state.sweetened = {id_ for id_ in state.sweetened if id_ in living}
    for id_ in state.sweetened:
        living[id_].refills_on = min(living[id_].refills_on, night.turn + gifts.SWEET_REFILL)
    for id_, turn in list(state.rising_on.items()):
        if id_ not in living or turn <= night.turn:
            del state.rising_on[id_]
        if id_ in living and turn <= night.turn:
            night.tell("rises", living[id_])
            pos = living[id_].pos
            night.remove(living[id_])
            arrive(night, "zombie", pos)


def _siphon(night: TownNight, vampire: Creature, peasant: Creature) -> None:
    gifts.use(night, vampire.seat, t.SIPHON)
    bite(night, vampire, peasant)


def _peasants_in_range(night: TownNight, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
    if not gifts.can_use(night, vampire.seat, t.SIPHON):
        return None
    near = min(gifts.SIPHON_RANGE + gifts.steps(night, vampire.seat), night.rules.vampire.vision)
    peasants = night.creatures.of_kind("peasant")
    return replace(terms, targets=tuple(npc.pos for npc in peasants if chebyshev(npc.pos, vampire.pos) <= near))


SIPHON = Action(
    ActionOffer(
        "siphon",
        "u",
        "sip once from a peasant, even through a wall; it takes no step",
        aimed=True,
        range=gifts.SIPHON_RANGE,
    ),
    ritual.on_creature("siphon", _siphon).effect,
    _peasants_in_range,
)
