"""The bot for the chronicle's crypt: it kills the brain, herds her along the track, and lights bombs beside her."""

from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from bc_server.bots.queen import QueenTactics
from bc_server.bots.tactics import Cost, Option
from bc_server.scenarios.chronicle.crypt.blasts import drift, legs_in_blast
from bc_server.scenarios.chronicle.crypt.forecast import play_out
from bc_server.scenarios.curfew.content import Stakes
from bc_server.scenarios.curfew.contents import contents, in_view
from bc_server.scenarios.queen import guards
from bc_server.scenarios.queen.bombs import covered_by
from bc_shared.grid import Pos, beside, letters_between, manhattan
from bc_shared.orders import Act, Order, OrderError, trace
from bc_shared.view import ActionOffer, Thing

# In steps of progress.
BRAIN = 80.0
BLASTED_LEG = 25.0
CRACK = 6.0  # a blow that does not yet cut
NEAR_A_FUSE = 20.0  # that a friend is lighting
VERMIN = 1.5
BLOOD = 3.0
WRONG_SIDE = 14.0  # of her, which drives her away from the bomb

REDDEN_BY = 2  # the turn of her cycle; any later, and she may outrun you until she heals
BEHIND_HER = 3  # columns
WORTH_A_BOMB = 3  # legs, unless fewer are left on that side of her


