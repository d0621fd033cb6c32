"""The heist's balance: `python -m tests.benchmarks.heist TABLE [games] [first seed] [preset:players ...]`.

The tables are presets, careless, pairs, bloodlines, habits and towns. Rows also have pace and bots' speed.
"""

import sys
from collections import Counter
from contextlib import suppress
from functools import cached_property, partial
from itertools import product
from multiprocessing import Pool
from statistics import median
from time import process_time

from bc_client.screen.game.draft import DraftPlan
from bc_client.screen.game.route import district_of, somewhere_to_look
from bc_server.bots.heist.judge import Prospect
from bc_server.bots.heist.lures import Lure
from bc_server.bots.heist.options import BITE
from bc_server.bots.heist.tactics import HeistTactics
from bc_server.bots.ritual import RitualTactics
from bc_server.engine.world import Loadout
from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_server.scenarios.curfew.content import GUARDS
from bc_server.scenarios.curfew.contents import kinds
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR
from bc_shared.orders import Order, OrderError

A_THREAT = 8  # steps
APART, TOGETHER, LAIR = 9, 4, 14  # steps; as in a camp, friends may meet near the chalice
HERD = 3  # as in the benchmark of the bare towns


class TabAndEnter(RitualTactics):
    """The screen's own Tab, and then Enter. It is given c as well, to go home in time."""

    def play(self):
        draft, board, view = DraftPlan(self.board, self.view), self.board, self.view
        with suppress(OrderError):
            if self.is_time_to_pour():
                draft.route_to((self.chalice.x, self.chalice.y))
            elif not draft.take_next_target():
                draft.route_to(somewhere_to_look(board, view, self.you.pos, {district_of(self.you.pos): view.turn}))
        return Order(draft.journey.next_leg(board, view)) if draft.journey else draft.order


class Apart(HeistTactics):
    """They keep their distance, away from the lair, and share no feast."""

    class prospect_type(Prospect):
        def lures(self):
            return [
                lure._replace(blood=lure.blood * (1.3 if lure.is_feast else 1), is_feast=False)
                for lure in super().lures()
            ]

        def of_standing(self, pos):
            board, usual = self.night.board, super().of_standing(pos)
            if survey(board).way_home[pos] <= LAIR:
                return usual
            return usual - sum(0.5 * max(0, APART - board.distances_to(at)[pos]) for at in self.friends.values())

    def _share(self, after, feast, is_first):
        return len(feast.shares) == 1


class Together(HeistTactics):
    """Neither willingly goes far from the other."""

    class prospect_type(Prospect):
        def of_standing(self, pos):
            gaps = (self.night.board.distances_to(at)[pos] - self.lead - TOGETHER for at in self.friends.values())
            return super().of_standing(pos) - sum(max(0, gap) for gap in gaps)

    def worth_trying(self, options):
        """Whoever plans second also stays by the first, and the first does not run off."""
        usual = super().worth_trying(options)
        if options._night.turn != self.view.turn:
            return usual
        places = [(self._end_of_plan(s), s in self.plans) for s in self._places if s != self.view.seat]
        for slack in (0, 3, 6):
            near = [
                option
                for option in usual
                if all(
                    self.board.distances_to(at)[option.end] <= TOGETHER + slack + (0 if moved else self.view.steps)
                    for at, moved in places
                )
            ]
            if near:
                return near
        return usual


def only(allows):
    """A bot that goes for, and bites, only those whom `allows` lets it."""

    class Choosy(HeistTactics):
        class prospect_type(Prospect):
            def lures(self):
                return [lure for lure in super().lures() if allows(self.night, lure.at, lure.is_feast)]

        def worth_trying(self, options):
            def is_allowed(option):
                prey = option.target if option.target and self.board.look(option.target).touch == "drink" else None
                return prey is None or allows(options._night, prey.pos, prey.kind == "mark")

            return list(filter(is_allowed, super().worth_trying(options)))

    return Choosy


class Camper(only(lambda night, pos, is_mark: survey(night.board).way_home[pos] <= LAIR)):
    """It stays near the lair."""


class Rusher(only(lambda night, pos, is_mark: is_mark)):
    """It goes from mark to mark, and bites nobody else."""


