"""The page, in real Chromium."""

import io
import os
import re
import shutil
import time
from itertools import count

import pytest
from PIL import Image, ImageStat

from bc_shared.replay import read_replay
from bc_shared.seat_codes import token_of_code
from tests.support.browsers import CHROMIUM, DESKTOP, NO_CHROMIUM, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE, Tab, chromium
from tests.support.cloudflared import environment_with_stand_in
from tests.support.nginx import NGINX, NO_NGINX, documented_nginx
from tests.support.pages import link_of
from tests.support.processes import command, ssh
from tests.support.terminals import ENTER

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)

MARKUP = "<img src=x onerror=a()>"
# Notes each Python process that the host starts, and whatever any of them does under the host's own data folder.
WATCH_THE_DATA_FOLDER = """
    import os, sys
    notes = open(os.path.join(os.path.dirname(__file__), "notes"), "a", buffering=1)
    print("started", file=notes)
    def note(event, arguments):
        if (event == "open" or event.startswith("os.")) and os.environ["XDG_DATA_HOME"] in str(arguments[:1]):
            print(event, arguments[0], file=notes)
    sys.addaudithook(note)
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    """tab(link, device) opens the link in a browser of its own."""
    opened = []

    def open_tab(*args):
        opened.append(Tab(browser, *args))
        return opened[-1]

    yield open_tab
    for each in opened:
        each.kill()
    assert [error for each in opened for error in each.errors] == []


@pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is not installed")
def test_a_browser_a_terminal_and_ssh_finish_a_game_together(serve, tab, pty, write, tmp_path):
    rules = write("short.toml", "dawn = 3\n")
    write("sitecustomize.py", WATCH_THE_DATA_FOLDER)
    flags = ("--map", "village", "--rules", rules, "--ssh-port", 0, "--turn-timer", 0, "--seed", 1)
    server = serve(*flags, env={**os.environ, "PYTHONPATH": str(tmp_path)})
    ana = tab(link_of(server)).join(MARKUP).shows("Press Enter to start")
    bo = pty(command("bc-client", link_of(server), "--name", "Bo"), XDG_DATA_HOME=str(tmp_path / "bo"))
    cy = pty(ssh(server, "Cy"))
    ana.shows("Bo", "Cy", MARKUP)
    bo.shows("Cy").press(f"t<b>hi</b>{ENTER}")
    ana.shows("Bo: <b>hi</b>").press(*"tHo", "Space", *"there", "Backspace")
    ana.page.keyboard.insert_text("é")  # as an input method does
    ana.press("Enter")
    cy.shows("Ho theré")
    assert ana.page.locator("#table img, #table b").count() == 0
    ana.press("Enter")
    for turn in (1, 2, 3):
        ana.shows(f"Turn {turn}/3").until(lambda: "Your move" in ana.page.title())
        ana.press("Enter").until(lambda: "Your move" not in ana.page.title())
        for terminal in (bo, cy):
            terminal.shows(f"Turn {turn}/3").press(ENTER)
    for player in (bo, cy):
        player.shows("rematch")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("link", name="Download replay").click()
    assert download.value.suggested_filename.endswith(".bcreplay")
    assert set(read_replay(download.value.path().read_bytes()).ending.names) == {MARKUP, "Bo", "Cy"}
    ana.press("b").shows("You have won").press("Escape").shows("Rematch")
    ana.press("q", "y").shows("You have left the table.")
    assert (tmp_path / "notes").read_text().splitlines() == ["started"] * 2  # the server, and one for both guests


BUTTONS = """() => Object.fromEntries([...document.querySelectorAll("#controls button, #others button")].map(
    (button, index) => [index, button.getBoundingClientRect().toJSON()]))"""
IS_WHOLE = """(id) => {
    const { top, bottom, left, right } = document.getElementById(id).getBoundingClientRect();
    const corners = [[left + 5, top + 2], [right - 5, bottom - 2]];
    return corners.every((corner) => document.elementFromPoint(...corner)?.closest(`#${id}`));
}"""


def over_plain_http(server):
    return link_of(server).replace("127.0.0.1", "table.test")


def pasted(tab):
    """What was last copied."""
    tab.tap("Talk").page.keyboard.press("ControlOrMeta+v")
    text = tab.page.input_value("#line")
    tab.tap("Close chat")
    return text


def test_a_phone_plays_by_taps_chats_and_keeps_its_seat(serve, tab):
    server = serve("--map", "village", "--seed", 1)
    phone = tab(link_of(server), PHONE).join("Ana").tap("Start").shows("Turn 1/")
    (x, y), buttons = phone.part("scene")["home"], phone.page.evaluate(BUTTONS)
    phone.tap_tile(x, y + 1).shows("Steps 1/").tap("Go").shows("Turn 2/")
    assert phone.part("scene")["home"] == [x, y + 1] and phone.page.evaluate(BUTTONS) == buttons

    left, top = phone.place_of(x, y)
    before = phone.camera
    phone.touch([(left, top)], [(left - 30, top)], [(left - 64, top)])
    assert phone.place_of(x, y) == pytest.approx((left - 64, top), abs=1) and "Steps 0/" in phone.text
    phone.touch([(150, 300), (250, 300)], [(130, 300), (270, 300)], [(125, 300), (275, 300)])
    phone.until(lambda: phone.camera[2] == pytest.approx(1.5 * before[2]))

    phone.page.evaluate("window.notes = 0; OscillatorNode.prototype.stop = () => notes++; null")
    phone.tap("Talk")
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    devtools.send("Input.insertText", {"text": "你好 👍🏽 🇫🇷"})
    phone.tap("Send").shows("Ana: 你好 👍🏽 🇫🇷").until(lambda: phone.page.evaluate("notes"))
    phone.tap("Talk").page.keyboard.insert_text("🦇" * 250)
    phone.tap("Send").shows("10 over the limit of 240").tap("Close chat", "Menu").page.get_by_label("Sound").uncheck()

    phone.page.reload()
    phone.shows("Turn 2/").until(lambda: phone.camera[2:] == pytest.approx((1.5 * before[2],)))
    server.kill()
    phone.shows("Trying again")
    server.start()
    phone.until(lambda: "Trying again" not in phone.text).tap("Wait").shows("Turn 3/").tap("Menu")
    assert not phone.page.get_by_label("Sound").is_checked()

    elsewhere = tab(link_of(server))
    elsewhere.page.get_by_text("use a seat code").click()
    elsewhere.page.get_by_label("Seat code").first.fill(phone.page.inner_text("#seat-code"))
    elsewhere.join("Ana").shows("Turn 3/", "HP 10/10")
    phone.shows("Your seat was taken up from elsewhere.")


def test_what_is_needed_to_decide_is_whole_on_any_phone_and_with_larger_text(serve, tab):
    for map_name, needed in (("tanners-row", "vitals"), ("lesson", "teach")):
        phone = tab(link_of(serve("--map", map_name, "--players", 1)), SMALL_PHONE).join("Ana").shows("Turn 1/")
        phone.tap("Target").until(lambda: "Waiting for you" not in phone.text)  # noqa: B023
        for device, enlargements in ((PHONE_ON_ITS_SIDE, 0), (PHONE, 0), (SMALL_PHONE, 0), (SMALL_PHONE, 2)):
            phone.page.set_viewport_size(device["viewport"])
            for _ in range(enlargements):
                phone.tap("Menu", "Larger text", "Back to the game")
            phone.place_of(0, 0)
            assert all(phone.page.evaluate(IS_WHOLE, id) for id in (needed, "status", "stage"))
            assert all(min(box["width"], box["height"]) >= 44 for box in phone.page.evaluate(BUTTONS).values())
            assert phone.camera[2] >= 28


def test_a_bubble_points_to_what_is_off_screen_and_a_tap_on_it_goes_there(serve, tab):
    phone = tab(link_of(serve("--map", "village", "--players", 1, "--seed", 1)), PHONE).join("Ana").shows("Turn 1/")
    ((_, x, y, _),), stage = phone.part("scene")["pointers"], phone.page.locator("#stage").bounding_box()
    left, top = phone.place_of(x, y)
    phone.touch([(left + 100, top)], [(50, top)], [(20, top)], [(0, top)])
    left, top = phone.place_of(x, y)
    assert left < 0 and stage["y"] + 17 < top
    phone.page.touchscreen.tap(17, top)
    phone.until(lambda: phone.place_of(x, y)[0] > 0)
    assert "Steps 0/" in phone.text


def test_text_that_lies_over_the_map_goes_at_a_tap_and_comes_back_with_news(serve, tab, raw):
    server = serve("--map", "village", "--players", 2, "--seed", 1)
    bo, phone = raw(server.url).hello("Bo"), tab(link_of(server), SMALL_PHONE).join("Ana").shows("Turn 1/")

    def opacity(id):
        return phone.page.evaluate("id => getComputedStyle(document.getElementById(id)).opacity", id)

    phone.place_of(0, 0)
    phone.tap("Target").until(lambda: opacity("log") == opacity("hint") == "0")
    bo.send("say", text="over here")
    phone.shows("Bo: over here").until(lambda: opacity("log") == "1")
    assert opacity("hint") == "0"


def test_more_actions_than_fit_in_a_row_all_show_and_move_no_other_button(serve, tab):
    add = "() => { const row = document.querySelector('#others > div'); row.append(row.firstChild.cloneNode(true)); }"
    link = link_of(serve("--map", "heist", "--players", 1, "--rooms", 2))
    for room, device in (("a", SMALL_PHONE), ("b", PHONE_ON_ITS_SIDE)):
        phone = tab(link.replace("/#", f"/{room}#"), device).join("Ana").shows("Knock")
        before = phone.page.evaluate(BUTTONS).values()
        for _ in range(3):
            phone.page.evaluate(add)
        after, screen = phone.page.evaluate(BUTTONS).values(), device["viewport"]
        assert all(box in after for box in before) and len(after) == len(before) + 3
        assert all(box["right"] <= screen["width"] and box["bottom"] <= screen["height"] for box in after)


def test_the_map_shows_in_high_contrast_and_is_still_with_reduced_motion(serve, tab):
    device = {**DESKTOP, "forced_colors": "active", "reduced_motion": "reduce"}
    ana = tab(link_of(serve("--map", "mine", "--players", 1, "--bots", 1)), device).join("Ana").shows("Round 1/")
    ana.press("x").shows("Look (").place_of(0, 0)
    first = ana.page.locator("#stage").screenshot()
    assert ImageStat.Stat(Image.open(io.BytesIO(first)).convert("L")).stddev[0] > 20
    time.sleep(0.6)  # in which the lava would have flowed
    assert ana.page.locator("#stage").screenshot() == first


def test_over_plain_http_the_result_the_link_and_the_code_can_be_copied(serve, tab, raw):
    server = serve("--map", "daily", "--players", 2, "--turn-timer", 0.01)
    link, idler = over_plain_http(server), raw(server.url).hello("Bo", program=True)
    phone = tab(link, PHONE).join("Ana").shows("Turn 1/")
    code = phone.page.text_content("#seat-code")
    assert pasted(phone.tap("Menu", "Copy the link", "Back to the game")) == link
    assert pasted(phone.tap("Menu", "Copy the seat code", "Back to the game")) == code
    turns = count(1)
    while (kind := idler.receive()[0]) != "over":
        if kind in ("whole", "change"):
            idler.send("play", turn=next(turns))
    phone.shows("Chrome asks before it keeps a download")
    assert pasted(phone.tap("Copy")) == phone.page.inner_text(".ending .share p") != ""
    phone.page.locator(".ending .share p").click(click_count=3)
    assert "Blood Chalice" in phone.page.evaluate("getSelection().toString()")


# A headless browser shows no notifications, and its pages always have the focus.
NOTE_NOTIFICATIONS = """
    window.notified = [];
    document.hasFocus = () => false;
    window.Notification = class {
        static permission = "default";
        static requestPermission = async () => (Notification.permission = "granted");
        constructor(title, { body }) { notified.push(body); }
        close() {}
    };
