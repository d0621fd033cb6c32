"""The panel: the minimap, the party, the scenario's gauges, and what is in sight."""

from collections.abc import Sequence

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.palette import Theme
from bc_client.screen.drawing.typeset import Line, bar, line_width, padded, pips, spread, width, wrapped
from bc_client.screen.game.layout import FEWEST_LOG_ROWS, ROOMY_PANEL
from bc_client.screen.game.party import party_lines
from bc_client.screen.map.glyphs import appearance
from bc_client.screen.map.minimap import FEWEST_ROWS, Marker, draw_minimap, minimap_size
from bc_client.session import Session
from bc_client.words.sightings import Sighting, sightings
from bc_client.words.wording import Sentence, bearing
from bc_shared.board import Board
from bc_shared.view import View

FEWEST_SIGHTINGS = 3  # rows, with the heading
TALLEST_MINIMAP = 12
MOST_PIPS = 6
HEADER_ROWS = 3  # at most, with an instruction
IN_SIGHT, NOBODY = "In sight", "Nobody in sight"


def others_in_sight(board: Board, view: View) -> list[Sighting]:
    things = [thing for thing in view.things if not thing.seat and not thing.link and board.look(thing).layer]
    return sightings(board, view, things)


class Panel:
    def __init__(self, canvas: Canvas, session: Session, board: Board, view: View) -> None:
        self._canvas = canvas
        self._session = session
        self._board = board
        self._view = view
        self.explained: set[str] = set()  # what it had room to say about the things in sight

    def draw(self, areas: Sequence[Rect], markers: list[Marker] | None, feed: Sequence[Sentence], spare: int) -> Rect:
        """With no markers there is no minimap. Returns the room left at the foot: `spare` rows, if it can."""
        first, last = areas[0], areas[-1]
        gap: list[Line] = [[]] if last.height >= ROOMY_PANEL else []
        gauges = self._gauges(last.width)
        gauges += gap if gauges else []
        if len(areas) > 1:
            self._draw_party(first, markers, first.height)
            y = last.y
        else:
            kept = len(gauges) + FEWEST_SIGHTINGS + spare + len(gap)
            y = self._draw_party(first, markers, first.height - kept) + len(gap)
        y = self._canvas.lines(last.x, y, gauges[: max(0, last.bottom - y)])
        spare = min(spare, max(FEWEST_LOG_ROWS + 2, spare - 2))  # a busy street matters more than old news
        rows = min(last.bottom - y, max(FEWEST_SIGHTINGS, last.bottom - y - spare))
        if any(phrase.place == "feed" for phrase in self._board.legend.phrases.values()):
            lines = _feed(feed, last.width, rows)
        else:
            lines = self._in_sight(last.width, rows)
        y = self._canvas.lines(last.x, y, lines[: max(0, rows)])
        return Rect(last.x, y, last.width, max(0, last.bottom - y))

    def _draw_party(self, area: Rect, markers: list[Marker] | None, rows: int) -> int:
        """And the minimap above it, if both fit in so many rows. Returns the row after them."""
        y, end, players = area.y, area.y + rows, len(self._view.party)
        if y <= HEADER_ROWS and rows > 2 * players + (0 if markers is None else FEWEST_ROWS + 2):
            y, rows = y + 1, rows - 1  # clear of the header
        if markers is not None and rows - players >= FEWEST_ROWS:
            most = max(FEWEST_ROWS, min(TALLEST_MINIMAP, rows - 2 * players - 1))
            columns, height = minimap_size(self._board, area.width, most)
            draw_minimap(self._canvas, Rect(area.x, y, columns, height), self._board, self._view.sight, markers)
            y += height + 1 if rows - height > players else height
        roomy = end - y >= 2 * players
        lines = party_lines(self._session, self._board, self._view, area.width, roomy=roomy)
        return self._canvas.lines(area.x, y, lines[: area.bottom - y])

    def _gauges(self, columns: int) -> list[Line]:
        hud = self._view.hud
        labels = [f"{gauge.label} {gauge.value}/{gauge.limit}" for gauge in hud.gauges]
        margin = min(columns - 5, max(map(width, labels), default=0) + 1)
        lines = [
            [(padded(label, margin), "white"), *bar(gauge.value, gauge.limit, columns - margin, gauge.tone)]
            for label, gauge in zip(labels, hud.gauges, strict=True)
        ]
        for note in hud.notes:
            lines += wrapped([(note, "yellow")], columns)
        return lines

    def _in_sight(self, columns: int, rows: int) -> list[Line]:
        board, view = self._board, self._view
        seen = others_in_sight(board, view)
        if not seen:
            return [[(NOBODY, "dim")]]
        heading: list[Line] = [[(IN_SIGHT, "dim")]]
        lines = [_sighting(board, view, sighting, self._canvas.theme, columns) for sighting in seen]
        explained, told = [], set()
        for sighting, line in zip(seen, lines, strict=True):
            explained.append(line)
            if sighting.look.about and sighting.look.about not in told:
                told.add(sighting.look.about)
                explained += [[("  ", "dim"), *part] for part in wrapped([(sighting.look.about, "dim")], columns - 2)]
        if len(explained) < rows and columns > 36:
            self.explained = told
            return heading + explained
        if rows <= FEWEST_SIGHTINGS and len(lines) >= rows:
            heading = []
        rows -= len(heading)
        if len(lines) <= rows:
            return heading + lines
        more = sum(len(sighting.things) for sighting in seen[rows - 1 :])
        return [*heading, *lines[: rows - 1], [(f"  and {more} more", "dim")]]


def _sighting(board: Board, view: View, sighting: Sighting, theme: Theme, columns: int) -> Line:
    you, look, nearest = view.you, sighting.look, sighting.things[0]
    place = [(bearing(you.pos, nearest.pos) if you else "", "dim")]
    if sighting.reaches_you:
        place = [(f"! {place[0][0]}", "red")]
    figure: Line = [(sighting.number, "dim")]
    if len(sighting.things) == 1 and look.touch == "blow" and 1 < look.hp <= MOST_PIPS:
        figure = pips(nearest.hp, look.hp, MOST_PIPS, look.tone)
    name = [appearance(board, view, nearest, theme), (f" {sighting.label} ", "plain")]
    caption = [(sighting.caption, "yellow"), (" ", "plain")] if sighting.caption else []
    count = [name[0], (f" x{len(sighting.things)} " if len(sighting.things) > 1 else " ", "plain")]
    # The number goes first for want of room, and then the name, which the glyph repeats.
    forms = (name + caption + figure, name + caption, count + caption if caption else name)
    return spread(next((form for form in forms if line_width(form + place) <= columns), forms[-1]), place, columns)


def _feed(feed: Sequence[Sentence], columns: int, rows: int) -> list[Line]:
    """As many of the latest entries as fit whole."""
    lines: list[Line] = []
    for sentence in reversed(feed):
        entry = wrapped([(sentence.text, sentence.tone)], columns)
        if len(entry) + len(lines) > rows:
            break
        lines[:0] = entry
    return lines
