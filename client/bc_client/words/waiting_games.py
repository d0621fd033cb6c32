"""Games that wait, and what happened in them meanwhile, in words for the screen and --plain alike."""

import time
from datetime import datetime

from bc_client.session import Session
from bc_shared.messages import Recap, WaitingGame
from bc_shared.names import listed


def when(moment: int) -> str:
    minutes = max(0, int(time.time() - moment)) // 60
    if minutes < 60:
        return f"{minutes} min ago" if minutes else "just now"
    if minutes < 48 * 60:
        return f"{minutes // 60} h ago"
    day = datetime.fromtimestamp(max(86_400, moment))
    return f"{day.day} {day:%b}" if minutes < 300 * 24 * 60 else f"{day:%b %Y}"


def progress(game: WaitingGame) -> str:
    return f"turn {game.turn}" if game.turn else "in camp"


def who(game: WaitingGame) -> str:
    return ", ".join(game.people) or "anyone"


def described(game: WaitingGame) -> str:
    return f"{game.title}, {progress(game)}: {who(game)}, {when(game.played)}."


def time_away(recap: Recap, turn: int) -> str:
    turns, told = turn - recap.since, len(recap.views)
    played = "One turn was played" if turns == 1 else f"{turns} turns were played"
    return f"{played} while you were away{f'; these are the last {told}' if told < turns else ''}."


def free_to_go(session: Session) -> str:
    """For someone who may."""
    names = listed([player.name for player in session.holdouts()])
    return f"Waiting for {names}. You can leave: your {'choices are' if session.seating.lobby else 'order is'} kept."
