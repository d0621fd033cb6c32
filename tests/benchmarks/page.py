"""The page in headless Chromium: link to lobby, key to paint, its size, and what a session costs the host."""

import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.meters import percentile, rss
from tests.support.browsers import CHROMIUM, DESKTOP, NO_CHROMIUM, PHONE, Tab, chromium
from tests.support.pages import link_of
from tests.support.processes import Server

VISITS, PRESSES = 5, 200

# From the moment the link was opened. The name is given as soon as the form will take it.
TO_LOBBY = """
addEventListener("DOMContentLoaded", () => {
    const rows = document.getElementById("rows");
    window.lobbyShown = new Promise((done) => new MutationObserver(() => {
        if (rows.textContent.includes("Ana")) afterPaint(() => done(performance.now()));
    }).observe(rows, { childList: true, subtree: true }));
    document.getElementById("name").value = "Ana";
    document.getElementById("door").requestSubmit();
});
window.afterPaint = (then) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = then;
    port2.postMessage(null);
});
"""
# From the key's own event to the end of the frame that first shows a change.
TIME_KEYS = """() => {
    let pressed = null;
    window.delays = [];
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    new MutationObserver(() => {
        const since = pressed;
        pressed = null;
        if (since !== null) afterPaint(() => delays.push(performance.now() - since));
    }).observe(document.getElementById("rows"), { childList: true, subtree: true });
}"""
PAGE_BYTES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""


def link_to_lobby(browser, link, device):
    with browser.new_context(**device) as context:
        page = context.new_page()
        page.add_init_script(TO_LOBBY)
        page.goto(link)
        return page.evaluate("lobbyShown"), page.evaluate(PAGE_BYTES)


def key_to_paint(tab):
    tab.page.evaluate(TO_LOBBY)
    tab.page.evaluate(TIME_KEYS)
    for count in range(PRESSES):
        tab.press("Backspace" if count % 2 else "ArrowDown")
        time.sleep(0.08)
    delays = tab.page.evaluate("delays")
    assert len(delays) >= PRESSES - 1, f"only {len(delays)} keys changed the screen"
    return delays


def private_memory(pid):
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("Private_")) * 1024


def measure(browser, device):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--map", "city", "--seed", 1)
        try:
            visits = [link_to_lobby(browser, link_of(server), device) for _ in range(VISITS)]
            tab = Tab(browser, link_of(server), device).join("Ana").shows("Press Enter to start")
            delays = key_to_paint(tab.press("Enter").shows("Turn 1/"))
            (session,) = server.children
            result = {
                "cells": f"{len(tab.rows[0])}x{len(tab.rows)}",
                "link_to_lobby_s": round(median(time for time, _ in visits) / 1000, 2),
                "key_to_paint_ms": round(median(delays), 1),
                "key_to_paint_ms_p99": round(percentile(delays, 0.99), 1),
                "page_kb": round(max(size for _, size in visits) / 1000, 1),
                "session_mb": round(rss(session) / 1e6),
                "of_which_private_mb": round(private_memory(session) / 1e6),
            }
            tab.kill()
            return result
        finally:
            server.kill()


def main():
    if not CHROMIUM:
        print(f"The page was not measured. {NO_CHROMIUM}")
        return
    with chromium() as browser:
        for name, device in (("a desktop", DESKTOP), ("a phone", PHONE)):
            print(f"The page on {name} (targets: 1.5 s, 30 ms, 50 KB):", measure(browser, device))


if __name__ == "__main__":
    main()
