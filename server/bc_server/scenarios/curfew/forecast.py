"""What a plan will do, worked out from the planner's view alone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bc_server.bots.curfew.street import ENTRANCED, Street, charged_through, cloud, marked
from bc_server.scenarios.curfew.rules import TownRules
from bc_shared.grid import Pos, manhattan
from bc_shared.orders import Step
from bc_shared.view import Remark, Thing, View


class Forecast:
    def __init__(self, rules: TownRules, street: Street, you: Thing, alarm: int) -> None:
        self._rules = rules
        self._street = street
        self._things = {npc.id: npc for npc in street.npcs}
        self._you = you
        self._at = you.pos
        self._watched_at: Pos | None = you.pos
        self._alarm = alarm
        self._raised = 0
        self._sips: Counter[int] = Counter()
        self._slain: set[str] = set()  # kinds
        self._entranced = {npc.id for npc in street.npcs if npc.state == ENTRANCED}

    def of(self, steps: Sequence[Step]) -> tuple[Remark, ...]:
        remarks = [remark for step in steps for remark in self._step(step)]
        remarks += self._ending_on(self._at)
        if self._raised and self._alarm + self._raised >= self._rules.alarm.limit:
            remarks.append(Remark("squad", "A squad will come!", "red"))
        return tuple(remarks)

    def _step(self, step: Step) -> Iterator[Remark]:
        target = self._things.get(step.target)
        if step.verb == "wolf":
            line = charged_through(self._at, step.pos)
            for enemy in [npc for npc in self._street.npcs if npc.pos in line and npc.kind != "peasant"]:
                yield self._blow(enemy, self._rules.powers.charge_damage)
        elif step.verb == "bat":
            self._watched_at = None
        elif step.verb == "mist":
            self._street = self._street.without((), cloud(self._street.board, step.pos, self._rules.powers.mist_radius))
        elif step.verb == "mesmer" and target:
            self._entranced.add(target.id)
            self._street = self._street.without([target.id])
        elif step.touch == "drink" and target:
            yield from self._sip(target)
        elif step.touch == "blow" and target:
            yield self._blow(target, self._rules.vampire.attack)
        if step.touch == "pass" or step.leaps:
            self._at = step.pos

    def _sip(self, peasant: Thing) -> Iterator[Remark]:
        self._street = self._street.without([peasant.id])
        self._sips[peasant.id] += 1
        if self._sips[peasant.id] >= peasant.blood:
            yield from self._drain(peasant)

    def _goes_unheard(self, peasant: Thing) -> bool:
        return peasant.id in self._entranced or peasant.pos in self._street.fog

    def _drain(self, peasant: Thing) -> Iterator[Remark]:
        if self._goes_unheard(peasant):
            yield Remark("kills-quietly", "This sip kills, unheard.", "yellow")
        else:
            self._raised += self._rules.alarm.drained
            yield Remark("kills", f"This sip kills: alarm +{self._rules.alarm.drained}.", "red")

    def _blow(self, enemy: Thing, damage: int) -> Remark:
        ambush = self._street.can_ambush(enemy, self._watched_at)
        if not ambush and damage < enemy.hp:
            text = "He is watching, and survives." if enemy.kind == "knight" else "It survives."
            return Remark("wounds", text, "yellow")
        self._street = self._street.without([enemy.id])
        if ambush:
            return Remark("ambush", "Ambush!", "green")
        which = "Another" if enemy.kind in self._slain else "The"
        self._slain.add(enemy.kind)
        return Remark("slays", f"{which} {enemy.kind} dies.", "green")

    def _ending_on(self, end: Pos) -> Iterator[Remark]:
        street = self._street
        if any(end in tiles for tiles in street.exposed.values()):
            self._raised += self._rules.alarm.seen
            yield Remark("seen", f"You will be seen: alarm +{self._rules.alarm.seen}.", "orange")
        else:
            yield Remark("unseen", "You stay unseen.", "green")
        damage = sum(street.board.look(enemy).attack for enemy, tiles in street.reach.items() if end in tiles)
        damage += street.hazard(end)
        if damage >= self._you.hp:
            yield Remark("deadly", "You could be slain there!", "alarm")
        elif damage:
            yield Remark("struck", f"You could lose {damage} HP.", "red")


def for_friends(view: View, you: Thing, steps: Sequence[Step]) -> Iterator[Remark]:
    at = you.pos
    carried: int | None = you.blood  # None once it has fed, since healing and gifts take their part
    for step in steps:
        if step.touch == "pass" or step.leaps:
            at = step.pos
        if step.verb == "give":
            friend = next((t for t in view.things if t.seat not in (0, you.seat) and manhattan(t.pos, at) == 1), None)
            yield _giving(carried, friend)
        if step.verb in ("give", "pour", "recall"):
            carried = 0
        elif step.touch == "drink" or step.verb in ("wolf", "siphon"):
            carried = None
        elif carried:
            carried -= step.blood
    if any(manhattan(at, grave) <= 1 for grave in marked(view, "grave")):
        yield Remark("raises", "You raise your friend.", "green")


def _giving(blood: int | None, friend: Thing | None) -> Remark:
    if blood == 0 or friend is None:
        return Remark("gives-nothing", "You will have nothing to give.", "yellow")
    return Remark("gives", f"You give {blood or 'all your'} blood to {{{friend.seat}}}.", "gold")


def for_the_goal(view: View, steps: Sequence[Step]) -> Iterator[Remark]:
    if view.chalice:
        surplus = view.chalice.blood + sum(info.blood for info in view.party) - view.chalice.goal
        sips = sum(step.touch == "drink" for step in steps)
        if 0 <= surplus < sum(step.blood for step in steps) - sips:
            yield Remark("short", "It spends blood that the goal needs.", "yellow")
