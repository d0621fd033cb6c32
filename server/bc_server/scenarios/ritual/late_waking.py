"""The town that has run without vampires. If the plague has left too little blood in it, it is made good."""

from bc_server.scenarios.ritual.npcs import arrive
from bc_server.scenarios.ritual.rules import Night
from bc_server.scenarios.ritual.town import survey
from bc_shared.grid import Pos, box_around, tiles_in
from bc_shared.long_work import unhurried

GOALS_RESTOCKED = 2  # zombies and knights will cost the party some of it
PEASANTS_TO_A_ZOMBIE = 2


def restock(night: Night, streets: list[Pos], needed: int) -> None:
    """`needed` is the blood that must come from the townsfolk. A town that holds it is left as it is."""
    held = sum(creature.blood for creature in night.creatures)
    if held >= needed:
        return
    wanted = -(-(GOALS_RESTOCKED * needed - held) // night.rules.peasant.blood)
    # Newcomers would not outlive a turn in a swarm, so it goes first. A zombie that carries blood stays.
    zombies = [zombie for zombie in night.creatures.of_kind("zombie") if not zombie.blood]
    spared = (len(night.creatures.of_kind("peasant")) + wanted) // PEASANTS_TO_A_ZOMBIE
    for zombie in unhurried(night.rng.shuffled(zombies)[spared:]):
        night.remove(zombie)
    for pos in unhurried(_homes(night, streets)[:wanted]):
        arrive(night, "peasant", pos)


def _homes(night: Night, streets: list[Pos]) -> list[Pos]:
    """Free tiles, best first: streets that no zombie sees, other streets, and then the rest of the town.

    They are every other tile, so that however many are taken the town is not packed solid.
    """
    reach, zombies = night.rules.zombie.vision, unhurried(night.creatures.of_kind("zombie"), 1)
    watched = {pos for zombie in zombies for pos in tiles_in(box_around(zombie.pos, reach))}
    outside, starts = set(unhurried(streets)), night.stage.map.starts()
    town = (pos for ring in night.board.rings(survey(night.board).chalice) for pos in ring)
    free = [pos for pos in town if sum(pos) % 2 == 0 and night.is_free(pos) and pos not in starts]
    ranked: dict[tuple[bool, bool], list[Pos]] = {}
    for pos in unhurried(night.rng.shuffled(free)):
        ranked.setdefault((pos not in outside, pos in watched), []).append(pos)
    return [pos for rank in sorted(ranked) for pos in ranked[rank]]
