"""Games that a release played, as fixed orders and a digest of every view that they led to.

The digest leaves out wording, and any field, kind of event or mark that the release did not have.
"""

import json
import re
from hashlib import sha256
from pathlib import Path

import msgspec

from bc_server.engine.game import Game
from bc_server.engine.maps import Map
from bc_server.engine.world import Loadout
from bc_server.files.built_in_maps import PLACE_MAPS, daily_town, own_pack
from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.chronicle.run import Chronicle
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_shared.orders import Act, Order

FIXTURES = Path(__file__).parents[1] / "fixtures" / "games"

THING = "id kind x y hp blood trail seat state link"
EVENT = "kind actor target at amount scene radius"
ACTION = "name key slot cost blow extra_blows final origins aimed targets range radius"


def fields(struct, names):
    return [getattr(struct, name) for name in names.split()]


def facts(view, known):
    hud = view.hud
    return [
        fields(view, "turn seat steps sight outcome grave"),
        [fields(thing, THING) for thing in view.things],
        [[fields(event, EVENT), re.findall(r"\d+", event.detail)] for event in view.events if event.kind in known],
        [fields(seat, "seat hp blood team") for seat in view.party],
        view.chalice and fields(view.chalice, "x y blood goal"),
        [fields(gauge, "value limit") for gauge in hud.gauges],
        [[fields(mark, "look tiles") for mark in marks if mark.look in known] for marks in (hud.marks, hud.stops)],
        [fields(action, ACTION) for action in hud.actions],
        [[fields(cameo.thing, THING), cameo.until] for cameo in hud.cameos],
    ]


def digest(game, known):
    """Of every seat's view, and a spectator's."""
    views = [facts(game.view(seat), known) for seat in range(len(game.world.seats) + 1)]
    return sha256(json.dumps(views).encode()).hexdigest()[:8]


def read(path):
    """How the game began, and for each turn its orders by seat and the digest after it."""
    start, *turns = map(json.loads, path.read_text().splitlines())
    return start, turns


def begin(start):
    config = GameConfig(start["scenario"], Map("recorded", "", tuple(start["rows"])), start["rules"])
    return Game.new(*config.staged(), start["seed"], msgspec.convert(start["seats"], int | list[Loadout]))


def as_chosen(place, rules, seed):
    """`place` is a built-in map, or a daily town's date."""
    return GameConfig.of(daily_town(place) if place[0].isdigit() else find_map(place)(seed), rules)


class ChronicleRun:
    """A party in which nobody picks a gift or a bloodline."""

    def __init__(self, name, seed, players):
        self.chronicle = Chronicle(seed, pack=own_pack() if name == "chronicle-jobs" else None)
        self.company = [self.chronicle.newcomer(f"Player {seat}") for seat in range(1, players + 1)]
        for seat, member in enumerate(self.company, 1):
            member.bloodline = BLOODLINES.picked_by(seat, {})

    def set_out(self, road):
        return self.chronicle.set_out(self.chronicle.elected([road]), self.company, PLACE_MAPS)


def play(game, orders):
    plans = {}
    for seat, (steps, *acts) in orders.items():
        chosen = tuple(Act(name, at and tuple(at), after) for name, at, after in acts)
        plans[int(seat)] = game.plan(int(seat), Order(steps, chosen))
    game.resolve(plans)
