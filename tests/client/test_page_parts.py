"""What a guest's client makes for the page, without a browser."""

import re
from functools import cache
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from bc_client.browser.looks import terrain_of
from bc_client.browser.screen import PageScreen
from bc_client.browser.touch_words import for_touch
from bc_client.session import Session
from bc_server.engine.game import Game
from bc_server.files.built_in_maps import own_pack
from bc_server.files.library import find_map
from bc_server.loading.game_config import GameConfig
from bc_server.scenarios.lesson.tasks import TASKS
from bc_shared import messages as m
from bc_shared.legend import MAX_SEATS, Look
from bc_shared.relay import Line, Pick, Press, Tap, Visit
from tests.support.chronicles import job, late_night
from tests.support.released_games import FIXTURES, begin, read
from tests.support.screens import let_go, watching
from tests.support.tables import Table

KEY_WORDS = re.compile(
    r"\b(Enter|Tab|Esc|Backspace|[Pp]ress|[Cc]lick|keys?|Caps|Shift|y/n)\b|([:,.]|which) [b-zK!] [a-z]+s |On [a-z],"
)


@cache
def legends():
    """Of every game that has been recorded, and those that need more than their map."""
    games = [begin(read(path)[0]) for path in FIXTURES.glob("*.jsonl")]
    games += [
        Game.new(*GameConfig.of(find_map(name)(1), {}).staged(), 1, 2) for name in ("mine", "trial-gallery", "heist")
    ]
    manifest = own_pack().manifest
    nights = [job("haul", twist, 1, 2) for twist in manifest.twists]
    nights += [job(objective, "", 1, 2) for objective in manifest.objectives] + [late_night("stair", 1, 2)]
    games += [Game.new(*config.staged(), 1, 2) for config in nights]
    return [game.world.board.legend for game in games]


def on_a_phone(person):
    visit = Visit("", "", "", "", touch=True)
    guest = SimpleNamespace(visit=visit, connection=SimpleNamespace(session=Session(person.send)))
    screen = PageScreen(guest, SimpleNamespace(offer_replay=lambda replay: ""))
    screen.ui.terminal.animates = False
    return watching(person, screen)


def playing(map_name, *names):
    table = Table(seed=1)
    table.settings.menu.maps[map_name] = find_map(map_name)
    screens = [on_a_phone(table.join(name)) for name in names]
    screens[0].session.send(m.Choose("map", map_name))
    screens[0].session.send(m.Start())
    return screens


def give(screen, *inputs):
    for given in inputs:
        let_go(screen)
        screen.parts()
        screen.take(Press(given) if isinstance(given, str) else given)


def words(screen, *names):
    def texts(held):
        return [held] if isinstance(held, str) else [text for each in held.holds for text in texts(each)]

    parts = screen.parts()
    return " ".join(" ".join(text for name in names if parts.get(name) for text in texts(parts[name])).split())


def test_everything_in_every_game_has_a_picture_of_its_own():
    undrawn = set()
    for legend in legends():
        terrain = terrain_of(legend)
        undrawn |= {key for key, drawn in (terrain.tiles | terrain.looks).items() if key and drawn.glyph}
        for picture in legend.pictures.values():
            assert len(picture) in (16, 32) and {len(row) for row in picture} == {len(picture)}
    assert undrawn == set()


def test_a_creature_with_no_picture_gets_a_figure_and_its_glyph_and_a_state_is_told_apart():
    ghoul = Look("ghoul", "G", "green", touch="blow", attack=2, move=3)
    looks = {"ghoul": ghoul, "knight:cross": replace(ghoul, glyph="X"), "knight": ghoul}
    legend = replace(legends()[0], looks=looks, pictures={}).illustrated({"knight": ("##", "##")})
    drawn = terrain_of(legend).looks
    assert len(drawn["ghoul"].picture) == 16 and drawn["ghoul"].glyph == "G"
    assert (drawn["knight"].badge, drawn["knight:cross"].badge) == ("", "X")


def test_friends_have_cloaks_of_their_own_unless_the_colour_tells_a_side():
    for map_name, cloaks in (("village", MAX_SEATS), ("mine", 0)):
        assert len(set(playing(map_name, "Ana", "Bo")[0].parts()["terrain"].looks["vampire"].cloaks)) == cloaks


def test_the_lobby_draws_its_map_with_the_games_pictures():
    table = Table(seed=1)
    table.settings.menu.maps["harbour"] = find_map("harbour")
    ana = on_a_phone(table.join("Ana"))
    ana.session.send(m.Choose("map", "harbour"))
    preview = ana.session.seating.lobby.preview
    assert {preview.tiles[glyph].name for glyph in preview.pictures} >= {"door", "lamp"}
    assert preview.pictures["*"][3] in str(ana.parts()["sheet"])


def test_on_a_touch_screen_no_game_speaks_of_keys():
    said = [cue.keys for task in TASKS for cue in task.cues] + ["Here is the way: press Shift+K, Up, Left, then Enter."]
    for legend in legends():
        said += [*legend.help, *legend.kit.values(), *(look.about for look in (legend.tiles | legend.looks).values())]
    assert [text for text in map(for_touch, said) if KEY_WORDS.search(text)] == [], "add a swap to touch_words.py"


@pytest.mark.parametrize("map_name", ["tanners-row", "mine", "trial-pen"])
async def test_nor_does_any_screen_but_what_a_player_typed_stays_as_it_is(map_name):
    ana, bo = playing(map_name, "Ana", "Bo")
    autopilot = "A escape" if map_name == "trial-pen" else ""
    for key in f"escape tab escape {autopilot} x escape ? escape p p R escape q g y".split():
        give(ana, key)
        for screen in (ana, bo):
            shown = words(screen, "status", "hint", "sheet", "prompt", "banner", "log", "notes")
            assert not KEY_WORDS.search(shown), shown
    give(bo, "y", Line("Tab plans, then Enter", "t"))
    assert "Bo: Tab plans, then Enter" in words(ana, "talk")


def test_taps_beside_a_plan_add_steps_and_one_elsewhere_plans_afresh():
    (ana,) = playing("lesson", "Ana")
    x, y = ana.session.view.you.pos
    give(ana, Tap(x, y + 1), Tap(x + 1, y + 1), Tap(x + 1, y))
    assert ana.ui.modes[0].draft.order.steps == "SEN"
    give(ana, Tap(x + 3, y))
    assert ana.ui.modes[0].draft.order.steps == "EEE"
    assert ana.parts()["scene"].goal == (x + 3, y)
    give(ana, Tap(x + 3, y, held=True))
    assert "End a turn here" in words(ana, "status")


def test_only_what_a_frame_offered_can_be_picked():
    table = Table(seed=1)
    ana, bo = (on_a_phone(table.join(name)) for name in ("Ana", "Bo"))

    def bots():
        return next(choice.value for choice in ana.session.seating.lobby.choices if choice.key == "bots")

    give(bo, Pick("bots=1"), Pick("nonsense"))
    assert bots() == "0"
    give(ana, Pick("bots=1"))
    assert bots() == "1"
