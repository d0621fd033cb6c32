"""What --plain says about the state of things."""

from collections.abc import Iterator

from bc_client.session import Session
from bc_client.table_actions import ACTIONS
from bc_client.words.danger import REACH, tiles_in_reach, tint_of
from bc_client.words.forecast import chances, deeds, outlook
from bc_client.words.sightings import Sighting, carried_blood, sightings
from bc_client.words.waiting_games import described
from bc_client.words.whereabouts import Whereabouts
from bc_client.words.wording import (
    COMPASS,
    as_a_ghost,
    fortune,
    help_for,
    next_move,
    prize_gives,
    prizes_from,
    spoken_bearing,
    time_of,
    worth_explaining,
)
from bc_shared.billing import DAILY
from bc_shared.board import FAR, UNKNOWN, Board
from bc_shared.grid import DIRECTIONS, Pos, manhattan, step, within
from bc_shared.messages import Choice, Lobby, Seating
from bc_shared.names import listed
from bc_shared.orders import Plan
from bc_shared.view import Ending, View

NEAREST_TOLD = 5
MOST_TILES_TOLD = 8  # of one mark
TYPE_MORE = "Type more for other maps, puzzles and variations."


def situation(session: Session, board: Board, view: View) -> str:
    parts = [time_of(board.legend, view.turn, " of ") + "."]
    if (you := view.you) and (info := view.seat_info(view.seat)):
        parts.append(f"HP {you.hp} of {board.look(you).hp}. {info.note or f'Blood {you.blood}'}.")
    elif view.seat:
        parts.append(as_a_ghost(view))
    if view.chalice:
        parts.append(f"Chalice {view.chalice.blood} of {view.chalice.goal}.")
    if view.chalice and len(view.party) > 1 and carried_blood(view):
        parts.append(f"The party carries {carried_blood(view)}.")
    parts += [f"{gauge.label} {gauge.value} of {gauge.limit}." for gauge in view.hud.gauges]
    parts += [f"{note.rstrip('.')}." for note in view.hud.notes]
    if you:
        if any(look.cover for look in board.legend.tiles.values()):
            parts.append("You are in the dark." if board.tile(you.pos).cover else "You are in the light.")
        marks = (mark for mark in view.hud.marks if you.pos in mark.tiles and mark.look != REACH)
        parts += [f"You stand on {look.name}." for mark in marks if (look := board.legend.looks.get(mark.look))]
        parts += [remark.text for remark in view.hud.forecast or ()]
        parts += [sentence.text for sentence in outlook(board, view, Plan(board, view), session.name)]
    parts.append(_in_brief(session, board, view))
    if affordable := [action.name for action in view.hud.actions if you and action.blood <= you.blood]:
        parts.append(f"You may also: {listed(affordable)}.")
    return " ".join(parts)


def _seen(board: Board, view: View) -> list[Sighting]:
    return sightings(board, view, (thing for thing in view.things if thing is not view.you and board.look(thing).layer))


def _one_by_one(seen: list[Sighting]) -> list[Sighting]:
    return [sighting._replace(things=[thing]) for sighting in seen for thing in sighting.things]


def _told(session: Session, view: View, sighting: Sighting) -> str:
    you, nearest, count = view.you, sighting.things[0], len(sighting.things)
    place = spoken_bearing(you.pos, nearest.pos) if you else f"at {nearest.x} {nearest.y}"
    details = [
        session.name(nearest.seat) if nearest.seat else sighting.look.name,
        f"{count} of them" if count > 1 else "",
        sighting.number,
        f"the nearest {place}" if count > 1 else place,
        sighting.caption,
        next_move(view, nearest),
        "can strike you" if sighting.reaches_you else "",
    ]
    return ", ".join(filter(None, details))


def _in_brief(session: Session, board: Board, view: View) -> str:
    """Threats first. Crowds are counted only when there are too many to tell one by one."""
    seen = _seen(board, view)
    if len(_one_by_one(seen)) <= NEAREST_TOLD:
        seen = _one_by_one(seen)
    told = "; ".join(_told(session, view, sighting) for sighting in seen[:NEAREST_TOLD])
    more = f" And {len(_one_by_one(seen[NEAREST_TOLD:]))} more; type look." if len(seen) > NEAREST_TOLD else ""
    return f"In sight: {told}.{more}" if seen else "Nobody in sight."


