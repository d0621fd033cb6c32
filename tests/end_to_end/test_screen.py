"""The real client in a real pty, driven by keys, with its screen read back."""

import re

import pytest

from tests.support.processes import command
from tests.support.terminals import BACKSPACE, DOWN, ENTER, ESC, FRESH_PRESS, LEFT, RIGHT, TAB, UP

QUIET = "events = {knight = 0, zombie = 0, peasant = 0}\npeasant.move = 0\nzombie.move = 0\nknight.move = 0\n"
LANE = """
    ######################################################################
    #C1..P...........K...................................................#
    #.2..................................................................#
    ######################################################################
"""
FEAST = "#########\n#C1.P...#\n#########"


@pytest.fixture
def play(serve, pty, write):
    def play(*names, picture=LANE, rules="", flags=(), client=(), **environment):
        server = serve("--map", write("map.txt", picture), "--rules", write("rules.toml", QUIET + rules), *flags)
        screens = []
        for name in names:
            screens.append(pty(command("bc-client", server.address, "--name", name, *client), **environment))
            screens[-1].shows("(you")
        screens[0].press(ENTER)
        play.server = server
        return [screen.shows("Turn 1/", "? help") for screen in screens]

    return play


def test_arrows_draw_a_plan_that_walks_drinks_and_pours(play):
    (ana,) = play("Ana")
    ana.shows("Turn 1/400", "Chalice 0/50", "HP 10/10", "Blood 0", "C 1 · · P₃· · · · · · ·   ", "P peasant blood 3")
    assert "K" not in ana.text
    ana.press(UP).shows("wall is in the way")
    ana.press(RIGHT * 2 + DOWN).shows("C 1 → → P", "Steps 3/5").press(BACKSPACE).shows("Steps 2/5")
    ana.press(RIGHT * 2).shows("Steps 4/5: walk 2, drink 2", "Turn 1/400")
    ana.press(RIGHT + ENTER).shows("Turn 2/400", "Blood 3", "You drink 3 from a peasant. You drain him dry.")
    ana.press("ah" + LEFT + ENTER).shows("Turn 3/400", "Chalice 3/50", "Blood 0")


def test_two_friends_see_who_is_waited_for_each_others_plans_talk_and_pings(play):
    ana, bo = play("Ana", "Bo")
    ana.press(RIGHT * 2 + ENTER).shows("Waiting for Bo")
    bo.shows("C 1 • • P", "ready", "Waiting for you")
    ana.press(RIGHT * 3 + "thurry up" + ENTER)
    bo.shows("Ana: hurry up").press("!" + ENTER)
    ana.shows("Bo pings a tile")
    bo.press("p")
    ana.shows("Paused by Bo").press("p")
    bo.until(lambda: "Paused" not in bo.text).press(ENTER)
    ana.shows("Turn 2/400", "Steps 0/5", "C · · 1 P")
    ana.press(ENTER).shows("Ready.").press(ESC).shows("Waiting for you and Bo")
    ana.press("m").shows("History", "Ana: hurry up")


def test_the_autopilot_and_the_way_home_win_a_night_and_one_key_starts_another(play, pty):
    (ana,) = play("Ana", picture=FEAST, rules="goal = 3", flags=("--seed", 77))
    ana.press("A" + ENTER).shows("Stopped: the party holds enough")
    ana.press("c" + ENTER).shows(
        "Victory", "Seed 77", "Drank", "Peasants", "Zombies", "end 3, peak 3", "bc-replay", "r rematch"
    )
    ana.click_on("v view replay").shows("the whole map").click_on("q quit").shows("r rematch")
    ana.press("r").shows("Turn 1/400", "Chalice 0/3")
    assert ana.press("q").shows("Quit? y/n").press("y").exit_status() == 0

    replay = pty(command("bc-replay")).shows("the whole map").shows("The end", "Victory")
    replay.press("z1" + ENTER).shows("Paused", "Turn 1/400", "#C1·P").press(RIGHT).shows("Turn 2/400", "Ana drinks 3")
    replay.press(TAB + UP).shows("Ana's sight, at 8 turns a second", "You drink 3").press(" ").shows("The end")
    assert replay.press("q").exit_status() == 0


