"""The cart phase: runners go round a loop while the empty carts move up."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart import dice
from bc_server.scenarios.minecart.arena import CACHE, GAP, LAVA, STALACTITES, Loop, survey
from bc_server.scenarios.minecart.carts import Cart, advance, carts, cover, riders, seats
from bc_server.scenarios.minecart.lever import loop_taken
from bc_server.scenarios.minecart.rules import FORTITUDE, REFLEX, SLIDE, STALACTITE_DAMAGE, Mine, fighter
from bc_server.scenarios.minecart.vampires import slay, slay_if_spent, wound
from bc_shared.grid import Pos, beside


@dataclass
class Journey:
    cart: Cart
    ahead: deque[Pos]  # a runner's ends at the split until its loop is decided
    last_column: int
    loop: Loop | None = None


def dangerous_rail(mine: Mine) -> list[Pos]:
    """The bare rail from which a cart would take a vampire round a loop."""
    hindmost, covered = carts(mine)[-1].column, seats(mine)
    return [pos for pos in survey(mine.board).rail if pos[0] > hindmost and pos not in covered]


def runners(mine: Mine) -> list[Cart]:
    """Every loaded or off-platform cart, and all those ahead of one."""
    rail, train = survey(mine.board).rail, carts(mine)
    on_the_line = [vampire.pos[0] for vampire in mine.vampires() if vampire.pos in rail]
    count = sum(cart.column > rail[-1][0] for cart in train)
    for column in on_the_line:
        # A vampire loads the first cart whose back is not already past them.
        behind = [place for place, cart in enumerate(train, 1) if cart.back.pos[0] <= column]
        count = max([count, *behind[:1]])
    return train[:count]


def run_carts(mine: Mine) -> None:
    """All roll at once, a tile a beat, so that players see them run as a train."""
    mine.next_scene()
    journeys = _timetable(mine)
    while any(journey.ahead for journey in journeys):
        met_something = False
        for place, journey in enumerate(journeys):
            if journey.ahead and _line_is_clear(mine, journey, journeys, place):
                met_something |= _roll_on(mine, journey)
        mine.beat += 1
        if met_something:
            mine.next_scene()


def _timetable(mine: Mine) -> list[Journey]:
    arena, train, running = survey(mine.board), carts(mine), len(runners(mine))
    row = arena.split[1]
    journeys = []
    for place, cart in enumerate(train):
        if place < running:
            last, stop = arena.arrival_column(running - place - 1), arena.split[0]
        else:
            last = stop = arena.queue_column(place - running) + (SLIDE if place == running else 0)
        journeys.append(Journey(cart, deque((x, row) for x in range(cart.column + 1, stop + 1)), last))
    return journeys


def _line_is_clear(mine: Mine, journey: Journey, journeys: list[Journey], place: int) -> bool:
    """Carts keep a tile apart and in order, though one loop is longer than the other."""
    next_two = list(islice(journey.ahead, 2))
    junction = survey(mine.board).junction
    if junction in next_two and place and junction in journeys[place - 1].ahead:
        return False
    return not any(seat in next_two for other in journeys if other is not journey for seat in other.cart.seats)


def _roll_on(mine: Mine, journey: Journey) -> bool:
    """Returns whether something happened to a rider."""
    arena, to = survey(mine.board), journey.ahead.popleft()
    advance(mine, journey.cart, to)
    if to == arena.split:
        name = loop_taken(mine)
        journey.loop = arena.loops[name]
        journey.ahead += journey.loop.tiles
        journey.ahead += [pos for pos in arena.rail if pos[0] <= journey.last_column]
        for rider in riders(mine, journey.cart):
            mine.credit(rider, "Rides")
            mine.tell("ride", rider, detail=name)
    elif journey.loop and to in journey.loop.sights and (aboard := riders(mine, journey.cart)):
        for rider in aboard:
            _MEETINGS[journey.loop.sights[to]](mine, rider)
        return True
    return False


def _pass_cache(mine: Mine, rider: Creature) -> None:
    if not fighter(mine, rider).has_barrel:
        fighter(mine, rider).has_barrel = True
        mine.tell("barrel", rider)


def _pass_stalactites(mine: Mine, rider: Creature) -> None:
    if dice.attack(mine, "stalactites", None, rider, REFLEX, cover(mine, rider)).hit:
        wound(mine, rider, STALACTITE_DAMAGE, "stalactites")
        slay_if_spent(mine, rider, "stalactites")


def _jump_gap(mine: Mine, rider: Creature) -> None:
    if not dice.attack(mine, "broken track", None, rider, FORTITUDE).hit:
        mine.tell("clear", rider)
        return
    if lava := next((pos for pos in beside(rider.pos) if mine.board.glyph(pos) == LAVA), None):
        mine.move(rider, lava)
    slay(mine, rider, "broken track")


_MEETINGS = {CACHE: _pass_cache, STALACTITES: _pass_stalactites, GAP: _jump_gap}
