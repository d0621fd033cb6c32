"""What an errand is done to: a bell, and a captive. Any of a pack's maps may draw them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.curfew.alarm import raise_alarm
from bc_server.scenarios.curfew.content import Drawn, Looks
from bc_server.scenarios.ritual.figures import LYING
from bc_server.scenarios.ritual.vampires import on_creature
from bc_shared.legend import Look, Phrase


class Fixture(Drawn):
    """One step into it deals with it."""

    def __init__(self) -> None:
        self.actions: tuple[Action, ...] = (on_creature(self.look.verb, self.touched),)

    def looks(self, rules: Any, usual: Looks) -> Looks:
        return {self.id: replace(self.look, about=self.look.about.format(rules=rules))}

    def touched(self, night: TownNight, vampire: Creature, fixture: Creature) -> None:
        raise NotImplementedError


class Bell(Fixture):
    id, glyph = "bell", "B"
    look = Look(
        "bell", glyph, "gold", "Alarm +{rules.toll} a turn, until you step into it.", "use", "silence",
        figure=("..##..", ".####.", ".####.", "##yy##"),
    )  # fmt: skip
    phrases = {
        "tolls": Phrase("The bell tolls. Alarm +{amount}.", "orange", "history"),
        "silenced": Phrase("{actor} {cut|cuts} the bell's rope.", "gold", flash="x"),
    }
    causes = {id: "from the bell"}

    def touched(self, night: TownNight, vampire: Creature, fixture: Creature) -> None:
        night.tell("silenced", vampire, public=True)
        night.foretell("silences", "You silence the bell.", "gold")
        night.remove(fixture)

    def town_has_moved(self, night: TownNight) -> None:
        if toll := self._toll(night):
            night.tell("tolls", amount=toll, public=True)
            raise_alarm(night, self.id, toll)

    def notes(self, night: TownNight, seat: int) -> Iterator[str]:
        if toll := self._toll(night):
            yield f"Bell: alarm +{toll} a turn"

    def _toll(self, night: TownNight) -> int:
        return night.rules.toll * len(night.creatures.of_kind(self.id))


class Captive(Fixture):
    id, glyph = "captive", "V"
    look = Look(
        "captive", glyph, "magenta", "Starved. Step into him with {rules.ransom} blood, and he breaks free.", "use",
        "free", figure=LYING,
    )  # fmt: skip
    phrases = {
        "freed": Phrase("{actor} {feed|feeds} the captive, who bursts his chains and is gone.", "gold", flash="*"),
        "starving": Phrase("The captive needs {amount} blood from one of you.", "yellow"),
    }

    def touched(self, night: TownNight, vampire: Creature, fixture: Creature) -> None:
        ransom = night.rules.ransom
        if vampire.blood < ransom:
            night.tell("starving", vampire, amount=ransom, private=True)
            night.foretell("starving", f"He needs {ransom} blood.", "yellow")
            return
        vampire.blood -= ransom
        night.tell("freed", vampire, public=True)
        night.foretell("frees", f"You free him, for {ransom} blood.", "gold")
        night.remove(fixture)


FIXTURES = (Bell(), Captive())
