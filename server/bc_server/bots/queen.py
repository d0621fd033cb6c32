"""Standing orders and bots for the Legged Queen: when to seek her out, and how to close in."""

from collections.abc import Iterator
from functools import cached_property

from bc_server.bots.memory import Memory
from bc_server.bots.queen_footwork import PARTS, QueenFootwork
from bc_server.bots.tactics import Cost, Option
from bc_server.scenarios.queen.cycle import NEST
from bc_server.scenarios.queen.hall import CRANK, places
from bc_server.scenarios.queen.legend import HER_BLOOD
from bc_server.scenarios.queen.rules import CYCLE_TURNS
from bc_server.scenarios.queen.vampires import CLOCKWISE, turned
from bc_shared.board import FAR
from bc_shared.grid import Pos, chebyshev, manhattan, step, within
from bc_shared.orders import Order
from bc_shared.view import Thing, View

FRESH = 15  # turns for which it matters that she was seen in a place, or missed there
HERDING_GAP = 6  # how far behind her a vampire who cannot reach her stands


class QueenTactics(QueenFootwork):
    @classmethod
    def notice(cls, memory: Memory, view: View) -> None:
        super().notice(memory, view)
        if part := next((thing for thing in view.things if thing.kind in PARTS), None):
            memory.notes.update(queen_x=part.x, queen_y=part.y, queen_turn=view.turn)
            memory.notes.setdefault("met_queen", view.turn)
        if any(event.kind == "shriek" for event in view.events):
            memory.notes["heard_shriek"] = view.turn
        if (you := view.you) and any(chebyshev(you.pos, den) <= 2 for den in view.marked("den")):
            memory.notes["den_turn"] = view.turn

    def play(self) -> Order:
        """A bot also drops everything when it hears that a friend has woken her."""
        if self.she_lives and (self.she_comes_next or "heard_shriek" in self.memory.notes):
            return self.go_for_her()
        return self.hunt() if self.pools else super().play()

    def finished(self, command: str, at: Pos | None) -> str:
        if command == "hunt" and self.she_lives:
            return "the Queen is in sight" if self.memory.notes.get("met_queen") == self.view.turn else ""
        if command == "explore" and self.parts:
            return "the Queen is in sight"
        return super().finished(command, at)

    def is_time_to_pour(self) -> bool:
        return not self.she_lives and super().is_time_to_pour()

    def hunt(self) -> Order:
        if self.she_lives and self.she_comes_next:
            return self.go_for_her()
        return self.best(self.advances(self.steps_to_nearest(self.pools))) if self.pools else super().hunt()

    def go_for_her(self) -> Order:
        if not self.parts:
            return self.travel(self.whereabouts())
        if self.is_fenced_off():
            herding = self.herding()
            return self.best(self.advances(herding), self.crankings(herding))
        wanted = [part for part in self.parts if self.worth(part)]
        near = self.steps_to_nearest(wanted or [part for part in self.parts if part.state != "red"] or self.parts)
        return self.best(self.advances(lambda pos: near(pos) + self.nest_neglect(pos)))

    def is_fenced_off(self) -> bool:
        """By walls, arrows, or mimics, which never move."""
        if mimics := {thing.pos for thing in self.others if thing.kind == "mimic"}:
            parts = {part.pos for part in self.parts}
            return parts.isdisjoint(self.board.routes(self.you.pos, FAR, mimics, until=parts))
        return not any(self.can_walk_to(part.pos) for part in self.parts)

    def whereabouts(self) -> Pos:
        """Where she last was, or else her den, or else anywhere that has not been searched."""
        notes, turn = self.memory.notes, self.view.turn
        leads = self.view.marked("den") if turn - notes.get("den_turn", -FAR) > FRESH else ()
        if turn - notes.get("queen_turn", -FAR) <= FRESH:
            last_seen = notes["queen_x"], notes["queen_y"]
            leads = leads if within(self.view.sight, last_seen) else (last_seen, *leads)
        return next(filter(self.can_walk_to, leads), self.unsearched())

    def nest_neglect(self, pos: Pos) -> float:
        """When she is about to lay near a nest, the place to be is between them."""
        torso = self.parts[0].pos
        turns_left = CYCLE_TURNS + 1 - self.view.gauge("cycle-turn")
        for nest in places(self.stage.map, NEST):
            if manhattan(torso, nest) <= min(turns_left, 3):
                return 30 * (manhattan(pos, nest) + manhattan(pos, torso) - manhattan(torso, nest))
        return 0

    def herding(self) -> Cost:
        """She backs away, so stand opposite the legs that have yet to meet a mimic."""
        torso = self.parts[0]
        lean = sum(part.x - torso.x for part in self.parts if part.state != "red")
        spot = torso.x + (HERDING_GAP if lean < 0 else -HERDING_GAP), self.you.y
        return lambda pos: abs(pos[0] - spot[0]) / 2

    def crankings(self, cost: Cost) -> Iterator[Option]:
        """Walk to a crank and turn it as often as pays."""
        for crank in places(self.stage.map, CRANK):
            for pos, fuss, route in self.approaches(crank):
                for turns in range(1, min(len(CLOCKWISE), self.view.steps - len(route) + 1) + 1):
                    gain = sum(map(self.worth, self.struck_by_mimics(turns)))
                    yield cost(pos) + fuss + self.risk(pos) - gain, route + route[-1] * (turns - 1)

    def struck_by_mimics(self, turns: int) -> list[Thing]:
        mimics = (thing for thing in self.others if thing.kind == "mimic")
        faced = {step(mimic.pos, turned(mimic.state, turn + 1)) for mimic in mimics for turn in range(turns)}
        return [thing for thing in self.others if thing.pos in faced]

    def steps_to_nearest(self, things: list[Thing]) -> Cost:
        distances = [self.board.distances_to(thing.pos) for thing in things]
        return lambda pos: min(to_thing[pos] for to_thing in distances)

    def can_walk_to(self, pos: Pos) -> bool:
        return self.board.distances_to(pos)[self.you.pos] < FAR

    @property
    def she_lives(self) -> bool:
        return not self.view.gauge("queen-slain")

    @property
    def she_comes_next(self) -> bool:
        """She is in sight, or her blood is all that the party still lacks."""
        return bool(self.parts) or self.lacking <= HER_BLOOD

    @cached_property
    def pools(self) -> list[Thing]:
        """Those still worth fetching."""
        if self.party_has_enough() or self.dawn_is_close():
            return []
        return [thing for thing in self.others if thing.kind == "pool" and self.can_walk_to(thing.pos)]
