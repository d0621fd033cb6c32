"""The lobby's page on the chosen game: a line about it, its map, its story and its settings."""

from collections.abc import Iterator, Sequence

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.typeset import WIDEST_PROSE, Run, clipped, padded, paragraphs, width, wrapped
from bc_client.screen.lobby.camp import Spot, story_of, title_of
from bc_client.screen.map.preview import draw_preview, preview_rows
from bc_shared.messages import Choice, Lobby

LABEL = 12  # columns


def draw_game(
    canvas: Canvas,
    area: Rect,
    lobby: Lobby,
    about: Sequence[Run],
    settings: Sequence[Choice],
    yours: Sequence[Choice],
    picked: Choice | None,
) -> list[Spot]:
    """The settings come first for room, then the line about it, its map, and its story."""
    explained = picked or next(iter(settings), None)
    explanation = wrapped([(explained.about if explained else "", "dim")], area.width)
    explanation = [*explanation, []][: max(2, len(explanation))]
    spare = area.height - len(settings) - len(explanation) - 1
    (title, tone), *rest = about
    above = [[(clipped(title, area.width), tone)], *paragraphs(rest, area.width)]
    above = above[: max(0, spare)]
    y = canvas.lines(area.x, area.y, above)
    spare -= len(above)
    if lobby.preview and (rows := preview_rows(lobby.preview, area.width, spare - 1)):
        draw_preview(canvas, Rect(area.x, y + 1, area.width, rows), lobby.preview)
        y, spare = y + rows + 1, spare - rows - 1
    for paragraph in story_of(lobby):
        lines = [[], *wrapped([(paragraph, "beige")], min(area.width, WIDEST_PROSE))]
        if len(lines) > spare:
            break
        y, spare = canvas.lines(area.x, y, lines), spare - len(lines)
    y += 1 if spare >= 0 else 0
    if picked and len(settings) > area.bottom - y:
        settings = settings[settings.index(picked) :]
    spots: list[Spot] = []
    for choice in settings[: max(0, area.bottom - y)]:
        row = Rect(area.x, y, area.width, 1)
        spots += _draw_setting(canvas, row, choice, is_yours=choice in yours, is_picked=choice == picked)
        y += 1
    canvas.lines(area.x, y, explanation[: max(0, area.bottom - y)])
    return spots


def _draw_setting(canvas: Canvas, row: Rect, choice: Choice, *, is_yours: bool, is_picked: bool) -> Iterator[Spot]:
    value = clipped(title_of(choice) if choice.listed else _label(choice, choice.value), row.width - LABEL - 4)
    before, after = _neighbours(choice, row.width - LABEL - width(value) - 5) if is_picked else ([], [])
    x = canvas.text(row.x, row.y, padded(choice.label, LABEL), "plain")
    for option in (*before, None, *after):
        if option is not None:
            yield Spot(Rect(x, row.y, width(_label(choice, option)), 1), choice, option)
            x = canvas.text(x, row.y, f"{_label(choice, option)}  ", "dim")
        else:
            yield Spot(Rect(x, row.y, 2, 1), choice, direction=-1)
            yield Spot(Rect(x + 2, row.y, width(value) + 3, 1), choice, direction=1)
            x = 2 + canvas.text(x, row.y, f"‹ {value} ›" if is_yours else f"  {value}", "you" if is_picked else "white")


def _label(choice: Choice, option: str) -> str:
    titles = dict(zip(choice.options, (detail.title for detail in choice.details), strict=False))
    return titles.get(option, "").lower() or option


def _neighbours(choice: Choice, columns: int) -> tuple[list[str], list[str]]:
    """The options before and after the chosen one, in their own order, as far as they fit."""
    if choice.value not in choice.options or choice.listed:
        return [], []
    index = choice.options.index(choice.value)
    before, after = list(choice.options[:index]), list(choice.options[index + 1 :])
    while (before or after) and sum(width(_label(choice, option)) + 2 for option in before + after) > columns:
        if len(after) > 1 or not before:
            after.pop()
        else:
            before.pop(0)
    return before, after
