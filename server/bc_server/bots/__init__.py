"""Bots and standing orders. They get a player's view, and the map and rules that everyone knows."""

from bc_server.bots.crypt import CryptTactics
from bc_server.bots.heist.tactics import HeistTactics
from bc_server.bots.lesson import LessonTactics
from bc_server.bots.minecart import MinecartTactics
from bc_server.bots.queen import QueenTactics
from bc_server.bots.ritual import RitualTactics
from bc_server.bots.tactics import Tactics

# By scenario name. A scenario that is not listed gets bots that only keep out of harm.
TACTICS: dict[str, type[Tactics]] = {
    "ritual": RitualTactics,
    "queen": QueenTactics,
    "minecart": MinecartTactics,
    "curfew": HeistTactics,
    "chronicle": HeistTactics,
    "chronicle-crypt": CryptTactics,
    "lesson": LessonTactics,
}
