"""The wolf charges in a line."""

from collections.abc import Iterator

from msgspec.structs import replace

from bc_server.engine.creatures import Creature
from bc_server.scenarios.curfew.content import AnyNight, Bloodline
from bc_server.scenarios.curfew.contents import contents, is_barred
from bc_server.scenarios.curfew.rules import TownRules
from bc_server.scenarios.curfew.vampires import hurt
from bc_server.scenarios.queen.guards import VERMIN
from bc_server.scenarios.queen.vampires import enter
from bc_shared import grid
from bc_shared.grid import DIRECTIONS, Pos, letters_between
from bc_shared.legend import Phrase
from bc_shared.orders import Step
from bc_shared.view import ActionOffer


class Wolf(Bloodline):
    id, kin = "wolf", "mist"
    about = "Charge in a line, through knights, zombies and jammed doors."
    does = "first charge up to {0.charge} tiles in a line, dealing {0.charge_damage} to enemies"
    phrases = {"charge": Phrase("{actor} {charge|charges}!", "magenta")}

    def terms(self, rules: TownRules, terms: ActionOffer) -> ActionOffer:
        return replace(terms, about=self.does.format(rules.powers), leap=rules.powers.charge + 1, final=True)

    def aims(self, night: AnyNight, vampire: Creature) -> Iterator[Pos]:
        for letter in DIRECTIONS:
            at = vampire.pos
            for _ in range(night.rules.powers.charge):
                if not self.is_clear(night, at := grid.step(at, letter)):
                    break
                yield at

    def cast(self, night: AnyNight, vampire: Creature, step: Step) -> None:
        night.tell("charge", vampire)
        for letter in letters_between(vampire.pos, step.pos):
            if not self.is_clear(night, ahead := grid.step(vampire.pos, letter)):
                return  # a friend has shoved it off its line, or stands in it
            self.make_way(night, vampire, ahead)
            night.move(vampire, ahead)

    def is_clear(self, night: AnyNight, pos: Pos) -> bool:
        return night.board.walkable(pos) and not is_barred(night, pos)

    def make_way(self, night: AnyNight, wolf: Creature, ahead: Pos) -> None:
        if (other := night.creatures.at.get(ahead)) and other.kind in contents(night.stage).enemies:
            hurt(night, wolf, other, night.rules.powers.charge_damage)
        if other and other in night.creatures:
            # With no room at either side, it is dragged under and left behind.
            sides = (grid.step(ahead, side) for side in ("NS" if ahead[1] == wolf.pos[1] else "WE"))
            night.move(other, next((at for at in sides if night.is_free(at) and self.is_clear(night, at)), wolf.pos))

    def in_the_crypt(self) -> Bloodline:
        return _InTheCrypt()


class _InTheCrypt(Wolf):
    does = "first charge in a line, over roaches; a blow after it counts double"

    def is_clear(self, night: AnyNight, pos: Pos) -> bool:
        other = night.creatures.at.get(pos)
        return night.board.walkable(pos) and (other is None or other.kind in VERMIN)

    def make_way(self, night: AnyNight, wolf: Creature, ahead: Pos) -> None:
        enter(night, wolf, ahead)

    def might(self, night: AnyNight, vampire: Creature) -> int:
        return 2 if night.orders[vampire.seat][0].verb == self.id else 1