class Farmer(HeistTactics):
    """Once it has bitten a few, it bites no others, and comes back to those as they refill."""

    @classmethod
    def notice(cls, memory, view):
        super().notice(memory, view)
        for thing in view.things:
            if thing.state == "swooned" and len([key for key in memory.notes if key.startswith("herd")]) < HERD:
                memory.notes[f"herd {thing.id}"] = thing.id

    @cached_property
    def herd(self):
        ids = [id_ for key, id_ in self.memory.notes.items() if key.startswith("herd")]
        return ids if len(ids) >= HERD else None

    def play(self):
        if self.herd:
            known = [self.memory.sightings[id_] for id_ in self.herd if id_ in self.memory.sightings]
            lures = [
                Lure(
                    seen.pos,
                    max(0.2, seen.blood - 1 + (self.view.turn - seen.turn) // 6) * (3 if seen.kind == "mark" else 1),
                )
                for seen in known
            ]
            self.prospect_type = type("Herding", (Prospect,), {"lures": lambda _: list(lures)})
        return super().play()

    def worth_trying(self, options):
        usual = super().worth_trying(options)
        return [each for each in usual if not (self.herd and each.kind == BITE and each.target.id not in self.herd)]


class Hunter(HeistTactics):
    """It goes for any knight that it sees, before any prey."""

    class prospect_type(Prospect):
        def lures(self):
            return [Lure(knight.pos, 12) for knight in self._knights] + super().lures()

        @cached_property
        def _knights(self):
            return self.night.creatures.of_kind(*kinds(self.night, GUARDS))

        @cached_property
        def value(self):
            return Prospect.value.func(self) - 9 * len(self._knights) * (not self.has_enough)


def play(preset, players, seed, bot=None, bloodline="", town="heist"):
    """Seats take the bloodlines in turn, from one that the seed picks."""
    lines = list(BLOODLINES.options)
    party = [Loadout({"bloodline": bloodline or lines[(seed + seat) % 4]}) for seat in range(players)]
    match = Match.new(GameConfig.of(find_map(town)(seed).for_party(players), {"base": preset}), seed, party, bot)
    world, tally, seconds, first_threat = match.world, Counter(), [], FAR

    def is_threatened(pos):
        knights = world.creatures.of_kind(*kinds(world, GUARDS))
        return any(world.board.distances_to(pos).up_to(A_THREAT, knight.pos) < FAR for knight in knights)

    while not world.outcome:
        for seat in match.living():
            began = process_time()
            order = match.bot_order(seat)
            seconds.append(process_time() - began)
            match.give(seat, order)
            steps, start = match.orders[seat], match.game.view(seat).you.pos
            end = next((step.pos for step in reversed(steps) if step.touch == "pass" or step.leaps), start)
            threatened = is_threatened(start) or is_threatened(end)
            first_threat = min(first_threat, world.turn) if threatened else first_threat
            tally["turns"] += 1
            tally["idle"] += not threatened and all(step.touch == "pass" for step in steps)
        match.resolve()
    tally += sum((Counter(seat.deeds) for seat in world.seats), Counter())
    tally += Counter(won=world.outcome == "victory", blood=world.state.poured, goal=world.state.goal, turn=world.turn)
    return tally, first_threat, median(seconds)


def row(pool, seeds, label, *game, **how):
    tallies, threats, seconds = zip(*pool.map(partial(play, *game, **how), seeds, chunksize=2), strict=True)
    total, nights = sum(tallies, Counter()), len(tallies)
    each = ", ".join(f"{deed} {total[deed] / nights:.1f}" for deed in ("Shared", "Knocks", "Powers", "Kills", "Deaths"))
    won, blood, goal, turn = (total[key] / nights for key in ("won", "blood", "goal", "turn"))
    pace = f"idle {total['idle'] / total['turns']:.0%}, first knight on turn {median(threats):g}"
    result = f"won {won:4.0%}, poured {blood:.1f} of {goal:.0f} by turn {turn:.0f}"
    print(f"{label:24} {result}; {pace}; {each}; {median(seconds) * 1000:.0f} ms", flush=True)
    return tallies


def main(table="presets", games="100", first_seed="0", *cells):
    with Pool() as pool:
        show = partial(row, pool, range(int(first_seed), int(first_seed) + int(games)))
        if table == "presets":
            usual = product(("curfew", "dusk", "inquisition"), "124")
            for preset, players in [cell.split(":") for cell in cells] or usual:
                show(f"{preset}, {players}", preset, int(players))
        elif table == "careless":
            for bot in (RitualTactics, TabAndEnter):
                for players in (1, 2, 4):
                    show(f"{bot.__name__}, {players}", "curfew", players, bot=bot)
        elif table == "pairs":
            for bot in (Apart, Together):
                show(bot.__name__, "curfew", 2, bot=bot)
        elif table == "bloodlines":
            for bloodline in BLOODLINES.options:
                show(bloodline, "curfew", 1, bloodline=bloodline)
        elif table == "towns":
            for town, players in (("heist", 3), ("abbey", 1), ("abbey", 2), ("harbour", 1), ("harbour", 2)):
                show(f"{town}, {players}", "curfew", players, town=town)
        else:
            for bot in (Camper, Farmer, Rusher, Hunter):
                show(bot.__name__, "curfew", 1, bot=bot)


if __name__ == "__main__":
    main(*sys.argv[1:])
