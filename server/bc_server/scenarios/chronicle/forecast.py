"""What a plan will do in one of the chronicle's towns, worked out from the planner's view alone."""

from collections.abc import Container, Iterator

from bc_server.bots.chronicle import traits as t
from bc_server.bots.chronicle.street import NightStreet, can_scent, is_witnessed
from bc_server.scenarios.chronicle import gifts
from bc_server.scenarios.chronicle.gifted import CARRION
from bc_server.scenarios.chronicle.rules import ALARM_A_DEATH, NIGHTS, NightRules
from bc_server.scenarios.curfew.forecast import Forecast
from bc_shared.grid import Pos
from bc_shared.orders import Step
from bc_shared.view import Remark, Thing


class NightForecast(Forecast):
    def __init__(
        self, rules: NightRules, street: NightStreet, you: Thing, alarm: int, rich: Container[Pos] = ()
    ) -> None:
        super().__init__(rules, street, you, alarm)
        self.gained = 0  # the blood that gifts add to its sips
        self._night = rules
        self._rich = rich
        self._traits = street.traits
        self._can_hush = t.HUSH in street.traits
        self._has_begun = False
        self._goes_home = False
        self._is_caught = False  # in the act of biting
        self._spared: set[int] = set()

    def _step(self, step: Step) -> Iterator[Remark]:
        target = self._things.get(step.target)
        if step.verb == "recall":
            self._goes_home = True
        elif step.verb == "siphon" and target:
            yield from self._sip(target)
        elif step.touch == "blow" and target and not self._has_begun and t.RIPOSTE in self._traits:
            yield Remark(t.RIPOSTE, "Riposte!", "green")
            yield self._blow(target, 2 * self._rules.vampire.attack)
        else:
            yield from super()._step(step)
        self._has_begun = True

    def _sip(self, peasant: Thing) -> Iterator[Remark]:
        if t.FAIR in self._traits and not self._sips[peasant.id] and is_witnessed(self._street, peasant):
            self._raised += self._night.witnessed
            self._is_caught = True
            yield Remark("witnessed", f"The bite is seen: alarm +{self._night.witnessed}.", "red")
        if peasant.pos in self._rich and not self._sips[peasant.id]:
            self.gained += gifts.RICH_BLOOD
            yield Remark(t.HEARTBEAT, f"Heartbeat: +{gifts.RICH_BLOOD} blood.", "green")
        self._spared.add(peasant.id)
        yield from super()._sip(peasant)

    def _drain(self, peasant: Thing) -> Iterator[Remark]:
        self._spared.discard(peasant.id)
        if self._can_hush:
            self._can_hush = False
            self.gained += gifts.HUSH_BLOOD
            yield Remark(t.HUSH, f"Silent Drain: he dies unheard, +{gifts.HUSH_BLOOD} blood.", "green")
            return
        if self._rules.alarm.drained:
            yield from super()._drain(peasant)
        else:
            yield Remark("kills-quietly", "This sip kills, unheard.", "yellow")
        if t.MORE_NIGHTS in self._traits:
            yield Remark("remembered", f"Night {NIGHTS}: alarm +{ALARM_A_DEATH}.", "orange")

    def _blow(self, enemy: Thing, damage: int) -> Remark:
        usual, gains = super()._blow(enemy, damage), []
        if usual.id == "ambush" and t.TROPHY in self._traits:
            gains.append(f"Heart Eater: +{gifts.TROPHY_BLOOD} blood.")
        if usual.id == "ambush" and t.DREAD in self._traits and (calmed := self._alarm + self._raised):
            self._alarm -= min(calmed, gifts.DREAD_CALM)
            gains.append(f"Dread: alarm -{min(calmed, gifts.DREAD_CALM)}.")
        if usual.id == "slays" and enemy.kind in CARRION and t.CARRION in self._traits:
            gains.append("Carrion: +1 blood.")
        if usual.id == "wounds" and enemy.kind == "priest":
            return Remark(usual.id, f"No priest is caught off guard: {damage} of {enemy.hp} HP.", usual.tone)
        return Remark(usual.id, " ".join([usual.text, *gains]), usual.tone)

    def _ending_on(self, end: Pos) -> Iterator[Remark]:
        street = self._street
        if self._spared and t.SWEET in self._traits:
            yield Remark(t.SWEET, "Sweet Venom: he refills fast.", "green")
        elif self._spared and t.PLAGUE in self._traits:
            yield Remark("sickens", "He will rise as a zombie.", "yellow")
        if self._goes_home:
            yield Remark(t.RECALL, "You rise by the chalice, whoever is there.", "green")
            return
        if street.hazard(end):
            yield Remark("overrun", "The army will be here!", "red")
        is_looked_at = any(
            end in tiles for eye, tiles in street.watched.items() if eye.kind != "peasant" or t.FAIR not in self._traits
        )
        for remark in super()._ending_on(end):
            if remark.id == "unseen" and is_looked_at:
                yield Remark(t.SHADOW, "Shadow: seen, but no alarm.", "green")
            elif remark.id != "unseen" or not self._is_caught:
                yield remark
        hounds = [npc for npc in street.npcs if npc.kind == "hound"]
        if biting := sum(end in street.reach[hound] for hound in hounds):
            self._raised += biting * self._night.bay
            yield Remark("bayed", f"A hound will bay: alarm +{biting * self._night.bay}.", "red")
        elif any(can_scent(street.board, hound, end) for hound in hounds):
            yield Remark("scented", "A hound will scent you.", "yellow")
