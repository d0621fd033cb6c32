"""Marks, whose blood is rich, and the feast that friends share at one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.dry_run import DryRun
from bc_server.engine.maps import Fault, Map
from bc_server.engine.world import Stage
from bc_server.scenarios.curfew.content import AnyNight, Folk, Looks
from bc_server.scenarios.curfew.contents import in_play
from bc_server.scenarios.curfew.furnishings.homes import GOING_BACK
from bc_server.scenarios.curfew.furnishings.scenery import HALL, Scenery, explained, laid
from bc_server.scenarios.curfew.rules import Feast
from bc_server.scenarios.curfew.town import drawn_at
from bc_server.scenarios.ritual import vampires as ritual
from bc_server.scenarios.ritual.rules import Kind
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR, Board
from bc_shared.grid import Pos, box_around, chebyshev, tiles_in
from bc_shared.legend import Legend, Look, Phrase
from bc_shared.names import listed
from bc_shared.view import Mark, Prize, Thing

RICH_BLOOD, PLACE = "rich-blood", "feast-place"
STORY = (
    "The chalice can put out the sun, and the richest blood in town sits behind guarded doors. Take it before dawn.",
    "Keep to the dark. Knock to draw a guard away. Friends beside a mark all drink from each sip.",
)
# For a map that names too few.
NAMES = (
    "the Reeve",
    "the Heiress",
    "the Bishop",
    "the Banker",
    "the Dowager",
    "the Squire",
    "the Envoy",
    "the Provost",
)


@lru_cache(maxsize=16)
def names_of_marks(stage: Stage[Any]) -> dict[int, str]:
    """By id."""
    ids = [id_ for id_, pos in drawn_at(stage).items() if stage.map.glyph(pos) == Marks.glyph]
    names = (*stage.rules.marks, *(name for name in NAMES if name not in stage.rules.marks))
    return {id_: names[index] if index < len(names) else f"mark {index + 1}" for index, id_ in enumerate(ids)}


def feasts_of(night: AnyNight) -> dict[int, Feast]:
    """This turn's."""
    return {id_: feast for id_, feast in night.state.feasts.items() if feast.turn == night.turn}


def places_at(night: AnyNight, mark: Pos) -> list[Pos]:
    """Where a feast is shared."""
    return [pos for pos in tiles_in(box_around(mark, 1)) if pos != mark and night.board.walkable(pos)]


def could_come(night: AnyNight, start: Pos, steps: int, mark: Pos) -> bool:
    """To his feast."""
    taken = {npc.pos for npc in night.creatures if not npc.seat}
    return not night.board.routes(start, steps, taken).keys().isdisjoint(places_at(night, mark))


