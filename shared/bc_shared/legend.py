"""What never changes during a game: the terrain, and how to draw, word and explain everything on it.

A client draws and plans from this alone, which is why it needs no rules of its own.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bc_shared.grid import Pos

MAX_SIDE = 1000
MAX_SEATS = 4

Small = Annotated[int, Meta(ge=0, le=MAX_SIDE)]

# Rows of pixels, each half a cell wide and half a cell tall; a large tile is 8 by 4, and a bigger figure overhangs it.
# "." is clear, "#" is the look's tone, "+" lighter and "-" darker; w, g, k, r, y, b and s are white, grey,
# black, red, yellow, brown and skin. A cell can show only two of them.
Figure = Annotated[tuple[Annotated[str, Meta(max_length=24)], ...], Meta(max_length=12)]

# Rows of square pixels, 16 by 16 to a tile, for a client that draws pictures. docs/protocol.md lists the letters.
Picture = Annotated[tuple[Annotated[str, Meta(max_length=48)], ...], Meta(max_length=48)]

# What stepping into something does.
#   pass   you move onto its tile
#   block  the step is refused
#   use    costs the step, and you stay put
#   drink  like use, once for each blood it holds; then its tile is clear
#   blow   costs the step, and ends your order
Touch = Literal["pass", "block", "use", "drink", "blow"]


class Look(Struct, frozen=True, omit_defaults=True):
    """A kind of tile, creature or mark."""

    name: str
    glyph: str  # ASCII; a mark with none only tints its tiles
    tone: str = "plain"
    about: str = ""  # one line, for hints, look mode and help
    touch: Touch = "pass"
    verb: str = ""  # what the touch is called
    fancy: str = ""  # drawn instead of the glyph where Unicode is welcome
    layer: int = 1  # the highest on a tile is drawn and touched; 0 is scenery, not listed or tinted
    hp: int = 0
    attack: int = 0
    strikes: Small = 1  # at most, in a turn; each costs a step
    move: Small = 0
    vision: int = 0
    stats: str = ""  # shown in place of attack, move and vision, where those would mislead
    opaque: bool | None = None  # a tile stops the sight of the living; by default, if it blocks a step
    cover: Small = 0  # the living see this tile only from so many tiles away; 0 is any
    sip: Small = 1  # the blood in each of its sips, which is what a thing's `blood` counts
    # The rest is only for show. Where a key is left out, the client guesses from the keys above.
    wide: str = ""  # two cells, drawn instead of the glyph on square tiles
    figure: Figure = ()  # drawn on large tiles
    badge: str = ""  # one character, beside the glyph
    rails: Annotated[int, Meta(ge=0, le=2)] | None = None  # a track of so many rails, which joins its neighbours
    limb: str | None = None  # the tone of a jointed leg from the part that it is linked to
    glow: str | None = None  # the tone of the light that it gives
    tint: str | None = None  # of a mark's tiles: "danger", "watched", "mist" or "reach"
    made_by: str | None = None  # the action that alone brings it about, so that help can leave it out for others


class Phrase(Struct, frozen=True, omit_defaults=True):
    """How to word one kind of event.

    The text may hold {actor}, {target}, {amount} and {detail}. In {drink|drinks}, the first form
    is for a reader who is the actor.
    """

    text: str
    tone: str = "plain"
    # feed: the log and the side panel. rumour: the log, until the next turn. history: only there.
    place: Literal["log", "feed", "rumour", "history"] = "log"
    flash: str = ""  # a glyph shown for a moment where it happened
    hurts: bool = False  # the target took the amount as damage
    adds_up: bool = False  # repeats in one turn are told once, with their amounts summed
    stain: str | None = None  # the tone of what it leaves on the ground


class Command(Struct, frozen=True):
    """A standing order that this game offers."""

    name: str
    key: str
    doing: str
    about: str
    aimed: bool = False


class Legend(Struct, frozen=True, omit_defaults=True):
    scenario: str
    title: str
    story: tuple[str, ...]
    help: tuple[str, ...]
    dawn: Annotated[int, Meta(ge=1)]
    rows: Annotated[tuple[Annotated[str, Meta(max_length=MAX_SIDE)], ...], Meta(max_length=MAX_SIDE)]
    tiles: dict[str, Look]  # by the glyph in `rows`
    looks: dict[str, Look]  # by "kind" or "kind:state"
    phrases: dict[str, Phrase]  # by event kind
    commands: tuple[Command, ...] = ()
    barriers: tuple[tuple[Pos, Pos], ...] = ()  # (from, to): steps and blows that cannot be made
    out_of_reach: tuple[tuple[Pos, Pos], ...] = ()  # (from, to): a step can be made, but not a blow
    pauses: bool = False  # a step may be "."
    clock: str = "Turn"
    deadline: str = "dawn"
    sunrise: bool | None = None  # the sky warms as the deadline nears
    forfeit: str = ""  # what giving up costs, beyond this game
    aim: str = ""  # shown in place of the chalice, where filling that is not the point
    kit: dict[str, str] = {}  # by name, a line on each thing that a player may have brought
    pictures: dict[str, Picture] = {}  # by a key of `tiles` or of `looks`

    def illustrated(self, pictures: Mapping[str, Picture]) -> "Legend":
        """With those that it has a use for. A look's is found by its key, its name with hyphens, or its kind."""
        found = {}
        for key, look in (*self.tiles.items(), *self.looks.items()):
            names = (key, look.name.replace(" ", "-"), key.partition(":")[0])
            if picture := next((pictures[name] for name in names if name in pictures), None):
                found[key] = picture
        return replace(self, pictures=found | self.pictures)

    def hurts(self, event_kind: str) -> bool:
        return event_kind in self.phrases and self.phrases[event_kind].hurts
