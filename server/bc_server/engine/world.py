"""Everything that is true of one game, and the few verbs that change it."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct, field

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Activity, Creature, CreatureIndex
from bc_server.engine.maps import Map
from bc_server.engine.rng import Rng
from bc_shared.board import Board
from bc_shared.grid import Pos, letters_between
from bc_shared.orders import Step
from bc_shared.sight import Vision
from bc_shared.trails import extended
from bc_shared.view import SPECTATOR, Event, Mark, Outcome

Rules_co = TypeVar("Rules_co", covariant=True)
State_co = TypeVar("State_co", covariant=True)

EVERY_SEAT = -1  # as a bit for each

Mind = Callable[["World[Any, Any]", Creature], Activity]  # decides what a creature does this turn


@dataclass(frozen=True, eq=False)
class Stage(Generic[Rules_co]):
    """The unchanging part of a game, which many games can share."""

    map: Map
    rules: Rules_co
    board: Board
    vision: Vision | None  # None: everyone sees the whole map
    shared_sight: bool
    actions: Mapping[str, Action]  # by name
    minds: Mapping[str, Mind]  # by kind of creature
    kinds: Mapping[str, Any]  # and the numbers of each
    contents: Any  # None, or what the game is composed from; its `hear` is given each event of a player's


class Loadout(Struct, frozen=True):
    """What a player brings to a game."""

    choices: dict[str, str] = {}  # their own, from the lobby
    gifts: tuple[str, ...] = ()  # from the earlier nights of a chronicle
    blood: int = 0  # likewise


class Seat(Struct, array_like=True):
    """A player's place in the game. It outlives its vampire."""

    number: int
    creature: int = 0  # 0 without one
    died_on: int = 0
    grave: Pos | None = None
    deeds: dict[str, int] = {}
    loadout: Loadout = field(default_factory=Loadout)


class WitnessedEvent(Struct, frozen=True, array_like=True, gc=False):
    event: Event
    seen_by: int  # a bit for each seat number
    public: bool  # those who did not see it still hear of it, but not where
    private: bool = False  # only for the actor, however far others see


class World(Generic[Rules_co, State_co]):
    def __init__(self, stage: Stage[Rules_co], state: State_co, seed: int) -> None:
        self.stage = stage
        self.board = stage.board
        self.rules = stage.rules
        self.state = state  # the scenario's own, saved with the rest
        self.seed = seed
        self.turn = 1
        self.next_id = 1
        self.creatures = CreatureIndex()
        self.seats: list[Seat] = []
        self.outcome: Outcome | None = None
        self.news: list[WitnessedEvent] = []
        # These last only while a turn is being resolved.
        self.orders: Mapping[int, Sequence[Step]] = {}
        self.rng = Rng(seed, 0, "begin")
        self.scene = 0
        self.beat = 0

    def body(self, seat: Seat) -> Creature | None:
        return self.creatures.by_id.get(seat.creature)

    def vampires(self) -> list[Creature]:
        """The living creatures that have seats, in seat order."""
        by_id = self.creatures.by_id
        return [by_id[seat.creature] for seat in self.seats if seat.creature]

    def by_priority(self) -> list[Creature]:
        """The same, in this turn's order of priority, which rotates among the seats."""
        return sorted(self.vampires(), key=lambda vampire: (vampire.seat - self.turn) % len(self.seats))

    def is_free(self, pos: Pos) -> bool:
        return pos not in self.creatures.at and self.board.walkable(pos)

    def nearest_free(self, pos: Pos) -> Pos | None:
        return next((at for ring in self.board.rings(pos) for at in ring if self.is_free(at)), None)

    def nearest_seen(
        self, eye: Pos, vision: Vision, kinds: Container[str], fog: frozenset[Pos] = frozenset()
    ) -> Creature | None:
        return self.creatures.nearest(eye, kinds, vision.radius, lambda pos: vision.sees(self.board, eye, pos, fog))

    def spawn(self, kind: str, pos: Pos, **fields: Any) -> Creature:
        creature = Creature(self.next_id, kind, pos, **fields)
        self.next_id += 1
        self.add(creature)
        return creature

    def add(self, creature: Creature) -> None:
        self.creatures.add(creature)
        if creature.seat:
            seat = self.seats[creature.seat - 1]
            seat.creature, seat.grave = creature.id, None

    def remove(self, creature: Creature) -> None:
        self.creatures.remove(creature)
        if creature.seat:
            seat = self.seats[creature.seat - 1]
            seat.creature, seat.died_on, seat.grave = 0, self.turn, creature.pos

    def move(self, creature: Creature, to: Pos, route: str = "") -> None:
        """Players see it go by `route`, or straight, starting at the present scene and beat."""
        route = route or letters_between(creature.pos, to)
        creature.trail = extended(creature.trail, self.scene, self.beat, route)
        self.creatures.relocate(creature, to)

    def next_scene(self) -> None:
        """What happens from now on is shown after what has happened so far."""
        self.scene += 1
        self.beat = 0

    def credit(self, vampire: Creature, deed: str, amount: int = 1) -> None:
        deeds = self.seats[vampire.seat - 1].deeds
        deeds[deed] = deeds.get(deed, 0) + amount

    def tell(
        self,
        kind: str,
        actor: Creature | None = None,
        target: Creature | None = None,
        *,
        at: Pos | None = None,
        amount: int = 0,
        detail: str = "",
        radius: int = 0,
        public: bool = False,
        private: bool = False,
    ) -> None:
        """Record an event for those who can see all of it or, if private, for the actor.

        Call it before removing anyone it kills, so that they see it too.
        """
        involved = [creature.pos for creature in (target, actor) if creature]
        if at:
            involved.insert(0, at)
        seen_by = 1 << actor.seat if private and actor else self.witnesses(involved)
        event = Event(
            kind, actor.label if actor else "", target.label if target else "",
            involved[0] if involved else None, amount, self.scene, detail, radius,
        )  # fmt: skip
        self.news.append(WitnessedEvent(event, seen_by, public, private))
        if self.stage.contents and actor and actor.seat:
            self.stage.contents.hear(self, actor, kind, target, amount)

    def events_of(self, actor: Creature) -> list[Event]:
        """What a vampire has done so far this turn."""
        return [news.event for news in self.news if news.event.actor == actor.label]

    def has_done(self, actor: Creature, kind: str) -> bool:
        return any(event.kind == kind for event in self.events_of(actor))

    def perform(self, vampire: Creature, step: Step) -> None:
        if step.blood > vampire.blood:
            self.tell("unpaid", vampire, amount=step.blood, detail=step.verb, private=True)
            return
        vampire.blood -= step.blood
        self.stage.actions[step.verb].effect(self, vampire, step)

    def foretell(self, id: str, text: str, tone: str = "green", marks: tuple[Mark, ...] = ()) -> None:
        """Put what is happening into words for a forecast. Only a dry run keeps them."""

    def eyes(self, seat: int) -> int:
        """A bit for each seat whose sight this one has. Ghosts and spectators watch through the whole party's."""
        has_own = seat != SPECTATOR and not self.stage.shared_sight and self.seats[seat - 1].creature
        return 1 << seat if has_own else EVERY_SEAT

    def witnesses(self, tiles: Sequence[Pos]) -> int:
        """A bit for each seat whose vampire sees all the tiles."""
        vision, by_id = self.stage.vision, self.creatures.by_id
        seen_by = 0
        for seat in self.seats:
            if seat.creature and (vision is None or vision.sees_all(by_id[seat.creature].pos, tiles)):
                seen_by |= 1 << seat.number
        return seen_by
