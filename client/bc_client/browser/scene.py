"""The map as the page paints it: who stands where, what is marked and planned, and how the last turn moved."""

from msgspec import Struct

from bc_client import clock
from bc_client.browser.looks import Terrain, drawn, terrain_of
from bc_client.browser.nodes import Builder
from bc_client.screen.drawing.colour import Colour
from bc_client.screen.drawing.palette import LAST_HOUR, TINTS, tone_of
from bc_client.screen.game.game_screen import GameScreen, hour_in
from bc_client.screen.map.animation import WIDEST_FLASH, Animation
from bc_client.screen.map.mapview import Overlay, landmarks, marked_as_threats
from bc_client.screen.modes.base import MapMode
from bc_client.words.danger import tiles_in_reach, tint_of
from bc_shared.board import UNKNOWN, Board
from bc_shared.grid import DIRECTIONS, Box, Pos, step
from bc_shared.legend import Look, Phrase
from bc_shared.view import Event, Thing, View

Piece = tuple[int, str, int, int, int, int, int, int]  # id, look, x, y, seat, link, HP, blood


class Scene(Struct, frozen=True):
    turn: int
    seat: int
    dawn: float  # how near, from 0 to 1
    sight: tuple[Box, ...]
    pieces: list[Piece]  # the lowest first
    pointers: list[tuple[str, int, int, int]]  # to what is pointed out, seen or not: a look, x, y and any seat
    home: Pos | None  # whom or what the page follows
    goal: Pos | None  # where an instruction sends them
    outcome: str


class Warnings(Struct, frozen=True):
    tints: dict[str, list[Pos]]
    marks: list[tuple[str, tuple[Pos, ...]]]
    paths: list[tuple[int, int, str, Colour]]  # the steps that others will take: x, y, a compass letter and an ink


class Plan(Struct, frozen=True):
    traces: list[tuple[int, int, str, Colour]]
    highlights: list[tuple[int, int, str]]
    end: Pos | None
    threats: list[int]
    pings: list[Pos]
    focus: Pos | None
    centre: Pos | None


class Motion(Struct, frozen=True):
    turn: int
    seconds: float
    walks: list[tuple[Piece, float, float | None, list[tuple[float, int, int]]]]
    flashes: list[tuple[float, int, int, int, str, Colour, str]]  # when, x, y, radius, sound, ink and any figure


def _piece(board: Board, thing: Thing) -> Piece:
    key = next((key for key in (f"{thing.kind}:{thing.state}", thing.kind) if key in board.legend.looks), "")
    return thing.id, key, thing.x, thing.y, thing.seat, thing.link, thing.hp, thing.blood


def _marks(board: Board, view: View) -> list[tuple[str, tuple[Pos, ...]]]:
    looks = board.legend.looks
    return [(mark.look, mark.tiles) for mark in view.hud.marks if mark.look in looks and looks[mark.look].glyph]


def _warnings(board: Board, view: View) -> Warnings:
    tints, paths = {"danger": tiles_in_reach(board, view)}, []
    for mark in view.hud.marks:
        if (name := tint_of(board.legend.looks.get(mark.look, UNKNOWN))) in TINTS:
            tints.setdefault(name, set()).update(mark.tiles)
    steps = {path.id: path.steps for path in view.hud.paths}
    for thing in view.things:
        at = thing.pos
        for letter in filter(DIRECTIONS.__contains__, steps.get(thing.id, "")):
            paths.append((*(at := step(at, letter)), letter, tone_of(board.look(thing).tone).ink))
    return Warnings({} if view.outcome else {name: list(at) for name, at in tints.items()}, _marks(board, view), paths)


