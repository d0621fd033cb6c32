"""Games drawn as pictures, for tests of the rules."""

from textwrap import dedent

from bc_server.engine.game import Game, set_stage
from bc_server.engine.maps import Map
from bc_server.files.library import find_map
from bc_server.loading.rulefile import resolve
from bc_server.scenarios import SCENARIOS
from bc_shared.orders import Order

NO_EVENTS = {"events": {"knight": 0, "zombie": 0, "peasant": 0}}
STILL = {"knight": {"move": 0}, "zombie": {"move": 0}, "peasant": {"move": 0}}


def rows(picture):
    return dedent(picture).strip("\n").split("\n")


def drawn(picture):
    return "\n".join(rows(picture))


def tiled_city(side, *, peopled=True):
    """The city's streets, and its townsfolk if `peopled`, over and over. The lair is at the top left."""
    lifted = str.maketrans(dict.fromkeys("C1234" if peopled else "C1234PKZ", "."))
    rows = [row[1:-1].translate(lifted) + "." for row in find_map("city")(0).map.rows[1:-1]]
    rows.append("." * len(rows[0]))
    grid = [(rows[y % len(rows)] * side)[:side] for y in range(side)]
    return "\n".join(["C.1.2.3.4" + grid[0][9:], *grid[1:]])


class Drawn:
    """A game on the picture, with as many players as it has starts."""

    def __init__(self, picture, scenario, *changes, seed=0, hidden_rows=()):
        self.height = len(rows(picture))
        grid = [*rows(picture), *hidden_rows]
        width = max(map(len, grid))
        town = Map("test", "", tuple(row.ljust(width, "#") for row in grid))
        stage = set_stage(scenario, town, resolve(scenario, *changes))
        self.game = Game.new(scenario, stage, seed, len(town.starts()))
        self.world = self.game.world

    def play(self, orders=None, turns=1):
        """Orders are steps or an Order, by seat. A seat that is left out waits."""
        for _ in range(turns):
            given = {seat: Order(o) if isinstance(o, str) else o for seat, o in (orders or {}).items()}
            self.game.resolve({seat: self.game.plan(seat, order) for seat, order in given.items()})
        return self

    def picture(self):
        board = self.world.board
        grid = [list(row) for row in board.rows[: self.height]]
        for creature in sorted(self.world.creatures, key=lambda c: (bool(c.seat), board.look(c).layer)):
            x, y = creature.pos
            grid[y][x] = str(creature.seat or board.look(creature).glyph)
        return "\n".join("".join(row) for row in grid)

    def vampire(self, seat=1):
        return self.world.body(self.world.seats[seat - 1])

    def all(self, kind):
        return self.world.creatures.of_kind(kind)

    def only(self, kind):
        (creature,) = self.all(kind)
        return creature

    def heard(self, seat=1):
        return [event.kind for event in self.game.view(seat).events]

    def refresh(self):
        """Call after changing the world by hand, so that views and orders see the change."""
        self.game = Game(self.game.scenario, self.world)


def board(picture, *changes, seed=0, **rules):
    """A ritual without random events. If the picture has no chalice, one is walled in below it."""
    vault = () if "C" in picture else ("#", "C")
    return Drawn(picture, SCENARIOS["ritual"], NO_EVENTS, *changes, rules, seed=seed, hidden_rows=vault)
