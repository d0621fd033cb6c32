"""bc-sim on a campaign: bots play whole runs."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bc_server.bots.queen import QueenTactics
from bc_server.bots.ritual import RitualTactics
from bc_server.cli.sim_result import Result
from bc_server.engine.rng import Rng
from bc_server.files.built_in_maps import PLACE_MAPS
from bc_server.rooms.chronicle.run import FOR_THE_BUILD, Chronicle
from bc_server.rooms.match import Match
from bc_server.scenarios.chronicle.places import CRYPT
from bc_server.scenarios.curfew.bloodlines import BLOODLINES


def play_run(
    run: Chronicle, players: int, *, reckless: bool = False, bloodline: str = "", wish: str = FOR_THE_BUILD
) -> Result:
    """Each road is picked by the seed."""
    games = []
    company = [run.newcomer(f"bot {seat}", is_bot=True) for seat in range(1, players + 1)]
    for seat, member in enumerate(company, 1):
        member.bloodline = BLOODLINES.picked_by(seat, {BLOODLINES.key: bloodline})
    while not run.is_over:
        for member in company:
            member.wish = wish
        night = run.set_out(Rng(run.seed, run.night, "road").choice(run.roads), company, PLACE_MAPS)
        classic = QueenTactics if night.config.scenario == CRYPT else RitualTactics
        match = Match.new(*night, classic if reckless else None)
        while not match.world.outcome:
            match.resolve()
        run.record(match.game)
        games.append(match.game)
    return Result.of(games, run)


def summarise_runs(runs: Sequence[Result]) -> dict[str, Any]:
    entries = [entry for run in runs for entry in run.entries]
    played, won = Counter(entry.place for entry in entries), Counter(entry.place for entry in entries if entry.won)
    return {
        "nights": {place: {"played": played[place], "wins": won[place]} for place in played},
        "gifts": dict(sorted(Counter(gift for run in runs for gift in run.gifts).items())),
    }


def nights_in_words(summary: dict[str, Any]) -> str:
    nights = (f"{place} {night['wins']} of {night['played']}" for place, night in summary["nights"].items())
    return f"A run is won by its last night. Nights won: {', '.join(nights)}."
