"""Drawing a front end with no terminal."""

import asyncio
from contextlib import suppress

from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from bc_client.screen.display import click
from bc_client.screen.drawing.canvas import Canvas
from bc_client.screen.drawing.palette import Theme
from bc_client.screen.front_end import ScreenMode
from bc_client.screen.tty.terminal import Terminal
from bc_client.session import Session
from bc_server.files.library import find_map
from bc_shared import messages as m
from tests.support.tables import Table

THEME = Theme("256", ascii_only=False)


class _Offscreen(Terminal):
    def later(self, seconds, work):
        """Outside a loop no time passes."""
        with suppress(RuntimeError):
            return super().later(seconds, work)


def offscreen():
    return _Offscreen(DummyInput(), DummyOutput(), THEME)


def drawn(scene, columns=80, rows=24, theme=THEME):
    canvas = Canvas(columns, rows, theme)
    scene.draw(canvas)
    return canvas


def text_of(scene, columns=80, rows=24, theme=THEME):
    return "\n".join("".join(cell.char for cell in row) for row in drawn(scene, columns, rows, theme).rows)


def watching(person, screen=None):
    """The screen of someone at a Table, after all they have been sent. It then keeps up, and its keys work."""
    screen = screen or ScreenMode(Session(person.send), offscreen())

    def hear(message):
        screen.session.receive(message)
        screen.show(message)

    for message in person.messages:
        hear(message)
    person.listeners.append(hear)
    return screen


def screen_of(game, *keys):
    """As seat 1 sees a game that has no table, after these keys. It is tall enough for all of help."""
    screen, legend = ScreenMode(Session(lambda message: None), offscreen()), game.world.board.legend
    screen.ui.terminal.animates = False
    seating = m.Seating(1, 1, (m.PlayerInfo(1, "Ana", "here"),), 0, "", None)
    for message in (m.Table(seating), m.Terrain("game", legend), m.Whole(game.view(1))):
        screen.session.receive(message)
        screen.show(message)
    for key in keys:
        screen.press(key)
    return text_of(screen, 120, 90)


def in_lobby(map_name, rules="classic", names=("Ana",), seed=1):
    """A table at which the first of them has picked a built-in map, and a screen for each."""
    table = Table(seed=seed)
    table.settings.menu.maps[map_name] = find_map(map_name)
    screens = [watching(table.join(name)) for name in names]
    for choice in (m.Choose("map", map_name), m.Choose("rules", rules)):
        screens[0].session.send(choice)
    return table, *screens


def playing(*args, **kwargs):
    table, *screens = in_lobby(*args, **kwargs)
    for screen in screens:
        screen.ui.terminal.animates = False
    screens[0].press("enter")
    let_go(screens[0])
    return table, *screens


def let_go(screen):
    """The next Enter is a fresh press, however soon it comes."""
    screen._enter_guard.other_input()


def type_keys(screen, *keys):
    for key in keys:
        let_go(screen)
        screen.press(key)


async def while_travelling(table, screen):
    while screen.ui.modes[0].plays_itself:
        await asyncio.sleep(0.01)
        table.wait(0.2)


def click_on(screen, text, size=(80, 24)):
    let_go(screen)
    rows = text_of(screen, *size).split("\n")
    y = max(y for y, row in enumerate(rows) if text in row)
    click(screen, drawn(screen, *size), rows[y].index(text), y)


def click_tile(screen, pos, size=(80, 24)):
    canvas = drawn(screen, *size)
    click(screen, canvas, *screen.ui.screen.map.cell_of(pos))


def tile_cells(screen, canvas, pos):
    """Of its top row, from its glyph on."""
    x, y = screen.ui.screen.map.cell_of(pos)
    return canvas.rows[y][x : x + min(2, screen.ui.screen.map.zoom.wide)]
