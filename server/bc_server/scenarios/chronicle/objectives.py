"""What the chronicle's nights ask for."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.engine.maps import Fault, Map
from bc_server.scenarios.chronicle.fixtures import Bell, Captive
from bc_server.scenarios.chronicle.rules import ALARM_A_DEATH, FULLEST_PURSE, WINNERS_SHARE
from bc_server.scenarios.curfew.content import AnyNight, Looks, Objective, Stakes
from bc_server.scenarios.curfew.furnishings.marks import Marks, names_of_marks
from bc_server.scenarios.curfew.furnishings.watch import GUARD
from bc_server.scenarios.curfew.objective import FillTheChalice, blood_held, places_of_party
from bc_server.scenarios.curfew.town import drawn_at
from bc_server.scenarios.ritual.town import CHALICE, survey
from bc_shared.board import Board
from bc_shared.grid import chebyshev
from bc_shared.legend import Look, Phrase
from bc_shared.view import Mark, Prize, Thing

MORE_NIGHTS, ERRAND = "more-nights", "errand"


def spare_blood(night: AnyNight, owed: int = 0) -> int:
    """Each player's share of what the party holds beyond the goal, as far as an empty purse could take it."""
    spare = max(0, blood_held(night) - owed - int(night.rules.goal))
    return min(FULLEST_PURSE - WINNERS_SHARE, spare // len(night.seats))


class Haul(FillTheChalice):
    """Before the last night, blood beyond the goal buys gifts, and the dead are counted."""

    id = "haul"
    # In a generated town: what is put in the open, side by side, and at about how many steps from the lair.
    placed, steps_away = "", 0
    undone = "the job undone"  # of a night that is lost with the chalice full

    def __init__(self, *, more_nights: bool) -> None:
        self.more_nights, self.traits = more_nights, (MORE_NIGHTS,) * more_nights

    def winning_words(self, night: AnyNight) -> str:
        if self.more_nights:
            return f"This wins the night, with {spare_blood(night)} spare for gifts."
        return super().winning_words(night)

    def lacking(self, night: AnyNight) -> str:
        return super().lacking(night) if night.state.poured < night.state.goal else self.undone

    def drained(self, night: AnyNight, vampire: Creature, victim: Creature) -> None:
        if self.more_nights:
            night.foretell("remembered", f"Night {night.rules.tale.nights}: alarm +{ALARM_A_DEATH}.", "orange")

    def marks(self, night: AnyNight, seat: int, seen: Sequence[Thing]) -> Iterable[Mark]:
        return () if self.more_nights else super().marks(night, seat, seen)  # the army is days away

    def notes(self, night: AnyNight, seat: int) -> Iterator[str]:
        owed = self.price(night) if self.errand(night) else 0
        if self.more_nights and blood_held(night) - owed >= night.state.goal:
            yield f"Spare for gifts: {spare_blood(night, owed)}{' each' * (len(night.seats) > 1)}"

    def worth(self, dry: DryRun, stakes: Stakes) -> float:
        """A death adds to the last night's alarm, which matters less when this night might be lost."""
        return -dry.seat.deeds.get("Drained", 0) * (6 if stakes.finale else 30) * self.more_nights


class Errand(Haul):
    """Someone or something that the map draws must be gone, as well."""

    needs = ""  # its glyph
    deed = ""  # it may hold {name}

    def subject(self, night: AnyNight) -> int:
        """Its id: of those drawn, the furthest from the chalice."""
        places, home = drawn_at(night.stage), survey(night.board).way_home
        return max(
            (id_ for id_ in places if night.stage.map.glyph(places[id_]) == self.needs),
            key=lambda id_: home[places[id_]],
        )

    def errand(self, night: AnyNight) -> Prize | None:
        id_ = self.subject(night)
        if found := night.creatures.by_id.get(id_):
            return Prize(self.deed.format(name=names_of_marks(night.stage).get(id_)), found.pos, 0, is_errand=True)
        if isinstance(night, DryRun) and all(thing.id != id_ for thing in night.view.things):  # it is out of sight
            return next((prize for prize in night.view.hud.prizes if prize.is_errand), None)
        return None

    def is_done(self, night: AnyNight) -> bool:
        return super().is_done(night) and not self.errand(night)

    def faults(self, drawn: Map, board: Board) -> Iterator[Fault]:
        if not drawn.holds(self.needs):
            yield Fault(f"the objective '{self.id}' needs a {self.needs} on the map; draw one")

    def prizes(self, night: AnyNight) -> Iterable[Prize]:
        return filter(None, [self.errand(night)])

    def looks(self, rules: Any, usual: Looks) -> Looks:
        return {ERRAND: Look("the job", "!", "gold", "The night is not won until this is done.", layer=0)}

    def marks(self, night: AnyNight, seat: int, seen: Sequence[Thing]) -> Iterable[Mark]:
        return *super().marks(night, seat, seen), *(Mark(ERRAND, (prize.at,)) for prize in self.prizes(night))

    def notes(self, night: AnyNight, seat: int) -> Iterator[str]:
        yield from (f"To do: {prize.name}" for prize in self.prizes(night))
        yield from super().notes(night, seat)

    def tip(self, night: AnyNight, deeds: object) -> str:
        return next((f"{prize.name} first, and feed on the way." for prize in self.prizes(night)), "")


class Contract(Errand):
    id, needs, deed = "contract", Marks.glyph, "drain {name}"
    task = "Drain the furthest mark, and pour {goal}"
    phrases = {id: Phrase("The contract is done.", "gold")}

    def bitten(self, night: AnyNight, vampire: Creature, peasant: Creature) -> None:
        if not peasant.blood and peasant.id == self.subject(night):
            night.tell(self.id, public=True)
            night.foretell(self.id, "That does the job.", "gold")

    def drained(self, night: AnyNight, vampire: Creature, victim: Creature) -> None:
        """What the job asks for is not held against the party."""
        if victim.id == self.subject(night):
            night.credit(vampire, "Drained", -1)
        else:
            super().drained(night, vampire, victim)


class Rescue(Errand):
    id, needs, deed = "captive", Captive.glyph, "free the captive"
    task = "Free the captive, and pour {goal}"
    placed, steps_away = needs + GUARD.glyph, 22

    def price(self, night: AnyNight) -> int:
        return int(night.rules.ransom)


class Silence(Errand):
    id, needs, deed = "bell", Bell.glyph, "silence the bell"
    task = "Silence the bell, and pour {goal}"
    placed, steps_away = needs + GUARD.glyph, 20


class Getaway(Haul):
    """The chalice waits across town, and nobody may be left behind."""

    id, gathers, reach = "getaway", True, 2
    task, undone = "Cross the town, and pour {goal}", "someone left behind"
    placed, steps_away = CHALICE, 32

    def is_done(self, night: AnyNight) -> bool:
        chalice, places = survey(night.board).chalice, places_of_party(night)
        return super().is_done(night) and all(chebyshev(pos, chalice) <= self.reach for pos in places.values())

    def notes(self, night: AnyNight, seat: int) -> Iterator[str]:
        if len(night.seats) > 1:
            yield f"All end within {self.reach} of the chalice"
        yield from super().notes(night, seat)


class SlayTheQueen(Objective):
    task, traits = "Kill her", (MORE_NIGHTS,)

    def lacking(self, night: AnyNight) -> str:
        return "the Queen alive"


OBJECTIVES = {each.id: each for each in (Haul, Contract, Rescue, Silence, Getaway)}
