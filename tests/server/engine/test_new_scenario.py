"""The architecture page's claim: a new creature, and a new scenario, need no change to the engine or the client."""

from typing import ClassVar

from msgspec.structs import replace

from bc_server.engine.paths import can_strike, chase
from bc_server.scenarios import SCENARIOS
from bc_server.scenarios.ritual.clock import check_defeat, check_victory, regenerate
from bc_server.scenarios.ritual.npcs import move_npcs
from bc_server.scenarios.ritual.scenario import Ritual
from bc_server.scenarios.ritual.vampires import move_vampires, wound
from bc_shared.legend import Look, Phrase
from tests.support.screens import text_of, watching
from tests.support.tables import Table

WOLF = Look("wolf", "W", "brown", "Fast, and it always knows where you are.", "blow", "strike", hp=6, attack=2, move=6)


def move_wolves(night):
    for wolf in night.creatures.of_kind("wolf"):
        prey = night.creatures.nearest(wolf.pos, {"vampire"}, vision=50)
        if prey and chase(night, wolf, prey.pos, WOLF.move) and can_strike(night.board, wolf.pos, prey.pos):
            wound(night, prey, WOLF.attack, by=wolf, event="maul")


class FullMoon(Ritual):
    name = "full-moon"
    selected_by = "W"
    glyphs: ClassVar = {**Ritual.glyphs, "W": "wolf"}
    phases = (move_vampires, check_victory, move_npcs, move_wolves, regenerate, check_defeat)

    def describe(self, drawn, rules):
        legend = super().describe(drawn, rules)
        return replace(
            legend,
            rows=tuple(row.replace("W", ".") for row in legend.rows),
            looks={**legend.looks, "wolf": WOLF},
            phrases={**legend.phrases, "maul": Phrase("{actor} mauls {target} for {amount}.", hurts=True)},
        )

    def begin(self, world):
        for pos in world.stage.map.find("W"):
            world.spawn("wolf", pos, hp=WOLF.hp)
        super().begin(world)


async def test_a_new_scenario_is_selected_played_saved_and_drawn(monkeypatch):
    monkeypatch.setitem(SCENARIOS, FullMoon.name, FullMoon())
    table = Table("##########\n#C1....W.#\n##########")
    (ana,) = table.start("Ana")
    ana.play()

    screen = watching(ana)
    assert "A wolf mauls you for 2." in text_of(screen) and "W wolf    HP 6" in text_of(screen)

    table.restart()
    ana = table.join("Ana")
    ana.play("E"), ana.play("E")
    assert [thing.kind for thing in ana.view.things] == ["vampire"]
