"""A classic night played with only hunt and chalice. Run it to summarise 200 seeds."""

from collections import Counter
from statistics import median

from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match


def night_with_two_keys(seed, players=1):
    """Each player answers every stop with the obvious key. Returns the match, and the reason for each stop."""
    match, stops = Match.new(GameConfig.of(find_map("city")(seed)), seed, players), []
    while not match.world.outcome:
        for seat in set(match.living()) - set(match.standing):
            view, reason = match.game.view(seat), match.stopped.get(seat, "")
            enough = sum(info.blood for info in view.party) + view.chalice.blood >= 50
            match.stand(seat, "chalice" if view.you.blood and (enough or reason.startswith("dawn")) else "hunt", None)
        match.resolve()
        stops += match.stopped.values()
    return match, stops


if __name__ == "__main__":
    for players in (1, 2):
        nights = [night_with_two_keys(seed, players) for seed in range(200)]
        worlds = [match.world for match, _ in nights]
        print(
            f"{players} playing: won {sum(1 for world in worlds if world.outcome == 'victory')} of {len(nights)},",
            f"{sum(seat.deeds.get('Deaths', 0) for world in worlds for seat in world.seats)} deaths,",
            f"a median of {median(len(stops) for _, stops in nights):g} stops",
            f"in {median(world.turn for world in worlds):g} turns",
        )
        print(Counter(reason for _, stops in nights for reason in stops).most_common())
