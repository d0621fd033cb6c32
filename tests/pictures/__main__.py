"""make pictures: play the real game in a pty, and write the recording and the picture that the docs show."""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from bc_client.screen.tty.terminal import FRAME_END
from tests.pictures import rehearsal
from tests.pictures.page import photograph_the_page
from tests.pictures.painting import font, paint, snapshot
from tests.support.processes import command
from tests.support.terminals import DOWN, ENTER, RIGHT, TAB, Pty

DOCS = Path(__file__).parents[2] / "docs"
FILMED = 4  # turns of the heist
MOST_BYTES = 1_000_000
SHORTEST_FRAME = 0.07  # seconds; the frames between are left out, to keep the file small


class Recorder:
    def __init__(self):
        self.frames = []  # each with the seconds that it stays

    def watch(self, pty, seconds):
        ends, shown_at = time.monotonic() + seconds, time.monotonic()
        while time.monotonic() < ends:
            pty.pump(0.01)
            now = time.monotonic()
            if now - shown_at >= SHORTEST_FRAME and pty.raw.endswith(FRAME_END.encode()):
                rows = snapshot(pty.screen)
                if not self.frames or self.frames[-1][0] != rows:
                    self.frames.append([rows, 0])
                self.frames[-1][1] += now - shown_at
                shown_at = now

    def press(self, pty, keys, seconds):
        self.watch(pty.press(keys), seconds)

    def save(self, path):
        images = [paint(rows) for rows, _ in self.frames]
        # One palette for all, so that a frame need hold only what changed.
        strip = Image.new("RGB", (images[0].width, images[0].height * len(images[::3])))
        for index, image in enumerate(images[::3]):
            strip.paste(image, (0, index * image.height))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
        first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
        durations = [round(seconds * 1000) for _, seconds in self.frames]
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


@contextmanager
def game(*flags, size=(80, 24)):
    with tempfile.TemporaryDirectory() as home:
        line = command("bc-play", "--name", "Ana", "--turn-timer", "0", *flags)
        pty = Pty(line, size, XDG_DATA_HOME=home, COLORTERM="truecolor", NO_COLOR="")
        try:
            yield pty.shows("Press Enter to start")
        finally:
            pty.press("\x03\x03").exit_status()


def skip_through(pty, turns):
    pty.press(ENTER)
    for turn in turns:
        rehearsal.type_plan(pty, turn, lambda pty: pty.pump(0.05))
        pty.press(ENTER).shows(f"Turn {turn.view.turn + 1}/").pump(0.3)


def record(turns):
    recorder = Recorder()
    first = max(range(len(turns) - FILMED), key=lambda at: sum(turn.interest for turn in turns[at : at + FILMED]))
    with game(*rehearsal.FLAGS) as pty:
        skip_through(pty, turns[:first])
        for turn in turns[first : first + FILMED]:
            rehearsal.type_plan(pty, turn, lambda pty: recorder.watch(pty, 0.2))
            recorder.watch(pty, 0.7)
            recorder.press(pty, ENTER, 1.0)
    with game("--map", "trial-pen", "--seed", "1") as pty:
        recorder.press(pty, ENTER, 0.8)
        for key in (DOWN, DOWN, DOWN, RIGHT):
            recorder.press(pty, key, 0.2)
        for key in (RIGHT, ENTER, TAB, ENTER):
            recorder.press(pty, key, 0.8)
    with game("--map", "mine", "--bots", "3", "--seed", "2") as pty:
        recorder.press(pty, ENTER, 0.8)
        recorder.press(pty, TAB, 0.9)
        recorder.press(pty, ENTER, 0.5)
        recorder.press(pty, ENTER, 3.5)
    recorder.save(DOCS / "play.gif")


def photograph(turns):
    best = max(turns, key=lambda turn: turn.interest)
    with game(*rehearsal.FLAGS, size=(160, 48)) as pty:
        skip_through(pty, turns[: turns.index(best)])
        rehearsal.type_plan(pty, best, lambda pty: pty.pump(0.3))
        paint(snapshot(pty.screen)).save(DOCS / "screen.png", optimize=True)


if __name__ == "__main__":
    try:
        font(bold=False), font(bold=True)
    except OSError:
        sys.exit("The pictures need the font DejaVu Sans Mono (on Debian, fonts-dejavu-core).")
    rehearsed = rehearsal.rehearse()
    record(rehearsed)
    photograph(rehearsed)
    photograph_the_page()
    size = (DOCS / "play.gif").stat().st_size
    print(f"docs/play.gif is {size:,} bytes.")
    if size >= MOST_BYTES:
        sys.exit("That is too large for the top of the README. Record fewer turns.")
