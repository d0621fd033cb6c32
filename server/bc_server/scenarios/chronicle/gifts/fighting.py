"""Gifts that change a blow, or what a kill yields."""

from bc_server.engine.creatures import Creature
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.curfew.content import CARRION, GUARDS, AnyNight, Gift
from bc_server.scenarios.curfew.contents import kinds
from bc_shared.legend import Phrase


class Riposte(Gift):
    id, name, price, in_the_crypt = "riposte", "Riposte", 2, True
    about = "A blow struck without moving first counts double."
    promise = "Riposte!"

    def might(self, night: AnyNight, vampire: Creature) -> int:
        """A blow ends an order, so if the first step is one, this is it."""
        return 2 if night.orders[vampire.seat][0].touch == "blow" else 1


class IronHand(Gift):
    id, name, price, in_the_crypt, value = "iron-hand", "Iron Hand", 2, True, 4.5
    about = "Your blows count double, so one kills a knight who is watching."
    goes_with = ("leech", "shared-kill")

    def might(self, night: AnyNight, vampire: Creature) -> int:
        return 2


class Dread(Gift):
    id, name, price, calm = "dread", "Dread", 2, 8
    about = f"Each ambush takes {calm} off the alarm."
    phrases = {id: Phrase("Dread stills the town. Alarm -{amount}.", "green")}

    def hear(self, night: TownNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event == "ambush" and (calmed := min(night.state.alarm, self.calm)):
            night.state.alarm -= calmed
            self.use(night, vampire)
            night.tell(self.id, vampire, amount=calmed, public=True)
            night.foretell(self.id, f"Dread: alarm -{calmed}.")


class Carrion(Gift):
    id, name, price, in_the_crypt = "carrion", "Carrion", 8, True
    blood = 1
    about = "Each zombie, hound or roach you kill gives 1 blood."
    lures = {CARRION: 1.0, "roach": 1.0}

    def hear(self, night: AnyNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event in ("kill", "trample") and target and target.kind in ("roach", *kinds(night, CARRION)):
            self.reward(night, vampire, self.blood)


class HeartEater(Gift):
    id, name, price, blood, value = "heart-eater", "Heart Eater", 8, 2, 15.0
    about = f"Each ambush gives {blood} more blood."
    lures = {GUARDS: 1.0}

    def hear(self, night: TownNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event == "ambush":
            self.reward(night, vampire, self.blood)
