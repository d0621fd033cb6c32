"""What gifts, hounds, priests and the night's twist do to the worth of a move."""

from collections.abc import Iterator

from msgspec.structs import replace

from bc_server.bots.chronicle import traits as t
from bc_server.bots.chronicle.street import is_witnessed
from bc_server.bots.curfew import worth
from bc_server.bots.curfew.moves import Move, Moves, Opening, Outlook
from bc_server.bots.curfew.street import marked
from bc_shared.grid import Pos, chebyshev
from bc_shared.orders import Act
from bc_shared.view import ActionOffer, Thing

# In steps of progress, like Curfew's own.
REMEMBERED = 30.0  # a death, for the alarm that it adds to the last night
LATE_REMEMBERED = 6.0  # when the night might be lost without it
WITNESSED = 55.0
NEW_ZOMBIE = 8.0
SILENT_DRAIN = 32.0  # he will never refill
FREE_POWER = 14.0  # it will be missed until it is ready again
DEAD_HOUND = 28.0
PRIEST = 0.6  # of a knight
DREAD = 12.0
MOST_SIPHONS = 2


class NightMoves(Moves):
    @property
    def _traits(self) -> tuple[str, ...]:
        return self._view.hud.traits

    def with_power(self) -> Iterator[Move]:
        yield from super().with_power()
        for action in self._view.hud.actions:
            if action.name == "siphon":
                for opening in self._siphons(action):
                    yield from self._from(opening)

    def _siphons(self, siphon: ActionOffer) -> Iterator[Opening]:
        """It never takes a last sip."""
        near = (npc for npc in self._street.npcs if chebyshev(npc.pos, self._you.pos) <= (siphon.range or 0))
        spare = [npc for npc in near if npc.kind == "peasant" and npc.blood > 1]
        for peasant in sorted(spare, key=lambda npc: npc.blood)[:MOST_SIPHONS]:
            cost = self._cost_of_biting(Opening(self._outlook, {}), peasant, 1) - worth.BLOOD
            outlook = Outlook(self._street.without([peasant.id]), self._you, self._intent)
            yield Opening(outlook, self._on_foot, (Act(siphon.name, peasant.pos, 0),), cost)

    def _sips(self, opening: Opening, pos: Pos, peasant: Thing) -> Iterator[Move]:
        if any(act.name == "siphon" and act.at == peasant.pos for act in opening.acts):
            peasant = replace(peasant, blood=peasant.blood - 1)
        return super()._sips(opening, pos, peasant)

    def _price(self, power: ActionOffer) -> float:
        return super()._price(power) if power.blood else FREE_POWER

    def _cost_of_biting(self, opening: Opening, peasant: Thing, sips: int) -> float:
        traits, kills = self._traits, sips == peasant.blood
        cost = super()._cost_of_biting(opening, peasant, sips)
        if kills and t.HUSH in traits:
            cost = SILENT_DRAIN - 2 * worth.BLOOD
        elif kills:
            cost = 0 if t.PLAGUE in traits else cost
            if t.MORE_NIGHTS in traits:
                cost += LATE_REMEMBERED if self._intent.finale else REMEMBERED
        if peasant.pos in marked(self._view, t.HEARTBEAT):
            cost -= 2 * worth.BLOOD
        if not kills and t.PLAGUE in traits and t.SWEET not in traits:
            cost += NEW_ZOMBIE
        if t.FAIR in traits and not self._intent.finale and is_witnessed(opening.outlook.street, peasant):
            cost += WITNESSED
        return cost

    def _damage(self, opening: Opening, pos: Pos) -> int:
        stands_still = pos == self._you.pos and not opening.acts
        usual = super()._damage(opening, pos)
        return 2 * usual if stands_still and t.RIPOSTE in self._traits else usual

    def _prize(self, foe: Thing, *, kills: bool) -> float:
        traits = self._traits
        if foe.kind == "priest":
            return PRIEST * (worth.DEAD_KNIGHT if kills else worth.WOUNDED_KNIGHT)
        prize = DEAD_HOUND if foe.kind == "hound" else super()._prize(foe, kills=kills)
        if kills and foe.kind != "knight" and t.CARRION in traits:
            prize += worth.BLOOD
        if kills and foe.kind == "knight":
            prize += (foe.blood - 1) * worth.BLOOD
        if self._street.can_ambush(foe, self._you.pos):
            prize += 2 * worth.BLOOD if t.TROPHY in traits else 0
            prize += DREAD if t.DREAD in traits else 0
        return prize
