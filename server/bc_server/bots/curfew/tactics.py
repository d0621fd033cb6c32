"""Curfew's bot, and its standing orders, which only ever travel."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, ClassVar

from bc_server.bots.curfew import worth
from bc_server.bots.curfew.moves import Move, Moves
from bc_server.bots.curfew.outlook import Intent
from bc_server.bots.memory import DISTRICT, STALE, Memory, Sighting, district_of
from bc_server.bots.ritual import RitualTactics
from bc_server.bots.tactics import safest, tiles_of
from bc_server.scenarios.curfew.content import GUARDS, PREY, UNAWARE, Stakes
from bc_server.scenarios.curfew.contents import Contents, contents
from bc_server.scenarios.curfew.furnishings.homes import Sleeper
from bc_server.scenarios.curfew.minds import SHAMBLES
from bc_server.scenarios.curfew.street import Street
from bc_server.scenarios.curfew.townsfolk import Entranced, Swooning
from bc_shared.board import Board
from bc_shared.grid import Pos, manhattan, within
from bc_shared.legend import Look
from bc_shared.long_work import unhurried
from bc_shared.orders import Act, Order
from bc_shared.trails import displacement
from bc_shared.view import Thing, View

PEASANTS_REMEMBERED, OTHERS_REMEMBERED = 40, 6  # turns
NEAR = 15  # steps, beyond which nobody matters this turn
FURTHEST_GOAL = 80  # steps
LOOKAHEAD = 10  # how many of the best tiles are checked for being traps


@lru_cache(maxsize=16)
def _lookouts(board: Board, chalice: Pos) -> list[Pos]:
    """The tile nearest the middle of each district."""
    best: dict[int, tuple[int, Pos]] = {}
    for ring in board.rings(chalice):
        for x, y in ring:
            entry = abs(x % DISTRICT - DISTRICT // 2) + abs(y % DISTRICT - DISTRICT // 2), (x, y)
            best[district_of((x, y))] = min(entry, best.get(district_of((x, y)), entry))
    return [pos for _, pos in best.values() if pos != chalice]


class CurfewTactics(RitualTactics):
    open_ended: ClassVar[Any] = ()  # every stop here is for a decision, however often it comes

    @classmethod
    def notice(cls, memory: Memory, view: View) -> None:
        super().notice(memory, view)
        memory.sightings = {
            id_: seen
            for id_, seen in memory.sightings.items()
            if view.turn - seen.turn
            <= (PEASANTS_REMEMBERED if seen.kind in ("peasant", Sleeper.id) else OTHERS_REMEMBERED)
            and not within(view.sight, seen.pos)
        } | {
            thing.id: Sighting(thing.kind, thing.pos, thing.blood, view.turn) for thing in view.things if not thing.seat
        }

    def play(self) -> Order:
        is_time = self.party_has_enough() or self.turns_left == 1
        if self.homing and self.you.blood and (is_time or self.street.damage_at(self.you.pos) >= 2 * self.you.hp):
            return Order("", (Act(self.homing),))
        going_home = self.is_time_to_pour() and not self.homing
        moves = self.moves(self.home if going_home else self.goal(), going_home=going_home)
        return self.pick(self.options(moves))

    def options(self, moves: Moves) -> Iterable[Move]:
        return chain(moves.on_foot(), moves.with_power())

    def follow(self, command: str, at: Pos | None) -> Order:
        return self.walk(self.moves(self.destination(command, at), going_home=self.leads_home(command)))

    def leads_home(self, command: str) -> bool:
        return command == "chalice" or (command == "hunt" and self.is_time_to_pour())

    def destination(self, command: str, at: Pos | None) -> Pos:
        if self.leads_home(command):
            return self.home
        if command == "hunt":
            return self.goal()
        return (self.unsearched() if command == "explore" else at) or self.you.pos

    def walk(self, moves: Moves) -> Order:
        """Whether to take a blow on the way is for the player to decide, unless the walk wins the night."""
        walks, reach = list(moves.walks_only()), set[Pos]().union(*self.street.reach.values())
        return self.pick([walk for walk in walks if walk.end not in reach or walk.cost < -worth.DEATH] or walks)

    def finished(self, command: str, at: Pos | None) -> str:
        if command == "hunt" and not self.is_time_to_pour() and any(map(self.is_worth_stopping_for, self.street.npcs)):
            return "a target is in reach"
        if command == "explore" and not any(peasant.blood > 1 for peasant in self.prey):
            return ""
        return super().finished(command, at)

    def stuck(self, command: str, at: Pos | None) -> str:
        """A swooner will lie there for turns. Anyone else gets one turn to move on."""
        if command == "rest":
            return ""
        here, way = self.you.pos, self.board.distances_to(self.destination(command, at))
        for npc in self.street.npcs:
            steps = manhattan(here, npc.pos)
            if npc.state == Swooning.state and steps <= self.view.steps and 0 < way[npc.pos] == way[here] - steps:
                return "a swooner bars the way"
        return "" if self.you.trail else "it can get no further safely"

    def alarm(self, known_threats: Container[int]) -> str:
        """These orders never fight, so any danger is the player's to deal with."""
        if self.you.pos in self.street.hazards:
            return "the army is upon you"
        if any(self.you.pos in tiles for tiles in self.street.reach.values()):
            return "an enemy can strike you"
        if any(self.you.pos in tiles for tiles in self.street.exposed.values()):
            return "you are being watched"
        is_near = any(manhattan(foe.pos, self.you.pos) <= 2 * self.view.steps for foe in self.street.reach)
        return "an enemy bars the way" if is_near and not self.you.trail else ""  # it would only go on standing

    def is_worth_stopping_for(self, npc: Thing) -> bool:
        spent = npc.kind in self.contents.kinds[PREY] and npc.blood <= 1
        return not spent and any(self.approaches(npc.pos))

    def moves(self, goal: Pos, *, going_home: bool) -> Moves:
        distances, haste = self.board.distances_to(goal), self.haste() if going_home else 1
        crossed = {pos for plan in self.plans.values() for pos in tiles_of(plan)}
        staying = {thing.pos for thing in self.others if thing.seat and not self.plans.get(thing.seat)}
        intent = Intent(
            progress=lambda pos: haste * distances[pos],
            quarry=goal,
            going_home=going_home,
            stakes=Stakes(self.is_finale, self.party_has_enough()),
            claimed=self.claimed,
            reserved=frozenset(crossed | staying),
            in_company=any(manhattan(friend, self.you.pos) <= 2 * self.view.steps for friend in self.teammates),
            spares=self.stands_in,
        )
        return Moves(self.stage, self.view, self.street, intent)

    def haste(self) -> float:
        """How many ordinary steps one step towards home is worth."""
        if not self.dawn_is_close():
            return 1
        return worth.FLAT_OUT if self.turns_left <= self.turns_home + worth.FLAT_OUT_MARGIN else worth.HASTE

    def pick(self, moves: Iterable[Move]) -> Order:
        ranked = sorted(unhurried(moves), key=lambda move: move.cost)
        best = ranked[0]
        if len(self.street.reach) >= 2:
            ends = ((move.cost, (move.end, move.killed), move) for move in ranked)
            best = safest(ends, lambda end: self.trap(*end), LOOKAHEAD)
        return Order(best.steps, best.acts)

    def trap(self, end: Pos, killed: tuple[Thing, ...]) -> float:
        foes = (foe for foe in self.street.reach if foe not in killed and foe.id not in self.claimed)
        pack = self.closed_in(end, foes)
        is_close = any(manhattan(at, end) <= self.view.steps for at in pack)
        return worth.TRAP * self.peril(end, pack) if is_close else 0

    def would_see(self, enemy: Thing, pos: Pos) -> bool:
        return pos in self.street.watched.get(enemy, (pos,))

    def damage_around(self, at: Pos, look: Look) -> dict[Pos, int]:
        return dict.fromkeys(self.board.distances_to(at).within(look.move), look.attack)

    def goal(self) -> Pos:
        """The best prize for the effort, of those from which there is still time to get home."""
        from_here, from_home = self.board.distances_to(self.you.pos), self.board.distances_to(self.home)
        knights = [seen.pos for seen in self.memory.sightings.values() if seen.kind in self.contents.kinds[GUARDS]]
        friends = [info.at for info in self.view.party if info.at and info.seat != self.view.seat] or self.teammates
        lateness = self.view.turn / self.board.legend.dawn
        dx, dy = displacement(self.you.trail)
        came_from = self.you.x - dx, self.you.y - dy
        best, best_score = self.you.pos, 0.0
        nearest_first = sorted(unhurried(self.prizes(), 256), key=lambda prize: manhattan(prize[0], self.you.pos))
        for pos, prize in unhurried(nearest_first, 256):
            turns_away = manhattan(pos, self.you.pos) / max(1, self.view.steps)
            for each in self.contents.urgent:
                prize *= each.urgency(self.stage, self.view.turn, pos, turns_away)
            # Without this it dithers between two prizes of like worth.
            if manhattan(pos, self.you.pos) < manhattan(pos, came_from):
                prize *= worth.MOMENTUM
            if prize / (worth.EFFORT + manhattan(pos, self.you.pos)) <= best_score:
                continue
            steps, back = from_here.up_to(FURTHEST_GOAL, pos), 0 if self.homing else from_home[pos]
            if steps + back > self.view.steps * (self.turns_left - 2):
                continue
            prize *= worth.NEAR_A_KNIGHT ** sum(0 < manhattan(pos, knight) <= 8 for knight in knights)
            prize *= worth.NEARER_A_FRIEND ** sum(manhattan(pos, at) < manhattan(pos, self.you.pos) for at in friends)
            straying = worth.STRAYING * lateness * max(0, back - self.steps_home)
            if (score := prize / (worth.EFFORT + steps + straying)) > best_score:
                best, best_score = pos, score
        return best

    def prizes(self) -> Iterator[tuple[Pos, float]]:
        turn, sightings = self.view.turn, self.memory.sightings
        peasants = [seen.pos for seen in sightings.values() if seen.kind == "peasant"]
        unaware = {npc.id for npc in self.street.npcs if npc.state in (UNAWARE, Entranced.state)}
        lures: defaultdict[str, float] = defaultdict(float, grave=1.0)
        for name, lure in (item for each in self.street.content for item in each.lures.items()):
            lures[name] += lure
        refill = next((each.refill_turns for each in self.street.content if each.refill_turns), self.stage.rules.refill)
        for id_, seen in sightings.items():
            if id_ in self.claimed:
                continue
            if seen.kind == "peasant":
                waited = turn - seen.turn + manhattan(seen.pos, self.you.pos) // max(1, self.view.steps)
                blood = max(seen.blood, min(3, seen.blood + waited // refill))
                spare = worth.LAST_SPARE_SIP if blood == 2 else blood - 1
                yield seen.pos, (blood if self.is_finale and not self.stands_in else spare) * 0.98 ** (turn - seen.turn)
                continue
            if (enemy := self.contents.enemies.get(seen.kind)) is None:
                continue
            if lure := sum(lures[name] for name in (enemy.id, *enemy.nature)):
                yield seen.pos, lure
            if enemy.mind == SHAMBLES and not self.is_finale:
                at_risk = min(3, sum(manhattan(seen.pos, at) <= 12 for at in peasants))
                yield seen.pos, at_risk * (worth.ZOMBIE_NEAR_PREY + worth.SCARCITY * (len(self.view.party) - 1))
            elif id_ in unaware:
                yield seen.pos, worth.UNAWARE_KNIGHT
        yield from ((prize.at, prize.blood) for prize in self.view.hud.prizes)
        for look, lure in lures.items():
            yield from ((pos, lure) for pos in self.view.marked(look))
        for pos in _lookouts(self.board, self.home):
            unseen_for = min(STALE, turn - self.memory.visited.get(district_of(pos), -STALE))
            yield pos, worth.UNSEARCHED * unseen_for / STALE

    def dawn_is_close(self, margin: float = worth.HOME_MARGIN) -> bool:
        return super().dawn_is_close(margin + worth.QUEUEING * (len(self.view.party) - 1))

    def party_has_enough(self) -> bool:
        has_time = self.contents.objective.more_nights and self.turns_left > self.turns_home + worth.TURNS_TO_SPARE
        return self.lacking + has_time * worth.SPARE_WANTED * len(self.view.party) <= 0

    @property
    def contents(self) -> Contents:
        return contents(self.stage)

    @cached_property
    def homing(self) -> str:
        """An action that it has, which takes it home from anywhere."""
        return next((each.homing for each in self.street.content if each.homing), "")

    @property
    def turns_home(self) -> float:
        return 0 if self.homing else super().turns_home

    @cached_property
    def is_finale(self) -> bool:
        """Where a death is remembered, it kills only when it is running out of time."""
        is_late = self.turns_left <= self.turns_home + worth.FINALE_TURNS
        if self.contents.objective.more_nights:
            return is_late and self.lacking > 0
        return is_late or self.lacking <= worth.FINALE_BLOOD

    @cached_property
    def street(self) -> Street:
        near = {thing.id for thing in self.others if manhattan(thing.pos, self.you.pos) <= NEAR}
        return Street.seen(self.stage, self.view).only(near)
