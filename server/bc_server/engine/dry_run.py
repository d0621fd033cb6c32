"""A world that holds only what one view shows. Plans are tried on it, so that a forecast can give nothing away."""

from collections.abc import Container, Sequence
from copy import copy
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from bc_server.engine.creatures import Creature, CreatureIndex
from bc_server.engine.world import Loadout, Seat, Stage, World
from bc_shared.orders import Step
from bc_shared.view import Mark, Remark, View

ANY_SEED = 0  # the real one would give away where the townsfolk will wander


class DryRun(World[Any, Any]):
    def __init__(
        self, stage: Stage[Any], state: Any, view: View, steps: Sequence[Step], underfoot: Container[str] = ()
    ) -> None:
        """`underfoot` are the kinds that share a tile with others."""
        super().__init__(stage, state, ANY_SEED)
        self.view, self.turn, self.steps, self.orders = view, view.turn, steps, {view.seat: steps}
        self.remarks: list[Remark] = []
        self.seats = [Seat(info.seat) for info in view.party]
        self.seat = self.seats[view.seat - 1]
        self.seat.loadout = Loadout(gifts=view.hud.traits)
        for each in view.things:
            fields = each.id, each.kind, each.pos, each.hp, each.blood, each.seat, each.state, each.link
            self.add(Creature(*fields, solid=each.kind not in underfoot))
        self.next_id = max(self.creatures.by_id) + 1
        self.you = self.creatures.by_id[self.seat.creature]

    def foretell(self, id: str, text: str, tone: str = "green", marks: tuple[Mark, ...] = ()) -> None:
        self.remarks.append(Remark(id, text, tone, marks))

    def perform(self, vampire: Creature, step: Step) -> None:
        """A friend's deed is played, but not put into the planner's words."""
        told = len(self.remarks)
        super().perform(vampire, step)
        if vampire is not self.you:
            del self.remarks[told:]

    def has_foretold(self, id: str) -> bool:
        return any(remark.id == id for remark in self.remarks)

    def copy(self) -> "DryRun":
        """To play on from, between two turns."""
        twin = copy(self)
        twin.state = msgpack.decode(msgpack.encode(self.state), type=type(self.state))
        twin.creatures, twin.news, twin.remarks = CreatureIndex(), [], []
        twin.seats = [replace(seat, deeds={}) for seat in self.seats]
        twin.scene = twin.beat = 0
        for creature in self.creatures:
            twin.creatures.add(replace(creature, trail=""))
        twin.seat, twin.you = twin.seats[self.seat.number - 1], twin.creatures.by_id[self.you.id]
        return twin

    def forget_friends(self, but: Container[int] = ()) -> None:
        """They will have moved, and what befalls them is not the planner's doing."""
        for friend in self.vampires():
            if friend is not self.you and friend.seat not in but:
                self.creatures.remove(friend)
                self.seats[friend.seat - 1].creature = 0

    def draw_on_friends_elsewhere(self) -> int:
        """Take the blood of those who are not in it, as they carried it when the turn began."""
        party = self.view.party
        away = [info for info in party if not self.seats[info.seat - 1].creature]
        self.view = replace(self.view, party=tuple(replace(i, blood=0) if i in away else i for i in party))
        return sum(info.blood for info in away)

    def warn_of(self, damage: int) -> None:
        if damage >= self.you.hp:
            self.foretell("deadly", "You could be slain there!", "alarm")
        elif damage:
            self.foretell("struck", f"You could lose {damage} HP.", "red")
