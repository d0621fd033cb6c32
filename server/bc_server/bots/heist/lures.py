"""The blood that is still to be had, and how strongly it draws a vampire on each tile."""

from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import NamedTuple

from bc_server.bots.heist import worth
from bc_server.bots.memory import Memory
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.curfew.content import GUARDS, WARY
from bc_server.scenarios.curfew.contents import contents, in_play, kinds, sip_of
from bc_server.scenarios.curfew.furnishings.homes import Sleeper, homes
from bc_server.scenarios.curfew.furnishings.marks import Marks
from bc_server.scenarios.curfew.town import drawn_at
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR, Distances
from bc_shared.grid import Pos, chebyshev, manhattan, within

HALL_DEPTH = 12  # steps, from a mark to the furthest post that can be his guard's
WITHIN_A_SEARCH = 13  # steps
MOST_LURES = 6
STEPS_TO_FEED = 3
PING_REACH = 3  # tiles


class Lure(NamedTuple):
    at: Pos
    blood: float
    delay: int = 0  # steps
    delay_beyond: int = 0  # the distance within which the delay is behind you
    is_feast: bool = False
    id: int = 0  # of a creature, who may be moved

    @property
    def key(self) -> object:
        return self.id or self.at


# Then how far off it can be had in time, friends' steps to it, and the most blood that it can count as.
_Drawing = tuple[Lure, Distances, float, list[int], float]


class Larder:
    """All who can be drunk from: as they are in a dry run or, out of sight, as they are thought to be."""

    def __init__(self, shown: DryRun, memory: Memory) -> None:
        """Sleepers who are too far off to matter are taken out of `shown`, since they only slow the search."""
        from_here = shown.board.distances_to(shown.you.pos)
        for sleeper in shown.creatures.of_kind(Sleeper.id):
            if from_here.up_to(WITHIN_A_SEARCH, sleeper.pos) == FAR:
                shown.creatures.remove(sleeper)
        self._seen = frozenset(shown.creatures.by_id)
        view, board, places = shown.view, shown.board, drawn_at(shown.stage)
        content = in_play(shown, view.seat)
        self._a_knight = sum(each.lures.get(GUARDS, 0) for each in content)  # in blood, beyond the usual
        self._far_marks = [prize for prize in view.hud.prizes if prize.blood and not within(view.sight, prize.at)]
        drawn = {id_: shown.stage.map.glyph(pos) for id_, pos in places.items()}
        full = Sleeper.numbers.blood
        self._beds: dict[Pos | None, dict[int, tuple[Pos, int]]] = {}  # by door and id: where he lies, and his sips
        for id_, bed in ((id_, places[id_]) for id_, glyph in drawn.items() if glyph == Sleeper.glyph):
            door, seen = homes(board).door_of.get(bed), memory.sightings.get(id_)
            guess = seen.blood if seen else 0 if within(view.sight, bed) or door in shown.state.invited else full
            self._beds.setdefault(door, {})[id_] = bed, guess
        posts = (contents(shown.stage).enemies[kind].glyph for kind in kinds(shown, WARY))
        self._posts = {id_: places[id_] for glyph in posts for id_ in drawn if drawn[id_] == glyph}
        self._unseen_posts = {id_ for id_, post in self._posts.items() if not within(view.sight, post)}
        is_fresh = memory.ping and view.turn - memory.ping.turn < worth.PING_TURNS and memory.ping.seat != view.seat
        self._ping = memory.ping.at if memory.ping and is_fresh else None

    def lures(self, night: DryRun) -> list[Lure]:
        lures = [lure for lure in self._unpinged(night) if lure.blood > 0]
        here, move = night.you.pos, night.rules.vampire.move
        for each in contents(night.stage).urgent:
            lures = [
                lure._replace(blood=lure.blood * by)
                for lure in lures
                if (by := each.urgency(night.stage, night.turn, lure.at, manhattan(lure.at, here) / move))
            ]
        if (ping := self._ping) is None:
            return lures
        if meant := [lure for lure in lures if chebyshev(lure.at, ping) <= PING_REACH]:
            best = max(meant, key=lambda lure: lure.blood)
            return [lure._replace(blood=lure.blood * worth.PINGED) if lure is best else lure for lure in lures]
        is_spent = any(chebyshev(prize.at, ping) <= PING_REACH for prize in night.view.hud.prizes)
        return lures if is_spent else [*lures, Lure(ping, worth.PING)]

    def _unpinged(self, night: DryRun) -> Iterator[Lure]:
        by_id = night.creatures.by_id
        for npc in night.creatures.of_kind("peasant", Marks.id):
            blood = (npc.blood - 1) * sip_of(night.stage, npc.kind)
            lure = self._mark(night, npc.pos, blood) if npc.kind == Marks.id else Lure(npc.pos, blood)
            yield lure._replace(id=npc.id)
        for prize in self._far_marks:
            yield self._mark(night, prize.at, prize.blood)
        for door, beds in self._beds.items():
            sleepers = [
                (by_id[id_].pos, by_id[id_].blood) if id_ in by_id else (bed, 0 if id_ in self._seen else sips)
                for id_, (bed, sips) in beds.items()
            ]
            if door is None or door in night.state.invited:
                yield from (Lure(pos, sips - 1, id=id_) for id_, (pos, sips) in zip(beds, sleepers, strict=True))
            else:
                is_answered = any(pos == door for pos, _ in sleepers)
                spare = sum(max(0, sips - 1) for _, sips in sleepers)
                yield Lure(door, spare * worth.A_SHUT_HOME, 0 if is_answered else worth.SHUT)
        for knight in night.creatures.of_kind(*kinds(night, GUARDS)) if self._a_knight else ():
            yield Lure(knight.pos, self._a_knight, id=knight.id)
        yield from (Lure(seat.grave, worth.GRAVE) for seat in night.seats if seat.grave)

    def _mark(self, night: DryRun, at: Pos, blood: int) -> Lure:
        distances, by_id = night.board.distances_to(at), night.creatures.by_id
        depths = [
            depth
            for id_, post in self._posts.items()
            if (by_id[id_].pos == post if id_ in by_id else id_ in self._unseen_posts)
            and (depth := distances.up_to(HALL_DEPTH, post)) < FAR
        ]
        return Lure(at, blood, worth.GUARDED if depths else 0, min(depths, default=0), is_feast=True)


