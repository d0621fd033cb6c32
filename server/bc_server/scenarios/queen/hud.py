"""What the side panel says of the fight. It tells only what the seat can see, and what the map always showed."""

from collections.abc import Sequence

from bc_server.scenarios.queen.body import LEG, NEUTRAL, TORSO, Queen, bearing
from bc_server.scenarios.queen.bombs import Burning, chain_from
from bc_server.scenarios.queen.cycle import NEST
from bc_server.scenarios.queen.forecast import Forecast
from bc_server.scenarios.queen.gaits import AWAY, FAVOURED, is_pursuing
from bc_server.scenarios.queen.hall import den, places
from bc_server.scenarios.queen.legend import COMPASS
from bc_server.scenarios.queen.rules import CYCLE_TURNS, Fight
from bc_shared.grid import manhattan
from bc_shared.view import Gauge, Hud, Mark, Thing

TOO_LATE = 4  # from this turn of the cycle on, a red Queen is likely to heal before she is caught


def hud(fight: Fight, seat: int, seen: Sequence[Thing], coming: Forecast | None) -> Hud:
    queen, marks = Queen.of(fight), (*_blast_zone(fight, seen), *_landings(coming))
    kinds = {thing.kind for thing in seen}
    if queen is None:
        return Hud((Gauge("Queen slain", 1, 1, "gold", "queen-slain"),), marks=marks)
    if kinds.isdisjoint((TORSO, LEG)):
        start = den(fight.stage.map)
        ways = (COMPASS[bearing(you.pos, start)] for you in seen if seat and you.seat == seat)
        notes = tuple(f"Her den lies to the {way}." for way in ways)
        return Hud((Gauge("Queen slain", 0, 1, "gold", "queen-slain"),), notes, (*marks, Mark("den", (start,))))
    turn = queen.turn
    cycle = Gauge("Cycle turn", turn, CYCLE_TURNS, "yellow", "cycle-turn")
    if TORSO not in kinds:
        return Hud((cycle,), (f"Cycle ends {when(turn)}",), marks)
    # How low the torso hangs shows how many legs are cut, even those out of sight.
    cut = Gauge("Legs cut", queen.legs_cut, len(NEUTRAL), "red", "legs-cut")
    outlook = f"{'Heals' if queen.is_red else 'Lays'} {when(turn)}; {_leaning(queen, turn, coming)}"
    return Hud((cut, cycle), (outlook, _advice(queen, turn, "mimic" in kinds)), marks)


def when(turn: int) -> str:
    return "this turn" if turn == CYCLE_TURNS else f"in {CYCLE_TURNS - turn + 1} turns"


def _leaning(queen: Queen, turn: int, coming: Forecast | None) -> str:
    if turn == CYCLE_TURNS and not (queen.is_red or queen.fight.rules.skitterer):
        return "rests"
    if coming and coming.stamps:
        return "stamps"
    if coming and coming.stays:
        return "is stuck"
    if is_pursuing(queen):
        return "pursues"
    favoured = FAVOURED[turn - 1]
    return "flees" if favoured == AWAY else f"goes {'/'.join(favoured)}"


def _advice(queen: Queen, turn: int, has_mimics: bool) -> str:
    whole = len(queen.legs) - queen.legs_cut
    if queen.is_red:
        return "Strike her red torso q!"
    nests = places(queen.fight.stage.map, NEST)
    if any(manhattan(nest, queen.torso.pos) <= CYCLE_TURNS - turn + 1 for nest in nests):
        return "Keep her from the nest n!"
    if whole > 1:
        return "Mimic beside an L? Crank w." if has_mimics else "Cut each L: step into it."
    if turn >= TOO_LATE:
        return "Wait for the next cycle."
    return "Cut the last leg now!" if whole else "Strike any leg once more!"


def _landings(coming: Forecast | None) -> list[Mark]:
    marks = [Mark("footfall", coming.footfalls), Mark("stamp", coming.stamps)] if coming else []
    return [mark for mark in marks if mark.tiles]


def _blast_zone(fight: Fight, seen: Sequence[Thing]) -> tuple[Mark, ...]:
    bombs = [thing for thing in seen if thing.kind == "bomb"]
    lit = [bomb.pos for bomb in bombs if bomb.state == Burning.state]
    return (Mark("bomb:blast", tuple(chain_from(fight.board, lit, [bomb.pos for bomb in bombs]))),) if lit else ()
