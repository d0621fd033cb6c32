"""Putting views and events into words, from the phrases and looks that the server sent."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from bc_client.grammar import capital
from bc_shared.board import UNKNOWN, Board
from bc_shared.grid import Pos, manhattan
from bc_shared.legend import Legend, Look
from bc_shared.names import listed
from bc_shared.view import Event, Prize, SeatInfo, Thing, View

Namer = Callable[[int], str]

COMPASS = {"N": "north", "S": "south", "W": "west", "E": "east"}
_BLANK = re.compile(r"\{(actor|target|amount|detail)\}|\{([^{}|]*)\|([^{}|]*)\}")


class Sentence(NamedTuple):
    text: str
    tone: str = "plain"
    place: str = "log"
    times: int = 1
    role: str = ""  # "deed" for what you did to someone or something, "wound" for what hurt you, or "talk"

    @property
    def once(self) -> str:
        """The text without its count."""
        return self.text.removesuffix(f" (x{self.times})") if self.times > 1 else self.text

    def repeated(self, times: int) -> "Sentence":
        return self._replace(text=f"{self.once} (x{times})" if times > 1 else self.once, times=times)


def tell_events(legend: Legend, view: View, name: Namer) -> list[Sentence]:
    """In order. A repeated sentence is told once with its count, except in the history's full record."""
    told: Counter[tuple[Sentence, int]] = Counter()
    for index, event in enumerate(_totalled(legend, view.events)):
        if phrase := legend.phrases.get(event.kind):
            text = _fill(phrase.text, event, legend, view.seat, name)
            sentence = Sentence(text, phrase.tone, phrase.place)
            if phrase.hurts and event.target == str(view.seat):
                sentence = sentence._replace(tone="alarm", role="wound")
            elif event.actor == str(view.seat) and (event.target or phrase.flash):
                sentence = sentence._replace(role="deed")
            told[sentence, index if phrase.place == "history" else 0] += 1
    return [sentence.repeated(times) for (sentence, _), times in told.items()]


def by_interest(board: Board, view: View, things: Iterable[Thing]) -> list[Thing]:
    """A many-tiled creature's body first, then whatever can hurt or be touched, each nearest first."""
    you, bodies = view.you, {thing.link for thing in view.things}

    def rank(thing: Thing) -> tuple[int, int]:
        look = board.look(thing)
        matters = look.attack or look.touch in ("blow", "drink")
        group = 2 if not matters else 0 if thing.id in bodies else 1
        return group, manhattan(thing.pos, you.pos) if you else 0

    return sorted(things, key=rank)


def prizes_from(board: Board, view: View) -> list[Prize]:
    """Those with blood to give, and the night's errand, by the shortest walk."""
    wanted = (prize for prize in view.hud.prizes if prize.blood or prize.is_errand)
    you, prizes = view.you, {prize.at: prize for prize in reversed([*wanted])}.values()
    return sorted(prizes, key=lambda prize: board.distances_to(prize.at)[you.pos] if you else 0)


def prize_gives(prize: Prize) -> str:
    return "To do" if prize.is_errand else f"{prize.blood} blood to spare"


def prize_at(view: View | None, pos: Pos) -> str:
    """Its name, if there is one."""
    return next((prize.name for prize in (view.hud.prizes if view else ()) if prize.at == pos), "")


def damage_taken(legend: Legend, view: View) -> int:
    mine = (event for event in view.events if event.target == str(view.seat))
    return sum(event.amount for event in mine if legend.hurts(event.kind))


def healed_since(legend: Legend, before: View, view: View) -> int:
    """HP regained in the same turn as damage was taken, which would otherwise seem not to add up."""
    damage, was, now = damage_taken(legend, view), before.you, view.you
    if view.outcome:  # whatever ended the game came after any healing
        return 0
    return max(0, now.hp - was.hp + damage) if damage and was and now and was.id == now.id else 0


def _totalled(legend: Legend, events: Iterable[Event]) -> list[Event]:
    """Three sips from one peasant read better as one drink of three."""
    totals: dict[object, Event] = {}
    for index, event in enumerate(events):
        phrase = legend.phrases.get(event.kind)
        key = replace(event, amount=0) if phrase and phrase.adds_up else index
        totals[key] = replace(event, amount=event.amount + totals[key].amount) if key in totals else event
    return list(totals.values())


