"""The lobby between two games of a campaign: the story so far, and one setting's options side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.typeset import Line, clipped, hanging, padded, paragraphs, width, wrapped
from bc_shared.messages import Choice, Lobby, Option

WIDEST_TITLE = 24


class Spot(NamedTuple):
    """Where a setting, or one of its options, can be clicked."""

    area: Rect
    choice: Choice
    option: str | None = None
    direction: int = 0  # of an arrow, which moves on to the next option that way


def options_of(choice: Choice) -> dict[str, Option]:
    if len(choice.details) == len(choice.options):
        return dict(zip(choice.options, choice.details, strict=True))
    return {option: Option(option, "") for option in choice.options}


def title_of(choice: Choice) -> str:
    return options_of(choice).get(choice.value, Option(choice.value, "")).title


def open_options(choice: Choice) -> list[str]:
    return [value for value, option in options_of(choice).items() if not option.closed or value == choice.value]


def story_of(lobby: Lobby) -> list[str]:
    """Its warnings have a place of their own."""
    return [paragraph for paragraph in lobby.story if paragraph not in lobby.warnings]


def draw_camp(canvas: Canvas, area: Rect, lobby: Lobby, settings: Sequence[Choice], lit: Choice | None) -> list[Spot]:
    """The choice that is being made comes first for room, then the other settings, then the story."""
    tabs = _tabs(settings, area.width)
    listing = _listing(lit, area.width, area.height - len(tabs) - 1) if lit else []
    story = [[(clipped(lobby.title, area.width), "gold")]]
    story += paragraphs(((text, "beige") for text in story_of(lobby)), area.width)
    spare = area.height - len(story) - len(tabs) - len(listing)
    y = canvas.lines(area.x, area.y, story[: max(1, len(story) + spare)]) + (1 if spare > 1 else 0)
    spots = []
    for row in tabs[: max(0, area.bottom - y)]:
        x = area.x
        for choice in row:
            start = canvas.text(x, y, f"{choice.label}:", "dim")
            end = canvas.text(start, y, f" {title_of(choice)} ", "you" if choice == lit else "white")
            spots.append(Spot(Rect(x, y, end - x, 1), choice))
            x = end + 2
        y += 1
    y += 1 if spare > 0 else 0
    for option, line in listing[: max(0, area.bottom - y)]:
        canvas.line(area.x, y, line)
        if lit and option:
            spots.append(Spot(Rect(area.x, y, area.width, 1), lit, option))
        y += 1
    return spots


def _tabs(settings: Sequence[Choice], columns: int) -> list[list[Choice]]:
    """Each is given room for its longest option, so that none jumps to another row as it is changed."""
    rows: list[list[Choice]] = []
    left = 0
    for choice in settings:
        needed = width(choice.label) + 5 + max((width(each.title) for each in options_of(choice).values()), default=0)
        if not rows or needed > left:
            rows.append([])
            left = columns
        rows[-1].append(choice)
        left -= needed
    return rows


def _listing(choice: Choice, columns: int, rows: int) -> list[tuple[str, Line]]:
    """Rows, each with the option that it is about. For want of room, only the chosen one is explained."""
    options = options_of(choice)
    margin = min(WIDEST_TITLE, columns // 2, 3 + max((width(each.title) for each in options.values()), default=0))

    def entry(option: str, *, explained: bool) -> list[tuple[str, Line]]:
        is_chosen = option == choice.value
        closed = options[option].closed
        tone = "you" if is_chosen else "dim" if closed else "white"
        title = padded(f"{'›' if is_chosen else ' '} {options[option].title}", margin), tone
        about = [(closed, "yellow")] if closed else []
        about.append((options[option].about if explained or is_chosen else "", "plain" if is_chosen else "dim"))
        return [(option, line) for line in hanging([title, (" ", "plain")], margin + 1, about, columns)]

    repeats = any(each.about and each.about in choice.about for each in options.values())
    status = [("", line) for line in wrapped([(choice.about, "green")], columns) if not repeats]
    full = [*status, *(row for option in options for row in entry(option, explained=True))]
    if len(full) <= rows:
        return full
    return [*status, *(row for option in options for row in entry(option, explained=False))]
