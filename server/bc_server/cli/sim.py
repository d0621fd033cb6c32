"""bc-sim: bots play many games. The built-in ones need no sockets."""

import json
import os
import signal
from argparse import Namespace
from collections import Counter
from functools import cache, partial
from multiprocessing import get_context
from statistics import median
from typing import Any

from tqdm import tqdm

from bc_server.bots.ritual import RitualTactics
from bc_server.bots.tactics import Tactics
from bc_server.cli.sim_chronicle import nights_in_words, play_run, summarise_runs
from bc_server.cli.sim_result import Result
from bc_server.engine.world import Loadout
from bc_server.files.library import find_map, find_rules, menu
from bc_server.loading.game_config import GameConfig, MapSource
from bc_server.loading.rulefile import Changes
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.rooms.match import Match
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_shared.cli import MAX_SEED, Parser, reporting_mistakes, whole_number
from bc_shared.errors import Mistake
from bc_shared.legend import MAX_SEATS

GAMES_WORTH_A_PROCESS = 20

_progress = partial(tqdm, unit="game", leave=False, disable=None)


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
        return play_run(chronicle, players, reckless=bot is RitualTactics, bloodline=bloodline)
    party = [Loadout({BLOODLINES.key: bloodline}) for _ in range(players)]
    match = Match.new(_config(map_name, rules_name, seed, players), seed, party, bot)
    while not match.world.outcome:
        match.resolve()
    return Result.of([match.game])


def summarise(results: list[Result], players: int) -> dict[str, Any]:
    won = [result for result in results if result.outcome == "victory"]
    deeds = sum((result.deeds for result in results), Counter[str]())
    return {
        "games": len(results),
        "players": players,
        "wins": len(won),
        "median_turn": median(result.turn for result in won) if won else None,
        "deaths": deeds["Deaths"],
        "outcomes": dict(sorted(Counter(result.outcome for result in results).items())),
        "wins_by_seat": [sum(seat in result.winners for result in results) for seat in range(1, players + 1)],
        "deeds": dict(sorted(deeds.items())),
        **(summarise_runs(results) if results[0].entries else {}),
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


def _by_built_in_bots(args: Namespace, players: int, seeds: list[int]) -> list[Result]:
    bot = RitualTactics if args.bot == "reckless" else None
    one_game = partial(play, args.map, args.rules, players, bot=bot, bloodline=args.bloodline or "", rank=args.rank)
    processes = min(args.jobs or min(os.cpu_count() or 1, args.games // GAMES_WORTH_A_PROCESS), args.games)
    if processes > 1:
        with get_context("spawn").Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            return list(_progress(pool.imap(one_game, seeds), total=args.games))
    return list(_progress(map(one_game, seeds), total=args.games))


def _by_a_program(args: Namespace, players: int, seeds: list[int]) -> list[Result]:
    from bc_server.cli.sim_program import Trial, play_all  # the whole server, which built-in bots do without

    choices = {BLOODLINES.key: args.bloodline} if args.bloodline else {}
    trial = Trial(args.program, args.patience, menu(args.map, args.rules), players, args.rank, choices)
    at_once = min(args.jobs or max(1, (os.cpu_count() or 1) // players), args.games)
    with _progress(total=args.games) as bar:
        return play_all(trial, seeds, at_once, bar.update)


def main() -> None:
    parser = Parser(
        "bc-sim",
        "Have bots play many games, and report how they did.",
        [
            "bc-sim --map city --players 2 --games 200",
            "bc-sim --map my-town.txt --rules crusade --json",
            "bc-sim --rules curfew --bloodline wolf",
            "bc-sim --map chronicle --players 4 --games 50",
            'bc-sim --program "python bot.py" --games 20',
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
    one_of = parser.add_mutually_exclusive_group().add_argument
    one_of("--bot", choices=("careful", "reckless"), help="default: careful; reckless has the classic night's habits")
    one_of("--program", metavar="COMMAND", help="your own bot: it is run for each seat, with the game's address")
    add("--patience", type=whole_number(1, 86_400), default=30, metavar="SECONDS", help="with a program (default: 30)")
    add("--bloodline", choices=tuple(BLOODLINES.options), help="in Curfew, for every seat (default: each in turn)")
    add("--rank", type=whole_number(1, 9), default=1, metavar="N", help="of a campaign (default: 1)")
    add("--jobs", type=whole_number(1, 256), metavar="N", help="processes (default: one a core, for a long run)")
    add("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args()
    if args.program is not None and not args.program.strip():
        parser.error("--program needs a command")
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
        players = scenario.party_size(stage, args.players)
        seeds = [(args.seed + game) % (MAX_SEED + 1) for game in range(args.games)]
        results = (_by_a_program if args.program else _by_built_in_bots)(args, players, seeds)
        summary = summarise(results, players)
        print(json.dumps(summary) if args.json else in_words(summary))
