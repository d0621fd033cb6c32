"""The ritual's standing orders, and the careful bot that chooses among them."""

from collections.abc import Iterator
from functools import cached_property

from bc_server.bots.memory import Memory, least_searched
from bc_server.bots.tactics import Cost, Option, Tactics
from bc_shared.board import FAR
from bc_shared.grid import Pos, manhattan, within
from bc_shared.orders import Order
from bc_shared.view import Chalice, Thing, View

BLOOD = 10.0  # steps that one blood is worth
LONGEST_STALK = 40  # steps; prey behind more wall than this is left alone
SCENT_TURNS = 6  # how long prey that slipped out of sight is still followed


class RitualTactics(Tactics):
    open_ended = ("hunt", "explore")

    @classmethod
    def notice(cls, memory: Memory, view: View) -> None:
        super().notice(memory, view)
        prey = [thing for thing in view.things if thing.kind == "peasant"]
        if prey and (you := view.you):
            nearest = min(prey, key=lambda thing: manhattan(thing.pos, you.pos))
            memory.notes.update(prey_x=nearest.x, prey_y=nearest.y, prey_turn=view.turn)

    def play(self) -> Order:
        if self.should_bank():
            return self.go_home()
        if self.threats and self.you.hp * 2 < self.board.look(self.you).hp:
            return self.rest()
        return self.hunt()

    def follow(self, command: str, at: Pos | None) -> Order:
        if command == "hunt" and self.is_time_to_pour():
            return self.go_home()
        orders = {"hunt": self.hunt, "chalice": self.go_home, "explore": self.explore, "rest": self.rest}
        return orders[command]() if command in orders else super().follow(command, at)

    def finished(self, command: str, at: Pos | None) -> str:
        if command == "hunt" and self.you.blood and self.party_has_enough():
            return "the party holds enough blood; take it to the chalice"
        if command == "hunt" and self.dawn_is_close():
            return "dawn is close; there is just time to get home"
        if command == "chalice" and not self.you.blood and self.steps_home <= self.view.steps:
            return "you are home, with nothing left to pour"
        if command == "explore" and self.prey:
            return "there is a peasant in sight"
        if command == "rest" and self.you.hp >= self.board.look(self.you).hp:
            return "you are fully healed"
        return super().finished(command, at)

    def hunt(self) -> Order:
        goal = self.quarry() or self.unsearched()
        cost = self.board.distances_to(goal).__getitem__
        return self.best(self.advances(cost), self.drinks(lambda pos: min(cost(pos), cost(self.you.pos), 3)))

    def explore(self) -> Order:
        return self.travel(self.unsearched())

    def rest(self) -> Order:
        return self.best(self.advances(lambda pos: 0), self.drinks(lambda pos: 0))

    def go_home(self) -> Order:
        haste = 4 if self.dawn_is_close() else 1
        distances = self.board.distances_to(self.home)

        def cost(pos: Pos) -> float:
            return haste * distances[pos]

        pours = (
            (fuss + self.risk(pos) - BLOOD * (self.you.blood + 1), route)
            for pos, fuss, route in self.approaches(self.home)
            if self.you.blood
        )
        return self.best(self.advances(cost), pours, () if self.party_has_enough() else self.drinks(cost))

    def drinks(self, cost: Cost) -> Iterator[Option]:
        """Walk up, drink all there is time for, and use what is left to step somewhere safe."""
        for peasant in self.prey:
            for pos, fuss, route in self.approaches(peasant.pos):
                sips = min(peasant.blood, self.view.steps - len(route) + 1)
                steps = route + route[-1] * (sips - 1)
                afterwards = self.board.routes(pos, self.view.steps - len(steps), self.obstacles | self.teammates)
                for end, away in afterwards.items():
                    yield cost(end) + fuss + self.risk(end) - BLOOD * sips, steps + away

    def quarry(self) -> Pos | None:
        """The nearest peasant that no teammate is clearly better placed for, or where one just was."""
        here = self.you.pos
        choices = []
        for peasant in self.prey:
            distances = self.board.distances_to(peasant.pos)
            mine = distances.up_to(LONGEST_STALK, here)
            if mine < FAR and not any(distances.up_to(mine - 3, mate) < FAR for mate in self.teammates):
                choices.append((mine + self.risk(peasant.pos) - peasant.blood, peasant.pos))
        if choices:
            return min(choices)[1]
        notes = self.memory.notes
        if self.view.turn - notes.get("prey_turn", -FAR) <= SCENT_TURNS:
            last_seen = notes["prey_x"], notes["prey_y"]
            reachable = self.board.distances_to(last_seen).up_to(LONGEST_STALK, here) < FAR
            if reachable and not within(self.view.sight, last_seen):
                return last_seen
        return None

    def unsearched(self) -> Pos:
        return least_searched(self.board, self.memory, self.view, self.you.pos)

    def is_time_to_pour(self) -> bool:
        return self.you.blood > 0 and (self.party_has_enough() or self.dawn_is_close())

    def should_bank(self) -> bool:
        is_passing_by = self.you.blood >= 4 + self.steps_home // 2
        return is_passing_by or (self.you.blood > 0 and (self.party_has_enough() or self.dawn_is_close()))

    def party_has_enough(self) -> bool:
        return self.lacking <= 0

    def dawn_is_close(self, margin: float = 2) -> bool:
        return bool(self.you.blood) and self.turns_left <= 1.2 * self.turns_home + margin

    @property
    def lacking(self) -> int:
        return self.chalice.goal - self.chalice.blood - sum(info.blood for info in self.view.party)

    @property
    def turns_left(self) -> int:
        return self.board.legend.dawn - self.view.turn + 1

    @property
    def turns_home(self) -> float:
        return self.steps_home / max(self.view.steps, 1)

    @property
    def home(self) -> Pos:
        return self.chalice.x, self.chalice.y

    @cached_property
    def chalice(self) -> Chalice:
        assert self.view.chalice is not None, "the ritual always has a chalice"
        return self.view.chalice

    @cached_property
    def steps_home(self) -> int:
        return self.board.distances_to(self.home)[self.you.pos]

    @cached_property
    def prey(self) -> list[Thing]:
        edible = [thing for thing in self.others if self.board.look(thing).touch == "drink"]
        return sorted(edible, key=lambda thing: manhattan(thing.pos, self.you.pos))[:6]