class Marks(Folk):
    id, glyph, sip = "mark", "$", 3
    numbers = Kind(attack=0, move=0, hp=2, vision=3, blood=4)
    look = Look(
        "mark", "$", "gold", "4 sips of 3 blood, for you and for each friend beside him.",
        figure=(".y..y.", ".yssy.", "##ww##", "######"),
    )  # fmt: skip
    phrases = {"feast": Phrase("{actor} {share|shares} the feast: {amount} blood.", "red", flash="*", adds_up=True)}
    comes_first = True

    def faults(self, drawn: Map, board: Board) -> Iterator[Fault]:
        for pos in drawn.find(self.glyph):
            if survey(board).way_home[pos] == FAR:
                yield Fault("nobody can reach this mark; give his hall a way in", pos, warning=True)

    def describe(self, usual: Legend, drawn: Map, rules: Any) -> Legend:
        usual = replace(usual, story=STORY, tiles=usual.tiles | {HALL: Scenery.tiles[HALL]})
        return explained(
            laid(usual, drawn.find(self.glyph), lambda _: HALL),
            f"THE FEAST: a mark ($) holds {self.numbers.blood} sips of {self.sip} blood, and the last kills. Friends "
            "who sip him too, or end the turn beside him, diagonals included, all drink every sip. So go in together.",
        )

    def looks(self, rules: Any, usual: Looks) -> Looks:
        afar = Look("rich blood", self.glyph, "gold", "A mark, sensed from afar. ! points a friend to him.", layer=0)
        place = Look("place at a feast", "", "cyan", "End your move here to share it.", layer=0, tint="reach")
        return super().looks(rules, usual) | {RICH_BLOOD: afar, PLACE: place}

    def prizes(self, night: AnyNight) -> Iterator[Prize]:
        for id_, name in names_of_marks(night.stage).items():
            if mark := night.creatures.by_id.get(id_):
                yield Prize(name, mark.pos, (mark.blood - 1) * self.sip)

    def marks(self, night: AnyNight, seat: int, seen: Sequence[Thing]) -> Iterator[Mark]:
        if rich := tuple(prize.at for prize in self.prizes(night) if prize.blood):
            yield Mark(RICH_BLOOD, rich)

    def caption(self, night: AnyNight, you: Thing | None, npc: Thing, seen: Sequence[Thing]) -> str:
        return names_of_marks(night.stage).get(npc.id, "") if npc.kind == self.id else ""

    def tip(self, night: AnyNight, deeds: Counter[str]) -> str:
        if len(night.seats) > 1 and deeds["Shared"] * 4 < night.state.goal:
            return "meet at a mark before anyone sips. Each of you beside him drinks every sip."
        if sum(prize.blood for prize in self.prizes(night)) >= (self.numbers.blood - 1) * self.sip * 2:
            return "get to more of the marks. A knock draws a guard from his door."
        return ""

    def mind(self, night: AnyNight, npc: Creature) -> Activity:
        return GOING_BACK

    def shares_sip(self, night: AnyNight, vampire: Creature, prey: int) -> bool:
        """Friends take the same sips, whoever is first, so two who each spare him cannot kill him between them."""
        feast = feasts_of(night).get(prey)
        if feast is None or feast.shares.get(vampire.seat, 0) == feast.sips:
            return False
        self._share(night, feast, vampire, 1)
        return True

    def _share(self, night: AnyNight, feast: Feast, guest: Creature, sips: int) -> None:
        feast.shares[guest.seat] = feast.shares.get(guest.seat, 0) + sips
        night.tell("feast", guest, amount=sips * self.sip)
        ritual.drink(night, guest, sips * self.sip)

    def bitten(self, night: AnyNight, vampire: Creature, peasant: Creature) -> None:
        if peasant.kind == self.id:
            feast = night.state.feasts[peasant.id] = feasts_of(night).get(peasant.id) or Feast(night.turn, peasant.pos)
            feast.sips += 1
            feast.shares[vampire.seat] = feast.sips

    def vampires_have_moved(self, night: AnyNight) -> None:
        for feast in feasts_of(night).values():
            guests = [v for v in night.vampires() if v.seat in feast.shares or self._is_at(night, v, feast)]
            for guest in guests:
                if owed := feast.sips - feast.shares.get(guest.seat, 0):
                    self._share(night, feast, guest, owed)
                if len(guests) > 1:
                    night.credit(guest, "Shared", feast.sips * self.sip)

    def _is_at(self, night: AnyNight, vampire: Creature, feast: Feast) -> bool:
        furthest = max(in_play(night, vampire.seat), key=attrgetter("feast_reach"))
        tiles = chebyshev(vampire.pos, feast.at)
        if 1 < tiles <= furthest.feast_reach:
            furthest.use(night, vampire)
        return 0 < tiles <= furthest.feast_reach

    def foresee(self, dry: DryRun) -> None:
        for feast in feasts_of(dry).values():
            self._foretell(dry, feast)

    def _foretell(self, dry: DryRun, feast: Feast) -> None:
        seat, blood, move = dry.view.seat, feast.sips * self.sip, dry.rules.vampire.move
        guests = listed([f"{{{other}}}" for other in sorted(feast.shares) if other != seat])
        places = (Mark(PLACE, tuple(places_at(dry, feast.at))),)
        if seat not in feast.shares:
            if dry.view.you and could_come(dry, dry.view.you.pos, move, feast.at):
                dry.foretell("feast-missed", f"{guests} will feast without you!", "red", places)
            else:
                dry.foretell("feast-far", f"{guests} will feast out of your reach.", "yellow")
        elif guests:
            dry.foretell("feast", f"Feast with {guests}: {blood} each.", "gold")
        elif len(dry.seats) == 1:
            dry.foretell("rich", f"+{blood} blood.", "gold")
        elif near := [v for v in dry.view.things if v.seat not in (0, seat) and could_come(dry, v.pos, move, feast.at)]:
            who = listed([f"{{{friend.seat}}}" for friend in near])
            dry.foretell("feast-open", f"{who} could share these {blood}.", "gold", places)
        else:
            dry.foretell("feast-alone", f"+{blood} blood, unshared.", "gold")