def _scene(board: Board, view: View, screen: GameScreen) -> Scene:
    looks = board.legend.looks
    things = sorted(view.things, key=lambda thing: (thing.seat > 0, board.look(thing).layer, thing.y))
    pointed = {pos for pos, _, _ in landmarks(board, view)}
    pointers = [(key, *pos, 0) for key, tiles in _marks(board, view) for pos in pointed.intersection(tiles)]
    goals = (tiles[0] for key, tiles in _marks(board, view) if len(tiles) == 1 and looks[key].tint == "reach")
    if view.chalice and not board.legend.aim:
        pointers.append((board.glyph(cup := (view.chalice.x, view.chalice.y)), *cup, 0))
    vampire = next((key for key, look in looks.items() if look.glyph == "@"), "")
    pointers += [(vampire, *info.at, info.seat) for info in view.party if info.at and info.seat != view.seat]
    players = sorted((thing for thing in view.things if thing.seat), key=lambda thing: thing.seat != view.seat)
    home = players[0].pos if players else view.grave
    if home:
        screen.map.origin = home  # where panning by keys starts from
    return Scene(
        view.turn, view.seat, hour_in(board.legend, view) / LAST_HOUR, view.sight,
        [_piece(board, thing) for thing in things], pointers, home,
        next(goals, None) if view.hud.instruction else None, view.outcome or "",
    )  # fmt: skip


def _plan(build: Builder, board: Board, view: View, overlay: Overlay, pings: list[Pos]) -> Plan:
    end = overlay.plan_end
    threats = build.kept("threats", (view, end), lambda: [thing.id for thing in marked_as_threats(board, view, end)])
    highlights = dict.fromkeys([*overlay.in_range, *overlay.claims], "reach") | overlay.highlights
    return Plan(
        [(*pos, glyph, tone_of(tone).ink) for pos, (glyph, tone) in overlay.traces.items()],
        [(x, y, name) for (x, y), name in highlights.items()],
        end, threats, pings, overlay.focus, overlay.centre,
    )  # fmt: skip


def _sound(view: View, event: Event, phrase: Phrase) -> str:
    if phrase.hurts and event.target == str(view.seat):
        return "hurt"
    if phrase.flash in ("x", "!"):
        return "blow" if phrase.flash == "x" else "alarm"
    return {"red": "sip", "gold": "chime", "alarm": "hurt"}.get(phrase.tone, "puff")


def _motion(board: Board, view: View, animation: Animation) -> Motion:
    walks = [
        (_piece(board, thing), comes, goes, [(round(when, 3), x, y) for when, x, y in stops])
        for thing, comes, goes, stops in animation.walks()
    ]
    flashes = []
    for event in view.events:
        if event.at and (phrase := board.legend.phrases.get(event.kind)) and phrase.flash:
            figure = f"-{event.amount}" if phrase.hurts and event.amount else phrase.flash * (phrase.flash == "!")
            ink = drawn(Look("", "", "red" if phrase.flash == "x" else phrase.tone)).ink
            when, radius = round(animation.flashes_at(event.scene), 3), min(event.radius, WIDEST_FLASH)
            flashes.append((when, *event.at, radius, _sound(view, event, phrase), ink, figure))
    return Motion(view.turn, round(animation.seconds, 3), walks, flashes)


def terrain(build: Builder, board: Board) -> Terrain:
    return build.kept("terrain", board, lambda: terrain_of(board.legend))


def map_parts(build: Builder, mode: MapMode, overlay: Overlay) -> dict[str, object]:
    board, view, foreseen, screen = mode.board, mode.view, mode.foreseen(), mode.ui.screen
    animation, stains = screen.animation, screen.map.stains
    motion = build.kept("motion", view, lambda: animation and _motion(board, view, animation))
    if animation and (screen.in_suspense or (motion and motion.flashes)):  # the log, or a stain, waits for its end
        mode.ui.terminal.redraw_in(animation.ends - clock.now())
    return {
        "terrain": terrain(build, board),
        "scene": build.kept("scene", view, lambda: _scene(board, view, screen)),
        "warnings": build.kept("warnings", foreseen, lambda: _warnings(board, foreseen)),
        "motion": motion,
        "plan": build.kept(
            "plan", (view, overlay, pings := screen.pings()), lambda: _plan(build, board, view, overlay, pings)
        ),
        "stains": build.kept(
            "stains", dict(stains), lambda: [(*pos, tone_of(tone).ink, depth) for pos, (tone, depth) in stains.items()]
        ),
    }
