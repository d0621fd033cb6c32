"""The turns that were played while someone was away, as their seat saw them."""

from itertools import takewhile

from bc_server.engine.game import Game
from bc_server.rooms.kept.records import KeptGame
from bc_server.rooms.kept.store import SaveError, Store
from bc_server.rooms.kept.turns import turn_records
from bc_shared.messages import Recap

MOST_TURNS = 20


def recap(store: Store, kept: KeptGame, game: Game, seat: int) -> Recap | None:
    world = game.world
    if (since := kept.seen.get(seat, world.turn)) >= world.turn:
        return None
    records = turn_records(store, kept.id, max(since, world.turn - MOST_TURNS))
    try:
        snapshots = [record.world for record in takewhile(lambda record: record.number < world.turn, records)]
    except SaveError:  # the game goes on without them
        return None
    games = (
        Game.restored(game.scenario, world.stage, world.seed, each) for each in snapshots if seat <= len(each.seats)
    )
    return Recap(since, tuple(each.view(seat) for each in games))
