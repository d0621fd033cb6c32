"""The status line and the key hints of a player's turn."""

from typing import NamedTuple

from bc_client.grammar import capital
from bc_client.screen.drawing.key_hints import ARROW_KEYS, Keys
from bc_client.screen.drawing.typeset import Line, Run, line_width
from bc_client.screen.game.draft import DraftPlan, may_travel
from bc_client.screen.game.journey import Journey
from bc_client.screen.modes.base import UiState
from bc_client.table_actions import STAND_IN_KEY
from bc_client.words.waiting_games import free_to_go
from bc_client.words.wording import as_a_ghost
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.keys import AUTOPILOT, BOARD
from bc_shared.names import listed
from bc_shared.orders import Act
from bc_shared.view import ActionOffer, View

TARGET, HOME, GO, REST = "tab", "c", "g", "r"
_GRAVEST_FIRST = ("alarm", "red", "gold", "orange", "yellow")  # tones
_MORE = ("…", "yellow")


class Status(NamedTuple):
    line: Line
    in_full: tuple[Run, ...] = ()  # what the plan risks, if the line could not hold it all


def status_line(
    ui: UiState, board: Board, view: View, draft: DraftPlan, stopped: str, columns: int, journey: Journey | None
) -> Status:
    session = ui.session
    if ui.screen.in_suspense:
        return Status([("The turn is playing out. Any key skips it.", "dim")])
    if view.outcome:
        return Status([])
    if paused_by := session.seating.paused_by:
        return Status([(ui.urgent() or f"Paused by {paused_by}. Anyone can press p to resume.", "alarm")])
    timer = ui.timer()
    if urgent := ui.urgent():
        return Status([*timer, (urgent, "yellow")])
    if session.doing == m.BOT:
        return Status([("A bot is playing for you. Press any key to take over.", "alarm")])
    if session.awaiting and not journey:
        return _deciding(ui, draft, stopped, columns)
    doing = session.given.order if isinstance(session.given, m.Stand) else session.doing
    labels = {command.name: f"{command.doing.capitalize()}, turn after turn. " for command in board.legend.commands}
    if journey:
        labels[doing] = "Waiting, turn after turn. " if journey.waits else "On your way. "
    lead = labels.get(doing) or ("Ready. " if view.you else f"{as_a_ghost(view)} " if view.seat else "Watching. ")
    if session.may_go and not journey:
        return Status([(lead if doing in labels or not view.you else "", "cyan"), (free_to_go(session), "white")])
    slow = session.slow_players()
    how_to_stop = "Esc or an arrow stops it." if doing in labels else ""
    return Status([(lead, "cyan"), (f"Waiting for {listed(slow)}." if slow else how_to_stop, "white"), *timer])


def _deciding(ui: UiState, draft: DraftPlan, stopped: str, columns: int) -> Status:
    """The fullest wording that fits."""
    if draft.proposal:
        offer = f"Enter starts {draft.proposal.doing}, turn after turn."
        if draft.proposal.key == AUTOPILOT:
            offer = "Enter lets the autopilot play for you. A win then earns no mark or par."
        return Status([*ui.timer(), (offer, "magenta")])
    steps = [(f"{draft.steps_used()}.", "magenta")]
    if not draft.is_empty:
        leads = [[(f"{draft.summary()}.", "magenta")], steps]
        if stopped:
            leads = [[(f"Stopped: {stopped}.", "white"), *lead] for lead in (*leads, [])]
    elif stopped:
        lead = (f"Stopped: {stopped}.", "white")
        leads = [[lead, *steps], [lead], [(f"{capital(stopped)}.", "white")]]
    else:
        waiting = (f"Waiting for {listed(['you', *ui.session.slow_players()])}.", "white")
        leads = [[waiting, *steps], [waiting], [("Your move.", "white")]]
    full, timer = _risks(ui, draft, brief=False), ui.timer()

    def spaced(wording: Line) -> Line:
        return [*timer, *((f"{text} ", tone) for text, tone in wording)]

    def fits(wording: Line) -> bool:
        return line_width(spaced(wording)) <= columns + 1

    if fits(leads[0] + full):
        return Status(spaced(leads[0] + full))
    brief = _risks(ui, draft, brief=True)
    if wording := next((lead + risks for lead in leads for risks in (full, brief) if fits(lead + risks)), None):
        return Status(spaced(wording))
    shown = leads[-1]
    full, brief = sorted(full, key=_gravity), sorted(brief, key=_gravity)
    for risk in brief:
        if not fits([*shown, risk, _MORE]):
            break
        shown = [*shown, risk]
    return Status(spaced([*shown, _MORE] if brief and fits([*shown, _MORE]) else shown), tuple(full))


