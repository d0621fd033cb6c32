"""A route that takes several turns. The screen walks it a turn at a time, so it is exactly what was drawn."""

from math import ceil
from typing import NamedTuple

from bc_client.grammar import counted
from bc_client.screen.game.route import solid_things, steps_this_turn, tiles_along, ways_to_targets
from bc_client.words.danger import hazards_at, is_hostile, tiles_in_reach
from bc_client.words.wording import damage_taken, prize_at, with_article
from bc_shared.board import Board
from bc_shared.grid import Pos
from bc_shared.view import View

LONGEST_WAIT = 10  # turns


class Journey(NamedTuple):
    goal: Pos
    start: Pos
    letters: str
    seeks: bool = False  # it is made to find a target, and ends at the first
    waits: int = 0  # turns of standing still, in place of a route

    def summary(self, view: View) -> str:
        if self.waits:
            return f"Wait up to {self.waits} turns"
        turns = max(1, ceil(len(self.letters) / max(1, view.steps)))
        route = f"To {name}:" if (name := prize_at(view, self.goal)) else "Route of"
        return f"{route} {len(self.letters)} steps, about {counted(turns, 'turn')}"

    def next_leg(self, board: Board, view: View) -> str:
        """As far along as is open. It ends short of a tile that is watched or in reach, if there is one that is not."""
        solid, tiles = solid_things(board, view), tiles_along(self.start, self.letters[: view.steps])
        if self.goal not in solid and (last := steps_this_turn(board, view, self.start, view.steps, self.goal)):
            if board.walkable(self.goal):
                return last if any(pos in solid for pos in tiles) else self.letters
            return last
        tiles = tiles[: next((index for index, pos in enumerate(tiles) if pos in solid), len(tiles))]
        safe = [index for index, pos in enumerate(tiles, 1) if not is_unsafe(board, view, pos)]
        return self.letters[: max(safe, default=len(tiles))]

    def after(self, leg: str) -> "Journey | None":
        """None once it is done."""
        if self.waits:
            return self._replace(waits=self.waits - 1) if self.waits > 1 else None
        if not self.letters.startswith(leg) or (end := tiles_along(self.start, leg)[-1]) == self.goal:
            return None
        return self._replace(start=end, letters=self.letters[len(leg) :])

    def reason_to_stop(self, board: Board, before: View, view: View) -> str:
        """Whatever there is to decide, as a turn opens."""
        # Whoever has his next move shown is no surprise: the way on is checked against it.
        you, known = view.you, {thing.id for thing in before.things} | {path.id for path in view.hud.paths}
        if you is None or damage_taken(board.legend, view):
            return "you are hurt"
        if you.pos != self.start:
            return "you were held up"
        if is_unsafe(board, view, you.pos):
            return "you would be seen here" if you.pos in view.marked("watched") else "you can be struck here"
        for thing in view.things:
            if thing.id not in known and thing is not you and is_hostile(look := board.look(thing), thing):
                return f"{with_article(look.name)} is in sight"
        solid = solid_things(board, view)
        ways = ways_to_targets(board, view, you.pos, view.steps) if self.waits or self.seeks else ()
        if self.waits:
            is_healed = before.you and before.you.hp < you.hp == board.look(you).hp
            is_new = len(ways) > len(ways_to_targets(board, before, you.pos, view.steps))
            return "you are fully healed" if is_healed else "a target is in reach" * is_new
        if any(pos in solid for way in ways for pos in tiles_along(you.pos, way)):  # a creature, and not the chalice
            return "a target is in reach"
        if self.goal in solid and steps_this_turn(board, view, you.pos, view.steps, self.goal):
            return "you have arrived"
        if not (leg := self.next_leg(board, view)):
            return "the way is barred" if self.letters else "you have arrived"
        end = tiles_along(you.pos, leg)[-1]
        return "the way on is not safe" if is_unsafe(board, view, end) else ""


def is_unsafe(board: Board, view: View, pos: Pos) -> bool:
    return pos in view.marked("watched") or pos in tiles_in_reach(board, view) or bool(hazards_at(board, view, pos))
