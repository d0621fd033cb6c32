"""The keys that work in the lobby, the game and the ending alike."""

from bc_client.screen.modes.base import UiState
from bc_client.screen.modes.daily import DailyBoard
from bc_client.screen.modes.key_guard import why_not_a_key
from bc_client.screen.modes.pages import Help, History
from bc_client.screen.modes.prompts import Quit, Talk, WhichPlayer
from bc_client.table_actions import on_key
from bc_shared.keys import BOARD


def press_common(ui: UiState, key: str) -> None:
    action = on_key(ui.session, key)
    if action and action.takes == "TEXT":
        ui.open(Talk(ui, action))
    elif action and action.takes == "SEAT":
        ui.open(WhichPlayer(ui, action))
    elif key == BOARD:
        DailyBoard(ui).open()
    elif key == "m":
        ui.open(History(ui))
    elif key in ("?", "f1"):
        ui.open(Help(ui))
    elif key == "q":
        ui.open(Quit(ui))
    elif key == "R":
        ui.remark("Is Caps Lock on? A capital R is for a leader to remove another player.")
    else:
        ui.remark(why_not_a_key(key))