def nearness(steps: float) -> float:
    return worth.HALVES_AT / (worth.HALVES_AT + steps)


class Pull:
    """`friends` gives the steps to a tile of each who might go there.

    A mark counts as no more blood than is `wanted`. If he drew more than biting him gains, they would stand and stare.
    """

    def __init__(
        self,
        night: DryRun,
        lures: list[Lure],
        friends: Callable[[Pos], list[int]],
        aim: object,
        wanted: float,
        *,
        walks_home: bool,
    ) -> None:
        board, home, here = night.board, survey(night.board).way_home, night.you.pos
        steps_left = night.rules.vampire.move * (night.rules.dawn - night.turn + 1 - worth.LAST_CHANCE)
        ranked = sorted(
            lures,
            key=lambda lure: (
                lure.key != aim,
                -lure.blood * (1 + lure.is_feast) * nearness(board.distances_to(lure.at)[here]),
            ),
        )
        self._lures: list[_Drawing] = []
        for lure in ranked[:MOST_LURES]:
            furthest = steps_left - walks_home * home[lure.at] - lure.delay - STEPS_TO_FEED
            most = wanted if lure.is_feast else lure.blood
            self._lures.append((lure, board.distances_to(lure.at), furthest, friends(lure.at), most))
        self._aim = self._lures[0] if ranked and ranked[0].key == aim else None

    def strongest(self, pos: Pos) -> object:
        """The key of the lure to make for, if any draws."""
        draw, key = max(((_draw(each, pos), each[0].key) for each in self._lures), key=itemgetter(0), default=(0, 0))
        return key if draw else None

    def at(self, pos: Pos) -> float:
        draws = [_draw(each, pos) for each in self._lures]
        return worth.BEST_LURE * max(draws, default=0) + worth.EVERY_LURE * sum(draws)

    def steps_to_aim(self, pos: Pos) -> int:
        """There is no use in being at a feast before the first friend."""
        if self._aim is None:
            return 0
        lure, distances, _, theirs, _ = self._aim
        steps = max(distances[pos], theirs[0] if theirs and lure.is_feast else 0)
        return steps + lure.delay * (distances[pos] > lure.delay_beyond)


def _draw(drawing: _Drawing, pos: Pos) -> float:
    (_, blood, delay, beyond, is_feast, _), distances, furthest, theirs, most = drawing
    if (steps := distances[pos]) > furthest:
        return 0
    late = delay if steps > beyond else 0
    draw = min(blood, most) * nearness(steps + late) * (worth.A_MARK if is_feast else 1)
    if theirs and theirs[0] < steps:
        draw *= worth.NEARER_A_FRIEND
    for company, other in enumerate(theirs if is_feast else (), 2):
        if other <= furthest:  # the later of them counts for more
            near = 0.7 * nearness(max(steps, other) + late) + 0.3 * nearness(min(steps, other) + late)
            draw = max(draw, worth.A_FEAST * min(company * blood, most) * near)
    return draw
