"""Whether a night in a town can still be won. Every guess is in the party's favour, since a yes offers to end it."""

from bc_server.engine.creatures import Creature
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.curfew.content import PREY
from bc_server.scenarios.curfew.contents import contents, gifts_of, kinds, sip_of
from bc_server.scenarios.ritual.town import survey
from bc_shared.grid import Pos, manhattan

QUICKEST = 7  # steps in a turn, by a charge or a gift
LAST_TURNS = 12  # before these, there is always hope
KILLS_A_TURN = 2


def is_hopeless(night: TownNight) -> bool:
    turns = night.rules.dawn - night.turn + 1
    if night.outcome or turns > LAST_TURNS:
        return False
    rules, chalice = night.rules, survey(night.board).chalice
    gifts = [gift for seat in night.seats for gift in gifts_of(night, seat.number)]
    stride = max(QUICKEST, rules.vampire.move, rules.powers.flight, rules.powers.charge + 1)
    # The dead rise at the chalice, and walls are no bar to a bat.
    places = [body.pos if (body := night.body(seat)) else chalice for seat in night.seats]
    is_far_reaching = any(gift.carries for gift in gifts)

    def has_time(start: Pos, by_way_of: Pos, *, then_home: bool = True) -> bool:
        steps = manhattan(start, by_way_of) + then_home * manhattan(by_way_of, chalice)
        return is_far_reaching or steps - 2 <= stride * turns

    errand = contents(night.stage).objective.errand(night)
    if errand and not any(has_time(pos, errand.at, then_home=False) for pos in places):
        return True

    def yields(npc: Creature) -> int:
        guests = sum(has_time(pos, npc.pos) for pos in places)
        if npc.kind not in kinds(night, PREY):
            return npc.blood * bool(guests)
        refills = turns // min([rules.refill, *(gift.refill_turns for gift in gifts if gift.refill_turns)]) + 1
        sip = sip_of(night.stage, npc.kind)
        return (npc.blood + refills) * sip * (guests if sip > 1 else bool(guests))

    carried = sum(vampire.blood for vampire in night.vampires() if has_time(vampire.pos, vampire.pos))
    to_be_had = sum(yields(npc) for npc in night.creatures if not npc.seat)
    newcomers = turns * KILLS_A_TURN * max(rules.knight.blood, rules.peasant.blood * bool(rules.events.peasant))
    from_gifts = turns * KILLS_A_TURN * sum(gift.blood for gift in gifts)
    return night.state.poured + carried + to_be_had + newcomers + from_gifts < night.state.goal
