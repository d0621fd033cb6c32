"""The bat flies over anything."""

from collections.abc import Iterator

from msgspec.structs import replace

from bc_server.engine.creatures import Creature
from bc_server.scenarios.curfew.content import AnyNight, Bloodline
from bc_server.scenarios.curfew.rules import TownRules
from bc_server.scenarios.curfew.town import INDOORS
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR
from bc_shared.grid import Pos, box_around, manhattan, tiles_in
from bc_shared.legend import Phrase
from bc_shared.orders import Step
from bc_shared.view import ActionOffer


class Bat(Bloodline):
    id, kin = "bat", "mesmer"
    about = "Fly over anything: to escape, to get home, or to fall on any knight."
    does = "first fly over anything, and knights lose sight of you. You then have {} steps less the tiles flown"
    phrases = {
        "fly": Phrase("{actor} {take|takes} wing.", "magenta"),
        "no-landing": Phrase("A friend got there first, so {actor} {keep|keeps} the blood.", "yellow"),
    }

    def terms(self, rules: TownRules, terms: ActionOffer) -> ActionOffer:
        return replace(terms, about=self.does.format(rules.powers.flight), leap=rules.powers.flight, final=True)

    def aims(self, night: AnyNight, vampire: Creature) -> Iterator[Pos]:
        reach = night.rules.powers.flight
        near = (pos for pos in tiles_in(box_around(vampire.pos, reach)) if manhattan(pos, vampire.pos) <= reach)
        return (pos for pos in near if night.is_free(pos) and self.may_land(night, pos))

    def may_land(self, night: AnyNight, pos: Pos) -> bool:
        """Only out of doors, and where a way leads home, so that nobody is stranded with no blood to fly back."""
        return 0 < survey(night.board).way_home[pos] < FAR and night.board.glyph(pos) not in INDOORS

    def cast(self, night: AnyNight, vampire: Creature, step: Step) -> None:
        if step.pos in night.creatures.at:
            vampire.blood += step.blood
            night.tell("no-landing", vampire, private=True)
            return
        night.tell("fly", vampire)
        night.move(vampire, step.pos)
        night.state.watching = {guard: whom for guard, whom in night.state.watching.items() if whom != vampire.id}

    def in_the_crypt(self) -> Bloodline:
        return _InTheCrypt()


class _InTheCrypt(Bat):
    does = "first fly over anything, then go on with the steps left"

    def may_land(self, night: AnyNight, pos: Pos) -> bool:
        return True
