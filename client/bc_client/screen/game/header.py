"""The top row: the clock, and the chalice or the game's title."""

from msgspec.structs import replace

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.typeset import Line, bar, line_width, width
from bc_client.screen.map.art import has_sunrise
from bc_client.words.sightings import carried_blood
from bc_client.words.wording import time_of
from bc_shared.legend import Legend
from bc_shared.view import View

SHORTEST_BAR, LONGEST_BAR = 3, 40


def header_words(legend: Legend, view: View, par: int | None) -> tuple[str, str]:
    """For the clock, and for the chalice or what stands in its place."""
    clock = f"{legend.clock} {view.turn}, par {par}" if par else time_of(legend, view.turn)
    cup = f"Chalice {view.chalice.blood}/{view.chalice.goal}" if view.chalice else legend.title
    return clock, legend.aim or cup


def draw_header(canvas: Canvas, legend: Legend, view: View, divide: int, par: int | None) -> None:
    """The chalice starts at the column `divide`, room allowing."""
    canvas.fill(Rect(0, 0, canvas.width, 1), ground="horizon")
    if legend.aim:
        view = replace(view, chalice=None)
    chalice = view.chalice
    clock, cup = header_words(legend, view, par)
    if width(f"{clock} {cup}") + 3 > canvas.width:
        if chalice and width(f"{clock} {cup}") > canvas.width:
            cup = f"C{chalice.blood}/{chalice.goal}"
        if chalice and width(f"{clock} {cup}") > canvas.width:
            clock = clock.replace(f"{legend.clock} ", legend.clock[:1])
        canvas.text(0, 0, f"{clock} {cup}", "white", "horizon")
        return
    divide = min(max(divide, width(clock) + 3), canvas.width - 1 - width(cup))
    canvas.line(1, 0, [(clock, "white")] if par else _night(legend, view, clock, divide - 3), "horizon")
    canvas.line(divide, 0, _cup(view, cup, canvas.width - 1 - divide), "horizon")


def _night(legend: Legend, view: View, clock: str, columns: int) -> Line:
    dusk, dawn = (" ☾ ", " ☼") if has_sunrise(legend) else (" ", "")
    if columns > 30:
        dawn += f" {legend.deadline}"
    length = min(LONGEST_BAR, columns - width(clock + dusk + dawn))
    if length < SHORTEST_BAR:
        return [(clock, "white")]
    return [(clock, "white"), (dusk, "beige"), *bar(view.turn - 1, legend.dawn, length, "yellow"), (dawn, "dim")]


def _cup(view: View, cup: str, columns: int) -> Line:
    line = [(cup, "white")]
    if view.chalice is None:
        return line
    carried = carried_blood(view)
    after = f" +{carried} carried" if columns > 50 else f" +{carried}"
    # The bar keeps its length whether or not anything is carried.
    length = min(LONGEST_BAR, columns - width(cup) - 1 - max(4, len(after)))
    if length >= SHORTEST_BAR:
        line += [(" ", "plain"), *bar(view.chalice.blood, view.chalice.goal, length, "red", carried)]
    if carried and line_width(line) + len(after) <= columns:
        line.append((after, "red"))
    return line
