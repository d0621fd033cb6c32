"""Rounds in the mine, drawn as pictures and played with scripted dice.

A picture is some rows of the platform from the west tunnel's column eastwards. 1 to 4 are vampires
on foot, and a to d the same vampires in a cart's seat. Two vampires duel, three play free-for-all
and four 2v2. If only one is drawn, the other waits in the north-west corner.
"""

import re
from unittest.mock import patch

from bc_server.engine.game import Game
from bc_server.engine.phases import Phases
from bc_server.engine.rng import Rng
from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.scenarios.minecart.carts import carts, seats
from bc_server.scenarios.minecart.substeps import play_orders
from bc_shared.orders import Act, Order
from tests.support.boards import Drawn, rows

LEFT, LEVER_ROW, RAIL_ROW, LAST_ROW = 16, 5, 9, 11
CORNER = (17, 5)
RIDERS = "abcd"
HIT, MISS, CRITICAL, FUMBLE = 15, 2, 20, 1  # on a d20, whatever the modifiers


def config(**rules):
    return GameConfig.of(find_map("mine")(0), rules)


def order(steps="", *acts):
    """Each act is a name, or a name and its Act's other fields."""
    return Order(steps, tuple(Act(act) if isinstance(act, str) else Act(*act) for act in acts))


class DrawnMine(Drawn):
    def __init__(self, picture, **rules):
        lines = rows(picture)
        anchors = [LEVER_ROW - y for y, line in enumerate(lines) if "L" in line]
        anchors += [RAIL_ROW - y for y, line in enumerate(lines) if line.startswith("T")]
        self.top = anchors[0] if anchors else LAST_ROW + 1 - len(lines)
        self.widths = [len(line) for line in lines]
        places = {
            "1234abcd".index(glyph) % 4 + 1: (LEFT + x, self.top + y)
            for y, line in enumerate(lines)
            for x, glyph in enumerate(line)
            if glyph in "1234abcd"
        }
        places.setdefault(2, CORNER)
        self.game = Game.new(*config(**rules).staged(), 0, len(places))
        self.world = self.game.world
        self.world.state.lot = 0
        for seat, pos in places.items():
            self.world.creatures.relocate(self.vampire(seat), pos)
        for line in [line for line in lines if line.startswith("T")]:
            backs = [LEFT + found.start() for found in re.finditer("[Mabcd]{2}", line)]
            for cart, x in zip(carts(self.world), reversed(backs), strict=True):
                self.world.creatures.relocate(cart.back, (x, RAIL_ROW))
                self.world.creatures.relocate(cart.front, (x + 1, RAIL_ROW))
        self.refresh()

    def play(self, orders=None, *, d20=(), d6=(), d10=(), coins="", pads=(), phases=None):
        """One round. Every scripted die must be rolled, and every d20 must be scripted.

        Unscripted, damage dice show 1, coins say north, and the dead take the last free pad.
        """
        script = {20: [*d20], 6: [*d6], 10: [*d10], 2: ["NS".index(coin) + 1 for coin in coins], 4: [*pads]}

        def roll(_, sides):
            assert sides != 20 or script[20], "a d20 was rolled that the test did not expect"
            return script[sides].pop(0) if script.get(sides) else sides if sides in (3, 4) else 1

        self.refresh()
        given = {seat: Order(o) if isinstance(o, str) else o for seat, o in (orders or {}).items()}
        self.world.orders = {seat: self.game.plan(seat, order) for seat, order in given.items()}
        with patch.object(Rng, "roll", roll):
            Phases(*(phases or self.game.scenario.phases)).run_turn(self.world)
        assert not any(script.values()), f"these dice were never rolled: {script}"
        self.refresh()
        return self

    def fight(self, orders=None, **dice):
        """A round as far as its last sub-step: no cart has run, and nobody has healed or respawned."""
        phases = list(self.game.scenario.phases)
        return self.play(orders, phases=phases[: phases.index(("play_orders", play_orders)) + 1], **dice)

    def picture(self):
        grid = [list(row) for row in self.world.board.rows]
        for x, y in seats(self.world):
            grid[y][x] = "M"
        for vampire in self.world.vampires():
            x, y = vampire.pos
            grid[y][x] = RIDERS[vampire.seat - 1] if grid[y][x] == "M" else str(vampire.seat)
        return "\n".join("".join(grid[self.top + y][LEFT : LEFT + width]) for y, width in enumerate(self.widths))

    def looks_like(self, picture):
        assert self.picture() == "\n".join(rows(picture)), f"it looks like this:\n{self.picture()}"
        return True

    def fighter(self, seat=1):
        return self.world.state.fighters[seat - 1]

    def armed(self, seat=1):
        self.fighter(seat).has_barrel = True
        self.refresh()
        return self

    def hurt(self, hp, *seats):
        for seat in seats:
            self.vampire(seat).hp = hp
        return self

    def hp(self):
        return [info.hp for info in self.game.view(0).party]

    def prone(self):
        return [vampire.seat for vampire in self.world.vampires() if vampire.state == "prone"]

    def tally(self, deed):
        return [seat.deeds.get(deed, 0) for seat in self.world.seats]

    def details(self, *kinds):
        return [event.detail for event in self.game.view(0).events if event.kind in kinds]

    def deaths(self):
        """This round's, as (seat, cause)."""
        return [(int(e.target), e.detail) for e in self.game.view(0).events if e.kind in ("kill", "death")]

    def lever(self):
        return self.only("lever").state, self.world.state.lever_holder


mine = DrawnMine
