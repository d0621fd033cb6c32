"""The bot for the chronicle's towns: Curfew's, with an eye to its gifts, the night's twist and the nights to come."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from functools import cached_property

from bc_server.bots.chronicle import traits as t
from bc_server.bots.chronicle.moves import NightMoves
from bc_server.bots.chronicle.street import NightStreet
from bc_server.bots.curfew import worth
from bc_server.bots.curfew.street import Street, marked
from bc_server.bots.curfew.tactics import CurfewTactics
from bc_shared.board import FAR
from bc_shared.grid import Pos, manhattan
from bc_shared.orders import Act, Order
from bc_shared.view import View

RECALL = Order("", (Act("recall"),))
SPARE_WANTED = 3  # for each player
TURNS_TO_SPARE = 7  # beyond the walk home, for gathering more than the goal to be worth the risk
ARMYS_PACE = 1.5  # columns a turn: a guess, since a view does not say
SWEET_REFILL = 3

# Prizes, in sips.
HEARTBEAT = 4.0
GARRISON_KNIGHT = 2.5
TROPHY_KNIGHT = 1.0
CARRION_ZOMBIE = 1.0


def blood_lacking(view: View, *, for_gifts: bool) -> int:
    assert view.chalice
    wanted = view.chalice.goal + (SPARE_WANTED * len(view.party) if for_gifts else 0)
    return wanted - view.chalice.blood - sum(info.blood for info in view.party)


class NightTactics(CurfewTactics):
    moves_type = NightMoves

    def play(self) -> Order:
        if not self.can_recall:
            return super().play()
        if self.you.blood and (self.party_has_enough() or self.turns_left == 1 or self.is_at_deaths_door):
            return RECALL
        return self.pick(self.options(self.moves(self.goal(), going_home=False)))

    def alarm(self, known_threats: Container[int]) -> str:
        return "the army is upon you" if self.street.hazard(self.you.pos) else super().alarm(known_threats)

    def party_has_enough(self) -> bool:
        has_time = t.MORE_NIGHTS in self.traits and self.turns_left > self.turns_home + TURNS_TO_SPARE
        return blood_lacking(self.view, for_gifts=has_time) <= 0

    def prizes(self) -> Iterator[tuple[Pos, float]]:
        front = self.night_street.front
        for pos, prize in (*super().prizes(), *self.gifted_prizes()):
            turns_away = manhattan(pos, self.you.pos) / max(1, self.view.steps)
            if pos[0] < front - ARMYS_PACE * (turns_away + 1):
                yield pos, prize * self.urgency(pos)

    def urgency(self, pos: Pos) -> float:
        """What the army will take first is worth taking first."""
        return 1 + pos[0] / self.board.width if t.SIEGE in self.traits else 1

    def gifted_prizes(self) -> Iterator[tuple[Pos, float]]:
        for pos in marked(self.view, t.HEARTBEAT):
            yield pos, HEARTBEAT
        knight = GARRISON_KNIGHT if t.GARRISON in self.traits else 0
        knight += TROPHY_KNIGHT if t.TROPHY in self.traits else 0
        for id_, seen in self.memory.sightings.items():
            if id_ in self.claimed:
                continue
            if seen.kind == "knight" and knight:
                yield seen.pos, knight
            elif seen.kind == "zombie" and t.CARRION in self.traits:
                yield seen.pos, CARRION_ZOMBIE

    @property
    def traits(self) -> tuple[str, ...]:
        return self.view.hud.traits

    @property
    def can_recall(self) -> bool:
        return t.RECALL in self.traits

    @property
    def is_at_deaths_door(self) -> bool:
        reach = self.street.reach.items()
        return sum(self.board.look(foe).attack for foe, tiles in reach if self.you.pos in tiles) >= 2 * self.you.hp

    @property
    def refill_turns(self) -> int:
        if t.SWEET in self.traits:
            return SWEET_REFILL
        return FAR if t.PLAGUE in self.traits else super().refill_turns

    @property
    def way_home(self) -> Mapping[Pos, int]:
        return defaultdict(int) if self.can_recall else super().way_home

    @property
    def turns_home(self) -> float:
        return 0 if self.can_recall else super().turns_home

    @cached_property
    def is_finale(self) -> bool:
        """Before the last night a death is remembered, so it kills only when it is running out of time."""
        if t.MORE_NIGHTS not in self.traits:
            return super().is_finale
        lacking = blood_lacking(self.view, for_gifts=False)
        return lacking > 0 and self.turns_left <= self.turns_home + worth.FINALE_TURNS

    @cached_property
    def night_street(self) -> NightStreet:
        return NightStreet.of(self.board, self.view)

    @cached_property
    def street(self) -> Street:
        return self.night_street.near(self.you.pos, 15)
