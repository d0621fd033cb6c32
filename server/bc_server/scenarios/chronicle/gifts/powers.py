"""Gifts that change a bloodline's power."""

from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.curfew.bloodlines import ALL_BLOODLINES
from bc_server.scenarios.curfew.content import Bloodline, Gift, Stakes
from bc_server.scenarios.curfew.powers import SECOND_KEY


class SecondBlood(Gift):
    id, name, price, in_the_crypt, value = "second-blood", "Second Blood", 2, True, 5.0
    about = f"A second bloodline's power, on {SECOND_KEY}."

    def lends(self, own: Bloodline) -> str:
        return own.kin

    def offered_as(self, bloodline: str) -> str:
        kin = next(each.kin for each in ALL_BLOODLINES if each.id == bloodline)
        return f"The {kin}'s power too, on {SECOND_KEY}."


class OldBlood(Gift):
    id, name, price, rest, in_the_crypt, value = "old-blood", "Old Blood", 4, 10, True, 4.5
    about = f"Your power is free, once in {rest} turns."
    promise = "Old Blood pays."

    def price_of_power(self, blood: int) -> int:
        return 0

    def worth(self, dry: DryRun, stakes: Stakes) -> float:
        """It will be missed until it is ready again."""
        return -14 * dry.has_foretold(self.id)


class Flask(Gift):
    id, name, price, in_the_crypt, wakes_with, value = "flask", "Flask", 2, True, 3, 3.5
    about = f"You begin each night with {wakes_with} more blood."
