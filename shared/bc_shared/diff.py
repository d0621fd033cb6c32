"""The difference between two views.

For any view and a later one of the same game, `patched(old, diff(old, new)) == new`.
"""

from operator import attrgetter
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from bc_shared.grid import Box, Pos
from bc_shared.legend import Small
from bc_shared.trails import displacement
from bc_shared.view import Chalice, Event, Hud, Outcome, SeatInfo, Thing, Trail, View


class Replaced(Struct, frozen=True):
    """The view's slow-changing fields; one that is absent is unchanged."""

    seat: int | UnsetType = UNSET
    steps: Small | UnsetType = UNSET
    chalice: Chalice | UnsetType | None = UNSET
    hud: Hud | UnsetType = UNSET
    outcome: Outcome | UnsetType | None = UNSET
    grave: Pos | UnsetType | None = UNSET

    def fields(self) -> dict[str, Any]:
        return {name: value for name in self.__struct_fields__ if (value := getattr(self, name)) is not UNSET}


class Diff(Struct, frozen=True, array_like=True):
    since: int  # the turn of the view it applies to
    turn: int
    sight: tuple[Box, ...]
    walkers: list[int]  # things that followed a trail,
    trails: list[Trail]  # and those trails
    vitals: list[tuple[int, int, int]]  # id, HP and blood, where either changed
    things: list[Thing]  # new, or changed in any other way
    gone: list[int]
    events: tuple[Event, ...]
    party: list[SeatInfo]  # those of the party who are new or changed; a seat never goes
    replaced: Replaced


_slow_fields = attrgetter(*Replaced.__struct_fields__)
_NOTHING_REPLACED = Replaced()


def _later(thing: Thing, trail: str, hp: int, blood: int) -> Thing:
    dx, dy = displacement(trail)
    # Spelled out because this runs for every creature in every view, and `replace` is slower.
    return Thing(
        thing.id, thing.kind, thing.x + dx, thing.y + dy, hp, blood,
        trail, thing.seat, thing.state, thing.link,
    )  # fmt: skip


def slow_changes(old: View, new: View) -> Replaced:
    before, after = _slow_fields(old), _slow_fields(new)
    if before == after:
        return _NOTHING_REPLACED
    slow = zip(Replaced.__struct_fields__, before, after, strict=True)
    return Replaced(**{name: value for name, earlier, value in slow if value is not earlier and value != earlier})


def diff(old: View, new: View) -> Diff:
    before = {thing.id: thing for thing in old.things}
    walkers, trails, vitals, things = [], [], [], []
    for thing in new.things:
        was = before.pop(thing.id, None)
        dx, dy = displacement(thing.trail)
        if (
            was is None
            or was.x + dx != thing.x
            or was.y + dy != thing.y
            or was.state != thing.state
            or was.kind != thing.kind
            or was.seat != thing.seat
            or was.link != thing.link
        ):
            things.append(thing)
            continue
        if was.hp != thing.hp or was.blood != thing.blood:
            vitals.append((thing.id, thing.hp, thing.blood))
        if thing.trail:
            walkers.append(thing.id)
            trails.append(thing.trail)
    party = [] if new.party == old.party else [info for info in new.party if info not in old.party]
    return Diff(
        old.turn,
        new.turn,
        new.sight,
        walkers,
        trails,
        vitals,
        things,
        list(before),
        new.events,
        party,
        slow_changes(old, new),
    )


def patched(old: View, change: Diff) -> View:
    trails = dict(zip(change.walkers, change.trails, strict=False))
    vitals = {id_: (hp, blood) for id_, hp, blood in change.vitals}
    things = {t.id: _later(t, trails.get(t.id, ""), *vitals.get(t.id, (t.hp, t.blood))) for t in old.things}
    for gone in change.gone:
        things.pop(gone, None)
    things.update((thing.id, thing) for thing in change.things)
    replaced = change.replaced.fields()
    party = tuple({info.seat: info for info in (*old.party, *change.party)}.values())
    in_order = tuple(things[id_] for id_ in sorted(things))
    return replace(
        old, turn=change.turn, sight=change.sight, things=in_order, events=change.events, party=party, **replaced
    )
