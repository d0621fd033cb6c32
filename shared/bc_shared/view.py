"""What one player knows at the start of a turn."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bc_shared.billing import Billing
from bc_shared.grid import Box, Pos
from bc_shared.legend import Small

Outcome = Literal["victory", "dawn", "slain", "defeat"]
Trail = Annotated[str, Meta(max_length=2000)]

SPECTATOR = 0  # the seat number of someone who only watches


class Thing(Struct, frozen=True, array_like=True, gc=False):
    """A creature, or one part of one."""

    id: int
    kind: str
    x: int
    y: int
    hp: int = 0
    blood: int = 0
    trail: Trail = ""
    seat: int = 0
    state: str = ""  # picks a variant of the kind's look
    link: int = 0  # the id of the part it is joined to

    @property
    def pos(self) -> Pos:
        return self.x, self.y


class Event(Struct, frozen=True, array_like=True, gc=False):
    """Something that happened. An actor or target is a seat number, as text, or the key of a look."""

    kind: str
    actor: str = ""
    target: str = ""
    at: Pos | None = None
    amount: int = 0
    scene: int = 0
    detail: str = ""
    radius: Small = 0


class SeatInfo(Struct, frozen=True, array_like=True, gc=False):
    """What everyone always knows of a seat. Its vampire is dead at 0 HP."""

    seat: int
    hp: int
    blood: int = 0
    note: str = ""  # shown in place of blood, where a game has something better to say
    team: int = 0
    at: Pos | None = None  # where its vampire stands, seen or not, in a game whose rules tell the party that
    rises_in: int = 0  # the turns until a dead one comes back unaided, if it will
    kit: tuple[str, ...] = ()  # the names of what its player has brought, such as a bloodline and gifts


class Chalice(Struct, frozen=True, array_like=True, gc=False):
    x: int
    y: int
    blood: int
    goal: int


class Gauge(Struct, frozen=True, array_like=True, gc=False):
    label: str
    value: int
    limit: int
    tone: str = "plain"
    id: str = ""  # for programs; the label may be reworded


class Mark(Struct, frozen=True, array_like=True):
    """Tiles worth pointing out."""

    look: str
    tiles: tuple[Pos, ...]


class Path(Struct, frozen=True, array_like=True, gc=False):
    """Where a creature will walk this turn, unless something draws it away."""

    id: int
    steps: Trail
    answers: Pos | None = None  # the noise that it is making for


class Prize(Struct, frozen=True, array_like=True, gc=False):
    """Someone worth a journey, whom the whole party senses from afar."""

    name: str
    at: Pos
    blood: int  # that can be had without killing
    is_errand: bool = False  # the night cannot be won until it is dealt with; its name says how


class Cameo(Struct, frozen=True, array_like=True):
    """Something that took part in the turn just played but is gone. It is only for the animation."""

    thing: Thing  # where it ended, and by what trail
    until: int  # the last scene it is in


class ActionOffer(Struct, frozen=True, omit_defaults=True):
    """Something besides stepping that this turn's order may hold."""

    name: str
    key: str
    about: str
    slot: str = ""  # an order holds one action for each slot; by default, one for each name
    cost: int = 0  # in steps
    blood: int = 0  # what it costs of the blood that was carried when the turn began
    blow: bool = False  # ends the order, as a blow does
    extra_blows: int = 0
    final: bool = False  # uses up all remaining steps
    origins: tuple[Pos, ...] | None = None  # the tiles it can be used from; None is anywhere
    aimed: bool = False
    targets: tuple[Pos, ...] | None = None  # the tiles it can be aimed at; None is any
    range: int | None = None
    radius: Small = 0  # of what it does to the tiles round its aim
    # It comes first and carries you to its aim, with so many steps left less the distance, but no more than usual.
    # Such an action also says `final`, which holds only for a client that does not know of leaps.
    leap: Small = 0


