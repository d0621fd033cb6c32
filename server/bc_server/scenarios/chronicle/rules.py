"""The numbers of the chronicle's nights, and what each must remember. Saves name every key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from bc_server.engine.scenario import Preset
from bc_server.engine.world import World
from bc_server.scenarios.chronicle.beasts import Beast
from bc_server.scenarios.curfew.minds import BAY
from bc_server.scenarios.curfew.rules import CURFEW_PRESETS, Cloud, CurfewState, Powers, TownRules
from bc_server.scenarios.queen.rules import QueenRules, QueenState
from bc_server.scenarios.ritual.rules import Amount, Kind, Positive

WINNERS_SHARE, LOSERS_SHARE = 4, 3  # blood that a night gives each player to spend, besides any spare
FULLEST_PURSE = 10
ALARM_A_DEATH = 2  # on the last night, for each peasant killed before it
MOST_REMEMBERED = 40  # alarm
TURNS_FOR_A_LOSS = 4  # taken from the next night

PRESETS = {"classic": Preset("The chronicle sets each night's rules.", {})}
TOWN_PRESETS = PRESETS | CURFEW_PRESETS

ObjectiveId = Literal["haul", "contract", "captive", "bell", "getaway"]


class Words(Struct, frozen=True):
    """How a night is told."""

    name: str
    story: str
    about: str  # how it differs, for the camp and the help
    won: str
    tip: str  # after a night of too little blood
    job: str = ""  # in a few words, for the run's story


class Reward(Struct, frozen=True, forbid_unknown_fields=True):
    """For winning a job."""

    blood: Annotated[int, Meta(ge=0, le=FULLEST_PURSE)] = 0  # for each, to spend
    turns: Annotated[int, Meta(ge=0, le=20)] = 0  # more on the last night
    forgets: bool = False  # the dead so far
    gift: bool = False  # one more for each, by lot

    def __str__(self) -> str:
        parts = {
            f"{self.blood} more blood each": self.blood,
            f"{self.turns} more turn{'s' * (self.turns != 1)} on the last night": self.turns,
            "no last-night alarm for anyone drained by then": self.forgets,
            "a free gift each": self.gift,
        }
        return ", ".join(words for words, is_given in parts.items() if is_given) or "none"


class Entry(Struct, frozen=True):
    """How one night went."""

    place: str
    won: bool
    killed: int  # peasants
    spare: int  # blood beyond the goal, for each player
    score: int
    name: str = ""  # empty in the first chronicle, where the place says it
    job: str = ""
    reward: Reward | None = None  # if it was won

    @property
    def earned(self) -> int:
        return self.spare + (WINNERS_SHARE if self.won else LOSERS_SHARE)

    def purse_after(self, purse: int) -> int:
        """A reward is paid even to a full purse."""
        return max(purse, min(FULLEST_PURSE, purse + self.earned)) + (self.reward.blood if self.reward else 0)


class Tale(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a night stands in its chronicle."""

    place: str = "hamlet"
    so_far: tuple[Entry, ...] = ()
    gifts: tuple[str, ...] = ()  # unused, but saved games name it
    nights: int = 5
    words: Words | None = None  # None as the first chronicle stored it
    reward: Reward | None = None

    @property
    def night(self) -> int:
        return len(self.so_far) + 1

    @property
    def is_last(self) -> bool:
        return self.night >= self.nights

    def total_score(self, tonight: int) -> int:
        return sum(entry.score for entry in self.so_far) + tonight


class Posted(Struct, frozen=True, forbid_unknown_fields=True):
    """The Order's men and beasts, besides those that the map draws."""

    knights: Amount = 0
    priests: Amount = 0
    hounds: Amount = 0
    squad_hounds: Amount = 0  # that come with each squad


class Siege(Struct, frozen=True, forbid_unknown_fields=True):
    begins: Amount = 5  # the last turn before the army enters, from the east
    last_column: Amount = 16  # which it reaches at dawn
    damage: Amount = 4


class NightRules(TownRules, frozen=True, forbid_unknown_fields=True):
    tale: Tale = Tale()
    objective: ObjectiveId = "haul"
    twist: Literal["", "fair", "plague", "garrison", "siege"] = ""
    creatures: tuple[Beast, ...] = ()  # the pack's; with none, the next three count
    posted: Posted = Posted()
    hound: Kind = Kind(attack=1, move=5, hp=3, vision=8, blood=0)
    priest: Kind = Kind(attack=2, move=2, hp=6, vision=6, blood=2)
    ransom: Amount = 6  # blood that frees a captive
    toll: Amount = 2  # alarm, on each turn that a bell rings
    bay: Amount = BAY
    witnessed: Amount = 3  # alarm, for a bite that is seen at the fair
    sickness: Positive = 4  # turns until a peasant bitten in the plague rises
    siege: Siege = Siege()


class NightState(CurfewState):
    ready_on: dict[int, dict[str, int]] = field(default_factory=dict)  # by seat and gift
    bitten: dict[int, int] = field(default_factory=dict)  # by a peasant's id, the turn of his last bite
    rich: dict[int, int] = field(default_factory=dict)  # by seat, the id of the peasant that Heartbeat has picked
    sweetened: set[int] = field(default_factory=set)
    rising_on: dict[int, int] = field(default_factory=dict)  # by a sick peasant's id


class CryptRules(QueenRules, frozen=True, forbid_unknown_fields=True):
    tale: Tale = Tale("crypt")
    powers: Powers = Powers()
    blows: Positive = 2  # that it takes to cut a leg
    slayer: bool = True

    @property
    def patience_alone(self) -> int:
        """She always forces her way, so that her own brood never jams her on the track."""
        return 0


class CryptState(QueenState):
    ready_on: dict[int, dict[str, int]] = field(default_factory=dict)
    clouds: list[Cloud] = field(default_factory=list)
    watching: dict[int, int] = field(default_factory=dict)  # always empty, but powers look in it
    held_on: int = 0  # the turn that a gaze costs her


TownNight = World[NightRules, NightState]
CryptNight = World[CryptRules, CryptState]
