"""What a player can do at the table, besides play a turn. The screen, --plain and --json all read this list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from bc_client.session import Session
from bc_shared import messages as m
from bc_shared.grid import Pos

STAND_IN_KEY = "B"

Given = TypeVar("Given")


@dataclass(frozen=True)
class TableAction(Generic[Given]):
    name: str  # the command in --plain, and the "order" in --json
    do: Callable[[Session, Given], None]
    takes: Literal["", "TEXT", "X Y", "SEAT", "CHOICE VALUE"] = ""  # each front end asks for it in its own way
    key: str = ""  # without one, the screen offers it only where it fits: in the lobby, a vote or the quit prompt
    about: str = ""  # beside the key, in the screen's help
    offered: Callable[[Session], bool] = lambda session: True  # whether the key works just now
    asks: str = ""  # for a SEAT
    seats: Callable[[Session], list[m.PlayerInfo]] = lambda session: list(session.seating.players)


def _is_running(session: Session) -> bool:
    return not session.seating.paused_by


def _may_remove(session: Session) -> bool:
    return session.leading and len(session.seating.players) > 1


def _may_ask_for_a_bot(session: Session) -> bool:
    you = session.seating.you
    return bool(you and session.seating.waits) and any(player.seat != you for player in session.holdouts())


_ALL: tuple[TableAction[Any], ...] = (
    TableAction[str]("say", lambda s, text: s.send(m.Say(text)), "TEXT", "t", "talk"),
    TableAction[str]("team", lambda s, text: s.send(m.Say(text, team=True)), "TEXT", "T", "talk to your team"),
    TableAction[Pos]("ping", lambda s, tile: s.send(m.Ping(tile)), "X Y", "!", "ping a tile"),
    TableAction("pause", lambda s, _: s.send(m.Pause(True)), "", "p", "pause or resume", _is_running),
    TableAction("resume", lambda s, _: s.send(m.Pause(False)), key="p", offered=lambda s: not _is_running(s)),
    TableAction[int](
        "remove", lambda s, seat: s.send(m.Remove(seat)), "SEAT", "R", "remove a player (the leader only)", _may_remove,
        "Remove which player?",
    ),
    TableAction[int](
        m.STAND_IN, lambda s, seat: s.send(m.StandIn(seat)), "SEAT", STAND_IN_KEY,
        "at a table that waits, propose a bot for someone who has stopped coming", _may_ask_for_a_bot,
        "A bot for which player?", Session.holdouts,
    ),
    TableAction("board", lambda s, _: s.ask_for_board()),
    TableAction("daily", lambda s, _: s.send(m.PlayDaily())),
    TableAction[str]("watch", Session.watch, "TEXT"),
    TableAction("start", lambda s, _: s.send(m.Start())),
    TableAction[tuple[str, str]]("choose", lambda s, choice: s.send(m.Choose(*choice)), "CHOICE VALUE"),
    TableAction(m.GIVE_UP, lambda s, _: s.give_up()),
    TableAction(m.PUT_ASIDE, lambda s, _: s.propose(m.PUT_ASIDE)),
    TableAction("yes", lambda s, _: s.answer(True)),
    TableAction("no", lambda s, _: s.answer(False)),
)  # fmt: skip
ACTIONS = {action.name: action for action in _ALL}


def act(session: Session, name: str, given: object = None) -> None:
    ACTIONS[name].do(session, given)


def keys_taking(*kinds: str) -> dict[str, str]:
    """Each with its words for the help."""
    return {action.key: action.about for action in _ALL if action.about and action.takes in kinds}


def on_key(session: Session, key: str) -> TableAction[Any] | None:
    return next((action for action in _ALL if action.key == key and action.offered(session)), None)