def _gravity(risk: Run) -> int:
    return _GRAVEST_FIRST.index(risk[1]) if risk[1] in _GRAVEST_FIRST else len(_GRAVEST_FIRST)


def _risks(ui: UiState, draft: DraftPlan, *, brief: bool) -> Line:
    name = ui.session.name
    told = [(chance.sentence.text, chance.sentence.tone) for chance in draft.chances(name)]
    if not draft.journey:
        told += [(remark.text, remark.tone) for remark in ui.session.forecast or ()]
    if told and draft.is_empty:  # or it would read as a verdict on the last turn
        (text, tone), names = told[0], tuple(f"{player.name} " for player in ui.session.seating.players)
        told[0] = f"If you wait: {text[:1] if text.startswith(names) else text[:1].lower()}{text[1:]}", tone
    return told + [(sentence.text, sentence.tone) for sentence in draft.outlook(name, brief=brief)]


def travel_keys(board: Board) -> Keys:
    walks = [(HOME, "chalice"), (GO, "go to"), (REST, "rest")] if may_travel(board) else []
    return walks + [(AUTOPILOT, "autopilot") for command in board.legend.commands if command.key == AUTOPILOT]


def key_hints(ui: UiState, board: Board, view: View, draft: DraftPlan, plays_itself: bool) -> Keys:
    """The line is cut from the end, so they are in order of need. The first three never move under a click."""
    session = ui.session
    first, last = [("x", "look"), ("z", "zoom"), ("t", "talk")], [("!", "ping"), ("p", "pause"), ("?", "help")]
    if not view.seat:
        return [*first, ("m", "history"), ("q", "leave" if session.seating.aside else "quit"), ("?", "help")]
    undo = ("backspace", "undo") if session.awaiting else ("escape", "back ")
    odds = (_odds(ui, draft, action) for action in draft.offered() if action.key == TARGET)
    fixed = [
        ("enter", "wait" if draft.is_empty and session.awaiting else "go  "),
        ("escape", "stop ") if plays_itself else undo,
        (TARGET, f"target{next(odds, '')}"),
    ]
    if session.may_go and not session.seating.paused_by:
        return [*fixed, ("q", "leave"), (STAND_IN_KEY, "bot"), (BOARD, "daily"), *first, *last]
    if session.seating.paused_by or not view.you:
        return [*fixed, *([("p", "resume")] if session.seating.paused_by else []), *first, *last]
    actions = [(action.key, _action_hint(ui, draft, action)) for action in draft.offered() if action.key != TARGET]
    arrows, travel = (ARROW_KEYS, "plan"), travel_keys(board)
    # An action is easier to forget than the arrows are.
    return [*fixed, *actions, *travel[:1], arrows, *first, *travel[1:], *last]


def _action_hint(ui: UiState, draft: DraftPlan, action: ActionOffer) -> str:
    return f"{action.name} ({action.blood} blood)" if action.blood else f"{action.name}{_odds(ui, draft, action)}"


def _odds(ui: UiState, draft: DraftPlan, action: ActionOffer) -> str:
    """If there is only one target, and so no aiming to show them in."""
    targets = action.targets or ()
    aimed = draft.chances(ui.session.name, Act(action.name, targets[0])) if len(targets) == 1 else []
    return f" {aimed[-1].percent}%" if aimed else ""
