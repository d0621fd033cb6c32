"""Adds to tests/fixtures/games each of the games below that is not there yet. Bots give the orders."""

import json

import msgspec

from bc_server.engine.world import Loadout
from bc_server.rooms.match import Match
from tests.support.released_games import FIXTURES, ChronicleRun, as_chosen, digest

# By name: the map or the daily town's date, the rules, the seed, and each seat's bloodline.
GAMES = {
    "city-dusk": ("city", {"base": "dusk"}, 1, ["bat"]),
    "city-curfew": ("city", {"base": "curfew"}, 2, ["bat", "mist", "mesmer", "wolf"]),
    "city-short-sight": ("city", {"base": "short-sight"}, 3, ["", ""]),
    "city-restocked": ("city", {"base": "final-hour"}, 6317525756385362398, [""]),
    "cloisters-inquisition": ("cloisters", {"base": "inquisition"}, 4, ["wolf", "mist"]),
    "tanners-row": ("tanners-row", {}, 5, ["mesmer"]),
    "daily": ("2026-12-25", {}, 20261225, ["mist", "bat"]),
    "daily-heist": ("2026-12-31", {}, 20261231, ["wolf", "mesmer"]),
    "abbey": ("abbey", {"base": "dusk"}, 8, ["mist"]),
    "lesson": ("lesson", {}, 6, ["", ""]),
    "crypt-pursuer": ("crypt", {"pursuer": True}, 7, ["", ""]),
}
# By name: the seed, the size of the party, and the road to each night after the first.
CHRONICLES = {
    "chronicle-alone": (1, 1, ["fen", "plague", "ossuary", "gate"]),
    "chronicle-party": (2, 4, ["high-road", "garrison", "stair", "sewers"]),
    "chronicle-jobs": (3, 2, ["right", "left", "ossuary", "gate"]),
}


def record(name, config, seed, party, chosen):
    match = Match.new(config, seed, party)
    legend = match.world.board.legend
    known = {*legend.looks, *legend.phrases}
    start = {"scenario": config.scenario, "seed": seed, "seats": msgspec.to_builtins(party), "rules": config.rules}
    lines = [start | {"rows": config.map.rows, "known": sorted(known), "digest": digest(match.game, known)} | chosen]
    while not match.world.outcome:
        orders = {}
        for seat in match.living():
            match.give(seat, order := match.bot_order(seat))
            orders[seat] = [order.steps, *([act.name, act.at, act.after] for act in order.acts)]
        match.resolve()
        lines.append([orders, digest(match.game, known)])
    with (FIXTURES / f"{name}.jsonl").open("x") as file:
        file.writelines(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    return match.game


def main():
    for name, (place, rules, seed, bloodlines) in GAMES.items():
        if not (FIXTURES / f"{name}.jsonl").exists():
            party = [Loadout({"bloodline": bloodline} if bloodline else {}) for bloodline in bloodlines]
            record(name, as_chosen(place, rules, seed), seed, party, {"chosen": [place, rules]})
    for name, (seed, players, roads) in CHRONICLES.items():
        if not (FIXTURES / f"{name}-1.jsonl").exists():
            run = ChronicleRun(name, seed, players)
            for night, road in enumerate(["", *roads], 1):
                run.chronicle.record(record(f"{name}-{night}", *run.set_out(road), {"road": road}))


if __name__ == "__main__":
    main()