def test_a_click_draws_the_route_enter_travels_and_the_map_scrolls_with_a_marker_for_the_chalice(play):
    (ana,) = play("Ana", rules="knight.attack = 0")
    row = next(y for y, text in enumerate(ana.rows) if "C 1" in text)
    ana.click(76, row).shows("Route of 38 steps", "• • •", "Turn 1/400")
    ana.press(ENTER).shows("Stopped: the way is barred", "Route of").pump(FRESH_PRESS)
    ana.press(ENTER).shows("Turn 10/400", "Waiting for you", "←C")
    ana.press("g" + LEFT * 2).shows("Go (36, 1)").press(ENTER).shows("walk 2")
    ana.press(ENTER).shows("Turn 11/400").press("x").shows("Look (36, 1)")


def test_look_shows_numbers_and_help_shows_rules(play):
    (ana,) = play("Ana")
    ana.press("x").shows("Peasant: HP 2/2, blood 3, vision 6", "(5, 1)  3E").press(ESC).shows("Waiting for you")
    ana.press("?").shows("Pour 50 blood", "take your order back").press(" ").shows("zombie")


def test_damage_is_spelled_out(play, write):
    (ana,) = play("Ana", picture="#####\n#C1K#\n#####", flags=("--rules", write("hard.toml", "knight.attack = 3")))
    ana.press(ENTER).shows("You are hurt: -3 HP, then +1 healed", "A knight hits you for 3.", "HP 8/10")


def test_resizing_even_to_20_by_5_loses_nothing(play):
    (ana,) = play("Ana")
    before = ana.press(RIGHT * 2).shows("Steps 2/5").text
    ana.resize(20, 5).until(lambda: ana.rows[1].startswith("HP 10/10  Blood 0")).shows(
        "Turn 1/400 C0/50", "1→→P", "Steps 2/5"
    )
    for keys in ("?", ESC, "x", ESC, "thello", ESC):
        ana.press(keys).pump(0.15)
    ana.resize(1, 1).pump(0.1)
    ana.resize(200, 60).until(lambda: "help" in ana.rows[-1])
    ana.resize(80, 24).until(lambda: ana.text == before)


def test_no_colour_and_ascii_send_neither(play):
    (ana,) = play("Zoë吸", client=["--ascii"], NO_COLOR="1")
    ana.press(RIGHT).shows("##C 1 > . P3. . . . . . .   ", "Zoe??")
    assert ana.raw.isascii()
    assert {code for codes in re.findall(rb"\x1b\[([\d;]*)m", ana.raw) for code in codes.split(b";")} <= set(
        b"0 1 2 4 7".split()
    )


def test_a_16_colour_terminal_gets_16_colours_on_a_painted_ground(play):
    (ana,) = play("Ana", TERM="xterm")
    assert b"38;5" not in ana.raw and b"48;5" not in ana.raw
    assert "default" not in {ana.screen.buffer[y][x].bg for y in range(24) for x in range(80)}


def test_any_script_keeps_the_panels_straight_and_no_escape_code_gets_through(play, raw):
    ana, _ = play("吸血鬼🧛‍♀️e\u0301\u0302" + "龍" * 14, "مصاص👩‍👩‍👧🇳🇴")
    raw(play.server.url).hello("\x1b]0;x\x07", watch=True).send("say", text="\x1b[2J\x9b31m" + " 血🩸" * 25)
    ana.shows("[2J31m", "吸血鬼")
    ends = ["".join(ana.screen.buffer[y][x].data for x in range(29, 39)) for y in range(24)]
    assert ends[ends.index(" thinking ") + 1] == "■" * 9 + " "
    assert b"\x1b]0;x" not in ana.raw and "\x9b".encode() not in ana.raw


def test_the_screen_says_it_is_reconnecting_and_keeps_the_plan(play):
    (ana,) = play("Ana")
    ana.press(RIGHT).shows("Steps 1/5")
    play.server.kill()
    ana.shows("Reconnecting...")
    play.server.start()
    ana.shows("Reconnected.", "Steps 1/5").press(ENTER).shows("Turn 2/400", "C · 1 · P")


def test_the_password_is_asked_for(serve, pty):
    ana = pty(command("bc-client", serve("--password", "garlic").address))
    ana.shows("Password:").press("garlic" + ENTER).shows("Press Enter to start")


def test_bc_play_opens_on_the_lesson_for_a_newcomer_with_the_heist_next(pty):
    ana = pty(command("bc-play")).shows("› The Lesson").press(DOWN).shows("› The Heist").press(RIGHT).shows("‹ hard ›")
    assert ana.press(ENTER).shows("Turn 1/", "Alarm 0/").press("\x03\x03").exit_status() == 0