class CryptTactics(QueenTactics):
    open_ended: ClassVar[Any] = ()

    def play(self) -> Order:
        order = self.leap_at_her() or self.fight()
        return Order(order.steps, order.acts or self.casts())

    def follow(self, command: str, at: Pos | None) -> Order:
        """As under curfew, a standing order only travels."""
        if command == "chalice":
            at = self.home
        elif command in ("hunt", "explore"):
            at = self.brain or (self.parts[0].pos if self.parts else self.whereabouts())
        return self.best(self.walks(self.board.distances_to(at or self.you.pos).__getitem__))

    def finished(self, command: str, at: Pos | None) -> str:
        if command in ("hunt", "explore"):
            return "a target is in reach" if self.view.hud.suggestions else ""
        if command == "chalice" and self.steps_home <= 1:
            return "you are home"
        return super().finished(command, at)

    def alarm(self, known_threats: Container[int]) -> str:
        return "an enemy can strike you" if self.threats_in_reach() else ""

    def fight(self) -> Order:
        if self.brain and not self.she_is_red:
            return self.travel(self.brain)
        bomb = self.next_bomb()
        if bomb is None:
            return self.go_for_her()
        herding = self.herding_to(bomb.pos)
        return self.best(self.advances(herding), self.lightings())

    def next_bomb(self) -> Thing | None:
        """The nearest to her that is worth herding her to."""
        if not self.parts or self.parts[0].kind != "queen":
            return None
        torso = self.parts[0]
        useful = (bomb for bomb in self.cold_bombs if self.is_worth_lighting(bomb, bomb.x - torso.x))
        return min(useful, key=lambda bomb: abs(bomb.x - torso.x), default=None)

    def is_worth_lighting(self, bomb: Thing, shift: int) -> bool:
        def catches(shift: int) -> set[Thing]:
            return legs_in_blast(self.board, self.parts, bomb.pos, shift) - self.doomed_parts

        at_best = catches(bomb.x - self.parts[0].x)
        return sum(leg.hp for leg in at_best) > 2 and len(catches(shift)) >= min(WORTH_A_BOMB + 1, len(at_best))

    def herding_to(self, bomb: Pos) -> Cost:
        """She backs away along the track, so stand behind her, on the bomb's side of it."""
        torso = self.parts[0]
        if abs(bomb[0] - torso.x) <= 1:
            return self.board.distances_to(bomb).__getitem__
        way = 1 if bomb[0] > torso.x else -1
        spot = torso.x - way * BEHIND_HER, bomb[1]
        return lambda pos: manhattan(pos, spot) + (WRONG_SIDE if (torso.x - pos[0]) * way <= 0 else 0)

    def lightings(self) -> Iterator[Option]:
        for bomb in self.cold_bombs:
            for pos, fuss, route in self.approaches(bomb.pos):
                if self.is_worth_lighting(bomb, shift := drift(self.board, self.view, pos)):
                    legs = legs_in_blast(self.board, self.parts, bomb.pos, shift)
                    yield fuss + self.risk(pos) - BLASTED_LEG * len(legs), route

    def worth(self, target: Thing) -> float:
        if target.kind == "brain":
            return BRAIN
        if target.kind in guards.VERMIN:
            blood = sum(each.lures.get(target.kind, 0) for each in in_view(self.stage, self.view.hud.traits))
            return VERMIN + BLOOD * blood
        if target.kind == "queen-leg" and self.legs_cut == 8 and self.view.gauge("cycle-turn") > REDDEN_BY:
            return 0
        if target.kind == "queen-leg" and target.state != "red":
            if self.brain or target in self.doomed_parts:
                return 0
            if target.hp > 1:
                return CRACK + CRACK / target.hp
        return super().worth(target)

    def bounty(self, enemy: Thing, kills: bool) -> float:
        return 0 if enemy in self.parts else super().bounty(enemy, kills)

    def risk(self, pos: Pos, without: Thing | None = None) -> float:
        fuses = sum(pos in covered_by(self.board, bomb) for bomb in self.fuses)
        return super().risk(pos, without) + NEAR_A_FUSE * fuses

    def leap_at_her(self) -> Order | None:
        """When she is red, and too far off to reach on foot."""
        if not self.she_is_red or any(self.approaches(torso := self.parts[0].pos)):
            return None
        for leap in (action for action in self.affordable if action.leap):
            for pos in set(beside(torso)).intersection(leap.targets or ()):
                if manhattan(pos, self.you.pos) < leap.leap:
                    return Order(letters_between(pos, torso), (Act(leap.name, pos, 0),))
        return None

    def casts(self) -> tuple[Act, ...]:
        """The first power that, tried on her or on her brood, does some good."""
        aims = [thing.pos for thing in (*self.parts[:1], *self.others) if thing.kind in ("queen", "roach", "egg")]
        for power in self.affordable:
            if (bloodline := contents(self.stage).bloodlines.get(power.name)) and not power.leap:
                for act in (Act(power.name, pos, 0) for pos in dict.fromkeys(aims)):
                    with suppress(OrderError):
                        steps = trace(self.board, self.view, Order("", (act,))).steps
                        if bloodline.worth(play_out(self.stage, self.view, steps), Stakes()) > 0:
                            return (act,)
        return ()

    @property
    def brain(self) -> Pos | None:
        return next(iter(self.view.marked("brain:alive")), None)

    @property
    def affordable(self) -> list[ActionOffer]:
        return [action for action in self.view.hud.actions if action.blood <= self.you.blood]

    @cached_property
    def teammates(self) -> set[Pos]:
        """With a fuse burning, to be held up by a friend is death, so their paths count too."""
        paths = {step.pos for plan in self.plans.values() for step in plan if step.touch == "pass"}
        return super().teammates | paths if self.view.marked("bomb:blast") else super().teammates

    @cached_property
    def cold_bombs(self) -> list[Thing]:
        return [bomb for bomb in self.others if bomb.kind == "bomb" and not bomb.state and bomb.id not in self.claimed]

    @cached_property
    def fuses(self) -> list[Pos]:
        """Those that friends are about to light."""
        return [thing.pos for thing in self.others if thing.kind == "bomb" and thing.id in self.claimed]

    @cached_property
    def doomed_parts(self) -> set[Thing]:
        doomed = {part for part in self.parts if part.pos in self.view.marked("bomb:blast")}
        return doomed.union(*(legs_in_blast(self.board, self.parts, bomb) for bomb in self.fuses))
