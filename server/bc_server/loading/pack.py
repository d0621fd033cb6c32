"""A pack, as pack.toml gives it and as a stored run holds it. Add fields only with a default."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from bc_server.loading.pieces import Piece
from bc_server.scenarios.chronicle.beasts import Breed, Small
from bc_server.scenarios.chronicle.rules import ObjectiveId, Reward
from bc_server.scenarios.ritual.rules import Positive

MOST_NIGHTS, MOST_ROADS, MOST_OF_A_KIND = 12, 4, 20

Name = Annotated[str, Meta(max_length=24)]
Line = Annotated[str, Meta(max_length=72)]
Prose = Annotated[str, Meta(max_length=200)]
_FEW = Meta(max_length=MOST_OF_A_KIND)


class Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    name: Name = ""


class Setting(Table, frozen=True, kw_only=True):
    rules: dict[str, Any] = {}
    posted: dict[str, Small] = {}  # by a creature's id, how many are in the streets as the night begins
    escorts: dict[str, Small] = {}  # and come with each squad


class Change(Setting, frozen=True, kw_only=True):
    """What an objective, a twist or a rank does to a night."""

    about: Line = ""
    turns: Annotated[int, Meta(ge=-99, le=99)] = 0
    percent: Annotated[int, Meta(ge=10, le=500)] = 100  # of the goal


class Way(Change, frozen=True, kw_only=True):
    forgets_half: bool = False


class Night(Setting, frozen=True, kw_only=True):
    goal: Annotated[tuple[Positive, ...], Meta(min_length=4, max_length=4)]
    map: str = ""  # without one, the party chooses between two jobs
    objective: ObjectiveId = "haul"
    dawn: Annotated[int, Meta(ge=0, le=9999)] = 0  # 0 takes it from the map
    story: Prose = ""
    about: Prose = ""
    won: Prose = "The chalice is fed."
    tip: Prose = ""
    roads: Annotated[dict[str, Way], Meta(max_length=MOST_ROADS)] = {}


class Manifest(Table, frozen=True, kw_only=True):
    format: Literal[1]
    nights: Annotated[tuple[Night, ...], Meta(min_length=1, max_length=MOST_NIGHTS)]
    description: Line = ""
    creatures: Annotated[dict[str, Breed], _FEW] = {}
    ranks: Annotated[tuple[Change, ...], Meta(max_length=9)] = ()
    # Where a pack has none of these, it has the game's own.
    gifts: Annotated[tuple[str, ...], Meta(max_length=99)] = ()
    towns: Annotated[tuple[Name, ...], Meta(max_length=99)] = ()
    objectives: dict[ObjectiveId, Change] = {}
    twists: Annotated[dict[str, Change], _FEW] = {}
    rewards: Annotated[tuple[Reward, ...], _FEW] = ()


class DrawnMap(Struct, frozen=True):
    name: str
    rows: tuple[str, ...]
    rules: dict[str, Any]  # its header's
    is_a_crypt: bool = False


class Pack(Struct, frozen=True):
    """Whole, with all that it has from the game's own."""

    manifest: Manifest
    creatures: dict[str, Breed]  # the game's own, and then the pack's
    maps: dict[str, DrawnMap]  # by the name of its file
    pieces: tuple[Piece, ...]
    own_pieces: int = 0  # the first so many are its own, which a town uses where it can
