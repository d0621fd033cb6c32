"""Drawing a front end with no terminal."""

from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from bc_client.screen.canvas import Canvas
from bc_client.screen.front_end import ScreenMode
from bc_client.screen.palette import Theme
from bc_client.screen.terminal import Terminal
from bc_client.session import Session

THEME = Theme("256", ascii_only=False)


def offscreen():
    return Terminal(DummyInput(), DummyOutput(), THEME)


def drawn(scene, columns=80, rows=24, theme=THEME):
    canvas = Canvas(columns, rows, theme)
    scene.draw(canvas)
    return canvas


def text_of(scene, columns=80, rows=24, theme=THEME):
    return "\n".join("".join(cell.char for cell in row) for row in drawn(scene, columns, rows, theme).rows)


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
