"""The buttons under the map, and those in the menu. Each presses the key that a terminal would."""

from bc_client.browser.nodes import Builder, Node, box
from bc_client.screen.drawing.key_hints import ARROW_KEYS, Keys
from bc_client.screen.modes.base import MapMode, Mode
from bc_client.screen.modes.cursor import Cursor
from bc_client.screen.modes.ending import EndingMode
from bc_client.screen.modes.lobby import LobbyMode
from bc_client.screen.modes.past_games import RECORDS, REPLAYS
from bc_client.screen.modes.plan_line import HOME, REST, TARGET, travel_keys
from bc_client.screen.modes.planning import Planning
from bc_client.screen.modes.replay_viewer import Viewer
from bc_client.table_actions import STAND_IN_KEY, on_key
from bc_shared.board import Board
from bc_shared.grid import PAUSE
from bc_shared.keys import AUTOPILOT, BOARD
from bc_shared.view import ActionOffer

POWER = "f"


class Controls:
    """A button keeps its place for the whole game, and is greyed while it can do nothing."""

    def __init__(self) -> None:
        self._board: Board | None = None
        self._actions: dict[str, ActionOffer] = {}  # by key, all that have been offered in this game

    def parts(self, build: Builder, mode: MapMode, keys: Keys) -> dict[str, object]:
        session = mode.session
        sources = mode, mode.view.hud.actions, keys, session.awaiting, session.seating, mode.view.outcome
        return build.kept("controls", sources, lambda: self._parts(build, mode, keys))

    def _parts(self, build: Builder, mode: MapMode, keys: Keys) -> dict[str, object]:
        if isinstance(mode, Viewer):
            return _for_a_replay(build, dict(keys))
        if mode.board is not self._board:
            self._board, self._actions = mode.board, {}
        self._actions |= {action.key: action for action in mode.view.hud.actions if action.key != TARGET}
        labels, session = dict(keys), mode.session
        is_planning = isinstance(mode, Planning) and not mode.view.outcome
        may_plan = isinstance(mode, Planning) and session.awaiting and not mode.plays_itself
        may_act = may_plan or isinstance(mode, Cursor)

        def button(key: str, label: str, style: str, works: object) -> Node:
            label, _, note = (
                labels.get(key, label).replace("-", " ").partition(" ") if key != PAUSE else (label, "", "")
            )
            return build.key(key, label, style if works else f"{style} off", note.strip(" ()"))

        def action(key: str, style: str = "") -> Node:
            offer = self._actions.get(key)
            return button(key, offer.name if offer else "power", style, may_plan and key in labels)

        back = "escape" if "escape" in labels else "backspace"
        main = [
            build.key("t", "talk", "talk"),
            button(back, "undo", "undo", (back in labels and mode.view.you) or isinstance(mode, Cursor)),
            button(TARGET, "target", "target", may_act and TARGET in labels),
            action(POWER, "power"),
            button("enter", "go", "go main", may_act and "enter" in labels),
        ]
        if session.seating.paused_by and is_planning and "p" in labels:
            main[-1] = button("p", "", "go main", True)
        others = [button("x", "look", "", is_planning)]
        others += [button(key, label, "", may_plan) for key, label in travel_keys(mode.board) if key in (HOME, REST)]
        others += [button(PAUSE, "stay", "", may_plan)] if mode.board.legend.pauses else []
        others += [action(key, "action") for key in self._actions if key != POWER]
        hints = build.hints([hint for hint in keys if hint[0] in (ARROW_KEYS, "shift", "z", "?")])
        return {"controls": box("", *main), "others": box("", *others, hints)}


def _for_a_replay(build: Builder, labels: dict[str, str]) -> dict[str, object]:
    main = [build.key(*each) for each in (("q", "close"), ("left", "back"), ("right", "step"), ("tab", labels["tab"]))]
    others = [("home", "start"), ("[", "−10"), ("]", "+10"), ("down", "slower"), ("up", "faster")]
    return {
        "controls": box("", *main, build.key("space", labels["space"], "go main")),
        "others": box("", *(build.key(*each) for each in others)),
    }


def menu(build: Builder, mode: Mode) -> Node:
    """What is wanted too seldom to have a place on the screen."""
    session, keys = mode.session, []
    if isinstance(mode, Planning | LobbyMode | EndingMode):
        keys = [("?", "help"), ("m", "history"), (BOARD, "daily town")]
        if isinstance(mode, Planning) and session.seating.you:
            keys += [(key, action.name) for key in "p!" if (action := on_key(session, key))]
            keys += [("T", "team talk")] if len({info.team for info in mode.view.party}) > 1 else []
            keys += [hint for hint in travel_keys(mode.board) if hint[0] == AUTOPILOT]
        elif isinstance(mode, LobbyMode):
            keys += [(RECORDS, "records"), (REPLAYS, "replays")]
        others = (STAND_IN_KEY, "let a bot stand in"), ("R", "remove a player")
        keys += [hint for hint in others if on_key(session, hint[0])]
        keys.append(("q", "leave"))
    return box("", *(build.key(*each) for each in keys))
