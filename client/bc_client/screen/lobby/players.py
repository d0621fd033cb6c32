"""Who is in the lobby, and what each of them brings."""

from bc_client.grammar import counted
from bc_client.screen.drawing.typeset import Line, line_width, wrapped
from bc_shared.messages import Lobby, Seating


def players_words(seating: Seating, lobby: Lobby) -> list[Line]:
    """Some words on each player, and then on the room that is left."""
    brings, groups = dict(enumerate(lobby.company, 1)), []
    for player in seating.players:
        tags = [tag for tag, seat in (("you", seating.you), ("leader", seating.leader)) if player.seat == seat]
        tags += ["away"] if player.presence == "away" else []
        tags += ["ready"] if player.seat in lobby.ready else []
        number = (str(player.seat), "you" if player.seat == seating.you else "magenta")
        words = [number, (player.name, "white"), (f"({', '.join(tags)})" if tags else "", "dim")]
        groups.append([word for word in (*words, (brings.get(player.seat, ""), "beige")) if word[0]])
    free = lobby.seats - len(seating.players)
    room = [counted(free, "free seat")] if free > 0 else []
    room += [f"{seating.watchers} watching"] if seating.watchers else []
    return [*groups, [(", ".join(room), "dim")]] if room else groups


def players_lines(seating: Seating, lobby: Lobby, columns: int) -> list[Line]:
    """A player's words are parted only if they cannot fit on one row."""
    rows: list[Line] = []
    for group in players_words(seating, lobby):
        if rows and line_width(joined := [*rows[-1], ("·", "rule"), *group]) + len(joined) - 1 <= columns:
            rows[-1] = joined
        else:
            rows.append(group)
    return [line for row in rows for line in wrapped(row, columns)]
