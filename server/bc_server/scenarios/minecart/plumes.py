"""Lava plumes: earned by a critical, placed with the next order, and cool by the round's end."""

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart.arena import survey
from bc_server.scenarios.minecart.attacks import Hit, land
from bc_server.scenarios.minecart.rules import BURST, PLUME_DAMAGE, Mine, fighter
from bc_server.scenarios.minecart.sides import by_priority, enemies
from bc_server.scenarios.minecart.vampires import retire
from bc_shared.grid import Pos, chebyshev, letters_between, manhattan


def plume_sites(mine: Mine) -> list[Pos]:
    taken = {creature.pos for creature in mine.creatures}
    return [pos for pos in survey(mine.board).platform if pos not in taken]


def erupt_plumes(mine: Mine) -> None:
    for owner in by_priority(mine):
        chosen = next((step.pos for step in mine.orders.get(owner.seat, ()) if step.verb == "plume"), None)
        while fighter(mine, owner).plumes and (site := _site(mine, owner, chosen)):
            fighter(mine, owner).plumes -= 1
            _erupt(mine, owner, site)


def _site(mine: Mine, owner: Creature, chosen: Pos | None) -> Pos | None:
    """The chosen tile if it is still free; otherwise the nearest to an enemy, sparing friends if it can."""
    sites, foes = plume_sites(mine), enemies(mine, owner.seat)
    if chosen in sites:
        return chosen
    friends = [vampire for vampire in mine.vampires() if vampire not in foes]

    def drawbacks(site: Pos) -> tuple[int, int]:
        return min(manhattan(site, foe.pos) for foe in foes), sum(chebyshev(site, v.pos) <= BURST for v in friends)

    return min(sites, key=drawbacks) if sites and foes else None


def _erupt(mine: Mine, owner: Creature, site: Pos) -> None:
    mine.spawn("plume", site, hp=0, solid=False)
    mine.credit(owner, "Plumes")
    mine.tell("plume", owner, at=site, radius=BURST)
    caught = [v for v in by_priority(mine) if chebyshev(v.pos, site) <= BURST and v.pos in survey(mine.board).platform]
    # A diagonal is written across first, so its last letter is the vertical one.
    land(mine, [Hit("plume", v, owner, PLUME_DAMAGE, letters_between(site, v.pos)[-1], 1) for v in caught])


def cool_plumes(mine: Mine) -> None:
    for plume in mine.creatures.of_kind("plume"):
        retire(mine, plume)
