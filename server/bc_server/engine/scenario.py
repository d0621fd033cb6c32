"""What a scenario must tell the engine. Its rules are its list of phases."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Activity
from bc_server.engine.maps import FLOOR, Fault, Map
from bc_server.engine.phases import Phases
from bc_server.engine.world import Mind, Seat, Stage, World
from bc_shared.legend import Legend, Picture
from bc_shared.orders import Order, Plans, Step, trace
from bc_shared.sight import Vision
from bc_shared.view import Chalice, Hud, Remark, SeatInfo, Thing, View

Rules = TypeVar("Rules")
State = TypeVar("State")


@dataclass(frozen=True)
class Preset:
    """A named change to the rules, shaped like a rule file."""

    about: str
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Switch:
    """One top-level rule that the lobby offers, or one choice that each player makes."""

    key: str
    label: str
    options: Mapping[str, tuple[Any, str]]  # name: (the rule's value, a line about it)

    def picked_by(self, seat: int, choices: Mapping[str, str]) -> str:
        """Of a personal choice. Those who have not picked get the options in turn, by seat."""
        names = list(self.options)
        return choices[self.key] if choices.get(self.key) in names else names[(seat - 1) % len(names)]


class Scenario(ABC, Generic[Rules, State]):
    name: ClassVar[str]
    glyphs: Mapping[str, str]  # every glyph its maps may hold, and what each stands for
    rare_glyphs: str = ""  # those that a title may hold too, so they do not make a line part of the drawing
    synonyms: ClassVar[Mapping[str, str]] = {" ": FLOOR}
    selected_by: ClassVar[str] = ""  # a map that holds this glyph is for this scenario
    presets: ClassVar[Mapping[str, Preset]]
    switches: ClassVar[Sequence[Switch]] = ()
    personal_choices: Sequence[Switch] = ()
    takes_latecomers: ClassVar[bool] = True  # a seat may be added once the game has begun
    turn_timer: ClassVar[float] = 20.0  # seconds, unless the host or the lobby says otherwise
    deeds: ClassVar[Sequence[str]] = ()  # the columns of the ending's table
    pictures: ClassVar[Mapping[str, Picture]] = {}  # the legend takes those that it needs
    rules_type: type[Rules]  # a frozen msgspec Struct whose defaults are the classic rules
    state_type: type[State]  # a msgspec Struct with a default for every field
    phases: ClassVar[Phases]
    actions: Sequence[Action]  # offered in this order; of two with one name, the later counts
    minds: Mapping[str, Mind] = {}  # by kind of creature
    activities: ClassVar[Sequence[type[Activity]]] = ()  # every kind that a save may hold

    @abstractmethod
    def check(self, drawn: Map, rules: Rules) -> Iterator[Fault]:
        """Every reason this map will not play. Its glyphs are all known ones."""

    def misfit(self, drawn: Map, rules: Rules) -> Fault | None:
        """Something on the map that these rules cannot play. It must be quick to find."""
        return None

    def shortfall(self, drawn: Map, rules: Rules) -> str:
        """Why a sound map cannot be won under these rules, if that is certain."""
        return ""

    @abstractmethod
    def describe(self, drawn: Map, rules: Rules) -> Legend: ...

    @abstractmethod
    def begin(self, world: World[Rules, State]) -> None:
        """Put everything but the players in place."""

    @abstractmethod
    def admit(self, world: World[Rules, State], seat: Seat) -> None:
        """Bring in a new seat's player, at the start or between turns."""

    @abstractmethod
    def steps(self, world: World[Rules, State], seat: int) -> int:
        """How many steps the seat's next order may hold."""

    @abstractmethod
    def epilogue(self, world: World[Rules, State]) -> tuple[str, str]:
        """A headline and a few sentences on how it ended. "{2}" becomes the name in seat 2."""

    def played_as(self, rules: Rules) -> "Scenario[Any, Any]":
        """The scenario that plays this one's maps under these rules. It takes the same rules."""
        return self

    def numbers(self, rules: Rules, kind: str) -> Any:
        """Of a kind of creature."""
        return getattr(rules, kind)

    def contents(self, drawn: Map, rules: Rules) -> Any:
        """For a game that is composed from pieces of content."""
        return None

    def score(self, world: World[Rules, State]) -> int | None:
        return None

    def is_hopeless(self, world: World[Rules, State]) -> bool:
        """It is not over, but can no longer be won."""
        return False

    def consequences(self, world: World[Rules, State]) -> tuple[str, ...]:
        """For the ending, even of a game that was given up: what it means for the games that follow."""
        return ()

    def advice(self, world: World[Rules, State]) -> tuple[str, ...]:
        """For the ending: why it went as it did, and what to try next."""
        return ()

    def forecast(
        self, stage: Stage[Rules], view: View, steps: Sequence[Step], plans: Plans
    ) -> tuple[Remark, ...] | None:
        """What a living player's plan will do, as far as the view shows. None in a game that makes no forecasts.

        `plans` are those of the friends in sight. A remark may name a seat as the epilogue does.
        """
        return None

    def vision(self, rules: Rules) -> Vision | None:
        """None shows everyone the whole map."""
        return None

    def reveals_all(self, world: World[Rules, State]) -> bool:
        return False

    def resume(self, world: World[Rules, State]) -> None:
        """Bring up to date a world that an earlier release may have saved."""

    def shares_sight(self, rules: Rules) -> bool:
        return False

    def capacity(self, stage: Stage[Rules]) -> int:
        return len(stage.map.starts())

    def party_size(self, stage: Stage[Rules], wanted: int) -> int:
        """How many seats a game for `wanted` players has; bots fill the difference."""
        return wanted

    def allied(self, world: World[Rules, State], seat: int, other: int) -> bool:
        """Whether `seat`, which may be the spectators', may know the other's plans and team talk."""
        return True

    def winners(self, world: World[Rules, State]) -> list[int]:
        """The seats that won a finished game. To any other, a victory is a defeat."""
        return [seat.number for seat in world.seats] if world.outcome == "victory" else []

    def plan(self, stage: Stage[Rules], view: View, order: Order) -> Sequence[Step]:
        """Fix an order's meaning from what its player saw. Raises OrderError."""
        return trace(stage.board, view, order).steps

    def seat_info(self, world: World[Rules, State], seat: Seat) -> SeatInfo:
        body = world.body(seat)
        return SeatInfo(seat.number, body.hp, body.blood) if body else SeatInfo(seat.number, 0)

    def chalice(self, world: World[Rules, State]) -> Chalice | None:
        return None

    def things(self, world: World[Rules, State], seat: int, seen: list[Thing]) -> list[Thing]:
        """A chance to show things differently to different seats."""
        return seen

    def hud(self, world: World[Rules, State], seat: int, seen: Sequence[Thing]) -> Hud:
        """It must give away nothing beyond `seen`. The engine adds the actions and the forecast."""
        return _NO_HUD

    def census(self, world: World[Rules, State]) -> dict[str, int]:
        """This turn's point on each line of the ending's chart. A label may name a seat as the epilogue does."""
        return {}


_NO_HUD = Hud()
