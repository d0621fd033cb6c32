"""The screen's way in and way on: the lesson, the lobby's marks, the next game and past replays."""

import shutil
from pathlib import Path

import pytest

from bc_client.records.past import Past
from bc_client.records.replay_files import replay_folder
from bc_client.screen.drawing.palette import Theme
from bc_client.screen.modes import ending
from bc_server.files.library import find_map
from bc_shared import messages as m
from bc_shared.cli import data_home
from tests.support.screens import click_on, click_tile, drawn, in_lobby, playing, text_of, type_keys

FIXTURES = Path(__file__).parents[1] / "fixtures"

# As a newcomer who reads each instruction and makes no mistake would press them.
LESSON_KEYS = """
    right right right enter  up right right right right enter  right right down enter
    right right right right right backspace enter  tab enter
    right right enter  right enter  right right enter
    left down down down down enter  down down down down right enter
    left left left left enter  up up left left left enter  down down left left left enter  left left left left enter
    up up up up enter  K down down down right enter  up right right right right enter  up up right right up enter
    right right right right right enter  f enter enter  tab enter
"""


@pytest.fixture(autouse=True)
def no_last_look(monkeypatch):
    monkeypatch.setattr(ending, "LAST_LOOK", 0)


def offering(*names, **kwargs):
    table, *screens = in_lobby("city", **kwargs)
    table.settings.menu.maps.update({name: find_map(name) for name in names})
    screens[0].session.send(m.Choose("map", "city"))
    for screen in screens:
        screen.ui.terminal.animates = False
    return table, *screens


def test_a_newcomer_is_led_from_the_lobby_through_the_lesson_to_a_first_night():
    _, screen = offering("lesson", "heist")
    assert "Press Enter to start. New here? n picks a five-minute lesson." in text_of(screen)
    type_keys(screen, "n", "enter", *LESSON_KEYS.split())
    assert "Next: a first heist. Press n." in text_of(screen)
    assert screen.session.ending.deeds["Retries"] == (0,)
    screen.press("n")
    lobby = text_of(screen)
    assert "› The Heist" in lobby and "‹ easy ›" in lobby and "New here? n" not in lobby
    assert "✓" in next(row for row in lobby.split("\n") if "The Lesson" in row)
    assert not data_home().exists()  # a front end has no files unless it is given them


def test_tab_and_enter_alone_come_to_the_end_of_the_lesson_but_do_not_pass_it():
    table, screen = offering("lesson", "heist")
    type_keys(screen, "n", "enter")
    for _ in range(150):
        if table.room.running:
            type_keys(screen, "tab", "enter")
            table.wait(1)
    ending = text_of(screen)
    assert "lesson unfinished" in ending.lower() and "learnt" not in ending.lower()
    assert "Left undone: hide, knock, fly." in ending
    screen.press("n")
    assert "✓" not in next(row for row in text_of(screen).split("\n") if "The Lesson" in row)
    assert [result.won for result in screen.session.past.book.results] == [False]


def test_the_lesson_is_not_forced_nor_suggested_to_someone_with_an_old_replay():
    _, screen = offering("lesson")
    shutil.copytree(FIXTURES / "replays", replay_folder())
    assert "New here?" in text_of(screen)
    screen.session.past = Past.of_this_user()
    assert "New here? n" not in text_of(screen)
    screen.press("enter")
    assert screen.session.board.legend.title == "The City"


@pytest.mark.parametrize("colours", ["none", "16", "256", "true"], ids="{} colours".format)
def test_the_instruction_is_the_only_bright_bar_and_is_said_once(colours):
    _, screen = playing("lesson")
    canvas = drawn(screen, theme=Theme(colours, ascii_only=False))
    bar = canvas.rows[2]
    assert "".join(cell.char for cell in bar).strip() == screen.session.view.hud.instruction.keys
    assert len({(cell.ground, cell.effects) for cell in bar}) == 1
    alike = [
        y for y, row in enumerate(canvas.rows) if (row[-1].ground, row[-1].effects) == (bar[0].ground, bar[0].effects)
    ]
    assert alike == [2]
    assert "Plan your steps" not in text_of(screen) and "Arrows plan" not in text_of(screen)


@pytest.mark.parametrize("size", [(40, 20), (60, 15), (45, 40), (200, 50)], ids="{0[0]}x{0[1]} window".format)
def test_the_instruction_is_whole_in_other_windows(size):
    _, screen = playing("lesson")
    assert screen.session.view.hud.instruction.keys in " ".join(text_of(screen, *size).split())


def test_only_the_leader_picks_the_next_game_and_everyone_gets_a_record():
    table, ana, bo = playing("trial-pen", names=("Ana", "Bo"))
    while table.room.running:
        for screen in (ana, bo):
            if screen.session.awaiting:
                screen.session.play(table.room.running.match.bot_order(screen.session.view.seat))
        table.wait(0.3)
    assert "The leader picks it." in text_of(bo) and "par 14" in text_of(bo)
    bo.press("b")
    assert "The Pen, in company" in text_of(bo)


async def test_past_replays_are_listed_and_played_and_a_damaged_one_says_so():
    _, screen = offering()
    shutil.copytree(FIXTURES / "replays", replay_folder())
    (replay_folder() / "torn.bcreplay").write_bytes(b"BCREPLAY\0\1torn")
    screen.session.past = Past.of_this_user()
    screen.press("v")
    for _ in range(5):  # each frame opens at least one
        listing = text_of(screen)
    assert "1 of 5" in listing and "Ruthven wins" in listing
    screen.press("enter")
    assert "That replay cannot be shown: it is damaged" in text_of(screen)
    click_on(screen, "Ruthven wins"), screen.press("enter")
    assert "Showing the whole map" in text_of(screen)
    screen.press("q")
    assert "Ruthven wins" in text_of(screen)
    screen.session.send(m.Start())
    assert "Turn 1/" in text_of(screen)


@pytest.mark.parametrize("size", [(1, 1), (20, 6), (40, 20), (80, 24)], ids="{0[0]}x{0[1]} window".format)
@pytest.mark.parametrize("key", ["b", "v"], ids=["records", "replays"])
async def test_the_pages_draw_in_any_window(size, key):
    _, screen = offering()
    shutil.copytree(FIXTURES / "replays", replay_folder())
    shutil.copy(FIXTURES / "records" / "v1.jsonl", data_home() / "records.jsonl")
    screen.session.past = Past.of_this_user()
    screen.press(key)
    assert [len(row) for row in drawn(screen, *size).rows] == [size[0]] * size[1]


def test_the_mouse_alone_gets_through_the_lesson():
    table, screen = playing("lesson")
    for _ in range(21):
        match = table.room.running.match
        steps = match.game.plan(1, match.bot_order(1))
        if steps[0].leaps:
            click_on(screen, "f bat"), click_on(screen, "Enter choose")
        else:
            if steps[0].is_act:
                click_on(screen, "K knock")
            click_tile(screen, steps[-1].pos)
        click_on(screen, "Enter go ")
    assert screen.session.ending.headline == "Lesson learnt"
