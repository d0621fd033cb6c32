"""In every game that makes forecasts, what one says comes true, and it tells nothing that the seat cannot see."""

import os
import re
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from bc_server.engine.game import Game, Snapshot
from bc_server.engine.world import Loadout
from bc_server.files.built_in_maps import own_pack
from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_shared.grid import within
from bc_shared.orders import Act, Order, OrderError
from tests.support.chronicles import FIRST_ROADS, first_night, job

SEEDS = int(os.environ.get("FORECAST_SEEDS", "4"))
TURNS, TRIES = 22, 4
TOWNS = {"curfew": {}, "every-step": {"npc_strikes": "every-step", "peasant": {"attack": 1}}}
GAMES = [*TOWNS, "heist", "jobs", "lesson", "high-road", "plague", "garrison", "stair", "ossuary", "gate"]

# Each remark is made once for each of these events of the planner's.
PROMISES = {
    "kills": "scream", "ambush": "ambush", "seen": "spotted", "witnessed": "witnessed", "gives": "give",
    "gives-nothing": "not-given", "raises": "raise", "dread": "dread", "grave-call": "recall", "wounds": "hit",
    "cracks": "crack", "cuts": "cut", "recuts": "recut", "glances": "glance", "lights": "light", "holds": "hold",
    "knock": "knock", "silences": "silenced", "frees": "freed", "summons": "rejoin",
}  # fmt: skip


def begin(name, seed):
    dice, lines = Random(seed), list(BLOODLINES.options)
    if name in FIRST_ROADS:
        config = first_night(name, 2, killed=3)
    elif name == "jobs":
        objectives, twists = list(own_pack().manifest.objectives), ["garrison", "plague", "fair", "kennels"]
        config = job(objectives[1 + seed % 4], twists[seed % 4], seed, 2)
    else:
        rules = {"base": "curfew", "vampire": {"blood": 4}} | TOWNS[name] if name in TOWNS else {}
        config = GameConfig.of(find_map("cloisters" if name in TOWNS else name)(seed), rules)
    gifts = (tuple(dice.sample(list(GIFTS), 8)) if name in (*FIRST_ROADS, "jobs") else () for _ in range(2))
    party = [Loadout({"bloodline": lines[(seed + seat) % 4]}, own, 3) for seat, own in enumerate(gifts)]
    return Match.new(config, seed, party), dice


def plans(match, dice):
    """A bot's, and some that only a person would think of."""
    view = match.game.view(1)
    yield match.game.plan(1, bots := match.bot_order(1))
    for _ in range(TRIES):
        action = dice.choice([None, *view.hud.actions])
        steps = dice.choice([*view.hud.suggestions, bots.steps, ""]) + dice.choice("NSEW") * dice.randint(0, 3)
        aims = (action and action.targets) or [thing.pos for thing in view.things]
        acts = (Act(action.name, dice.choice(aims), dice.choice([0, None])),) if action else ()
        with suppress(OrderError):
            yield match.game.plan(1, Order(steps, acts))


def twin(game, change):
    """`change` is given the copy of the world, and each creature that seat 1 cannot see."""
    saved = msgspec.msgpack.decode(msgspec.msgpack.encode(game.snapshot()), type=Snapshot)
    world = Game.restored(game.scenario, game.world.stage, game.world.seed + 1, saved).world
    for creature in [each for each in world.creatures if not within(game.view(1).sight, each.pos)]:
        change(world, creature)
    return Game(game.scenario, world)


def vanish(world, creature):
    if not (creature.seat or creature.kind in ("queen", "queen-leg")):
        world.remove(creature)


def moments(name):
    seeds, turns = {"heist": (SEEDS // 2, TURNS // 2), "jobs": (SEEDS, TURNS // 2)}.get(
        name, (SEEDS, TURNS)
    )  # their bots think for longer
    for seed in range(seeds):
        match, dice = begin(name, seed)
        while not match.world.outcome and match.world.turn <= turns:
            if match.game.view(1).you:
                yield match, dice
            match.resolve()


def play(game, steps):
    """Friends stand still, and once the planner has moved they are out of the way."""
    world, phases = game.world, list(game.scenario.phases)
    world.orders, world.news = {1: steps}, []
    for creature in world.creatures:
        creature.trail = ""
    for phase in phases:
        if phase.id in ("raise_friends", "spot", "move_npcs"):
            for friend in [vampire for vampire in world.vampires() if vampire.seat != 1]:
                world.creatures.remove(friend)
                world.seats[friend.seat - 1].creature = 0
        if not world.outcome and phase.id not in ("judge_pupils", "set_out_props"):
            phase.run(world)
    return [news.event for news in world.news]


@pytest.mark.parametrize("name", GAMES)
def test_what_it_promises_happens_and_its_warnings_never_understate(name):
    told = Counter()
    for match, dice in moments(name):
        for steps in plans(match, dice):
            remarks, real = match.game.forecast(1, steps), twin(match.game, vanish)
            events, said = play(real, steps), Counter(remark.id for remark in remarks)
            told += said
            own = Counter(event.kind for event in events if event.actor == "1")
            case = f"turn {match.world.turn}: {steps} {remarks} {events}"
            for remark, kind in PROMISES.items():
                assert said[remark] == own[kind], case
            assert said["slays"] == own["kill"] + own["slay"], case
            assert ("wins" in said) <= (real.world.outcome == "victory"), case
            rich = [remark for remark in remarks if remark.id in ("rich", "feast", "feast-open", "feast-alone")]
            sipped = sum(e.amount for e in events if (e.kind, e.actor, e.target) == ("drink", "1", "mark"))
            assert sum(int(re.findall(r"\d+", remark.text)[-1]) for remark in rich) == sipped, case
            others = " ".join(remark.text for remark in remarks if remark not in rich)
            gains = sum(map(int, re.findall(r"(?:\+|heals )(\d+)(?: blood|,)", others)))
            assert gains == sum(event.amount for event in events if (event.kind, event.actor) == ("gift-blood", "1")), (
                case
            )
            hurts = (event for event in events if event.target == "1" and real.world.board.legend.hurts(event.kind))
            warned = [int(re.search(r"\d+", remark.text)[0]) for remark in remarks if remark.id == "struck"]
            if "deadly" not in said and ("grave-call" not in said or len(said) > 1):
                assert sum(event.amount for event in hurts) <= sum(warned), case
    assert len(told) >= 5


@pytest.mark.parametrize("name", GAMES)
def test_two_worlds_that_look_the_same_give_the_same_forecast(name):
    def meddle(world, creature):
        if creature.kind in ("knight", "patrol", "guard"):
            world.remove(creature)
        elif creature.kind == "peasant":
            creature.blood = 1

    compared = 0
    for match, dice in moments(name):
        one, other = twin(match.game, lambda world, creature: None), twin(match.game, meddle)
        if one.view(1).things == other.view(1).things and one.view(1).hud.marks == other.view(1).hud.marks:
            for steps in plans(match, dice):
                assert one.forecast(1, steps) == other.forecast(1, steps)
                compared += 1
    assert compared > 50