def everything_in_sight(session: Session, board: Board, view: View) -> Iterator[str]:
    seen = _one_by_one(_seen(board, view))
    yield f"In sight: {'; '.join(_told(session, view, each) for each in seen)}." if seen else "Nobody in sight."
    if you := view.you:
        for prize in prizes_from(board, view):
            walk = f"a walk of {board.distances_to(prize.at)[you.pos]} steps"
            yield f"{prize_gives(prize)}: {prize.name}, at {prize.at[0]} {prize.at[1]}, {walk}."
        yield from _marks(board, view, you.pos)
        yield from _way_to_safety(board, view, you.pos)


def _marks(board: Board, view: View, here: Pos) -> Iterator[str]:
    for mark in view.hud.marks:
        look = board.legend.looks.get(mark.look)
        if look and mark.tiles and mark.look != REACH:
            places = [spoken_bearing(here, pos) for pos in sorted(mark.tiles, key=lambda pos: manhattan(here, pos))]
            where = "; ".join(places) if len(places) <= MOST_TILES_TOLD else f"{len(places)}, the nearest {places[0]}"
            yield f"{look.name.capitalize()}: {where}. {look.about}".strip()


def _way_to_safety(board: Board, view: View, here: Pos) -> Iterator[str]:
    """What the screen's tints show at a glance."""
    unsafe = tiles_in_reach(board, view)
    for mark in view.hud.marks:
        if tint_of(board.legend.looks.get(mark.look, UNKNOWN)) in ("danger", "watched"):
            unsafe.update(mark.tiles)
    if here in unsafe:
        routes = board.routes(here, view.steps, avoiding={thing.pos for thing in view.things})
        way = next((route for pos, route in routes.items() if pos not in unsafe and within(view.sight, pos)), None)
        yield f"The nearest safe tile: {way.lower()}." if way else "No safe tile is within this turn's steps."


def forecast(session: Session, board: Board, view: View, plan: Plan) -> str:
    """What the screen's plan line says."""
    odds = [chance.sentence for chance in chances(view, plan, session.name)]
    told = [sentence.text for sentence in (*odds, *outlook(board, view, plan, session.name))]
    return " ".join([f"{deeds(plan).capitalize() or 'Wait'}.", *told])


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


def party(session: Session, view: View, whereabouts: Whereabouts) -> Iterator[str]:
    for info in view.party:
        health = f"HP {info.hp}" if info.hp else "dead"
        doing = session.doing_of(info.seat) or "thinking"
        where = ""
        if info.seat != view.seat and (place := whereabouts.places.get(info.seat)):
            where = spoken_bearing(view.you.pos, place.pos) if view.you else f"at {place.pos[0]} {place.pos[1]}"
            where = f" Now {where}." if place.is_current(view) else f" Last {place.how} on turn {place.turn}, {where}."
        yield f"{info.seat}, {session.name(info.seat)}: {health}, {fortune(info)}, {doing}.{where}"


def why_no_order(session: Session, view: View) -> str:
    if view.outcome:
        return "That game is over. Type start to play on, or help for the commands."
    if not view.seat:
        return "You are watching, and give no orders."
    if view.you is None:
        return f"{as_a_ghost(view)} You can still look, say and ping."
    if session.seating.paused_by:
        return "The game is paused. Type resume."
    return "No order is wanted just now. stop takes yours back."


def options(choice: Choice, *, more: bool = False) -> Iterator[str]:
    """With a line about each, if the server sent one. With `more`, the maps or variations one step further in."""
    if len(choice.details) != len(choice.options):
        yield f"set {choice.key}: {', '.join(choice.options)}."
        return
    told = set()
    for option, detail in zip(choice.options, choice.details, strict=True):
        is_first = bool(detail.game or not detail.further)
        if is_first != more and not (choice.key == "rules" and detail.title in told):
            told.add(detail.title)
            title = f"{detail.game or detail.title}. " if choice.listed or choice.key in ("map", "rules") else ""
            yield f"set {choice.key} {option}: {title}{detail.about} {detail.closed}".strip()
    if not more and any(detail.further for detail in choice.details):
        yield TYPE_MORE


def settings(lobby: Lobby) -> Iterator[str]:
    for choice in (choice for choice in lobby.choices if not choice.further):
        key, names = choice.key, list(choice.options)
        if choice.details and key == "map":
            names = [name for name, each in zip(names, choice.details, strict=False) if each.game or not each.further]
        elif choice.details and key == "rules":
            key, names = choice.label.lower(), [each.title.lower() for each in choice.details if not each.further]
        yield f"set {key}: {', '.join(dict.fromkeys(names))}."
    yield TYPE_MORE


