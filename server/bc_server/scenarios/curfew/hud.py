"""What a seat is shown of the town's guard. It tells only what that seat can see, and what everyone hears."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bc_server.scenarios.curfew.alarm import ALARM, turns_of_vanguard
from bc_server.scenarios.curfew.content import GUARDS, PREY, UNAWARE, AnyNight
from bc_server.scenarios.curfew.contents import contents, gifts_of, in_play, is_barred, kinds
from bc_server.scenarios.curfew.marching import paths_of
from bc_server.scenarios.curfew.rules import Curfew
from bc_server.scenarios.curfew.street import Street
from bc_server.scenarios.curfew.townsfolk import Entranced, is_on_guard
from bc_server.scenarios.ritual.rules import Night
from bc_server.scenarios.ritual.town import survey
from bc_shared.grid import Pos, beside, chebyshev, letters_between
from bc_shared.view import SPECTATOR, Gauge, Hud, Mark, SeatInfo, Thing

MOST_SUGGESTIONS = 8
VANGUARD_WARNING = 3  # turns


def as_seen_by(night: Curfew, seat: int, thing: Thing) -> Thing:
    if thing.state or thing.kind not in kinds(night, GUARDS):
        return thing
    own = [vampire.id for vampire in night.vampires() if seat in (vampire.seat, SPECTATOR)]
    return thing if is_on_guard(night, night.creatures.by_id[thing.id], own) else replace(thing, state=UNAWARE)


def warnings(street: Street, hazards: Iterable[Pos] = ()) -> dict[str, list[Pos]]:
    return {
        "watched": sorted(set[Pos]().union(*street.exposed.values())),
        "reach": sorted(set(hazards).union(*street.reach.values())),
    }


def hud(night: Curfew, seat: int, seen: Sequence[Thing], steps: int) -> Hud:
    state, street = night.state, Street.of(night, seat, seen)
    you = next((thing for thing in seen if seat and thing.seat == seat), None)
    hazards = (pos for pos in street.hazards if you and chebyshev(pos, you.pos) <= night.rules.vampire.vision)
    marks = warnings(street, hazards) | {
        "mist": sorted(street.fog),
        "cry": [state.cry] if state.cry else [],
        "grave": [other.grave for other in night.seats if other.grave],
    }
    targets = tuple(_targets(night, you, street.npcs)) if you else ()
    captions = ((npc.id, _caption(night, street, seat, you, npc, seen)) for npc in street.npcs)
    return Hud(
        gauges=(Gauge("Alarm", state.alarm, night.rules.alarm.limit, "orange", ALARM),),
        notes=(*_notes(night), *notes_on_content(night, seat)),
        marks=(
            *(Mark(look, tuple(tiles)) for look, tiles in marks.items() if tiles or look == "reach"),
            *(mark for each in street.content for mark in each.marks(night, seat, seen)),
        ),
        captions=tuple(caption for caption in captions if caption[1]),
        suggestions=suggestions(night, you, seen, targets, steps) if you else (),
        targets=targets,
        traits=traits(night, seat),
        paths=paths_of(night, [npc.id for npc in street.npcs]),
        prizes=tuple(prize for each in street.content for prize in each.prizes(night)),
    )


def with_kit(night: AnyNight, info: SeatInfo) -> SeatInfo:
    bloodline = contents(night.stage).bloodline_of(night, info.seat)
    return replace(info, kit=(bloodline.id, *(gift.name for gift in gifts_of(night, info.seat))))


def traits(night: AnyNight, seat: int) -> tuple[str, ...]:
    resting = {gift.id for gift in gifts_of(night, seat) if not gift.is_ready(night, seat)}
    ready = [id_ for id_ in night.seats[seat - 1].loadout.gifts if id_ not in resting] if seat else []
    return (*ready, *(trait for each in contents(night.stage).shared for trait in each.traits))


def notes_on_content(night: AnyNight, seat: int) -> Iterator[str]:
    for each in in_play(night, seat):
        yield from each.notes(night, seat)
    for gift in gifts_of(night, seat):
        if gift.rest and (wait := gift.turns_until_ready(night, seat)) <= night.rules.dawn - night.turn:
            yield f"{gift.name}: in {wait}" if wait else f"{gift.name}: ready"


def _caption(night: Curfew, street: Street, seat: int, you: Thing | None, npc: Thing, seen: Sequence[Thing]) -> str:
    if isinstance(trance := night.creatures.by_id[npc.id].activity, Entranced):
        return f"wakes in {trance.last_turn - night.turn + 1}"
    if npc.kind in kinds(night, GUARDS):
        return _gaze(night, seat, npc, seen)
    return next(filter(None, (each.caption(night, you, npc, seen) for each in reversed(street.content))), "")


def _notes(night: Curfew) -> Iterator[str]:
    if night.state.clouds:
        turns = min(cloud.last_turn for cloud in night.state.clouds) - night.turn + 1
        yield "Mist lifts after this turn" if turns == 1 else f"Mist holds for {turns} turns"
    if (each_turn := night.rules.alarm.vanguard) and night.rules.alarm.vanguard_turns:
        if (to_go := 1 - turns_of_vanguard(night)) <= 0:
            yield f"Vanguard: alarm +{each_turn} a turn"
        elif to_go <= VANGUARD_WARNING:
            yield "Vanguard comes next turn" if to_go == 1 else f"Vanguard comes in {to_go} turns"


def _gaze(night: Curfew, seat: int, knight: Thing, seen: Sequence[Thing]) -> str:
    watched_id = night.state.watching.get(knight.id)
    if watched_id is None:
        return "watching nobody" if knight.state else "at his post"
    watched = next((thing for thing in seen if thing.id == watched_id), None)
    if watched is None:
        return "looking away"
    if not watched.seat:
        return f"watching a {watched.kind}"
    return "watching you" if watched.seat == seat else f"watching friend {watched.seat}"


def _targets(night: Night, you: Thing, npcs: Sequence[Thing]) -> Iterator[Pos]:
    """A peasant on his last sip is none, or after every meal he would be the first, and Tab could not move on."""
    for npc in npcs:
        is_shut_in = is_barred(night, npc.pos) and all(is_barred(night, near) for near in night.board.exits[npc.pos])
        if (npc.kind not in kinds(night, PREY) or npc.blood > 1) and not is_shut_in:
            yield npc.pos
    if you.blood:
        yield survey(night.board).chalice


def suggestions(night: Night, you: Thing, seen: Sequence[Thing], targets: Sequence[Pos], steps: int) -> tuple[str, ...]:
    """The shortest way to each target in reach, and one step into it. Whether that is wise is the player's affair."""
    routes = night.board.routes(you.pos, steps - 1, {thing.pos for thing in seen})
    plans = []
    for target in targets if steps else ():
        if ways := [routes[pos] + letters_between(pos, target) for pos in beside(target) if pos in routes]:
            plans.append(min(ways, key=len))
    return tuple(sorted(plans, key=len)[:MOST_SUGGESTIONS])
