"""What a seed's evening is like: the server's flags, who comes, and what they like to play."""

from tests.simulation.people import Person

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed")
GAMES = {
    "chronicle": [("chronicle", "classic")],
    "ritual": [("village", "classic"), ("village", "short-sight"), ("city", "fledgling"), ("city", "classic")],
    "curfew": [("city", "curfew"), ("village", "dusk"), ("village", "inquisition")],
    "queen": [("crypt", "classic"), ("trial-pen", "classic"), ("trial-gallery", "classic")],
    "minecart": [("mine", "classic")],
    "lesson": [("lesson", "classic")],
}
# Seeds take these in turn, so that a few in a row cover every game.
THEMES = (*GAMES, "anything")
PATIENCE = ((1, 2), (1, 3, 8, 20), (2, 10, 1000))  # turns, before someone wants to give a game up


class Evening:
    def __init__(self, seed, rng):
        self.theme = THEMES[seed % len(THEMES)]
        self.thinking_seconds = rng.choice((0.05, 0.3, 1))
        self.skill = rng.choice((0, 0.2, 0.9))  # the share of orders that are a bot's
        self.patience = PATIENCE[seed // len(THEMES) % len(PATIENCE)]
        self.fickleness = (0.1, 0.1, 0.7)[seed % 3]  # the share of those games that are put aside instead
        self._rng = rng
        self._games = GAMES.get(self.theme) or [game for games in GAMES.values() for game in games]
        self._rooms = rng.choice(([""], [""], ["east"], ["east", "west"]))
        first_map, rules = rng.choice(self._games)
        self.flags = ["--map", first_map, "--rules", rules, "--rooms", "2" if self._rooms[0] else "1"]
        if rng.random() < 0.3:
            self.flags += ["--players", "1" if first_map == "lesson" or "trial" in first_map else rng.choice("12")]

    def people(self, sim):
        rng, people = self._rng, []
        for room in self._rooms:
            names = list(NAMES[: 1 if self.theme == "lesson" else rng.choice((1, 2, 2, 3, 3, 5))])
            if rng.random() < 0.3:
                names.append(
                    rng.choice((names[0], names[0].lower()))
                )  # a namesake, with no right to what is the other's
            for name in names:
                kind = rng.choices(("terminal", "guest", "program", "bare program"), (5, 3, 1, 1))[0]
                people.append(Person(sim, len(people) + 1, name, room, kind))
            if rng.random() < 0.4:
                people.append(Person(sim, len(people) + 1, rng.choice(("Eve", names[0])), room, "stranger"))
            if rng.random() < 0.3:
                people.append(Person(sim, len(people) + 1, "Watcher", room, "watcher"))
        return people

    def next_game(self, rng, people):
        """A leader's choices."""
        name, rules = rng.choice(GAMES["ritual"] if self.theme == "lesson" and people > 2 else self._games)
        bots = rng.choice((0, 0, 1, max(0, 4 - people)))
        return {"map": name, "rules": rules, "bots": str(bots), "timer": rng.choice(("off", "10", "20"))}
