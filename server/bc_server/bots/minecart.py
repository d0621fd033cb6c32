"""The mine's bot: it weighs a brawl, a barrel run, a throw and a pull of the lever, and takes the best."""

from collections.abc import Iterator
from functools import cached_property, reduce
from zlib import crc32

from bc_server.bots.memory import Memory
from bc_server.bots.tactics import Tactics
from bc_server.scenarios.minecart import arena
from bc_server.scenarios.minecart.rules import HURL_PUSH
from bc_shared.board import FAR
from bc_shared.grid import Pos, beside, box_around, chebyshev, letters_between, manhattan, step, tiles_in
from bc_shared.orders import Act, Order
from bc_shared.view import ActionOffer, Thing, View

Idea = tuple[float, Order]  # what it is worth, roughly in HP, and the order

BLAST = 17.0
CLAW = 6.0
BARREL_RUN = 9.0
CLIMB = 6.5
KILL = 8.0  # on top of the damage
SABOTAGE = 11.0  # setting the lever south under an enemy who may yet get off the line
BLIND_RIDE = -11.0  # with the lever out of friendly hands
PAD = -2.0
WHIM = 4.0  # so that no opponent can be sure what comes next


class MinecartTactics(Tactics):
    @classmethod
    def notice(cls, memory: Memory, view: View) -> None:
        """The whole mine is always in sight, so there is nothing to remember."""

    def play(self) -> Order:
        kinds = {"loitering": self.loitering, "brawls": self.brawls, "throws": self.throws}
        kinds |= {"barrel_runs": self.barrel_runs, "climbs": self.climbs, "sabotage": self.sabotage}
        ideas = [(worth + self.whim(name), order) for name, kind in kinds.items() for worth, order in kind()]
        return max(ideas, key=lambda idea: idea[0] - 0.01 * len(idea[1].steps))[1]

    def whim(self, about: str) -> float:
        """Drawn from the board and not the seat, so that every seat's bot is as good as the others."""
        places = sorted((thing.pos, thing.hp) for thing in self.others)
        return WHIM * crc32(repr((about, self.view.turn, self.you.pos, places)).encode()) / 2**32

    def loitering(self) -> Iterator[Idea]:
        """With nothing better to do, get somewhere safe and near the lever."""
        for pos, route in self.walkways.items():
            yield self.footing(pos) - 0.1 * manhattan(pos, self.lever.pos), Order(route)

    def brawls(self) -> Iterator[Idea]:
        for enemy in self.enemies:
            flanks = [at for at in beside(enemy.pos) if at in self.ways and arena.is_level(self.board, at, enemy.pos)]
            if not flanks:
                continue
            nearest = min(len(self.ways[pos]) for pos in flanks)
            is_frail = enemy.hp <= self.board.look(self.you).attack
            for flank in flanks:
                route = self.ways[flank]
                if len(route) >= self.view.steps:
                    # Too far to claw this round, unless the enemy comes to meet us.
                    if len(route) == nearest and not self.is_on_the_line(self.you.pos):
                        yield CLAW - 0.4 * nearest, Order("", (Act("hunt", enemy.pos),))
                    continue
                shove = self.shove(enemy, letters_between(flank, enemy.pos))
                worth = CLAW + (KILL / 2 if is_frail else 0) + self.footing(flank) - (len(route) - nearest)
                extras = [Act("hurl", after=0)] if shove > 1 and "hurl" in self.actions else []
                if "surge" in self.actions and len(route) <= 1 and self.view.steps > 3 and enemy.hp <= 3 * CLAW:
                    extras.append(Act("surge", after=0))
                # A hunt keeps up with an enemy who moves, so only the steps that pick the side are fixed.
                first_step = route[:1] if self.is_on_the_line(self.you.pos) else ""
                fixed = route if len(route) > nearest else first_step
                if fixed == route[:1] or len(route) <= 3:
                    bonus = 3 if shove == 1 or (shove and "hurl" in self.actions) else 0
                    yield worth + bonus, Order(fixed, (*extras, Act("hunt", enemy.pos)))

    def shove(self, enemy: Thing, direction: str) -> int:
        """How many tiles' push would put an enemy at the railing or on the line; 0 if none would."""
        at = enemy.pos
        for tiles in range(1, HURL_PUSH + 1):
            was, at = at, step(at, direction)
            if self.board.glyph(at) in (arena.LAVA, arena.TUNNEL) or at in self.seats:
                return tiles
            if at not in self.board.exits[was]:
                return 0
        return HURL_PUSH if at in self.dangerous_rail else 0

    def throws(self) -> Iterator[Idea]:
        if not (throw := self.actions.get("throw")):
            return
        aims = {aim: None for enemy in self.enemies for aim in tiles_in(box_around(enemy.pos, throw.radius))}
        tolls = {aim: self.toll(aim, throw.radius) for aim in aims if arena.is_one_of(self.board, aim, arena.PLATFORM)}
        for pos, route in self.walkways.items():
            if len(route) < self.view.steps:
                for aim, toll in tolls.items():
                    if throw.radius < chebyshev(pos, aim) <= (throw.range or 0):
                        # Each step first is a step that the target has to get clear.
                        yield toll * 0.7 ** len(route) + self.footing(pos), Order(route, (Act("throw", aim),))

    def toll(self, aim: Pos, radius: int) -> float:
        """What a blast there is worth, if nobody moves far."""
        toll = 0.0
        for thing in self.others:
            if thing.seat and chebyshev(thing.pos, aim) <= radius:
                harm = (BLAST + KILL if thing.hp <= BLAST else BLAST) * (1 if thing.pos == aim else 0.75)
                toll += harm if thing in self.enemies else -1.5 * harm
        return toll

    def barrel_runs(self) -> Iterator[Idea]:
        """The ways to end the round in a cart, or in the path of one."""
        if "throw" in self.actions or not self.lever_favours_us:
            return
        for pos, route in self.walkways.items():
            if self.is_on_the_line(pos):
                yield BARREL_RUN, Order(route)
            elif len(route) < self.view.steps:
                free = (seat for seat in self.board.exits[pos] if seat in self.seats and seat not in self.teammates)
                yield from ((BARREL_RUN, Order(route + letters_between(pos, seat))) for seat in free)

    def climbs(self) -> Iterator[Idea]:
        """Make for the lever, and hold it north for an ally."""
        post = step(self.lever.pos, "S")
        if "throw" in self.actions or not self.allies or self.ally_at_lever or post not in self.ways:
            return
        route = self.ways[post][: self.view.steps]
        end = reduce(step, route, self.you.pos)
        at_lever = any(end == pos for pos, _ in self.ways_to_lever())
        worth = CLIMB - 0.4 * len(self.ways[post]) + self.footing(end)
        yield worth, Order(route, (Act("lever-north"),) if at_lever else ())

    def sabotage(self) -> Iterator[Idea]:
        riding = [thing for thing in self.others if thing.seat and self.is_on_the_line(thing.pos)]
        if any(thing not in self.enemies for thing in riding):
            return
        # An enemy at the lever may be about to send an ally north.
        if riding or (self.enemy_at_lever and self.allies):
            for _, route in self.ways_to_lever():
                late = route.ljust(self.view.steps, ".")  # the last pull is the one that counts
                yield SABOTAGE * (0.7 if self.enemy_at_lever else 0.5), Order(late, (Act("lever-south"),))

    def ways_to_lever(self) -> list[tuple[Pos, str]]:
        action = self.actions.get("lever-north")
        return [(pos, self.walkways[pos]) for pos in (action and action.origins) or () if pos in self.walkways]

    def footing(self, pos: Pos) -> float:
        """What it is worth to end the round on a tile."""
        if self.is_on_the_line(pos):
            return 0 if self.lever_favours_us else BLIND_RIDE
        return PAD if self.board.glyph(pos) == arena.PAD else 0

    def is_on_the_line(self, pos: Pos) -> bool:
        return pos in self.seats or pos in self.dangerous_rail

    @cached_property
    def actions(self) -> dict[str, ActionOffer]:
        return {action.name: action for action in self.view.hud.actions}

    @cached_property
    def enemies(self) -> list[Thing]:
        """In the order of the board, not of their seats, so that ties pick on nobody."""
        foes = (thing for thing in self.others if self.board.look(thing).touch == "blow")
        return sorted(foes, key=lambda thing: thing.pos)

    @cached_property
    def lever(self) -> Thing:
        return next(thing for thing in self.others if thing.kind == "lever")

    @cached_property
    def enemy_at_lever(self) -> bool:
        return any(chebyshev(enemy.pos, self.lever.pos) == 1 for enemy in self.enemies)

    @cached_property
    def allies(self) -> list[Thing]:
        return [thing for thing in self.others if thing.seat and thing not in self.enemies]

    @cached_property
    def ally_at_lever(self) -> bool:
        return any(chebyshev(ally.pos, self.lever.pos) == 1 for ally in self.allies)

    @cached_property
    def lever_favours_us(self) -> bool:
        return self.lever.state == "north" and self.ally_at_lever and not self.enemy_at_lever

    @cached_property
    def seats(self) -> set[Pos]:
        return {thing.pos for thing in self.others if thing.kind in ("cart", "cart-back")}

    @cached_property
    def dangerous_rail(self) -> set[Pos]:
        return set(self.view.marked("dangerous-rail"))

    @cached_property
    def ways(self) -> dict[Pos, str]:
        """To every tile of the platform that can be walked to, round vampires and carts."""
        tunnels = set(self.stage.map.find(arena.TUNNEL))
        return self.board.routes(self.you.pos, FAR, self.teammates | self.seats | tunnels)

    @cached_property
    def walkways(self) -> dict[Pos, str]:
        """Those that fit in this round."""
        return {pos: route for pos, route in self.ways.items() if len(route) <= self.view.steps}
