"""The table's open question, or what the room is busy with, shown over whatever else is on the screen."""

from bc_client.screen.drawing.canvas import Canvas, Rect
from bc_client.screen.drawing.key_hints import Keys, draw_keys
from bc_client.screen.drawing.typeset import Line, bar, wrapped
from bc_client.screen.modes.base import UiState
from bc_client.screen.modes.prompts import Prompt
from bc_client.session import Session
from bc_shared import messages as m

MOST_ROWS = 3
BAR_CELLS = 20


def _how_to_answer(session: Session, question: m.Question) -> str:
    if question.topic == m.REMATCH:
        return "Enter starts it now." if session.leading else ""
    if question.topic == m.LEAD:
        return "Any key keeps it." if session.leading else ""
    return "Press y or n." if question.asks_you else "Waiting for answers."


def question_words(ui: UiState) -> Line:
    question = ui.session.seating.question
    if question is None or ui.trouble:
        return []
    left = ui.countdown(ui.session.question_ends)
    return [(question.text, "white"), (_how_to_answer(ui.session, question), "yellow"), (f"{left}s", "yellow")]


def answers(ui: UiState) -> Keys:
    question = ui.session.seating.question
    takes_one = question and question.asks_you and question.topic not in (m.REMATCH, m.LEAD)
    return [("y", "yes"), ("n", "no")] if takes_one and not isinstance(ui.modes[-1], Prompt) else []


def draw_question(canvas: Canvas, ui: UiState) -> None:
    if not (words := question_words(ui)):
        return
    lines = wrapped(words, canvas.width - 2)[:MOST_ROWS]
    canvas.fill(Rect(0, 0, canvas.width, len(lines)), ground="banner")
    for row, line in enumerate(lines):
        canvas.line(1, row, line, "banner")
    if keys := answers(ui):
        row_under = Rect(0, len(lines), canvas.width, 1)
        canvas.fill(row_under)
        draw_keys(canvas, row_under._replace(x=1), keys)


def draw_progress(canvas: Canvas, progress: m.Progress) -> None:
    if not progress.doing:
        return
    canvas.fill(Rect(0, 0, canvas.width, 1), ground="banner")
    line: Line = [(f"{progress.text} ", "white")]
    if progress.percent is not None:
        line += bar(progress.percent, 100, BAR_CELLS, "yellow")
    canvas.line(1, 0, line, "banner")
