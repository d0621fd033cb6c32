"""Homes: sleepers behind a door, which opens only once the householder has been bitten on his step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.dry_run import DryRun
from bc_server.engine.maps import FLOOR, Fault, Map
from bc_server.engine.paths import LONGEST_CHASE
from bc_server.scenarios.curfew.content import AnyNight, Folk, Looks
from bc_server.scenarios.curfew.furnishings.scenery import explained, laid
from bc_server.scenarios.curfew.town import drawn_at
from bc_server.scenarios.curfew.townsfolk import is_blind, is_in_place
from bc_server.scenarios.ritual.figures import PEASANT
from bc_server.scenarios.ritual.rules import Kind
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR, Board
from bc_shared.grid import Pos
from bc_shared.legend import Legend, Look, Phrase
from bc_shared.long_work import unhurried
from bc_shared.view import Mark, Thing

DOORWAY, INSIDE = "+", "_"  # terrain
DOOR, OPEN_DOOR = "door", "open-door"  # a creature that stands in a shut doorway; and a mark on an open one
TURNS_ON_THE_STEP = 2
_PLANKS = ("########", "##-##-##", "##-##y##", "##-##-##")


class Homes(NamedTuple):
    doors: list[Pos]
    door_of: dict[Pos, Pos]  # by each tile of a home, its doorway too


@lru_cache(maxsize=16)
def homes(board: Board) -> Homes:
    """A home is whatever can be reached from the chalice only through a doorway."""
    doors = Map("", "", board.rows).find(DOORWAY)
    shut = set(doors)
    outside, door_of = _flood(board, survey(board).chalice, shut), {}
    for door in unhurried(doors, 8):
        door_of[door] = door
        for inside in board.exits[door]:
            if inside not in outside and inside not in shut and inside not in door_of:
                door_of.update(dict.fromkeys(_flood(board, inside, shut), door))
    return Homes(doors, door_of)


def _flood(board: Board, start: Pos, shut: set[Pos]) -> set[Pos]:
    reached, queue = {start}, [start]
    for at in unhurried(queue, 256):
        fresh = [to for to in board.exits[at] if to not in reached and to not in shut]
        reached.update(fresh)
        queue += fresh
    return reached


def home_of(night: AnyNight, sleeper: Creature) -> Pos | None:
    """Its door."""
    return homes(night.board).door_of.get(drawn_at(night.stage).get(sleeper.id, sleeper.pos))


def _walk(night: AnyNight, npc: Creature, goal: Pos) -> None:
    """All the way at once, if it is free."""
    if night.is_free(goal) and (route := night.board.routes(npc.pos, LONGEST_CHASE, until=(goal,)).get(goal)):
        night.move(npc, goal, route)


class GoingBack(Activity, frozen=True, tag="going-back"):
    """To where he was drawn, even in a swoon, or he would block his own door."""

    def carry_on(self, night: AnyNight, npc: Creature) -> None:
        if not is_in_place(night, npc):
            _walk(night, npc, drawn_at(night.stage).get(npc.id, npc.pos))
            _shut_doors(night)


GOING_BACK = GoingBack()


class AtTheDoor(Activity, frozen=True, tag="at-the-door"):
    state = "householder"
    last_turn: int

    def carry_on(self, night: AnyNight, npc: Creature) -> None:
        door = home_of(night, npc)
        if door and (shut := night.creatures.at.get(door)) and shut.kind == DOOR:
            night.remove(shut)
            _walk(night, npc, door)
            night.tell("answers", npc)


def _shut_doors(night: AnyNight) -> None:
    for door in homes(night.board).doors:
        if door not in night.creatures.at and door not in night.state.invited:
            night.spawn(DOOR, door)


def rouse(night: AnyNight, knocked_at: Pos) -> bool:
    """The householder of each shut door beside that tile. Says whether there was one."""
    board, roused = night.board, False
    for door in board.exits[knocked_at]:
        if (shut := night.creatures.at.get(door)) and shut.kind == DOOR:
            within = [npc for npc in night.creatures.of_kind(Sleeper.id) if homes(board).door_of.get(npc.pos) == door]
            if nearest := min(within, key=lambda npc: board.distances_to(door)[npc.pos], default=None):
                nearest.activity, roused = AtTheDoor(night.turn + TURNS_ON_THE_STEP - 1), True
    return roused


class Sleeper(Folk):
    id, glyph = "sleeper", "S"
    numbers = Kind(attack=0, move=0, hp=2, vision=0, blood=4)
    look = Look(
        "sleeper", "S", "yellow", "He holds 4 sips, and never wakes.", figure=("", "ss####", "ww####", "b....b")
    )
    tiles = {DOORWAY: Look("door", DOORWAY, "brown", opaque=True, rails=0)}
    phrases = {
        "answers": Phrase("The householder opens his door, and peers out.", "yellow"),
        "invited": Phrase('He gasps, "Come in." That home is open to you all.', "gold"),
    }

    def faults(self, drawn: Map, board: Board) -> Iterator[Fault]:
        doors, door_of = homes(board)
        lived_in = {door_of.get(bed) for bed in drawn.find(self.glyph)}
        for door in doors:
            sides = {door_of.get(side) for side in board.exits[door]}
            if sides != {None, door}:
                yield Fault("a door must be the one way from the street into a home; move it or wall it up", door)
            elif door not in lived_in:
                yield Fault(f"nobody could answer this door; draw a sleeper behind it, as {self.glyph}", door)
        for start in filter(door_of.__contains__, drawn.starts()):
            yield Fault(f"start {drawn.glyph(start)} is inside a home; move it out", start)
        for bed in drawn.find(self.glyph):
            if survey(board).way_home[bed] == FAR:
                yield Fault(f"nobody can reach this sleeper; give him a door, as {DOORWAY}", bed, warning=True)

    def describe(self, usual: Legend, drawn: Map, rules: Any) -> Legend:
        usual = replace(usual, tiles=usual.tiles | {INSIDE: Look("home", " ", "indoors")})
        inside = homes(Board(usual)).door_of if drawn.holds("C") else {}
        return explained(
            laid(usual, inside, lambda glyph: INSIDE if glyph == FLOOR else glyph),
            "HOMES: you cannot enter uninvited. Step into a door (+) to knock, and next turn bite the householder "
            "on his step. Then the home is open to everyone, and nobody outside can see in.",
        )

    def looks(self, rules: Any, usual: Looks) -> Looks:
        looks = super().looks(rules, usual)
        about = "Bite him before he goes back in, and you are invited."
        awake = replace(looks[self.id], name="householder", glyph="H", about=about, figure=PEASANT)
        shut = "Step into it to knock, and bite whoever answers."
        return looks | {
            f"{self.id}:{AtTheDoor.state}": replace(awake, vision=rules.peasant.vision),
            DOOR: Look("shut door", "+", "brown", shut, "use", "knock", layer=0, glow="", rails=0, figure=_PLANKS),
            OPEN_DOOR: Look("open door", "/", "green", "You are all invited in.", layer=0),
        }

    def marks(self, night: AnyNight, seat: int, seen: Sequence[Thing]) -> Iterator[Mark]:
        if night.state.invited:
            yield Mark(OPEN_DOOR, tuple(night.state.invited))

    def tip(self, night: AnyNight, deeds: Counter[str]) -> str:
        return "" if night.state.invited else "knock at a home on your way. Its sleepers are a quiet meal."

    def mind(self, night: AnyNight, npc: Creature) -> Activity:
        doing = npc.activity
        waits = isinstance(doing, AtTheDoor) and night.turn <= doing.last_turn and not is_blind(night, npc)
        return doing if waits else GOING_BACK

    def bars(self, night: AnyNight, pos: Pos) -> bool:
        door = homes(night.board).door_of.get(pos)
        return door is not None and door not in night.state.invited

    def bitten(self, night: AnyNight, vampire: Creature, peasant: Creature) -> None:
        if peasant.kind == self.id and (door := home_of(night, peasant)) and door not in night.state.invited:
            night.state.invited.append(door)
            night.tell("invited", at=door)
            night.foretell("invited", "He invites you in.", "gold")
            if (shut := night.creatures.at.get(door)) and shut.kind == DOOR:
                night.remove(shut)

    def turn_opens(self, night: AnyNight) -> None:
        _shut_doors(night)

    def recall(self, dry: DryRun) -> None:
        dry.state.invited = list(dry.view.marked(OPEN_DOOR))
        for npc in dry.creatures.of_kind(self.id):
            if npc.state == AtTheDoor.state:
                npc.activity = AtTheDoor(dry.turn - 1)
