"""What a night is composed from. Each piece of content owns its id, numbers, words, look, hooks and worth to a bot.

The rules call these hooks and name no content. Forecasts and bots run the same rules, so they need nothing more.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.dry_run import DryRun
from bc_server.engine.maps import Fault, Map
from bc_server.engine.world import Stage, World
from bc_server.scenarios.ritual.clock import refill
from bc_server.scenarios.ritual.legend import with_numbers
from bc_server.scenarios.ritual.rules import Kind
from bc_shared.board import Board
from bc_shared.grid import Pos
from bc_shared.legend import Legend, Look, Phrase
from bc_shared.orders import Step
from bc_shared.view import ActionOffer, Mark, Prize, Thing

AnyNight = World[Any, Any]
Looks = dict[str, Look]

# What an enemy can be, besides having a mind.
WATCHES = "watches"  # walls and mist blind him, and he raises the alarm
GUARDS = "guards"  # he keeps his eye on one creature, anyone else can ambush him, and he can be entranced
MUSTERS = "musters"  # he answers cries, and squads are made of him
WARY = "wary"  # where he is drawn, he can be ambushed only while he watches someone else
CARRION = "carrion"
PREY = "prey"  # not a nature, but all who can be drunk from
UNAWARE = "unaware"  # the state of a guard who is not watching you


class Stakes(NamedTuple):
    """What a bot cares about this turn."""

    finale: bool = False  # too little of the night is left for the alarm to matter
    has_enough: bool = False


class Content:
    """A gift's hooks that take a vampire or a seat are called only for one who has it ready, except for `bitten`."""

    id = ""
    traits: tuple[str, ...] = ()  # that it adds to a view
    phrases: Mapping[str, Phrase] = {}
    causes: Mapping[str, str] = {}  # of alarm, as the ending words them
    actions: Sequence[Action] = ()

    # Maps.

    glyph = ""  # with which its creature is drawn
    tiles: Mapping[str, Look] = {}  # by the glyph with which each is drawn

    def is_in(self, drawn: Map, rules: Any) -> bool:
        """What has glyphs is only in a night whose map holds one."""
        glyphs = self.glyph + "".join(self.tiles)
        return not glyphs or drawn.holds(glyphs)

    def faults(self, drawn: Map, board: Board) -> Iterable[Fault]:
        return ()

    def describe(self, usual: Legend, drawn: Map, rules: Any) -> Legend:
        """Its tiles, looks and phrases are there already."""
        return usual

    # What is shown.

    def looks(self, rules: Any, usual: Looks) -> Looks:
        return {}

    def marks(self, night: AnyNight, seat: int, seen: Sequence[Thing]) -> Iterable[Mark]:
        return ()

    def prizes(self, night: AnyNight) -> Iterable[Prize]:
        return ()

    def notes(self, night: AnyNight, seat: int) -> Iterable[str]:
        return ()

    def caption(self, night: AnyNight, you: Thing | None, npc: Thing, seen: Sequence[Thing]) -> str:
        return ""

    def tip(self, night: AnyNight, deeds: Counter[str]) -> str:
        """For the ending of a lost night."""
        return ""

    # What a vampire does.

    def bars(self, night: AnyNight, pos: Pos) -> bool:
        """No power reaches that tile."""
        return False

    def use(self, night: AnyNight, vampire: Creature) -> None:
        """Called when one of the hooks below has made a difference."""

    def steps(self, night: AnyNight, vampire: Creature) -> int:
        """In a turn, if more than usual."""
        return 0

    def might(self, night: AnyNight, vampire: Creature) -> int:
        """How many times this turn's blow counts."""
        return 1

    feast_reach = 1  # tiles, from which a feast is shared

    def lends(self, own: "Bloodline") -> str:
        """The id of a second bloodline whose power they have."""
        return ""

    def price_of_power(self, blood: int) -> int:
        return blood

    def shares_sip(self, night: AnyNight, vampire: Creature, prey: int) -> bool:
        """True if it has fed them without a bite. `prey` is an id, since a friend may just have drained him."""
        return False

    def before_bite(self, night: AnyNight, vampire: Creature, peasant: Creature) -> None: ...

    def takes_last_sip(self, night: AnyNight, vampire: Creature, peasant: Creature) -> bool:
        """True if it has done so, in place of the usual rule."""
        return False

    def bitten(self, night: AnyNight, vampire: Creature, peasant: Creature) -> None: ...

    def hear(self, night: AnyNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        """Of each event of theirs, as it is told."""

    # What the town sees, and does.

    def fools(self, kind: str) -> bool:
        """Those of this kind see nothing amiss in a vampire."""
        return False

    def hides(self, board: Board, pos: Pos) -> bool:
        """Being seen there raises no alarm."""
        return False

    def hazards(self, stage: Stage[Any], turn: int) -> Mapping[Pos, int]:
        """The damage for ending that turn on a tile. Nobody arrives on one."""
        return {}

    def vampires_have_moved(self, night: AnyNight) -> None: ...

    def town_has_moved(self, night: AnyNight) -> None: ...

    def turn_opens(self, night: AnyNight) -> None:
        """Also called when a vampire is admitted."""

    # Forecasts. A hook above can also call `foretell`.

    comes_first = False  # its `foresee` is called before the planner is seen or not

    def recall(self, dry: DryRun) -> None:
        """Put into a dry run's state whatever its view shows of this."""

    def foresee(self, dry: DryRun) -> None:
        """Once the plan has been played."""

    # Bots. They count the blood, wounds, deaths and alarm of a dry run for themselves.

    lures: Mapping[str, float] = {}  # in sips: what is worth going to, by its kind, its trait or its mark
    homing = ""  # the name of an action that takes a vampire home from anywhere
    refill_turns = 0  # of the peasants whom its holder bites, if not as usual

    def worth(self, dry: DryRun, stakes: Stakes) -> float:
        """In steps of progress."""
        return 0

    def urgency(self, stage: Stage[Any], turn: int, pos: Pos, turns_away: float) -> float:
        """It multiplies the worth of going there."""
        return 1


class Objective(Content):
    task = ""  # for the camp; it may hold {goal}
    more_nights = False  # so spare blood is worth having, and the dead are counted
    gathers = False  # everyone must be at the chalice

    def errand(self, night: AnyNight) -> Prize | None:
        """What must still be done, besides pouring."""
        return None

    def drained(self, night: AnyNight, vampire: Creature, victim: Creature) -> None:
        """Someone has been killed, and it counts."""

    def price(self, night: AnyNight) -> int:
        """The blood that the errand takes."""
        return 0

    def lacking(self, night: AnyNight) -> str:
        """What a lost night left undone."""
        raise NotImplementedError


class Twist(Content):
    """What makes one night differ from the rest."""

    comes_first = True

    def __init__(self) -> None:
        self.traits = (self.id,)


class Bloodline(Content):
    """Its power is an action that has its id for a name."""

    about = ""
    kin = ""  # the bloodline that is nearest to it

    def terms(self, rules: Any, terms: ActionOffer) -> ActionOffer:
        """`terms` has its name, key and price."""
        raise NotImplementedError

    def aims(self, night: AnyNight, vampire: Creature) -> Iterable[Pos] | None:
        """None is any tile in range."""
        return None

    def cast(self, night: AnyNight, vampire: Creature, step: Step) -> None:
        raise NotImplementedError

    def in_the_crypt(self) -> "Bloodline":
        return self


class Gift(Content):
    name = ""
    price = 0  # in camp
    about = ""
    rest = 0  # turns from one use to the next
    in_the_crypt = False
    promise = ""  # what a forecast says of each use
    blood = 0  # that each use gives
    wakes_with = 0  # blood, each night
    stride = 0  # steps in a turn, at most
    carries = False  # it takes a vampire, or blood, any distance
    # Which builds it is for.
    needs_a_friend = False
    bloodline = ""  # whose power it needs
    goes_with: tuple[str, ...] = ()  # gifts that make it worth more
    value = 1.0  # to a bot: the blood that it adds to a night, where it can be used

    def offered_as(self, bloodline: str) -> str:
        return self.about

    def turns_until_ready(self, night: AnyNight, seat: int) -> int:
        return max(0, int(night.state.ready_on.get(seat, {}).get(self.id, 0)) - night.turn)

    def is_ready(self, night: AnyNight, seat: int) -> bool:
        return seat > 0 and self.id in night.seats[seat - 1].loadout.gifts and not self.turns_until_ready(night, seat)

    def use(self, night: AnyNight, vampire: Creature) -> None:
        night.credit(vampire, self.name)
        if self.rest:
            night.state.ready_on.setdefault(vampire.seat, {})[self.id] = night.turn + self.rest
        if self.promise:
            night.foretell(self.id, self.promise)

    def reward(
        self, night: AnyNight, holder: Creature, blood: int, *, drunk: bool = True, to: Creature | None = None
    ) -> None:
        """A gift's blood is always carried, and heals nothing. It goes to the holder, or else `to` a friend."""
        self.use(night, holder)
        vampire = to or holder
        vampire.blood += blood
        night.tell("gift-blood", vampire, amount=blood, detail=self.name, private=True)
        if drunk:
            night.credit(vampire, "Drank", blood)
        if drunk and not self.promise and isinstance(night, DryRun) and vampire is night.you:
            total = sum(event.amount for event in night.events_of(vampire) if event.detail == self.name)
            night.remarks = [remark for remark in night.remarks if remark.id != self.id]
            night.foretell(self.id, f"{self.name}: +{total} blood.")


class Drawn(Content):
    """A creature that a map draws, and that is no enemy."""

    numbers = Kind(attack=0, move=0, hp=1, vision=0, blood=0)
    look: Look


class Folk(Drawn):
    """Someone besides a peasant who can be drunk from. His `blood` counts sips."""

    sip = 1  # blood

    def mind(self, night: AnyNight, npc: Creature) -> Activity:
        raise NotImplementedError

    def looks(self, rules: Any, usual: Looks) -> Looks:
        hp, vision = self.numbers.hp, self.numbers.vision
        look = replace(self.look, touch="drink", verb="drink", hp=hp, vision=vision, sip=self.sip)
        swooner = usual["peasant:swooned"]
        about = f"He sees nothing, and regains a sip every {rules.refill} turns."
        lying = replace(look, name=f"bitten {look.name}", glyph=look.glyph.lower(), about=about, vision=0)
        return {self.id: look, f"{self.id}:swooned": replace(lying, tone=swooner.tone, figure=swooner.figure)}

    def town_has_moved(self, night: AnyNight) -> None:
        refill(night, self.id)


@dataclass(frozen=True, kw_only=True)
class Enemy(Content):
    """Only data: its mind and its nature name behaviours. Without numbers, it has those of its key in the rules."""

    id: str
    mind: str
    nature: tuple[str, ...] = ()
    about: str = ""  # it may name {kind.attack} and the rest of its numbers, and the keys of {rules}
    look: Look | None = None  # None for those that the ritual draws
    numbers: Kind | None = None
    like: str = ""  # the kind whose numbers he has instead
    glyph: str = ""
    posted: int = 0  # in the streets as the night begins
    escorts: int = 0  # with each squad
    # To a bot, in steps of progress.
    dead: float = 30.0  # besides his blood
    wounded: float = 12.0
    menace: float = 0.2  # of having him near, against a knight's

    def numbers_under(self, rules: Any) -> Kind:
        kind = self.numbers or getattr(rules, self.like or self.id)
        assert isinstance(kind, Kind)
        return kind

    def counts_under(self, rules: Any) -> tuple[int, int]:
        """How many are posted, and how many come with a squad."""
        ruled = getattr(rules, "posted", None)
        return getattr(ruled, f"{self.id}s", 0) + self.posted, getattr(ruled, f"squad_{self.id}s", 0) + self.escorts

    def is_in(self, drawn: Map, rules: Any) -> bool:
        """Only if this night can hold him, so that help explains no more."""
        return not self.look or any(self.counts_under(rules)) or drawn.holds(self.glyph)

    def looks(self, rules: Any, usual: Looks) -> Looks:
        kind, look = self.numbers_under(rules), self.look or usual[self.id]
        about = self.about.format(kind=kind, rules=rules) or look.about
        look = with_numbers(replace(look, about=about, touch="blow", verb="strike"), kind, rules)
        unaware = f"He is not watching you, so one blow kills him, and you gain {kind.blood} blood."
        off_guard = {f"{self.id}:{UNAWARE}": replace(look, glyph=look.glyph.lower(), about=unaware)}
        return {self.id: look} | (off_guard if GUARDS in self.nature else {})
