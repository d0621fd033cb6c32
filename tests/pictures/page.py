"""The README's picture of the page: three games, played by taps on an emulated phone."""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image

from tests.support.browsers import PHONE, Tab, chromium
from tests.support.pages import link_of
from tests.support.processes import Server

GAP = 32
# The map, its seed, the bots, and the buttons to tap.
GAMES = (
    ("heist", 5, 3, ("Target",)),
    ("trial-pen", 1, 0, ("Target", "Go", "Target")),
    ("mine", 2, 3, ("Wait", "Target")),
)


def photograph(browser, map_name, seed, bots, taps):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--map", map_name, "--seed", seed, "--bots", bots, "--turn-timer", 0)
        try:
            phone = Tab(browser, link_of(server), PHONE).join("Ana").tap("Start").shows("Undo")
            for name in taps:
                time.sleep(1)
                phone.until(lambda: "playing out" not in phone.text).tap(name)
            time.sleep(1.5)
            return Image.open(io.BytesIO(phone.page.screenshot()))
        finally:
            server.kill()


def photograph_the_page():
    with chromium() as browser:
        shots = [photograph(browser, *game) for game in GAMES]
    width, height = shots[0].size
    strip = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for index, shot in enumerate(shots):
        strip.paste(shot, (index * (width + GAP), 0))
    strip.save(Path(__file__).parents[2] / "docs" / "page.png", optimize=True)


if __name__ == "__main__":
    photograph_the_page()
