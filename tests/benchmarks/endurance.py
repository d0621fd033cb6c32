"""The last turn of a city that nobody tends, and the server's memory over 100 games in a row."""

import asyncio
import time
from statistics import median

from websockets.asyncio.client import connect

from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.kept.turns import TurnWriter
from bc_server.rooms.match import Match
from bc_shared import messages as m
from bc_shared.codec import encode
from bc_shared.diff import diff
from bc_shared.orders import Order
from tests.benchmarks.meters import rss
from tests.benchmarks.ours import Player, running


def untended_city():
    """Rules, save record and four diffs, without sockets; the median of five seeds."""
    config = GameConfig.of(find_map("city")(0), {"vampire": {"hp": 9999}})
    costs, crowds = [], []
    for seed in range(5):
        match, writer = Match.new(config, seed, 4), TurnWriter()
        while not match.world.outcome:
            before = {seat: match.game.view(seat) for seat in match.living()}
            began = time.perf_counter()
            for seat in before:
                match.give(seat, Order())
            match.resolve()
            record = match.turn_record()
            writer.body(record.number, record.census, encode(record))
            for seat, view in before.items():
                encode(m.Change(diff(view, match.game.view(seat))))
        costs.append(time.perf_counter() - began)
        crowds.append(len(match.world.creatures.by_id))
    return {"microseconds": round(median(costs) * 1e6), "creatures": median(crowds)}


async def _hundred_games(pid, address):
    megabytes = {}
    async with connect(f"ws://{address}", proxy=None, max_size=None) as websocket:
        player = Player(websocket)
        session = player.session
        await websocket.send(encode(m.Hello(m.PROTOCOL, program=True)))
        for game in range(1, 101):
            await websocket.send(encode(m.Start()))
            player.take_in(await player.frames_up_to(m.Whole))
            while not session.replay_received:
                if session.awaiting:
                    held = session.view.chalice.blood + sum(info.blood for info in session.view.party)
                    await websocket.send(encode(m.Stand(session.view.turn, "chalice" if held >= 50 else "hunt")))
                player.take_in(await player.frames_up_to(m.Change, m.Recording))
            megabytes[game] = round(rss(pid) / 2**20, 1)
    return {game: megabytes[game] for game in (1, 10, 25, 50, 75, 100)}


def memory_over_100_games():
    with running("--bots=1", module="bc_server.cli.host") as (pid, address):
        return asyncio.run(_hundred_games(pid, address))


if __name__ == "__main__":
    print("Turn 400 of an untended city:", untended_city())
    print("Server memory after so many games (MB):", memory_over_100_games())
