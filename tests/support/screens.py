"""Drawing a front end with no terminal."""

from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout.screen import Screen
from prompt_toolkit.output import DummyOutput

from bc_client.screen.canvas import Canvas, Theme
from bc_client.screen.front_end import ScreenMode
from bc_client.screen.terminal import Terminal
from bc_client.session import Session

THEME = Theme("many", ascii_only=False)


def offscreen():
    return Terminal(DummyInput(), DummyOutput(), THEME)


def painted(scene, columns=80, rows=24):
    screen = Screen()
    scene.draw(Canvas(screen, columns, rows, THEME))
    return screen.data_buffer


def text_of(scene, columns=80, rows=24):
    cells = painted(scene, columns, rows)
    return "\n".join("".join(cells[y][x].char for x in range(columns)) for y in range(rows))


def watching(person):
    """The screen of someone at a Table, after all they have been sent. It then keeps up, and its keys work."""
    screen = ScreenMode(Session(person.send), offscreen())

    def hear(message):
        screen.session.receive(message)
        screen.show(message)

    for message in person.messages:
        hear(message)
    person.listeners.append(hear)
    return screen
