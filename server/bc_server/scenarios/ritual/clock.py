"""What the night itself does each turn: healing, newcomers, and the three endings."""

from collections.abc import Sequence

from msgspec.structs import asdict

from bc_server.scenarios.ritual.npcs import arrive
from bc_server.scenarios.ritual.rules import ARRIVAL_GAP, Night
from bc_server.scenarios.ritual.town import survey
from bc_server.scenarios.ritual.vampires import may_revive
from bc_shared.grid import Pos, chebyshev
from bc_shared.long_work import unhurried

_GUESSES = 20


def check_victory(night: Night) -> None:
    if night.state.poured >= night.rules.goal:
        night.outcome = "victory"


def regenerate(night: Night) -> None:
    for vampire in night.vampires():
        vampire.hp = min(vampire.hp + 1, night.rules.vampire.hp)
    refill(night, "peasant")


def refill(night: Night, kind: str) -> None:
    for prey in night.creatures.of_kind(kind):
        if prey.refills_on == night.turn and prey.blood < night.stage.kinds[kind].blood:
            prey.blood += 1
            prey.refills_on += night.rules.refill_turns()


def draw_event(night: Night) -> None:
    send_newcomer(night, survey(night.board).streets)


def send_newcomer(night: Night, streets: Sequence[Pos]) -> None:
    weights = asdict(night.rules.events)
    if any(weights.values()):
        kind = night.rng.weighted(weights)
        if pos := _place_to_arrive(night, streets):
            night.tell(f"new-{kind}", public=True)
            arrive(night, kind, pos)


def _place_to_arrive(night: Night, streets: Sequence[Pos]) -> Pos | None:
    vampires = night.vampires()

    def suits(pos: Pos) -> bool:
        return pos not in night.creatures.at and all(chebyshev(pos, v.pos) > ARRIVAL_GAP for v in vampires)

    # Guessing is as fair as listing every tile that suits, and nearly always quicker.
    for _ in range(_GUESSES if streets else 0):
        if suits(pos := night.rng.choice(streets)):
            return pos
    places = list(filter(suits, unhurried(streets)))
    return night.rng.choice(places) if places else None


def check_defeat(night: Night) -> None:
    if not night.vampires() and not may_revive(night):
        night.outcome = "slain"
    elif night.turn >= night.rules.dawn:
        night.outcome = "dawn"