class Odds(Struct, frozen=True, array_like=True, gc=False):
    """The chance that an attack of yours hits one creature, if it stays where it is."""

    attacks: tuple[str, ...]  # the names of actions, or the verb of a step into it
    at: Pos  # the creature's tile
    percent: int
    detail: str = ""  # what is rolled
    by_step: Small = 0  # it holds only for an attack made by this step of the order; 0 is any


class Remark(Struct, frozen=True, array_like=True, gc=False):
    """One thing that a plan will do."""

    id: str
    text: str
    tone: str = "plain"
    # What the plan changes on the map. Each replaces the hud's own for that look or creature.
    marks: tuple[Mark, ...] = ()
    paths: tuple[Path, ...] = ()


class Instruction(Struct, frozen=True, array_like=True, gc=False):
    """What a game that teaches tells its player to do now. A note says it too, for a client that knows no better."""

    topic: str
    keys: str  # the line, for someone at the screen
    typed: str  # and for someone who types commands
    news: str = ""  # what came of their last try
    mistaken: bool = False


class Hud(Struct, frozen=True, omit_defaults=True):
    """What a scenario adds to the screen."""

    gauges: tuple[Gauge, ...] = ()
    notes: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    actions: tuple[ActionOffer, ...] = ()
    stops: tuple[Mark, ...] = ()  # stepping onto one of these tiles ends the order; its look's verb says why
    cameos: tuple[Cameo, ...] = ()
    captions: tuple[tuple[int, str], ...] = ()  # a few words on a thing, by its id
    suggestions: tuple[str, ...] = ()  # steps that reach a target, nearest first, for the player to confirm or change
    forecast: tuple[Remark, ...] | None = None  # for standing still; where there is one, each draft gets its own
    odds: tuple[Odds, ...] = ()  # the first that fits counts
    instruction: Instruction | None = None
    traits: tuple[str, ...] = ()  # ids of what changes the rules for this seat this turn, such as a gift
    targets: tuple[Pos, ...] = ()  # all in sight, so that a client can suggest steps from where an action ends
    paths: tuple[Path, ...] = ()
    prizes: tuple[Prize, ...] = ()

    def odds_for(self, attack: str, at: Pos, step: int = 1) -> Odds | None:
        """Of an attack made as this step of the order, counting from 1."""
        for odds in self.odds:
            if attack in odds.attacks and odds.at == at and (not odds.by_step or step <= odds.by_step):
                return odds
        return None


class View(Struct, frozen=True):
    turn: int
    seat: int
    steps: Small  # how many this turn's order may hold
    sight: tuple[Box, ...]
    things: tuple[Thing, ...]  # by id; includes the player's own vampire
    events: tuple[Event, ...]  # of the turn just played
    party: tuple[SeatInfo, ...]
    chalice: Chalice | None = None
    hud: Hud = Hud()
    outcome: Outcome | None = None
    grave: Pos | None = None  # where a ghost died

    @property
    def you(self) -> Thing | None:
        """The player's own vampire, while it lives."""
        seat = self.seat
        if seat != SPECTATOR:
            for thing in self.things:
                if thing.seat == seat:
                    return thing
        return None

    def marked(self, look: str) -> tuple[Pos, ...]:
        return next((mark.tiles for mark in self.hud.marks if mark.look == look), ())

    def gauge(self, id: str) -> int:
        """0 if it is not shown."""
        return next((gauge.value for gauge in self.hud.gauges if gauge.id == id), 0)

    def seat_info(self, seat: int) -> SeatInfo | None:
        return next((info for info in self.party if info.seat == seat), None)


class Ending(Struct, frozen=True):
    headline: str
    text: str
    seed: int  # 0 while a longer game goes on, whose later parts it would give away
    names: tuple[str, ...]  # by seat
    deeds: dict[str, tuple[int, ...]]  # a column for each deed, a number for each seat
    chart: dict[str, tuple[int, ...]]  # a line for each label, a number for each turn
    score: int | None = None
    advice: tuple[str, ...] = ()  # paragraphs
    billing: Billing | None = None
