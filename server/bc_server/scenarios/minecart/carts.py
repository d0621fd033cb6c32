"""Carts on the move: riders, scooping and Hop In."""

from typing import NamedTuple

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart.arena import survey
from bc_server.scenarios.minecart.rules import CART_SPACING, COVER, SLIDE, Mine, fighter
from bc_server.scenarios.minecart.vampires import displace, knock_prone
from bc_shared.grid import Pos, manhattan, step


class Cart(NamedTuple):
    """Whoever stands on one of its tiles is riding it."""

    front: Creature
    back: Creature

    @property
    def column(self) -> int:
        return self.front.pos[0]

    @property
    def seats(self) -> tuple[Pos, Pos]:
        return self.front.pos, self.back.pos


def build_cart(mine: Mine, front: Pos) -> None:
    leader = mine.spawn("cart", front, hp=0, solid=False)
    mine.spawn("cart-back", step(front, "W"), hp=0, solid=False, link=leader.id)


def carts(mine: Mine) -> list[Cart]:
    """Front first."""
    found = [Cart(mine.creatures.by_id[back.link], back) for back in mine.creatures.of_kind("cart-back")]
    return sorted(found, key=lambda cart: -cart.column)


def seats(mine: Mine) -> list[Pos]:
    return [part.pos for part in mine.creatures.of_kind("cart", "cart-back")]


def riders(mine: Mine, cart: Cart) -> list[Creature]:
    return [mine.creatures.at[seat] for seat in cart.seats if seat in mine.creatures.at]


def cover(mine: Mine, vampire: Creature) -> int:
    return COVER if vampire.pos in seats(mine) else 0


def open_plumes(mine: Mine) -> list[Pos]:
    """The plumes that no cart covers."""
    return [plume.pos for plume in mine.creatures.of_kind("plume") if plume.pos not in seats(mine)]


def advance(mine: Mine, cart: Cart, to: Pos) -> None:
    """Roll one tile on, with its riders, scooping up whoever stands there."""
    aboard, in_the_way = riders(mine, cart), mine.creatures.at.get(to)
    if in_the_way and len(aboard) == len(cart.seats):
        _knock_aside(mine, in_the_way)
    elif in_the_way:
        mine.tell("scoop", in_the_way)
        fighter(mine, in_the_way).halted = True
    was = cart.front.pos
    for rider in aboard:
        # A newcomer takes the front seat, and whoever had it ends up in the back.
        displace(mine, rider, to if rider.pos == was and to not in mine.creatures.at else was)
    mine.move(cart.front, to)
    mine.move(cart.back, was)


def _knock_aside(mine: Mine, vampire: Creature) -> None:
    arena, plumes = survey(mine.board), open_plumes(mine)
    free = [pos for pos in arena.platform if pos not in arena.rail and mine.is_free(pos)]
    mine.tell("run-down", vampire)
    displace(mine, vampire, min(free, key=lambda pos: (pos in plumes, manhattan(pos, vampire.pos))))
    knock_prone(mine, vampire)


def hop_in(mine: Mine, vampire: Creature) -> bool:
    """Call it when a vampire has stepped or been pushed onto a tile. Returns whether that was a Hop In."""
    if not fighter(mine, vampire).may_hop or vampire.pos not in seats(mine):
        return False
    fighter(mine, vampire).may_hop = False
    fighter(mine, vampire).halted = True
    mine.tell("hop", vampire)
    train = carts(mine)
    boarded = next(place for place, cart in enumerate(train) if vampire.pos in cart.seats)
    for _ in range(SLIDE):
        first = boarded
        while first and train[first - 1].column - train[first].column <= CART_SPACING:
            first -= 1
        if step(train[first].front.pos, "E") == survey(mine.board).split:
            break
        mine.beat += 1
        for cart in train[first : boarded + 1]:
            advance(mine, cart, step(cart.front.pos, "E"))
    return True
