"""What the bloodlines' powers do in the crypt, where there is nobody to hide from."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from bc_server.bots.curfew.street import charged_through, cloud
from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.scenarios.chronicle.rules import CryptNight
from bc_server.scenarios.curfew.powers import Aims, power
from bc_server.scenarios.curfew.rules import Cloud
from bc_server.scenarios.queen.body import TORSO
from bc_server.scenarios.queen.vampires import enter
from bc_shared.grid import DIRECTIONS, Pos, box_around, manhattan, step, tiles_in
from bc_shared.orders import Step
from bc_shared.view import ActionOffer

VERMIN = ("roach", "egg", "seep")


def mist(fight: CryptNight) -> frozenset[Pos]:
    radius = fight.rules.powers.mist_radius
    clouds = (each for each in fight.state.clouds if each.last_turn >= fight.turn)
    return frozenset[Pos]().union(*(cloud(fight.board, each.centre, radius) for each in clouds))


def choke_vermin(fight: CryptNight) -> None:
    tiles = mist(fight)
    for creature in fight.creatures.of_kind(*VERMIN):
        if creature.pos in tiles:
            fight.tell("chokes", creature)
            fight.remove(creature)


def _fly(fight: CryptNight, vampire: Creature, flight: Step) -> None:
    if flight.pos in fight.creatures.at:
        vampire.blood += flight.blood
        fight.tell("no-landing", vampire, private=True)
    else:
        fight.tell("fly", vampire)
        fight.move(vampire, flight.pos)


def _landings(fight: CryptNight, vampire: Creature) -> Iterator[Pos]:
    reach = fight.rules.powers.flight
    near = tiles_in(box_around(vampire.pos, reach))
    return (pos for pos in near if manhattan(pos, vampire.pos) <= reach and fight.is_free(pos))


def _call_mist(fight: CryptNight, vampire: Creature, cast: Step) -> None:
    fight.state.clouds.append(Cloud(cast.pos, fight.turn + fight.rules.powers.mist_turns - 1))
    fight.tell("mist", vampire)


def _hold(fight: CryptNight, vampire: Creature, gaze: Step) -> None:
    fight.state.held_on = fight.turn
    fight.tell("hold", vampire)


def _her_torso(fight: CryptNight, vampire: Creature) -> Iterator[Pos]:
    return (torso.pos for torso in fight.creatures.of_kind(TORSO))


def _is_clear(fight: CryptNight, pos: Pos) -> bool:
    other = fight.creatures.at.get(pos)
    return fight.board.walkable(pos) and (other is None or other.kind in VERMIN)


def _charge(fight: CryptNight, wolf: Creature, run: Step) -> None:
    fight.tell("charge", wolf)
    for pos in charged_through(wolf.pos, run.pos):
        if not _is_clear(fight, pos):
            return
        enter(fight, wolf, pos)
        fight.move(wolf, pos)


def _runs(fight: CryptNight, vampire: Creature) -> Iterator[Pos]:
    for letter in DIRECTIONS:
        at = vampire.pos
        for _ in range(fight.rules.powers.charge):
            if not _is_clear(fight, at := step(at, letter)):
                break
            yield at


def _here(name: str, effect: Callable[[CryptNight, Creature, Step], None], aims: Aims | None, about: str) -> Action:
    usual = power(name, effect, aims)

    def offer(fight: CryptNight, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
        offered = usual.offer(fight, vampire, terms)
        return offered and replace(offered, about=f"for {offered.blood} blood, {about}")

    return Action(usual.terms, usual.effect, offer)


CRYPT_POWERS = (
    _here("bat", _fly, _landings, "first fly over anything, then go on with the steps left"),
    _here("mist", _call_mist, None, "a cloud that kills the roaches, eggs and seeps that stop in it"),
    _here("mesmer", _hold, _her_torso, "the Queen loses this turn: she neither moves, lays nor heals"),
    _here("wolf", _charge, _runs, "first charge in a line, over roaches; a blow after it counts double"),
)
