"""The page in real, headless Chromium, used as a person would."""

import re
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.processes import eventually
from tests.support.terminals import FRESH_PRESS

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_CHROMIUM = "Chromium is not installed; on Debian: apt-get install chromium"


def phone(width, height):
    screen = {"viewport": {"width": width, "height": height}, "device_scale_factor": 2}
    return {**screen, "is_mobile": True, "has_touch": True}


DESKTOP = {"viewport": {"width": 1280, "height": 720}}
SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE = phone(360, 560), phone(390, 720), phone(720, 340)

# Keeps the latest of each part that the page was sent.
LISTEN = """
window.parts = {};
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => {
            const [type, changed] = JSON.parse(new TextDecoder().decode(data));
            if (type === "frame") Object.assign(parts, changed);
        });
    }
};
"""


@contextmanager
def chromium():
    # Whatever name a test gives it, it reaches only this machine.
    flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
    local = "MAP *.trycloudflare.com 127.0.0.1, MAP table.test 127.0.0.1"
    flags.append(f"--host-resolver-rules={local}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as browser:
        yield browser


class Tab:
    """Each has storage of its own, as another person's browser would."""

    def __init__(self, browser, link, device=DESKTOP):
        self.context = browser.new_context(ignore_https_errors=True, **device)
        self.page = self.context.new_page()
        self.by_touch = device.get("has_touch", False)
        self.errors = []
        self.page.add_init_script(LISTEN)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda entry: "Content Security" in entry.text and self.errors.append(entry.text))
        self.page.goto(link)

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        return self.tap("Join")

    @property
    def text(self):
        return " ".join(self.page.inner_text("body").split())

    def part(self, name):
        return self.page.evaluate("name => parts[name]", name)

    def until(self, condition):
        try:
            eventually(condition, 30)
        except AssertionError:
            raise AssertionError(f"the page never came right: {self.errors}\n{self.text}") from None
        return self

    def shows(self, *texts):
        return self.until(lambda: all(text in self.text for text in texts))

    def press(self, *keys):
        for key in keys:
            time.sleep(FRESH_PRESS * (key == "Enter"))
            self.page.keyboard.press(key)
        return self

    def button(self, name):
        """The topmost that starts with those words."""
        within = self.page.locator("dialog[open], #prompt:has(button), #chat:not([hidden]), body").last
        return within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(?!\w)")).last

    def tap(self, *names):
        for name in names:
            self.button(name).tap() if self.by_touch else self.button(name).click()
        return self

    @property
    def camera(self):
        """The map's left and top, in tiles, and the size of one."""
        return tuple(map(float, (self.page.get_attribute("#map", "data-camera") or "").split()))

    def place_of(self, x, y):
        """Of a tile, once the map has come to rest."""

        def is_still():
            before = self.camera
            self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            return before and before == self.camera

        (left, top, size), box = self.until(is_still).camera, self.page.locator("#stage").bounding_box()
        return box["x"] + (x + 0.5 - left) * size, box["y"] + (y + 0.5 - top) * size

    def tap_tile(self, x, y):
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*self.place_of(x, y))
        return self

    def touch(self, *moments):
        """Each is where the fingers are."""
        devtools = self.context.new_cdp_session(self.page)
        for kind, fingers in zip(["touchStart", *["touchMove"] * len(moments)], moments, strict=False):
            points = [{"x": x, "y": y} for x, y in fingers]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self

    def kill(self):
        self.context.close()
