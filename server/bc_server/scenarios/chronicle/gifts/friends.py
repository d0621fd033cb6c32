"""Gifts that act on a friend, or need one."""

from collections.abc import Iterator

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.curfew.content import GUARDS, AnyNight, Gift
from bc_server.scenarios.curfew.contents import is_barred, kinds
from bc_server.scenarios.curfew.furnishings.marks import feasts_of
from bc_server.scenarios.curfew.objective import places_of_party
from bc_shared.grid import Pos, chebyshev, manhattan
from bc_shared.legend import Phrase
from bc_shared.orders import Step
from bc_shared.view import ActionOffer


class AmongFriends(Gift):
    needs_a_friend = True


def _friends_within(night: AnyNight, vampire: Creature, tiles: int) -> list[Creature]:
    return [other for other in night.vampires() if other is not vampire and chebyshev(other.pos, vampire.pos) <= tiles]


class Toast(AmongFriends):
    id, name, price, blood, value = "toast", "Toast", 4, 1, 5.0
    about = f"At each feast that you share, everyone gains {blood} more blood."
    goes_with = ("long-table", "summons")

    def vampires_have_moved(self, night: TownNight) -> None:
        for feast in feasts_of(night).values():
            guests = [vampire for vampire in night.vampires() if vampire.seat in feast.shares]
            for host in (guest for guest in guests if len(guests) > 1 and self.is_ready(night, guest.seat)):
                for guest in guests:
                    self.reward(night, host, self.blood, to=guest)


class LongTable(AmongFriends):
    id, name, price, feast_reach, value = "long-table", "Long Table", 2, 4, 4.0
    about = f"You share a friend's feast from {feast_reach} tiles away, even through walls."


class SharedKill(AmongFriends):
    id, name, price, blood, reach, value = "shared-kill", "Shared Kill", 2, 1, 6, 3.0
    about = f"Each knight you kill gives {blood} blood to each friend within {reach} tiles."
    goes_with = ("heart-eater", "frenzy")

    def hear(self, night: TownNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event in ("kill", "ambush") and target and target.kind in kinds(night, GUARDS):
            for friend in _friends_within(night, vampire, self.reach):
                self.reward(night, vampire, self.blood, to=friend)


class PackRun(AmongFriends):
    id, name, price, in_the_crypt, stride, reach, value = "pack-run", "Pack Run", 2, True, 7, 3, 2.0
    about = f"{stride} steps when you begin a turn within {reach} tiles of a friend."

    def steps(self, night: AnyNight, vampire: Creature) -> int:
        return self.stride if _friends_within(night, vampire, self.reach) else 0


class Tithe(AmongFriends):
    id, name, price, carries, value = "tithe", "Tithe", 8, True, 6.0
    about = "When you pour, every friend's blood is poured too, wherever they are."
    goes_with = ("grave-call",)
    phrases = {id: Phrase("The chalice draws {amount} from {target}.", "gold", flash="*")}

    def hear(self, night: TownNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event != "pour":
            return
        friends = [friend for friend in night.vampires() if friend is not vampire]
        drawn = sum(friend.blood for friend in friends)
        if isinstance(night, DryRun):
            drawn += night.draw_on_friends_elsewhere()
        for friend in (friend for friend in friends if friend.blood):
            night.tell(self.id, target=friend, amount=friend.blood, public=True)
            night.credit(friend, "Poured", friend.blood)
            friend.blood = 0
        if drawn:
            self.use(night, vampire)
            night.state.poured += drawn
            night.foretell(self.id, f"Tithe: {drawn} more from your friends.", "gold")


class Summons(AmongFriends):
    id, name, price, rest, carries, value = "summons", "Summons", 4, 12, True, 3.0
    about = f"On i, rise beside your furthest friend, once in {rest} turns."
    promise = "You rise by your furthest friend, whoever is there."
    phrases = {"rejoin": Phrase("{actor} {sink|sinks} into the earth, and {rise|rises} by a friend.", "magenta")}

    def __init__(self) -> None:
        does = "rise beside your furthest friend; it ends your turn"
        self.actions = (Action(ActionOffer("rejoin", "i", does, cost=1, final=True), self._rejoin, self._offer),)

    def _places(self, night: TownNight, vampire: Creature) -> Iterator[Pos]:
        return (pos for seat, pos in places_of_party(night).items() if seat != vampire.seat)

    def _offer(self, night: TownNight, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
        return terms if self.is_ready(night, vampire.seat) and any(self._places(night, vampire)) else None

    def _rejoin(self, night: TownNight, vampire: Creature, step: Step) -> None:
        if friend := max(self._places(night, vampire), key=lambda pos: manhattan(pos, vampire.pos), default=None):
            near = (pos for ring in night.board.rings(friend) for pos in ring if pos != friend)
            self.use(night, vampire)
            landing = next((pos for pos in near if night.is_free(pos) and not is_barred(night, pos)), vampire.pos)
            night.creatures.relocate(vampire, landing)
            vampire.trail = ""  # it went by no path
            night.tell("rejoin", vampire)
