"""Gifts that feed on one bloodline's power."""

from bc_server.engine.creatures import Creature
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.curfew.content import GUARDS, Gift
from bc_server.scenarios.curfew.contents import kinds
from bc_server.scenarios.curfew.townsfolk import fog, is_bitten, is_blind


class Stoop(Gift):
    id, name, price, bloodline, blood, value = "stoop", "Stoop", 8, "bat", 2, 11.0
    about = f"Bat: your first bite or blow after a flight gives {blood} more blood."
    goes_with = ("old-blood",)

    def hear(self, night: TownNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        is_fresh = all(earlier.detail != self.name for earlier in night.events_of(vampire))
        if event in ("drink", "hit", "kill", "ambush") and is_fresh and night.has_done(vampire, "fly"):
            self.reward(night, vampire, self.blood)


class RedMist(Gift):
    id, name, price, bloodline, blood, value = "red-mist", "Red Mist", 8, "mist", 3, 10.0
    about = f"Mist: each fresh prey that you bite in a cloud gives {blood} more blood."
    goes_with = ("old-blood", "last-drop")

    def before_bite(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        if not is_bitten(night, peasant) and peasant.pos in fog(night):
            self.reward(night, vampire, self.blood)


class Tribute(Gift):
    id, name, price, bloodline, blood, value = "tribute", "Tribute", 4, "mesmer", 1, 6.0
    about = f"Mesmer: each knight whom you entrance gives {blood} blood."
    goes_with = ("old-blood", "heart-eater")

    def hear(self, night: TownNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event == "entrance" and target and target.kind in kinds(night, GUARDS) and not is_blind(night, target):
            self.reward(night, vampire, self.blood)


class Frenzy(Gift):
    id, name, price, bloodline, blood, value = "frenzy", "Frenzy", 8, "wolf", 1, 10.0
    about = f"Wolf: each knight you kill in or after a charge gives {blood} more blood."
    goes_with = ("old-blood", "leech")

    def hear(self, night: TownNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        is_a_kill = event in ("kill", "ambush") and target and target.kind in kinds(night, GUARDS)
        if is_a_kill and night.has_done(vampire, "charge"):
            self.reward(night, vampire, self.blood)
