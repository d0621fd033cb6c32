"""The client's yardstick: prompt_toolkit drawing only the map, a fragment a cell, through FormattedTextControl."""

from importlib.resources import files

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

ROWS = [row for row in (files("bc_maps") / "city.txt").read_text().splitlines() if row.startswith("#")]
here = [4, 1]
keys = KeyBindings()


def fragments():
    for y, row in enumerate(ROWS):
        for x, glyph in enumerate(row):
            lit = abs(x - here[0]) <= 10 and abs(y - here[1]) <= 10
            yield ("reverse", "@") if [x, y] == here else ("#d0d0d0 bg:#262626" if lit else "#626262", glyph)
        yield "", "\n"


@keys.add("right")
@keys.add("backspace")
def move(event):
    here[0] += 1 if event.key_sequence[0].key == "right" else -1


if __name__ == "__main__":
    layout = Layout(Window(FormattedTextControl(lambda: list(fragments()))))
    Application(layout, key_bindings=keys, full_screen=True, max_render_postpone_time=None).run()
