"""The keys that work in the lobby, the game and the ending alike."""

from bc_client.screen.modes.base import Desk
from bc_client.screen.modes.pages import Help, History
from bc_client.screen.modes.prompts import Quit, RemovePlayer, Talk


def press_common(desk: Desk, key: str) -> None:
    if key in ("t", "T"):
        desk.open(Talk(desk, team=key == "T"))
    elif key == "m":
        desk.open(History(desk))
    elif key in ("?", "f1"):
        desk.open(Help(desk))
    elif key == "q":
        desk.open(Quit(desk))
    elif key == "R" and desk.session.leading:
        desk.open(RemovePlayer(desk))
    elif key == "R":
        desk.remark("Only the leader can remove a player.")
