"""Whether a night can still be won. Every guess is in the party's favour, since a yes offers to end it."""

from bc_server.engine.creatures import Creature
from bc_server.engine.world import Seat
from bc_server.scenarios.chronicle.rules import CryptNight, TownNight
from bc_server.scenarios.curfew.content import PREY
from bc_server.scenarios.curfew.contents import contents, gifts_of, kinds, sip_of
from bc_server.scenarios.curfew.powers import terms_of
from bc_server.scenarios.curfew.townsfolk import is_bitten
from bc_server.scenarios.queen.body import RED, Queen
from bc_server.scenarios.ritual.town import survey
from bc_shared.grid import Pos, manhattan

LAST_TURNS = 12  # before these, there is always hope
MIGHTIEST = 2  # times that a blow can count
SHORT_CUT = 4  # steps saved by touching from beside, or by a friend who carries it on


class _Hopes:
    """Of one seat. The dead rise at the chalice."""

    def __init__(self, night: TownNight, seat: Seat, turns: int, *, is_carried: bool) -> None:
        self._night, self._is_carried, self.gifts = night, is_carried, gifts_of(night, seat.number)
        self._chalice, body, every = survey(night.board).chalice, night.body(seat), contents(night.stage)
        own = every.bloodline_of(night, seat.number)
        powers = [own, *(every.bloodlines[lent] for gift in self.gifts if (lent := gift.lends(own)))]
        leap = max(terms_of(power, night, 0).leap for power in powers)
        self._pos, self._leaps = body.pos if body else self._chalice, bool(leap)
        self._steps = turns * max(night.rules.vampire.move, leap, *(gift.stride for gift in self.gifts)) + SHORT_CUT
        self.carried = body.blood if body and self.spare_steps(self._pos) >= 0 else 0
        self.kills = turns * (2 if leap else 1)

    def _between(self, start: Pos, end: Pos) -> int:
        """Walls may be no bar to a leap."""
        if self._is_carried:
            return 0
        return manhattan(start, end) if self._leaps else self._night.board.distances_to(start)[end]

    def spare_steps(self, by_way_of: Pos | None = None, *, then_home: bool = True) -> int:
        via = by_way_of or self._pos
        return self._steps - self._between(self._pos, via) - then_home * self._between(self._chalice, via)


def is_hopeless(night: TownNight) -> bool:
    rules, turns = night.rules, night.rules.dawn - night.turn + 1
    if night.outcome or turns > LAST_TURNS:
        return False
    gifts = [gift for seat in night.seats for gift in gifts_of(night, seat.number)]
    party = [_Hopes(night, seat, turns, is_carried=any(gift.carries for gift in gifts)) for seat in night.seats]
    errand = contents(night.stage).objective.errand(night)
    if errand and all(each.spare_steps(errand.at, then_home=False) < 0 for each in party):
        return True
    quickest = min([rules.refill, *(gift.refill_turns for gift in gifts if gift.refill_turns)])

    def sips(prey: Creature) -> int:
        return prey.blood + turns // quickest + is_bitten(night, prey)

    feasts = common = 0
    for prey in night.creatures.of_kind(*kinds(night, PREY)):
        guests = sum(each.spare_steps(prey.pos) > 0 for each in party)
        if (sip := sip_of(night.stage, prey.kind)) > 1:
            feasts += sips(prey) * sip * (len(party) if guests else 0)
        elif guests:
            common += sips(prey)
    hunters = [each for each in party if each.spare_steps() >= 0]
    common += turns * rules.peasant.blood * bool(rules.events.peasant) + turns  # newcomers, and a thrall's refills
    common = min(common, sum(each.spare_steps() for each in hunters))
    richest = max(night.stage.kinds[kind].blood for kind in contents(night.stage).enemies)
    kills = sum(each.kills * (richest + sum(gift.blood for gift in each.gifts)) for each in hunters)
    return night.state.poured + sum(each.carried for each in party) + feasts + common + kills < night.state.goal


def will_outlive_the_night(fight: CryptNight) -> bool:
    """Whether the Queen will. While there is a bomb it might kill her at once, on the turn after it is lit."""
    queen, turns = Queen.of(fight), fight.rules.dawn - fight.turn + 1
    if fight.outcome or queen is None:
        return False
    if any(bomb.activity or turns > 1 for bomb in fight.creatures.of_kind("bomb")):
        return False
    blows = sum(-(-leg.hp // MIGHTIEST) for leg in queen.legs if leg.state != RED) + 1  # the last is at her torso
    return blows > turns * len(fight.seats)