def _fill(text: str, event: Event, legend: Legend, seat: int, name: Namer) -> str:
    def who(label: str, starts_sentence: bool) -> str:
        if label != str(seat) and re.fullmatch("[0-9]", label):
            return name(int(label))
        look = legend.looks.get(label)
        words = "you" if label == str(seat) else with_article(look.name) if look else "something"
        return capital(words) if starts_sentence else words

    def blank(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[2] if event.actor == str(seat) else found[3]
        value = str(getattr(event, found[1]))
        starts_sentence = found.start() == 0 or text[: found.start()].endswith((". ", "! "))
        return who(value, starts_sentence) if found[1] in ("actor", "target") else value

    return _BLANK.sub(blank, text)


def worth_explaining(board: Board, view: View) -> list[Look]:
    """What another player's power makes is left out, until it is in sight."""
    offered = {action.name for action in view.hud.actions}
    in_sight = [board.look(thing) for thing in view.things]
    in_sight += [board.legend.looks.get(mark.look, UNKNOWN) for mark in view.hud.marks if mark.tiles]
    looks = (look for look in board.legend.looks.values() if look.about)
    return [look for look in looks if look.made_by is None or look.made_by in offered or look in in_sight]


def as_a_ghost(view: View) -> str:
    info = view.seat_info(view.seat)
    if info is None or not info.rises_in:
        return "You are a ghost."
    return f"You are a ghost, and rise {'after this turn' if info.rises_in == 1 else f'in {info.rises_in} turns'}."


def fortune(info: SeatInfo) -> str:
    """What is told of a friend besides their health."""
    return f"rises in {info.rises_in}" if info.rises_in else info.note or f"blood {info.blood}"


def with_article(name: str) -> str:
    if name[:1].isupper():
        return f"the {name}"
    return f"an {name}" if name.startswith(tuple("aeiou")) else f"a {name}"


def bearing(start: Pos, end: Pos) -> str:
    """Short, as in "4E 2N"."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    legs = {"E": dx, "W": -dx, "S": dy, "N": -dy}
    return " ".join(f"{length}{letter}" for letter, length in legs.items() if length > 0) or "here"


def spoken_bearing(start: Pos, end: Pos) -> str:
    return bearing(start, end).translate({ord(letter): f" {word}" for letter, word in COMPASS.items()})


def next_move(view: View, thing: Thing) -> str:
    """As in "walks 3 east then 1 north", if it is shown."""
    steps = next((path.steps for path in view.hud.paths if path.id == thing.id), None)
    legs = [f"{len(list(run))} {COMPASS[letter]}" for letter, run in groupby(steps or "") if letter in COMPASS]
    return "" if steps is None else f"walks {' then '.join(legs)}" if legs else "stands still"


def chief_number(look: Look, thing: Thing) -> str:
    """The one figure that matters most about it."""
    if look.touch == "drink" or (thing.blood and not look.hp):
        return f"blood {thing.blood * look.sip}"
    return f"HP {thing.hp}" if look.hp else ""


def numbers(look: Look, thing: Thing) -> str:
    if look.stats:
        return ", ".join(filter(None, [numbers(Look("", "", hp=look.hp), thing), look.stats]))
    figures = {"blood": thing.blood * look.sip, "attack": look.attack, "move": look.move, "vision": look.vision}
    parts = [f"HP {thing.hp}/{look.hp}"] if look.hp else []
    parts += [f"{key} {n}" for key, n in figures.items() if n]
    if look.strikes > 1 and look.attack > 0:
        parts.append(f"up to {look.strikes} strikes a turn")
    return ", ".join(parts)


def odds_against(view: View, thing: Thing) -> list[Sentence]:
    """The chance of each of your attacks, if it were your first step."""
    told, covered = [], set[str]()
    for odds in view.hud.odds if thing.seat else ():
        if odds.at == thing.pos and (attacks := [attack for attack in odds.attacks if attack not in covered]):
            covered.update(attacks)
            detail = f" ({odds.detail})" if odds.detail else ""
            told.append(Sentence(f"{listed(attacks).capitalize()}: {odds.percent}%{detail}.", "gold"))
    return told


def describe_tile(board: Board, view: View, pos: Pos, name: Namer) -> list[Sentence]:
    """What is there, topmost first."""
    sentences = []
    for thing in sorted((t for t in view.things if t.pos == pos), key=lambda t: -board.look(t).layer):
        look = board.look(thing)
        yours = bool(thing.seat) and thing.seat == view.seat
        title = "You" if yours else name(thing.seat) if thing.seat else capital(look.name)
        figures = numbers(look, thing)
        sentences.append(Sentence(f"{title}: {figures}." if figures else f"{title}.", look.tone))
        if caption := dict(view.hud.captions).get(thing.id):
            sentences.append(Sentence(f"{capital(caption)}.", "yellow"))
        sentences += [Sentence(f"Next: {told}.", "cyan") for told in filter(None, [next_move(view, thing)])]
        sentences += odds_against(view, thing)
        if look.about and not yours:
            sentences.append(Sentence(look.about))
    for prize in (prize for prize in view.hud.prizes if prize.at == pos and not sentences):
        sentences.append(Sentence(f"{capital(prize.name)}: {prize_gives(prize).lower()}.", "gold"))
    marks = [board.legend.looks.get(mark.look, UNKNOWN) for mark in view.hud.marks if pos in mark.tiles]
    for look in [*marks, board.tile(pos)]:
        if look.about or not sentences:
            sentences.append(Sentence(f"{capital(look.name)}. {look.about}".strip()))
    return sentences


def time_of(legend: Legend, turn: int, of: str = "/") -> str:
    """A tied match runs on past its last round."""
    return f"{legend.clock} {turn}{of}{legend.dawn}" if turn <= legend.dawn else f"{legend.clock} {turn}, overtime"


def help_for(board: Board, view: View) -> list[str]:
    """The game's own paragraphs, after one on each thing that this player has brought to it."""
    own, kit = view.seat_info(view.seat), board.legend.kit
    return [*(f"{name.upper()}: {kit[name]}" for name in (own.kit if own else ()) if name in kit), *board.legend.help]