def further_in(lobby: Lobby) -> Iterator[str]:
    for choice in lobby.choices:
        if choice.further:
            yield from (f"{choice.label}, {line}" for line in options(choice))
        elif choice.details:
            yield from options(choice, more=True)


def _setting(choice: Choice) -> str:
    titles = dict(zip(choice.options, (detail.title for detail in choice.details), strict=False))
    value = titles.get(choice.value, choice.value).lower() if choice.key == "rules" else choice.value
    return f"{choice.label}: {value}. {choice.about}"


def lobby(seating: Seating) -> Iterator[str]:
    if seating.lobby:
        yield f"{seating.lobby.title}. {' '.join(seating.lobby.story)}"
        people = [player.name + " (away)" * (player.presence == "away") for player in seating.players]
        yield f"In the lobby: {listed(people) or 'nobody'}."
        for player, brings in zip(seating.players, seating.lobby.company, strict=False):
            if brings and player.seat != seating.you:
                yield f"{player.name} plays as {brings}."
        for number, game in enumerate(seating.lobby.waiting, 1):
            yield f"Waiting game {number}{', picked' if game.id == seating.lobby.continues else ''}: {described(game)}"
        if any(game.open for game in seating.lobby.waiting):
            yield "Type continue or discard, and a waiting game's number."
        for choice in seating.lobby.choices:
            if not (choice.further and choice.value == choice.options[0]):
                yield _setting(choice)
            if choice.listed:
                yield from options(choice)
        if seating.aside:
            yield "This is a side table. Type start to play, or put aside to go back."
        elif seating.lobby.goes_on and seating.you in seating.lobby.awaited:
            yield "Type start when you are ready."
        elif seating.lobby.goes_on and seating.lobby.awaited:
            yield "The night begins when everyone is ready."
        elif seating.you and seating.you == seating.leader:
            yield "You lead. Type start, or set to change a choice. games lists the games."
        elif any((choice.key, choice.value) == ("map", DAILY) for choice in seating.lobby.choices):
            yield "Type start to come along when the leader starts."
        else:
            yield "The leader starts the game."


def ending(session: Session, result: Ending) -> Iterator[str]:
    yield f"{result.headline}. {result.text}"
    yield from result.advice
    if result.score is not None:
        yield f"Score {result.score}."
    for index, name in enumerate(result.names):
        deeds = (f"{deed.lower()} {counts[index]}" for deed, counts in result.deeds.items() if index < len(counts))
        yield f"{name}: {', '.join(deeds)}."
    for label, line in result.chart.items():
        if line:
            yield f"{label}: began at {line[0]}, peaked at {max(line)}, ended at {line[-1]}."
    if session.past.news:
        yield " ".join(session.past.news)
    if session.past.share:
        yield from ("To paste to friends:", *session.past.share.splitlines())
    if offer := session.next_game:
        yield f"Next: {offer.title}. {'Type next to pick it' if session.leading else 'The leader picks it'}."
    if not (result.billing and result.billing.goes_on):
        yield f"Seed {result.seed}. Type {'start' if session.other_game else 'rematch'} or quit."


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
    yield "check STEPS says what those steps would do, without taking them."
    if session.view and session.view.hud.forecast is not None:
        yield "target gives the steps to whatever you could drink or strike this turn."
    yield "stop takes an order back. look, look X Y, where, party, history and rules tell you more."
    at_any_time = (f"{action.name} {action.takes}".strip() for action in ACTIONS.values() if action.key)
    yield f"{', '.join(at_any_time)}, set, set CHOICE, set CHOICE VALUE, start, quit."
    yield "games lists the main games, and more the other maps, the puzzles and the variations."
    yield "records tells your best results; replays lists your past games, and replay NUMBER tells one."
    yield "give up asks to end the game, and put aside to leave it for later; yes and no answer a vote."
    yield "board tells the table's scores in the daily town, daily plays it alone, and watch NAME shows a friend's."
    yield "continue NUMBER and discard NUMBER deal with a waiting game; code tells your seat code."


def rules(board: Board, view: View) -> Iterator[str]:
    legend = board.legend
    yield from help_for(board, view)
    looks = (*legend.tiles.values(), *worth_explaining(board, view))
    yield from (f"{look.name}: {look.about}" for look in looks if look.about)
