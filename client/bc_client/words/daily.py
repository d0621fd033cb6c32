"""The table's board for the daily town, in words for every front end."""

from bc_client.grammar import counted
from bc_shared.messages import DailyBoard, Placing

HEADINGS = ("", "Today", "This week", "Streak", "First try")
NOBODY = "Nobody here has played the daily town this week."


def cells(standing: Placing) -> tuple[str, ...]:
    """One under each of the HEADINGS."""
    return (
        standing.name,
        "-" if standing.score is None else str(standing.score),
        f"{standing.week} in {counted(standing.days, 'day')}" if standing.days else "-",
        counted(standing.streak, "day") if standing.streak else "-",
        standing.today or "not yet",
    )


def sentence(standing: Placing) -> str:
    name, score, week, streak, today = cells(standing)
    parts = [f"{name}: {today}" if standing.score is None else f"{name}: score {score}, {today}"]
    parts += [f"This week {week}"] * bool(standing.days) + [f"Streak {streak}"] * bool(standing.streak)
    return ". ".join(parts) + "."


def terms(board: DailyBoard) -> str:
    watching = "You can watch the others." if board.has_played else "Play it to the end, and you can watch the others."
    return f"Only a first try counts. {watching}"


def way_to_play(board: DailyBoard) -> str:
    return "go on with your try" if board.goes_on else "play again" if board.has_played else "play alone"
