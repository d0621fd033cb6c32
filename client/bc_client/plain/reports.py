"""What --plain says about the state of things."""

from collections.abc import Iterator

from bc_client.session import Session
from bc_client.wording import by_interest, chief_number, listed, spoken_bearing
from bc_shared.board import FAR, Board
from bc_shared.grid import DIRECTIONS, Pos, step
from bc_shared.messages import Seating
from bc_shared.view import Ending, View

COMPASS = {"N": "north", "S": "south", "W": "west", "E": "east"}
NEAREST_TOLD = 5


def situation(session: Session, board: Board, view: View) -> str:
    parts = [f"{board.legend.clock} {view.turn} of {board.legend.dawn}."]
    if (you := view.you) and (info := view.seat_info(view.seat)):
        parts.append(f"HP {you.hp} of {board.look(you).hp}. {info.note or f'Blood {you.blood}'}.")
    if view.chalice:
        parts.append(f"Chalice {view.chalice.blood} of {view.chalice.goal}.")
    parts += [f"{gauge.label} {gauge.value} of {gauge.limit}." for gauge in view.hud.gauges]
    parts += [f"{note.rstrip('.')}." for note in view.hud.notes]
    if you:
        marked = (board.legend.looks.get(mark.look) for mark in view.hud.marks if you.pos in mark.tiles)
        parts += [f"You stand on {look.name}." for look in marked if look]
    parts.append(sightings(session, board, view, NEAREST_TOLD))
    if view.hud.actions:
        parts.append(f"You may also: {listed([action.name for action in view.hud.actions])}.")
    return " ".join(parts)


def sightings(session: Session, board: Board, view: View, most: int | None = None) -> str:
    you = view.you
    things = by_interest(board, view, (thing for thing in view.things if thing is not you and board.look(thing).layer))
    told = []
    for thing in things[:most]:
        look = board.look(thing)
        place = spoken_bearing(you.pos, thing.pos) if you else f"at {thing.x} {thing.y}"
        details = [session.name(thing.seat) if thing.seat else look.name, chief_number(look, thing), place]
        told.append(", ".join(filter(None, details)))
    more = f" And {len(things) - len(told)} more; type look." if len(things) > len(told) else ""
    return f"In sight: {'; '.join(told)}.{more}" if told else "Nobody in sight."


def surroundings(board: Board, view: View, here: Pos) -> str:
    parts = [f"You are at {here[0]} {here[1]}, on {board.tile(here).name}."]
    for letter in DIRECTIONS:
        at, clear = here, 0
        while step(at, letter) in board.exits[at]:
            at, clear = step(at, letter), clear + 1
        parts.append(f"{COMPASS[letter].capitalize()}: {clear} clear, then {board.tile(step(at, letter)).name}.")
    if view.chalice and (walk := board.distances_to(home := (view.chalice.x, view.chalice.y))[here]) < FAR:
        parts.append(f"The chalice is {spoken_bearing(here, home)}, a walk of {walk} steps.")
    return " ".join(parts)


def party(session: Session, view: View) -> Iterator[str]:
    for info in view.party:
        health = f"HP {info.hp}" if info.hp else "dead"
        doing = session.doing_of(info.seat) or "thinking"
        fortune = info.note or f"blood {info.blood}"
        yield f"{info.seat}, {session.name(info.seat)}: {health}, {fortune}, {doing}."


def lobby(seating: Seating) -> Iterator[str]:
    if seating.lobby:
        yield f"In the lobby: {listed([player.name for player in seating.players]) or 'nobody'}."
        for choice in seating.lobby.choices:
            yield f"{choice.label}: {choice.value}. {choice.about}"
        if seating.you and seating.you == seating.leader:
            yield "You lead. Type start, or set to change a choice."
        else:
            yield "The leader starts the game."


def ending(result: Ending) -> Iterator[str]:
    yield f"{result.headline}. {result.text}"
    for index, name in enumerate(result.names):
        deeds = (f"{deed.lower()} {counts[index]}" for deed, counts in result.deeds.items() if index < len(counts))
        yield f"{name}: {', '.join(deeds)}."
    for label, line in result.chart.items():
        if line:
            yield f"{label}: began at {line[0]}, peaked at {max(line)}, ended at {line[-1]}."
    yield f"Seed {result.seed}. Type rematch or quit."


def manual(session: Session) -> Iterator[str]:
    yield "Steps: n, s, e and w, as in een or 3e 2n. Step into something to act on it. wait passes."
    if session.board:
        legend = session.board.legend
        for command in legend.commands:
            yield f"{command.name}{' X Y' if command.aimed else ''}: {command.about}."
        for action in session.view.hud.actions if session.view else ():
            yield f"{action.name}{' X Y' if action.aimed else ''}: {action.about}. It can go among your steps."
            if action.aimed:
                yield f"{action.name} SEAT aims at that player."
    yield "stop takes an order back. look, look X Y, where, party, history and rules tell you more."
    yield "say TEXT, team TEXT, ping X Y, pause, resume, remove SEAT, set CHOICE VALUE, start, quit."


def rules(board: Board) -> Iterator[str]:
    legend = board.legend
    yield from legend.help
    yield from (f"{look.name}: {look.about}" for look in (*legend.tiles.values(), *legend.looks.values()) if look.about)
