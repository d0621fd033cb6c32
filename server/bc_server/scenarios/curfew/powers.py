"""The four bloodlines' powers. Each is an action with its bloodline's name."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.scenarios.curfew.rules import BLOODLINES, Cloud, Curfew, TownRules
from bc_server.scenarios.curfew.townsfolk import Entranced, fog, vision_of
from bc_server.scenarios.curfew.vampires import hurt
from bc_server.scenarios.ritual.rules import Night
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR
from bc_shared.grid import DIRECTIONS, Pos, box_around, chebyshev, letters_between, manhattan, step, tiles_in
from bc_shared.orders import Step
from bc_shared.sight import Vision
from bc_shared.trails import displacement
from bc_shared.view import ActionOffer

Aims = Callable[[Any, Creature], Iterator[Pos]]


def bloodline(night: Night, seat: int) -> str:
    return BLOODLINES.picked_by(seat, night.seats[seat - 1].loadout.choices)


def terms_of(name: str, rules: TownRules) -> ActionOffer:
    powers = rules.powers
    price = f"for {powers.cost} blood"
    terms = ActionOffer(name, "f", "", blood=powers.cost, aimed=True)
    if name == "bat":
        about = (
            f"{price}, first fly over anything, and knights lose sight of you. "
            f"You then have {powers.flight} steps less the tiles flown"
        )
        return replace(terms, about=about, leap=powers.flight, final=True)
    if name == "wolf":
        about = (
            f"{price}, first charge up to {powers.charge} tiles in a line, dealing {powers.charge_damage} to enemies"
        )
        return replace(terms, about=about, leap=powers.charge + 1, final=True)
    if name == "mist":
        about = f"{price}, a cloud for {powers.mist_turns} turns: nobody in it sees or is seen, and no scream leaves it"
        return replace(terms, about=about, range=powers.mist_range, radius=powers.mist_radius)
    about = (
        f"{price}, a peasant or knight is blind and follows you for {powers.mesmer_turns} turns; one of each. "
        "The peasant refills quickly"
    )
    return replace(terms, about=about, range=powers.mesmer_range)


def _fly(night: Curfew, vampire: Creature, flight: Step) -> None:
    if flight.pos in night.creatures.at:
        vampire.blood += flight.blood
        night.tell("no-landing", vampire, private=True)
        return
    night.tell("fly", vampire)
    night.move(vampire, flight.pos)
    night.state.watching = {knight: whom for knight, whom in night.state.watching.items() if whom != vampire.id}


def _landings(night: Curfew, vampire: Creature) -> Iterator[Pos]:
    """Only where a way leads home, so that nobody is stranded behind a wall with no blood to fly back."""
    reach, home = night.rules.powers.flight, night.board.distances_to(survey(night.board).chalice)
    for pos in tiles_in(box_around(vampire.pos, reach)):
        is_free = not night.board.blocked[pos] and pos not in night.creatures.at
        if is_free and manhattan(pos, vampire.pos) <= reach and 0 < home[pos] < FAR:
            yield pos


def _call_mist(night: Curfew, vampire: Creature, cast: Step) -> None:
    night.state.clouds.append(Cloud(cast.pos, night.turn + night.rules.powers.mist_turns - 1))
    night.tell("mist", vampire)
    mist, by_id = fog(night), night.creatures.by_id
    for knight in night.creatures.of_kind("knight"):
        watched = by_id.get(night.state.watching.get(knight.id, 0))
        # He has his eye on where it stood as the turn began, which is what the forecast can know.
        if watched and not vision_of(night, knight).sees(night.board, knight.pos, _start_of(watched), mist):
            del night.state.watching[knight.id]


def _start_of(creature: Creature) -> Pos:
    dx, dy = displacement(creature.trail)
    return creature.pos[0] - dx, creature.pos[1] - dy


def _entrance(night: Curfew, vampire: Creature, gaze: Step) -> None:
    thrall = night.creatures.by_id.get(gaze.target)
    if thrall is None:
        vampire.blood += gaze.blood
        night.tell("spent", vampire, at=gaze.pos, private=True)
        return
    for other in night.creatures.of_kind(thrall.kind):
        if isinstance(other.activity, Entranced) and other.activity.master == vampire.seat:
            other.begin(replace(other.activity, last_turn=night.turn))  # or a flock would feed its keeper at home
    thrall.begin(Entranced(vampire.seat, night.turn + night.rules.powers.mesmer_turns - 1))
    night.state.watching.pop(thrall.id, None)
    night.tell("entrance", vampire, thrall)


def _the_living(night: Curfew, vampire: Creature) -> Iterator[Pos]:
    near = night.rules.powers.mesmer_range + night.rules.vampire.move
    return (npc.pos for npc in night.creatures.of_kind("peasant", "knight") if chebyshev(npc.pos, vampire.pos) <= near)


def _charge(night: Curfew, wolf: Creature, run: Step) -> None:
    night.tell("charge", wolf)
    for letter in letters_between(wolf.pos, run.pos):
        ahead = step(wolf.pos, letter)
        if not night.board.walkable(ahead):
            return  # another wolf has shoved this one off its line
        if (other := night.creatures.at.get(ahead)) and not other.seat and other.kind != "peasant":
            hurt(night, wolf, other, night.rules.powers.charge_damage)
        if other and other in night.creatures:
            # With no room at either side, it is dragged under and left behind.
            sides = (step(ahead, side) for side in ("NS" if letter in "EW" else "WE"))
            night.move(other, next(filter(night.is_free, sides), wolf.pos))
        night.move(wolf, ahead)


def _runs(night: Curfew, vampire: Creature) -> Iterator[Pos]:
    for letter in DIRECTIONS:
        at = vampire.pos
        for _ in range(night.rules.powers.charge):
            if not night.board.walkable(at := step(at, letter)):
                break
            yield at


def power(name: str, effect: Callable[[Any, Creature, Step], None], aims: Aims | None = None) -> Action:
    """It is offered to everyone, and even when it cannot be paid for, so that its key can say why not."""

    def use(night: Curfew, vampire: Creature, chosen: Step) -> None:
        night.credit(vampire, "Powers")
        effect(night, vampire, chosen)

    def offer(night: Curfew, vampire: Creature, _: ActionOffer) -> ActionOffer | None:
        terms, sight = terms_of(name, night.rules), Vision(night.rules.vampire.vision)
        if aims is None:
            return terms
        targets = tuple(pos for pos in aims(night, vampire) if sight.sees(night.board, vampire.pos, pos))
        return replace(terms, targets=targets, origins=(vampire.pos,) if terms.leap else None)

    return Action(terms_of(name, TownRules()), use, offer)


def _for_its_bloodline(action: Action) -> Action:
    def offer(night: Curfew, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
        return action.offer(night, vampire, terms) if bloodline(night, vampire.seat) == terms.name else None

    return Action(action.terms, action.effect, offer)


BAT = power("bat", _fly, _landings)
ANYONES_POWERS = (
    BAT,
    power("mist", _call_mist),
    power("mesmer", _entrance, _the_living),
    power("wolf", _charge, _runs),
)
POWERS = tuple(map(_for_its_bloodline, ANYONES_POWERS))
