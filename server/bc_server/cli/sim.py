"""bc-sim: bots play many games, without sockets."""

import json
import os
import signal
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import get_context
from statistics import median
from typing import Any

from tqdm import tqdm

from bc_server.bots.ritual import RitualTactics
from bc_server.bots.tactics import Tactics
from bc_server.cli.sim_chronicle import Run, nights_in_words, play_run, summarise_runs
from bc_server.engine.world import Loadout
from bc_server.files.library import find_map, find_rules
from bc_server.loading.game_config import GameConfig, MapSource
from bc_server.loading.rulefile import Changes
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.rooms.match import Match
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_shared.cli import MAX_SEED, Parser, reporting_mistakes, whole_number
from bc_shared.errors import Mistake
from bc_shared.legend import MAX_SEATS

GAMES_WORTH_A_PROCESS = 20


@dataclass(frozen=True)
class Result:
    outcome: str
    turn: int
    deeds: Counter[str]  # of all the seats together
    winners: list[int]
    run: Run | None = None  # of a chronicle, whose last night the outcome is


@cache
def _ingredients(map_name: str, rules_name: str) -> tuple[MapSource, Changes]:
    source = find_map(map_name)
    return source, find_rules(rules_name, source(0))


def _config(map_name: str, rules_name: str, seed: int, players: int) -> GameConfig:
    source, rules = _ingredients(map_name, rules_name)
    return GameConfig.of(source(seed).for_party(players), rules)


def play(
    map_name: str,
    rules_name: str,
    players: int,
    seed: int,
    bot: type[Tactics] | None = None,
    bloodline: str = "",
    rank: int = 1,
) -> Result:
    if pack := _ingredients(map_name, rules_name)[0](0).pack:
        chronicle = Chronicle(seed, pack=pack, rank=rank)
        run, last = play_run(chronicle, players, reckless=bot is RitualTactics, bloodline=bloodline)
        assert last.outcome
        return Result(
            last.outcome, last.turn, run.deeds, list(range(1, players + 1)) if run.entries[-1].won else [], run
        )
    party = [Loadout({BLOODLINES.key: bloodline}) for _ in range(players)]
    match = Match.new(_config(map_name, rules_name, seed, players), seed, party, bot)
    world = match.world
    while not world.outcome:
        match.resolve()
    deeds = sum((Counter(seat.deeds) for seat in world.seats), Counter[str]())
    return Result(world.outcome, world.turn, deeds, match.game.scenario.winners(world))


def summarise(results: list[Result], players: int) -> dict[str, Any]:
    won = [result for result in results if result.outcome == "victory"]
    deeds = sum((result.deeds for result in results), Counter[str]())
    runs = [result.run for result in results if result.run]
    return {
        "games": len(results),
        "players": players,
        "wins": len(won),
        "median_turn": median(result.turn for result in won) if won else None,
        "deaths": deeds["Deaths"],
        "outcomes": dict(sorted(Counter(result.outcome for result in results).items())),
        "wins_by_seat": [sum(seat in result.winners for result in results) for seat in range(1, players + 1)],
        "deeds": dict(sorted(deeds.items())),
        **(summarise_runs(runs) if runs else {}),
    }


def in_words(summary: dict[str, Any]) -> str:
    games, wins = summary["games"], summary["wins"]
    when = f", on median turn {summary['median_turn']:g}" if wins else ""
    lines = [
        f"Won {wins} of {games} ({wins / games:.0%}){when}.",
        "Endings: " + ", ".join(f"{count} {outcome}" for outcome, count in summary["outcomes"].items()) + ".",
        f"Deaths: {summary['deaths']} ({summary['deaths'] / games:.1f} a game).",
    ]
    if any(count != wins for count in summary["wins_by_seat"]):
        shares = (f"{count} ({count / games:.1%})" for count in summary["wins_by_seat"])
        lines.append(f"Wins by seat: {', '.join(shares)}.")
    if "nights" in summary:
        lines.append(nights_in_words(summary))
    return "\n".join(lines)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def main() -> None:
    parser = Parser(
        "bc-sim",
        "Have bots play many games, and report how they did.",
        [
            "bc-sim --map city --players 2 --games 200",
            "bc-sim --map my-town.txt --rules crusade --json",
            "bc-sim --rules curfew --bloodline wolf",
            "bc-sim --map chronicle --players 4 --games 50",
        ],
    )
    add = parser.add_argument
    add("--map", default="city", metavar="NAME|FILE", help="or a pack's folder (default: city)")
    add(
        "--rules",
        default="classic",
        metavar="NAME|FILE",
        help="easy, normal (the default), hard, a preset or a TOML file",
    )
    add("--players", type=whole_number(1, MAX_SEATS), default=1, metavar="N", help="default: 1")
    add("--games", type=whole_number(1, 10**6), default=100, metavar="G", help="default: 100")
    add("--seed", type=whole_number(0, MAX_SEED), default=0, metavar="S", help="of the first game (default: 0)")
    add("--bot", choices=("careful", "reckless"), default="careful", help="reckless: the classic night's habits")
    add("--bloodline", choices=tuple(BLOODLINES.options), help="in Curfew, for every seat (default: each in turn)")
    add("--rank", type=whole_number(1, 9), default=1, metavar="N", help="of a campaign (default: 1)")
    add("--jobs", type=whole_number(1, 256), metavar="N", help="processes (default: one a core, for a long run)")
    add("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args()
    with reporting_mistakes("bc-sim"):
        scenario, stage = _config(args.map, args.rules, args.seed, args.players).staged()
        if args.players > (seats := scenario.capacity(stage)):
            raise Mistake(f"this game seats only {seats}; lower --players")
        if args.bloodline and BLOODLINES not in scenario.personal_choices:
            raise Mistake("only Curfew has bloodlines; add --rules curfew")
        if args.bot == "reckless" and scenario.name not in ("ritual", "curfew"):
            raise Mistake("the reckless bot plays only ritual maps")
        pack = _ingredients(args.map, args.rules)[0](0).pack
        if args.rank > (ranks := max(1, len(pack.manifest.ranks) if pack else 1)):
            raise Mistake(f"this game's highest rank is {ranks}; lower --rank")
        bot = RitualTactics if args.bot == "reckless" else None
        players = scenario.party_size(stage, args.players)
        one_game = partial(play, args.map, args.rules, players, bot=bot, bloodline=args.bloodline or "", rank=args.rank)
        seeds = [(args.seed + game) % (MAX_SEED + 1) for game in range(args.games)]
        progress = partial(tqdm, total=args.games, unit="game", leave=False, disable=None)
        processes = min(args.jobs or min(os.cpu_count() or 1, args.games // GAMES_WORTH_A_PROCESS), args.games)
        if processes > 1:
            with get_context("spawn").Pool(processes, _ignore_ctrl_c) as pool:
                results = list(progress(pool.imap(one_game, seeds)))
        else:
            results = list(progress(map(one_game, seeds)))
        summary = summarise(results, players)
        print(json.dumps(summary) if args.json else in_words(summary))
