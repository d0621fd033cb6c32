"""Prints a digest of whole games on the city, played from fixed lists of orders."""

from contextlib import suppress
from hashlib import sha256

from bc_server.engine.game import Game
from bc_server.engine.rng import Rng
from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_shared.orders import Order, OrderError

digest = sha256()
for seed, preset in [(0, "classic"), (2**64 - 1, "fledgling"), (7, "crusade")]:
    game = Game.new(*GameConfig.of(find_map("city")(seed), {"base": preset, "dawn": 150}).staged(), seed, 4)
    keys = Rng("keys", seed)
    while not game.world.outcome:
        plans = {}
        for seat in range(1, 5):
            steps = "".join(keys.choice("NSEEW") for _ in range(5))
            for length in range(6):
                with suppress(OrderError):
                    plans[seat] = game.plan(seat, Order(steps[:length]))
        game.resolve(plans)
        digest.update(repr([(c.id, c.kind, c.pos, c.hp, c.blood) for c in game.world.creatures]).encode())
print(digest.hexdigest()[:16])
