"""A solo classic night played with only hunt and chalice. Run it to summarise 200 seeds."""

from statistics import median

from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match


def solo_with_two_keys(seed):
    match, orders = Match.new(GameConfig.of(find_map("city")(seed)), seed, 1), 0
    while not match.world.outcome:
        if 1 not in match.standing:
            view = match.game.view(1)
            done = view.you.blood + view.chalice.blood >= 50 or match.stopped.get(1, "").startswith("dawn")
            match.stand(1, "chalice" if done else "hunt", None)
            orders += 1
        match.resolve()
    return match.world.outcome, orders


if __name__ == "__main__":
    outcomes, orders = zip(*map(solo_with_two_keys, range(200)), strict=True)
    print(f"won {outcomes.count('victory')} of {len(outcomes)}, with a median of {median(orders):g} orders")
