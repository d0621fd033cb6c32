"""The page in headless Chromium: link to lobby, key to paint, and its size.

Give the path of another install's bc-server, and the two are measured by turns.
"""

import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import median

from tests.benchmarks.meters import percentile
from tests.support.browsers import CHROMIUM, DESKTOP, NO_CHROMIUM, PHONE, chromium
from tests.support.pages import link_of
from tests.support.processes import Server, command

ROUNDS, VISITS, PRESSES = 15, 1, 60

# The name is given as soon as the form will take it.
WATCH = """
const afterPaint = (then) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = then;
    port2.postMessage(null);
});
let pressed = null;
window.delays = [];
addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
window.lobbyShown = new Promise((done) => addEventListener("DOMContentLoaded", () => {
    const table = document.getElementById("table");
    let isShown = false;
    new MutationObserver(() => {
        const since = pressed;
        pressed = null;
        if (since !== null) afterPaint(() => delays.push(performance.now() - since));
        if (!isShown && (isShown = table.textContent.includes("(you"))) afterPaint(() => done(performance.now()));
    }).observe(table, { childList: true, subtree: true });
    document.getElementById("name").value = "Ana";
    document.getElementById("door").requestSubmit();
}));
"""
PAGE_BYTES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""


def programs():
    return {"this one": command("bc-server"), **{path: [path] for path in sys.argv[1:]}}


@contextmanager
def serving(program, *flags, **options):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--map", "city", "--seed", 1, *flags, program=program, **options)
        try:
            yield server
        finally:
            server.kill()


def key_to_paint(page):
    page.keyboard.press("Enter")
    page.wait_for_function("document.getElementById('table').textContent.includes('Turn 1/')")
    time.sleep(0.5)
    page.evaluate("delays.length = 0")
    for count in range(PRESSES):
        page.keyboard.press("Backspace" if count % 2 else "ArrowDown")
        time.sleep(0.08)
    delays = page.evaluate("delays")
    assert len(delays) >= PRESSES - 1, f"only {len(delays)} keys changed the screen"
    return delays


def measure(browser, program, device, taken):
    with serving(program, "--rooms", VISITS + 1) as server:
        for visit in range(VISITS + 1):
            with browser.new_context(bypass_csp=True, **device) as context:
                page = context.new_page()
                page.add_init_script(WATCH)
                time.sleep(0.5)  # for the browser to finish opening its tab
                page.goto(link_of(server).replace("/#", f"/room-{visit}#"))
                taken["later" if visit else "first"].append(page.evaluate("lobbyShown"))
                if visit == VISITS:
                    taken["keys"] += key_to_paint(page)
                    taken["bytes"].append(page.evaluate(PAGE_BYTES))


def main():
    if not CHROMIUM:
        print(f"The page was not measured. {NO_CHROMIUM}")
        return
    with chromium() as browser:
        for screen, device in (("a desktop", DESKTOP), ("a phone", PHONE)):
            taken = defaultdict(lambda: defaultdict(list))
            for _ in range(ROUNDS):
                for name, program in programs().items():
                    measure(browser, program, device, taken[name])
            for name, each in taken.items():
                print(
                    f"The page of {name}, on {screen}: link to lobby {median(each['first']):.0f} ms for a server's "
                    f"first guest, and {median(each['later']):.0f} ms for later ones; key to paint "
                    f"{median(each['keys']):.1f} ms, p99 {percentile(each['keys'], 0.99):.1f}; "
                    f"{max(each['bytes']) / 1000:.0f} KB."
                )


if __name__ == "__main__":
    main()
