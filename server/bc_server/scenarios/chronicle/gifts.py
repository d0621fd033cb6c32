"""The gifts: what each costs and promises, who has it, and when it is ready again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from bc_server.bots.chronicle import traits as t
from bc_server.engine.creatures import Creature
from bc_server.engine.movement import move_together
from bc_server.scenarios.chronicle.rules import AnyNight
from bc_shared.grid import Pos
from bc_shared.view import SPECTATOR

CHEAP, MIDDLING, DEAR = PRICES = 2, 4, 8
ALL_NIGHT = 9999

LIGHT_LOAD, LIGHT_STEPS = 10, 7
SWEET_REFILL = 3
TROPHY_BLOOD = 2
DREAD_CALM = 8
SIPHON_RANGE = 4
RICH_BLOOD = 2
HUSH_BLOOD = 2

SECOND_BLOODLINE = {"bat": "mesmer", "mesmer": "bat", "mist": "wolf", "wolf": "mist"}


@dataclass(frozen=True)
class Gift:
    id: str
    name: str
    price: int
    about: str
    rest: int = 0  # turns from one use to the next
    in_the_crypt: bool = False


_GIFTS = (
    Gift(t.DREAD, "Dread", CHEAP, f"Each ambush takes {DREAD_CALM} off the alarm."),
    Gift(t.RIPOSTE, "Riposte", CHEAP, "A blow struck without moving first counts double.", in_the_crypt=True),
    Gift(t.LEECH, "Leech", CHEAP, "Blood that heals you is carried as well."),
    Gift(t.KIN, "Second Blood", CHEAP, "A second bloodline's power, on v.", in_the_crypt=True),
    Gift(t.HEARTBEAT, "Heartbeat", MIDDLING, f"You sense one peasant afar. Biting him gives {RICH_BLOOD} more blood."),
    Gift(t.SHADOW, "Shadow", MIDDLING, "End a turn beside a wall, and being seen raises no alarm."),
    Gift(t.FLEET, "Light Foot", MIDDLING, f"{LIGHT_STEPS} steps while you carry under {LIGHT_LOAD} blood.", 0, True),
    Gift(t.RECALL, "Grave Call", MIDDLING, "On b, return to the chalice and pour, once a night.", ALL_NIGHT),
    Gift(
        t.HUSH,
        "Silent Drain",
        DEAR,
        f"Once in 10 turns, kill unheard and uncounted, for {HUSH_BLOOD} more blood.",
        10,
    ),
    Gift(t.OLD_BLOOD, "Old Blood", MIDDLING, "Your power is free, once in 10 turns.", 10, in_the_crypt=True),
    Gift(t.SWEET, "Sweet Venom", DEAR, f"Those you spare regain 1 blood every {SWEET_REFILL} turns."),
    Gift(t.CARRION, "Carrion", DEAR, "Each zombie, hound or roach you kill gives 1 blood.", in_the_crypt=True),
    Gift(t.SIPHON, "Long Fang", DEAR, f"On u, sip from {SIPHON_RANGE} tiles away, once in 3 turns.", 3),
    Gift(t.TROPHY, "Heart Eater", DEAR, f"Each ambush gives {TROPHY_BLOOD} more blood."),
)
GIFTS = {gift.id: gift for gift in _GIFTS}


def turns_until_ready(night: AnyNight, seat: int, gift: str) -> int:
    return max(0, night.state.ready_on.get(seat, {}).get(gift, 0) - night.turn)


def held_by(night: AnyNight, seat: int) -> tuple[str, ...]:
    return () if seat == SPECTATOR else night.seats[seat - 1].loadout.gifts


def can_use(night: AnyNight, seat: int, gift: str) -> bool:
    return gift in held_by(night, seat) and not turns_until_ready(night, seat, gift)


def use(night: AnyNight, seat: int, gift: str) -> None:
    deeds, name = night.seats[seat - 1].deeds, GIFTS[gift].name
    deeds[name] = deeds.get(name, 0) + 1
    if rest := GIFTS[gift].rest:
        night.state.ready_on.setdefault(seat, {})[gift] = night.turn + rest


def traits(night: AnyNight, seat: int) -> tuple[str, ...]:
    ready = (gift for gift in held_by(night, seat) if can_use(night, seat, gift))
    return (*ready, *(() if night.rules.tale.is_last else (t.MORE_NIGHTS,)))


def notes(night: AnyNight, seat: int, *, in_the_crypt: bool = False) -> Iterator[str]:
    for gift in (GIFTS[id_] for id_ in held_by(night, seat)):
        wait = turns_until_ready(night, seat, gift.id)
        if gift.rest and (gift.in_the_crypt or not in_the_crypt) and wait <= night.rules.dawn - night.turn:
            yield f"{gift.name}: in {wait}" if wait else f"{gift.name}: ready"


def steps(night: AnyNight, seat: int) -> int:
    body = night.body(night.seats[seat - 1]) if seat else None
    if body and body.blood < LIGHT_LOAD and can_use(night, seat, t.FLEET):
        return LIGHT_STEPS
    return night.rules.vampire.move


def take_steps(night: AnyNight, enter: Callable[[Any, Creature, Pos], None] | None = None) -> None:
    """Everyone's orders, over as many ticks as the lightest foot needs."""
    for seat, order in night.orders.items():
        if sum(step.cost for step in order) > night.rules.vampire.move and can_use(night, seat, t.FLEET):
            use(night, seat, t.FLEET)
    move_together(night, max(steps(night, seat.number) for seat in night.seats), enter)


def blow_counts_double(night: AnyNight, seat: int) -> bool:
    """Of this turn's blow. It ends an order, so if the first step is a blow, this is it."""
    if night.orders[seat][0].touch != "blow" or not can_use(night, seat, t.RIPOSTE):
        return False
    use(night, seat, t.RIPOSTE)
    return True