"""


def test_a_phone_is_notified_at_a_table_that_waits_and_plays_the_daily_town_meanwhile(serve, tab, raw, write, tmp_path):
    write("sitecustomize.py", "import bc_client.attention\nbc_client.attention.QUIET_SECONDS = 0\n")
    server = serve(
        "--map", "village", "--wait-for-absent", "--players", 2, env={**os.environ, "PYTHONPATH": str(tmp_path)}
    )
    phone, bo = (
        tab(link_of(server), PHONE),
        raw(server.url).hello("Bo", token=token_of_code("ABCD-EFGH-JKMN"), program=True),
    )
    phone.page.add_init_script(NOTE_NOTIFICATIONS)
    phone.page.reload()
    phone.join("Ana").shows("Turn 1/").tap("Menu").page.get_by_label("Notify me").check()
    phone.tap("Back to the game")
    assert phone.page.evaluate("notified") == []
    bo.send("play", turn=1)
    phone.until(lambda: phone.page.evaluate("notified") == ["The table is waiting for you"])
    phone.tap("Menu", "Daily town").shows("Nobody here has played").tap("Play alone").shows("side table").tap("Start")
    phone.shows("Turn 1/40").tap("Menu", "Leave", "Give up", "Yes").shows("Given up").tap("Board").shows("Gave up")
    phone.tap("Back", "Main table").shows("Turn 1/400")


def test_the_door_says_what_is_wrong_and_remembers_a_watcher(serve, tab):
    link = link_of(serve("--rooms", 3))
    ana = tab(link[:-1]).join("Ana").shows("cut short or out of date")
    ana.page.goto(link)
    ana.until(lambda: "cut short" not in ana.text).page.get_by_text("pick a room").click()
    ana.page.get_by_label("Room").fill("my room")
    ana.page.get_by_label("Only watch").check()
    ana.join("Ana").shows("with no spaces. Try “my-room”.").page.get_by_label("Room").fill("my-room")
    ana.join("Ana").shows("Room my-room", "1 watching", "check its name").page.reload()
    ana.shows("1 watching").press("q", "y").shows("You have left").page.reload()
    assert ana.page.get_by_label("Only watch").is_checked()


@pytest.mark.skipif(not NGINX, reason=NO_NGINX)
def test_behind_nginx_one_link_opens_rooms_with_a_password_for_sentences_and_for_watching(serve, tab, tmp_path):
    key = "one-key-for-both-servers"
    flags = ("--rooms", 9, "--trusted-proxy", "127.0.0.1", "--web-key", key, "--password", "garlic", "--map", "village")
    with documented_nginx(tmp_path, [serve(*flags), serve(*flags)]) as port:
        ana = tab(f"http://127.0.0.1:{port}/friday#{key}")
        ana.page.locator("#door").get_by_label("for a screen reader").check()
        ana.join("Ana").shows("needs a password").press(*"garlic", "Enter")
        ana.until(lambda: "In the lobby: Ana." in ana.page.get_by_role("log").inner_text())
        ana.press(*"start", "Enter").shows("Your move.").press(*"wait", "Enter").shows("Turn 2")

        bo = tab(f"http://127.0.0.1:{port}/#{key}.garlic")
        bo.page.get_by_text("pick a room").click()
        bo.page.get_by_label("Room").fill("friday")
        bo.page.get_by_label("Only watch").check()
        bo.join("Bo").shows("Turn 2/", "Ana")
        assert "Watching" in bo.text

        ana.press("F2").page.get_by_role("dialog").get_by_label("for a screen reader").click()
        ana.shows("HP 10/10")
    assert key not in (tmp_path / "access.log").read_text()


@pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="nginx and openssl are needed")
def test_next_weeks_tunnel_leads_to_your_vampire_if_a_friend_agrees(serve, tab, pty, tmp_path):
    server = serve("--share", "--players", 2, "--turn-timer", 0, env=environment_with_stand_in(tmp_path / "tunnel"))
    last_week = link_of(server)
    ana = tab(last_week).join("Ana").shows("1 Ana")
    bo = pty(command("bc-client", re.search(r"bc-client (\S+)", server.banner)[1], "--name", "Bo"))
    ana.shows("Turn 1/").page.close()
    server.kill()
    server.start()
    assert link_of(server) != last_week
    bo.shows("Reconnected.")
    ana = tab(link_of(server)).join("Ana")
    bo.shows("says they are Ana").press("y")
    ana.shows("HP 10/10", "2 Bo")


def test_a_guest_who_reloads_keeps_her_plan_her_ending_her_records_and_her_replay(serve, tab):
    ana = tab(link_of(serve("--map", "village", "--seed", 1))).join("Ana").shows("Enter to start").press("Enter")
    ana.shows("Turn 1/").press("ArrowDown").shows("Steps 1/").page.reload()
    ana.shows("Steps 1/").press("q", "g", "y").shows("Given up").page.reload()
    ana.shows("Given up", "Download replay").press("l").shows("Enter to start").page.reload()
    ana.shows("Enter to start").press("b").shows("You have won 0 of 1 game.").press("Escape").shows("Enter to start")
    ana.press("v").shows("The Village", "Given up").press("Enter").shows("the whole map")


def test_a_line_of_talk_outlasts_a_dropped_connection_and_gives_no_orders(serve, tab):
    server = serve("--map", "village", "--players", 1)
    ana = tab(link_of(server)).join("Ana").shows("Turn 1/").press(*"twe")
    server.kill()
    ana.shows("Trying again").press("Space", *"sp")
    server.start()
    ana.until(lambda: "Trying again" not in ana.text).press(*"lit", "Enter").shows("Ana: we split")
    assert "Paused" not in ana.text and "Steps 0/5" in ana.text
    with ana.press(*"tand").page.expect_event("dialog") as asking:
        ana.page.close(run_before_unload=True)  # as Ctrl-W does
    assert asking.value.type == "beforeunload"
    asking.value.dismiss()  # Chromium can crash if it is closed while it asks
    assert ana.page.input_value("#line") == "and"
